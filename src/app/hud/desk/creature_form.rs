//! What a game master can do to one creature: damage, healing, statuses, and showing its stat block.

use bevy_egui::egui::{self, RichText, Ui};

use crate::app::hud::context::HudView;
use crate::app::hud::stat_block;
use crate::app::ui::effects_field::EffectsField;
use crate::app::ui::{icon, theme, widgets};
use crate::model::{BadText, Condition, CreatureId, Duration, Effect, Status, capitalized, number, tidy};
use crate::rules::Ruling;

#[derive(Default)]
pub(super) struct CreatureForm {
    hp: String,
    hp_fault: Option<BadText>,
    effects: String,
    is_save_ends: bool,
}

impl CreatureForm {
    pub fn show(&mut self, ui: &mut Ui, view: &HudView, creature: CreatureId) -> Vec<Ruling> {
        let mut rulings: Vec<Ruling> = self.hit_points(ui, view, creature).into_iter().collect();
        rulings.extend(self.effects(ui, creature));
        rulings.extend(self.conditions(ui, view, creature));
        rulings.extend(lifted(ui, view, creature));
        if view.game.is_stat_block_kept(creature) {
            let button = ui.button(format!("{} Let players read its stat block", icon::EYE));
            rulings.extend(button.clicked().then_some(Ruling::Reveal { creature }));
        }
        ui.collapsing("Its stat block", |ui| stat_block::in_full(ui, view, creature));
        rulings
    }

    fn hit_points(&mut self, ui: &mut Ui, view: &HudView, creature: CreatureId) -> Option<Ruling> {
        let (sheet, now, mut ruling) = (&view.cast()[creature], view.tokens.shown(creature).hp, None);
        ui.horizontal(|ui| {
            let text = format!("{} {now}/{}", icon::HEART, sheet.max_hp);
            ui.label(widgets::strong(text, 13.5, theme::PARCHMENT));
            let field =
                widgets::text_field(ui, &mut self.hp, "-7, +5 or 12, then Enter", ui.available_width(), 30);
            self.hp_fault.take_if(|_| field.changed());
            if widgets::is_entered(&field) && !self.hp.trim().is_empty() {
                match read_hit_points(&self.hp, creature) {
                    Ok(read) => (ruling, self.hp) = (Some(read), String::new()),
                    Err(fault) => self.hp_fault = Some(fault),
                }
            }
        });
        self.hp_fault.iter().for_each(|fault| drop(ui.label(widgets::fault(&capitalized(&fault.0)).small())));
        ruling
    }

    fn effects(&mut self, ui: &mut Ui, creature: CreatureId) -> Vec<Ruling> {
        let field = EffectsField { allows: Ruling::can_have, ..EffectsField::new("ongoing 5 fire; +2 AC") };
        let (typed, line) = field.show(ui, &mut self.effects);
        let mut rulings = Vec::new();
        if let Some(line) = line.filter(|line| !line.is_empty())
            && (ui.button("Apply").clicked() || widgets::is_entered(&typed))
        {
            rulings.extend(line.iter().cloned().map(|effect| Ruling::Effect { creature, effect }));
            self.effects.clear();
        }
        rulings
    }

    fn conditions(&mut self, ui: &mut Ui, view: &HudView, creature: CreatureId) -> Option<Ruling> {
        ui.checkbox(&mut self.is_save_ends, widgets::faint("The next condition lasts until a save"));
        let (duration, mut ruling) =
            (if self.is_save_ends { Duration::SaveEnds } else { Duration::Fight }, None);
        let mut conditions: Vec<Condition> = Ruling::conditions().collect();
        conditions.sort_by_cached_key(Condition::to_string);
        ui.horizontal_wrapped(|ui| {
            widgets::pack_tightly(ui);
            for condition in conditions {
                let holds = view.tokens.shown(creature).has(condition);
                let button =
                    widgets::toggle(ui, egui::RichText::new(condition.to_string()).size(11.5), holds);
                if button.on_hover_text(condition.meaning()).clicked() {
                    ruling =
                        Some(Ruling::Condition { creature, condition, lasts: (!holds).then_some(duration) });
                }
            }
        });
        ruling
    }
}

/// A button for each status that has none among the conditions.
fn lifted(ui: &mut Ui, view: &HudView, creature: CreatureId) -> Vec<Ruling> {
    let statuses = view.tokens.shown(creature).statuses.iter();
    let clicked = statuses.filter(|status| !matches!(status, Status::Condition(_))).filter(|status| {
        let text = RichText::new(format!("{} {status}", icon::X)).color(theme::status_color(status));
        ui.button(text.size(12.0)).on_hover_text("Lift it").clicked()
    });
    clicked.map(|status| Ruling::Lift { creature, status: status.clone() }).collect()
}

/// `-7` or `-2d6 fire` is damage, `+5` is healing, and a bare number is the new total.
fn read_hit_points(text: &str, creature: CreatureId) -> Result<Ruling, BadText> {
    let (text, ruled) = (tidy(text), |effect| Ruling::Effect { creature, effect });
    let read = match text.split_at_checked(1) {
        Some(("-", damage)) => damage.parse().ok().map(Effect::Damage).map(ruled),
        Some(("+", amount)) => amount.parse().ok().map(|amount| ruled(Effect::Heal { surge: false, amount })),
        _ => number(&text).map(|hp| Ruling::HitPoints { creature, hp }),
    };
    read.ok_or_else(|| BadText::expected("a change of hit points", &text, "`-7`, `-2d6 fire`, `+5` or `12`"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sign_makes_a_number_damage_or_healing() {
        let creature = CreatureId::new(0);
        for (typed, effect) in [("-7", "7"), ("− 2d6 fire", "2d6 fire"), ("+5", "heal 5")] {
            let ruling = Ruling::Effect { creature, effect: effect.parse().unwrap() };
            assert_eq!(read_hit_points(typed, creature).unwrap(), ruling);
        }
        assert_eq!(read_hit_points("12", creature).unwrap(), Ruling::HitPoints { creature, hp: 12 });
        assert!(read_hit_points("+2 AC", creature).is_err());
    }
}
