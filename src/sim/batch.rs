//! Which fights to play, and under which rules.

use serde::{Deserialize, Serialize};

use super::measure::Sample;
use crate::ai::{TeamAis, TeamLevels};
use crate::content::Scenario;
use crate::fight::{Fight, Illegal};
use crate::model::{Label, counted};
use crate::rulebook::{Rulebook, Switch};

/// The fights to play. A script's dice, initiative and orders are left out, since they fix one fight.
#[derive(Clone, Serialize, Deserialize)]
pub struct Batch {
    pub scenario: Scenario,
    /// Each fight is played under each of these, with the same seed. The others are compared with the first.
    pub rule_sets: Vec<RuleSet>,
    pub levels: TeamLevels,
    pub seed: u64,
    /// The numbers of the fights.
    pub fights: std::ops::Range<u64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct RuleSet {
    pub name: Label,
    pub rules: Rulebook,
    /// The one rule in which it differs from the first set, in an each-rule comparison.
    pub toggled: Option<Switch>,
}

impl RuleSet {
    pub fn new(rules: Rulebook) -> Self {
        let presets = crate::content::presets();
        let name = match (presets.iter().find(|preset| preset.1 == rules), rules.switches.len()) {
            (Some((id, _)), _) => id.to_string(),
            (None, 1..=3) => rules.switches.iter().map(Switch::to_string).collect::<Vec<_>>().join(" + "),
            (None, count) => counted(count, "house rule"),
        };
        Self { name: name.as_str().into(), rules, toggled: None }
    }

    /// Two sets of rules, with names that tell them apart.
    pub fn pair(first: Rulebook, second: Rulebook) -> Vec<Self> {
        let (first, mut second) = (Self::new(first), Self::new(second));
        if first.name == second.name {
            second.name = format!("{} (B)", second.name).as_str().into();
        }
        vec![first, second]
    }

    /// These rules, then the same with each house rule toggled in turn.
    pub fn each_rule(rules: &Rulebook) -> Vec<Self> {
        let toggle = |switch: Switch| {
            let mut rules = rules.clone();
            let way = if rules.switches.insert(switch) { "with" } else { "without" };
            rules.switches.retain(|&other| other != switch || way == "with");
            Self { name: format!("{way} {switch}").as_str().into(), rules, toggled: Some(switch) }
        };
        [Self::new(rules.clone())].into_iter().chain(Switch::all().map(toggle)).collect()
    }
}

impl Batch {
    /// The seed of one fight. Batches with small seeds share none, and batch 0 has the seeds 0, 1, 2.
    pub fn seed_of(&self, number: u64) -> u64 {
        self.seed.rotate_left(32).wrapping_add(number)
    }

    /// A function that plays the fight with a number under each set of rules. An error means a bug in the AI.
    pub fn player(&self) -> impl FnMut(u64) -> Result<Vec<Sample>, Illegal> {
        let prepare = |set| (self.new_fight(set), TeamAis::new(&self.levels, 0));
        let mut fights: Vec<_> = self.rule_sets.iter().map(prepare).collect();
        move |number| {
            fights
                .iter_mut()
                .map(|(fight, ais)| self.play(fight, ais, number).map(|()| Sample::of(fight)))
                .collect()
        }
    }

    fn new_fight(&self, set: &RuleSet) -> Fight {
        let mut scenario = Scenario { script: None, rules: set.rules.clone(), ..self.scenario.clone() };
        scenario.starts.iter_mut().for_each(|start| start.initiative = None);
        Fight::new(&scenario, 0)
    }

    fn play(&self, fight: &mut Fight, ais: &mut TeamAis, number: u64) -> Result<(), Illegal> {
        fight.restart(self.seed_of(number));
        ais.reseed(self.seed_of(number));
        ais.finish(fight)
    }

    /// One of its fights, played again.
    pub fn fight(&self, set: usize, number: u64) -> Result<Fight, Illegal> {
        let mut fight = self.new_fight(&self.rule_sets[set]);
        self.play(&mut fight, &mut TeamAis::new(&self.levels, 0), number).map(|()| fight)
    }
}
