//! What a player, a script or the AI tells a creature to do.

use std::fmt;
use std::str::FromStr;

use super::{BadText, Id, Label, Trigger, stored_as_text, vocabulary};
use crate::grid::Square;

vocabulary! {
    /// A way of moving.
    Gait, "way to move" {
        Walk,
        /// Two squares farther, but attacks at -5 and grants combat advantage.
        Run,
        /// Without provoking.
        Shift,
        /// At half speed, while prone.
        Crawl,
        /// At half speed, as a creature one size smaller.
        Squeeze,
        /// Straight at an enemy.
        Charge,
        /// Without crossing the squares between.
        Teleport,
        /// Pushed, pulled or slid.
        Forced,
    }
}

impl Gait {
    /// Whether leaving a square next to an enemy provokes an opportunity attack.
    pub fn provokes(self) -> bool {
        !matches!(self, Self::Shift | Self::Teleport | Self::Forced)
    }
}

vocabulary! {
    /// How a power is used.
    Verb, "order" {
        Use,
        /// In answer to a telegraphed attack.
        Counter,
        /// On an adjacent helpless creature, so that any hit is a crit.
        CoupDeGrace,
    }
}

/// A power's targets or area. `C` identifies a creature: by `Id` in an order, by `CreatureId` once checked.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pointed<C> {
    On(Vec<C>),
    /// At the origin of a burst, or the top-left square of a blast.
    At(Square),
    /// No target: the power is personal, or a close burst.
    Around,
}

impl<C> Pointed<C> {
    /// The words after a power's name: " on goblin", " at E4" or nothing. `list` joins the targets.
    pub fn suffix(&self, list: impl Fn(&[C]) -> String) -> String {
        match self {
            Self::On(targets) => format!(" on {}", list(targets)),
            Self::At(square) => format!(" at {square}"),
            Self::Around => String::new(),
        }
    }
}

/// An answer to the question that a fight is waiting on. It reads and prints as a script writes it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Order {
    /// `use bow on goblin`, `use flare at E4 aiming eye`, `counter sword`.
    Power {
        /// How it is used.
        verb: Verb,
        /// Which power.
        power: Id,
        /// Its targets or area.
        pointed: Pointed<Id>,
        /// The aim declared with it.
        aim: Option<Id>,
    },
    /// `move B2 C5`, `shift B2`: the cheapest way through these squares.
    Move(Gait, Vec<Square>),
    /// `charge goblin`, `charge goblin to C3`.
    Charge {
        /// Who is charged.
        target: Id,
        /// The square to end in. The default is the nearest legal one.
        to: Option<Square>,
        /// The aim declared with it.
        aim: Option<Id>,
    },
    /// `ready bow when enemy-moves`.
    Ready(Id, Trigger),
    /// Ends a turn.
    End,
    /// Declines a chance to act.
    Pass,
    /// Any other order: `stand`, `clockwise`, `defend ac`.
    Say(Label),
}

impl Order {
    /// The first words of the orders that have a form of their own.
    pub(crate) const VERBS: [&str; 12] = [
        "use",
        "counter",
        "coup-de-grace",
        "move",
        "run",
        "shift",
        "squeeze",
        "teleport",
        "charge",
        "ready",
        "end",
        "pass",
    ];
}

impl FromStr for Order {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let mut words: Vec<&str> =
            text.split(|c: char| c.is_whitespace() || c == ',').filter(|w| !w.is_empty()).collect();
        let is = |word: &str, keyword: &str| word.eq_ignore_ascii_case(keyword);
        let square = |word: &str| word.parse::<Square>().map_err(|error| BadText(error.to_string()));
        let bad = |example: &str| BadText::expected("an order", &Label::from(text), example);
        let verb =
            words.first().ok_or_else(|| bad("`move C4`, `use sword on goblin` or `end`"))?.to_lowercase();
        let attacks = verb == "charge" || verb.parse::<Verb>().is_ok();
        let mut aim = None;
        if let [_, _, .., aiming, word] = words[..]
            && attacks
            && is(aiming, "aiming")
        {
            aim = Some(word.parse()?);
            words.truncate(words.len() - 2);
        }
        Ok(match (verb.as_str(), &words[1..]) {
            ("end", []) => Self::End,
            ("pass", []) => Self::Pass,
            ("charge", [target]) => Self::Charge { target: target.parse()?, to: None, aim },
            ("charge", [target, to, at]) if is(to, "to") => {
                Self::Charge { target: target.parse()?, to: Some(square(at)?), aim }
            }
            ("charge", _) => return Err(bad("`charge goblin` or `charge goblin to C3`")),
            ("ready", [power, when, trigger]) if is(when, "when") => {
                Self::Ready(power.parse()?, trigger.parse()?)
            }
            ("ready", _) => return Err(bad("`ready bow when enemy-moves`")),
            ("move" | "walk" | "crawl" | "run" | "shift" | "squeeze" | "teleport", squares) => {
                if squares.is_empty() {
                    return Err(bad(&format!("`{verb} C4`")));
                }
                let squares = squares.iter().map(|word| square(word)).collect::<Result<_, _>>()?;
                Self::Move(verb.parse().unwrap_or(Gait::Walk), squares)
            }
            (_, rest) if attacks => {
                let pointed = match rest {
                    [_] => Pointed::Around,
                    [_, at, word] if is(at, "at") => Pointed::At(square(word)?),
                    [_, on, ids @ ..] if is(on, "on") && !ids.is_empty() => {
                        Pointed::On(ids.iter().map(|id| id.parse()).collect::<Result<_, _>>()?)
                    }
                    _ => return Err(bad("`use sword on goblin`, `use flare at E4` or `use roar`")),
                };
                Self::Power { verb: verb.parse()?, power: rest[0].parse()?, pointed, aim }
            }
            _ => Self::Say(words.join(" ").as_str().into()),
        })
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let aiming = |aim: &Option<Id>| aim.as_ref().map(|aim| format!(" aiming {aim}")).unwrap_or_default();
        match self {
            Self::Power { verb, power, pointed, aim } => {
                let pointed = pointed.suffix(|ids| ids.iter().map(|id| &**id).collect::<Vec<_>>().join(", "));
                write!(f, "{verb} {power}{pointed}{}", aiming(aim))
            }
            Self::Move(gait, squares) => {
                if matches!(gait, Gait::Walk | Gait::Forced) { f.write_str("move") } else { gait.fmt(f) }?;
                squares.iter().try_for_each(|square| write!(f, " {square}"))
            }
            Self::Charge { target, to, aim } => {
                let to = to.map(|to| format!(" to {to}")).unwrap_or_default();
                write!(f, "charge {target}{to}{}", aiming(aim))
            }
            Self::Ready(power, trigger) => write!(f, "ready {power} when {trigger}"),
            Self::End => f.write_str("end"),
            Self::Pass => f.write_str("pass"),
            Self::Say(words) => words.fmt(f),
        }
    }
}

/// An order and the creature that it is for: `ranger: use bow on goblin`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Command {
    /// The id of the creature.
    pub creature: Id,
    /// What it is to do.
    pub order: Order,
}

impl FromStr for Command {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let bad = || BadText::expected("a step", &Label::from(text), "`ranger: use bow on goblin`");
        let (creature, order) = text.split_once(':').ok_or_else(bad)?;
        Ok(Self { creature: creature.parse()?, order: order.parse()? })
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.creature, self.order)
    }
}

stored_as_text!(Command);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orders_print_as_they_are_read() {
        let orders = "use bow on goblin, orc aiming eye|use flare at E4|use roar|counter sword aiming behead|\
                      move B1 C1|shift A2|charge orc to C3|ready bow when enemy-moves|defend ac|end|pass";
        for text in orders.split('|') {
            assert_eq!(text.parse::<Order>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn case_and_spacing_do_not_matter() {
        assert_eq!("  USE bow  On goblin ,orc".parse::<Order>(), "use bow on goblin, orc".parse());
    }
}
