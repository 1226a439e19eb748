//! Where players type in the results of real dice.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui, vec2};

use crate::app::ui::{icon, theme, widgets};
use crate::dice::Faces;
use crate::fight::read_faces;
use crate::model::capitalized;
use crate::table::PendingRoll;

/// Faces that have been entered, or `Some(None)` if the game is to roll.
pub(super) fn show(
    ui: &mut Ui,
    PendingRoll { dice, purpose, player, failing }: &PendingRoll,
) -> Option<Option<Faces>> {
    let memory = egui::Id::new("dice entry");
    let (mut typed, mut fault): (String, String) = ui.data(|data| data.get_temp(memory)).unwrap_or_default();
    let (sides, mut entered): (Vec<u16>, _) = (dice.each_die().collect(), None);
    let bare = dice.clone() + -dice.bonus();
    ui.horizontal(|ui| {
        player.iter().for_each(|name| widgets::name_tag(ui, name, theme::BRASS));
        ui.label(widgets::strong(format!("{} Roll {bare}", icon::DICE_FIVE), 16.0, theme::BRASS));
        ui.label(RichText::new(purpose).size(14.0));
    });
    let next = sides.get(typed.split_whitespace().count()).copied().filter(|&sides| sides <= 20);
    ui.horizontal(|ui| {
        let hint = if sides.len() > 1 { "the total" } else { "the face" };
        let field = widgets::text_field(ui, &mut typed, hint, 76.0, 400);
        typed.retain(|typed| typed.is_ascii_digit() || " ,+".contains(typed));
        widgets::offer_focus(&field);
        let is_entered = widgets::is_entered(&field) | ui.button("Enter").clicked();
        if ui.button("Roll for us").clicked() {
            entered = Some(None);
        } else if is_entered {
            match read_faces(dice, &typed) {
                Ok(faces) => entered = Some(Some(faces)),
                Err(why) => fault = capitalized(&format!("{why}.")),
            }
        }
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 2.0);
        let size = vec2((ui.available_width() / 20.0 - 3.0).min(36.0).floor(), 26.0);
        for face in 1..=next.unwrap_or(0) {
            let text = match failing.contains(&face) {
                true => RichText::new(face.to_string()).color(theme::FADED).strikethrough(),
                false if failing.is_empty() => RichText::new(face.to_string()),
                false => widgets::strong(face.to_string(), 13.5, theme::GREEN),
            };
            if ui.add(egui::Button::new(text).min_size(size)).clicked() {
                typed = format!("{} {face} ", typed.trim()).trim_start().to_owned();
                let is_last = typed.split_whitespace().count() == sides.len();
                entered = read_faces(dice, &typed).ok().filter(|_| is_last).map(Some);
            }
        }
    });
    let marks = if failing.is_empty() { "" } else { " A face that is struck out fails." };
    let advice = widgets::faint(format!(
        "Type the total or click each die, with no bonus.{marks} Undo takes a roll back, until the game rolls one."
    ));
    ui.label(if fault.is_empty() { advice } else { widgets::fault(&fault).small() });
    let kept = if entered.is_some() { default() } else { (typed, fault) };
    ui.data_mut(|data| data.insert_temp(memory, kept));
    entered
}
