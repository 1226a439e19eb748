//! Applies effects.

use std::sync::Arc;

use super::checks::Check;
use super::picks::pick_creatures;
use super::prelude::*;
use super::simple_effects::apply_simple;

pub(super) fn plugin(app: &mut App) {
    app.add_rule("affect", apply_line).add_rule("happen", apply_effect);
}

/// Where a line of effects comes from, and how that changes its damage.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Origin {
    pub user: CreatureId,
    pub cause: Cause,
    pub power: Option<PowerId>,
    pub crit: bool,
    pub advantage: bool,
    pub halvings: u8,
    pub rolling: Rolling,
    /// Striker dice and bonuses.
    pub extra: DiceExpr,
    /// Whether the line has dealt no damage yet. Only its first damage gets `extra` and the crit dice.
    pub leads: bool,
}

/// How damage is rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Rolling {
    /// Separately for each target.
    Apart,
    /// Once for all targets, through the nearest [`SharedRolls`].
    Together,
    /// The average is used.
    Average,
    /// No damage is dealt.
    Bypassed,
}

impl Origin {
    pub fn of(user: CreatureId, cause: Cause) -> Self {
        Self {
            user,
            cause,
            power: None,
            crit: false,
            advantage: false,
            halvings: 0,
            rolling: Rolling::Apart,
            extra: DiceExpr::default(),
            leads: true,
        }
    }

    /// What a test in this line can ask about.
    pub(crate) fn circumstances(&self, flow: &Flow) -> Circumstances {
        let power = self.power.map(|power| (self.user, power));
        let attack = flow.pending::<Attack>().filter(|attack| Some((attack.user, attack.power)) == power);
        let of_attack = attack.map(Attack::circumstances).unwrap_or_default();
        Circumstances { power, advantage: self.advantage, crit: self.crit, ..of_attack }
    }

    pub(super) fn without_extras(&self) -> Self {
        Self { extra: DiceExpr::default(), leads: false, ..self.clone() }
    }
}

/// A step: a line of effects is about to happen to one creature.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Affect {
    pub(crate) origin: Origin,
    pub(crate) target: CreatureId,
    pub(crate) line: Effects,
}

impl Affect {
    /// `user` does `effect` to `target`. The effect is written as in a file: `"1d6 fire"`, `"prone"`, `"push 2"`.
    pub fn parse(user: CreatureId, target: CreatureId, effect: &str) -> Result<Self, BadText> {
        Ok(Self::new(Origin::of(user, Cause::Effect), target, [effect.parse()?].into()))
    }

    pub(crate) fn new(origin: Origin, target: CreatureId, line: Effects) -> Self {
        Self { origin, target, line }
    }
}

/// Applies one line to several creatures, and rolls its damage once.
pub fn affect_together(
    flow: &mut Flow,
    origin: Origin,
    targets: impl IntoIterator<Item = CreatureId>,
    line: &Effects,
) {
    for target in targets {
        flow.then(Affect::new(Origin { rolling: Rolling::Together, ..origin.clone() }, target, line.clone()));
    }
    flow.then(SharedRolls::default());
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct ApplyEffect {
    origin: Origin,
    target: CreatureId,
    effect: Effect,
}

fn apply_line(mut step: Step<Affect>) {
    let Affect { origin, target, line } = step.clone();
    queue_effects(step.flow(), origin, target, &line);
}

pub(super) fn queue_effects(flow: &mut Flow, mut origin: Origin, target: CreatureId, line: &Effects) {
    let strayed = origin.cause == Cause::Stray;
    for effect in line.iter().filter(|effect| effect.is_harm() || !strayed).cloned() {
        let deals_damage = effect.may_damage();
        flow.then(ApplyEffect { origin: origin.clone(), target, effect });
        if deals_damage {
            origin = origin.without_extras();
        }
    }
}

fn apply_effect(mut step: Step<ApplyEffect>, board: Board) {
    let ApplyEffect { origin, target, effect } = step.clone();
    let (user, flow) = (origin.user, step.flow());
    let outlives_target = !effect.nested().is_empty() || effect == Effect::Simple(Simple::Follow);
    if board.is_dead(target) && !outlives_target {
        return;
    }
    match effect {
        Effect::Damage(damage) => roll_damage(flow, &board, &origin, target, &damage),
        Effect::HalfDamage => {
            let hit = flow.pending::<Attack>().map(|attack| attack.hit_line(&board)).unwrap_or_default();
            let damage = damage_only(&hit);
            queue_effects(flow, Origin { halvings: origin.halvings + 1, ..origin }, target, &damage);
        }
        Effect::Status(status, duration) => {
            give_status(flow, &board, &origin, ActiveStatus::new(target, status), duration)
        }
        Effect::Staged(stages) => give_in_stages(flow, &board, origin, target, &stages),
        Effect::Ends(condition) => flow.then(Cure { creature: target, condition }),
        Effect::Recharge(id) => board
            .sheet(target)
            .power_named(&id)
            .into_iter()
            .for_each(|power| flow.then(Refresh(target, power.0))),
        Effect::Use(Use { power, way: UseWay::Charging, .. }) => {
            OfferCharge::queue(flow, target, board.sheet(target).power_named(&power).map(|it| it.0), None)
        }
        Effect::Either(one, other) => ChooseLine::ask(flow, &board, origin, target, [one, other]),
        Effect::MoveBeside(gait, squares) => {
            flow.then(MoveBeside { by: user, grant: Grant::Move { gait, squares }, beside: target })
        }
        Effect::ForceBeside(..) if board.is_immune_to_power(target, &origin) => {}
        Effect::ForceBeside(force, squares) => flow.then(MoveBeside {
            by: user,
            grant: Grant::Force { victim: target, force, squares },
            beside: user,
        }),
        Effect::Aid(bonus, duration) => {
            let against = first_target(flow, user);
            let borne = ActiveStatus { against, ..ActiveStatus::new(target, Status::Bonus(bonus)) };
            against.into_iter().for_each(|_| give_status(flow, &board, &origin, borne.clone(), duration));
        }
        Effect::Adapt(amount) => adapt(flow, &board, &origin, target, amount),
        Effect::Use(usable) => {
            OfferAction::to_use(&board, &usable, user, target).into_iter().for_each(|it| flow.then(it))
        }
        Effect::Approach(approach) => {
            let (gait, squares, goes_on) = (approach.gait, approach.squares, approach.goes_on);
            flow.then(OfferApproach {
                gait,
                squares,
                goes_on,
                then: Affect::new(origin, target, approach.effects.clone()),
            })
        }
        Effect::Force(..) if board.is_immune_to_power(target, &origin) => {}
        Effect::Heal { surge, amount } => flow.roll(amount, Heal { creature: target, surge }),
        Effect::TemporaryHp(hp) => flow.then(GiveTemporaryHp(target, hp)),
        Effect::Force(force, squares) => {
            flow.then(OfferMove(user, Grant::Force { victim: target, force, squares }))
        }
        Effect::Move(gait, squares) => flow.then(OfferMove(target, Grant::Move { gait, squares })),
        Effect::Simple(simple) => apply_simple(flow, &board, &origin, target, simple),
        Effect::If { test, then, otherwise } => {
            board.note_what_is_tested(flow, &test, user, target);
            let line = if board.passes(&test, user, Some(target), origin.circumstances(flow)) {
                then
            } else {
                otherwise
            };
            queue_effects(flow, origin, target, &line);
        }
        Effect::Check(skill, dc, line) => {
            flow.roll(D20, Check { skill, dc, reward: Affect::new(origin, target, line) })
        }
        Effect::To(pick, _) => pick_creatures(flow, &board, pick, origin, target, effect),
        Effect::Secondary(ref secondary) => {
            pick_creatures(flow, &board, secondary.on, origin, target, effect)
        }
        Effect::Zone(zone) => {
            let (space, attack) =
                (board.space(target), flow.pending::<Attack>().filter(|attack| attack.user == user));
            let spread = attack.and_then(|attack| Some((attack.origin, attack.area?)));
            let (center, area) = spread.unwrap_or((space, space.grown(0)));
            flow.then(PlaceZone { user, power: origin.power, zone, origin: center, area });
        }
    }
}

/// The creature that a power under way was used on.
pub(super) fn first_target(flow: &Flow, user: CreatureId) -> Option<CreatureId> {
    flow.pending::<Attack>().filter(|attack| attack.user == user)?.targets.first().copied()
}

fn adapt(flow: &mut Flow, board: &Board, origin: &Origin, target: CreatureId, amount: i32) {
    let Some(kind) = flow.pending::<AnsweringDamage>().and_then(|damage| damage.0.iter().next()) else {
        return;
    };
    let is_earlier = |(_, lasting, active): &Active<ActiveStatus>| {
        matches!(active.status, Status::Resist(..))
            && (lasting.source, lasting.power) == (Some(origin.user), origin.power)
    };
    board.statuses(target).filter(is_earlier).for_each(|earlier| flow.then(EndEffect(earlier.0)));
    give_status(
        flow,
        board,
        origin,
        ActiveStatus::new(target, Status::Resist(amount, Against::Type(kind))),
        Duration::Fight,
    );
}

/// Gives a line's statuses their sequel. Of those that a save does not end, only the first carries it.
fn give_in_stages(flow: &mut Flow, board: &Board, origin: Origin, target: CreatureId, stages: &Arc<Stages>) {
    let mut is_first = true;
    for effect in stages.effects.iter() {
        match *effect {
            Effect::Status(ref status, duration) if duration != Duration::Fight => {
                let carries = std::mem::take(&mut is_first) || duration.is_ended_by_a_save();
                let borne = ActiveStatus {
                    stages: carries.then(|| stages.clone()),
                    ..ActiveStatus::new(target, status.clone())
                };
                give_status(flow, board, &origin, borne, duration);
            }
            _ => queue_effects(flow, origin.clone(), target, &[effect.clone()].into()),
        }
    }
}
