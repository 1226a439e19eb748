//! The dialog in which a game master rules on a custom aim or defense, or narrates an attack.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui, vec2};

use crate::app::hud::RulingKind;
use crate::app::ui::effects_field::EffectsField;
use crate::app::ui::{icon, theme, widgets};
use crate::model::{Cast, CreatureId, Defense, Effect, Effects, Label, Wound};
use crate::rules::Ruling;

const WIDTH: f32 = 560.0;
/// The effects that game masters most often give a hard hit.
const USUAL_EFFECTS: [&str; 12] = [
    "slain",
    "blinded",
    "disarmed",
    "prone",
    "slowed",
    "weakened",
    "dazed (save ends)",
    "stunned (save ends)",
    "immobilized (save ends)",
    "ongoing 5",
    "push 2",
    "1d10",
];

pub struct RulingDialog {
    kind: RulingKind,
    hero: CreatureId,
    words: String,
    effects: Effects,
    wound: String,
    defense: Defense,
    change: i32,
}

impl RulingDialog {
    pub fn new(kind: RulingKind, hero: CreatureId) -> Self {
        let (words, effects, wound) = default();
        Self { kind, hero, words, effects, wound, defense: Defense::Ac, change: 0 }
    }

    /// Returns the ruling once it is made, or `Some(None)` if the dialog is cancelled.
    pub fn show(&mut self, ui: &mut Ui, cast: &Cast) -> Option<Option<Ruling>> {
        let (hero, name) = (self.hero, cast.name(self.hero));
        let (question, hint) = match self.kind {
            RulingKind::Aim => (format!("What does {name} aim for?"), "I knock the lantern into its face"),
            RulingKind::Defense => {
                (format!("How does {name} defend?"), "I kick the table over and duck behind it")
            }
            RulingKind::Narration => {
                (format!("What does {name} see coming?"), "Its chest swells, and the air smells of tar")
            }
        };
        ui.set_width(WIDTH);
        ui.heading(question);
        let field = widgets::text_field(ui, &mut self.words, hint, WIDTH, 200);
        if self.words.is_empty() {
            widgets::offer_focus(&field);
        }
        let words = Label::from(&*self.words);
        let (allowed, refused) = match self.kind {
            RulingKind::Narration => (Some(Ruling::Narration { words: words.clone() }), None),
            RulingKind::Aim => {
                let rule = |wound| Ruling::Aim { hero, words: words.clone(), wound };
                (self.wound(ui).map(|wound| rule(Some(wound))), Some(rule(None)))
            }
            RulingKind::Defense => {
                let rule = |way| Ruling::Defense { hero, words: words.clone(), way };
                (Some(rule(Some(self.defense_form(ui)))), Some(rule(None)))
            }
        };
        ui.add_space(12.0);
        let allowed = allowed.filter(|_| !words.is_empty());
        let is_entered = self.kind == RulingKind::Narration && widgets::is_entered(&field);
        let (count, text) = if refused.is_some() { (3.0, "Allow") } else { (2.0, "Narrate") };
        let (size, mut outcome) = (vec2((WIDTH + 6.0) / count - 6.0, 36.0), None);
        ui.horizontal(|ui| {
            if widgets::main_button_if(ui, allowed.is_some(), text, size).clicked() || is_entered {
                outcome = allowed.map(Some);
            }
            let refuse = egui::Button::new("Refuse").min_size(size);
            if refused.is_some() && ui.add_enabled(!words.is_empty(), refuse).clicked() {
                outcome = refused.map(Some);
            }
            if widgets::button(ui, "Cancel", size).clicked() {
                outcome = Some(None);
            }
        });
        outcome
    }

    fn wound(&mut self, ui: &mut Ui) -> Option<Wound> {
        ruling_heading(ui, "On a crit, or a hit by 5 or more");
        ui.horizontal_wrapped(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for (usual, effect) in
                USUAL_EFFECTS.into_iter().filter_map(|it| Some((it, it.parse::<Effect>().ok()?)))
            {
                let is_on = self.effects.contains(&effect);
                if widgets::toggle(ui, usual, is_on).clicked() {
                    let others = self.effects.iter().filter(|other| **other != effect).cloned();
                    self.effects = others.chain((!is_on).then(|| effect.clone())).collect();
                }
            }
        });
        widgets::text_field(ui, &mut self.wound, "The wound's name in the log, such as: wounded", WIDTH, 60);
        ui.vertical(|ui| {
            ui.set_min_height(48.0);
            EffectsField::new("Or any effects: 2d6 fire; -2 AC (save ends)").edit(ui, &mut self.effects);
        });
        let name =
            Some(Label::from(&*self.wound)).filter(|name| !name.is_empty()).unwrap_or("wounded".into());
        (!self.effects.is_empty()).then(|| Wound { name, effects: self.effects.clone() })
    }

    fn defense_form(&mut self, ui: &mut Ui) -> (Defense, i32) {
        ruling_heading(ui, "It is rolled with");
        ui.horizontal(|ui| {
            for &defense in Defense::ALL {
                widgets::choice(ui, &mut self.defense, defense, &defense.to_string());
            }
        });
        ui.horizontal(|ui| {
            let ease = [(-5, "Inspired"), (-2, "Apt"), (0, "Fair"), (2, "A stretch"), (5, "Far-fetched")];
            for (change, word) in ease {
                widgets::choice(ui, &mut self.change, change, &format!("{word}, DC {change:+}"));
            }
        });
        (self.defense, self.change)
    }
}

fn ruling_heading(ui: &mut Ui, text: &str) {
    ui.add_space(10.0);
    ui.label(widgets::strong(format!("{} The game master rules", icon::GAVEL), 16.0, theme::SKY));
    ui.label(widgets::faint(text));
}
