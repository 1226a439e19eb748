//! A player plans all their moves for a movement phase, in any order, and then confirms them.

use std::convert::Infallible;

use serde::{Deserialize, Serialize};

use super::{Game, Seat};
use crate::engine::QuestionKind;
use crate::fight::Fight;
use crate::model::{Act, CreatureId, LegalAction, Order, Refusal, Route};
use crate::variants::movement::PhasePlace;

#[derive(Clone, Serialize, Deserialize)]
pub struct MovePlan {
    round: u32,
    /// The monsters that have yet to move, in the order in which they will.
    #[serde(rename = "marchers")]
    pub moves: Vec<PlannedMove>,
    /// Whose move is being planned.
    pub picked: CreatureId,
    is_confirmed: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PlannedMove {
    pub creature: CreatureId,
    #[serde(serialize_with = "write_order", deserialize_with = "read_order")]
    pub order: Order,
    pub route: Option<Route>,
}

fn write_order<S: serde::Serializer>(order: &Order, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(order)
}

fn read_order<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Order, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
}

impl MovePlan {
    /// The moves that have been planned so far.
    pub fn planned(&self) -> impl Iterator<Item = &PlannedMove> {
        self.moves.iter().filter(|planned_move| planned_move.order != Order::Pass)
    }

    /// Calls `look` with the fight as it will be when this monster is asked, if nothing gets in the way.
    pub(super) fn when_asked<T>(
        &self,
        fight: &mut Fight,
        creature: CreatureId,
        look: impl FnOnce(&mut Fight) -> T,
    ) -> T {
        let earlier = self.moves.iter().take_while(|planned_move| planned_move.creature != creature);
        let ends = earlier.filter_map(|planned_move| {
            Some((planned_move.creature, *planned_move.route.as_ref()?.path.last()?))
        });
        fight.with_asked(creature, &ends.collect::<Vec<_>>(), look)
    }

    fn route_of(
        &self,
        fight: &mut Fight,
        creature: CreatureId,
        order: &Order,
    ) -> Result<Option<Route>, Refusal> {
        let answer =
            self.when_asked(fight, creature, |fight| fight.check(order)).map_err(|illegal| illegal.why)?;
        Ok(if let Some(LegalAction { act: Act::Move(route), .. }) = answer.deed() {
            Some(route)
        } else {
            None
        })
    }

    /// Finds each route afresh. A monster whose move can no longer be made stays where it is.
    fn revise(&mut self, fight: &mut Fight) {
        for index in 0..self.moves.len() {
            let PlannedMove { creature, order, .. } = self.moves[index].clone();
            let (order, route) =
                self.route_of(fight, creature, &order).map_or((Order::Pass, None), |route| (order, route));
            self.moves[index] = PlannedMove { creature, order, route };
        }
    }
}

impl Game {
    fn is_in_phase(&self) -> bool {
        self.fight.question().is_some_and(|ask| ask.kind == QuestionKind::GroupMove)
    }

    /// The plan that the player who is asked is working on, if any.
    pub fn move_plan(&self) -> Option<&MovePlan> {
        self.plan.as_ref().filter(|plan| !plan.is_confirmed && self.is_in_phase())
    }

    pub fn pick_mover(&mut self, creature: CreatureId) {
        let plan = self.plan.as_mut().filter(|plan| plan.moves.iter().any(|one| one.creature == creature));
        plan.into_iter().for_each(|plan| plan.picked = creature);
    }

    /// Sets the move of the picked monster, and picks the next.
    pub fn plan_move(&mut self, order: &Order) -> Result<(), Refusal> {
        let mut plan = self.move_plan().ok_or("no moves are being planned")?.clone();
        plan.route_of(&mut self.fight, plan.picked, order)?;
        let place =
            plan.moves.iter().position(|planned_move| planned_move.creature == plan.picked).unwrap_or(0);
        plan.moves[place].order = order.clone();
        plan.picked = plan.moves.get(place + 1).map_or(plan.picked, |next| next.creature);
        self.undoably(|game| {
            game.plan = Some(plan);
            Ok(())
        })
    }

    pub fn confirm_moves(&mut self) {
        let Ok(()) = self.undoably(|game| {
            game.plan.iter_mut().for_each(|plan| plan.is_confirmed = true);
            Ok::<(), Infallible>(())
        });
    }

    /// The confirmed move of the monster that is asked.
    pub(super) fn confirmed_move(&self) -> Option<Order> {
        let plan = self.plan.as_ref().filter(|plan| plan.is_confirmed && self.is_in_phase())?;
        Some(plan.moves.first()?.order.clone())
    }

    /// Starts a plan when a player is first asked, and drops monsters from it as they move. If a confirmed move has
    /// become impossible, the rest go back to the player.
    pub(super) fn update_move_plan(&mut self) {
        if !self.is_in_phase() {
            return;
        }
        let (seat, world) = (self.asked(), &mut self.fight.engine.world);
        let mut places = world.query::<(&PhasePlace, &CreatureId)>();
        let order: Vec<CreatureId> = places.iter(world).sort::<&PhasePlace>().map(|mover| *mover.1).collect();
        let (board, Some(ask)) = self.fight.view() else { return };
        let (asked, round) = (ask.creature, board.round());
        let old = self.plan.take().filter(|plan| plan.round == round);
        if !matches!(seat, Some(Seat::Person(_))) {
            return;
        }
        let planned = |creature| old.iter().flat_map(|old| &old.moves).find(|one| one.creature == creature);
        // Another seat's monster may move anywhere, so a plan ends where one comes in the order.
        let later = order.into_iter().skip_while(|&creature| creature != asked).skip(1);
        let moves = (std::iter::once(asked).chain(later.filter(|&creature| board.can_act(creature))))
            .take_while(|&creature| Some(self.table.seat_of(&board, creature)) == seat)
            .map(|creature| {
                planned(creature).cloned().unwrap_or(PlannedMove {
                    creature,
                    order: Order::Pass,
                    route: None,
                })
            });
        let moves: Vec<PlannedMove> = moves.collect();
        let is_among =
            |picked: &CreatureId| moves.iter().any(|planned_move| planned_move.creature == *picked);
        let picked = old.as_ref().map(|old| old.picked).filter(is_among).unwrap_or(asked);
        let was_confirmed = old.as_ref().is_some_and(|old| old.is_confirmed) && planned(asked).is_some();
        let is_confirmed = was_confirmed && self.fight.check(&moves[0].order).is_ok();
        let mut plan =
            MovePlan { round, moves, picked: if was_confirmed { asked } else { picked }, is_confirmed };
        if !is_confirmed {
            plan.revise(&mut self.fight);
        }
        self.plan = Some(plan);
    }
}
