//! When a power can be used: its action, its usage and its trigger.

use super::{pattern, phrases, powers::Work};
use crate::model::*;

impl Work<'_> {
    /// Reads words such as "standard; requires a spear, recharge 5 6". `trigger` is a Trigger line, if it has one.
    pub fn read_terms(&mut self, terms: &str, mut trigger: Option<String>) {
        let terms = pattern!(r"(\d|[⚀-⚅]), ?").replace_all(terms, "$1 ");
        let mut is_triggered = trigger.is_some();
        for term in terms.split([';', ',']).map(str::trim).filter(|term| !term.is_empty()) {
            let action = pattern!(
                r"^(?:immediate )?(standard|move|minor|free|interrupt|reaction|opportunity|triggered|no action|none)(?: action)?\b ?(.*)$"
            );
            let rest = match action.captures(term) {
                Some(found) => {
                    self.power.action = found[1].parse().unwrap_or(Action::Free);
                    is_triggered |= self.power.is_immediate() || pattern!("^(opp|trig)").is_match(term);
                    found[2].to_owned()
                }
                None => term.to_owned(),
            };
            if pattern!("^(when|whenever|if) ").is_match(&rest) && trigger.is_none() {
                trigger = Some(rest);
            } else if !rest.is_empty() {
                self.read_usage(&rest);
            }
        }
        if is_triggered || trigger.is_some() {
            self.read_trigger(trigger.as_deref().unwrap_or_default());
        } else if self.power.action == Action::Free && self.power.usage == Usage::AtWill {
            self.power.action = Action::Minor;
            self.assume("a minor action, since a free one needs a limit");
        }
    }

    fn read_usage(&mut self, term: &str) {
        let usage = pattern!(
            r"^(?:(?<uses>\d) ?/ ?)?(?<usage>at[- ]?will|encounter|daily|day|recharges?)\b ?(?<rest>.*)$"
        );
        let Some(found) = usage.captures(term) else { return self.keep(term) };
        let mut rest = &found["rest"];
        self.power.uses = found.name("uses").and_then(|uses| phrases::count(uses.as_str())).unwrap_or(1);
        self.power.usage = match tidy(&found["usage"]).get(..2) {
            Some("at") => Usage::AtWill,
            Some("en") => Usage::Encounter,
            Some("da") => Usage::Daily,
            _ => {
                let faces =
                    pattern!(r"^[\s(]*(?:[1-6⚀-⚅][\s+,)-]*)+").find(rest).map_or("", |faces| faces.as_str());
                let face = |sign: char| {
                    "⚀⚁⚂⚃⚄⚅".chars().position(|die| die == sign).map(|at| at as u32 + 1).or(sign.to_digit(10))
                };
                rest = &rest[faces.len()..];
                faces
                    .chars()
                    .filter_map(face)
                    .min()
                    .map_or(Usage::Encounter, |least| Usage::Recharge(least as u8))
            }
        };
        if self.power.usage == Usage::Encounter && tidy(&found["usage"]).starts_with("re") {
            self.assume("once a fight, since it has no recharge roll");
        }
        if !rest.trim().is_empty() {
            self.keep(term);
        }
    }

    fn read_trigger(&mut self, text: &str) {
        let triggers = triggers(&tidy(text));
        let is_early =
            self.power.action == Action::Interrupt && triggers.iter().all(|it| it.can_be_interrupted());
        self.power.action = if is_early { Action::Interrupt } else { Action::Reaction };
        self.keep(&format!("Trigger: {}", if text.is_empty() { "not given" } else { text }));
        match triggers.is_empty() {
            true => self.assume("it is never offered, since the game has no such trigger"),
            false => {
                let meanings: Vec<&str> = triggers.iter().map(|trigger| trigger.meaning()).collect();
                self.assume(&format!("an immediate {} when {}", self.power.action, meanings.join(" or ")))
            }
        }
        self.power.triggers = triggers;
    }
}

/// The game's nearest triggers. They may be wider than the text, which therefore stays on the card.
fn triggers(text: &str) -> Vec<Trigger> {
    let moves = pattern!(r"\b(shifts|moves|leaves|enters)\b").is_match(text);
    let ally = pattern!(r"\ball(y|ies)\b").is_match(text);
    let hit = pattern!(r"\bhit by|\b(is|are|when) hit\b|\b(enemy|creature|attack)\b.* hits\b").is_match(text);
    let found: &[(bool, Trigger)] = if text.contains("0 hit points") || text.contains("critical") {
        &[]
    } else if text.contains("marked") {
        &[(moves, Trigger::MarkShifts), (text.contains("attack"), Trigger::MarkIgnored)]
    } else if ally {
        &[(hit, Trigger::AllyHit)]
    } else {
        &[
            (
                pattern!(r"first bloodied|^(when )?(the [a-z' -]+ |you )?(is |are |becomes? )?bloodied")
                    .is_match(text)
                    && !text.contains("enemy"),
                Trigger::Bloodied,
            ),
            (hit, Trigger::Hit),
            (pattern!(r"\bmissed\b|\b(enemy|creature|attack)\b.* misses\b").is_match(text), Trigger::Missed),
            (
                pattern!(r"\b(targeted|attacked) by|\bis the target of|\b(enemy|creature)\b.* (attacks|targets) (the|it|you)\b")
                    .is_match(text),
                Trigger::Targeted,
            ),
            (
                pattern!(r"\btak(es?|ing) damage|\bdamaged by an? (attack|enemy)").is_match(text) && !hit,
                Trigger::Damaged,
            ),
            (
                pattern!(r"\b(moves|shifts|enters)\b( or [a-z]+)?( (in)?to)?( a (square|space))? adjacent")
                    .is_match(text),
                Trigger::EnemyApproaches,
            ),
            (
                pattern!(r"\b(enemy|creature)\b.* (shifts|moves|leaves)( away.*)?\.?$").is_match(text),
                Trigger::EnemyMoves,
            ),
        ]
    };
    found.iter().filter(|trigger| trigger.0).map(|trigger| trigger.1).collect()
}
