//! Checks that the creatures of a save, which may have been edited, are in a possible state.

use super::Fight;
use crate::dice::MAX_NUMBER;
use crate::model::{Condition, CreatureId, Health, Presence, Start, counted};
use crate::rules::{Board, BoardIndex, FATAL_STRIKES, is_collapsing, is_move_under_way};

impl Fight {
    pub(super) fn check_state(&mut self) -> Result<(), String> {
        let (world, scenario) = (&self.engine.world, self.scenario.clone());
        if let Some(creature) = world.resource::<BoardIndex>().missing_creature() {
            return Err(format!("{} is missing, repeated or incomplete", scenario.cast.name(creature)));
        }
        let may_overlap = is_move_under_way(&self.engine.flow);
        let collapsing: Vec<_> =
            scenario.cast.ids().filter(|&it| is_collapsing(&self.engine.flow, it)).collect();
        let (board, ask) = self.view();
        for (creature, start) in board.cast().ids().zip(&scenario.starts) {
            let fault = fault_in_place(&board, creature, may_overlap)
                .or_else(|| fault_in_health(&board, creature, start, collapsing.contains(&creature)));
            if let Some(fault) = fault {
                return Err(format!("{} {fault}", board.cast().name(creature)));
            }
        }
        match ask.filter(|ask| ask.offer.optional && !board.is_present(ask.creature)) {
            Some(ask) => {
                Err(format!("{} is asked to act, but is not on the board", board.cast().name(ask.creature)))
            }
            None => Ok(()),
        }
    }
}

fn fault_in_place(board: &Board, creature: CreatureId, may_overlap: bool) -> Option<String> {
    let (space, side) = (board.space(creature), board.sheet(creature).size.side());
    if !(side.saturating_sub(1).max(1)..=side).contains(&space.side) {
        return Some("is the wrong size".into());
    }
    if !board.map().contains(space.at) || !board.map().fits(space) {
        return Some(format!("is at {}, which is in a wall or off the map", space.at));
    }
    let mut others =
        board.cast().ids().take_while(|&other| other != creature).filter(|&other| board.is_present(other));
    let other = others
        .find(|&other| board.is_present(creature) && !may_overlap && board.space(other).overlaps(space))?;
    Some(format!("shares {} with {}", space.at, board.cast().name(other)))
}

fn fault_in_health(
    board: &Board,
    creature: CreatureId,
    start: &Start,
    is_collapsing: bool,
) -> Option<String> {
    let (sheet, &Health { hp, temporary, surges, strikes, presence, .. }) =
        (board.sheet(creature), board.health(creature));
    let is_dead = presence == Presence::Dead;
    let is_settled = !is_dead && !is_collapsing;
    Some(if hp > sheet.max_hp {
        format!("has {hp} hit points, out of {}", sheet.max_hp)
    } else if is_dead && hp > 0 {
        format!("is dead with {hp} hit points")
    } else if is_settled && (hp <= sheet.death_threshold() || strikes >= FATAL_STRIKES) {
        format!("is alive with {hp} hit points and {}", counted(strikes.into(), "failed death save"))
    } else if is_settled && hp <= 0 && !board.has(creature, Condition::Dying) {
        format!("has {hp} hit points, but is not dying")
    } else if !(0..=MAX_NUMBER).contains(&temporary) || surges > sheet.surges || strikes > FATAL_STRIKES {
        "has more or fewer temporary hit points, surges or failed death saves than it can".into()
    } else if matches!(presence, Presence::Awaited(_)) && presence != start.presence {
        "is awaited in a round that the scenario does not give".into()
    } else {
        return None;
    })
}
