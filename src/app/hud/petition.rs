//! A player's own words, and the game master's ruling on them.

use egui::vec2;

use crate::{
    app::prelude::*,
    content::limits::{Holder, check_line},
};

const WIDTH: f32 = 560.0;
/// What a game master most often rules that a hard hit does.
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

#[derive(Clone, Copy, PartialEq)]
pub enum Matter {
    Aim,
    Defense,
    /// The game master's own words for a telegraph.
    Telling,
}

pub struct Petition {
    matter: Matter,
    hero: CreatureId,
    words: String,
    /// Effects as a file would write them, with commas.
    effects: String,
    wound: String,
    defense: Defense,
    change: i32,
}

/// How the dialog ends.
pub enum Judged {
    Ruled(Ruling),
    Withdrawn,
}

impl Petition {
    pub fn new(matter: Matter, hero: CreatureId) -> Self {
        Self {
            matter,
            hero,
            words: default(),
            effects: default(),
            wound: default(),
            defense: Defense::Ac,
            change: 0,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cast: &Cast) -> Option<Judged> {
        let (hero, name) = (self.hero, cast.name(self.hero));
        let (heading, hint) = match self.matter {
            Matter::Aim => (format!("What does {name} aim for?"), "I knock the lantern into its face"),
            Matter::Defense => {
                (format!("How does {name} defend?"), "I kick the table over and duck behind it")
            }
            Matter::Telling => {
                (format!("What does {name} see coming?"), "Its chest swells, and the air smells of tar")
            }
        };
        ui.set_width(WIDTH);
        ui.heading(heading);
        let field = widgets::text_field(ui, &mut self.words, hint, WIDTH, 200);
        if self.words.is_empty() {
            widgets::offer_focus(&field);
        }
        let words = Label::from(&*self.words);
        let (allowed, refused) = match self.matter {
            Matter::Telling => (Some(Ruling::Narration { words: words.clone() }), None),
            Matter::Aim => {
                let rule = |wound| Ruling::Aim { hero, words: words.clone(), wound };
                (self.wound(ui).map(|wound| rule(Some(wound))), Some(rule(None)))
            }
            Matter::Defense => {
                let rule = |way| Ruling::Defense { hero, words: words.clone(), way };
                (Some(rule(Some(self.way(ui)))), Some(rule(None)))
            }
        };
        ui.add_space(12.0);
        let allowed = allowed.filter(|_| !words.is_empty());
        let is_entered = self.matter == Matter::Telling && widgets::is_entered(&field);
        let (count, text) = if refused.is_some() { (3.0, "Allow") } else { (2.0, "Tell it") };
        let (size, mut judged) = (vec2((WIDTH + 6.0) / count - 6.0, 36.0), None);
        ui.horizontal(|ui| {
            if ui.add_enabled_ui(allowed.is_some(), |ui| widgets::main_button(ui, text, size)).inner.clicked()
                || is_entered
            {
                judged = allowed.map(Judged::Ruled);
            }
            if refused.is_some()
                && ui.add_enabled(!words.is_empty(), egui::Button::new("Refuse").min_size(size)).clicked()
            {
                judged = refused.map(Judged::Ruled);
            }
            if ui.add_sized(size, egui::Button::new("Never mind")).clicked() {
                judged = Some(Judged::Withdrawn);
            }
        });
        judged
    }

    fn wound(&mut self, ui: &mut Ui) -> Option<Wound> {
        verdict_heading(ui, "On a crit, or a hit by 5 or more");
        let mut phrases: Vec<String> =
            self.effects.split(',').map(tidy).filter(|phrase| !phrase.is_empty()).collect();
        ui.horizontal_wrapped(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for usual in USUAL_EFFECTS {
                let place = phrases.iter().position(|phrase| phrase == usual);
                if ui.add(egui::Button::new(usual).selected(place.is_some())).clicked() {
                    match place {
                        Some(place) => drop(phrases.remove(place)),
                        None => phrases.push(usual.into()),
                    }
                    self.effects = phrases.join(", ");
                }
            }
        });
        widgets::text_field(
            ui,
            &mut self.effects,
            "or any effects, with commas: 2d6 fire, -2 AC (save ends)",
            WIDTH,
            200,
        );
        widgets::text_field(ui, &mut self.wound, "and the log says that it is left: wounded", WIDTH, 60);
        let line = phrases.iter().map(|phrase| phrase.parse()).collect::<Result<Effects, BadText>>();
        let line = line.map_err(|fault| fault.0).and_then(|line| {
            check_line(&line, Holder::Other).map(|()| line).map_err(|fault| format!("it {fault}"))
        });
        ui.label(match &line {
            Ok(line) if line.is_empty() => widgets::faint("Pick or type at least one effect."),
            Ok(line) => RichText::new(capitalized(&describe(line))).small(),
            Err(fault) => widgets::fault(&capitalized(fault)).small(),
        });
        let name =
            Some(Label::from(&*self.wound)).filter(|name| !name.is_empty()).unwrap_or("wounded".into());
        line.ok().filter(|line| !line.is_empty()).map(|effects| Wound { name, effects })
    }

    fn way(&mut self, ui: &mut Ui) -> (Defense, i32) {
        verdict_heading(ui, "It is rolled with");
        ui.horizontal(|ui| {
            Defense::ALL
                .iter()
                .for_each(|&defense| widgets::choice(ui, &mut self.defense, defense, &defense.to_string()))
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

fn verdict_heading(ui: &mut Ui, text: &str) {
    ui.add_space(10.0);
    ui.label(widgets::strong(format!("{} The game master rules", icon::GAVEL), 16.0, theme::SKY));
    ui.label(widgets::faint(text));
}
