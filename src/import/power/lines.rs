//! A power's Hit, Miss and Effect lines, and its secondary attack.

use std::sync::Arc;

use super::PowerReader;
use super::parts::Parts;
use super::sections::Section;
use crate::import::pattern;
use crate::import::prose::{self, DICE, LineContext, Reading, TYPE, add_extra_damage, targets};
use crate::model::{Damage, DamageTypes, Effect, Effects, Party, Pick, Range, Secondary, Test, Whom, tidy};

impl PowerReader<'_> {
    pub(super) fn read_line(&mut self, label: &str, text: &str, context: &LineContext) -> Reading {
        let reading = prose::read(text, self.creature, context);
        reading.rest.iter().for_each(|rest| self.keep(&format!("{label}: {rest}")));
        reading.assumed.iter().for_each(|text| self.assume(text));
        self.has_made_secondary |= reading.has_secondary;
        reading
    }

    /// `field_damage` is what the file's fields give, and `further` the text of the power's other attacks.
    pub(super) fn read_attack(
        &mut self,
        parts: &Parts,
        field_damage: &[Damage],
        further: &str,
        context: &LineContext,
    ) {
        let rolled = LineContext { follows_roll: true, ..context.clone() };
        let Reading { effects: mut hit, crit, .. } = self.read_line("Hit", &parts.hit, &rolled);
        self.power.crit = self.power.crit.take().or(crit);
        let elsewhere = [further, &parts.miss, &parts.effect, &parts.rest.join(" ")].join(" ");
        self.add_field_damage(&mut hit, &parts.hit, &elsewhere, field_damage);
        self.add_extras(&mut hit);
        self.power.miss = self.read_miss(&parts.miss, &hit, &rolled);
        self.power.hit = hit.into();
        self.power.effect = self.read_line("Effect", &parts.effect, context).effects.into();
    }

    /// A field's dice replace those that open the Hit line. Elsewhere the text says when its damage is due, and a
    /// field only repeats it.
    fn add_field_damage(
        &mut self,
        hit: &mut Vec<Effect>,
        text: &str,
        elsewhere: &str,
        field_damage: &[Damage],
    ) {
        let Some((first, more)) = field_damage.split_first() else { return };
        let opens_with_dice = pattern!("^", DICE).is_match(text);
        match hit.first_mut() {
            Some(Effect::Damage(stated)) if opens_with_dice => {
                if stated.dice != first.dice {
                    self.assume(&format!(
                        "{} damage, as its field says, where its text says {}",
                        first.dice, stated.dice
                    ));
                }
                stated.dice = first.dice.clone();
                if stated.types == DamageTypes::default() && !pattern!(TYPE).is_match(text) {
                    stated.types = first.types;
                }
            }
            _ if is_mentioned(text, first) => {}
            _ if is_mentioned(elsewhere, first) && (!text.is_empty() || is_deferred(elsewhere)) => {
                self.assume(&format!("its damage field, {first}, is not for the hit itself"))
            }
            _ if opens_with_dice
                || pattern!(r"\bdamage\b")
                    .is_match(&pattern!(r"ongoing [^,.;]*|damage rolls").replace_all(text, "")) =>
            {
                self.keep(&format!("its damage field says {first}"))
            }
            _ => hit.insert(0, Effect::Damage(first.clone())),
        }
        let at = hit.iter().take_while(|effect| matches!(effect, Effect::Damage(_))).count();
        let after_first = format!("{} {elsewhere}", pattern!("^", DICE).replace(text, ""));
        hit.splice(
            at..at,
            more.iter().filter(|part| !is_mentioned(&after_first, part)).cloned().map(Effect::Damage),
        );
    }

    /// The damage that the creature's traits add.
    fn add_extras(&self, hit: &mut Vec<Effect>) {
        let deals_damage = hit.iter().any(Effect::may_damage);
        for extra in self.extras.iter().filter(|extra| deals_damage && extra.on.include(self.power.range)) {
            add_extra_damage(hit, &extra.tests, &extra.damage);
        }
    }

    fn read_miss(&mut self, text: &str, hit: &[Effect], context: &LineContext) -> Effects {
        let mut miss = self.read_line("Miss", text, context).effects;
        if miss.contains(&Effect::HalfDamage) && !hit.iter().any(|effect| matches!(effect, Effect::Damage(_)))
        {
            miss.retain(|effect| *effect != Effect::HalfDamage);
            self.keep("Miss: half damage");
        }
        miss.into()
    }

    /// Reads a power with no attack roll. Returns the targets that its line names.
    pub(super) fn read_utility(&mut self, text: &str, context: &LineContext) -> Option<targets::Targets> {
        let reading = self.read_line("Effect", text, context);
        if !reading.attacks.is_empty() {
            self.become_named_attacks(reading);
            return None;
        }
        if pattern!("^", DICE).is_match(text) {
            self.assume("it needs no attack roll, since none is given");
        }
        let Reading { effects, targets, .. } = reading;
        if effects.iter().all(needs_no_target) {
            let own = |effect| match effect {
                Effect::To(Pick::The(Party::User), own) => own.to_vec(),
                other => vec![other],
            };
            (self.power.range, self.power.effect) =
                (Range::Personal, effects.into_iter().flat_map(own).collect());
            return None;
        }
        self.is_text_only |= self.power.range == Range::Personal;
        let is_helpful =
            !effects.iter().any(|effect| effect.is_harm() || matches!(effect, Effect::Force(..)));
        if is_helpful && context.may_name_targets && targets.is_none() {
            self.power.whom = Whom::Party;
            self.assume("it is for its own side, since no target is given");
        }
        self.power.effect = effects.into();
        targets.map(|(whom, one)| targets::Targets { whom, most: one.then_some(1), ..Default::default() })
    }

    /// Only one on the same target can be played. Its own unread text is kept once it is known to be made.
    pub(super) fn read_secondary(&self, sections: &[Section]) -> Option<(Effect, Self)> {
        let parts = Parts::of(sections);
        let is_same_target = |text: &String| {
            pattern!("^(one creature|the (same |primary )?target)$").is_match(text.trim_end_matches('.'))
        };
        let is_playable = tidy(&sections.first()?.label).starts_with("secondary")
            && parts.range.is_none_or(|range| range == self.power.range && range.names_targets())
            && parts.targets.iter().all(is_same_target)
            && parts.lead.len() + parts.requirements.len() + parts.before.len() == 0;
        let attack = parts.attack.filter(|_| is_playable)?;
        let mut reader = self.clone();
        reader.power.notes.clear();
        parts.rest.iter().for_each(|text| reader.keep(text));
        if !parts.effect.is_empty() {
            reader.keep(&format!("Effect: {}", parts.effect));
        }
        let context = LineContext {
            range: Some(self.power.range),
            has_attack: true,
            follows_roll: true,
            ..LineContext::default()
        };
        let Reading { effects: mut hit, crit, .. } = reader.read_line("Secondary hit", &parts.hit, &context);
        crit.iter().for_each(|dice| reader.keep(&format!("Secondary crit: {dice} more")));
        reader.add_extras(&mut hit);
        let miss = reader.read_miss(&parts.miss, &hit, &context);
        let secondary = Secondary { on: Pick::The(Party::Target), attack, hit: hit.into(), miss };
        Some((Effect::Secondary(Arc::new(secondary)), reader))
    }
}

/// Whether the text has this amount anywhere, other than as a distance.
fn is_mentioned(text: &str, damage: &Damage) -> bool {
    let mut amounts =
        pattern!("(", DICE, ")( square)?").captures_iter(text).filter(|found| found.get(2).is_none());
    amounts.any(|stated| stated[1].parse().ok().as_ref() == Some(&damage.dice))
}

fn is_deferred(text: &str) -> bool {
    pattern!(r"\b(if|when|whenever|ongoing|turn|secondary)\b").is_match(text)
}

fn needs_no_target(effect: &Effect) -> bool {
    match effect {
        Effect::To(pick, _) => matches!(pick, Pick::The(Party::User) | Pick::Near { of: Party::User, .. }),
        Effect::If { test: Test::Bloodied(Party::User), then, otherwise } => {
            then.iter().chain(otherwise.iter()).all(needs_no_target)
        }
        _ => false,
    }
}
