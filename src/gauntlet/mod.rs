//! The gauntlet: seven fights in a row, with a house rule drafted before each.
//!
//! A [`Gauntlet`] is plain data that waits for one [`Choice`] or for one fight. What it deals follows from its seed and
//! the choices so far, and is then stored whole, so that a saved run does not depend on what is built in.

mod ai;
mod boon;
mod deal;
mod file;
mod hero;
mod roster;
mod story;
mod tables;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use self::ai::{ODDS_FIGHTS, Outlook, advice, play_fight};
pub use self::boon::Boon;
pub use self::deal::{Card, Encounter};
pub use self::file::GauntletFile;
pub use self::hero::Hero;
pub use self::story::Report;
use self::tables::TABLES;
use crate::ai::Level;
use crate::content::{FileError, Scenario};
use crate::fight::{Envelope, Fight};
use crate::model::{BadText, CreatureId, Id, Label, Outcome, Refusal};
use crate::table::{Game, Player, Roller, Seat, Table};

pub const PARTY_SIZE: usize = 4;
pub const FIGHTS: usize = 7;

#[derive(Clone, Serialize, Deserialize)]
pub struct Gauntlet {
    pub seed: u64,
    pub party: Vec<Hero>,
    /// In the order that they died.
    pub dead: Vec<Hero>,
    /// In the order drafted.
    pub cards: Vec<Card>,
    pub boons: Vec<Boon>,
    /// The fight, counted from 0, before which the extended rest was taken.
    pub rested_before: Option<usize>,
    /// One for each fight that is over.
    pub reports: Vec<Report>,
    /// Its only seat is the monsters'. Each hero has their own.
    table: Table,
    pub stage: Stage,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Recruit(Vec<Hero>),
    Draft(Vec<Card>),
    Pick(Vec<Encounter>),
    Fight {
        encounter: Box<Encounter>,
        /// The fight as a save, once it has begun.
        saved: Option<String>,
    },
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    /// The recruit, the card or the fight at this place in the offer.
    Take(usize),
    ExtendedRest,
    /// The hero at this place in the party spends a surge.
    Surge(usize),
}

impl Gauntlet {
    /// One person plays all the heroes, against the normal AI.
    pub fn new(seed: u64, party: &[Id]) -> Result<Self, BadText> {
        let party = Hero::party(party, TABLES.fight[0].level, Seat::Person(Player(0)))?;
        let (players, seats) = (vec![String::new()], vec![Seat::Ai(Level::Smart)]);
        let mut gauntlet = Self {
            seed,
            party,
            dead: Vec::new(),
            cards: Vec::new(),
            boons: Vec::new(),
            rested_before: None,
            reports: Vec::new(),
            table: Table { players, seats, game_master: None, roller: Roller::Game },
            stage: Stage::Over,
        };
        gauntlet.stage = Stage::Draft(gauntlet.deal_cards());
        Ok(gauntlet)
    }

    /// The place of the fight that is next or under way, from 0.
    pub fn fight_index(&self) -> usize {
        self.reports.len().min(FIGHTS - 1)
    }

    pub fn level(&self) -> i32 {
        let is_lost = self.reports.last().is_some_and(|last| !last.is_won);
        TABLES.fight[if is_lost { self.reports.len() - 1 } else { self.fight_index() }].level
    }

    pub fn fights_won(&self) -> usize {
        self.reports.iter().filter(|report| report.is_won).count()
    }

    pub fn is_won(&self) -> bool {
        self.fights_won() == FIGHTS
    }

    pub fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Over)
    }

    /// Why a choice cannot be made now, if it cannot.
    pub fn check(&self, choice: Choice) -> Result<(), Refusal> {
        let on_offer = match &self.stage {
            Stage::Recruit(recruits) => recruits.len(),
            Stage::Draft(cards) => cards.len(),
            Stage::Pick(encounters) => encounters.len(),
            Stage::Fight { .. } => return Err("a fight is under way".into()),
            Stage::Over => return Err("the gauntlet is over".into()),
        };
        match choice {
            Choice::Take(place) => Refusal::unless(place < on_offer, "that is not on offer"),
            Choice::ExtendedRest => {
                Refusal::unless(self.rested_before.is_none(), "the one extended rest has been taken")?;
                Refusal::unless(self.party.iter().any(Hero::is_tired), "nobody needs a rest")
            }
            Choice::Surge(place) => {
                let hero = self.party.get(place).ok_or("there is no such hero")?;
                Refusal::unless(hero.wounds > 0, "that hero is unhurt")?;
                Refusal::unless(hero.surges() > 0, "that hero has no surge left")
            }
        }
    }

    pub fn choose(&mut self, choice: Choice) -> Result<(), Refusal> {
        self.check(choice)?;
        match (choice, self.stage.clone()) {
            (Choice::ExtendedRest, _) => {
                self.rested_before = Some(self.fight_index());
                self.party.iter_mut().for_each(Hero::take_extended_rest);
            }
            (Choice::Surge(place), _) => self.party[place].spend_surge(),
            (Choice::Take(place), Stage::Recruit(mut recruits)) => {
                let recruit = recruits.swap_remove(place);
                self.reports
                    .last_mut()
                    .into_iter()
                    .for_each(|last| last.recruit = Some(recruit.sheet.name.clone()));
                self.party.push(recruit);
                self.stage = Stage::Draft(self.deal_cards());
            }
            (Choice::Take(place), Stage::Draft(mut cards)) => {
                let mut next = self.with_card(cards.swap_remove(place));
                next.stage = Stage::Pick(next.deal_encounters()?);
                *self = next;
            }
            (Choice::Take(place), Stage::Pick(mut encounters)) => {
                self.stage = Stage::Fight { encounter: Box::new(encounters.swap_remove(place)), saved: None }
            }
            (Choice::Take(_), Stage::Fight { .. } | Stage::Over) => {}
        }
        Ok(())
    }

    fn with_card(&self, card: Card) -> Self {
        let mut next = self.clone();
        next.gain(&card.boons);
        next.cards.push(card);
        next
    }

    fn gain(&mut self, boons: &[Boon]) {
        for &boon in boons {
            self.party.iter_mut().for_each(|hero| boon.improve(&mut hero.sheet));
            self.boons.push(boon);
        }
    }

    /// An encounter with the party as it now is.
    pub fn scenario(&self, encounter: &Encounter) -> Scenario {
        let mut scenario = encounter.scenario.clone();
        for ((hero, sheet), start) in
            self.party.iter().zip(&mut scenario.cast.sheets).zip(&mut scenario.starts)
        {
            *sheet = hero.sheet.clone();
            (start.wounds, start.spent) = (hero.wounds, hero.spent());
            start.temporary = self.boons.iter().map(|boon| boon.temporary_hp()).sum();
        }
        scenario
    }

    /// The seats for a scenario in which the party comes first.
    pub fn table(&self, scenario: &Scenario) -> Table {
        let seats = self.party.iter().map(|hero| hero.seat).chain(self.table.seats.iter().copied().cycle());
        Table { seats: seats.take(scenario.starts.len()).collect(), ..self.table.clone() }
    }

    /// Takes the players and the seats from such a table.
    pub fn reseat(&mut self, table: &Table) {
        self.party.iter_mut().zip(&table.seats).for_each(|(hero, &seat)| hero.seat = seat);
        self.table = Table { seats: table.seats.last().copied().into_iter().collect(), ..table.clone() };
    }

    fn dice_seed(&self) -> u64 {
        self.seed.wrapping_mul(FIGHTS as u64).wrapping_add(self.fight_index() as u64)
    }

    /// The fight that is under way, from its start or from where it was left.
    pub fn game(&self) -> Option<Result<Game, FileError>> {
        let Stage::Fight { encounter, saved } = &self.stage else { return None };
        Some(match saved {
            Some(saved) => {
                Envelope::read("the gauntlet's fight", saved).and_then(|saved| Game::unpack(&saved))
            }
            None => {
                let scenario = self.scenario(encounter);
                Ok(Game::start(&scenario, self.table(&scenario), self.dice_seed()))
            }
        })
    }

    /// Takes in that fight as it now stands. Once it is over, the gauntlet moves on.
    pub fn follow(&mut self, game: &mut Game) {
        let Stage::Fight { saved, .. } = &mut self.stage else { return };
        *saved = game.fight.outcome().is_none().then(|| game.save());
        self.reseat(&game.table);
        self.conclude(&mut game.fight);
    }

    fn conclude(&mut self, fight: &mut Fight) {
        let (Stage::Fight { encounter, .. }, Some(outcome)) = (&self.stage, fight.outcome()) else { return };
        let (reward, is_won) = (encounter.reward, outcome == Outcome::Won(fight.cast().home_team()));
        self.reports.push(Report::of(fight, self.reports.len(), reward.is_some()));
        let board = fight.board();
        for (place, mut hero) in std::mem::take(&mut self.party).into_iter().enumerate() {
            let creature = CreatureId::new(place);
            hero.leave_fight(&board, creature);
            if board.is_dead(creature) { &mut self.dead } else { &mut self.party }.push(hero);
        }
        self.stage = Stage::Over;
        if is_won && !self.is_won() {
            self.gain(reward.as_slice());
            self.prepare_for_next_fight();
        }
    }

    fn prepare_for_next_fight(&mut self) {
        let since_rest = self.reports.len() - self.rested_before.unwrap_or(0);
        let level = self.level();
        for hero in &mut self.party {
            hero.grow(level, &self.boons);
            hero.take_short_rest();
            hero.action_points += u8::from(since_rest.is_multiple_of(2));
        }
        let recruits = self.deal_recruits();
        self.stage =
            if recruits.is_empty() { Stage::Draft(self.deal_cards()) } else { Stage::Recruit(recruits) };
    }

    pub fn title(&self) -> Label {
        format!("Gauntlet {}", self.seed).as_str().into()
    }
}
