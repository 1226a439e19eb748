//! Statuses and their durations.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::{
    Action, Against, BadText, Condition, Damage, DamageTypes, Defense, Feature, Id, Test, number,
    stored_as_text, tidy, vocabulary,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stat {
    Attack,
    Damage,
    Defense(Defense),
    Defenses,
    Speed,
    Saves,
    /// Checks to escape a grab.
    Escapes,
}

impl Stat {
    const NAMED: [(&str, Self); 6] = [
        ("attack", Self::Attack),
        ("damage", Self::Damage),
        ("defenses", Self::Defenses),
        ("speed", Self::Speed),
        ("saves", Self::Saves),
        ("escapes", Self::Escapes),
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
    /// The creature cannot use the powers, auras and traits with this id or keyword.
    Loses(Id),
    Feature(Feature),
    /// More damage with each hit that deals any.
    Extra(Damage),
    /// Forced movement is this many squares shorter.
    Steady(u32),
    /// A hit with at least this on the die is a crit.
    CritsOn(u8),
    /// It cannot gain this condition, or any status from a power with this keyword.
    Immune(Id),
    /// A name for a curse or the like. It does nothing but carry what its table sets off.
    Under(Id),
    /// It takes the place of any other form.
    InForm(Id),
    /// A status that counts only while a test passes. Its bearer is the user, and the other in an attack the target.
    While(Test, Arc<Status>),
}

impl Status {
    /// Whether the status is beneficial.
    pub fn is_boon(&self) -> bool {
        match self {
            Self::Condition(condition) => condition.is_boon(),
            Self::Bonus(bonus) => bonus.by > 0,
            Self::Feature(feature) => feature.is_boon(),
            Self::While(_, status) => status.is_boon(),
            Self::Resist(..) | Self::Regeneration(_) | Self::Extra(_) => true,
            Self::Steady(_) | Self::CritsOn(_) | Self::Immune(_) | Self::InForm(_) => true,
            Self::Ongoing(..) | Self::Vulnerable(..) | Self::Loses(_) | Self::Under(_) => false,
        }
    }

    /// The status without its test.
    pub fn bare(&self) -> &Self {
        if let Self::While(_, status) = self { status } else { self }
    }

    /// Whether it is looked up when it is needed, so that a test, a trait or an aura can switch it on and off.
    pub fn can_come_and_go(&self) -> bool {
        use Condition::{Blinded, Concealed, Exposed, Invisible};
        match self {
            Self::Condition(condition) => matches!(condition, Exposed | Concealed | Invisible | Blinded),
            _ => !matches!(self, Self::Ongoing(..) | Self::Loses(_) | Self::Under(_) | Self::InForm(_)),
        }
    }

    /// The status, counting only while a test passes. `None` if it cannot come and go.
    pub fn only_while(&self, test: &Test) -> Option<Self> {
        match self {
            _ if test.is_always() => Some(self.clone()),
            Self::While(own, status) => Some(Self::While(own.and(test), status.clone())),
            _ => self.can_come_and_go().then(|| Self::While(test.clone(), Arc::new(self.clone()))),
        }
    }
}

impl FromStr for Status {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let plain = tidy(text);
        if let Some((status, test)) = plain.split_once(" if ") {
            let advice = "put it in a table with `if` and `do`";
            let fixed = || BadText(format!("`{status}` cannot depend on a test while it lasts; {advice}"));
            return status.parse::<Self>()?.only_while(&test.parse()?).ok_or_else(fixed);
        }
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
            "in" if kinds == "form" => Self::InForm(rest.trim_end_matches(" form").parse()?),
            "under" => Self::Under(rest.parse()?),
            "extra" => Self::Extra(rest.parse()?),
            "steady" if kinds.is_empty() => Self::Steady(amount()?.unsigned_abs()),
            "crits" => {
                let face = rest.strip_prefix("on ").and_then(number).filter(|face| (2..=20).contains(face));
                Self::CritsOn(face.ok_or_else(|| BadText::expected("complete", text, "`crits on 19`"))?)
            }
            "immune" => Self::Immune(rest.trim_start_matches("to ").parse()?),
            _ if word.starts_with(['+', '-']) => Self::Bonus(text.parse()?),
            _ if rest.is_empty() => Self::Condition(text.parse()?),
            _ => Self::Feature(text.parse()?),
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
            Self::InForm(form) => write!(f, "in {form} form"),
            Self::Under(id) => write!(f, "under {id}"),
            Self::Feature(feature) => f.write_str(&feature.words()),
            Self::Extra(damage) => write!(f, "extra {damage}"),
            Self::Steady(squares) => write!(f, "steady {squares}"),
            Self::CritsOn(face) => write!(f, "crits on {face}"),
            Self::Immune(to) => write!(f, "immune to {to}"),
            Self::While(test, status) => write!(f, "{status} if {test}"),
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
    /// Until the end of the turn in which it began, whoever's that is.
    ThisTurn,
    /// Until the creature has attacked, or until this edge of a creature's next turn if that is sooner.
    UntilAttack(Option<(Edge, Party)>),
    /// For a grab: until the creature escapes, by a check against this difficulty.
    Escape(u8),
    /// For as long as the user is grabbing the creature.
    Grab,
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
        if let Some(rest) = plain.strip_prefix("until it attacks or ") {
            let Self::Until(edge, party) = rest.parse()? else { return Err(bad()) };
            return Ok(Self::UntilAttack(Some((edge, party))));
        }
        let words: Vec<&str> =
            plain.split(' ').filter(|word| !["until", "the", "of"].contains(word)).collect();
        Ok(match words[..] {
            ["whole", "fight"] | ["end", "fight" | "encounter"] => Self::Fight,
            ["save", "ends"] => Self::SaveEnds,
            ["save", "ends", "both" | "all"] => Self::SaveEndsBoth,
            ["its" | "target's", "next", "move"] => Self::NextMove,
            ["end", "this", "turn"] => Self::ThisTurn,
            ["it", "attacks"] => Self::UntilAttack(None),
            ["escape", "dc", dc] => Self::Escape(number(dc).ok_or_else(bad)?),
            ["grab", "ends"] => Self::Grab,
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
            Self::ThisTurn => f.write_str("until end of this turn"),
            Self::UntilAttack(None) => f.write_str("until it attacks"),
            Self::UntilAttack(Some((edge, party))) => {
                write!(f, "until it attacks or {}", Self::Until(*edge, *party))
            }
            Self::Escape(dc) => write!(f, "escape DC {dc}"),
            Self::Grab => f.write_str("until the grab ends"),
        }
    }
}

stored_as_text!(Bonus, Status, Duration);
