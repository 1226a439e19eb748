//! The house rules form: presets, switches and their options.

use std::{fmt::Display, sync::LazyLock};

use bevy_egui::egui::{self, RichText, Ui};

use crate::app::platform::files;
use crate::app::ui::{icon, theme, widgets};
use crate::content;
use crate::model::{Cast, DefenseDc, Id, OngoingTurns, Options, Rulebook, Switch};

static PRESETS: LazyLock<Vec<(&str, Rulebook)>> = LazyLock::new(content::presets);

/// The user's rules files, as they were when the form was first shown.
static USER_RULES: LazyLock<Vec<content::Found<Rulebook>>> = LazyLock::new(|| files::user_content().rules);

fn is_like(rules: &Rulebook, preset: &Rulebook) -> bool {
    rules.switches == preset.switches && rules.options == preset.options
}

/// The name of the preset that these rules match, or else how many are on.
pub fn name_of(rules: &Rulebook) -> String {
    let preset = PRESETS.iter().find(|(_, preset)| is_like(rules, preset));
    preset.map_or(format!("{} on", rules.switches.len()), |(id, _)| id.replace('-', " "))
}

/// The form in a dialog. Returns whether it stays open.
pub fn dialog(context: &egui::Context, rules: &mut Rulebook, cast: &Cast) -> bool {
    widgets::until_done(context, "rules", |ui| form(ui, rules, cast))
}

pub fn form(ui: &mut Ui, rules: &mut Rulebook, cast: &Cast) {
    ui.set_width(640.0);
    ui.heading("House rules");
    let room = ui.ctx().content_rect().height() - 170.0;
    widgets::scroll(room).show(ui, |ui| show(ui, rules, cast));
}

fn show(ui: &mut Ui, rules: &mut Rulebook, cast: &Cast) {
    ui.horizontal_wrapped(|ui| {
        ui.set_row_height(26.0);
        ui.label(widgets::faint("Start from"));
        for (id, preset) in PRESETS.iter() {
            let is_current = is_like(rules, preset);
            if widgets::toggle(ui, &*Id::from(*id).title(), is_current).clicked() {
                (rules.switches, rules.options) = (preset.switches.clone(), preset.options.clone());
            }
        }
        for content::Found { id, item, .. } in USER_RULES.iter() {
            widgets::choice(ui, rules, item.clone(), &id.title());
        }
    });
    ui.add_space(6.0);

    for &switch in Switch::ALL {
        let mut is_on = rules.switches.contains(&switch);
        ui.horizontal(|ui| {
            let color = if is_on { theme::AMBER } else { theme::FADED };
            let name = widgets::strong(switch.title(), 14.0, color);
            let used = ui.checkbox(&mut is_on, name).rect.width();
            ui.add_space((126.0 - used).max(0.0));
            let lack = switch.lack(cast);
            let idle = lack.map_or(switch.summary().into(), |lack| {
                format!("{} Unused here: it needs {lack}.", icon::MOON)
            });
            let color = if is_on && lack.is_none() { theme::PARCHMENT } else { theme::FADED };
            ui.add(egui::Label::new(RichText::new(idle).size(13.0).color(color)).wrap());
        });
        if is_on {
            rules.switches.insert(switch);
            options(ui, switch, &mut rules.options);
        } else {
            rules.switches.remove(&switch);
        }
        ui.add_space(4.0);
    }
}

fn options(ui: &mut Ui, switch: Switch, options: &mut Options) {
    let row = |ui: &mut Ui, fill: &mut dyn FnMut(&mut Ui)| {
        ui.horizontal(|ui| {
            ui.add_space(132.0);
            ui.horizontal_wrapped(|ui| {
                ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
                ui.spacing_mut().button_padding = egui::vec2(6.0, 0.0);
                fill(ui);
            });
        });
    };
    let check = |ui: &mut Ui, option: &mut bool, text: &str| {
        ui.checkbox(option, widgets::faint(text));
    };
    match switch {
        Switch::Line => {
            row(ui, &mut |ui| check(ui, &mut options.line_before_target, "also those in front of the target"))
        }
        Switch::Sweep => {
            row(ui, &mut |ui| check(ui, &mut options.sweep_stops_on_hit, "stops at the first that it hits"))
        }
        Switch::Movement => {
            row(ui, &mut |ui| check(ui, &mut options.monsters_charge, "monsters may still charge"))
        }
        Switch::Ongoing => {
            row(ui, &mut |ui| one_of(ui, "on the turns of", &mut options.ongoing_turns, OngoingTurns::ALL))
        }
        Switch::Overkill => row(ui, &mut |ui| {
            check(ui, &mut options.overkill_needs_bloodied, "slays only the bloodied");
            check(ui, &mut options.overkill_saves, "elites save");
            one_of(ui, "penalty", &mut options.aim_penalty, &[0, 2, 5]);
        }),
        Switch::PlayerRolls => {
            row(ui, &mut |ui| {
                check(ui, &mut options.counter_costs_immediate, "a counter costs the immediate action")
            });
            row(ui, &mut |ui| {
                one_of(ui, "DC", &mut options.defense_dc_base, &[10, 12]);
                one_of(ui, "plus", &mut options.defense_dc, DefenseDc::ALL);
            });
        }
        _ => {}
    }
}

fn one_of<T: Copy + PartialEq + Display>(ui: &mut Ui, text: &str, value: &mut T, choices: &[T]) {
    ui.label(widgets::faint(text));
    for &choice in choices {
        ui.selectable_value(value, choice, choice.to_string().replace('-', " "));
    }
}
