//! Tests, as rules text.

use super::{Criterion, DamageTypes, Manner, Party, Standing, Test, TestPart, Whom};

impl Test {
    /// What follows "if", with these words for the user and the target.
    pub fn clause(&self, user: &str, target: &str) -> String {
        let list = |list: &Vec<TestPart>| {
            let mut worded: Vec<[String; 2]> = list.iter().map(|part| part.words(user, target)).collect();
            // "The target is dazed or prone" says its subject once.
            let first = worded[0][0].clone();
            worded[1..].iter_mut().take_while(|part| part[0] == first).for_each(|part| part[0].clear());
            let parts = worded.iter().map(|[subject, rest]| format!("{subject} {rest}").trim().to_owned());
            parts.collect::<Vec<_>>().join(" or ")
        };
        self.lists().iter().map(list).collect::<Vec<_>>().join(" and ")
    }
}

impl TestPart {
    /// A subject with its verb, and the rest.
    fn words(&self, user: &str, target: &str) -> [String; 2] {
        let (it, other) = (self.party.of(user, target), self.party.of(target, user));
        let choose = |yes: &'static str, no: &'static str| if self.is_negated { no } else { yes };
        let is = |who: &str, rest: String| [format!("{who} {}", choose("is", "is not")), rest];
        let has = |who: &str, rest: String| [format!("{who} {}", choose("has", "does not have")), rest];
        let near = |within| if within == 1 { "next to".into() } else { format!("within {within} of") };
        let least = |count: u8| {
            if self.is_negated { format!("fewer than {count}") } else { format!("{count} or more") }
        };
        match &self.criterion {
            Criterion::Standing(standing) => match standing {
                Standing::Bloodied | Standing::Unhurt => is(it, standing.to_string()),
                Standing::Nearest => is(it, "the nearest enemy".into()),
                Standing::Flanked => is(it, format!("flanked by {other}")),
                Standing::Unseen => is(it, format!("unseen by {other}")),
                Standing::Unready => is(it, "yet to act".into()),
                Standing::Active => is(it, "taking its turn".into()),
                Standing::Enemy => is(it, "an enemy".into()),
                Standing::Source => is(it, "the one that caused this".into()),
            },
            Criterion::Is(condition) => is(it, condition.to_string()),
            Criterion::IsBecauseOfOther(condition) => is(it, format!("{condition} by {other}")),
            Criterion::Ongoing(types) if *types == DamageTypes::default() => {
                is(it, "taking ongoing damage".into())
            }
            Criterion::Ongoing(types) => is(it, format!("taking ongoing {types} damage")),
            Criterion::AtMost(size) => is(it, format!("{size} or smaller")),
            Criterion::Tagged(tag) => is(it, tag.replace('-', " ")),
            Criterion::InForm(form) => is(it, format!("in {form} form")),
            Criterion::LevelAtMost(level) => is(it, format!("of level {level} or lower")),
            Criterion::Inflicting(condition) => is(it, format!("keeping a creature {condition}")),
            Criterion::Grabbing(1) => is(it, "grabbing a creature".into()),
            Criterion::Grabbing(count) => {
                [format!("{it} is"), format!("grabbing {} creatures", least(*count))]
            }
            Criterion::Within(most) => is(target, format!("{} {user}", near(*most))),
            Criterion::Crowd { count, tag, whom, within } => {
                let tag = tag.as_ref().map(|tag| tag.replace('-', " ") + " ").unwrap_or_default();
                let whose = match (whom, self.party) {
                    (Whom::Creatures, _) | (_, Party::User) => String::new(),
                    _ => format!(" of {user}"),
                };
                [format!("{it} is"), format!("{} {} {tag}{whom}{whose}", near(*within), least(*count))]
            }
            Criterion::Manner(manner) => match manner {
                Manner::Advantage => has(user, "combat advantage".into()),
                Manner::Attack => is("the cause", "an attack".into()),
                Manner::Melee | Manner::Ranged | Manner::Close | Manner::Basic | Manner::AtWill => {
                    is("the attack", manner.to_string())
                }
                Manner::Area => is("the attack", "an area".into()),
                Manner::Charge | Manner::Crit => is("the attack", format!("a {manner}")),
                Manner::Opportunity => is("the attack", "an opportunity attack".into()),
                Manner::Single => has("the power", "only one target".into()),
                Manner::Damage => is("the cause", "damage".into()),
                Manner::Shift => is("the move", "a shift".into()),
            },
            Criterion::With(keyword) => is("the power", keyword.replace('-', " ")),
            Criterion::Damage(kind) => is("the damage", kind.to_string()),
            Criterion::Hits(1) => [choose("an attack", "no attack").into(), "hits".into()],
            Criterion::Hits(count) => [format!("{} attacks", least(*count)), "hit".into()],
            Criterion::Moved(squares) => is("the move", format!("at least {squares} squares long")),
        }
    }
}
