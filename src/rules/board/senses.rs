//! Who can see whom, and what follows from it.

use crate::rules::prelude::*;

/// The penalty for partial cover or concealment.
pub const PARTIAL: i32 = 2;
/// The penalty for superior cover or total concealment.
pub const TOTAL: i32 = 5;

impl Board<'_, '_> {
    pub(crate) fn has_line(&self, a: CreatureId, b: CreatureId) -> bool {
        self.map().line_of_effect(self.space(a), self.space(b))
    }

    /// Whether a team has no idea where this creature is.
    pub(crate) fn is_hidden_from(&self, creature: CreatureId, team: Team) -> bool {
        self.piece(creature).is_hidden_from(self, team)
    }

    /// The living that a team knows of.
    pub(crate) fn known_to(&self, team: Team) -> impl Iterator<Item = CreatureId> {
        self.those(move |piece| !piece.is_hidden_from(self, team))
    }

    /// What fog takes off an attack from one space on another.
    pub(crate) fn obscurity(&self, from: Space, target: Space) -> i32 {
        let penalty = |square| match self.map().terrain(square) {
            Terrain::HeavilyObscured if from.distance(target) > 1 => TOTAL,
            Terrain::HeavilyObscured | Terrain::LightlyObscured => PARTIAL,
            _ => 0,
        };
        target.squares().map(penalty).min().unwrap_or(0)
    }

    /// What not seeing well takes off a melee or ranged attack.
    pub(crate) fn concealment(&self, attacker: CreatureId, target: CreatureId) -> i32 {
        if self.has(target, Condition::Hidden) {
            TOTAL
        } else {
            self.concealment_in_the_open(attacker, target)
        }
    }

    fn concealment_in_the_open(&self, attacker: CreatureId, target: CreatureId) -> i32 {
        if self.has(target, Condition::Invisible) || self.has(attacker, Condition::Blinded) {
            TOTAL
        } else {
            self.obscurity(self.space(attacker), self.space(target))
        }
    }

    pub(crate) fn sees(&self, viewer: CreatureId, target: CreatureId) -> bool {
        self.concealment(viewer, target) < TOTAL && self.has_line(viewer, target)
    }

    /// Whether an ally stands ready to flank `target` with `attacker`, were the attacker in this space.
    pub(crate) fn has_flanking_partner(&self, attacker: CreatureId, from: Space, target: CreatureId) -> bool {
        let space = self.space(target);
        from.distance(space) == 1
            && self.pieces().any(|ally| {
                flanks(from, ally.space, space)
                    && ally.is_present()
                    && self.is_among(Whom::Allies, attacker, ally.id)
                    && !ally.conditions.forbids_flanking()
                    && self.sees(ally.id, target)
            })
    }

    pub(crate) fn has_advantage(&self, attacker: CreatureId, target: CreatureId, melee: bool) -> bool {
        let flanking = || {
            self.are_enemies(attacker, target)
                && !self.conditions(attacker).forbids_flanking()
                && self.has_flanking_partner(attacker, self.space(attacker), target)
        };
        let conditions = self.conditions(target);
        let open = conditions.grants_advantage() || (melee && conditions.has(Condition::Prone));
        (open || self.has(attacker, Condition::Hidden) || flanking()) && self.sees(attacker, target)
    }

    /// Whether `creature` could strike out at `enemy` if the rules gave it cause.
    /// A hidden one counts, since its attack gives it away and in odds nobody is revealed.
    pub(crate) fn threatens(&self, creature: CreatureId, enemy: CreatureId) -> bool {
        self.are_enemies(creature, enemy)
            && !self.is_dead(enemy)
            && self.can_react(creature)
            && self.distance(creature, enemy) <= self.sheet(creature).reach()
            && self.concealment_in_the_open(creature, enemy) < TOTAL
            && self.has_line(creature, enemy)
    }
}
