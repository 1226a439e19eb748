//! One creature's view of the board: who is where, and what each one's hit points are worth to its team.

use super::{dossier::Dossier, effort::Effort};
use crate::rules::prelude::*;

/// How many rounds of a creature's attacks it is worth, beyond its hit points, to put it out of the fight.
const FELLING: f32 = 1.5;
/// How steeply a wary judge prefers a target with fewer hit points left.
const FRAILTY: f32 = 0.3;
/// How little there is to gain from an enemy that is already down.
const DOWNED: f32 = 0.02;
/// How much more a creature matters if a goal hangs on it, or if it holds a friend or is near a ward.
const PRIZE: f32 = 2.0;
const URGENT: f32 = 1.7;

/// How much thought goes into a rule of thumb.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Temper {
    /// It finishes the wounded, and minds only what its own attack may do to friends.
    Plain,
    /// It goes for whoever does most harm for their hit points, and minds what others will do next.
    Wary,
}

/// Which ideas are wanted. The fewer, the less needs to be looked at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Breadth {
    Best,
    /// Those that fall short of the best by less than this.
    Within(f32),
}

impl Breadth {
    /// The worth at or below which an idea is of no interest, beside one that is worth `best`.
    #[inline]
    pub fn bar(self, best: f32) -> f32 {
        match self {
            Self::Best => best,
            Self::Within(margin) => best - margin,
        }
    }
}

pub struct Judge<'a, 'w, 's> {
    pub board: &'a Board<'w, 's>,
    pub dossier: &'a Dossier,
    pub temper: Temper,
    pub breadth: Breadth,
    pub actor: CreatureId,
    pub team: Team,
    pub effort: Effort,
    /// Everyone in the cast, in order.
    bodies: Vec<Body>,
}

/// What is asked about a creature too often to look it up each time.
#[derive(Clone, Copy)]
pub struct Body {
    pub id: CreatureId,
    pub space: Space,
    pub conditions: Conditions,
    pub is_foe: bool,
    is_known: bool,
    /// What each hit point that it loses is worth to the team, which is below 0 for a friend.
    pub price: f32,
    felling: f32,
    staying_power: f32,
}

impl Body {
    #[inline]
    pub fn is_up(&self) -> bool {
        !self.conditions.has(Condition::Unconscious)
    }
}

impl<'a, 'w, 's> Judge<'a, 'w, 's> {
    pub fn new(
        board: &'a Board<'w, 's>,
        dossier: &'a Dossier,
        temper: Temper,
        breadth: Breadth,
        actor: CreatureId,
    ) -> Self {
        let team = board.controller(actor);
        let body = |piece: Piece| {
            let Piece { id, space, health, conditions } = piece;
            let (sheet, profile) = (board.sheet(id), dossier.of(id));
            let (hp, is_foe) = (health.hp.max(0) as f32, sheet.team != team);
            let (price, threat, friendly_fire) = match temper {
                Temper::Plain => (1.5 - hp / sheet.max_hp as f32 / 2.0, dossier.mean_threat, 1.4),
                Temper::Wary if hp == 0.0 => (1.0, profile.threat, 1.0),
                Temper::Wary => {
                    let frailty = (dossier.mean_hp / hp.max(dossier.mean_hp / 4.0)).powf(FRAILTY);
                    (frailty * profile.threat / dossier.mean_threat, profile.threat, 1.2)
                }
            };
            let (price, threat) =
                if profile.is_prize { (price.max(1.0) * PRIZE, dossier.mean_hp) } else { (price, threat) };
            let sign = match (is_foe, conditions.has(Condition::Unconscious)) {
                (true, false) => 1.0,
                (true, true) => DOWNED,
                (false, _) => -friendly_fire,
            };
            let is_known = piece.is_present() && !piece.is_hidden_from(board, team);
            let (price, felling) = (sign * price, sign * threat * FELLING);
            let left = if health.hp > 0 { health.hp } else { health.hp - sheet.death_threshold() };
            let staying_power = (left + health.temporary).max(1) as f32;
            Body { id, space, conditions, is_foe, is_known, price, felling, staying_power }
        };
        let mut bodies = Vec::with_capacity(board.cast().sheets.len());
        board.pieces().for_each(|piece| bodies.push(body(piece)));
        bodies.sort_unstable_by_key(|body| body.id);
        let effort = Effort::of_order(board);
        let mut judge = Self { board, dossier, temper, breadth, actor, team, effort, bodies };
        if !board.cast().goals.is_empty() || judge.is_anyone_held() {
            judge.mark_the_urgent();
        }
        judge
    }

    fn mark_the_urgent(&mut self) {
        let by_ward = |foe: &&Body| self.wards().any(|ward| self.body(ward).space.distance(foe.space) <= 3);
        let prowlers: Group = self.foes().filter(by_ward).map(|foe| foe.id).collect();
        let mut urgent: Group = self.captors().into_iter().chain(prowlers).collect();
        urgent.sort_unstable();
        urgent.dedup();
        for foe in urgent {
            let body = &mut self.bodies[foe.index()];
            (body.price, body.felling) = (body.price * URGENT, body.felling * URGENT);
        }
    }

    fn is_anyone_held(&self) -> bool {
        self.bodies.iter().any(|body| body.conditions.has(Condition::Grabbed))
    }

    /// The enemies that have hold of one of the team.
    pub fn captors(&self) -> Group {
        let held = self
            .others()
            .chain([self.me()])
            .filter(|body| !body.is_foe && body.conditions.has(Condition::Grabbed));
        let grabbers = held.flat_map(|body| self.board.sources(body.id, Condition::Grabbed));
        grabbers.filter(|&grabber| self.body(grabber).is_foe).collect()
    }

    #[inline]
    pub fn body(&self, creature: CreatureId) -> &Body {
        &self.bodies[creature.index()]
    }

    #[inline]
    pub fn me(&self) -> &Body {
        self.body(self.actor)
    }

    /// Everyone else that it knows of.
    #[inline]
    pub fn others(&self) -> impl Iterator<Item = &Body> {
        self.bodies.iter().filter(|body| body.is_known && body.id != self.actor)
    }

    /// The enemies that are still up.
    #[inline]
    pub fn foes(&self) -> impl Iterator<Item = &Body> {
        self.others().filter(|body| body.is_foe && body.is_up())
    }

    #[inline]
    pub fn friends(&self) -> impl Iterator<Item = &Body> {
        self.others().filter(|body| !body.is_foe && body.is_up())
    }

    /// How far a creature is from the nearest one on the other side that is up.
    pub fn gap(&self, creature: CreatureId) -> u32 {
        let own = self.body(creature);
        let across =
            self.bodies.iter().filter(|body| body.is_known && body.is_up() && body.is_foe != own.is_foe);
        across.map(|body| body.space.distance(own.space)).min().unwrap_or(MAX_DISTANCE)
    }

    #[inline]
    pub fn threat(&self, creature: CreatureId) -> f32 {
        self.dossier.of(creature).threat
    }

    /// The goals of its own team.
    pub fn tasks(&self) -> impl Iterator<Item = &'a Task> {
        self.board.cast().goals.iter().filter(|goal| goal.team == self.team).map(|goal| &goal.task)
    }

    /// Those whom its team must keep standing.
    pub fn wards(&self) -> impl Iterator<Item = CreatureId> {
        self.tasks().flat_map(|task| if let Task::Protect(wards) = task { &wards[..] } else { &[] }).copied()
    }

    /// What it is worth to the team that a creature loses so many hit points, with this chance of falling.
    #[inline]
    pub fn loss(&self, creature: CreatureId, damage: f32, felled: f32) -> f32 {
        let body = self.body(creature);
        damage * body.price + felled * body.felling
    }

    /// The same, for a blow of about this size.
    #[inline]
    pub fn wounding(&self, creature: CreatureId, damage: f32) -> f32 {
        let hp = self.staying_power(creature);
        self.loss(creature, damage.min(hp), (1.5 - hp / damage.max(0.1)).clamp(0.0, 1.0))
    }

    /// What each point of damage that comes the actor's way costs. Most of a blow is wasted on a minion.
    pub fn own_price(&self) -> f32 {
        let blow = 2.0 * self.dossier.mean_threat;
        self.loss(self.actor, blow.min(self.staying_power(self.actor)), 0.0) / blow
    }

    /// The damage that it takes to fell a creature.
    #[inline]
    pub fn staying_power(&self, creature: CreatureId) -> f32 {
        self.body(creature).staying_power
    }

    /// Farther than this, the actor is not expected to get before it attacks.
    pub fn roam(&self) -> u32 {
        2 * self.board.sheet(self.actor).speed + 4
    }

    /// What to add to a ceiling on an idea's worth, for rounding. Ceilings take it that harm to the actor is a
    /// loss, so none holds for a creature that is played by its enemies.
    #[inline]
    pub fn slack(&self) -> f32 {
        if self.me().is_foe { f32::INFINITY } else { 0.001 }
    }
}
