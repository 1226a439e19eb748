//! What is on offer: recruits, rule cards and encounters.

use std::cmp::Reverse;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{Rng, RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use super::roster::Roster;
use super::tables::{Family, Solo, TABLES};
use super::{Boon, FIGHTS, Gauntlet, Hero, Outlook, PARTY_SIZE};
use crate::balance::price;
use crate::content::{Scenario, no_rules};
use crate::model::{
    BadText, CreatureId, Goal, Id, Kind, Label, Presence, Rank, Refusal, Sheet, Task, listed,
};
use crate::rulebook::{Rulebook, Switch};
use crate::skirmish::{self, Foes, Skirmish, usual_budget};
use crate::table::Seat;

const CARDS: usize = 3;
const RECRUITS: usize = 2;
/// A rule with a higher price than this helps the heroes.
const HELPS_ABOVE: f64 = 1.04;
/// A rule that helps is charged this much less than it is worth, to stand beside one that brings a boon.
const DISCOUNT: f64 = 0.03;
/// Percentages added to the budget of the harder fight, and of a fight with a goal or a second wave.
const HARDER: u32 = 18;
const SHAPED: u32 = 15;
const WAVE_ROUND: u32 = 3;
/// A boon is no longer dealt once the party has this many of it.
const MOST_ALIKE: usize = 2;
const RANKING_FIGHTS: u64 = 12;

/// A house rule and its price.
#[derive(Clone, Serialize, Deserialize)]
pub struct Card {
    pub rule: Switch,
    /// The percentage that it adds to the monsters of every later fight.
    pub more_monsters: u32,
    pub boons: Vec<Boon>,
}

impl Card {
    fn new(rule: Switch, choice: &[Boon], rng: &mut impl Rng) -> Self {
        let (more_monsters, boons) = match price(rule) {
            _ if TABLES.hurts.contains(&rule) => (0, 2),
            price if price > HELPS_ABOVE => ((100.0 * (price - DISCOUNT - 1.0)).round() as u32, 0),
            _ => (0, 1),
        };
        Self { rule, more_monsters, boons: choice.sample(rng, boons).copied().collect() }
    }

    /// Whom the rule favors.
    pub fn leaning(&self) -> &'static str {
        match self.boons.len() {
            0 => "Helps you, at a price",
            1 => "Cuts both ways, and brings",
            _ => "Hurts you, but brings",
        }
    }

    /// What the rule will mean for the party.
    pub fn advice(&self) -> &'static str {
        TABLES.advice.get(&self.rule).map_or("", |advice| advice)
    }

    /// A line for each thing that comes with it.
    pub fn terms(&self) -> Vec<String> {
        let monsters = format!("Monsters are {}% stronger from now on", self.more_monsters);
        let boons = self.boons.iter().map(|boon| format!("{} ({})", boon.name(), boon.meaning()));
        (self.more_monsters > 0).then_some(monsters).into_iter().chain(boons).collect()
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Encounter {
    /// The party comes first, unhurt. [`Gauntlet::scenario`] has it as it is.
    pub(super) scenario: Scenario,
    /// What a win brings, if this is the harder of the two.
    pub reward: Option<Boon>,
}

impl Encounter {
    pub fn name(&self) -> &Label {
        &self.scenario.name
    }

    pub fn briefing(&self) -> &Label {
        &self.scenario.briefing
    }

    /// Each kind of monster, by the first of them, with how many there are.
    pub fn monsters(&self) -> Vec<(&Sheet, usize)> {
        let mut kinds: Vec<(&Sheet, usize)> = Vec::new();
        for sheet in self.scenario.cast.sheets.iter().filter(|sheet| sheet.kind == Kind::Monster) {
            match kinds.iter_mut().find(|kind| kind.0.figure == sheet.figure) {
                Some(kind) => kind.1 += 1,
                None => kinds.push((sheet, 1)),
            }
        }
        kinds
    }

    /// Such as "2 × Wolf and Troll".
    pub fn monsters_in_words(&self) -> String {
        listed(self.monsters().into_iter().map(|(sheet, count)| {
            let name = sheet.figure.as_ref().unwrap_or(&sheet.id).title();
            if count > 1 { format!("{count} × {name}") } else { name.to_string() }
        }))
    }
}

/// Each has its own random numbers, so that one choice does not change what another is dealt.
#[derive(Clone, Copy)]
enum Deck {
    Recruits,
    Cards,
    Families,
    FirstFight,
    SecondFight,
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Plain,
    SecondWave,
    /// The heroes win by slaying the leader.
    Hunt,
}

/// What an encounter is made from.
struct Plan {
    name: Label,
    family: &'static Family,
    solo: Option<&'static Sheet>,
    is_harder: bool,
}

fn monster(id: &Id) -> &'static Sheet {
    skirmish::monsters().find(|sheet| sheet.id == *id).expect("the tables name built-in monsters")
}

impl Gauntlet {
    fn rng(&self, deck: Deck) -> Xoshiro256PlusPlus {
        let run: u64 = Xoshiro256PlusPlus::seed_from_u64(self.seed).random();
        Xoshiro256PlusPlus::seed_from_u64(run ^ ((self.reports.len() as u64) << 8 | deck as u64))
    }

    pub fn rules(&self) -> Rulebook {
        Rulebook { switches: self.cards.iter().map(|card| card.rule).collect(), ..no_rules() }
    }

    /// The percentage that the cards have added to the monsters.
    pub fn more_monsters(&self) -> u32 {
        self.cards.iter().fold(100, |total, card| total * (100 + card.more_monsters) / 100) - 100
    }

    /// None unless the party has a gap. One has the role of the hero whom they replace, if any has, and either takes the seat.
    pub(super) fn deal_recruits(&self) -> Vec<Hero> {
        let gaps = PARTY_SIZE.saturating_sub(self.party.len());
        let Some(replaced) = self.dead.iter().rev().take(gaps).next_back() else { return Vec::new() };
        let is_sitting = |player| self.table.everyone().any(|other| other == player);
        let seat = match replaced.seat {
            Seat::Person(player) if !is_sitting(player) => {
                self.party.first().map_or(replaced.seat, |hero| hero.seat)
            }
            seat => seat,
        };
        let is_new =
            |sheet: &&Sheet| self.party.iter().chain(&self.dead).all(|hero| hero.sheet.id != sheet.id);
        let mut drawn: Vec<&Sheet> = skirmish::heroes().filter(is_new).collect();
        drawn.shuffle(&mut self.rng(Deck::Recruits));
        drawn.sort_by_key(|sheet| sheet.role != replaced.sheet.role);
        let recruit = |sheet: &Sheet| Hero::new(&sheet.id, self.level(), &self.boons, seat).ok();
        drawn.into_iter().take(RECRUITS).filter_map(recruit).collect()
    }

    /// The rules are shuffled once for the run and dealt in turn, so one that is passed over does not come straight back.
    pub(super) fn deal_cards(&self) -> Vec<Card> {
        let mut rules: Vec<Switch> = Switch::all().filter(|rule| rule.is_built_in()).collect();
        rules.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(self.seed));
        let next = rules.into_iter().cycle().skip(CARDS * self.cards.len());
        let (rng, boons) = (&mut self.rng(Deck::Cards), self.boons_left());
        let fresh = next.filter(|&rule| self.cards.iter().all(|card| card.rule != rule));
        fresh.take(CARDS).map(|rule| Card::new(rule, &boons, rng)).collect()
    }

    fn boons_left(&self) -> Vec<Boon> {
        let held = |boon: &Boon| self.boons.iter().filter(|other| *other == boon).count();
        Boon::ALL.iter().copied().filter(|boon| held(boon) < MOST_ALIKE).collect()
    }

    /// The larger budget does not always make the harder fight, so trials settle which has the reward.
    pub(super) fn deal_encounters(&self) -> Result<Vec<Encounter>, Refusal> {
        let mut encounters = self.build_encounters()?;
        if let [easier, harder] = &mut encounters[..]
            && harder.reward.is_some()
        {
            let value = |encounter| Outlook::of(&self.scenario(encounter), RANKING_FIGHTS).map(|it| it.value);
            if value(harder).map_err(|illegal| illegal.why)? > value(easier).map_err(|illegal| illegal.why)? {
                std::mem::swap(&mut easier.scenario, &mut harder.scenario);
            }
        }
        Ok(encounters)
    }

    pub(super) fn build_encounters(&self) -> Result<Vec<Encounter>, BadText> {
        let rng = &mut self.rng(Deck::Families);
        let is_fresh = |name: &&Label| self.reports.iter().all(|report| report.name != **name);
        let plans: Vec<Plan> = if self.fight_index() == FIGHTS - 1 {
            let plan = |solo: &Solo| {
                let sheet = monster(&solo.id);
                let family = TABLES.family.iter().find(|family| sheet.family.as_ref() == Some(&family.id))?;
                Some(Plan { name: solo.name.clone(), family, solo: Some(sheet), is_harder: false })
            };
            TABLES.solo.iter().filter_map(plan).collect()
        } else {
            let was_last =
                |family: &Family| self.reports.last().is_some_and(|last| family.names.contains(&last.name));
            let mut families: Vec<&Family> =
                TABLES.family.iter().filter(|it| it.level <= self.level() && !was_last(it)).collect();
            families.shuffle(rng);
            let named = families
                .into_iter()
                .filter_map(|it| Some((it, it.names.iter().filter(is_fresh).choose_stable(rng)?)));
            let plan = |((family, name), is_harder): ((_, &Label), _)| Plan {
                name: name.clone(),
                family,
                solo: None,
                is_harder,
            };
            named.zip([false, true]).map(plan).collect()
        };
        let decks = [Deck::FirstFight, Deck::SecondFight];
        plans.into_iter().zip(decks).map(|(plan, deck)| self.build(plan, &mut self.rng(deck))).collect()
    }

    /// The newest rule always has its guest, and an older one half of the time.
    fn guests(&self, family: &Family, rng: &mut impl Rng) -> Vec<&'static Sheet> {
        let mut guests: Vec<&Sheet> = Vec::new();
        for (age, card) in self.cards.iter().rev().enumerate() {
            let Some(ids) = TABLES.guests.get(&card.rule).filter(|_| age == 0 || rng.random()) else {
                continue;
            };
            let fitting = ids.iter().map(monster).filter(|sheet| sheet.level <= self.level() + 3);
            let own = fitting.clone().find(|sheet| sheet.family.as_ref() == Some(&family.id));
            guests.extend(own.or_else(|| fitting.choose_stable(rng)).filter(|_| guests.len() < 2));
        }
        guests
    }

    fn build(
        &self,
        Plan { name, family, solo, is_harder }: Plan,
        rng: &mut impl Rng,
    ) -> Result<Encounter, BadText> {
        let (map_seed, reward) = (rng.random(), self.boons_left().choose(rng).copied().filter(|_| is_harder));
        let shapes = [Shape::Plain, Shape::Plain, Shape::SecondWave, Shape::Hunt];
        let shape = shapes.choose(rng).copied().filter(|_| solo.is_none() && self.fight_index() > 0);
        let (shape, level) = (shape.unwrap_or(Shape::Plain), self.level());
        let extras =
            [self.more_monsters(), HARDER * u32::from(is_harder), SHAPED * u32::from(shape != Shape::Plain)];
        let usual = usual_budget(PARTY_SIZE, level) * TABLES.fight[self.fight_index()].budget / 100;
        let budget = extras.iter().fold(usual, |xp, percent| xp * (100 + percent) / 100);
        let guests: Vec<_> = solo.into_iter().chain(self.guests(family, rng)).collect();
        let Roster(mut monsters) = Roster::pick(&guests, &family.id, (level, budget), rng);
        monsters.sort_by_key(|(sheet, level)| (Reverse(sheet.xp_at(*level)), sheet.id.clone()));

        let party = self.party.iter().map(|hero| hero.sheet.id.clone()).collect();
        let foes = Foes::Picked(monsters.iter().map(|monster| monster.0.id.clone()).collect());
        let skirmish = Skirmish { party, level, map: None, map_seed, foes, placed: Vec::new() };
        let layout = skirmish.lay_out_at_levels("classic", |_, place| monsters[place].1)?;
        let mut scenario = Scenario { name, scenery: family.scenery, ..layout.scenario(&self.rules())? };
        scenario.briefing = shape.apply(&mut scenario, CreatureId::new(self.party.len())).as_str().into();
        Ok(Encounter { scenario, reward })
    }
}

impl Shape {
    /// Returns the briefing. The monsters are in order of XP, from `leader` on.
    fn apply(self, scenario: &mut Scenario, leader: CreatureId) -> String {
        let Scenario { cast, starts, .. } = scenario;
        match self {
            Self::Plain if cast[leader].rank == Rank::Solo => {
                format!("Beat {} and all who serve it.", cast.name(leader))
            }
            Self::Plain => "Beat them all.".into(),
            Self::SecondWave => {
                let late = starts[leader.index()..].iter_mut().skip(2).step_by(3);
                late.for_each(|start| start.presence = Presence::Awaited(WAVE_ROUND));
                format!("Beat them all. Some arrive in round {WAVE_ROUND}.")
            }
            Self::Hunt => {
                let quarry: Vec<CreatureId> = cast.ids().skip(leader.index()).take(3).collect();
                let briefing = format!("Bring down {}, and the rest will run.", cast.names(&quarry));
                cast.goals.push(Goal { team: cast.home_team(), task: Task::Slay(quarry) });
                briefing
            }
        }
    }
}
