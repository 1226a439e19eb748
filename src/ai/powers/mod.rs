//! Scores one power from any square. What does not depend on the square is worked out once.

mod bursts;
mod uses;

use std::cell::OnceCell;

use smallvec::SmallVec;
pub use uses::GoalArea;

use self::bursts::best_origins;
use super::chance;
use super::effect_value::{EffectSource, Value};
use super::evaluator::{Evaluator, Tactics, Unit};
use super::miss_costs::MissCosts;
use super::target_score::TargetScore;
use crate::grid::{Space, Square};
use crate::model::{
    Action, CreatureId, Grant, Id, Pointed, Power, PowerId, PowerUse, Range, Usage, Verb, Whom,
};
use crate::rules::legal;
use crate::variants::common::HARD_MARGIN;

/// The cost of spending a limited power, as a share of a round's damage.
const LIMITED_USE_COST: f32 = 0.3;
/// How many of its own attacks a creature considers. Each is scored against every enemy, from every square.
const MOST_ATTACKS: usize = 8;

pub struct PowerScorer<'a> {
    power: PowerId,
    pub data: &'a Power,
    verb: Verb,
    targets: Vec<PossibleTarget<'a>>,
    misses: MissCosts,
    /// The value of what it does for its user and those nearby, whoever the target is.
    self_value: Value,
    /// The cost of using it up.
    price: f32,
    /// For an area burst: the best squares to center it on, best first.
    origins: Vec<(Value, Square)>,
}

/// Most possible targets are out of range, so each one's score is worked out when first needed.
struct PossibleTarget<'a> {
    id: CreatureId,
    space: Space,
    is_foe: bool,
    score: OnceCell<TargetScore<'a>>,
}

/// One way to use a power.
#[derive(Clone, Default)]
pub struct ScoredUse<'a> {
    pub value: Value,
    pub named: SmallVec<[CreatureId; 4]>,
    pub at: Option<Square>,
    pub aim: Option<&'a Id>,
}

impl<'a> PowerScorer<'a> {
    /// A scorer for each power that the grant allows and that could do any good, but for those that only defend.
    pub fn all(eval: &Evaluator<'a, '_, '_>, grant: Grant) -> Vec<Self> {
        Self::some(eval, grant, |power| !only_defends(power))
    }

    /// Total defense and the like, which win no fight.
    pub fn defenses(eval: &Evaluator<'a, '_, '_>, grant: Grant) -> Vec<Self> {
        Self::some(eval, grant, only_defends)
    }

    fn some(eval: &Evaluator<'a, '_, '_>, grant: Grant, is_wanted: impl Fn(&Power) -> bool) -> Vec<Self> {
        let (board, actor) = (eval.board, eval.actor);
        let sheet = board.sheet(actor);
        let is_affordable = |&action: &Action| legal::pay(board, actor, grant, action).is_ok();
        let largest = (!matches!(grant, Grant::Power { .. })).then(|| {
            [Action::Standard, Action::Move, Action::Minor]
                .into_iter()
                .find(is_affordable)
                .unwrap_or(Action::Free)
        });
        let is_basic = eval.tactics == Tactics::Basic;
        let is_armed = || sheet.powers.iter().any(|power| power.is_attack() && !power.common);
        let is_ally_down = || eval.others().any(|unit| !unit.is_foe && !unit.is_up());
        let is_sensible = |power: &Power| match power.whom {
            _ if !is_wanted(power) => false,
            _ if largest.is_some_and(|largest| power.action > largest) => false,
            Whom::AllyThenEnemy => false,
            _ if !power.common => true,
            Whom::Allies => is_ally_down(),
            // Second wind, which basic tactics keep until they are bloodied.
            _ if power.range == Range::Personal && power.usage != Usage::AtWill && is_basic => {
                board.is_bloodied(actor)
            }
            // An armed creature grabs or bull rushes only to free an ally.
            _ => !power.is_attack() || !is_armed() || !eval.enemy_grabbers().is_empty(),
        };
        let usable = sheet
            .powers()
            .filter(|&(power, data)| is_sensible(data) && legal::may_use(board, actor, power, grant).is_ok());
        let mut usable: SmallVec<[PowerId; 16]> = usable.map(|(power, _)| power).collect();
        keep_best_attacks(eval, &mut usable);
        usable.into_iter().filter_map(|power| Self::new(eval, power, grant)).collect()
    }

    fn new(eval: &Evaluator<'a, '_, '_>, power: PowerId, grant: Grant) -> Option<Self> {
        let (board, actor) = (eval.board, eval.actor);
        let data = &*board.sheet(actor)[power];
        let (only, verb) =
            if let Grant::Power { on, verb, .. } = grant { (on, verb) } else { (None, Verb::Use) };
        let could_be_target = |unit: &&Unit| match data.range {
            Range::Personal => unit.id == actor,
            _ if data.range.names_targets() => {
                only.is_none_or(|only| only == unit.id)
                    && (unit.is_foe || !data.is_attack())
                    && legal::suits(board, actor, data, unit.id, 0).is_ok()
            }
            _ => {
                board.is_among(data.whom, actor, unit.id)
                    && (unit.id != actor || data.range.provokes() || data.whom == Whom::Party)
                    && legal::qualifies(board, actor, data, unit.id).is_ok()
            }
        };
        let mut targets = Vec::with_capacity(if data.range == Range::Personal { 1 } else { 6 });
        targets.extend(eval.others().chain([eval.me()]).filter(could_be_target).map(|unit| PossibleTarget {
            id: unit.id,
            space: unit.space,
            is_foe: unit.is_foe,
            score: OnceCell::new(),
        }));
        let for_user = data.effect.iter().filter(|effect| TargetScore::is_apart_from_targets(effect));
        let self_value: Value =
            for_user.map(|effect| eval.effect(EffectSource::from(actor), effect, actor)).sum();
        let price = if data.usage == Usage::AtWill { 0.0 } else { LIMITED_USE_COST * eval.threat(actor) };
        let misses = MissCosts::new(eval, data);
        let mut scorer = Self { power, data, verb, targets, misses, self_value, price, origins: Vec::new() };
        if let Range::AreaBurst { radius, .. } = data.range {
            let near = scorer.near(eval, eval.me().space, eval.move_range());
            let scores: SmallVec<[_; 16]> =
                near.map(|one| (one.space, scorer.score(eval, one).in_area)).collect();
            scorer.origins = best_origins(eval, &scores, radius);
        }
        let is_promising = |one| scorer.score(eval, one).is_promising(eval);
        // The nearest foe is asked first, since it is the likeliest to be asked again.
        let nearest =
            scorer.targets.iter().min_by_key(|one| (!one.is_foe, one.space.distance(eval.me().space)));
        let promises = self_value.total() > 0.0
            || (eval.tactics == Tactics::Basic && data.is_attack())
            || nearest.into_iter().chain(&scorer.targets).any(is_promising);
        promises.then_some(scorer)
    }

    #[inline]
    fn score<'p>(&self, eval: &Evaluator<'a, '_, '_>, one: &'p PossibleTarget<'a>) -> &'p TargetScore<'a> {
        one.score
            .get_or_init(|| TargetScore::new(eval, self.power, &self.misses, eval.unit(one.id), self.verb))
    }

    /// The possible targets in range after so many steps from a space.
    #[inline]
    fn near(
        &self,
        eval: &Evaluator,
        from: Space,
        steps: u32,
    ) -> impl Iterator<Item = &PossibleTarget<'a>> + Clone {
        let (actor, reach) = (eval.actor, self.data.range.longest() + steps);
        self.targets.iter().filter(move |one| from.distance(one.space) <= reach || one.id == actor)
    }

    pub fn declare(&self, eval: &Evaluator, usable: &ScoredUse) -> PowerUse {
        let pointed = match usable.at {
            Some(square) => Pointed::At(square),
            None if usable.named.is_empty() => Pointed::Around,
            None => Pointed::On(usable.named.to_vec()),
        };
        PowerUse {
            aim: usable.aim.cloned(),
            verb: self.verb,
            ..PowerUse::of(eval.actor, self.power, pointed)
        }
    }

    /// The chance that its first target is hit by 5 or more.
    pub fn hard_hit(&self, eval: &Evaluator<'a, '_, '_>) -> f32 {
        let from = eval.me().space;
        let lead =
            self.targets.first().and_then(|one| self.score(eval, one).lead(eval.board, from, Some(from)));
        lead.map_or(0.0, |lead| chance(lead.by - HARD_MARGIN))
    }
}

fn only_defends(power: &Power) -> bool {
    power.common && power.range == Range::Personal && power.usage == Usage::AtWill
}

fn keep_best_attacks(eval: &Evaluator, usable: &mut SmallVec<[PowerId; 16]>) {
    let (sheet, power_shares) = (eval.board.sheet(eval.actor), &eval.estimates.of(eval.actor).power_shares);
    let is_own_attack = |power: &PowerId| sheet[*power].is_attack() && !sheet[*power].common;
    let mut attacks: SmallVec<[PowerId; 16]> = usable.iter().copied().filter(is_own_attack).collect();
    if attacks.len() > MOST_ATTACKS {
        attacks.sort_by(|a, b| power_shares[usize::from(b.0)].total_cmp(&power_shares[usize::from(a.0)]));
        usable.retain(|power| !is_own_attack(power) || attacks[..MOST_ATTACKS].contains(power));
    }
}
