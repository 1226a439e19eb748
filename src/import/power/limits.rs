//! Whom a power may be used on, and what it requires. One whose limits the game cannot check is not played.

use super::PowerReader;
use super::parts::Parts;
use crate::import::pattern;
use crate::import::prose::only_if;
use crate::import::prose::targets::{self, Targets};
use crate::model::{Party, Range, Test, Trigger, Whom, counted};

impl PowerReader<'_> {
    /// Keeps the whole power as text, because a limit is not understood. A basic attack is imported anyway.
    pub(super) fn keep_only_as_text(&mut self, limit: &str) {
        self.keep(limit);
        match self.power.basic {
            true => self.assume("its limits are always met, since it is a basic attack"),
            false => self.is_text_only = true,
        }
    }

    pub(super) fn require(&mut self, text: &str) {
        let is_gear_or_form = pattern!(
            r"^requires (an? |its |two )?([a-z'-]+ ){0,2}[a-z'-]+$|\bmust be (wielding|holding|using) [a-z' -]+$",
            r"|\bmust be in [a-z, ]+ form$"
        )
        .is_match(text.trim_end_matches(['.', ' ']));
        if let Some(tests) = targets::requirement(text, self.creature) {
            self.tests.push(tests);
        } else if pattern!("^requires combat advantage$").is_match(text) {
            self.tests.push(vec![Test::Advantage]);
        } else if is_gear_or_form
            && !pattern!(r"advantage|target|enem|all(y|ies)|creature|bloodied|grab|charg|flank")
                .is_match(text)
        {
            self.keep(text);
            self.assume("it always has the gear or the form that it requires");
        } else {
            self.keep_only_as_text(text);
        }
    }

    pub(super) fn read_limits(&mut self, parts: &Parts) -> Option<Targets> {
        parts.requirements.iter().for_each(|text| self.require(text));
        let mut found = None;
        let narrows = pattern!(
            r"\b(target|creature|enem|all(y|ies)|attack|against|if|when|must|area|wall|within|centered|charge)"
        );
        let lead = parts.lead.iter().map(|text| (text, narrows.is_match(text)));
        for (text, is_limit) in parts.targets.iter().map(|text| (text, true)).chain(lead) {
            match targets::targets(text, self.creature) {
                Some(targets) if found.as_ref().is_none_or(|found| *found == targets) => {
                    if targets.is_narrower {
                        self.keep(text);
                        self.assume("every target counts as living and as seen");
                    }
                    found = Some(targets);
                }
                _ if is_limit => self.keep_only_as_text(text),
                _ => self.keep(text),
            }
        }
        found
    }

    pub(super) fn aim_at(&mut self, targets: Targets) {
        let Targets { whom, most, tests, is_size_limited, .. } = targets;
        self.tests.extend((!tests.is_empty()).then_some(tests));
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

    /// The game cannot refuse a power for failing a test, so the power then does nothing.
    pub(super) fn apply_tests(&mut self) {
        for tests in std::mem::take(&mut self.tests) {
            let power = &mut self.power;
            // An Effect line knows of no combat advantage, and a personal power has no target to test.
            self.is_text_only |= (tests.contains(&Test::Advantage) && !power.effect.is_empty())
                || (power.range == Range::Personal && tests != [Test::Bloodied(Party::User)]);
            for line in [&mut power.hit, &mut power.miss, &mut power.effect] {
                *line = only_if(&tests, line, &[]).into();
            }
            self.assume("it can be used when its requirement or its target is wrong, and then does nothing");
        }
    }
}
