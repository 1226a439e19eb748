//! The top of the side panel: whoever is acting, and what they have left.

use bevy_egui::egui::{self, Sense, Ui};

use super::context::{HudOutput, HudView};
use super::stat_block;
use crate::app::orders::{Selection, aims};
use crate::app::ui::{Paragraph, icon, theme, widgets};
use crate::model::Action;

const ACTIONS_HELP: &str = "Most attacks take the standard action, and a walk takes the move action. \
    A larger action can be spent as a smaller one.";
/// Any more are in its stat block.
const MOST_CONDITIONS: usize = 2;

pub(super) fn show(ui: &mut Ui, view: &HudView, selection: &Selection, has_room: bool, out: &mut HudOutput) {
    let Some(creature) = view.actor() else { return };
    let header = stat_block::header(ui, view, creature);
    if header.interact(Sense::CLICK).on_hover_text("Click for the whole stat block.").clicked() {
        out.pinned = Some(creature);
    }
    if let Some(actions) = &view.options.actions {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 9.0;
            for action in [Action::Standard, Action::Move, Action::Minor] {
                let color = if actions.count(action) > 0 { theme::PARCHMENT } else { theme::EDGE };
                let twice = if actions.count(action) > 1 { " ×2" } else { "" };
                let text = widgets::strong(format!("{} {action}{twice}", icon::DIAMOND), 12.0, color);
                ui.add(egui::Label::new(text).extend()).on_hover_text(ACTIONS_HELP);
            }
        });
    }
    if let Some(aim) = &selection.aim {
        let name = aims::name_of(&view.game.fight, aim);
        Paragraph::new(format!("{} Aim", icon::CROSSHAIR), theme::BRASS, &*name).show(ui);
    }
    let conditions = stat_block::conditions(view, creature);
    let shown = if has_room { MOST_CONDITIONS } else { 0 };
    conditions.iter().take(shown).for_each(|condition| condition.show(ui));
    if has_room && conditions.len() > shown {
        ui.label(widgets::faint(format!("and {} more", conditions.len() - shown)));
    }
}
