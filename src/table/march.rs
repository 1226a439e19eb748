//! A person lays out all their moves for a movement phase, in any order, and then confirms them.

use std::convert::Infallible;

use super::{Game, Seat};
use crate::{fight::Fight, rules::prelude::*, variants::movement::PhasePlace};

#[derive(Clone, Serialize, Deserialize)]
pub struct March {
    round: u32,
    /// Those who are still to move, in the order in which they will.
    pub marchers: Vec<Marcher>,
    /// Whose move is being laid out.
    pub picked: CreatureId,
    is_confirmed: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Marcher {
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

impl March {
    /// The moves that have been laid out so far.
    pub fn laid_out(&self) -> impl Iterator<Item = &Marcher> {
        self.marchers.iter().filter(|marcher| marcher.order != Order::Pass)
    }

    /// Lends the fight as it will stand when this monster is asked, if nothing gets in the way.
    pub(super) fn when_asked<T>(
        &self,
        fight: &mut Fight,
        creature: CreatureId,
        look: impl FnOnce(&mut Fight) -> T,
    ) -> T {
        let earlier = self.marchers.iter().take_while(|marcher| marcher.creature != creature);
        let ends =
            earlier.filter_map(|marcher| Some((marcher.creature, *marcher.route.as_ref()?.path.last()?)));
        fight.asking(creature, &ends.collect::<Vec<_>>(), look)
    }

    fn route_of(
        &self,
        fight: &mut Fight,
        creature: CreatureId,
        order: &Order,
    ) -> Result<Option<Route>, Refusal> {
        let answer =
            self.when_asked(fight, creature, |fight| fight.check(order)).map_err(|illegal| illegal.why)?;
        Ok(if let Some(Deed { act: Act::Move(route), .. }) = answer.deed() { Some(route) } else { None })
    }

    /// Finds each route afresh. A monster whose move can no longer be made stays where it is.
    fn revise(&mut self, fight: &mut Fight) {
        for index in 0..self.marchers.len() {
            let Marcher { creature, order, .. } = self.marchers[index].clone();
            let (order, route) =
                self.route_of(fight, creature, &order).map_or((Order::Pass, None), |route| (order, route));
            self.marchers[index] = Marcher { creature, order, route };
        }
    }
}

impl Game {
    fn is_in_phase(&self) -> bool {
        self.fight.question().is_some_and(|ask| ask.kind == QuestionKind::GroupMove)
    }

    /// The moves that are being laid out, if that is what the person who is asked is doing.
    pub fn draft(&self) -> Option<&March> {
        self.march.as_ref().filter(|march| !march.is_confirmed && self.is_in_phase())
    }

    pub fn pick_marcher(&mut self, creature: CreatureId) {
        let march =
            self.march.as_mut().filter(|march| march.marchers.iter().any(|one| one.creature == creature));
        march.into_iter().for_each(|march| march.picked = creature);
    }

    /// Lays out the move of the monster that is picked, and picks the next.
    pub fn lay_out(&mut self, order: &Order) -> Result<(), Refusal> {
        let mut march = self.draft().ok_or("no moves are being laid out")?.clone();
        march.route_of(&mut self.fight, march.picked, order)?;
        let place = march.marchers.iter().position(|marcher| marcher.creature == march.picked).unwrap_or(0);
        march.marchers[place].order = order.clone();
        march.picked = march.marchers.get(place + 1).map_or(march.picked, |next| next.creature);
        self.undoably(|game| {
            game.march = Some(march);
            Ok(())
        })
    }

    pub fn confirm_march(&mut self) {
        let Ok(()) = self.undoably(|game| {
            game.march.iter_mut().for_each(|march| march.is_confirmed = true);
            Ok::<(), Infallible>(())
        });
    }

    /// The confirmed move of the monster that is asked.
    pub(super) fn marching_order(&self) -> Option<Order> {
        let march = self.march.as_ref().filter(|march| march.is_confirmed && self.is_in_phase())?;
        Some(march.marchers.first()?.order.clone())
    }

    /// Begins a march when a person is first asked, and drops from it those who have moved. A confirmed move
    /// that events have made impossible hands the rest back to be laid out again.
    pub(super) fn muster(&mut self) {
        if !self.is_in_phase() {
            return;
        }
        let (seat, world) = (self.asked(), &mut self.fight.engine.world);
        let mut places = world.query::<(&PhasePlace, &CreatureId)>();
        let order: Vec<CreatureId> = places.iter(world).sort::<&PhasePlace>().map(|mover| *mover.1).collect();
        let (board, Some(ask)) = self.fight.view() else { return };
        let (asked, round) = (ask.creature, board.round());
        let old = self.march.take().filter(|march| march.round == round);
        if !matches!(seat, Some(Seat::Person(_))) {
            return;
        }
        let planned =
            |creature| old.iter().flat_map(|old| &old.marchers).find(|one| one.creature == creature);
        // Another seat's monster may move anywhere, so a march ends where one comes in the order.
        let later = order.into_iter().skip_while(|&creature| creature != asked).skip(1);
        let marchers = (std::iter::once(asked).chain(later.filter(|&creature| board.can_act(creature))))
            .take_while(|&creature| Some(self.table.seat_of(&board, creature)) == seat)
            .map(|creature| {
                planned(creature).cloned().unwrap_or(Marcher { creature, order: Order::Pass, route: None })
            });
        let marchers: Vec<Marcher> = marchers.collect();
        let is_among = |picked: &CreatureId| marchers.iter().any(|marcher| marcher.creature == *picked);
        let picked = old.as_ref().map(|old| old.picked).filter(is_among).unwrap_or(asked);
        let was_confirmed = old.as_ref().is_some_and(|old| old.is_confirmed) && planned(asked).is_some();
        let is_confirmed = was_confirmed && self.fight.check(&marchers[0].order).is_ok();
        let mut march =
            March { round, marchers, picked: if was_confirmed { asked } else { picked }, is_confirmed };
        if !is_confirmed {
            march.revise(&mut self.fight);
        }
        self.march = Some(march);
    }
}
