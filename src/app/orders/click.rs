//! Which order a click on the board stands for.

use super::approach;
use super::selection::{Selection, Tool};
use crate::app::view::center;
use crate::engine::Ask;
use crate::grid::{Area, Square};
use crate::model::{
    Action, CreatureId, Gait, Grant, Order, Pointed, Power, PowerId, PowerUse, Range, Refusal, Usage, Verb,
};
use crate::rules::{Board, legal};

/// A square, and the creature that can be seen in it.
pub type PointedAt = (Square, Option<CreatureId>);

pub struct ClickOrder {
    pub order: Result<Order, Refusal>,
    /// A target that a click would add to those named, without giving the order yet.
    pub adds: Option<(PowerId, CreatureId)>,
    /// The attack that follows, if the order is a walk into reach.
    pub then: Option<PowerUse>,
}

impl ClickOrder {
    fn checked(board: &Board, ask: &Ask, order: Order) -> Self {
        Self { order: legal::check(board, ask, &order).map(|_| order), adds: None, then: None }
    }
}

/// `None` if a click there would mean nothing.
pub fn order_at(
    board: &Board,
    ask: &Ask,
    selection: &Selection,
    pointing: Option<PointedAt>,
) -> Option<ClickOrder> {
    let (actor, Some(grant)) = (ask.creature, ask.offer.grant) else {
        let pointed = pointing?.1?;
        let choice =
            ask.offer.choices.iter().find(|choice| choice.creature(board.cast()) == Some(pointed))?;
        return Some(ClickOrder::checked(board, ask, Order::Say(choice.words.clone())));
    };
    let moves_only =
        matches!(grant, Grant::Move { .. } | Grant::Force { .. } | Grant::Action { most: Action::Move, .. });
    match (selection.tool, pointing) {
        (Tool::Power(power), _) => {
            let here = with_power(board, ask, selection, power, pointing)?;
            let target =
                pointing.and_then(|it| it.1).filter(|_| here.order.is_err() && selection.named.is_empty());
            Some(
                target
                    .and_then(|target| walk_and_strike(board, ask, selection, power, target))
                    .unwrap_or(here),
            )
        }
        (Tool::Gait(Gait::Charge), Some((_, Some(target)))) => Some(charge(board, ask, selection, target)),
        (Tool::Gait(Gait::Charge) | Tool::Ready(_), _) | (_, None) => None,
        // A dominated creature is no friend of its controller, but must not attack itself.
        (Tool::Auto, Some((_, Some(target))))
            if !moves_only && !board.cast().is_friend(board.controller(actor), target) && target != actor =>
        {
            default_attack(board, ask, selection, target)
        }
        (_, Some((square, creature))) => {
            let mover = if let Grant::Force { victim, .. } = grant { victim } else { actor };
            let is_elsewhere =
                creature.is_none() || (creature == Some(mover) && square != board.space(mover).at);
            let mut squares = selection.waypoints.clone();
            squares.extend(Some(square).filter(|square| selection.waypoints.last() != Some(square)));
            let order = match selection.tool {
                Tool::Gait(gait) => Order::Move(gait, squares),
                _ => safe_shift(board, ask, square)
                    .filter(|_| selection.waypoints.is_empty())
                    .unwrap_or(Order::Move(Gait::Walk, squares)),
            };
            (is_elsewhere && !matches!(grant, Grant::Power { .. }))
                .then(|| ClickOrder::checked(board, ask, order))
        }
    }
}

/// A shift to that square, if one gets there and a walk would provoke.
pub fn safe_shift(board: &Board, ask: &Ask, square: Square) -> Option<Order> {
    let actor = ask.creature;
    let order = Order::Move(Gait::Shift, vec![square]);

    let is_adjacent = board.space(actor).at.distance(square) == 1;
    (is_adjacent && is_guarded(board, actor) && legal::check(board, ask, &order).is_ok()).then_some(order)
}

/// The use with the chosen aim, if that fits it.
pub fn aimed(board: &Board, declared: PowerUse, selection: &Selection) -> PowerUse {
    let aim = board.aims(declared.user).find(|aim| Some(&aim.id) == selection.aim.as_ref());
    let first = match &declared.pointed {
        Pointed::On(named) => named.first().copied(),
        _ => legal::targets(board, &declared).first().copied(),
    };
    let fitting = aim
        .zip(first)
        .filter(|&(aim, target)| legal::may_aim(board, declared.user, declared.power, target, aim).is_ok());
    PowerUse { aim: fitting.map(|fitting| fitting.0.id.clone()), ..declared }
}

fn declare(
    board: &Board,
    ask: &Ask,
    selection: &Selection,
    power: PowerId,
    pointed: Pointed<CreatureId>,
) -> ClickOrder {
    let verb = if let Some(Grant::Power { verb, .. }) = ask.offer.grant { verb } else { Verb::CoupDeGrace };
    let declared = aimed(board, PowerUse { verb, ..PowerUse::of(ask.creature, power, pointed) }, selection);
    // Where a coup de grace is allowed, there is no reason not to make it one.
    let best = ClickOrder::checked(board, ask, legal::order_for(board, &declared));
    if best.order.is_ok() || verb != Verb::CoupDeGrace {
        return best;
    }
    ClickOrder::checked(board, ask, legal::order_for(board, &PowerUse { verb: Verb::Use, ..declared }))
}

fn with_power(
    board: &Board,
    ask: &Ask,
    selection: &Selection,
    power: PowerId,
    pointing: Option<PointedAt>,
) -> Option<ClickOrder> {
    let actor = ask.creature;
    let (data, from) = (&board.sheet(actor)[power], board.space(actor));
    let pointed = match data.range {
        Range::Personal | Range::CloseBurst(_) => Pointed::Around,
        Range::AreaBurst { .. } => Pointed::At(pointing?.0),
        Range::CloseBlast(size) => {
            let toward = center(pointing?.0);
            let miss = |&corner: &Square| (center(corner) + (size as f32 - 1.0) / 2.0).distance(toward);
            Pointed::At(Area::blasts_around(from, size).min_by(|a, b| miss(a).total_cmp(&miss(b)))?)
        }
        Range::Melee(_) | Range::Ranged { .. } | Range::Close(_) => {
            let (target, mut named) = (pointing?.1?, selection.named.clone());
            if !named.contains(&target) {
                let may_name = |other, index| legal::may_name(board, actor, from, data, other, index).is_ok();
                named.push(target);
                let mut others =
                    board.known_to(board.controller(actor)).filter(|other| !named.contains(other));
                let has_another = others.any(|other| {
                    may_name(other, named.len()) && (!data.is_attack() || board.are_enemies(actor, other))
                });
                if named.len() < data.targets.into() && may_name(target, named.len() - 1) && has_another {
                    let so_far = declare(board, ask, selection, power, Pointed::On(named));
                    return Some(ClickOrder { adds: Some((power, target)), ..so_far });
                }
            }
            Pointed::On(named)
        }
    };
    Some(declare(board, ask, selection, power, pointed))
}

fn walk_and_strike(
    board: &Board,
    ask: &Ask,
    selection: &Selection,
    power: PowerId,
    target: CreatureId,
) -> Option<ClickOrder> {
    let (actor, data) = (ask.creature, &board.sheet(ask.creature)[power]);
    let is_attack = data.is_attack() && data.range.names_targets() && board.are_enemies(actor, target);
    let square =
        approach::best_square(board, (actor, ask.offer.grant.filter(|_| is_attack)?), power, target)?;
    let order = safe_shift(board, ask, square).unwrap_or(Order::Move(Gait::Walk, vec![square]));
    let blow = aimed(board, PowerUse::of(actor, power, Pointed::On(vec![target])), selection);
    Some(ClickOrder { then: Some(blow), ..ClickOrder::checked(board, ask, order) })
}

fn charge(board: &Board, ask: &Ask, selection: &Selection, target: CreatureId) -> ClickOrder {
    let to_order = |aim| Order::Charge { target: board.sheet(target).id.clone(), to: None, aim };
    let order = |aim| ClickOrder::checked(board, ask, to_order(aim));
    Some(order(selection.aim.clone())).filter(|aimed| aimed.order.is_ok()).unwrap_or_else(|| order(None))
}

/// The first at-will attack that reaches, preferring one that does not provoke; failing that, a walk into reach, or
/// a charge.
fn default_attack(board: &Board, ask: &Ask, selection: &Selection, target: CreatureId) -> Option<ClickOrder> {
    let actor = ask.creature;
    let plain = |power: &Power| {
        !power.common
            && power.is_attack()
            && power.usage == Usage::AtWill
            && power.range.names_targets()
            && !power.is_triggered()
    };
    let only = if let Some(Grant::Power { which, .. }) = ask.offer.grant { Some(which) } else { None };
    let fits = |id, power: &Power| {
        only.map_or(plain(power), |which| which.covers(id, power) && power.range.names_targets())
    };
    let mut powers: Vec<_> = board.sheet(actor).powers().filter(|&(id, power)| fits(id, power)).collect();
    let guarded = is_guarded(board, actor);
    powers.sort_by_key(|(_, power)| guarded && power.range.provokes());
    let attack = |&(power, _): &_| declare(board, ask, selection, power, Pointed::On(vec![target]));
    let mut tries: Vec<ClickOrder> = powers.iter().map(attack).collect();
    if tries.iter().all(|click| click.order.is_err()) {
        tries.extend(
            powers.iter().find_map(|&(power, _)| walk_and_strike(board, ask, selection, power, target)),
        );
    }
    tries.extend(only.is_none().then(|| charge(board, ask, selection, target)));
    let best = tries.iter().position(|click| click.order.is_ok()).unwrap_or(0);
    tries.into_iter().nth(best)
}

/// Whether an enemy that it can see would get an opportunity attack.
fn is_guarded(board: &Board, actor: CreatureId) -> bool {
    board.provoked_by(actor).any(|enemy| !board.is_hidden_from(enemy, board.controller(actor)))
}
