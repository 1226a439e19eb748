//! Whom a power may be used on, and what it requires. One whose limits the game cannot check is not played.

use super::PowerReader;
use super::parts::Parts;
use super::ranges::REACH_ZERO;
use crate::import::prose::targets::{self, Targets};
use crate::import::{forms, no_effect, pattern};
use crate::model::{Range, Test, Trigger, Whom, counted};

impl PowerReader<'_> {
    /// Keeps the whole power as text, because a limit is not understood. A basic attack is imported anyway.
    pub(super) fn keep_only_as_text(&mut self, limit: &str) {
        self.keep(limit);
        match self.power.basic {
            true => self.assume("its limits are always met, since it is a basic attack"),
            false => self.is_text_only = true,
        }
    }

    pub(super) fn limit_to(&mut self, test: &Test) {
        let (own, rest) = test.split();
        (self.power.requires, self.power.only) = (self.power.requires.and(&own), self.power.only.and(&rest));
    }

    pub(super) fn require(&mut self, text: &str) {
        let is_gear = pattern!(r"^requires (an? |its |two )?([a-z'-]+ ){0,2}[a-z'-]+$|\bmust be (wielding|holding|using) [a-z' -]+$")
            .is_match(text.trim_end_matches(['.', ' ']))
            && !pattern!(r"advantage|target|enem|all(y|ies)|creature|bloodied|grab|charg|flank|form\b|rider|mount").is_match(text);
        let forms = forms::required(text);
        if let Some(test) = targets::requirement(text, self.creature) {
            self.limit_to(&test);
        } else if is_gear {
            self.no_effect.push(format!("{}: {text}", no_effect::GEAR));
        } else if let Some(form) = self.creature.form.as_ref().filter(|_| !forms.is_empty()) {
            match self.creature.shape_change.is_some() {
                true => self.limit_to(&forms::in_any(&forms)),
                false => self.is_text_only |= !forms.contains(form),
            }
        } else {
            self.keep_only_as_text(text);
        }
    }

    pub(super) fn read_limits(&mut self, parts: &Parts) -> Option<Targets> {
        parts.requirements.iter().for_each(|text| self.require(text));
        let mut found: Option<Targets> = None;
        let narrows = pattern!(
            r"\b(target|creature|enem|all(y|ies)|attack|against|if|when|must|area|wall|within|centered|charge)"
        );
        let lead = parts.lead.iter().map(|text| (text, narrows.is_match(text)));
        for (text, is_limit) in parts.targets.iter().map(|text| (text, true)).chain(lead) {
            match targets::targets(text, self.creature) {
                Some(targets) if found.as_ref().is_none_or(|found| *found == targets) => {
                    found = Some(targets)
                }
                // "Targets enemies", and then "deafened creatures are immune".
                Some(Targets { whom: Whom::Creatures, most: None, test, .. }) => {
                    found.iter_mut().for_each(|found| found.test = found.test.and(&test))
                }
                _ if text == REACH_ZERO => self.assume("reach 1, since no two creatures share a square"),
                _ if is_limit && targets::requirement(text, self.creature).is_some() => self.require(text),
                _ if is_limit => self.keep_only_as_text(text),
                _ => self.keep(text),
            }
        }
        found
    }

    pub(super) fn aim_at(&mut self, targets: Targets) {
        let Targets { whom, most, test, is_size_limited } = targets;
        if !test.is_always()
            && self.power.range.names_targets()
            && self.power.triggers.iter().any(|it| it.gives_the_target())
        {
            self.assume("it is used on whoever sets it off");
        }
        self.power.only = self.power.only.and(&test);
        (self.power.whom, self.power.size_limited) = (whom, is_size_limited);
        let (range, count) = (self.power.range, most.unwrap_or(1));
        match (range, most) {
            (Range::Personal, _) => {}
            _ if range.names_targets() => {
                self.power.targets = count;
                if most.is_none() {
                    self.assume("it has one target, since it has no area");
                }
            }
            (_, None) => self.is_text_only |= is_size_limited,
            (Range::CloseBurst(size), Some(_)) => {
                (self.power.range, self.power.targets) = (Range::Close(size), count)
            }
            (_, Some(_)) => {
                self.keep_only_as_text(&format!("only {} in the area", counted(count.into(), "target")))
            }
        }
    }

    /// The lines take "the triggering enemy" for the target, which it is not in an area, or in a power for an ally.
    pub(super) fn check_triggering_enemy(&mut self, lines: &str) {
        let power = &self.power;
        let is_for_ally =
            !power.is_attack() && power.whom != Whom::Enemies && power.triggers.contains(&Trigger::AllyHit);
        let has_other_targets =
            power.range != Range::Personal && (!power.range.names_targets() || is_for_ally);
        self.is_text_only |= has_other_targets
            && pattern!("triggering (enemy|creature)|the attack(er|ing creature)").is_match(lines);
    }
}
