//! One creature's view of the board: who is where, and the value of each one's hit points to its team.

use super::effort::Effort;
use super::estimates::Estimates;
use crate::grid::Space;
use crate::model::{Condition, Conditions, CreatureId, Group, MAX_DISTANCE, Task, Team};
use crate::rules::{Board, CreatureState};

/// The extra value of dropping a creature, in rounds of its damage.
const KILL_BONUS: f32 = 1.5;
/// How strongly careful tactics prefer a target with fewer hit points left.
const LOW_HP_BIAS: f32 = 0.3;
/// The factor on damage to an enemy that is already down.
const DOWNED: f32 = 0.02;
/// Factors for a creature that a goal depends on, and for one that grabs an ally or threatens a protected one.
const OBJECTIVE: f32 = 2.0;
const URGENT: f32 = 1.7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactics {
    /// Finish the wounded, and consider only what one's own attack may do to allies.
    Basic,
    /// Target whoever deals most damage for their hit points, and consider what others will do next.
    Careful,
}

/// Which candidates are wanted. The fewer, the more of the search can be skipped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SearchWidth {
    Best,
    /// Those that fall short of the best by less than this.
    Within(f32),
}

impl SearchWidth {
    /// The value at or below which a candidate is skipped, when the best so far is `best`.
    #[inline]
    pub fn cutoff(self, best: f32) -> f32 {
        match self {
            Self::Best => best,
            Self::Within(margin) => best - margin,
        }
    }
}

pub struct Evaluator<'a, 'w, 's> {
    pub board: &'a Board<'w, 's>,
    pub estimates: &'a Estimates,
    pub tactics: Tactics,
    pub width: SearchWidth,
    pub actor: CreatureId,
    pub team: Team,
    pub effort: Effort,
    /// Everyone in the cast, in order.
    units: Vec<Unit>,
}

/// What the AI reads about a creature too often to look up each time.
#[derive(Clone, Copy)]
pub struct Unit {
    pub id: CreatureId,
    pub space: Space,
    pub conditions: Conditions,
    pub is_foe: bool,
    is_known: bool,
    /// The value to the team of each hit point that it loses. It is negative for an ally.
    pub hp_value: f32,
    kill_value: f32,
    hp_left: f32,
}

impl Unit {
    #[inline]
    pub fn is_up(&self) -> bool {
        !self.conditions.has(Condition::Unconscious)
    }
}

impl<'a, 'w, 's> Evaluator<'a, 'w, 's> {
    pub fn new(
        board: &'a Board<'w, 's>,
        estimates: &'a Estimates,
        tactics: Tactics,
        width: SearchWidth,
        actor: CreatureId,
    ) -> Self {
        let team = board.controller(actor);
        let is_ward = |creature| {
            let mut goals = board.cast().goals.iter().filter(|goal| goal.team == team);
            goals.any(|goal| matches!(&goal.task, Task::Protect(wards) if wards.contains(&creature)))
        };
        let unit = |state: &CreatureState| {
            let &CreatureState { id, space, health, conditions, .. } = state;
            let (sheet, profile) = (board.sheet(id), estimates.of(id));
            let (hp, is_foe) =
                (health.hp.max(0) as f32, sheet.team != team && !(profile.is_prize && is_ward(id)));
            let (hp_value, threat, friendly_fire) = match tactics {
                Tactics::Basic => (1.5 - hp / sheet.max_hp as f32 / 2.0, estimates.mean_threat, 1.4),
                Tactics::Careful if hp == 0.0 => (1.0, profile.threat, 1.0),
                Tactics::Careful => {
                    let frailty =
                        libm::powf(estimates.mean_hp / hp.max(estimates.mean_hp / 4.0), LOW_HP_BIAS);
                    (frailty * profile.threat / estimates.mean_threat, profile.threat, 1.2)
                }
            };
            let (hp_value, threat) = if profile.is_prize {
                (hp_value.max(1.0) * OBJECTIVE, estimates.mean_hp)
            } else {
                (hp_value, threat)
            };
            let sign = match (is_foe, conditions.has(Condition::Unconscious)) {
                (true, _) if profile.is_captive => 0.0,
                (true, false) => 1.0,
                (true, true) => DOWNED,
                (false, _) => -friendly_fire,
            };
            let is_known = state.is_present() && !state.is_hidden_from(board, team);
            let (hp_value, kill_value) = (sign * hp_value, sign * threat * KILL_BONUS);
            let left = if health.hp > 0 { health.hp } else { health.hp - sheet.death_threshold() };
            let hp_left = (left + health.temporary).max(1) as f32;
            Unit { id, space, conditions, is_foe, is_known, hp_value, kill_value, hp_left }
        };
        let units = board.states().map(unit).collect();
        let effort = Effort::of_order(board);
        let mut eval = Self { board, estimates, tactics, width, actor, team, effort, units };
        if !board.cast().goals.is_empty() || eval.is_anyone_held() {
            eval.raise_urgent_targets();
        }
        eval
    }

    fn raise_urgent_targets(&mut self) {
        let is_near_protected =
            |foe: &&Unit| self.protected().any(|ally| self.unit(ally).space.distance(foe.space) <= 3);
        let near_protected: Group = self.foes().filter(is_near_protected).map(|foe| foe.id).collect();
        let mut urgent: Group = self.enemy_grabbers().into_iter().chain(near_protected).collect();
        urgent.sort_unstable();
        urgent.dedup();
        for foe in urgent {
            let unit = &mut self.units[foe.index()];
            (unit.hp_value, unit.kill_value) = (unit.hp_value * URGENT, unit.kill_value * URGENT);
        }
    }

    fn is_anyone_held(&self) -> bool {
        self.units.iter().any(|unit| unit.conditions.has(Condition::Grabbed))
    }

    /// The enemies that are grabbing someone on the team.
    pub fn enemy_grabbers(&self) -> Group {
        let held = self
            .others()
            .chain([self.me()])
            .filter(|unit| !unit.is_foe && unit.conditions.has(Condition::Grabbed));
        let grabbers = held.flat_map(|unit| self.board.sources(unit.id, Condition::Grabbed));
        grabbers.filter(|&grabber| self.unit(grabber).is_foe).collect()
    }

    #[inline]
    pub fn unit(&self, creature: CreatureId) -> &Unit {
        &self.units[creature.index()]
    }

    #[inline]
    pub fn me(&self) -> &Unit {
        self.unit(self.actor)
    }

    /// Everyone else that it knows of.
    #[inline]
    pub fn others(&self) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(|unit| unit.is_known && unit.id != self.actor)
    }

    /// The enemies that are still up.
    #[inline]
    pub fn foes(&self) -> impl Iterator<Item = &Unit> {
        self.others().filter(|unit| unit.is_foe && unit.is_up())
    }

    #[inline]
    pub fn friends(&self) -> impl Iterator<Item = &Unit> {
        self.others().filter(|unit| !unit.is_foe && unit.is_up())
    }

    /// How far a creature is from the nearest one on the other side that is up.
    pub fn enemy_distance(&self, creature: CreatureId) -> u32 {
        let own = self.unit(creature);
        let across =
            self.units.iter().filter(|unit| unit.is_known && unit.is_up() && unit.is_foe != own.is_foe);
        across.map(|unit| unit.space.distance(own.space)).min().unwrap_or(MAX_DISTANCE)
    }

    #[inline]
    pub fn threat(&self, creature: CreatureId) -> f32 {
        self.estimates.of(creature).threat
    }

    /// The goals of its own team.
    pub fn tasks(&self) -> impl Iterator<Item = &'a Task> {
        self.board.cast().goals.iter().filter(|goal| goal.team == self.team).map(|goal| &goal.task)
    }

    /// Whether getting somewhere can matter more to the actor than attacking.
    pub fn has_goal_elsewhere(&self) -> bool {
        self.tasks().any(|task| matches!(task, Task::Escape(_)))
            || self.protected().any(|ally| ally == self.actor)
    }

    /// The creatures that its team's goal is to protect.
    pub fn protected(&self) -> impl Iterator<Item = CreatureId> {
        self.tasks()
            .flat_map(|task| if let Task::Protect(protected) = task { &protected[..] } else { &[] })
            .copied()
    }

    /// The value to the team of a creature losing so many hit points, with this chance of dropping.
    #[inline]
    pub fn loss(&self, creature: CreatureId, damage: f32, felled: f32) -> f32 {
        let unit = self.unit(creature);
        damage * unit.hp_value + felled * unit.kill_value
    }

    /// The same, for a hit of about this much damage.
    #[inline]
    pub fn damage_value(&self, creature: CreatureId, damage: f32) -> f32 {
        let hp = self.hp_left(creature);
        self.loss(creature, damage.min(hp), (1.5 - hp / damage.max(0.1)).clamp(0.0, 1.0))
    }

    /// The value of each point of damage to the actor. Most of a hit is wasted on a minion.
    pub fn own_hp_value(&self) -> f32 {
        let blow = 2.0 * self.estimates.mean_threat;
        self.loss(self.actor, blow.min(self.hp_left(self.actor)), 0.0) / blow
    }

    /// The damage that it takes to drop a creature.
    #[inline]
    pub fn hp_left(&self, creature: CreatureId) -> f32 {
        self.unit(creature).hp_left
    }

    /// The farthest that the actor is expected to move before it attacks.
    pub fn move_range(&self) -> u32 {
        2 * self.board.sheet(self.actor).speed + 4
    }

    /// Added to an upper bound, for rounding. The bounds assume that harm to the actor is a loss, so none holds
    /// for a dominated creature.
    #[inline]
    pub fn tolerance(&self) -> f32 {
        if self.me().is_foe { f32::INFINITY } else { 0.001 }
    }
}
