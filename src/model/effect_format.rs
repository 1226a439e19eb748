//! The file format of effects: a phrase for a simple effect, a table for one that contains others.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de};

use super::{
    BadText, Condition, Duration, Effect, Effects, Party, Pick, Secondary, Simple, Skill, Test, ToHit, Zone,
    number, squares, stored_as_text, tidy,
};

const MAX_NESTING: usize = 16;

impl FromStr for Effect {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let plain = tidy(text);
        if let Some((status, duration)) = plain.strip_suffix(')').and_then(|rest| rest.split_once('(')) {
            return Ok(Self::Status(status.parse()?, duration.parse()?));
        }
        if let Some(at) = [" until ", " save ends"].iter().find_map(|start| plain.find(start)) {
            return Ok(Self::Status(plain[..at].trim_end_matches(',').parse()?, plain[at..].parse()?));
        }
        let (word, rest) = plain.split_once(' ').unwrap_or((&plain, ""));
        let incomplete = || BadText::expected("complete", text, &format!("`{word} 2`"));
        let distance = || squares(rest).filter(|&n| n > 0).ok_or_else(incomplete);
        if word.trim_start_matches('d').starts_with(|c: char| c.is_ascii_digit()) {
            return plain.parse().map(Self::Damage);
        } else if let Ok(simple) = plain.parse() {
            return Ok(Self::Simple(simple));
        } else if let Ok(force) = word.parse() {
            return Ok(Self::Force(force, distance()?));
        }
        Ok(match word {
            "half" if ["", "damage"].contains(&rest) => Self::HalfDamage,
            "walk" | "shift" | "teleport" => Self::Move(word.parse()?, distance()?),
            "temporary" => Self::TemporaryHp(number(rest).filter(|&hp| hp > 0).ok_or_else(incomplete)?),
            "heal" => {
                let extra = rest.strip_prefix("surge");
                let amount = extra.map_or(rest, |extra| if extra.is_empty() { "0" } else { extra });
                let bad =
                    |_| BadText::expected("healing", text, "`heal 5`, `heal surge` or `heal surge + 1d6`");
                Self::Heal { surge: extra.is_some(), amount: amount.parse().map_err(bad)? }
            }
            "ongoing" => Self::Status(plain.parse()?, Duration::SaveEnds),
            "resist" | "vulnerable" | "regeneration" | "loses" => {
                Self::Status(plain.parse()?, Duration::Fight)
            }
            // A penalty can make damage negative, and a saved fight must be able to store that.
            _ if word.starts_with(['+', '-']) => match (plain.parse(), plain.parse()) {
                (Err(_), Ok(damage)) if word.starts_with('-') => Self::Damage(damage),
                (bonus, _) => Self::Status(bonus?, Duration::Fight),
            },
            _ => Self::Status(plain.parse().map_err(|_| unknown_effect(word))?, Duration::Fight),
        })
    }
}

fn unknown_effect(word: &str) -> BadText {
    let leading = "heal temporary push pull slide walk shift teleport ongoing resist vulnerable regeneration loses half";
    let known = leading.split(' ').map(String::from);
    let known = known.chain(Condition::ALL.iter().map(ToString::to_string));
    BadText::unknown("effect", word, known.chain(Simple::ALL.iter().map(ToString::to_string)))
}

impl FromStr for Pick {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let example = "`user`, `enemies within 1 of target` or `one of allies within 5 of user`";
        let bad = || BadText::expected("a choice of creatures", text, example);
        let plain = tidy(text);
        let group = plain.strip_prefix("one of ");
        match group.unwrap_or(&plain).split(' ').collect::<Vec<_>>()[..] {
            [party] if group.is_none() => party.parse().map(Self::The).map_err(|_| bad()),
            [whom, "within", within, "of", of] => {
                let within = squares(within).ok_or_else(bad)?;
                Ok(Self::Near { one: group.is_some(), whom: whom.parse()?, within, of: of.parse()? })
            }
            _ => Err(bad()),
        }
    }
}

impl fmt::Display for Pick {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::The(party) => party.fmt(f),
            Self::Near { one, whom, within, of } => {
                write!(f, "{}{whom} within {within} of {of}", if one { "one of " } else { "" })
            }
        }
    }
}

impl Test {
    pub(super) const NAMED: [(&str, Self); 4] = [
        ("advantage", Self::Advantage),
        ("bloodied", Self::Bloodied(Party::Target)),
        ("user bloodied", Self::Bloodied(Party::User)),
        ("nearest", Self::Nearest),
    ];
}

impl FromStr for Test {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let named = Self::NAMED.iter().find(|(name, _)| *name == tidy(text)).map(|&(_, test)| test);
        named.or_else(|| text.parse().ok().map(Self::Is)).ok_or_else(|| {
            let conditions = Condition::ALL.iter().map(ToString::to_string);
            let names = Self::NAMED.iter().map(|named| named.0.to_owned());
            BadText::unknown("test", text, names.chain(conditions))
        })
    }
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Is(condition) => condition.fmt(f),
            _ => {
                Self::NAMED.iter().filter(|named| named.1 == *self).try_for_each(|named| f.write_str(named.0))
            }
        }
    }
}

stored_as_text!(Pick, Test);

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
}

impl TryFrom<Table> for Effect {
    type Error = &'static str;

    fn try_from(table: Table) -> Result<Self, Self::Error> {
        const SHAPES: &str = "an effect table has `to` and `do`; `if`, `do` and perhaps `else`; `check`, `dc` and \
                              `do`; `attack`, `hit` and perhaps `to` and `miss`; or `zone` alone";
        let Table { to, test, check, dc, then, otherwise, attack, hit, miss, zone } = table;
        let stray_lines = attack.is_none() && !(hit.is_empty() && miss.is_empty());
        if stray_lines || (test.is_none() && !otherwise.is_empty()) {
            return Err(SHAPES);
        }
        let effect = match (to, test, (check, dc), attack, zone, then.is_empty()) {
            (Some(pick), None, (None, None), None, None, false) => Self::To(pick, then),
            (None, Some(test), (None, None), None, None, false) => Self::If { test, then, otherwise },
            (None, None, (Some(skill), Some(dc)), None, None, false) => Self::Check(skill, dc.into(), then),
            (on, None, (None, None), Some(attack), None, true) => Self::Secondary(Arc::new(Secondary {
                on: on.unwrap_or(Pick::The(Party::Target)),
                attack,
                hit,
                miss,
            })),
            (None, None, (None, None), None, Some(zone), true) => Self::Zone(zone),
            _ => return Err(SHAPES),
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
            Self::Check(skill, dc, then) => {
                (table.check, table.dc, table.then) = (Some(skill), Some(dc as u8), then)
            }
            Self::Secondary(secondary) => {
                let Secondary { on, attack, hit, miss } = Secondary::clone(&secondary);
                table = Table { to: Some(on), attack: Some(attack), hit, miss, ..table };
            }
            Self::Zone(zone) => table.zone = Some(zone),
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
              { check = "heal", dc = 15, do = ["stable"] },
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
