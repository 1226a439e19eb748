//! The one way to change the game, and the message that tells everything else.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::game::{ActiveGame, enter_fight};
use super::schedule::{FightSystems, reset};
use super::tried_demo::TriedDemo;
use super::turn_control::TurnControl;
use crate::app::ui::Screen;
use crate::model::{Order, Refusal};
use crate::table::Game;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<GameChanged>()
        .add_systems(OnEnter(Screen::Fight), reset::<Notice>)
        .add_systems(Update, clear_notice.in_set(FightSystems::Play));
}

#[derive(Message, Clone, Copy, PartialEq)]
pub enum GameChanged {
    /// The journal has grown or stayed the same.
    Advanced,
    /// The journal has been rewritten, as by an undo, so the view must be rebuilt.
    Jumped,
}

#[derive(SystemParam)]
pub struct GameMut<'w> {
    pub(super) game: ResMut<'w, ActiveGame>,
    pub(super) control: ResMut<'w, TurnControl>,
    pub(super) demo: Option<ResMut<'w, TriedDemo>>,
    changes: MessageWriter<'w, GameChanged>,
}

impl GameMut<'_> {
    pub fn change(&mut self, change: impl FnOnce(&mut Game)) {
        change(&mut self.game);
        self.announce(GameChanged::Advanced);
    }

    pub fn try_change<E>(&mut self, change: impl FnOnce(&mut Game) -> Result<(), E>) -> Result<(), E> {
        change(&mut self.game).map(|()| self.announce(GameChanged::Advanced))
    }

    /// A change that goes back or forward in time.
    pub fn jump(&mut self, change: impl FnOnce(&mut Game) -> Result<(), Refusal>) -> Result<(), Refusal> {
        change(&mut self.game)?;
        self.control.declined = None;
        self.demo.iter_mut().for_each(|demo| demo.rewind(&self.game.fight));
        self.announce(GameChanged::Jumped);
        Ok(())
    }

    /// Gives a person's order. In a movement phase it is only planned.
    pub fn give(&mut self, order: &Order) -> Result<(), Refusal> {
        let game = &mut *self.game;
        let asked =
            game.move_plan().map(|plan| plan.picked).or(game.fight.question().map(|ask| ask.creature));
        if let Some((demo, asked)) = self.demo.as_mut().zip(asked) {
            demo.note_order(&game.fight, asked, order);
        }
        if game.move_plan().is_some() {
            return self.try_change(|game| game.plan_move(order));
        }
        let reaction = game.offered_reaction();
        self.try_change(|game| game.give(order)).map_err(|illegal| illegal.why)?;
        if *order == Order::Pass && reaction.is_some() {
            self.control.declined = reaction;
        }
        Ok(())
    }

    fn announce(&mut self, change: GameChanged) {
        self.game.scenario = self.game.fight.scenario().clone();
        self.control.policy = None;
        self.changes.write(change);
    }
}

/// Makes a change that adds a creature. The screen is built afresh, since it has a figure for each.
pub fn change_cast(
    world: &mut World,
    change: impl FnOnce(&mut Game) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    let mut game = world.resource_mut::<ActiveGame>();
    change(&mut game)?;
    (game.scenario, game.is_resumed) = (game.fight.scenario().clone(), true);
    enter_fight(world);
    world.write_message(GameChanged::Advanced);
    Ok(())
}

/// A line of text over the board, which stays until the game next changes.
#[derive(Resource, Default)]
pub struct Notice(pub Option<String>);

fn clear_notice(mut changes: MessageReader<GameChanged>, mut notice: ResMut<Notice>) {
    if changes.read().count() > 0 {
        notice.0 = None;
    }
}
