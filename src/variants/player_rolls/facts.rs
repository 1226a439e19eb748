//! What the log tells of telegraphs, defenses and counters.

use super::verb;
use crate::rules::prelude::*;

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Telegraphed {
    pub monster: CreatureId,
    pub hero: CreatureId,
    pub power: Label,
    pub tell: Option<Label>,
}

impl Telegraphed {
    pub(super) fn words(&self, cast: &Cast) -> String {
        let tell = self.tell.as_ref().map_or_else(|| format!("readies {}", self.power), ToString::to_string);
        format!("{} {tell}.", cast.name(self.monster))
    }
}

impl Fact for Telegraphed {
    const NAME: &'static str = "telegraph";

    fn tell(&self, cast: &Cast) -> Option<String> {
        Some(format!("{} {} sees it coming.", self.words(cast), cast.name(self.hero)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Evasion {
    Suffered,
    Evaded,
    Opening,
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DefenseRolled {
    pub defender: CreatureId,
    pub attacker: CreatureId,
    pub way: Defense,
    pub natural: i32,
    pub total: i32,
    pub dc: i32,
    pub outcome: Evasion,
    /// Those of the attack, which are part of the DC.
    #[serde(default)]
    pub modifiers: Vec<Modifier>,
}

impl Fact for DefenseRolled {
    const NAME: &'static str = "defense_roll";

    fn tell(&self, cast: &Cast) -> Option<String> {
        let verb = verb(self.way);
        let result = match self.outcome {
            Evasion::Suffered => format!("fails to {verb}"),
            Evasion::Evaded => format!("{verb}s"),
            Evasion::Opening => format!("{verb}s with ease"),
        };
        Some(format!(
            "{} {result}: {} against {}{}.",
            cast.name(self.defender),
            sum(self.natural, self.total),
            self.dc,
            in_brackets(&self.modifiers)
        ))
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CounterSettled {
    pub hero: CreatureId,
    pub monster: CreatureId,
    pub stopped: bool,
}

impl Fact for CounterSettled {
    const NAME: &'static str = "counter";

    fn tell(&self, cast: &Cast) -> Option<String> {
        let result = if self.stopped { "stops" } else { "does not stop" };
        Some(format!("{}'s counter {result} {}'s attack.", cast.name(self.hero), cast.name(self.monster)))
    }

    fn tone(&self) -> Tone {
        Tone::Stray
    }
}

/// A counter has hit hard. The log tells of that when it is settled; this is how the odds come to know.
#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct HitHard {
    pub hero: CreatureId,
}

impl Fact for HitHard {
    const NAME: &'static str = "hard_counter";

    fn tell(&self, _: &Cast) -> Option<String> {
        None
    }

    fn omen(&self, _: &Cast) -> Option<Omen> {
        Some(Omen::new("stops the attack".into()))
    }
}
