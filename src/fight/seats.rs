//! Who gives each team's orders.

use super::Fight;
use crate::model::*;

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
    /// A person plays the first team that has a hero, and the AI the rest.
    pub fn solo(cast: &Cast) -> Self {
        let own =
            cast.sheets.iter().find(|sheet| sheet.kind == Kind::Hero).map_or(Team(0), |sheet| sheet.team);
        Self(cast.teams().map(|team| if team == own { Seat::Human } else { Seat::Ai }).collect())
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
