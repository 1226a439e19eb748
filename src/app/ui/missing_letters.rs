//! Takes the letters that the game's fonts lack, such as those of a Japanese name, from the computer's own fonts.

use std::collections::HashSet;

use bevy::prelude::*;
use bevy_egui::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use bevy_egui::egui::{self, FontData};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::screen::SharedDialogs;
use super::theme;
use crate::app::platform::{InstalledFont, Job, StayAwake, fonts_covering};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, add_fonts.after(SharedDialogs));
}

#[derive(Default)]
struct Search {
    looked_for: HashSet<char>,
    job: Option<Job<Vec<InstalledFont>>>,
}

fn add_fonts(
    mut contexts: EguiContexts,
    mut search: Local<Search>,
    mut awake: MessageWriter<StayAwake>,
) -> Result {
    let context = contexts.ctx_mut()?;
    if let Some(job) = &mut search.job {
        awake.write(StayAwake);
        let Some(fonts) = job.take_result() else { return Ok(()) };
        fonts.into_iter().for_each(|font| add_last(context, font));
        search.job = None;
        return Ok(());
    }
    let mut missing = letters_on_screen(context);
    missing.retain(|&letter| {
        search.looked_for.insert(letter)
            && !context.fonts_mut(|fonts| fonts.has_glyph(&theme::regular(12.0), letter))
    });
    search.job = (!missing.is_empty()).then(|| Job::spawn(move || fonts_covering(missing)));
    Ok(())
}

/// Those outside ASCII.
fn letters_on_screen(context: &egui::Context) -> Vec<char> {
    let layers: Vec<egui::LayerId> = context.memory(|memory| memory.layer_ids().collect());
    context.graphics(|graphics| {
        let lists = layers.into_iter().chain([egui::LayerId::background()]).filter_map(|it| graphics.get(it));
        let texts = lists.flat_map(|list| list.all_entries()).filter_map(|entry| match &entry.shape {
            egui::Shape::Text(text) => Some(text.galley.text()),
            _ => None,
        });
        texts.flat_map(str::chars).filter(|letter| !letter.is_ascii()).collect()
    })
}

fn add_last(context: &egui::Context, InstalledFont { name, file, index }: InstalledFont) {
    let families = [theme::regular(0.0).family, theme::bold(0.0).family];
    let families = families.map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
    context.add_font(FontInsert::new(
        &name,
        FontData { index, ..FontData::from_owned(file) },
        families.into(),
    ));
}
