//! Who gives each creature's orders, and who rolls the dice.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::ai::{Ai, Level};
use crate::content::Scenario;
use crate::fight::Fight;
use crate::model::{Cast, Condition, CreatureId, Label, Order, Team, vocabulary};
use crate::rules::Board;

pub const MOST_PLAYERS: usize = 6;

/// A person's place among the players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Seat {
    Person(Player),
    Ai(Level),
}

vocabulary! {
    /// Who rolls the dice.
    #[derive(Default)]
    Roller, "roller" {
        /// The game rolls them all.
        #[default]
        Game,
        /// People type in the rolls that follow their own orders.
        Players,
        /// People type in every roll.
        Table,
    }
}

vocabulary! {
    /// A preset way to assign creatures to players.
    Arrangement, "arrangement" {
        /// Everyone shares the heroes, and the AI has the rest.
        CoOp,
        /// The players are split among the teams.
        Sides,
        /// The last player has all but the heroes.
        Monsters,
        /// Likewise, and they are the game master.
        GameMaster,
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Table {
    /// Their names, which may be empty.
    pub players: Vec<String>,
    /// One for each of the cast.
    pub seats: Vec<Seat>,
    pub game_master: Option<Player>,
    pub roller: Roller,
}

impl Table {
    /// Nobody but the AI.
    pub fn empty(cast: &Cast, level: Level) -> Self {
        let seats = cast.ids().map(|_| Seat::Ai(level)).collect();
        Self { players: Vec::new(), seats, game_master: None, roller: Roller::Game }
    }

    /// People play the first team that has a hero, and as many more as the scenario is for. The AI plays the rest,
    /// at the easy level if the scenario has tips and is no later chapter than the first.
    pub fn default_for(scenario: &Scenario) -> Self {
        let cast = &scenario.cast;
        let is_tutorial = !scenario.tips.is_empty() && scenario.chapter <= 1;
        let mut table = Self::empty(cast, if is_tutorial { Level::Quick } else { Level::Smart });
        home_first(cast).take(scenario.players).for_each(|team| table.seat_someone(cast, team));
        table.game_master = table.everyone().last().filter(|_| scenario.has_game_master);
        table
    }

    /// Whether it has what no scenario asks for: names, real dice, a game master, or a team that is shared.
    pub fn is_custom(&self, cast: &Cast) -> bool {
        let is_shared = |team| {
            let first = self.team_seats(cast, team).next();
            self.team_seats(cast, team).any(|seat| Some(seat) != first)
        };
        cast.teams().any(is_shared)
            || self.players.iter().any(|name| !name.is_empty())
            || self.game_master.is_some()
            || self.roller != Roller::Game
    }

    pub fn everyone(&self) -> impl Iterator<Item = Player> + use<> {
        (0..self.players.len()).map(Player)
    }

    pub fn name(&self, player: Player) -> Label {
        let given = self.players.get(player.0).map(|name| Label::from(name.as_str()));
        given
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| format!("Player {}", player.0 + 1).as_str().into())
    }

    pub fn creatures_of(&self, player: Player) -> impl Iterator<Item = CreatureId> {
        let seats = self.seats.iter().enumerate();
        seats.filter(move |(_, seat)| **seat == Seat::Person(player)).map(|(index, _)| CreatureId::new(index))
    }

    /// Who decides for a creature, which is whoever plays its dominator if it has one.
    pub fn seat_of(&self, board: &Board, creature: CreatureId) -> Seat {
        self.seats[board.sources(creature, Condition::Dominated).last().unwrap_or(creature).index()]
    }

    /// The seats of a team's creatures.
    pub fn team_seats(&self, cast: &Cast, team: Team) -> impl Iterator<Item = Seat> {
        members(cast, team).map(|creature| self.seats[creature.index()])
    }

    /// Whether a person plays any of a team.
    pub fn is_human(&self, cast: &Cast, team: Team) -> bool {
        self.team_seats(cast, team).any(|seat| matches!(seat, Seat::Person(_)))
    }

    pub fn seat_team(&mut self, cast: &Cast, team: Team, seat: Seat) {
        members(cast, team).for_each(|creature| self.seats[creature.index()] = seat);
    }

    /// Gives a team that has no person to a player who has no creature, who may be a new one.
    pub fn seat_someone(&mut self, cast: &Cast, team: Team) {
        if !self.is_human(cast, team) {
            let idle = self.everyone().find(|&player| self.creatures_of(player).next().is_none());
            let player = idle.or_else(|| self.add_player()).unwrap_or(Player(0));
            self.seat_team(cast, team, Seat::Person(player));
        }
    }

    pub fn add_player(&mut self) -> Option<Player> {
        let player = Some(Player(self.players.len())).filter(|player| player.0 < MOST_PLAYERS)?;
        self.players.push(String::new());
        Some(player)
    }

    /// The AI takes over their creatures.
    pub fn remove_player(&mut self, gone: Player) {
        self.players.remove(gone.0);
        let renumbered =
            |player: Player| (player != gone).then(|| Player(player.0 - usize::from(player.0 > gone.0)));
        self.game_master = self.game_master.and_then(renumbered);
        for seat in &mut self.seats {
            if let Seat::Person(player) = *seat {
                *seat = renumbered(player).map_or(Seat::Ai(Level::Smart), Seat::Person);
            }
        }
    }

    /// Assigns the creatures, to two players at least.
    pub fn arrange(&mut self, cast: &Cast, arrangement: Arrangement) {
        self.players.resize(self.players.len().max(2), String::new());
        let everyone: Vec<Player> = self.everyone().collect();
        let (others, last) = everyone.split_at(everyone.len() - 1);
        for (place, team) in home_first(cast).enumerate() {
            let sharers: Vec<Player> = match (arrangement, place) {
                (Arrangement::CoOp, 0) => everyone.clone(),
                (Arrangement::CoOp, _) => Vec::new(),
                (Arrangement::Sides, _) => {
                    everyone.iter().copied().skip(place).step_by(cast.teams.len()).collect()
                }
                (_, 0) => others.to_vec(),
                _ => last.to_vec(),
            };
            let mut dealt = sharers.into_iter().cycle();
            for creature in members(cast, team) {
                let seat = &mut self.seats[creature.index()];
                let ai = if let Seat::Ai(_) = seat { *seat } else { Seat::Ai(Level::Smart) };
                *seat = dealt.next().map_or(ai, Seat::Person);
            }
        }
        self.game_master = (arrangement == Arrangement::GameMaster).then_some(last[0]);
    }

    /// The same players for another cast: each team's seats are shared among its new creatures.
    pub fn recast(&self, old: &Cast, scenario: &Scenario) -> Self {
        let (cast, mut table) = (&scenario.cast, self.clone());
        table.seats = Self::empty(cast, Level::Smart).seats;
        for (was, team) in home_first(old).zip(home_first(cast)) {
            let mut seats: Vec<Seat> = Vec::new();
            for seat in self.team_seats(old, was) {
                seats.extend((!seats.contains(&seat)).then_some(seat));
            }
            let dealt = members(cast, team).zip(seats.into_iter().cycle());
            dealt.for_each(|(creature, seat)| table.seats[creature.index()] = seat);
        }
        table
    }
}

fn members(cast: &Cast, team: Team) -> impl Iterator<Item = CreatureId> {
    cast.ids().filter(move |&creature| cast[creature].team == team)
}

fn home_first(cast: &Cast) -> impl Iterator<Item = Team> {
    let home = cast.home_team();
    [home].into_iter().chain(cast.teams().filter(move |&team| team != home))
}

/// An AI of each level that is asked for.
pub struct SeatAis {
    seed: u64,
    ais: BTreeMap<Level, Ai>,
}

impl SeatAis {
    pub fn new(seed: u64) -> Self {
        Self { seed, ais: BTreeMap::new() }
    }

    /// The answer of whichever AI has this seat. One that stands in for a person plays at the normal level.
    pub fn decide(&mut self, seat: Seat, fight: &mut Fight) -> Option<Order> {
        let level = if let Seat::Ai(level) = seat { level } else { Level::Smart };
        self.ais.entry(level).or_insert_with(|| Ai::new(level, self.seed)).decide(fight)
    }
}
