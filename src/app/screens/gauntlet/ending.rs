//! The last page of a run: its story and its score.

use bevy_egui::egui::{self, RichText, Ui, vec2};

use crate::app::screens::link_dialog;
use crate::app::ui::{icon, theme, widgets};
use crate::gauntlet::Gauntlet;

pub enum Button {
    AnotherRun,
    CopyLink,
}

pub fn show(ui: &mut Ui, gauntlet: &Gauntlet) -> Option<Button> {
    let footer = widgets::footer("again", 56.0, widgets::margin(0, 4)).show(ui, |ui| {
        widgets::from_right(ui, |ui| {
            let again = widgets::main_button(ui, "Another run", vec2(150.0, 44.0)).clicked();
            if widgets::button(ui, "Copy the story", [120.0, 44.0]).clicked() {
                ui.ctx().copy_text(gauntlet.story_text());
            }
            let is_copied = widgets::button(ui, link_dialog::BUTTON, [90.0, 44.0]).clicked();
            let seed = widgets::faint(format!("Friends can play the same run with seed {}.", gauntlet.seed));
            widgets::from_left(ui, |ui| ui.add(egui::Label::new(seed).wrap()));
            again.then_some(Button::AnotherRun).or(is_copied.then_some(Button::CopyLink))
        })
    });
    let (headline, color) =
        if gauntlet.is_won() { ("The gauntlet is won", theme::BRASS) } else { ("Defeat", theme::RED) };
    ui.horizontal(|ui| {
        ui.label(widgets::strong(headline, 34.0, color));
        let score = format!("{} {} points", icon::TROPHY, gauntlet.score());
        widgets::from_right(ui, |ui| ui.label(widgets::strong(score, 26.0, theme::AMBER)));
    });
    ui.label(RichText::new(gauntlet.verdict()).size(15.0));
    ui.label(widgets::faint(Gauntlet::scoring()));
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (heading, told, points) in gauntlet.story() {
            ui.separator();
            ui.horizontal(|ui| {
                ui.label(widgets::strong(heading, 15.0, theme::PARCHMENT));
                widgets::from_right(ui, |ui| {
                    ui.label(widgets::strong(format!("+{points}  "), 15.0, theme::AMBER))
                });
            });
            ui.label(RichText::new(told).size(13.5).color(theme::FADED));
        }
    });
    footer.inner
}
