//! The house rules form: the switches, the miscast table, the aims, and saving them all under a name.

mod aims;
mod miscasts;
mod own;
mod switches;

use bevy_egui::egui::{self, Ui};

pub use self::own::OwnRules;
pub use self::switches::name_of;
use crate::app::ui::widgets;
use crate::model::Cast;
use crate::rulebook::Rulebook;

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
enum Tab {
    #[default]
    Switches,
    Miscasts,
    Aims,
}

/// The form in a dialog. Returns whether it stays open.
pub fn dialog(context: &egui::Context, rules: &mut Rulebook, cast: &Cast, own: &mut OwnRules) -> bool {
    widgets::until_done(context, "rules", |ui| form(ui, rules, cast, own))
}

pub fn form(ui: &mut Ui, rules: &mut Rulebook, cast: &Cast, own: &mut OwnRules) {
    ui.set_width(700.0);
    let memory = egui::Id::new("rules tab");
    let mut tab: Tab = ui.data(|data| data.get_temp(memory)).unwrap_or_default();
    ui.horizontal(|ui| {
        ui.heading("House rules");
        ui.add_space(20.0);
        for (choice, name) in
            [(Tab::Switches, "Which are on"), (Tab::Miscasts, "Miscast table"), (Tab::Aims, "Aims")]
        {
            widgets::choice(ui, &mut tab, choice, name);
        }
    });
    ui.data_mut(|data| data.insert_temp(memory, tab));
    ui.separator();
    let room = (ui.ctx().content_rect().height() - 225.0).min(640.0);
    widgets::scroll(room).id_salt(tab).auto_shrink(false).show(ui, |ui| match tab {
        Tab::Switches => switches::show(ui, rules, cast, own.sets()),
        Tab::Miscasts => miscasts::show(ui, &mut rules.tables.miscasts),
        Tab::Aims => aims::show(ui, &mut rules.tables.aims),
    });
    ui.separator();
    own.save_row(ui, rules);
}
