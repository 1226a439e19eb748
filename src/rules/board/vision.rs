//! Sight, concealment and flanking.

use smallvec::SmallVec;

use crate::rules::prelude::*;

/// The penalty for partial cover or concealment.
pub const PARTIAL: i32 = 2;
/// The penalty for superior cover or total concealment.
pub const TOTAL: i32 = 5;

impl Board<'_, '_> {
    pub(crate) fn has_line(&self, a: CreatureId, b: CreatureId) -> bool {
        self.map().line_of_effect(self.space(a), self.space(b))
    }

    pub(crate) fn is_hidden_from(&self, creature: CreatureId, team: Team) -> bool {
        self.state(creature).is_hidden_from(self, team)
    }

    /// The creatures on the board that are not hidden from a team.
    pub(crate) fn known_to(&self, team: Team) -> impl Iterator<Item = CreatureId> {
        self.those(move |state| !state.is_hidden_from(self, team))
    }

    /// The attack penalty from obscured terrain, against a target at this distance.
    #[inline]
    pub(crate) fn terrain_concealment(&self, target: Space, distance: u32) -> i32 {
        let penalty = |square| match self.map().terrain(square) {
            Terrain::HeavilyObscured if distance > 1 => TOTAL,
            Terrain::HeavilyObscured | Terrain::LightlyObscured => PARTIAL,
            _ => 0,
        };
        if target.side == 1 { penalty(target.at) } else { target.squares().map(penalty).min().unwrap_or(0) }
    }

    /// The concealment penalty for a melee or ranged attack at this distance.
    #[inline]
    pub(crate) fn concealment_at(
        &self,
        viewer: Conditions,
        target: Conditions,
        space: Space,
        distance: u32,
    ) -> i32 {
        if viewer.has(Condition::Blinded) || target.has(Condition::Invisible) || target.has(Condition::Hidden)
        {
            TOTAL
        } else {
            self.terrain_concealment(space, distance)
                .max(PARTIAL * i32::from(target.has(Condition::Concealed)))
        }
    }

    pub(crate) fn sees(&self, viewer: CreatureId, target: CreatureId) -> bool {
        self.would_see(viewer, self.conditions(target), self.space(target))
    }

    /// Whether `viewer` could see a creature with these conditions in that space.
    pub(crate) fn would_see(&self, viewer: CreatureId, target: Conditions, space: Space) -> bool {
        let &CreatureState { space: from, conditions, .. } = self.state(viewer);
        self.concealment_at(conditions, target, space, from.distance(space)) < TOTAL
            && self.map().line_of_effect(from, space)
    }

    /// Whether statuses that depend on a test or a place keep a creature from seeing an enemy, or give it this
    /// feature against that one. Tests ask what a creature [sees](Self::sees), so that cannot depend on them.
    pub(crate) fn is_kept_from(&self, creature: CreatureId, enemy: CreatureId, feature: Feature) -> bool {
        let facing = |it, other| self.standpoint(it, Some(other), Circumstances::default());
        self.has_special_statuses()
            && (self.has_feature_in(facing(creature, enemy), feature)
                || self.conditions_in(facing(creature, enemy)).has(Condition::Blinded)
                || self.conditions_in(facing(enemy, creature)).has(Condition::Invisible))
    }

    /// The spaces of the allies with which `attacker` could flank `target`.
    pub(crate) fn flanking_partners(&self, attacker: CreatureId, target: CreatureId) -> SmallVec<[Space; 4]> {
        if !self.are_enemies(attacker, target) || self.conditions(attacker).forbids_flanking() {
            return SmallVec::new();
        }
        let space = self.space(target);
        let is_partner = |ally: &&CreatureState| {
            ally.space.distance(space) == 1
                && ally.is_present()
                && self.is_among(Whom::Allies, attacker, ally.id)
                && !ally.conditions.forbids_flanking()
                && self.sees(ally.id, target)
        };
        self.states().filter(is_partner).map(|ally| ally.space).collect()
    }

    /// Whether `creature` is able to react to `enemy` with a melee attack. A hidden enemy counts, because attacking
    /// reveals it.
    pub(crate) fn threatens(&self, creature: CreatureId, enemy: CreatureId) -> bool {
        self.are_enemies(creature, enemy)
            && !self.is_dead(enemy)
            && self.can_react(creature)
            && !self.is_kept_from(creature, enemy, Feature::CannotAttack)
            && self.distance(creature, enemy) <= self.sheet(creature).reach()
            && self.would_see(creature, self.conditions(enemy).without(Condition::Hidden), self.space(enemy))
    }
}
