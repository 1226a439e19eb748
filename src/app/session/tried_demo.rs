//! A demo that the viewer is trying: they play every creature, and the script only suggests orders.

use bevy::prelude::*;

use super::game::{ActiveGame, start_fight};
use crate::ai::Level;
use crate::app::ui::Screen;
use crate::demo::Demo;
use crate::engine::Ask;
use crate::fight::Fight;
use crate::link::{Link, Position};
use crate::model::{Command, CreatureId, Id, Order, tidy};
use crate::rulebook::Rulebook;
use crate::rules::Ruling;
use crate::table::{Game, Player, Roller, Seat, Table};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnExit(Screen::Fight), |mut commands: Commands| commands.remove_resource::<TriedDemo>());
}

/// It exists only while a demo is being tried.
#[derive(Resource)]
pub struct TriedDemo {
    demo: Demo,
    place: usize,
    steps: Vec<Command>,
    /// For each order that has been given: the length of the journal before it, and how many steps were then past.
    given: Vec<(usize, usize)>,
}

impl TriedDemo {
    /// Starts a fight from just before the action that the demo is playing at a place in its journal.
    pub fn start(commands: &mut Commands, demo: &Demo, Position { place, rules, moves }: Position) {
        let (fight, steps) = demo.shown().stop_before(place);
        let mut table = Table { roller: Roller::Table, ..Table::empty(fight.cast(), Level::Smart) };
        table.game_master = table.add_player();
        table.seats.fill(Seat::Person(Player(0)));
        let mut game = Game::new(fight, table);
        if rules != game.fight.scenario().rules {
            // Rules that cannot be changed at that moment stay as the demo has them.
            let _ = game.change_rules(rules);
        }
        for (id, at) in moves {
            // A figure whose square was only free after some order stays where it is.
            let _ =
                game.fight.cast().find(&id).map(|creature| game.apply_ruling(Ruling::Place { creature, at }));
        }
        start_fight(commands, ActiveGame::resume(game));
        commands.insert_resource(Self { demo: demo.clone(), place, steps, given: Vec::new() });
    }

    pub fn restart(&self, commands: &mut Commands, rules: &Rulebook) {
        Self::start(
            commands,
            &self.demo,
            Position { place: self.place, rules: rules.clone(), moves: Vec::new() },
        );
    }

    /// The moment at which it was stopped, with the options as they are now and the figures where they were dragged.
    pub fn link(&self, fight: &Fight) -> Link {
        let moves = fight.journal().iter().filter_map(|entry| match entry.get() {
            Some(&Ruling::Place { creature, at }) => Some((fight.cast()[creature].id.clone(), at)),
            _ => None,
        });
        let position =
            Position { place: self.place, rules: fight.scenario().rules.clone(), moves: moves.collect() };
        Link::Position(self.demo.clone(), Box::new(position))
    }

    /// The next step that is for this creature and this kind of question, and its number.
    fn next(&self, creature: &Id, ask: &Ask) -> Option<(usize, &Order)> {
        let fits = |order: &Order| match order {
            Order::Say(words) if ask.offer.choices.is_empty() => {
                !["defend", "clockwise", "counterclockwise"].iter().any(|choice| words.starts_with(choice))
            }
            Order::Say(words) => ask.offer.choices.iter().any(|choice| tidy(&choice.words) == tidy(words)),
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
    pub fn note_order(&mut self, fight: &Fight, creature: CreatureId, order: &Order) {
        let next = fight.question().and_then(|ask| self.next(&fight.cast()[creature].id, ask));
        let past = next.filter(|next| next.1 == order).map(|next| next.0 + 1);
        self.given.extend(past.map(|past| (fight.journal().len(), past)));
    }

    /// Forgets the orders that have been undone.
    pub fn rewind(&mut self, fight: &Fight) {
        self.given.retain(|given| given.0 < fight.journal().len());
    }
}
