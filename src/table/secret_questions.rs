//! Questions and rolls that the game settles itself, because asking would reveal a hidden creature.

use super::seat_view::{UNSEEN_ID, subject_of};
use super::{Game, Seat};
use crate::model::{Grant, Group, Order, Pointed, Stake};
use crate::rules::legal;

impl Game {
    /// Whether the pending roll involves only creatures that the players at the screen cannot see.
    pub(super) fn is_roll_secret(&mut self) -> bool {
        let (concerned, audience) = (self.creatures_in_roll(), self.audience());
        let unseen = self.unseen_by(&audience);
        !concerned.is_empty() && concerned.iter().all(|creature| unseen.contains(creature))
    }

    /// The answer to a question that a person is asked only because of a creature that is hidden from them.
    pub(super) fn secret_answer(&mut self) -> Option<Order> {
        let Seat::Person(_) = self.asked()? else { return None };
        let (ask, audience) = (self.fight.question()?.clone(), self.audience());
        let unseen = self.unseen_by(&audience);
        let unknown: Group = self.fight.unknown_to(ask.creature);
        if !unknown.iter().any(|creature| unseen.contains(creature)) {
            return None;
        }
        match (ask.offer.grant, &ask.offer.choices[..]) {
            (None, [first, rest @ ..]) if matches!(first.stake, Stake::Endangers(_)) => {
                rest.iter().all(|other| other.stake == first.stake).then(|| Order::Say(first.words.clone()))
            }
            (Some(grant @ Grant::Power { on: None, .. }), []) => {
                let has_use =
                    self.fight.without(&unknown, |known| legal::has_use(&known.board(), ask.creature, grant));
                ask.offer.decline().filter(|_| !has_use)
            }
            _ => None,
        }
    }

    /// A player cannot name a creature that they have never seen, and need not where the question does.
    pub(super) fn with_target_implied(&self, order: &Order) -> Order {
        let mut order = order.clone();
        if let Order::Power { pointed, .. } = &mut order
            && *pointed == Pointed::On(vec![UNSEEN_ID.into()])
            && self.fight.question().and_then(subject_of).is_some()
        {
            *pointed = Pointed::Around;
        }
        order
    }
}
