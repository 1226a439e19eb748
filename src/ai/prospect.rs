//! What a power could achieve, from any square. Whatever does not depend on the square is worked out once.

use super::worth::{Judge, chance};
use crate::rules::prelude::*;

/// How many hit points' worth a limited power must bring, beyond what an at-will one would.
const THRIFT: f32 = 2.5;
/// How many of the best squares for a burst are kept.
const ORIGINS: usize = 12;

pub struct Prospect<'a> {
    pub power: PowerId,
    pub data: &'a Power,
    marks: Vec<Mark>,
    /// For an area burst: the best squares to center it on, best first.
    origins: Vec<(f32, Square)>,
}

/// One creature that the power could affect.
struct Mark {
    creature: CreatureId,
    space: Space,
    hit: f32,
    miss: f32,
    regardless: f32,
    /// The attack's bonus less the defense.
    edge: i32,
    open: bool,
    aim: Option<Id>,
}

/// One way to use a power.
pub struct Usable {
    pub worth: f32,
    pub pointed: Pointed<CreatureId>,
    pub aim: Option<Id>,
}

impl Mark {
    fn new(judge: &Judge, power: PowerId, data: &Power, creature: CreatureId) -> Self {
        let (board, actor) = (judge.board, judge.actor);
        let edge = data.attack.map_or(0, |to_hit| {
            board.sheet(actor).attack_bonus(to_hit) - board.defense(creature, to_hit.defense, Some(actor))
        });
        let defied = board.has(actor, Condition::Marked)
            && board.sources(actor, Condition::Marked).all(|marker| marker != creature);
        let aims = board
            .repertoire()
            .aims
            .iter()
            .filter(|aim| legal::may_aim(board, actor, power, creature, aim).is_ok());
        // The AI knows no option, so it aims only where the strictest would reward it.
        let aims = aims.filter(|aim| {
            board.sheet(creature).rank != Rank::Minion && (!aim.slays() || board.is_bloodied(creature))
        });
        let aim = aims
            .map(|aim| (judge.line(data, &aim.wound.effects, creature), &aim.id))
            .max_by(|a, b| a.0.total_cmp(&b.0));
        let aim = aim.filter(|aim| aim.0 > 4.0 && data.range.names_targets());
        Self {
            creature,
            space: board.space(creature),
            hit: judge.line(data, &data.hit, creature) + aim.map_or(0.0, |aim| aim.0 / 3.0),
            miss: judge.line(data, &data.miss, creature),
            regardless: judge.line(data, &data.effect, creature),
            edge: edge - if defied { 2 } else { 0 },
            open: board.conditions(creature).grants_advantage()
                || (data.range.is_melee() && board.has(creature, Condition::Prone)),
            aim: aim.map(|aim| aim.1.clone()),
        }
    }

    fn worth(&self, modifier: i32) -> f32 {
        let chance = chance(self.edge + modifier + if self.open { 2 } else { 0 });
        chance * self.hit + (1.0 - chance) * self.miss + self.regardless
    }
}

impl<'a> Prospect<'a> {
    /// Each power that the grant allows and that has something to offer.
    pub fn all(judge: &Judge<'a, '_, '_>, grant: Grant) -> Vec<Self> {
        let (board, actor) = (judge.board, judge.actor);
        let only = if let Grant::Power { on, .. } = grant { on } else { None };
        let armed = board.sheet(actor).powers().any(|(_, power)| power.is_attack() && !power.common);
        let sensible = |power: &Power| {
            power.whom != Whom::AllyThenEnemy && !(power.common && power.is_attack() && armed)
        };
        let usable = board
            .sheet(actor)
            .powers()
            .filter(|&(power, data)| sensible(data) && legal::may_use(board, actor, power, grant).is_ok());
        let prospects = usable.map(|(power, data)| {
            let concerned = |&other: &CreatureId| match data.range {
                Range::Personal => other == actor,
                _ if data.range.names_targets() => {
                    only.is_none_or(|only| only == other) && (!data.is_attack() || judge.is_foe(other))
                }
                _ => other != actor || data.range.provokes() || data.whom == Whom::Party,
            };
            let known = board.known_to(judge.team).filter(concerned);
            let marks = known
                .filter(|&other| data.range == Range::Personal || board.is_among(data.whom, actor, other));
            Self::new(board, power, data, marks.map(|other| Mark::new(judge, power, data, other)).collect())
        });
        prospects.filter(|prospect| prospect.marks.iter().any(|mark| mark.worth(0) > 0.0)).collect()
    }

    fn new(board: &Board, power: PowerId, data: &'a Power, marks: Vec<Mark>) -> Self {
        let mut prospect = Self { power, data, marks, origins: Vec::new() };
        if let Range::AreaBurst { radius, .. } = data.range {
            let wanted = prospect.marks.iter().filter(|mark| mark.hit + mark.regardless > 0.0);
            let mut squares: Vec<Square> =
                wanted.flat_map(|mark| mark.space.grown(radius).squares()).collect();
            squares.sort_unstable();
            squares.dedup();
            let rated = squares.into_iter().map(|square| {
                (prospect.area_worth(board, square.into(), Area::burst(square.into(), radius)), square)
            });
            prospect.origins = rated.filter(|origin| origin.0 > 0.0).collect();
            prospect.origins.sort_by(|a, b| b.0.total_cmp(&a.0));
        }
        prospect
    }

    fn area_worth(&self, board: &Board, origin: Space, area: Area) -> f32 {
        self.marks
            .iter()
            .filter(|mark| board.map().reaches(origin, area, mark.space))
            .map(|mark| mark.worth(0))
            .sum()
    }

    /// The ways to use it from a space, best first. Cover is costly to work out, so only a `careful` look does.
    pub fn uses_from(&self, judge: &Judge, from: Space, careful: bool) -> Vec<Usable> {
        let (board, actor, range) = (judge.board, judge.actor, self.data.range);
        let unaimed = |worth, pointed| Usable { worth, pointed, aim: None };
        let is_near = |mark: &Mark| mark.creature == actor || from.distance(mark.space) <= range.longest();
        if !self.marks.iter().any(is_near) {
            return Vec::new();
        }
        let mut uses: Vec<Usable> = match range {
            Range::Personal => {
                vec![unaimed(self.marks.iter().map(|mark| mark.regardless).sum(), Pointed::Around)]
            }
            Range::CloseBurst(size) => {
                vec![unaimed(self.area_worth(board, from, Area::burst(from, size)), Pointed::Around)]
            }
            Range::CloseBlast(size) => Area::blasts_around(from, size)
                .map(|at| unaimed(self.area_worth(board, from, Area::blast(at, size)), Pointed::At(at)))
                .collect(),
            Range::AreaBurst { within, .. } => {
                let kept = self.origins.iter().take(if careful { usize::MAX } else { ORIGINS });
                let legal = kept.filter(|origin| {
                    legal::reaches(board, from, Range::Melee(within), origin.1.into()).is_ok()
                });
                legal
                    .take(if careful { 3 } else { 1 })
                    .map(|&(worth, at)| unaimed(worth, Pointed::At(at)))
                    .collect()
            }
            Range::Melee(_) | Range::Ranged { .. } => {
                let reached = self.marks.iter().filter(|mark| {
                    is_near(mark) && legal::may_name(board, actor, from, self.data, mark.creature, 0).is_ok()
                });
                let rate = |mark: &Mark| {
                    let flank = !mark.open && board.has_flanking_partner(actor, from, mark.creature);
                    let cover = if careful && mark.creature != actor {
                        board.cover(actor, from, mark.creature, range)
                    } else {
                        0
                    };
                    let modifier = 2
                        * (i32::from(flank) - i32::from(range.is_long(from.distance(mark.space))))
                        - board.obscurity(from, mark.space)
                        - cover;
                    Usable {
                        worth: mark.worth(modifier),
                        pointed: Pointed::On(vec![mark.creature]),
                        aim: mark.aim.clone(),
                    }
                };
                reached.map(rate).collect()
            }
        };
        uses.retain(|usable| usable.worth > 0.0);
        uses.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        if range.names_targets() && self.data.targets > 1 && uses.len() > 1 {
            uses.insert(0, together(&uses[..uses.len().min(self.data.targets.into())]));
        }
        let price = if self.data.usage == Usage::AtWill { 0.0 } else { THRIFT };
        uses.iter_mut().for_each(|usable| usable.worth = (usable.worth - price).max(usable.worth / 4.0));
        uses
    }
}

fn together(singles: &[Usable]) -> Usable {
    let named = singles
        .iter()
        .flat_map(|single| if let Pointed::On(named) = &single.pointed { named.as_slice() } else { &[] });
    Usable {
        worth: singles.iter().map(|single| single.worth).sum(),
        pointed: Pointed::On(named.copied().collect()),
        aim: singles[0].aim.clone(),
    }
}
