//! Many fights of one scenario, on the same engine as the game, across threads.

mod totals;

use rayon::prelude::*;
pub use totals::{Totals, interval};

use crate::{
    ai::{Levels, Lineup},
    content::Scenario,
    fight::{Fight, Illegal},
};

/// The fights to play. A script's dice, initiative and orders are left out, since they fix one fight.
pub struct Batch {
    pub scenario: Scenario,
    pub levels: Levels,
    pub seed: u64,
    pub fights: u64,
}

impl Batch {
    /// The seed of one fight. Batches with small seeds share none, and batch 0 has the seeds 0, 1, 2.
    fn seed_of(&self, index: u64) -> u64 {
        self.seed.rotate_left(32).wrapping_add(index)
    }

    /// Plays them all on the current thread pool, with a call to `tick` after each. An error would be a fault
    /// in the AI.
    pub fn play(&self, tick: impl Fn() + Sync) -> Result<Totals, Illegal> {
        let mut scenario = Scenario { script: None, ..self.scenario.clone() };
        scenario.starts.iter_mut().for_each(|start| start.initiative = None);
        let play = |fight: &mut Fight, index| {
            fight.restart(self.seed_of(index));
            Lineup::new(&self.levels, self.seed_of(index)).finish(fight)?;
            tick();
            Ok(Totals::of(fight))
        };
        let each = (0..self.fights).into_par_iter().map_init(|| Fight::new(&scenario, 0), play);
        each.try_reduce(Totals::default, |sum, more| Ok(sum + more))
    }
}
