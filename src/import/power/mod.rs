//! From an entry's prose to a power.

mod limits;
mod lines;
mod multi_attack;
mod parts;
mod ranges;
mod sections;
mod terms;

pub use ranges::with_each_range;
pub use sections::to_hit;

use self::parts::Parts;
use self::sections::Section;
use super::block::{Entry, Shape};
use super::prose::traits::ExtraDamage;
use super::prose::{self, Creature, LineContext, as_secondary};
use super::{Handling, id_of, pattern};
use crate::content;
use crate::model::{Action, Id, Label, Power, Range, Test, Usage, Whom};

/// Reads one power, and collects remarks on it.
#[derive(Clone)]
pub struct PowerReader<'a> {
    pub power: Power,
    assumed: Vec<String>,
    /// It would be wrong to offer the power at all.
    is_text_only: bool,
    /// What must be true for it to do anything: one test of each list.
    tests: Vec<Vec<Test>>,
    has_made_secondary: bool,
    creature: &'a Creature,
    extras: &'a [ExtraDamage],
}

impl<'a> PowerReader<'a> {
    /// `None` for a power that can only be kept as text.
    pub fn read(entry: &Entry, creature: &'a Creature, extras: &'a [ExtraDamage]) -> Option<Self> {
        let mut reader = Self {
            power: blank(entry),
            assumed: entry.assumed.clone(),
            is_text_only: false,
            tests: Vec::new(),
            has_made_secondary: false,
            creature,
            extras,
        };
        let (no_defense, mut body) = (pattern!(r"([+-]\d+ vs)\.? ?;"), entry.body.clone());
        if !to_hit().is_match(&body) && no_defense.is_match(&body) {
            reader.assume("it attacks AC, since no defense is given");
            body = no_defense.replace(&body, "$1 AC;").into();
        }
        let attacks = sections::split(&body);
        reader.read_parts(entry, Parts::of(&attacks[0]), &attacks[1..]);
        let restricts = |note: &Label| !note.starts_with("Trigger:") && prose::is_restriction(note);
        let is_restricted = !reader.power.basic && reader.power.notes.iter().any(restricts);
        (!reader.is_text_only && !is_restricted && content::check_power(&reader.power).is_ok())
            .then_some(reader)
    }

    fn read_parts(&mut self, entry: &Entry, mut parts: Parts, further: &[Vec<Section>]) {
        self.set_roll_and_range(entry, &parts);
        self.read_terms(&(entry.terms.clone() + &parts.action), parts.trigger.as_deref());
        parts.effect = self.without_uses(&parts.effect);
        for text in &parts.rest {
            let text = self.without_uses(text);
            self.keep(&text);
        }
        let mut targets = self.read_limits(&parts);
        self.read_before(&parts.before);
        let secondary = further.first().and_then(|sections| self.read_secondary(sections));
        let context = LineContext {
            range: Some(self.power.range),
            has_attack: self.power.is_attack(),
            follows_roll: false,
            may_name_targets: !self.power.is_attack() && targets.is_none(),
            secondary: secondary.as_ref().map(|secondary| secondary.0.clone()),
        };
        let further: Vec<String> = (further.iter())
            .map(|sections| sections.iter().map(Section::verbatim).collect::<Vec<_>>().join(" "))
            .collect();
        if self.power.is_attack() {
            if further.is_empty() && pattern!("following attack").is_match(&parts.effect) {
                self.keep_only_as_text(&format!("Effect: {}", parts.effect));
            }
            self.read_attack(&parts, &entry.damage, &further.join(" "), &context);
        } else {
            // With no roll that is understood, there is no telling when a Hit line is due.
            self.is_text_only |= !(parts.hit.is_empty() && parts.miss.is_empty());
            targets = self.read_utility(&parts.effect, &context).or(targets);
        }
        let made = secondary.filter(|_| self.has_made_secondary);
        further[usize::from(made.is_some())..].iter().for_each(|text| self.keep(text));
        if let Some((_, reader)) = made {
            reader.power.notes.iter().for_each(|note| self.keep(note));
            reader.assumed.iter().for_each(|text| self.assume(text));
        }
        targets.into_iter().for_each(|targets| self.aim_at(targets));
        self.check_triggering_enemy(&[&*parts.hit, &parts.miss, &parts.effect].concat());
        self.add_field_effects(entry);
        self.apply_tests();
    }

    fn set_roll_and_range(&mut self, entry: &Entry, parts: &Parts) {
        self.power.attack = parts.attack.map(|stated| entry.attack.unwrap_or(stated));
        if let Some((field, text)) = entry.attack.zip(parts.attack).filter(|both| both.0 != both.1) {
            self.assume(&format!("{field}, as its field says, where its text says {text}"));
        }
        let mut range = entry.range.or(parts.range);
        if let Some((field, text)) = entry.range.zip(parts.range).filter(|both| both.0 != both.1) {
            let chosen = ranges::choose_range(field, text);
            if !matches!((field, chosen), (Range::Ranged { .. }, Range::Ranged { .. }) if chosen == text) {
                self.assume(&format!("{chosen}: its field says {field}, and its text says {text}"));
            }
            range = Some(chosen);
        }
        self.power.range = match range {
            None | Some(Range::Personal) if self.power.is_attack() => self.guess_range(entry.shape),
            None if entry.shape == Some(Shape::Melee) => Range::Melee(1),
            _ => range.unwrap_or(Range::Personal),
        };
    }

    /// The game plays an Effect line only after the attack. One that speaks of the attack decides when it is made.
    fn read_before(&mut self, text: &str) {
        let note = format!("Before the attack: {text}");
        let plain = pattern!("(before|after) (the|this) attack").replace_all(text, "");
        if pattern!(r"\battack").is_match(&plain) {
            self.keep_only_as_text(&note);
        } else if !text.is_empty() {
            self.keep(&note);
        }
    }

    fn add_field_effects(&mut self, entry: &Entry) {
        let further = as_secondary(&self.power).into_iter().cycle().take(entry.further_attacks.into());
        self.power.effect =
            self.power.effect.iter().cloned().chain(further).chain(entry.effects.iter().cloned()).collect();
    }

    fn keep(&mut self, text: &str) {
        let note = Label::from(text.trim_matches([' ', ';', ',']));
        if note.chars().any(char::is_alphanumeric) && !self.power.notes.contains(&note) {
            self.power.notes.push(note);
        }
    }

    fn assume(&mut self, text: &str) {
        if !self.assumed.iter().any(|known| known == text) {
            self.assumed.push(text.into());
        }
    }

    pub fn remarks(&self) -> impl Iterator<Item = (Handling, &str)> {
        let kept = self.power.notes.iter().map(|note| (Handling::Kept, &**note));
        kept.chain(self.assumed.iter().map(|text| (Handling::Assumed, text.as_str())))
    }

    fn guess_range(&mut self, shape: Option<Shape>) -> Range {
        let range = match shape {
            // The older layout gives no range for a melee attack that reaches one square.
            Some(Shape::Melee) => return Range::Melee(1),
            None => Range::Melee(1),
            Some(Shape::Ranged) => Range::Ranged { normal: 10, long: 10 },
            Some(Shape::Close) => Range::CloseBurst(1),
            Some(Shape::Area) => Range::AreaBurst { radius: 1, within: 10 },
        };
        self.assume(&format!("{range}, since no range that the game has is given"));
        range
    }
}

fn blank(entry: &Entry) -> Power {
    let words = entry.keywords.split([',', ';']).filter(|word| word.contains(char::is_alphabetic));
    let mut keywords: Vec<Id> = words.map(|word| id_of(word, "other")).collect();
    keywords.sort();
    keywords.dedup();
    let id = id_of(&entry.name, "power");
    Power {
        name: if entry.name.is_empty() { id.title() } else { entry.name.as_str().into() },
        id,
        action: Action::Standard,
        range: Range::Personal,
        usage: Usage::AtWill,
        uses: 1,
        basic: entry.basic,
        common: false,
        keywords,
        triggers: Vec::new(),
        targets: 1,
        whom: Whom::Creatures,
        size_limited: false,
        attack: None,
        hit: [].into(),
        miss: [].into(),
        effect: [].into(),
        crit: entry.crit.clone(),
        tell: None,
        defend: Default::default(),
        wound: None,
        notes: Vec::new(),
    }
}
