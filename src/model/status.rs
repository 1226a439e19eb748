//! Statuses and their durations.

use std::fmt;
use std::str::FromStr;

use super::{
    Action, Against, BadText, Condition, DamageTypes, Defense, Id, number, stored_as_text, tidy, vocabulary,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stat {
    Attack,
    Damage,
    Defense(Defense),
    Defenses,
    Speed,
    Saves,
}

impl Stat {
    const NAMED: [(&str, Self); 5] = [
        ("attack", Self::Attack),
        ("damage", Self::Damage),
        ("defenses", Self::Defenses),
        ("speed", Self::Speed),
        ("saves", Self::Saves),
    ];

    pub fn covers(self, other: Self) -> bool {
        self == other || matches!((self, other), (Self::Defenses, Self::Defense(_)))
    }
}

/// `+2 attack`, or with a type, `+2 power bonus to AC`. Of one type, only the best and the worst count.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bonus {
    pub by: i32,
    pub stat: Stat,
    pub kind: Option<Id>,
}

impl FromStr for Bonus {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let bad =
            || BadText::expected("a bonus", text, "`+2 attack`, `-2 AC` or `+1 power bonus to defenses`");
        let plain = tidy(text).replace("+ ", "+").replace("- ", "-");
        let words: Vec<&str> =
            plain.split(' ').filter(|word| !["bonus", "penalty", "to"].contains(word)).collect();
        let (by, kind, stat) = match words[..] {
            [by, stat] => (by, None, stat),
            [by, kind, stat] => (by, Some(kind.parse()?), stat),
            _ => return Err(bad()),
        };
        let named = Stat::NAMED.iter().find(|(name, _)| *name == stat).map(|&(_, stat)| stat);
        let stat = named.or_else(|| stat.parse().ok().map(Stat::Defense)).ok_or_else(bad)?;
        Ok(Self { by: number(by).ok_or_else(bad)?, stat, kind })
    }
}

impl fmt::Display for Bonus {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:+} ", self.by)?;
        if let Some(kind) = &self.kind {
            write!(f, "{kind} {} to ", if self.by < 0 { "penalty" } else { "bonus" })?;
        }
        match self.stat {
            Stat::Defense(defense) => defense.fmt(f),
            stat => {
                Stat::NAMED.iter().filter(|named| named.1 == stat).try_for_each(|named| f.write_str(named.0))
            }
        }
    }
}

/// A lasting effect on a creature.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    Condition(Condition),
    /// Damage at the start of each of the creature's turns.
    Ongoing(i32, DamageTypes),
    Bonus(Bonus),
    Resist(i32, Against),
    Vulnerable(i32, Against),
    Regeneration(i32),
    /// The creature cannot use the powers and auras with this id or keyword.
    Loses(Id),
}

impl Status {
    /// Whether the status is beneficial.
    pub fn is_boon(&self) -> bool {
        match self {
            Self::Condition(condition) => condition.is_boon(),
            Self::Bonus(bonus) => bonus.by > 0,
            Self::Resist(..) | Self::Regeneration(_) => true,
            Self::Ongoing(..) | Self::Vulnerable(..) | Self::Loses(_) => false,
        }
    }
}

impl FromStr for Status {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let plain = tidy(text);
        let (word, rest) = plain.split_once(' ').unwrap_or((&plain, ""));
        let (amount, kinds) = rest.split_once(' ').unwrap_or((rest, ""));
        let amount = || {
            let amount = number(amount).filter(|&amount| amount > 0);
            amount.ok_or_else(|| BadText::expected("complete", text, &format!("`{word} 5`")))
        };
        let against = || if kinds.is_empty() { Ok(Against::All) } else { kinds.parse() };
        Ok(match word {
            "ongoing" => Self::Ongoing(amount()?, kinds.parse()?),
            "resist" => Self::Resist(amount()?, against()?),
            "vulnerable" => Self::Vulnerable(amount()?, against()?),
            "regeneration" if kinds.is_empty() => Self::Regeneration(amount()?),
            "loses" => Self::Loses(rest.parse()?),
            _ if word.starts_with(['+', '-']) => Self::Bonus(text.parse()?),
            _ => Self::Condition(text.parse()?),
        })
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Condition(condition) => condition.fmt(f),
            Self::Ongoing(amount, types) => write!(f, "ongoing {}", types.after(amount)),
            Self::Bonus(bonus) => bonus.fmt(f),
            Self::Resist(amount, against) => write!(f, "resist {amount} {against}"),
            Self::Vulnerable(amount, against) => write!(f, "vulnerable {amount} {against}"),
            Self::Regeneration(amount) => write!(f, "regeneration {amount}"),
            Self::Loses(id) => write!(f, "loses {id}"),
        }
    }
}

vocabulary! {
    /// The start or the end of a turn.
    Edge, "moment" {
        TurnStart,
        TurnEnd,
    }
}

vocabulary! {
    /// The creature that causes an effect, or the one that it happens to.
    Party, "creature" {
        User,
        Target,
    }
}

impl Party {
    pub fn of<T>(self, user: T, target: T) -> T {
        if self == Self::User { user } else { target }
    }
}

/// How long a status or a zone lasts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Duration {
    #[default]
    Fight,
    SaveEnds,
    /// One saving throw ends everything with this duration that one use of a power has left on a creature.
    SaveEndsBoth,
    /// Until the creature next has a chance to move.
    NextMove,
    /// Until this edge of that creature's next turn.
    Until(Edge, Party),
    /// Until the end of the user's next turn. The user may spend this action to renew it.
    Sustained(Action),
}

impl Duration {
    pub fn is_ended_by_a_save(self) -> bool {
        matches!(self, Self::SaveEnds | Self::SaveEndsBoth)
    }
}

impl FromStr for Duration {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let example = "`save ends`, `until end of user's next turn`, `until start of target's next turn`, \
                       `sustain minor` or `whole fight`";
        let bad = || BadText::expected("a duration", text, example);
        let plain = tidy(text);
        let words: Vec<&str> =
            plain.split(' ').filter(|word| !["until", "the", "of"].contains(word)).collect();
        Ok(match words[..] {
            ["whole", "fight"] | ["end", "fight" | "encounter"] => Self::Fight,
            ["save", "ends"] => Self::SaveEnds,
            ["save", "ends", "both" | "all"] => Self::SaveEndsBoth,
            ["its" | "target's", "next", "move"] => Self::NextMove,
            ["sustain", action] => Self::Sustained(action.parse()?),
            [edge @ ("start" | "end"), whose, "next", "turn"] => {
                let party = match whose {
                    "user's" | "your" => Party::User,
                    "target's" | "its" => Party::Target,
                    _ => return Err(bad()),
                };
                Self::Until(if edge == "start" { Edge::TurnStart } else { Edge::TurnEnd }, party)
            }
            _ => return Err(bad()),
        })
    }
}

impl fmt::Display for Duration {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Fight => f.write_str("whole fight"),
            Self::SaveEnds => f.write_str("save ends"),
            Self::SaveEndsBoth => f.write_str("save ends both"),
            Self::NextMove => f.write_str("until its next move"),
            Self::Until(Edge::TurnStart, party) => write!(f, "until start of {party}'s next turn"),
            Self::Until(Edge::TurnEnd, party) => write!(f, "until end of {party}'s next turn"),
            Self::Sustained(action) => write!(f, "sustain {action}"),
        }
    }
}

stored_as_text!(Bonus, Status, Duration);
