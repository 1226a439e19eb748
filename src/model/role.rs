//! Roles, and what a creature is worth in an encounter budget.

use super::{Rank, Sheet, vocabulary};

vocabulary! {
    /// The part that a creature plays in a fight. It changes no rule.
    #[allow(missing_docs)]
    Role, "role" { Defender, Striker, Leader, Controller, Skirmisher, Soldier, Brute, Artillery, Lurker }
}

impl Role {
    /// The hit points that each level adds to a creature of standard rank.
    pub fn hp_per_level(self) -> i32 {
        match self {
            Self::Striker | Self::Leader => 5,
            Self::Defender | Self::Artillery | Self::Lurker => 6,
            Self::Controller | Self::Skirmisher | Self::Soldier => 8,
            Self::Brute => 10,
        }
    }
}

impl Rank {
    /// The rank's hit points, as a multiple of a standard creature's.
    pub fn toughness(self) -> i32 {
        match self {
            Self::Minion => 0,
            Self::Standard => 1,
            Self::Elite => 2,
            Self::Solo => 4,
        }
    }
}

/// The XP of a standard monster of this level. It doubles every four levels.
pub fn standard_xp(level: i32) -> u32 {
    let above_first = level.clamp(1, 40) as u32 - 1;
    (100 + 25 * (above_first % 4)) << (above_first / 4)
}

impl Sheet {
    pub(crate) fn xp(&self) -> u32 {
        self.xp_at(self.level)
    }

    pub(crate) fn xp_at(&self, level: i32) -> u32 {
        let standard = standard_xp(level);
        match self.rank {
            Rank::Minion => standard / 4,
            Rank::Standard => standard,
            Rank::Elite => standard * 2,
            Rank::Solo => standard * 5,
        }
    }

    /// For example "Level 3 elite soldier".
    pub(crate) fn subtitle(&self) -> String {
        let rank = if self.rank == Rank::Standard { String::new() } else { format!("{} ", self.rank) };
        let role = self.role.map_or(self.kind.to_string(), |role| role.to_string());
        format!("Level {} {rank}{role}", self.level)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn experience_follows_the_table() {
        let table = [100, 125, 150, 175, 200, 250, 300, 350, 400, 500];
        assert_eq!((1..=10).map(standard_xp).collect::<Vec<_>>(), table);
    }
}
