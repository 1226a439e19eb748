//! An AI for each team.

use serde::{Deserialize, Serialize};

use super::{Ai, Level, play_out, seeded_rng};
use crate::fight::{Fight, Illegal};
use crate::model::{Cast, Team};

/// How hard each team's AI tries.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TeamLevels(Vec<Level>);

impl TeamLevels {
    pub fn all(cast: &Cast, level: Level) -> Self {
        Self(cast.teams().map(|_| level).collect())
    }

    pub fn of(&mut self, team: Team) -> &mut Level {
        &mut self.0[team.index()]
    }

    pub fn by_team(&self) -> impl Iterator<Item = Level> {
        self.0.iter().copied()
    }
}

pub struct TeamAis(Vec<Ai>);

impl TeamAis {
    pub fn new(levels: &TeamLevels, seed: u64) -> Self {
        Self(levels.by_team().zip(0..).map(|(level, team)| Ai::new(level, seed ^ (team << 56))).collect())
    }

    /// Resets every AI for a new fight. Their cached estimates stay, since those change no choice.
    pub fn reseed(&mut self, seed: u64) {
        self.0.iter_mut().zip(0..).for_each(|(ai, team)| ai.rng = seeded_rng(seed ^ (team << 56)));
    }

    fn asked(&mut self, fight: &mut Fight) -> Option<&mut Ai> {
        let (board, ask) = fight.view();
        Some(&mut self.0[board.controller(ask?.creature).index()])
    }

    /// Plays to the end. An error would be a bug in the AI.
    pub fn finish(&mut self, fight: &mut Fight) -> Result<(), Illegal> {
        let is_random = self.0.iter().any(|ai| ai.level == Level::Random);
        play_out(fight, is_random, |fight| self.asked(fight).map_or(Ok(()), |ai| ai.act(fight)))
    }
}
