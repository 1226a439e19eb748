//! Where one click on an enemy that is out of reach walks to.

use crate::grid::{Square, flanks};
use crate::model::{CreatureId, Gait, Grant, PowerId};
use crate::rules::{Board, legal};

/// Where to walk to use a power on a target: the safest square, then one that flanks, then the nearest.
pub fn best_square(
    board: &Board,
    (user, grant): (CreatureId, Grant),
    power: PowerId,
    target: CreatureId,
) -> Option<Square> {
    let mobility = legal::Mobility::granted(board, user, grant, Gait::Walk).ok()?;
    let (data, mut left) = (&board.sheet(user)[power], board.actions(user).clone());
    let paid = mobility.payment?;
    left.set_count(paid, left.count(paid) - 1);
    let has_one_action = board.round() == 0 || board.conditions(user).forbids_reactions();
    if has_one_action
        || left.payment(data.action).is_none()
        || legal::may_use(board, user, power, grant).is_err()
    {
        return None;
    }
    let (flood, partners) = (mobility.flood(board), board.flanking_partners(user, target));
    let enemies: Vec<CreatureId> =
        board.known_to(board.controller(user)).filter(|&other| board.are_enemies(other, user)).collect();
    let space = |square| mobility.start.moved_to(square);
    let rank = |&square: &Square| {
        let is_beside = |&&enemy: &&CreatureId| board.space(enemy).distance(space(square)) == 1;
        let guards = if data.range.provokes() { enemies.iter().filter(is_beside).count() as u32 } else { 0 };
        let is_flanking = partners.iter().any(|&ally| flanks(space(square), ally, board.space(target)));
        let aside = (square.x - mobility.start.at.x).abs() + (square.y - mobility.start.at.y).abs();
        (flood.risk(square).map(|risk| risk + guards), !is_flanking, flood.cost(square), aside, square)
    };
    let in_reach = |&square: &Square| legal::may_name(board, user, space(square), data, target, 0).is_ok();
    mobility.stops(board, &flood).into_iter().filter(in_reach).min_by_key(rank)
}
