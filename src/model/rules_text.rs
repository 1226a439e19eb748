//! Power cards and stat blocks, generated from the data so that the two always agree.

use super::effect_text::{clause, noun};
use super::{
    Action, Against, Aura, Edge, Label, MiscastRow, Moment, Power, Sheet, Trait, Victims, Whom, capitalized,
    describe, describe_from, listed, occasions, predicate,
};

/// One line of a power card or a stat block: a heading and its text.
pub type CardLine = (&'static str, String);

impl Power {
    /// For example "Melee 1, +7 vs AC".
    pub(crate) fn headline(&self) -> String {
        let targets = (self.targets > 1 && self.whom != Whom::AllyThenEnemy)
            .then(|| format!("up to {} targets", self.targets));
        let whom = matches!(self.whom, Whom::Enemies | Whom::Allies | Whom::Party)
            .then(|| format!("{} only", self.whom));
        let parts = [
            Some(capitalized(&self.range.to_string())),
            targets,
            whom,
            self.attack.map(|attack| attack.to_string()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// For example "Encounter, minor action".
    pub(crate) fn price(&self) -> String {
        if self.granted {
            return "Part of another power".into();
        }
        let times = if self.uses > 1 { format!(" ({} uses)", self.uses) } else { String::new() };
        let action = match self.action {
            Action::Interrupt | Action::Reaction => format!("immediate {}", self.action),
            Action::None => "no action".into(),
            action => format!("{action} action"),
        };
        format!("{}{times}, {action}", capitalized(&self.usage.to_string()))
    }

    /// Everything below the headline.
    pub(crate) fn card(&self) -> Vec<CardLine> {
        let lines = [
            ("When", occasions(&self.triggers)),
            ("Only if", self.requires.clause("the user", "that creature")),
            ("Targets only if", self.only.clause("the user", "the target")),
            ("For this, it", listed(self.has.iter().map(|status| status.predicate("the target")))),
            ("Hit", describe(&self.hit)),
            ("Crit", self.crit.iter().map(|dice| format!("{dice} extra damage")).collect()),
            ("Miss", describe(&self.miss)),
            ("Effect", describe(&self.effect)),
            (
                "Unseen",
                self.wound
                    .iter()
                    .map(|wound| format!("{}: {}", wound.name, describe(&wound.effects)))
                    .collect(),
            ),
            ("Keywords", self.keywords.iter().map(|keyword| &**keyword).collect::<Vec<_>>().join(", ")),
        ];
        lines.into_iter().filter(|(_, text)| !text.is_empty()).chain(by_hand(&self.notes)).collect()
    }
}

/// The lines for rules that the game does not apply.
pub fn by_hand(notes: &[Label]) -> impl Iterator<Item = CardLine> {
    notes.iter().map(|note| ("By hand", note.to_string()))
}

/// The name that a note begins with, as most do.
pub fn heading_of(note: &str) -> Option<&str> {
    let name = note.split_once([':', '('])?.0.trim();
    (1..=4).contains(&name.split_whitespace().count()).then_some(name)
}

impl Sheet {
    /// The stat block's lines other than its numbers and its powers.
    pub(crate) fn trait_lines(&self) -> Vec<CardLine> {
        let amounts = |table: &std::collections::BTreeMap<Against, i32>| {
            listed(table.iter().map(|(against, amount)| format!("{amount} {against}")))
        };
        let mut lines = vec![
            ("Resist", amounts(&self.resist)),
            ("Vulnerable", amounts(&self.vulnerable)),
            ("Immune", listed(&self.immune)),
        ];
        lines.extend((self.regeneration > 0).then(|| ("Regeneration", self.regeneration.to_string())));
        lines.extend(self.threatening_reach.then(|| ("Threatening reach", self.reach().to_string())));
        lines.extend(self.flies.then(|| ("Flies", "over difficult and hindering terrain".to_owned())));
        lines.extend(self.striker.iter().map(|striker| {
            let test = striker.test.as_ref().map(|test| format!(" if {}", clause(test))).unwrap_or_default();
            ("Once a round", format!("{}: {} extra damage{test}", striker.name, striker.damage))
        }));
        lines.extend(self.auras.iter().map(|aura| {
            let (name, who) = (aura.id.title(), noun(aura.whom));
            ("Aura", format!("{name}: each {who} within {} {}", aura.size, aura.predicate(&self.name)))
        }));
        lines.extend(
            self.traits.iter().map(|own| ("Trait", format!("{}: {}", own.id.title(), own.text(&self.name)))),
        );
        lines.extend(self.relentless.iter().map(|relentless| {
            let when = if relentless.when == Edge::TurnStart { "starts" } else { "ends" };
            let victims = match relentless.target {
                Victims::Grabbed => "whoever it has grabbed",
                Victims::AdjacentEnemies => "adjacent enemies",
                Victims::Itself => "itself",
            };
            let effects = describe(&relentless.effects);
            ("Relentless", format!("{}: as a turn {when}, {effects} to {victims}", relentless.name))
        }));
        lines.retain(|(_, text)| !text.is_empty());
        lines
    }
}

impl MiscastRow {
    /// All that the row does, such as "the spell fizzles; 2d10 to the caster".
    pub fn summary(&self) -> String {
        let blasts = self.blasts.iter().map(|blast| {
            let center = blast.center.of("the caster", "the target");
            let who = blast.within.map_or(center.into(), |far| format!("all within {far} of {center}"));
            let damage = blast.damage.iter().map(|damage| format!("{damage} to {who}"));
            let subject =
                blast.within.map_or(center.into(), |far| format!("anyone within {far} of {center}"));
            let others = (!blast.effects.is_empty()).then(|| {
                format!("{subject} {}", listed(blast.effects.iter().map(|it| predicate(it, "the caster"))))
            });
            listed(damage.chain(others))
        });
        let interrupt = self.interrupt.then(|| "an enemy may strike at once".to_owned());
        [self.spell.meaning().to_owned()]
            .into_iter()
            .chain(blasts)
            .chain(interrupt)
            .collect::<Vec<_>>()
            .join("; ")
    }
}

impl Trait {
    fn text(&self, owner: &str) -> String {
        let has = listed(self.has.iter().map(|status| status.predicate("the other creature")));
        let test = Some(self.test.clause(owner, "that creature")).filter(|test| !test.is_empty());
        let test = test.map(|test| format!(", if {test}")).unwrap_or_default();
        let (when, effects) =
            (if self.once { "the first time" } else { "when" }, describe_from(owner, &self.effects));
        let parts = [
            (!has.is_empty()).then(|| format!("it {has}")),
            (!effects.is_empty()).then(|| format!("{when} {}{test}: {effects}", occasions(&self.when))),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
    }
}

impl Aura {
    /// What it does to a creature inside, such as "has +1 to attack".
    pub(crate) fn predicate(&self, owner: &str) -> String {
        let grants = self.grants.iter().map(|status| status.predicate("the other creature"));
        let effects = listed(self.effects.iter().map(|it| predicate(it, owner)));
        let moments = self.moments().iter().map(|moment| match moment {
            Moment::Enters => "it enters",
            Moment::TurnStart => "its turn starts",
            Moment::TurnEnd => "its turn ends",
        });
        let moments = moments.collect::<Vec<_>>().join(" or ");
        let all = listed(grants.chain((!effects.is_empty()).then(|| format!("{effects} as {moments}"))));
        if self.test.is_always() { all } else { format!("{all}, if {}", self.test.clause(owner, "it")) }
    }
}
