//! Exceptions to the rules that a status, a trait or an aura can give.

use super::vocabulary;

vocabulary! {
    /// Each is named so as to follow a creature's name.
    #[allow(missing_docs)]
    Feature, "status" {
        CannotAttack, CannotShift, CannotStand, CannotTeleport, CannotHeal, CannotSpendSurges, CannotRegenerate,
        CannotMakeOpportunityAttacks, IsInDifficultTerrain,
        CannotBeFlanked, CannotBeForced, DoesNotProvoke, IgnoresDifficultTerrain, IgnoresConcealment, HasAdvantage,
        TakesHalfDamage, SavesAgainstProne, HidesInPartialCover,
    }
}

impl Feature {
    pub fn is_boon(self) -> bool {
        self >= Self::CannotBeFlanked
    }

    pub fn words(self) -> String {
        self.to_string().replace('-', " ")
    }
}
