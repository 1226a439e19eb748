//! What a miss would cost under the house rules, by rule of thumb.

use crate::{
    variants::flail::FLAIL, variants::line::LINE, variants::miss_reactions::MISS_REACTIONS,
    variants::openings::OPENINGS, variants::player_rolls::PLAYER_ROLLS, variants::scatter::SCATTER,
    variants::sweep::SWEEP,
};
use smallvec::SmallVec;

use super::{
    dossier::mean_damage,
    judge::{Body, Judge, Temper},
    worth::{Landing, Worth},
};
use crate::rules::prelude::*;

/// About how often a stray roll hits.
const STRAY_HITS: f32 = 0.5;

/// The part that is the same for every target of one power.
#[derive(Default)]
pub struct Misses {
    bystanders: Vec<Bystander>,
    pub could_fell_a_friend: bool,
    /// The reach of the sweep, if a miss sweeps.
    sweep: Option<u32>,
    flies_on: bool,
    /// Heroes who would get an opening: where they are, their reach, and what it would be worth.
    watchers: SmallVec<[(Space, u32, f32); 4]>,
}

/// Someone whom a stray could strike, and what that would be worth.
struct Bystander {
    id: CreatureId,
    space: Space,
    worth: f32,
}

/// The part that belongs to one target, wherever the attacker stands.
#[derive(Default)]
pub struct Backlash {
    scatter: f32,
    /// Its miss reaction: how far it reaches, and what it is worth.
    retort: Option<(u32, f32)>,
}

impl Misses {
    pub fn new(judge: &Judge, power: &Power) -> Self {
        let (dossier, actor, damage) = (judge.dossier, judge.actor, mean_damage(&power.hit));
        if !power.is_attack() {
            return Self::default();
        }
        let flails = dossier.is_on(&FLAIL) && judge.me().conditions.has(Condition::Blinded);
        let sweep =
            (power.range.is_melee() && (flails || dossier.is_on(&SWEEP))).then(|| power.range.longest());
        let (own, roam) = (judge.me().space, judge.roam());
        let is_exposed = |body: &Body| {
            power.range.is_ranged() || sweep.is_some_and(|reach| own.distance(body.space) <= roam + reach)
        };
        let minded =
            judge.others().filter(|body| (!body.is_foe || judge.temper == Temper::Wary) && is_exposed(body));
        let bystander = |body: &Body| Bystander {
            id: body.id,
            space: body.space,
            worth: judge.wounding(body.id, damage),
        };
        let mut bystanders = Vec::with_capacity(if power.range.names_targets() { 16 } else { 0 });
        bystanders.extend(minded.map(bystander));
        let opens_up =
            dossier.is_on(&OPENINGS) && !dossier.is_on(&PLAYER_ROLLS) && !judge.board.is_hero(actor);
        let watchers = judge
            .foes()
            .filter(|foe| opens_up && judge.board.is_hero(foe.id) && !foe.conditions.forbids_reactions());
        let opening = |hero: &Body| {
            (hero.space, dossier.of(hero.id).reach, judge.wounding(actor, judge.threat(hero.id)))
        };
        let is_frail_friend =
            |body: &Bystander| body.worth < 0.0 && judge.staying_power(body.id) < 1.5 * damage;
        Self {
            could_fell_a_friend: bystanders.iter().any(is_frail_friend),
            bystanders,
            sweep,
            flies_on: power.range.is_ranged() && (flails || dossier.is_on(&LINE)),
            watchers: watchers.map(opening).collect(),
        }
    }

    pub fn backlash(&self, judge: &Judge, power: &Power, target: &Body, verb: Verb) -> Backlash {
        let (board, dossier) = (judge.board, judge.dossier);
        let scatters = power.range.is_ranged() && dossier.is_on(&SCATTER);
        let beside = self.bystanders.iter().filter(|body| scatters && body.space.distance(target.space) == 1);
        let reacts = dossier.is_on(&MISS_REACTIONS)
            && power.is_attack()
            && verb != Verb::Counter
            && target.is_foe
            && board.is_hero(judge.actor)
            && !board.is_hero(target.id)
            && !target.conditions.forbids_reactions();
        let retort = reacts.then(|| {
            let bands = &dossier.of(target.id).reactions;
            let each =
                bands.iter().map(|band| judge.line(Landing::from(target.id), &band.effects, judge.actor));
            (dossier.of(target.id).reach, each.sum::<Worth>().total() / bands.len().max(1) as f32)
        });
        Backlash { scatter: beside.map(|body| body.worth / 8.0).sum(), retort }
    }

    /// What follows from missing this target out of that space.
    pub fn after(
        &self,
        judge: &Judge,
        from: Space,
        target: &Body,
        backlash: &Backlash,
        advantage: bool,
    ) -> Worth {
        let map = judge.board.map();
        let others = || self.bystanders.iter().filter(|body| body.id != target.id);
        let strays: f32 = match self.sweep {
            Some(reach) if !advantage => {
                others().filter(|body| from.distance(body.space) <= reach).map(|body| body.worth).sum()
            }
            _ if self.flies_on => {
                let behind = |body: &Bystander| {
                    lies_beyond(from, target.space, body.space)
                        && map.line_of_effect(target.space, body.space)
                };
                others().filter(|body| behind(body)).map(|body| body.worth).sum()
            }
            _ => 0.0,
        };
        let retort = backlash.retort.filter(|&(reach, _)| from.distance(target.space) <= reach);
        Worth { blows: STRAY_HITS * strays + backlash.scatter, rest: retort.map_or(0.0, |retort| retort.1) }
    }

    /// No more than this [follows](Self::after) from missing this target, wherever the attacker stands.
    pub fn ceiling(&self, judge: &Judge, power: &Power, target: &Body, backlash: &Backlash) -> Worth {
        let side = u32::from(judge.me().space.side);
        let could_be_struck = |body: &&Bystander| match self.sweep {
            Some(reach) => body.space.distance(target.space) < 2 * reach + side,
            None => self.flies_on,
        };
        let gains = self.bystanders.iter().filter(|body| body.worth > 0.0 && body.id != target.id);
        let strays: f32 = gains.filter(could_be_struck).map(|body| body.worth).sum();
        let retort =
            |(reach, worth): (u32, f32)| if power.range.longest() <= reach { worth } else { worth.max(0.0) };
        Worth { blows: STRAY_HITS * strays + backlash.scatter, rest: backlash.retort.map_or(0.0, retort) }
    }

    /// What the openings are worth that an attack out of this space would give, if it hit nobody.
    pub fn openings(&self, from: Space) -> f32 {
        self.watchers
            .iter()
            .filter(|(space, reach, _)| space.distance(from) <= *reach)
            .map(|watcher| watcher.2)
            .sum()
    }
}
