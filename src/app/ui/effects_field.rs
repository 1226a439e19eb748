//! A field for a line of effects. It takes a stat block's wording, offers the whole vocabulary, and says what it read.

use bevy_egui::egui::{self, Popup, PopupCloseBehavior, Response, RichText, Ui, vec2};

use super::{theme, widgets};
use crate::content::limits::{LineOwner, check_line};
use crate::draft::line_text;
use crate::import::read_line;
use crate::model::{BadText, Effect, Effects, capitalized, describe};
use crate::rules::Ruling;

const VOCABULARY: [(&str, &[&str]); 7] = [
    ("Damage", &["1d8+4", "2d6 fire", "ongoing 5", "ongoing 5 poison", "felled", "slain"]),
    ("Healing", &["heal 5", "heal surge", "temporary 5", "regeneration 5", "save"]),
    (
        "Bonuses and penalties",
        &[
            "+2 attack",
            "-2 attack",
            "+2 damage",
            "+2 defenses",
            "-2 AC",
            "-2 speed",
            "-2 saves",
            "resist 5",
            "vulnerable 5",
        ],
    ),
    ("Movement", &["push 2", "pull 2", "slide 1", "shift 1", "teleport 3"]),
    (
        "Limits",
        &[
            "cannot shift",
            "cannot stand",
            "cannot heal",
            "cannot attack",
            "cannot make opportunity attacks",
            "loses surge",
        ],
    ),
    ("Attacks", &["charge", "joins attack", "attacks ally", "aid +2 attack", "pull 3 to user", "displace 2"]),
    ("Advantages", &["extra 1d6", "has advantage", "steady 1", "end dazed", "basic attack", "move action"]),
];
const DURATIONS: [&str; 4] = [
    "save ends",
    "until end of its next turn",
    "until end of user's next turn",
    "until start of user's next turn",
];

pub struct EffectsField<'a> {
    pub hint: &'a str,
    /// The name by which the text may call whoever causes the effects.
    pub owner: &'a str,
    /// Which effects are offered and accepted.
    pub allows: fn(&Effect) -> bool,
}

impl<'a> EffectsField<'a> {
    pub fn new(hint: &'a str) -> Self {
        Self { hint, owner: "", allows: |_| true }
    }

    /// Returns the text field, and the effects unless they are at fault.
    pub fn show(&self, ui: &mut Ui, text: &mut String) -> (Response, Option<Effects>) {
        let field = widgets::row_from_right(ui, vec2(ui.available_width(), 26.0), |ui| {
            let button = ui.button("Pick").on_hover_text("Pick from the list of effects");
            widgets::set_label(&button, egui::WidgetType::Button, || "Pick an effect".into());
            let popup = Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
            popup.layout(egui::Layout::default()).show(|ui| self.vocabulary(ui, text));
            widgets::text_field(ui, text, self.hint, ui.available_width(), 2000)
        });
        let line =
            read_line(text, self.owner).and_then(|line| match line.iter().find(|it| !(self.allows)(it)) {
                Some(effect) => {
                    Err(BadText(format!("`{}` cannot be used here", line_text(std::slice::from_ref(effect)))))
                }
                None => Ok(line),
            });
        match &line {
            Ok(line) if line.is_empty() => {}
            Ok(line) => {
                drop(ui.label(RichText::new(capitalized(&describe(line))).small().color(theme::GREEN)))
            }
            Err(fault) => drop(ui.label(widgets::fault(&capitalized(&fault.0)).small())),
        }
        (field, line.ok())
    }

    /// Edits a line that is not a power's. It changes only while the text is valid.
    pub fn edit(&self, ui: &mut Ui, line: &mut Effects) {
        let id = ui.next_auto_id();
        let kept = ui.data(|data| data.get_temp::<(Effects, String)>(id)).filter(|kept| kept.0 == *line);
        let mut text = kept.map_or_else(|| line_text(line), |kept| kept.1);
        if let (_, Some(typed)) = self.show(ui, &mut text) {
            match check_line(&typed, LineOwner::Other) {
                Ok(()) => *line = typed,
                Err(fault) => drop(ui.label(widgets::fault(&format!("It {fault}")).small())),
            }
        }
        ui.data_mut(|data| data.insert_temp(id, (line.clone(), text)));
    }

    fn vocabulary(&self, ui: &mut Ui, text: &mut String) {
        // A list that has been open before would otherwise come up behind a dialog that was opened since.
        ui.ctx().move_to_top(ui.layer_id());
        ui.set_style(ui.ctx().global_style());
        ui.set_width(470.0);
        let mut conditions: Vec<String> = Ruling::conditions().map(|it| it.to_string()).collect();
        conditions.sort();
        let groups =
            VOCABULARY.map(|(heading, phrases)| (heading, phrases.iter().map(ToString::to_string).collect()));
        for (heading, mut phrases) in
            [("Conditions", conditions)].into_iter().chain::<[(_, Vec<String>); VOCABULARY.len()]>(groups)
        {
            phrases.retain(|phrase| phrase.parse().is_ok_and(|effect| (self.allows)(&effect)));
            if let Some(phrase) = chips(ui, heading, &phrases) {
                let before = text.trim().trim_end_matches(';');
                *text = if before.is_empty() { phrase.into() } else { format!("{before}; {phrase}") };
            }
        }
        let last = text.rfind(';').map_or(0, |at| at + 1);
        let Ok(Effect::Status(status, _)) = text[last..].parse() else { return };
        if let Some(duration) = chips(ui, &format!("How long “{status}” lasts"), &DURATIONS.map(String::from))
        {
            *text = format!("{} {status} ({duration})", &text[..last]).trim().into();
        }
    }
}

/// Returns the one that was clicked.
fn chips<'a>(ui: &mut Ui, heading: &str, phrases: &'a [String]) -> Option<&'a str> {
    phrases.first()?;
    widgets::caption(ui, heading);
    let row = ui.horizontal_wrapped(|ui| {
        widgets::pack_tightly(ui);
        phrases.iter().fold(None, |clicked, phrase| {
            clicked.or(ui.button(RichText::new(phrase).size(12.0)).clicked().then_some(&**phrase))
        })
    });
    row.inner
}

#[cfg(test)]
mod tests {
    use egui_kittest::kittest::Queryable;

    use super::*;
    use crate::app::testing::harness;

    #[test]
    fn a_line_is_put_together_with_clicks_alone() {
        let mut screen = harness(Effects::default(), |ui, line| EffectsField::new("").edit(ui, line));
        for label in ["Pick an effect", "push 2", "slowed", "save ends"] {
            screen.get_by_label(label).click();
            screen.run_steps(3);
        }
        assert_eq!(line_text(screen.state()), "push 2; slowed (save ends)");
    }

    #[test]
    fn every_phrase_on_offer_is_an_effect() {
        VOCABULARY
            .iter()
            .flat_map(|group| group.1)
            .for_each(|phrase| drop(phrase.parse::<Effect>().unwrap()));
    }
}
