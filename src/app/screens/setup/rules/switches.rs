//! Presets, switches and their options.

use std::sync::LazyLock;

use bevy_egui::egui::{self, RichText, Ui};

use super::OwnRules;
use crate::app::ui::{icon, theme, widgets};
use crate::content;
use crate::model::{Cast, Id};
use crate::rulebook::{Rulebook, Switch};
use crate::variants::{AnyOption, Options};

static PRESETS: LazyLock<Vec<(&str, Rulebook)>> = LazyLock::new(content::presets);

fn is_like(rules: &Rulebook, preset: &Rulebook) -> bool {
    rules.switches == preset.switches && rules.options == preset.options
}

/// The name of the user's set or the preset that these rules match, or else how many are on.
pub fn name_of(rules: &Rulebook, own: &OwnRules) -> String {
    let named = own.sets().iter().find(|set| set.item == *rules).map(|set| &*set.id);
    let preset = || PRESETS.iter().find(|(_, preset)| is_like(rules, preset)).map(|preset| preset.0);
    named.or_else(preset).map_or(format!("{} on", rules.switches.len()), |id| id.replace('-', " "))
}

pub(super) fn show(ui: &mut Ui, rules: &mut Rulebook, cast: &Cast, own: &[content::Found<Rulebook>]) {
    ui.horizontal_wrapped(|ui| {
        ui.set_row_height(26.0);
        ui.label(widgets::faint("Start from"));
        for (id, preset) in PRESETS.iter() {
            if widgets::toggle(ui, &*Id::from(*id).title(), is_like(rules, preset)).clicked() {
                (rules.switches, rules.options) = (preset.switches.clone(), preset.options.clone());
            }
        }
        for content::Found { id, item, .. } in own {
            widgets::choice(ui, rules, item.clone(), &id.title());
        }
    });
    ui.add_space(6.0);

    for switch in Switch::all() {
        let mut is_on = rules.switches.contains(&switch);
        ui.horizontal(|ui| {
            let color = if is_on { theme::AMBER } else { theme::FADED };
            let name = widgets::strong(switch.title(), 14.0, color);
            let used = ui.checkbox(&mut is_on, name).rect.width();
            ui.add_space((126.0 - used).max(0.0));
            let lack = switch.unmet_need(cast);
            let about = lack.map_or(switch.summary.into(), |lack| {
                format!("{} Unused here: it needs {lack}.", icon::MOON)
            });
            let color = if is_on && lack.is_none() { theme::PARCHMENT } else { theme::FADED };
            ui.add(egui::Label::new(RichText::new(about).size(13.0).color(color)).wrap());
        });
        if is_on {
            rules.switches.insert(switch);
            for &option in switch.options {
                ui.horizontal(|ui| {
                    ui.add_space(132.0);
                    ui.horizontal_wrapped(|ui| option_row(ui, option, &mut rules.options));
                });
            }
        } else {
            rules.switches.remove(&switch);
        }
        ui.add_space(4.0);
    }
}

/// A checkbox, or a button for each of the option's choices.
fn option_row(ui: &mut Ui, option: &dyn AnyOption, options: &mut Options) {
    let mut value = options.value(option);
    ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
    ui.spacing_mut().button_padding = egui::vec2(6.0, 0.0);
    if let Some(is_on) = value.get_mut::<bool>() {
        ui.checkbox(is_on, widgets::faint(option.summary()));
    } else {
        ui.label(widgets::faint(option.summary()));
        let mut choices = option.choices();
        choices.extend((!choices.contains(&value)).then(|| value.clone()));
        for choice in choices {
            let json = choice.json();
            let text = json.as_str().map_or_else(|| json.to_string(), |word| word.replace('-', " "));
            ui.selectable_value(&mut value, choice, text);
        }
    }
    options.set(option, value);
}

#[cfg(test)]
mod tests {
    use std::env;
    use std::process::Command;

    use egui_kittest::kittest::Queryable;

    use super::*;
    use crate::app::testing::harness;
    use crate::rulebook::add_rules;
    use crate::variants::{HouseRule, RuleOption};

    const DEPTH: RuleOption<i32> = RuleOption::new("mud_depth", 1, "How deep it is.").choices(&[1, 7]);
    const STICKS: RuleOption<bool> = RuleOption::new("mud_sticks", false, "It sticks.");
    const MUD: HouseRule = HouseRule::new("deep-mud", |_| {}).summary("Mud.").options(&[&DEPTH, &STICKS]);

    #[test]
    fn an_added_rule_has_a_switch_and_options_in_the_form() {
        // The list of rules belongs to the process, so the test runs again in one of its own.
        if env::var_os("OWN_PROCESS").is_none() {
            let mut again = Command::new(env::current_exe().unwrap());
            let output = again.arg("an_added_rule_has_a_switch").env("OWN_PROCESS", "1").output().unwrap();
            let report = String::from_utf8_lossy(&output.stdout);
            return assert!(report.contains("ok. 1 passed"), "{report}");
        }
        add_rules(&[MUD]).unwrap();
        let cast = content::Scenario::load("crossroads").unwrap().cast;
        let mut form = harness(Rulebook::default(), |ui, rules| show(ui, rules, &cast, &[]));
        for label in ["Deep mud", "It sticks.", "7"] {
            form.run();
            form.get_by_label(label).click();
        }
        form.run();
        let rules = form.state();
        assert!(rules.is_on(&MUD) && rules.options.get(&STICKS) && rules.options.get(&DEPTH) == 7);
    }
}
