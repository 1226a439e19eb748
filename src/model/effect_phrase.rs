//! Effects that are written as a phrase, such as `push 2`.

use std::fmt;
use std::str::FromStr;

use super::{
    BadText, Condition, Duration, Effect, Feature, Pick, Simple, Stat, Status, Use, UseWay, number, squares,
    stored_as_text, tidy,
};

impl FromStr for Effect {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let plain = tidy(text);
        if let Some(bonus) = plain.strip_prefix("aid ").filter(|rest| rest.starts_with(['+', '-'])) {
            return match bonus.parse()? {
                Self::Status(Status::Bonus(bonus), duration) if bonus.stat == Stat::Attack => {
                    Ok(Self::Aid(bonus, duration))
                }
                _ => {
                    Err(BadText::expected("an aid", text, "`aid +2 attack (until end of user's next turn)`"))
                }
            };
        }
        if let Some((status, duration)) = plain.strip_suffix(')').and_then(|rest| rest.split_once('(')) {
            return Ok(Self::Status(status.parse()?, duration.parse()?));
        }
        if let Some(at) = [" until ", " save ends"].iter().find_map(|start| plain.find(start)) {
            return Ok(Self::Status(plain[..at].trim_end_matches(',').parse()?, plain[at..].parse()?));
        }
        if plain.contains(" if ") {
            return Ok(Self::Status(plain.parse()?, Duration::Fight));
        }
        let (word, rest) = plain.split_once(' ').unwrap_or((&plain, ""));
        let incomplete = || BadText::expected("complete", text, &format!("`{word} 2`"));
        let distance = || squares(rest).filter(|&n| n > 0).ok_or_else(incomplete);
        let beside = |party: &str| rest.strip_suffix(party).and_then(squares).filter(|&n| n > 0);
        if word.trim_start_matches('d').starts_with(|c: char| c.is_ascii_digit()) {
            return plain.parse().map(Self::Damage);
        } else if let Ok(simple) = plain.parse() {
            return Ok(Self::Simple(simple));
        } else if let Ok(force) = word.parse() {
            return beside(" to user")
                .map_or_else(|| Ok(Self::Force(force, distance()?)), |it| Ok(Self::ForceBeside(force, it)));
        }
        Ok(match word {
            "half" if ["", "damage"].contains(&rest) => Self::HalfDamage,
            "walk" | "shift" | "teleport" => match beside(" to target") {
                Some(squares) => Self::MoveBeside(word.parse()?, squares),
                None => Self::Move(word.parse()?, distance()?),
            },
            "adapt" => Self::Adapt(number(rest).filter(|&amount| amount > 0).ok_or_else(incomplete)?),
            "temporary" => Self::TemporaryHp(number(rest).filter(|&hp| hp > 0).ok_or_else(incomplete)?),
            "heal" => {
                let extra = rest.strip_prefix("surge");
                let amount = extra.map_or(rest, |extra| if extra.is_empty() { "0" } else { extra });
                let bad =
                    |_| BadText::expected("healing", text, "`heal 5`, `heal surge` or `heal surge + 1d6`");
                Self::Heal { surge: extra.is_some(), amount: amount.parse().map_err(bad)? }
            }
            "ongoing" => Self::Status(plain.parse()?, Duration::SaveEnds),
            "resist" | "vulnerable" | "regeneration" | "loses" | "extra" | "steady" | "crits" | "immune"
            | "cannot" | "under" => Self::Status(plain.parse()?, Duration::Fight),
            "end" => match rest.parse()? {
                Condition::Dying | Condition::Squeezing => {
                    return Err(BadText(format!("no effect can end `{rest}`")));
                }
                condition => Self::Ends(condition),
            },
            "recharge" => Self::Recharge(rest.parse()?),
            "use" => Self::Use(rest.parse()?),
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
    let leading = "heal temporary push pull slide walk shift teleport ongoing resist vulnerable regeneration loses half \
                   extra steady crits immune end recharge use adapt aid under";
    let known = leading.split(' ').map(String::from);
    let known = known.chain(Condition::ALL.iter().map(ToString::to_string));
    let known = known.chain(Feature::ALL.iter().map(|feature| feature.words()));
    BadText::unknown("effect", word, known.chain(Simple::ALL.iter().map(ToString::to_string)))
}

impl UseWay {
    fn suffix(self) -> &'static str {
        match self {
            Self::Freely => "",
            Self::Evading => " evading",
            Self::OnTarget => " on target",
            Self::Charging => " charging",
        }
    }
}

impl FromStr for Use {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let mut ways = [UseWay::Evading, UseWay::OnTarget, UseWay::Charging].into_iter();
        let way = ways.find(|way| text.ends_with(way.suffix())).unwrap_or(UseWay::Freely);
        match text[..text.len() - way.suffix().len()].split(' ').collect::<Vec<_>>()[..] {
            [power] => Ok(Self { power: power.parse()?, other: None, way }),
            [power, "or", other] => Ok(Self { power: power.parse()?, other: Some(other.parse()?), way }),
            _ => Err(BadText::expected(
                "a power",
                text,
                "`use claw`, `use claw or bite` or `use claw on target`",
            )),
        }
    }
}

impl fmt::Display for Use {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let other = self.other.as_ref().map(|other| format!(" or {other}")).unwrap_or_default();
        write!(f, "use {}{other}{}", self.power, self.way.suffix())
    }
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
            [whom, "in", "area"] if group.is_none() => whom.parse().map(Self::InArea),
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
            Self::InArea(whom) => write!(f, "{whom} in area"),
            Self::Near { one, whom, within, of } => {
                write!(f, "{}{whom} within {within} of {of}", if one { "one of " } else { "" })
            }
        }
    }
}

stored_as_text!(Pick);
