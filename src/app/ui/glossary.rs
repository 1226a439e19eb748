//! The rules' terms and their meanings, shown when any text that uses them is hovered.

use std::sync::LazyLock;

use bevy_egui::egui::{self, Color32, Response, Ui};

use super::theme;
use crate::model::{Condition, capitalized};

pub const DEFENSES: [(&str, &str); 4] = [
    ("AC", "Armor class: what most weapons must roll to hit."),
    ("Fortitude", "What poison, shoves and the like must roll to hit."),
    ("Reflex", "What blasts, rays and grabs must roll to hit."),
    ("Will", "What fear and charms must roll to hit."),
];

const TERMS: [(&str, &str); 31] = [
    ("advantage", "+2 to hit, from flanking or a foe off its guard. A missed swing then does not sweep."),
    ("aim", "What an attack is meant to maim. It happens on a crit, or a hit by 5 or more."),
    ("aura", "Works on everyone within so many squares of its owner."),
    ("blast", "A square area that touches its user."),
    ("bloodied", "At half its hit points or fewer."),
    ("burst", "Everyone within so many squares of its center."),
    ("charge", "A move of 2 or more straight at an enemy, then a basic attack at +1."),
    ("concealment", "Fog or darkness: -2 to hit, or -5 if the target cannot be seen."),
    ("cover", "A wall or an enemy in the way: -2 to hit, or -5 if walls hide nearly all of it."),
    ("crit", "A natural 20 that would hit anyway. It deals the most that its dice could."),
    ("elite", "Counts as two monsters, with an action point and +2 to saves."),
    ("interrupt", "Used once a round on another's turn, before what sets it off."),
    ("long range", "Beyond a weapon's first range: -2 to hit."),
    ("minion", "Has 1 hit point, but is never hurt by a miss."),
    ("miscast", "A 1 on a spell's first roll. 2d6 then say whether it fizzles, explodes or surges."),
    ("ongoing", "Damage at the start of each of its turns."),
    ("opening", "An extra standard action for a hero, because a monster in reach has missed."),
    ("opportunity", "A free attack on an adjacent enemy who walks away or shoots."),
    ("provoke", "Walking away or shooting beside a foe gives it an opportunity attack. Shifting does not."),
    ("pull", "Moves the target nearer, provoking nobody."),
    ("push", "Moves the target away, provoking nobody."),
    ("recharge", "Ready again if a d6 shows that much at the start of its user's turn."),
    ("relentless", "Happens by itself. With the ongoing rule, it does so on others' turns too."),
    ("save", "A d20 at the end of its turn. 10 or more ends the effect."),
    ("scatter", "A missed shot veers into one of the eight squares round its target, by a d8."),
    ("shift", "A careful step, which provokes nobody."),
    ("slide", "Moves the target any way, provoking nobody."),
    ("solo", "Counts as five monsters, with two action points and +5 to saves."),
    ("stray", "A miss that is rolled again, against whoever it meets next."),
    ("surge", "Heals a quarter of its hit points. Each hero has only so many."),
    ("sweep", "A missed swing goes on round the attacker, at friend and foe."),
];

static ALL: LazyLock<Vec<(String, &str)>> = LazyLock::new(|| {
    let conditions = Condition::ALL.iter().map(|condition| (condition.to_string(), condition.meaning()));
    DEFENSES.iter().chain(&TERMS).map(|&(term, meaning)| (term.into(), meaning)).chain(conditions).collect()
});

/// The terms that a text uses as whole words, each with its meaning. A capital matters only in a term that has one.
pub fn terms_in(text: &str) -> Vec<&'static (String, &'static str)> {
    let spaced = format!(" {} ", text.replace(|c: char| !c.is_alphanumeric(), " "));
    let lower = spaced.to_lowercase();
    let is_used = |term: &str| {
        let text = if term.starts_with(char::is_uppercase) { &spaced } else { &lower };
        ["", "s", "es", "ing"].iter().any(|ending| text.contains(&format!(" {term}{ending} ")))
    };
    ALL.iter().filter(|(term, _)| is_used(term)).collect()
}

fn list(ui: &mut Ui, text: &str) {
    for (term, meaning) in terms_in(text) {
        plain_entry(ui, &capitalized(term), theme::BRASS, meaning);
    }
}

/// Has a widget explain the terms of its text on hover.
pub fn explain(response: egui::Response, text: &str) -> egui::Response {
    let has_terms = response.hovered() && !terms_in(text).is_empty();
    if has_terms { response.on_hover_ui(|ui| list(ui, text)) } else { response }
}

/// A bold heading and its text, which explain their terms on hover.
pub fn entry(ui: &mut Ui, heading: &str, color: Color32, text: &str) -> Response {
    explain(plain_entry(ui, heading, color, text), &format!("{heading} {text}"))
}

/// A bold heading and its text, flowing as one paragraph.
pub fn plain_entry(ui: &mut Ui, heading: &str, color: Color32, text: &str) -> Response {
    ui.label(paragraph(heading, color, text))
}

pub(super) fn paragraph(heading: &str, color: Color32, text: &str) -> egui::text::LayoutJob {
    let mut job = egui::text::LayoutJob::default();
    job.append(heading, 0.0, egui::TextFormat::simple(theme::bold(12.0), color));
    job.append(
        text,
        if heading.is_empty() { 0.0 } else { 5.0 },
        egui::TextFormat::simple(theme::regular(12.0), theme::PARCHMENT),
    );
    job
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_words_are_terms() {
        let terms = |text| terms_in(text).into_iter().map(|term| &*term.0).collect::<Vec<_>>();
        assert_eq!(terms("+5 vs Will: pushes 2; dazed (save ends)"), ["Will", "push", "save", "dazed"]);
        assert!(terms("It will recover, and claim the cactus.").is_empty());
    }
}
