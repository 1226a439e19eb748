//! The effects that take no numbers.

use super::prelude::*;

pub(super) fn apply_simple(
    flow: &mut Flow,
    board: &Board,
    origin: &Origin,
    target: CreatureId,
    simple: Simple,
) {
    let turned = |way| TurnOnAlly { by: origin.user, creature: target, way };
    match simple {
        Simple::Slain => flow.then(Die(target)),
        Simple::Felled => flow.then(Fell { creature: target, keeps_temporary: false }),
        Simple::Stable => flow.then(Stabilize(target)),
        Simple::Save => Save::each(board, target).take(1).for_each(|save| flow.roll(D20, save)),
        Simple::SaveNewest => {
            Save::each(board, target).last().into_iter().for_each(|save| flow.roll(D20, save))
        }
        Simple::SaveAll => Save::each(board, target).for_each(|save| flow.roll(D20, save)),
        Simple::SaveOngoing => {
            Save::against_ongoing(board, target).into_iter().for_each(|save| flow.roll(D20, save))
        }
        Simple::Charge => {
            OfferCharge::queue(flow, target, board.sheet(target).melee_basic().map(|it| it.0), None)
        }
        Simple::Charged => {
            let power = board.sheet(origin.user).melee_basic().map(|it| it.0);
            OfferCharge::queue(flow, origin.user, power, Some(target))
        }
        Simple::AttacksAlly => flow.then(turned(ForcedAttack::Any)),
        Simple::AttacksAllyInMelee => flow.then(turned(ForcedAttack::Melee)),
        Simple::AttacksNearestAlly => flow.then(turned(ForcedAttack::OnNearest)),
        Simple::JoinsAttack | Simple::JoinsAttackInMelee => {
            let which =
                if simple == Simple::JoinsAttack { WhichPower::AnyBasic } else { WhichPower::MeleeBasic };
            if let Some(on) = first_target(flow, origin.user).filter(|&on| on != target) {
                flow.then(OfferAction::of(target, Grant::Power { which, on: Some(on), verb: Verb::Use }));
            }
        }
        Simple::DrawsAttack => redirect(flow, origin.user, target),
        Simple::LosesSurge => flow.then(LoseSurge(target)),
        Simple::Reroll => flow.roll(D20, Reroll(origin.user)),
        Simple::MeleeBasicAttack => flow.then(OfferAction::of(
            target,
            Grant::Power { which: WhichPower::MeleeBasic, on: None, verb: Verb::Use },
        )),
        Simple::StandardAction | Simple::MoveAction => {
            let most = if simple == Simple::MoveAction { Action::Move } else { Action::Standard };
            flow.then(OfferAction::of(target, Grant::Action { least: most, most }))
        }
        Simple::BasicAttack => flow.then(OfferBasicAttack(target)),
        Simple::Follow => flow.then(Follow { follower: origin.user, leader: target }),
        Simple::SecondWind => {
            let own = board.sheet(target).power_named(&simple.to_string());
            if let Some((power, _)) =
                own.filter(|&(power, _)| legal::uses_left(board, target, power) != Some(0))
            {
                flow.then(SpendPower(target, power));
                flow.roll(0, Heal { creature: target, surge: true });
            }
        }
        Simple::AidAttack | Simple::AidDefense => {
            let Some(&[ally, enemy]) = flow.pending::<Attack>().map(|attack| &attack.targets[..]) else {
                return;
            };
            if ally == target {
                let stat = if simple == Simple::AidAttack { Stat::Attack } else { Stat::Defenses };
                let bonus = Status::Bonus(Bonus { by: 2, stat, kind: None });
                let active = ActiveStatus { against: Some(enemy), ..ActiveStatus::new(ally, bonus) };
                let duration = Duration::Until(Edge::TurnEnd, Party::User);
                flow.then(Inflict {
                    borne: active,
                    source: Some(origin.user),
                    power: origin.power,
                    duration,
                });
            }
        }
    }
}
