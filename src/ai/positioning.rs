//! Scores a square as a place to stand, apart from what can be attacked from it.

use smallvec::SmallVec;

use super::estimates::mean_damage;
use super::evaluator::{Evaluator, Tactics, Unit};
use crate::grid::{Area, Flood, PathCost, Space, Terrain};
use crate::model::{MAX_DISTANCE, Status, Task, Victims};
use crate::variants::ongoing::ONGOING;
use crate::variants::scatter::SCATTER;
use crate::variants::sweep::SWEEP;
use crate::variants::unseen::UNSEEN;

/// The distance that a ranged creature tries to keep from enemies.
pub const PREFERRED_DISTANCE: u32 = 5;
/// Creatures farther than this from a square do not affect its score.
const INFLUENCE_RANGE: u32 = 9;
/// The value of one square nearer the exit, as a share of a round's damage.
const EXIT_PULL: f32 = 0.22;
/// The value of a place to hide in under `unseen`, likewise.
const DARKNESS: f32 = 0.5;

// Weights for careful tactics, each as a share of the damage of the attack concerned.
const FOG: f32 = 0.12;
const PINNING: f32 = 0.05;
const IN_REACH: f32 = 0.1;
const IN_RANGE: f32 = 0.05;
const SWEPT_BY_FOE: f32 = 0.25;
const SWEPT_BY_FRIEND: f32 = 0.12;
const BUNCHED: f32 = 0.06;
const SCATTERED: f32 = 0.03;

pub struct PositionScorer {
    rings: Vec<Ring>,
    /// The expected cost of one opportunity attack or hazard.
    pub risk: f32,
    is_protected: bool,
    keeps_distance: bool,
    /// The value of standing in obscured terrain.
    fog: f32,
    /// The value of heavily obscured terrain, to a monster that can hide there and strike unseen.
    darkness: f32,
    zones: SmallVec<[Area; 4]>,
    /// The enemies to keep a distance from.
    crowd: SmallVec<[Space; 8]>,
    /// The exit and each square's distance from it, if the team's goal is to escape.
    exit: Option<(Area, Flood)>,
}

/// Standing within `radius` of `center` has this value.
struct Ring {
    center: Space,
    radius: u32,
    value: f32,
}

impl PositionScorer {
    pub fn new(eval: &Evaluator) -> Self {
        let (estimates, actor) = (eval.estimates, eval.actor);
        let is_protected = eval.protected().any(|ally| ally == actor);
        let exit =
            eval.tasks().find_map(|task| if let Task::Escape(exit) = task { Some(*exit) } else { None });
        let profile = estimates.of(actor);
        let is_sniper = profile.gains_by_hiding
            && profile.prefers_range
            && !eval.board.is_hero(actor)
            && estimates.is_on(&UNSEEN);
        let mut ground = Self {
            rings: Vec::with_capacity(32),
            risk: risk(eval),
            is_protected,
            keeps_distance: is_protected || profile.prefers_range,
            fog: 0.0,
            darkness: if is_sniper { DARKNESS * eval.threat(actor) } else { 0.0 },
            zones: eval.board.zones().map(|zone| zone.2.area).collect(),
            crowd: SmallVec::new(),
            exit: exit.and_then(|exit| Some((exit, way_out(eval, exit)?))),
        };
        let (own, horizon) = (eval.me().space, eval.move_range() + INFLUENCE_RANGE);
        let is_near = |unit: &&Unit| unit.space.distance(own) <= horizon;
        eval.others()
            .filter(|unit| unit.is_up())
            .filter(is_near)
            .for_each(|unit| ground.add_passive_effects(eval, unit));
        if ground.keeps_distance {
            ground.crowd.extend(eval.foes().filter(is_near).map(|foe| foe.space));
        }
        if eval.tactics == Tactics::Careful {
            ground.fog = -FOG * estimates.mean_threat * eval.own_hp_value();
            let bursts: f32 = eval
                .foes()
                .filter(|foe| estimates.of(foe.id).has_area_attack)
                .map(|foe| eval.threat(foe.id))
                .sum();
            eval.foes().filter(is_near).for_each(|foe| ground.add_enemy_attacks(eval, foe));
            eval.friends().filter(is_near).for_each(|friend| ground.add_ally_risks(eval, friend, bursts));
        }
        ground
    }

    fn ring(&mut self, around: &Unit, radius: u32, value: f32) {
        if value != 0.0 {
            self.rings.push(Ring { center: around.space, radius, value });
        }
    }

    /// Adds a nearby creature's auras, relentless effects and miscasts.
    fn add_passive_effects(&mut self, eval: &Evaluator, other: &Unit) {
        let (board, estimates, hp_value) = (eval.board, eval.estimates, eval.own_hp_value());
        let sheet = board.sheet(other.id);
        let is_uncontrolled = other.conditions.is_uncontrolled();
        if is_uncontrolled && estimates.of(other.id).casts {
            let [near, middle, far] = estimates.miscast_damage;
            (1..)
                .zip([near - middle, middle - far, far])
                .for_each(|(radius, harm)| self.ring(other, radius, 2.0 * harm * hp_value));
        }
        for aura in sheet.auras.iter().filter(|aura| board.is_among(aura.whom, other.id, eval.actor)) {
            let worth = |status: &Status| match status.bare() {
                Status::Bonus(bonus) => bonus.by,
                other => {
                    if other.is_boon() {
                        2
                    } else {
                        -2
                    }
                }
            };
            let granted: i32 = aura.grants.iter().map(worth).sum();
            self.ring(
                other,
                aura.size.into(),
                0.3 * granted as f32 + 0.5 * mean_damage(&aura.effects) * hp_value,
            );
        }
        let turns = if estimates.is_on(&ONGOING) { 2.0 } else { 0.5 };
        let adjacent_effects = sheet
            .relentless
            .iter()
            .filter(|effect| other.is_foe && effect.target == Victims::AdjacentEnemies);
        adjacent_effects
            .for_each(|effect| self.ring(other, 1, turns * mean_damage(&effect.effects) * hp_value));
        if other.is_foe && !self.keeps_distance {
            self.ring(other, 1, -0.3);
        } else if !other.is_foe && self.is_protected {
            [1, 3, 6].into_iter().for_each(|radius| self.ring(other, radius, 0.6));
        } else if eval.protected().any(|ally| ally == other.id) {
            // Guards stay near the creature that they protect: each ring left costs more.
            [3, 5, 6, 7, 9]
                .into_iter()
                .for_each(|radius| self.ring(other, radius, 0.15 * estimates.mean_threat));
        }
    }

    /// Adds the attacks that an enemy is likely to make on its turn.
    fn add_enemy_attacks(&mut self, eval: &Evaluator, foe: &Unit) {
        let (estimates, sheet, hp_value) = (eval.estimates, eval.board.sheet(foe.id), eval.own_hp_value());
        let profile = estimates.of(foe.id);
        if foe.conditions.forbids_actions() {
            return;
        }
        if profile.prefers_range {
            // Next to the actor, a ranged enemy must move or provoke.
            self.ring(foe, 1, PINNING * estimates.of(eval.actor).melee_damage * foe.hp_value);
            return;
        }
        let is_engaged = eval.friends().any(|friend| friend.space.distance(foe.space) <= profile.reach);
        let harm = profile.threat * hp_value;
        self.ring(
            foe,
            profile.reach,
            harm * if is_engaged && estimates.is_on(&SWEEP) { SWEPT_BY_FOE } else { IN_REACH },
        );
        if !is_engaged {
            self.ring(foe, profile.reach + sheet.speed, harm * IN_RANGE);
        }
    }

    /// Adds an ally's missed swings, and the area attacks that standing together invites.
    fn add_ally_risks(&mut self, eval: &Evaluator, friend: &Unit, bursts: f32) {
        let (estimates, hp_value) = (eval.estimates, eval.own_hp_value());
        let (profile, reach) = (estimates.of(friend.id), estimates.of(friend.id).reach);
        if estimates.is_on(&SWEEP) && !profile.prefers_range && eval.enemy_distance(friend.id) <= reach {
            self.ring(friend, reach, SWEPT_BY_FRIEND * profile.melee_damage * hp_value);
        }
        self.ring(friend, 2, BUNCHED * bursts * hp_value);
        if estimates.is_on(&SCATTER) {
            self.ring(friend, 1, SCATTERED * estimates.mean_threat * hp_value);
        }
    }

    /// Whether its goal means that it should not seek out enemies.
    pub fn stays_put(&self, eval: &Evaluator) -> bool {
        eval.has_goal_elsewhere() || eval.tasks().any(|task| matches!(task, Task::HoldOut(_)))
    }

    pub fn is_fleeing(&self) -> bool {
        self.exit.is_some()
    }

    /// An upper bound on [`Self::position_value`] within so many steps of a space.
    pub fn ceiling(&self, from: Space, steps: u32) -> f32 {
        let pleasant = self
            .rings
            .iter()
            .filter(|ring| ring.value > 0.0 && ring.center.distance(from) <= ring.radius + steps);
        pleasant.map(|ring| ring.value).sum::<f32>() + self.fog.max(0.0) + self.darkness
    }

    pub fn position_value(&self, eval: &Evaluator, space: Space) -> f32 {
        let (board, actor) = (eval.board, eval.actor);
        let zones = if self.zones.iter().any(|zone| zone.touches(space)) {
            board.zones_over(actor, space).count()
        } else {
            0
        };
        let hazards = usize::from(board.is_hindering(actor, space)) + zones;
        let rings = self.rings.iter().filter(|ring| ring.center.distance(space) <= ring.radius);
        let nearest = self.crowd.iter().map(|foe| foe.distance(space)).min();
        let crowding = nearest.map_or(0, |nearest| PREFERRED_DISTANCE.saturating_sub(nearest));
        let concealment = match board.map().terrain(space.at) {
            Terrain::HeavilyObscured => self.fog + self.darkness,
            Terrain::LightlyObscured => self.fog,
            _ => 0.0,
        };
        let to_go = self.exit.as_ref().map_or(0, |(exit, trail)| {
            if exit.touches(space) { 0 } else { 3 + trail.cost(space.at).unwrap_or(MAX_DISTANCE) }
        });
        rings.map(|ring| ring.value).sum::<f32>() + concealment
            - hazards as f32 * self.risk
            - crowding as f32 * 0.6
            - to_go as f32 * EXIT_PULL * eval.threat(actor).max(eval.estimates.mean_threat)
    }
}

fn risk(eval: &Evaluator) -> f32 {
    let blow = eval.foes().map(|foe| eval.estimates.of(foe.id).melee_damage).fold(5.0, f32::max);
    -0.45 * eval.damage_value(eval.actor, blow)
}

/// What using a power that provokes would cost in this space.
pub fn danger(eval: &Evaluator, from: Space) -> f32 {
    let near = eval.foes().filter(|foe| foe.space.distance(from) <= eval.estimates.of(foe.id).reach);
    match near.filter(|foe| eval.board.opportunity_reach(foe.id) >= Some(foe.space.distance(from))).count() {
        0 => 0.0,
        guards => guards as f32 * risk(eval),
    }
}

/// Walking distances from the open square nearest the middle of the exit, ignoring creatures.
fn way_out(eval: &Evaluator, exit: Area) -> Option<Flood> {
    let (map, own) = (eval.board.map(), eval.me().space);
    let open = exit.squares().map(|square| own.moved_to(square)).filter(|&space| map.fits(space));
    let middle = open.min_by_key(|space| space.at.distance(exit.from).max(space.at.distance(exit.to)))?;
    let flood = Flood::spread(map, middle, 2 * MAX_DISTANCE, |_, _, cost| Some(PathCost { cost, risk: 0 }));
    eval.effort.on_flood(&flood);
    Some(flood)
}
