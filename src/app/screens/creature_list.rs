//! The bestiary as a list to pick from, with the user's own creatures first.

use bevy_egui::egui::{self, Color32, Rect, Response, Sense, Ui, vec2};

use super::user_content::LoadedContent;
use crate::app::ui::{Art, creature, paint, theme, widgets};
use crate::content;
use crate::model::{Id, Kind, Sheet, tidy};

const ROW: f32 = 40.0;

pub fn search<'a>(user: &'a LoadedContent, words: &str) -> Vec<&'a Sheet> {
    let mut built_in: Vec<&Sheet> = content::bestiary().iter().collect();
    built_in.sort_by_key(|sheet| (sheet.kind, sheet.level));
    let own = user.creatures.iter().map(|found| &found.item);
    own.chain(built_in).filter(|sheet| matches_search(sheet, words)).collect()
}

/// Returns the creature that has just been clicked, or is starting to be dragged.
pub fn show<'a>(
    ui: &mut Ui,
    found: &[&'a Sheet],
    chosen: Option<&Id>,
    (art, user): (&Art, &LoadedContent),
) -> Option<&'a Sheet> {
    if found.is_empty() {
        ui.label(widgets::faint("No creature matches. The editor can make or import one."));
    }
    let mut picked = None;
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, found.len(), |ui, shown| {
        for &sheet in &found[shown] {
            let is_own = user.creatures.iter().any(|own| own.id == sheet.id);
            let about = sheet.subtitle() + if is_own { ", yours" } else { "" };
            let (response, face) = row(ui, &sheet.name, &about, chosen == Some(&sheet.id));
            let color = theme::TEAMS[usize::from(sheet.kind == Kind::Monster)].0;
            creature::portrait(ui.painter(), face, art.figure(sheet), (1.0, color), Color32::WHITE);
            response.dnd_set_drag_payload(sheet.id.clone());
            picked = picked.or((response.clicked() || response.drag_started()).then_some(sheet));
            response.on_hover_ui(|ui| creature::summary(ui, sheet));
        }
    });
    picked
}

/// Each word must be in the name, or be the level, or start a word of the description.
fn matches_search(sheet: &Sheet, search: &str) -> bool {
    let family = sheet.family.as_deref().unwrap_or_default();
    let about = tidy(&format!("{} {} {} {family}", sheet.name, sheet.subtitle(), sheet.kind));
    let is_found = |word: &str| word.parse().map_or(about.contains(word), |it: i32| it == sheet.level);
    tidy(search).split_whitespace().all(is_found)
}

/// Also returns the rectangle for its picture.
pub fn row(ui: &mut Ui, name: &str, about: &str, is_chosen: bool) -> (Response, Rect) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click_and_drag());
    widgets::set_label(&response, egui::WidgetType::Button, || name.into());
    if is_chosen || response.hovered() || response.has_focus() {
        let edge = if is_chosen { (2.0, theme::BRASS) } else { (1.0, theme::EDGE) };
        paint::framed(ui.painter(), rect, 6, theme::SLATE, edge);
    }
    let (left, room) = (rect.left_center() + vec2(44.0, 0.0), rect.width() - 50.0);
    paint::fitted(ui.painter(), left - vec2(0.0, 8.0), name, theme::bold(13.5), theme::PARCHMENT, room);
    paint::fitted(ui.painter(), left + vec2(0.0, 9.0), about, theme::regular(11.5), theme::FADED, room);
    (response, Rect::from_min_size(rect.min + vec2(4.0, 4.0), vec2(32.0, 32.0)))
}
