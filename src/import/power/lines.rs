//! A power's Hit, Miss and Effect lines, and its secondary attack.

use std::sync::Arc;

use super::PowerReader;
use super::parts::Parts;
use super::sections::Section;
use crate::import::pattern;
use crate::import::prose::{self, DICE, LONGEST_REACH, LineContext, Place, Reading, TYPE, targets};
use crate::model::{
    Action, Criterion, Damage, DamageTypes, Effect, Effects, Manner, Party, Pick, Range, Secondary, Simple,
    Status, Test, Trigger, UseWay, Whom, any_in, tidy,
};

/// How far off the creature that sets off a power may be, if the power gives no range.
const TRIGGER_RANGE: u32 = 20;

impl PowerReader<'_> {
    pub(super) fn read_line(&mut self, label: &str, text: &str, context: &LineContext) -> Reading {
        let mut reading = prose::read(text, self.creature, context);
        reading.rest.retain(|rest| !context.follows_roll || self.play_once(rest).is_none());
        reading.rest.iter().for_each(|rest| self.keep(&format!("{label}: {rest}")));
        self.take_remarks(&reading);
        reading
    }

    /// The older layout has no Effect line, and says after a hit what happens to the rest of the area.
    fn play_once(&mut self, text: &str) -> Option<()> {
        let reading = prose::read(text, self.creature, &self.context());
        let is_of_the_area =
            pattern!(r"\bthe (burst|blast|area)\b").is_match(text) && !self.power.range.names_targets();
        let is_on_a_miss = |it: &Effect| matches!(it, Effect::If { test, .. } if Some(test) == Test::from(Criterion::Hits(1)).negated().as_ref());
        let is_apart = is_of_the_area || pattern!(r"\bafter (making )?the attack").is_match(text);
        let is_once = |effect: &Effect| is_on_a_miss(effect) || (is_apart && effect.happens_once());
        (reading.rest.is_empty()
            && (is_of_the_area || !reading.effects.is_empty())
            && reading.effects.iter().all(is_once))
        .then_some(())?;
        self.take_remarks(&reading);
        self.last_effects.extend(reading.effects);
        Some(())
    }

    /// Takes from a reading all that is not in its line of effects.
    pub(super) fn take_remarks(&mut self, reading: &Reading) {
        reading.assumed.iter().for_each(|text| self.assume(text));
        self.no_effect.extend(reading.no_effect.iter().map(|(kind, text)| format!("{kind}: {text}")));
        self.has_made_secondary |= reading.has_secondary;
        self.power.has.extend(reading.has.iter().cloned());
        self.last_effects.extend(reading.zone.clone().map(|zone| Effect::Zone(zone.into())));
        self.limit_to(&reading.limit);
        if reading.is_twice_on_one {
            self.repeats = (1, Manner::Single.into());
        }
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
        let later: Vec<&str> = parts.sequels.iter().map(|sequel| &*sequel.verbatim).collect();
        let elsewhere =
            [further, &parts.miss, &parts.effect, &parts.rest.join(" "), &later.join(" ")].join(" ");
        self.add_field_damage(&mut hit, &parts.hit, &elsewhere, field_damage);
        self.power.miss = self.read_miss(&parts.miss, &hit, &rolled);
        if further.is_empty() && !any_in(&hit, &|it| matches!(it, Effect::Secondary(_))) {
            self.power.has.extend(take_extra_damage(&mut hit));
        }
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
        let Reading { mut effects, targets, .. } = reading;
        // A zone needs the area, whatever else the line does.
        effects.splice(..0, std::mem::take(&mut self.last_effects));
        if effects.iter().all(needs_no_target) {
            let own = |effect| match effect {
                Effect::To(Pick::The(Party::User), own) => own.to_vec(),
                other => vec![other],
            };
            (self.power.range, self.power.effect) =
                (Range::Personal, effects.into_iter().flat_map(own).collect());
            self.infer_trigger();
            return None;
        }
        if let (Range::Personal, Some(group)) = (self.power.range, &targets) {
            self.power.range =
                Range::Close(if let Place::Near(within, _) = group.place { within } else { LONGEST_REACH });
        }
        let triggers = &self.power.triggers;
        if self.power.range == Range::Personal
            && !triggers.is_empty()
            && triggers.iter().all(|it| it.gives_the_target())
        {
            self.power.range = Range::Close(TRIGGER_RANGE);
        }
        self.is_text_only |= self.power.range == Range::Personal;
        let is_hostile = |effect: &Effect| match effect {
            Effect::Use(usable) => usable.way == UseWay::OnTarget,
            _ => {
                effect.is_harm()
                    || matches!(
                        effect,
                        Effect::Force(..)
                            | Effect::ForceBeside(..)
                            | Effect::MoveBeside(..)
                            | Effect::Zone(_)
                            | Effect::Simple(Simple::Charged)
                    )
            }
        };
        let is_on_the_cause =
            self.power.triggers.iter().any(|it| it.gives_the_target() && *it != Trigger::AllyHit);
        if !effects.iter().any(is_hostile)
            && !is_on_the_cause
            && context.may_name_targets
            && targets.is_none()
        {
            self.power.whom = Whom::Party;
            self.assume("it is for its own side, since no target is given");
        }
        self.power.effect = effects.into();
        targets.map(|group| targets::Targets {
            whom: group.whom,
            most: group.most,
            test: group.test,
            is_size_limited: false,
        })
    }

    /// Some effects make sense at only one moment, which older stat blocks do not name.
    fn infer_trigger(&mut self) {
        let power = &mut self.power;
        let trigger = match power.effect[..] {
            [Effect::Simple(Simple::Reroll)] if power.action == Action::Free => Trigger::WouldMiss,
            [Effect::Simple(Simple::SaveNewest)] => Trigger::Afflicted,
            _ => {
                return self.is_text_only |=
                    power.effect.contains(&Effect::Simple(Simple::Reroll)) && power.triggers.is_empty();
            }
        };
        if power.triggers.is_empty() && power.notes.iter().all(|note| &**note == "Trigger: not given") {
            (power.triggers, power.notes) = (vec![trigger], Vec::new());
            self.assumed.retain(|text| !text.starts_with("it is never offered"));
            self.assume(&format!("it is used when {}", trigger.meaning()));
        }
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
        let sequels = parts.sequels.iter().map(|sequel| &sequel.verbatim);
        parts.rest.iter().chain(&parts.roll_terms).chain(sequels).for_each(|text| reader.keep(text));
        if !parts.effect.is_empty() {
            reader.keep(&format!("Effect: {}", parts.effect));
        }
        let context = LineContext {
            range: Some(self.power.range),
            has_attack: true,
            follows_roll: true,
            ..LineContext::default()
        };
        let Reading { effects: hit, crit, .. } = reader.read_line("Secondary hit", &parts.hit, &context);
        crit.iter().for_each(|dice| reader.keep(&format!("Secondary crit: {dice} more")));
        let miss = reader.read_miss(&parts.miss, &hit, &context);
        let secondary = Secondary { on: Pick::The(Party::Target), attack, hit: hit.into(), miss };
        Some((Effect::Secondary(Arc::new(secondary)), reader))
    }
}

/// Damage that a test adds to a hit's own, as a status, so that a resistance counts only once.
fn take_extra_damage(hit: &mut Vec<Effect>) -> Option<Status> {
    let [Effect::Damage(base), Effect::If { test, then, otherwise }, ..] = &hit[..] else { return None };
    let ([Effect::Damage(extra)], []) = (&then[..], &otherwise[..]) else { return None };
    let status = Status::Extra(extra.clone()).only_while(test).filter(|_| extra.types == base.types)?;
    hit.remove(1);
    Some(status)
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
        Effect::If { test, then, otherwise } if test.split().1.is_always() => {
            then.iter().chain(otherwise.iter()).all(needs_no_target)
        }
        _ => false,
    }
}
