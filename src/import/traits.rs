//! The traits that the game has rules for.

use super::block::Entry;
use super::prose::traits::{self, AttackKinds, ExtraDamage};
use super::prose::{self, Creature, is_conditional};
use super::{id_of, integer};
use crate::model::{Aura, DamageTypes, Label, Striker, tidy};

pub enum Trait {
    Aura(Aura),
    Regeneration(i32),
    Striker(Striker),
    ExtraDamage(ExtraDamage),
    ThreateningReach,
    Insubstantial,
}

/// A trait that is played.
pub struct AppliedTrait {
    pub rule: Trait,
    /// The rule is all that the text says.
    pub is_whole: bool,
    pub assumed: Vec<String>,
}

/// The first sentence is the rule. What follows it is an exception for people to apply, unless it restricts the rule.
pub fn read(entry: &Entry, creature: &Creature) -> Option<AppliedTrait> {
    let text = Label::from(entry.body.as_str());
    let (sentence, rest) = prose::first_sentence(&text).unwrap_or_default();
    let (is_whole, name) = (prose::first_sentence(rest).is_none(), tidy(&entry.name));
    let played = |rule, is_whole| Some(AppliedTrait { rule, is_whole, assumed: Vec::new() });
    if prose::is_restriction(rest) {
        None
    } else if let Some(size) = entry.aura {
        let traits::AuraRule { whom, grants, effects, assumed } = traits::aura(sentence, creature)?;
        let (id, size) = (id_of(&entry.name, "aura"), size.try_into().ok()?);
        let rule = Trait::Aura(Aura { id, size, whom, grants, effects: effects.into() });
        Some(AppliedTrait { rule, is_whole: is_whole && assumed.is_empty(), assumed })
    } else if let Some(amount) = traits::regeneration(sentence, creature) {
        played(Trait::Regeneration(amount), is_whole)
    } else if let Some(extra) = traits::extra_damage(sentence, creature) {
        played(extra_damage(entry, extra)?, is_whole)
    } else if let Some(amount) = name.strip_prefix("regeneration ").and_then(integer) {
        played(Trait::Regeneration(amount), text.is_empty()).filter(|_| !is_conditional(&text))
    } else if name == "threatening reach" {
        let reach =
            creature.attacks.iter().find(|power| power.is_melee_basic()).map_or(1, |it| it.range.longest());
        let is_plain = text.is_empty() || traits::is_threatening_reach(sentence, creature, reach);
        played(Trait::ThreateningReach, is_whole).filter(|_| is_plain)
    } else if name == "insubstantial" {
        played(Trait::Insubstantial, text.is_empty()).filter(|_| !is_conditional(sentence))
    } else {
        None
    }
}

/// A striker's dice have no type, one test, and go with any attack.
fn extra_damage(entry: &Entry, extra: ExtraDamage) -> Option<Trait> {
    if !extra.is_once_a_round {
        return Some(Trait::ExtraDamage(extra));
    }
    let &[test] = &extra.tests[..] else { return None };
    let striker = Striker { name: entry.name.as_str().into(), damage: extra.damage.dice, test: Some(test) };
    (extra.on == AttackKinds::All && extra.damage.types == DamageTypes::default())
        .then_some(Trait::Striker(striker))
}
