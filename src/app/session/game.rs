//! The game that is on screen, and how one is started.

use std::sync::Arc;

use bevy::prelude::*;

use crate::ai::Level;
use crate::app::ui::{Screen, user_art};
use crate::content::Scenario;
use crate::engine::QuestionKind;
use crate::fight::Replay;
use crate::link::Link;
use crate::model::{Cast, Team};
use crate::table::{Game, Table};

/// The real game, secrets and all. Change it only through `GameMut`.
#[derive(Resource, Deref, DerefMut)]
pub struct ActiveGame {
    #[deref]
    game: Game,
    pub scenario: Arc<Scenario>,
    pub is_replay: bool,
    /// Whether what happened before it came on screen is shown at once, with no animation.
    pub is_resumed: bool,
    /// Whether it is the fight of the [`ActiveGauntlet`](super::ActiveGauntlet), which then saves it.
    pub is_in_gauntlet: bool,
}

impl ActiveGame {
    pub fn new(game: Game) -> Self {
        Self {
            scenario: game.fight.scenario().clone(),
            game,
            is_replay: false,
            is_resumed: false,
            is_in_gauntlet: false,
        }
    }

    pub fn resume(game: Game) -> Self {
        Self { is_resumed: true, ..Self::new(game) }
    }

    pub fn watch(replay: Replay) -> Self {
        let fight = replay.into_fight();
        let table = Table::empty(fight.cast(), Level::Quick);
        Self { is_replay: true, ..Self::new(Game::new(fight, table)) }
    }

    pub fn cast(&self) -> &Cast {
        &self.scenario.cast
    }

    pub fn is_human(&self, team: Team) -> bool {
        self.table.is_human(self.cast(), team)
    }

    /// The same fight from its start.
    pub fn link(&self) -> Link {
        Link::Fight(Box::new(Scenario::clone(&self.scenario)), self.fight.seed)
    }

    /// Identifies the reaction that is on offer, if one is.
    pub(super) fn offered_reaction(&mut self) -> Option<(String, u32)> {
        self.fight.question().filter(|ask| ask.kind == QuestionKind::Reaction)?;
        Some((self.fight.prompt()?, self.fight.board().clock().tick))
    }
}

/// Puts a fight on the screen, in place of whatever is there.
pub fn start_fight(commands: &mut Commands, game: ActiveGame) {
    commands.queue(|world: &mut World| {
        world.insert_resource(game);
        enter_fight(world);
    });
}

/// Builds the fight screen afresh for the [`ActiveGame`].
pub(super) fn enter_fight(world: &mut World) {
    let scenario = world.resource::<ActiveGame>().scenario.clone();
    user_art::load_pictures_of(world, &scenario);
    world.resource_mut::<NextState<Screen>>().set(Screen::Fight);
    // The old fight's view must not be driven by the new fight for what is left of this frame.
    world.run_schedule(StateTransition);
}
