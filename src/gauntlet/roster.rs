//! Picks an encounter's monsters and their levels.

use rand::Rng;
use rand::seq::IteratorRandom;

use crate::model::{Id, Rank, Sheet, standard_xp};
use crate::skirmish;

/// How many minions come together. They count as one standard monster.
const PACK: usize = 4;
/// In standard monsters. Past this, a larger budget buys levels, so that a fight stays short.
const MOST_MONSTERS: u32 = 7;

pub struct Roster(pub Vec<(&'static Sheet, i32)>);

impl Roster {
    /// `guests` come whatever they cost. The rest are of one family.
    pub fn pick(
        guests: &[&'static Sheet],
        family: &Id,
        (level, budget): (i32, u32),
        rng: &mut impl Rng,
    ) -> Self {
        let mut roster = Self(guests.iter().map(|&guest| (guest, level)).collect());
        loop {
            let fits = |sheet: &&Sheet| {
                let (count, most) = match sheet.rank {
                    Rank::Minion => (PACK, 2 * PACK),
                    Rank::Standard => (1, 3),
                    // An elite can drop a hero of level 1 before anyone has acted.
                    Rank::Elite => (1, usize::from(level > 1)),
                    Rank::Solo => (1, 0),
                };
                let after = roster.xp() + count as u32 * sheet.xp_at(level);
                sheet.family.as_ref() == Some(family)
                    && sheet.level <= level + 3
                    && roster.0.iter().filter(|other| other.0.id == sheet.id).count() < most
                    && after <= budget.min(roster.most_xp(level))
            };
            let Some(sheet) = skirmish::monsters().filter(fits).choose_stable(rng) else { break };
            roster.0.extend(std::iter::repeat_n(
                (sheet, level),
                if sheet.rank == Rank::Minion { PACK } else { 1 },
            ));
        }
        roster.raise_levels(budget);
        roster
    }

    /// A solo is one figure to play, so it leaves room for more.
    fn most_xp(&self, level: i32) -> u32 {
        let solos = self.0.iter().filter(|(sheet, _)| sheet.rank == Rank::Solo).count() as u32;
        (MOST_MONSTERS + 2 * solos) * standard_xp(level)
    }

    /// One level at a time, to whichever monster is lowest, while the budget lasts.
    fn raise_levels(&mut self, budget: u32) {
        loop {
            let left = budget.saturating_sub(self.xp());
            let lowest = self.0.iter().map(|monster| monster.1).min();
            let can_rise = |(sheet, level): &&mut (&Sheet, i32)| {
                Some(*level) == lowest && (1..=left).contains(&(sheet.xp_at(level + 1) - sheet.xp_at(*level)))
            };
            let Some((_, level)) = self.0.iter_mut().find(can_rise) else { return };
            *level += 1;
        }
    }

    pub fn xp(&self) -> u32 {
        self.0.iter().map(|(sheet, level)| sheet.xp_at(*level)).sum()
    }
}
