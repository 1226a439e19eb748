//! Who gives each team's orders.

use super::Fight;
use crate::{content::Scenario, model::*};

vocabulary! {
    /// Who plays a team.
    Seat, "seat" {
        /// Someone at the keyboard.
        Human,
        /// The game.
        Ai,
    }
}

/// A seat for each team.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seats(Vec<Seat>);

impl Seats {
    /// People play the first team that has a hero and as many more as the scenario is for. The AI has the rest.
    pub fn as_meant(scenario: &Scenario) -> Self {
        let (cast, home) = (&scenario.cast, scenario.cast.home_team());
        let mut seats = Self(vec![Seat::Ai; cast.teams.len()]);
        let guests = cast.teams().filter(|&team| team != home).take(scenario.players - 1);
        guests.chain([home]).for_each(|team| *seats.of(team) = Seat::Human);
        seats
    }

    pub fn of(&mut self, team: Team) -> &mut Seat {
        &mut self.0[team.index()]
    }

    pub fn is_human(&self, team: Team) -> bool {
        self.0[team.index()] == Seat::Human
    }

    /// Whether a team's secrets are on show: it is a person's, or nobody's is.
    pub fn is_watched(&self, team: Team) -> bool {
        self.is_human(team) || !self.0.contains(&Seat::Human)
    }

    /// Who must answer the fight's question, if it has one.
    pub fn to_answer(&self, fight: &mut Fight) -> Option<Seat> {
        let (board, ask) = fight.view();
        Some(self.0[board.controller(ask?.creature).index()])
    }
}
