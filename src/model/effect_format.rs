//! The file format of effects: a phrase for a simple effect, a table for one that contains others.

use std::fmt;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de};

use super::{Approach, Effect, Effects, Party, Pick, Secondary, Skill, Stages, Test, ToHit, Trigger, Zone};

const MAX_NESTING: usize = 16;

/// The keys of every effect that is written as a table.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "EffectTable")]
pub(super) struct Table {
    /// The creatures that the effects or the attack apply to.
    to: Option<Pick>,
    /// What must be true for `do` to happen.
    #[serde(rename = "if")]
    test: Option<Test>,
    /// The skill check that the user must pass for `do` to happen.
    check: Option<Skill>,
    /// The check's difficulty.
    dc: Option<u8>,
    /// The least that a d20 must show for `do` to happen.
    #[serde(skip_serializing_if = "Option::is_none")]
    roll: Option<u8>,
    /// The effects.
    #[serde(rename = "do")]
    then: Effects,
    /// The effects if the test fails.
    #[serde(rename = "else")]
    otherwise: Effects,
    /// A secondary attack.
    attack: Option<ToHit>,
    /// What that attack does on a hit.
    hit: Effects,
    /// What it does on a miss.
    miss: Effects,
    /// A zone to leave in the power's area.
    zone: Option<Arc<Zone>>,
    /// What happens at each failed save against the statuses in `do`.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    fails: Effects,
    /// What replaces the statuses in `do` at the first failed save.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    worsens: Effects,
    /// What happens when the statuses in `do` are saved against, or run out.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    after: Effects,
    /// What the bearer of the statuses in `do` may do or undergo that sets off `then`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    when: Vec<Trigger>,
    /// What must be true for that. The bearer is the test's user.
    #[serde(skip_serializing_if = "Test::is_always")]
    only: Test,
    /// What then happens to the bearer.
    #[serde(rename = "then", skip_serializing_if = "<[_]>::is_empty")]
    set_off: Effects,
    /// Effects that the user may choose in place of `do`.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    or: Effects,
    /// A move, such as "shift 3". `do` happens at any point of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    during: Option<Effect>,
    /// A move that comes before `do`.
    #[serde(skip_serializing_if = "Option::is_none")]
    first: Option<Effect>,
}

impl TryFrom<Table> for Effect {
    type Error = &'static str;

    fn try_from(table: Table) -> Result<Self, Self::Error> {
        const SHAPES: &str = "an effect table has `to` and `do`; `if`, `do` and perhaps `else`; `check`, `dc` and \
                              `do`; `roll` and `do`; `attack`, `hit` and perhaps `to` and `miss`; `do` with `fails`, \
                              `worsens` or `after`; `do`, `when`, `then` and perhaps `only`; `do` and `or`; `do` with a \
                              move as `during` or `first`; or `zone` alone";
        let Table {
            to,
            test,
            check,
            dc,
            roll,
            then,
            otherwise,
            attack,
            hit,
            miss,
            zone,
            fails,
            worsens,
            after,
            when,
            only,
            set_off,
            or,
            during,
            first,
        } = table;
        let stray_lines = attack.is_none() && !(hit.is_empty() && miss.is_empty());
        let is_staged = !(fails.is_empty() && worsens.is_empty() && after.is_empty() && when.is_empty());
        let keys = [
            test.is_some(),
            check.is_some(),
            roll.is_some(),
            zone.is_some(),
            is_staged,
            !or.is_empty(),
            during.is_some(),
            first.is_some(),
        ];
        let shapes = keys.into_iter().chain([to.is_some() || attack.is_some()]).filter(|&is_given| is_given);
        let needs_do = attack.is_none() && zone.is_none();
        let has_stray_keys =
            stray_lines || (test.is_none() && !otherwise.is_empty()) || check.is_some() != dc.is_some();
        let is_half_triggered =
            when.is_empty() != set_off.is_empty() || (when.is_empty() && !only.is_always());
        if when.iter().any(|trigger| !trigger.is_own()) {
            return Err(
                "`when` takes what the bearer does or undergoes, such as \"attacks\" or \"ends-move\"",
            );
        } else if roll.is_some_and(|least| !(1..=20).contains(&least)) {
            return Err("`roll` is the least that a d20 must show; write a number from 1 to 20");
        } else if shapes.count() != 1 || has_stray_keys || is_half_triggered || then.is_empty() == needs_do {
            return Err(SHAPES);
        }
        let effect = if let Some(attack) = attack {
            Self::Secondary(Arc::new(Secondary {
                on: to.unwrap_or(Pick::The(Party::Target)),
                attack,
                hit,
                miss,
            }))
        } else if let Some(pick) = to {
            Self::To(pick, then)
        } else if let Some(test) = test {
            Self::If { test, then, otherwise }
        } else if let Some((skill, dc)) = check.zip(dc) {
            Self::Check(Some(skill), dc.into(), then)
        } else if let Some(least) = roll {
            Self::Check(None, least.into(), then)
        } else if let Some(zone) = zone {
            Self::Zone(zone)
        } else if is_staged {
            Self::Staged(Arc::new(Stages { effects: then, fails, worsens, after, when, only, then: set_off }))
        } else if !or.is_empty() {
            Self::Either(then, or)
        } else if let Some(&Self::Move(gait, squares)) = during.as_ref().or(first.as_ref()) {
            Self::Approach(Arc::new(Approach { gait, squares, effects: then, goes_on: during.is_some() }))
        } else {
            return Err("`during` and `first` take a move, such as \"shift 3\"");
        };
        if depth(&effect) > MAX_NESTING { Err("effects may be nested at most 16 deep") } else { Ok(effect) }
    }
}

/// How deeply effect tables are nested.
fn depth(effect: &Effect) -> usize {
    effect.nested().into_iter().flat_map(|line| line.iter()).map(|inner| 1 + depth(inner)).max().unwrap_or(0)
}

impl Serialize for Effect {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut phrase = String::new();
        let mut table = Table::default();
        match self.clone() {
            Self::Damage(damage) => phrase = damage.to_string(),
            Self::HalfDamage => phrase = "half damage".into(),
            Self::Status(status, duration) => phrase = format!("{status} ({duration})"),
            Self::Heal { surge: true, amount } if amount.minimum() < 0 => {
                phrase = format!("heal surge {amount}")
            }
            Self::Heal { surge: true, amount } => phrase = format!("heal surge + {amount}"),
            Self::Heal { surge: false, amount } => phrase = format!("heal {amount}"),
            Self::TemporaryHp(hp) => phrase = format!("temporary {hp}"),
            Self::Force(force, squares) => phrase = format!("{force} {squares}"),
            Self::Move(gait, squares) => phrase = format!("{gait} {squares}"),
            Self::Simple(simple) => phrase = simple.to_string(),
            Self::To(pick, then) => (table.to, table.then) = (Some(pick), then),
            Self::If { test, then, otherwise } => {
                (table.test, table.then, table.otherwise) = (Some(test), then, otherwise)
            }
            Self::Check(None, least, then) => (table.roll, table.then) = (Some(least as u8), then),
            Self::Check(skill, dc, then) => {
                (table.check, table.dc, table.then) = (skill, Some(dc as u8), then)
            }
            Self::Secondary(secondary) => {
                let Secondary { on, attack, hit, miss } = Secondary::clone(&secondary);
                table = Table { to: Some(on), attack: Some(attack), hit, miss, ..table };
            }
            Self::Zone(zone) => table.zone = Some(zone),
            Self::Ends(condition) => phrase = format!("end {condition}"),
            Self::Recharge(power) => phrase = format!("recharge {power}"),
            Self::Use(usable) => phrase = usable.to_string(),
            Self::Staged(stages) => {
                let Stages { effects: then, fails, worsens, after, when, only, then: set_off } =
                    Stages::clone(&stages);
                table = Table { then, fails, worsens, after, when, only, set_off, ..table };
            }
            Self::Either(then, or) => table = Table { then, or, ..table },
            Self::MoveBeside(gait, squares) => phrase = format!("{gait} {squares} to target"),
            Self::ForceBeside(force, squares) => phrase = format!("{force} {squares} to user"),
            Self::Aid(bonus, duration) => phrase = format!("aid {bonus} ({duration})"),
            Self::Adapt(amount) => phrase = format!("adapt {amount}"),
            Self::Approach(approach) => {
                let key = if approach.goes_on { &mut table.during } else { &mut table.first };
                (*key, table.then) =
                    (Some(Self::Move(approach.gait, approach.squares)), approach.effects.clone());
            }
        }
        if phrase.is_empty() { table.serialize(serializer) } else { phrase.serialize(serializer) }
    }
}

impl<'de> Deserialize<'de> for Effect {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct PhraseOrTable;

        impl<'de> de::Visitor<'de> for PhraseOrTable {
            type Value = Effect;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("an effect in quotes, such as \"1d8+4\" or \"push 2\", or a table of effects")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Effect, E> {
                text.parse().map_err(E::custom)
            }

            fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<Effect, A::Error> {
                Table::deserialize(de::value::MapAccessDeserializer::new(map))?
                    .try_into()
                    .map_err(de::Error::custom)
            }
        }

        deserializer.deserialize_any(PhraseOrTable)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Duration;

    #[test]
    fn every_form_of_effect_is_stored_as_it_was_read() {
        #[derive(Deserialize)]
        struct File {
            line: Effects,
        }
        let File { line } = toml::from_str(
            r#"line = [
              "2D6 + 3 Fire and cold damage", "-1", "half", "dazed (save ends)", "prone", "ongoing 5 acid",
              "-2 AC (until the end of your next turn)", "+1 power bonus to attack (sustain minor)", "resist 5",
              "heal surge", "heal surge + 1d6", "heal 3", "temporary 5", "push 2", "teleport 3", "basic attack",
              { to = "one of allies within 5 of user", do = ["save"] },
              { if = "user bloodied", do = ["1"], else = ["loses breath"] },
              "cannot shift (save ends)", "+2 AC if opportunity or ranged (until end of this turn)", "extra 1d6 fire",
              "grabbed (escape DC 14)", "invisible (until it attacks or until end of user's next turn)", "steady 1",
              "immune to fear", "crits on 19", "end dazed", "recharge breath", "use claw or bite on target",
              { do = ["slowed (save ends)"], fails = ["2"], worsens = ["stunned (save ends)"], after = ["prone"] },
              { during = "walk 6", do = ["use bite evading"] }, { first = "shift 2", do = ["basic attack"] },
              { to = "allies in area", do = ["save newest"] },
              { check = "heal", dc = 15, do = ["stable"] }, { roll = 15, do = ["heal 1"] },
              { attack = "strength + 2 vs. Ref", hit = ["slain"] },
              { zone = { lasts = "until end of user's next turn", terrain = "difficult", do = ["2 fire"] } },
            ]"#,
        )
        .unwrap();
        let stored = serde_json::to_string(&line).unwrap();
        assert_eq!(serde_json::from_str::<Effects>(&stored).unwrap(), line);
        assert_eq!(line[5], Effect::Status("ongoing 5 acid".parse().unwrap(), Duration::SaveEnds));
    }

    #[test]
    fn a_duration_needs_no_brackets() {
        for (typed, meant) in [
            ("slowed until the end of its next turn", "slowed (until end of target's next turn)"),
            ("-2 AC, save ends", "-2 AC (save ends)"),
        ] {
            assert_eq!(typed.parse::<Effect>().unwrap(), meant.parse().unwrap());
        }
    }

    #[test]
    fn a_misspelt_effect_suggests_the_nearest() {
        assert!("dazzed".parse::<Effect>().unwrap_err().0.contains("`dazed`"));
        assert!("pussh 2".parse::<Effect>().unwrap_err().0.contains("`push`"));
    }
}
