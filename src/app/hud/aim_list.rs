//! The aims that an attack allows, each with its chance and what it does.

use bevy_egui::egui::{self, Ui};

use super::context::{HudOutput, HudView};
use crate::app::input::Control;
use crate::app::orders::{AimChance, Intent, Selection};
use crate::app::ui::{paragraphs, theme, widgets};
use crate::odds::percent;

const HEADING: f32 = 24.0;
const HELP: &str = "It happens on a crit, or a hit by 5 or more. Pick one, and then attack.";

pub(super) fn show(
    ui: &mut Ui,
    view: &HudView,
    selection: &Selection,
    aims: &[AimChance],
    out: &mut HudOutput,
) {
    if aims.is_empty() || paragraphs::room(ui) < 2.0 * HEADING {
        return;
    }
    widgets::caption(ui, &format!("Aims ({})", view.bindings.name(Control::NextAim)));
    let mut ranked: Vec<&AimChance> = aims.iter().collect();
    // The chosen aim must not be the one that there is no room for.
    if paragraphs::room(ui) < HEADING * aims.len() as f32 {
        ranked.sort_by_key(|aim| (selection.aim.as_ref() != Some(&aim.id), aim.chance == 0.0));
    }
    ui.scope(|ui| {
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().button_padding) = (2.0, egui::vec2(5.0, 1.0));
        for aim in ranked {
            let (is_chosen, is_possible) = (selection.aim.as_ref() == Some(&aim.id), aim.chance > 0.0);
            let chance = if is_possible { format!(" {}", percent(aim.chance)) } else { String::new() };
            let mut job = egui::text::LayoutJob::default();
            job.append(
                &format!("{}{chance}", aim.name),
                0.0,
                egui::TextFormat::simple(theme::bold(12.0), theme::BRASS),
            );
            job.append(&aim.text, 6.0, egui::TextFormat::simple(theme::regular(11.5), theme::PARCHMENT));
            job.wrap.max_width = ui.available_width() - 12.0;
            let galley = ui.painter().layout_job(job);
            if galley.size().y + 4.0 > paragraphs::room(ui) {
                break;
            }
            let button =
                egui::Button::new(galley).selected(is_chosen).min_size(egui::vec2(ui.available_width(), 0.0));
            if ui.add_enabled(is_possible, button).on_hover_text(HELP).clicked() {
                out.intents.push(Intent::Aim((!is_chosen).then(|| aim.id.clone())));
            }
        }
    });
}
