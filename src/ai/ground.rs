//! How good a square is to stand in, apart from what can be attacked from it.

use crate::{variants::ongoing::ONGOING, variants::scatter::SCATTER, variants::sweep::SWEEP};
use smallvec::SmallVec;

use super::{
    dossier::mean_damage,
    judge::{Body, Judge, Temper},
};
use crate::rules::prelude::*;

/// How far off a creature that fights at range likes to keep the enemy.
const ARMS_LENGTH: u32 = 5;
/// Nobody farther than this from a square is thought to bear on it.
const EARSHOT: u32 = 9;
/// The share of a round's attacks that one square nearer the way out is worth.
const HASTE: f32 = 0.22;

// What a wary judge puts on each feature of a square, as a share of the attack that it concerns.
const FOG: f32 = 0.12;
const PINNING: f32 = 0.05;
const IN_REACH: f32 = 0.1;
const IN_RANGE: f32 = 0.05;
const SWEPT_BY_FOE: f32 = 0.25;
const SWEPT_BY_FRIEND: f32 = 0.12;
const BUNCHED: f32 = 0.06;
const SCATTERED: f32 = 0.03;

pub struct Ground {
    rings: Vec<Ring>,
    /// What one opportunity attack or one hazard is expected to cost.
    pub risk: f32,
    is_ward: bool,
    /// Whether it likes to keep the enemy at arm's length.
    is_shy: bool,
    /// What standing in fog is worth.
    fog: f32,
    zones: SmallVec<[Area; 4]>,
    /// The enemies that it keeps at arm's length.
    crowd: SmallVec<[Space; 8]>,
    /// How far each square is from the way out, if the team is to escape.
    exit: Option<(Area, Flood)>,
}

/// Standing within `radius` of a space is worth this much.
struct Ring {
    center: Space,
    radius: u32,
    worth: f32,
}

impl Ground {
    pub fn new(judge: &Judge) -> Self {
        let (dossier, actor) = (judge.dossier, judge.actor);
        let is_ward = judge.wards().any(|ward| ward == actor);
        let exit =
            judge.tasks().find_map(|task| if let Task::Escape(exit) = task { Some(*exit) } else { None });
        let mut ground = Self {
            rings: Vec::with_capacity(32),
            risk: risk(judge),
            is_ward,
            is_shy: is_ward || dossier.of(actor).keeps_back,
            fog: 0.0,
            zones: judge.board.zones().map(|zone| zone.2.area).collect(),
            crowd: SmallVec::new(),
            exit: exit.and_then(|exit| Some((exit, way_out(judge, exit)?))),
        };
        let (own, horizon) = (judge.me().space, judge.roam() + EARSHOT);
        let is_near = |body: &&Body| body.space.distance(own) <= horizon;
        judge.others().filter(|body| body.is_up()).filter(is_near).for_each(|body| ground.heed(judge, body));
        if ground.is_shy {
            ground.crowd.extend(judge.foes().filter(is_near).map(|foe| foe.space));
        }
        if judge.temper == Temper::Wary {
            ground.fog = -FOG * dossier.mean_threat * judge.own_price();
            let bursts: f32 =
                judge.foes().filter(|foe| dossier.of(foe.id).spreads).map(|foe| judge.threat(foe.id)).sum();
            judge.foes().filter(is_near).for_each(|foe| ground.foresee_foe(judge, foe));
            judge.friends().filter(is_near).for_each(|friend| ground.foresee_friend(judge, friend, bursts));
        }
        ground
    }

    fn ring(&mut self, around: &Body, radius: u32, worth: f32) {
        if worth != 0.0 {
            self.rings.push(Ring { center: around.space, radius, worth });
        }
    }

    /// What a creature does to those who merely stand near it.
    fn heed(&mut self, judge: &Judge, other: &Body) {
        let (board, dossier, price) = (judge.board, judge.dossier, judge.own_price());
        let sheet = board.sheet(other.id);
        let is_wild = other.conditions.is_uncontrolled();
        if is_wild && dossier.of(other.id).casts {
            let [near, middle, far] = dossier.wild_magic;
            (1..)
                .zip([near - middle, middle - far, far])
                .for_each(|(radius, harm)| self.ring(other, radius, 2.0 * harm * price));
        }
        for aura in sheet.auras.iter().filter(|aura| board.is_among(aura.whom, other.id, judge.actor)) {
            let granted: i32 = aura.grants.iter().map(|bonus| bonus.by).sum();
            self.ring(
                other,
                aura.size.into(),
                0.3 * granted as f32 + 0.5 * mean_damage(&aura.effects) * price,
            );
        }
        let turns = if dossier.is_on(&ONGOING) { 2.0 } else { 0.5 };
        let lashing = sheet
            .relentless
            .iter()
            .filter(|effect| other.is_foe && effect.target == Victims::AdjacentEnemies);
        lashing.for_each(|effect| self.ring(other, 1, turns * mean_damage(&effect.effects) * price));
        if other.is_foe && !self.is_shy {
            self.ring(other, 1, -0.3);
        } else if !other.is_foe && self.is_ward {
            [1, 3, 6].into_iter().for_each(|radius| self.ring(other, radius, 0.6));
        } else if judge.wards().any(|ward| ward == other.id) {
            // Its guards are on a leash that pulls harder the longer it gets.
            [3, 5, 6, 7, 9]
                .into_iter()
                .for_each(|radius| self.ring(other, radius, 0.15 * dossier.mean_threat));
        }
    }

    /// What an enemy will do on its turn, as far as that hangs on where the actor stands.
    fn foresee_foe(&mut self, judge: &Judge, foe: &Body) {
        let (dossier, sheet, price) = (judge.dossier, judge.board.sheet(foe.id), judge.own_price());
        let profile = dossier.of(foe.id);
        if foe.conditions.forbids_actions() {
            return;
        }
        if profile.keeps_back {
            // It must give ground or provoke.
            self.ring(foe, 1, PINNING * dossier.of(judge.actor).blow * foe.price);
            return;
        }
        let is_engaged = judge.friends().any(|friend| friend.space.distance(foe.space) <= profile.reach);
        let harm = profile.threat * price;
        self.ring(
            foe,
            profile.reach,
            harm * if is_engaged && dossier.is_on(&SWEEP) { SWEPT_BY_FOE } else { IN_REACH },
        );
        if !is_engaged {
            self.ring(foe, profile.reach + sheet.speed, harm * IN_RANGE);
        }
    }

    /// The same for a friend: its missed swings, and the bursts that the two of them would draw.
    fn foresee_friend(&mut self, judge: &Judge, friend: &Body, bursts: f32) {
        let (dossier, price) = (judge.dossier, judge.own_price());
        let (profile, reach) = (dossier.of(friend.id), dossier.of(friend.id).reach);
        if dossier.is_on(&SWEEP) && !profile.keeps_back && judge.gap(friend.id) <= reach {
            self.ring(friend, reach, SWEPT_BY_FRIEND * profile.blow * price);
        }
        self.ring(friend, 2, BUNCHED * bursts * price);
        if dossier.is_on(&SCATTER) {
            self.ring(friend, 1, SCATTERED * dossier.mean_threat * price);
        }
    }

    /// Whether it has no wish to go looking for the enemy.
    pub fn stays_put(&self, judge: &Judge) -> bool {
        self.has_other_business() || judge.tasks().any(|task| matches!(task, Task::HoldOut(_)))
    }

    /// Whether getting somewhere can matter more than attacking.
    pub fn has_other_business(&self) -> bool {
        self.is_fleeing() || self.is_ward
    }

    pub fn is_fleeing(&self) -> bool {
        self.exit.is_some()
    }

    /// No [`comfort`](Self::comfort) within so many steps of a space is greater than this.
    pub fn ceiling(&self, from: Space, steps: u32) -> f32 {
        let pleasant = self
            .rings
            .iter()
            .filter(|ring| ring.worth > 0.0 && ring.center.distance(from) <= ring.radius + steps);
        pleasant.map(|ring| ring.worth).sum::<f32>() + self.fog.max(0.0)
    }

    /// The worth of ending a move here.
    pub fn comfort(&self, judge: &Judge, space: Space) -> f32 {
        let (board, actor) = (judge.board, judge.actor);
        let zones = if self.zones.iter().any(|zone| zone.touches(space)) {
            board.zones_over(actor, space).count()
        } else {
            0
        };
        let hazards = usize::from(board.is_hindering(actor, space)) + zones;
        let rings = self.rings.iter().filter(|ring| ring.center.distance(space) <= ring.radius);
        let nearest = self.crowd.iter().map(|foe| foe.distance(space)).min();
        let crowding = nearest.map_or(0, |nearest| ARMS_LENGTH.saturating_sub(nearest));
        let is_foggy =
            matches!(board.map().terrain(space.at), Terrain::LightlyObscured | Terrain::HeavilyObscured);
        let to_go = self.exit.as_ref().map_or(0, |(exit, trail)| {
            if exit.touches(space) { 0 } else { 3 + trail.cost(space.at).unwrap_or(MAX_DISTANCE) }
        });
        rings.map(|ring| ring.worth).sum::<f32>() + if is_foggy { self.fog } else { 0.0 }
            - hazards as f32 * self.risk
            - crowding as f32 * 0.6
            - to_go as f32 * HASTE * judge.threat(actor).max(judge.dossier.mean_threat)
    }
}

fn risk(judge: &Judge) -> f32 {
    let blow = judge.foes().map(|foe| judge.dossier.of(foe.id).blow).fold(5.0, f32::max);
    -0.45 * judge.wounding(judge.actor, blow)
}

/// What using a power that provokes would cost in this space.
pub fn danger(judge: &Judge, from: Space) -> f32 {
    let near = judge.foes().filter(|foe| foe.space.distance(from) <= judge.dossier.of(foe.id).reach);
    match near.filter(|foe| judge.board.guarded_reach(foe.id) >= Some(foe.space.distance(from))).count() {
        0 => 0.0,
        guards => guards as f32 * risk(judge),
    }
}

/// Distances on foot from the open square nearest the middle of the exit, whoever is in the way.
fn way_out(judge: &Judge, exit: Area) -> Option<Flood> {
    let (map, own) = (judge.board.map(), judge.me().space);
    let open = exit.squares().map(|square| own.moved_to(square)).filter(|&space| map.fits(space));
    let middle = open.min_by_key(|space| space.at.distance(exit.from).max(space.at.distance(exit.to)))?;
    let flood = Flood::spread(map, middle, 2 * MAX_DISTANCE, |_, _, cost| Some(Toll { cost, risk: 0 }));
    judge.effort.on_flood(&flood);
    Some(flood)
}
