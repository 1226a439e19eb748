//! A demo that the viewer has stepped into: every seat is theirs, and the script only suggests what to do.

use super::prelude::*;
use crate::{ai::Level, demo::Side, model::Command, table::Roller};

pub struct Trial {
    side: Side,
    place: usize,
    steps: Vec<Command>,
    /// For each order that has been given: the length of the journal before it, and how many steps were then past.
    given: Vec<(usize, usize)>,
}

impl Trial {
    /// Stops the demo just before the deed that it is playing at this place.
    pub fn begin(side: &Side, place: usize) -> Session {
        let (fight, steps) = side.stop_before(place);
        let mut table = Table { roller: Roller::Table, ..Table::empty(fight.cast(), Level::Smart) };
        table.game_master = table.add_player();
        table.seats.fill(Seat::Person(Player(0)));
        let mut session = Session::resume(Game::new(fight, table));
        session.trial = Some(Self { side: side.clone(), place, steps, given: Vec::new() });
        session
    }

    /// From the same moment, under these rules.
    pub fn again(&self, rules: &Rulebook) -> Session {
        let mut session = Self::begin(&self.side, self.place);
        if *rules != session.scenario.rules {
            // Rules that cannot be changed at that moment stay as the demo has them.
            let _ = session.change(|game| game.amend(rules.clone()));
        }
        session
    }

    /// The next step that is for this creature and this kind of question, and its number.
    fn next(&self, creature: &Id, ask: &Ask) -> Option<(usize, &Order)> {
        let fits = |order: &Order| match order {
            Order::Say(words)
                if ask.offer.choices.iter().any(|choice| tidy(&choice.words) == tidy(words)) =>
            {
                true
            }
            Order::Say(words) => {
                ask.offer.choices.is_empty()
                    && !["defend", "clockwise", "counterclockwise"]
                        .iter()
                        .any(|choice| words.starts_with(choice))
            }
            Order::End | Order::Pass => ask.offer.decline().as_ref() == Some(order),
            _ => ask.offer.grant.is_some(),
        };
        let mut left = self.steps.iter().enumerate().skip(self.given.last().map_or(0, |given| given.1));
        left.find(|(_, step)| step.creature.is(creature) && fits(&step.order))
            .map(|(number, step)| (number, &step.order))
    }

    /// What the script would have this creature answer.
    pub fn suggestion(&self, fight: &Fight, creature: CreatureId) -> Option<Order> {
        self.next(&fight.cast()[creature].id, fight.question()?).map(|next| next.1.clone())
    }

    /// Notes that an order is being given. If it is the one suggested, the script moves on.
    pub fn note(&mut self, fight: &Fight, creature: CreatureId, order: &Order) {
        let next = fight.question().and_then(|ask| self.next(&fight.cast()[creature].id, ask));
        let past = next.filter(|next| next.1 == order).map(|next| next.0 + 1);
        self.given.extend(past.map(|past| (fight.journal().len(), past)));
    }

    /// Forgets the orders that have been undone.
    pub fn rewind(&mut self, fight: &Fight) {
        self.given.retain(|given| given.0 < fight.journal().len());
    }
}
