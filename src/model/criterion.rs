//! Tests: what must be true for an effect to happen, a status to count, or a power to be used.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::{
    BadText, Condition, DamageType, DamageTypes, Id, Party, Size, Whom, number, squares, stored_as_text,
    tidy, vocabulary,
};

const MOST_PARTS: usize = 40;

vocabulary! {
    /// What can be asked about one creature. "The other" is the user for the target, and the target for the user.
    Standing, "test" {
        Bloodied,
        /// At its full hit points.
        Unhurt,
        /// No enemy of the other is nearer to that.
        Nearest,
        /// The other flanks it.
        Flanked,
        /// The other cannot see it.
        Unseen,
        /// It has had no turn yet.
        Unready,
        /// It is its turn.
        Active,
        /// It is an enemy of the other.
        Enemy,
        /// It gave the status that is being tested.
        Source,
    }
}

vocabulary! {
    /// What can be asked about the attack or the move in question.
    Manner, "test" {
        /// The attacker has combat advantage.
        Advantage,
        /// It is an attack of any kind.
        Attack,
        Melee,
        Ranged,
        Close,
        Area,
        Basic,
        AtWill,
        Charge,
        Opportunity,
        Crit,
        /// The power has only one target.
        Single,
        Shift,
        /// It is damage, from any source.
        Damage,
    }
}

/// One thing that is true or false.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Criterion {
    Standing(Standing),
    Is(Condition),
    /// The other gave it this condition.
    IsBecauseOfOther(Condition),
    /// It takes ongoing damage that has these types.
    Ongoing(DamageTypes),
    AtMost(Size),
    Tagged(Id),
    InForm(Id),
    LevelAtMost(u8),
    /// Some creature has this condition because of it.
    Inflicting(Condition),
    /// It is grabbing at least so many creatures.
    Grabbing(u8),
    /// It is this near to the other.
    Within(u32),
    /// At least `count` others of a group are this near to it. The group is the user's allies or enemies.
    Crowd {
        count: u8,
        tag: Option<Id>,
        whom: Whom,
        within: u32,
    },
    Manner(Manner),
    /// The power has this id or keyword.
    With(Id),
    /// The damage has this type.
    Damage(DamageType),
    /// At least so many of the power's attack rolls have hit.
    Hits(u8),
    /// The move has ended at least this far from its start.
    Moved(u32),
}

impl Criterion {
    /// Whether it is about the user or the target, and not about what is happening.
    pub fn is_about_a_creature(&self) -> bool {
        !matches!(self, Self::Manner(_) | Self::With(_) | Self::Damage(_) | Self::Hits(_) | Self::Moved(_))
    }

    /// The test that the user or the target meets it.
    pub fn of(self, party: Party) -> Test {
        let party = if self.is_about_a_creature() { party } else { Party::Target };
        Test([vec![TestPart { party, is_negated: false, criterion: self }]].into())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TestPart {
    pub party: Party,
    pub is_negated: bool,
    pub criterion: Criterion,
}

impl TestPart {
    /// Whether it is about how its creature stands to the other one.
    pub fn needs_the_other(&self) -> bool {
        use Standing::{Enemy, Flanked, Nearest, Unseen};
        matches!(
            self.criterion,
            Criterion::Standing(Nearest | Flanked | Unseen | Enemy)
                | Criterion::IsBecauseOfOther(_)
                | Criterion::Within(_)
        )
    }
}

/// It passes if some part of each list does, as in `prone or dazed, not user bloodied`. The default always passes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Test(Arc<[Vec<TestPart>]>);

impl<T: Into<Criterion>> From<T> for Test {
    fn from(criterion: T) -> Self {
        criterion.into().of(Party::Target)
    }
}

impl From<Standing> for Criterion {
    fn from(standing: Standing) -> Self {
        Self::Standing(standing)
    }
}

impl From<Manner> for Criterion {
    fn from(manner: Manner) -> Self {
        Self::Manner(manner)
    }
}

impl From<Condition> for Criterion {
    fn from(condition: Condition) -> Self {
        Self::Is(condition)
    }
}

impl Test {
    pub fn is_always(&self) -> bool {
        self.0.is_empty()
    }

    pub fn lists(&self) -> &[Vec<TestPart>] {
        &self.0
    }

    pub fn parts(&self) -> impl Iterator<Item = &TestPart> {
        self.0.iter().flatten()
    }

    /// Whether some part is this criterion, whoever it is about.
    pub fn asks(&self, criterion: impl Into<Criterion>) -> bool {
        let criterion = criterion.into();
        self.parts().any(|part| part.criterion == criterion)
    }

    pub fn and(&self, other: &Self) -> Self {
        Self(self.0.iter().chain(other.0.iter().filter(|list| !self.0.contains(list))).cloned().collect())
    }

    /// `None` if the result would be too long to write.
    pub fn or(&self, other: &Self) -> Option<Self> {
        let pairs = self.0.iter().flat_map(|own| other.0.iter().map(move |more| [&own[..], more].concat()));
        Some(Self(pairs.collect())).filter(|either| either.parts().count() <= MOST_PARTS)
    }

    /// `None` if it always passes, or if the result would be too long to write.
    pub fn negated(&self) -> Option<Self> {
        let opposite = |part: &TestPart| vec![TestPart { is_negated: !part.is_negated, ..part.clone() }];
        let mut none_of = self.0.iter().map(|list| Self(list.iter().map(opposite).collect()));
        none_of.next().and_then(|first| none_of.try_fold(first, |either, next| either.or(&next)))
    }

    /// The test without a part that must hold by itself, and asks this of the target.
    pub fn without(&self, criterion: impl Into<Criterion>) -> Self {
        let known = Self::from(criterion);
        Self(self.0.iter().filter(|list| !known.0.contains(list)).cloned().collect())
    }

    /// What it asks of the user alone, and the rest.
    pub fn split(&self) -> (Self, Self) {
        let (own, rest): (Vec<_>, Vec<_>) =
            self.0.iter().cloned().partition(|list| {
                list.iter().all(|part| part.party == Party::User && !part.needs_the_other())
            });
        (Self(own.into()), Self(rest.into()))
    }

    /// The same test, with the user and the target exchanged.
    pub fn swapped(&self) -> Self {
        let swap = |part: &TestPart| match part.criterion {
            Criterion::Within(_) => part.clone(),
            _ if !part.criterion.is_about_a_creature() => part.clone(),
            _ => TestPart { party: part.party.of(Party::Target, Party::User), ..part.clone() },
        };
        Self(self.0.iter().map(|list| list.iter().map(swap).collect()).collect())
    }

    /// Whether a user in this form could pass it.
    pub fn allows_form(&self, form: &Id) -> bool {
        let may_hold = |part: &TestPart| match &part.criterion {
            Criterion::InForm(asked) if part.party == Party::User => (asked == form) != part.is_negated,
            _ => true,
        };
        self.0.iter().all(|list| list.iter().any(may_hold))
    }

    /// The condition, if all that it asks is that the target has one.
    pub fn sole_condition(&self) -> Option<Condition> {
        let Criterion::Is(condition) = self.parts().next()?.criterion else { return None };
        (*self == condition.into()).then_some(condition)
    }
}

impl FromStr for Criterion {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let incomplete =
            || BadText::expected("a test", text, "`2 allies within 1`, `within 5` or `grabbing 1`");
        let count = |text| number::<u8>(text).filter(|&count| count > 0).ok_or_else(incomplete);
        let distance = |text| squares(text).ok_or_else(incomplete);
        let crowd = |least, tag, whom: &str, within| {
            Ok(Self::Crowd { count: count(least)?, tag, whom: whom.parse()?, within: distance(within)? })
        };
        Ok(match text.split(' ').collect::<Vec<_>>()[..] {
            ["adjacent"] => Self::Within(1),
            ["within", most] => Self::Within(distance(most)?),
            ["moved", least] => Self::Moved(distance(least)?),
            ["grabbing", least] => Self::Grabbing(count(least)?),
            [least, "hit" | "hits"] => Self::Hits(count(least)?),
            ["ongoing", ref types @ ..] => Self::Ongoing(types.join(" ").parse()?),
            ["at", "most", "level", level] => Self::LevelAtMost(count(level)?),
            ["in", form, "form"] => Self::InForm(form.parse()?),
            ["has", "someone", condition] => Self::Inflicting(condition.parse()?),
            ["at", "most", size] => Self::AtMost(size.parse()?),
            ["tagged", tag] => Self::Tagged(tag.parse()?),
            ["with", keyword] => Self::With(keyword.parse()?),
            [kind, "damage"] => Self::Damage(kind.parse()?),
            [condition, "by", "user" | "target"] => Self::IsBecauseOfOther(condition.parse()?),
            [least, whom, "within", within] => crowd(least, None, whom, within)?,
            [least, tag, whom, "within", within] => crowd(least, Some(tag.parse()?), whom, within)?,
            _ => (text.parse().map(Self::Standing))
                .or_else(|_| text.parse().map(Self::Manner))
                .or_else(|_| text.parse().map(Self::Is))
                .map_err(|_| BadText::unknown("test", text, Self::words()))?,
        })
    }
}

impl Criterion {
    /// The criteria that are one word.
    pub(super) fn words() -> impl Iterator<Item = String> {
        let standings = Standing::ALL.iter().map(ToString::to_string);
        let manners = Manner::ALL.iter().map(ToString::to_string);
        standings
            .chain(manners)
            .chain(Condition::ALL.iter().map(ToString::to_string))
            .chain(["adjacent".into()])
    }
}

impl FromStr for TestPart {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let is_prefix = |word: &&str| ["not", "user", "target"].contains(word);
        let (prefixes, words): (Vec<&str>, Vec<&str>) = {
            let all = text.split_whitespace();
            (all.clone().take_while(is_prefix).collect(), all.skip_while(is_prefix).collect())
        };
        let criterion: Criterion = words.join(" ").parse()?;
        let is_of_user = prefixes.contains(&"user") && criterion.is_about_a_creature();
        let party = if is_of_user { Party::User } else { Party::Target };
        Ok(Self { party, is_negated: prefixes.contains(&"not"), criterion })
    }
}

impl fmt::Display for TestPart {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.party.of("user ", ""), if self.is_negated { "not " } else { "" })?;
        match &self.criterion {
            Criterion::Standing(standing) => standing.fmt(f),
            Criterion::Is(condition) => condition.fmt(f),
            Criterion::IsBecauseOfOther(condition) => {
                write!(f, "{condition} by {}", self.party.of(Party::Target, Party::User))
            }
            Criterion::Ongoing(types) => f.write_str(&types.after("ongoing").replace(" and ", " ")),
            Criterion::AtMost(size) => write!(f, "at most {size}"),
            Criterion::InForm(form) => write!(f, "in {form} form"),
            Criterion::LevelAtMost(level) => write!(f, "at most level {level}"),
            Criterion::Inflicting(condition) => write!(f, "has someone {condition}"),
            Criterion::Tagged(tag) => write!(f, "tagged {tag}"),
            Criterion::Grabbing(least) => write!(f, "grabbing {least}"),
            Criterion::Within(1) => f.write_str("adjacent"),
            Criterion::Within(most) => write!(f, "within {most}"),
            Criterion::Crowd { count, tag: None, whom, within } => {
                write!(f, "{count} {whom} within {within}")
            }
            Criterion::Crowd { count, tag: Some(tag), whom, within } => {
                write!(f, "{count} {tag} {whom} within {within}")
            }
            Criterion::Manner(manner) => manner.fmt(f),
            Criterion::With(keyword) => write!(f, "with {keyword}"),
            Criterion::Damage(kind) => write!(f, "{kind} damage"),
            Criterion::Hits(least) => write!(f, "{least} hits"),
            Criterion::Moved(least) => write!(f, "moved {least}"),
        }
    }
}

impl FromStr for Test {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let plain = tidy(text).replace(", and ", ", ").replace(", or ", " or ").replace(" and ", ", ");
        let list = |list: &str| list.split(" or ").map(str::parse).collect::<Result<Vec<TestPart>, _>>();
        let test = Self(plain.split(',').map(list).collect::<Result<_, _>>()?);
        match test.parts().count() {
            ..=MOST_PARTS => Ok(test),
            _ => Err(BadText(format!("this test is too long; keep it within {MOST_PARTS} parts"))),
        }
    }
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let list =
            |list: &Vec<TestPart>| list.iter().map(ToString::to_string).collect::<Vec<_>>().join(" or ");
        f.write_str(&self.0.iter().map(list).collect::<Vec<_>>().join(" and "))
    }
}

stored_as_text!(Test);

#[cfg(test)]
mod tests {
    use super::*;

    fn test(text: &str) -> Test {
        text.parse().unwrap()
    }

    #[test]
    fn every_test_is_stored_as_it_is_written() {
        let texts = "advantage|user bloodied|not prone|user not grabbing 2|grabbed by user|user marked by target|ongoing|\
                     ongoing cold fire|at most medium|tagged undead|adjacent|within 5|2 allies within 1|\
                     user 1 goblin allies within 5|with silver|user in wolf form|at most level 3|user not has someone dazed|at-will|fire damage|2 hits|moved 4|melee or ranged and not crit";
        texts.split('|').for_each(|text| assert_eq!(test(text).to_string(), text));
        assert_eq!(test("Not target Prone, Melee"), test("not prone and melee"));
    }

    #[test]
    fn tests_combine() {
        assert_eq!(
            test("prone or dazed and melee").negated(),
            Some(test("not prone or not melee, not dazed or not melee"))
        );
        assert_eq!(test("prone and melee").or(&test("crit")), Some(test("prone or crit and melee or crit")));
        assert_eq!(
            test("prone and user bloodied and melee").swapped(),
            test("user prone and bloodied and melee")
        );
    }
}
