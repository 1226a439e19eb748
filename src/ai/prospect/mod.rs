//! What a power could achieve, from any square. Whatever does not depend on the square is worked out once.

mod bursts;
mod uses;

use std::cell::OnceCell;

use smallvec::SmallVec;

use self::bursts::best_origins;
use super::{
    chance,
    judge::{Body, Judge},
    mark::Mark,
    misses::Misses,
    worth::{Landing, Worth},
};
use crate::{rules::prelude::*, variants::common::HARD_MARGIN};

/// The share of a round's attacks that a limited power must bring, beyond what an at-will one would.
const THRIFT: f32 = 0.3;
/// How many of its own attacks a creature weighs. Each is weighed against every enemy, from every square.
const MOST_ATTACKS: usize = 8;

pub struct Prospect<'a> {
    power: PowerId,
    pub data: &'a Power,
    verb: Verb,
    concerned: Vec<Concerned<'a>>,
    misses: Misses,
    /// What it does for its user and those around them, whoever it is pointed at.
    besides: Worth,
    /// What using it up is reckoned to cost.
    price: f32,
    /// For an area burst: the best squares to center it on, best first.
    origins: Vec<(Worth, Square)>,
}

/// Someone whom it could be used on. Most are out of range, so what it would do is worked out when first asked.
struct Concerned<'a> {
    id: CreatureId,
    space: Space,
    is_foe: bool,
    mark: OnceCell<Mark<'a>>,
}

/// One way to use a power.
#[derive(Clone, Default)]
pub struct Usable<'a> {
    pub worth: Worth,
    pub named: SmallVec<[CreatureId; 4]>,
    pub at: Option<Square>,
    pub aim: Option<&'a Id>,
}

impl<'a> Prospect<'a> {
    /// Each power that the grant allows and that has something to offer.
    pub fn all(judge: &Judge<'a, '_, '_>, grant: Grant) -> Vec<Self> {
        let (board, actor) = (judge.board, judge.actor);
        let sheet = board.sheet(actor);
        let is_affordable = |&action: &Action| legal::pay(board, actor, grant, action).is_ok();
        let dearest = (!matches!(grant, Grant::Power { .. })).then(|| {
            [Action::Standard, Action::Move, Action::Minor]
                .into_iter()
                .find(is_affordable)
                .unwrap_or(Action::Free)
        });
        let is_armed = || sheet.powers.iter().any(|power| power.is_attack() && !power.common);
        let someone_lies = || judge.others().any(|body| !body.is_foe && !body.is_up());
        let is_sensible = |power: &Power| match power.whom {
            _ if dearest.is_some_and(|dearest| power.action > dearest) => false,
            Whom::AllyThenEnemy => false,
            _ if !power.common => true,
            Whom::Allies => someone_lies(),
            // Anyone with a weapon has better things to do than wrestle, unless it is to free a friend.
            _ => !power.is_attack() || !is_armed() || !judge.captors().is_empty(),
        };
        let usable = sheet
            .powers()
            .filter(|&(power, data)| is_sensible(data) && legal::may_use(board, actor, power, grant).is_ok());
        let mut usable: SmallVec<[PowerId; 16]> = usable.map(|(power, _)| power).collect();
        keep_best_attacks(judge, &mut usable);
        usable.into_iter().filter_map(|power| Self::new(judge, power, grant)).collect()
    }

    fn new(judge: &Judge<'a, '_, '_>, power: PowerId, grant: Grant) -> Option<Self> {
        let (board, actor) = (judge.board, judge.actor);
        let data = &*board.sheet(actor)[power];
        let (only, verb) =
            if let Grant::Power { on, verb, .. } = grant { (on, verb) } else { (None, Verb::Use) };
        let is_concerned = |body: &&Body| match data.range {
            Range::Personal => body.id == actor,
            _ if data.range.names_targets() => {
                only.is_none_or(|only| only == body.id)
                    && (body.is_foe || !data.is_attack())
                    && legal::suits(board, actor, data, body.id, 0).is_ok()
            }
            _ => {
                board.is_among(data.whom, actor, body.id)
                    && (body.id != actor || data.range.provokes() || data.whom == Whom::Party)
            }
        };
        let mut concerned = Vec::with_capacity(if data.range == Range::Personal { 1 } else { 6 });
        concerned.extend(judge.others().chain([judge.me()]).filter(is_concerned).map(|body| Concerned {
            id: body.id,
            space: body.space,
            is_foe: body.is_foe,
            mark: OnceCell::new(),
        }));
        let for_user = data.effect.iter().filter(|effect| Mark::is_apart_from_targets(effect));
        let besides: Worth = for_user.map(|effect| judge.effect(Landing::from(actor), effect, actor)).sum();
        let price = if data.usage == Usage::AtWill { 0.0 } else { THRIFT * judge.threat(actor) };
        let misses = Misses::new(judge, data);
        let mut prospect = Self { power, data, verb, concerned, misses, besides, price, origins: Vec::new() };
        if let Range::AreaBurst { radius, .. } = data.range {
            let near = prospect.near(judge, judge.me().space, judge.roam());
            let marks: SmallVec<[_; 16]> =
                near.map(|one| (one.space, prospect.mark(judge, one).in_area)).collect();
            prospect.origins = best_origins(judge, &marks, radius);
        }
        let is_promising = |one| prospect.mark(judge, one).is_promising();
        // The nearest foe is asked first, since it is the likeliest to be asked again.
        let nearest =
            prospect.concerned.iter().min_by_key(|one| (!one.is_foe, one.space.distance(judge.me().space)));
        let promises =
            besides.total() > 0.0 || nearest.into_iter().chain(&prospect.concerned).any(is_promising);
        promises.then_some(prospect)
    }

    #[inline]
    fn mark<'p>(&self, judge: &Judge<'a, '_, '_>, one: &'p Concerned<'a>) -> &'p Mark<'a> {
        one.mark.get_or_init(|| Mark::new(judge, self.power, &self.misses, judge.body(one.id), self.verb))
    }

    /// Those whom it could touch after so many steps from a space.
    #[inline]
    fn near(&self, judge: &Judge, from: Space, steps: u32) -> impl Iterator<Item = &Concerned<'a>> + Clone {
        let (actor, reach) = (judge.actor, self.data.range.longest() + steps);
        self.concerned.iter().filter(move |one| from.distance(one.space) <= reach || one.id == actor)
    }

    pub fn declare(&self, judge: &Judge, usable: &Usable) -> PowerUse {
        let pointed = match usable.at {
            Some(square) => Pointed::At(square),
            None if usable.named.is_empty() => Pointed::Around,
            None => Pointed::On(usable.named.to_vec()),
        };
        PowerUse {
            aim: usable.aim.cloned(),
            verb: self.verb,
            ..PowerUse::of(judge.actor, self.power, pointed)
        }
    }

    /// The chance that its first target is hit by 5 or more.
    pub fn hard_hit(&self, judge: &Judge<'a, '_, '_>) -> f32 {
        let from = judge.me().space;
        let lead =
            self.concerned.first().and_then(|one| self.mark(judge, one).lead(judge.board, from, Some(from)));
        lead.map_or(0.0, |lead| chance(lead.by - HARD_MARGIN))
    }
}

fn keep_best_attacks(judge: &Judge, usable: &mut SmallVec<[PowerId; 16]>) {
    let (sheet, reliance) = (judge.board.sheet(judge.actor), &judge.dossier.of(judge.actor).reliance);
    let is_own_attack = |power: &PowerId| sheet[*power].is_attack() && !sheet[*power].common;
    let mut attacks: SmallVec<[PowerId; 16]> = usable.iter().copied().filter(is_own_attack).collect();
    if attacks.len() > MOST_ATTACKS {
        attacks.sort_by(|a, b| reliance[usize::from(b.0)].total_cmp(&reliance[usize::from(a.0)]));
        usable.retain(|power| !is_own_attack(power) || attacks[..MOST_ATTACKS].contains(power));
    }
}
