//! The game as the people at the screen may know it. Panels and previews read this, never [`ActiveGame`].

use std::ops::Deref;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::playback::Playback;
use crate::app::session::{ActiveGame, FightSystems, GameChanged};
use crate::app::ui::Screen;
use crate::campaign::Chapter;
use crate::engine::Entry;
use crate::table::{Game, SeatView};

pub(super) fn plugin(app: &mut App) {
    let refresh = refresh.after(FightSystems::Play).before(FightSystems::Show);
    app.add_systems(OnEnter(Screen::Fight), show_to_everyone)
        .add_systems(Update, refresh.run_if(in_state(Screen::Fight)));
}

#[derive(Resource, Deref, DerefMut)]
pub struct VisibleGame(SeatView);

fn show_to_everyone(mut commands: Commands, mut game: ResMut<ActiveGame>) {
    let audience = game.table.public(game.cast());
    commands.insert_resource(VisibleGame(SeatView::new(&mut game, audience)));
}

fn refresh(
    mut changes: MessageReader<GameChanged>,
    (mut visible, mut game, playback): (ResMut<VisibleGame>, ResMut<ActiveGame>, Res<Playback>),
) {
    let has_changed = changes.read().count() > 0;
    if visible.audience() != playback.audience() {
        visible.0 = SeatView::new(&mut game, playback.audience().clone());
    } else if has_changed {
        visible.refresh(&mut game);
    }
}

/// The [`VisibleGame`], and those parts of the real game that hold no secret.
#[derive(SystemParam)]
pub struct GameView<'w> {
    visible: Res<'w, VisibleGame>,
    game: Res<'w, ActiveGame>,
    playback: Res<'w, Playback>,
}

impl Deref for GameView<'_> {
    type Target = SeatView;

    fn deref(&self) -> &SeatView {
        &self.visible
    }
}

impl GameView<'_> {
    pub fn is_replay(&self) -> bool {
        self.game.is_replay
    }

    pub fn has_autosave(&self) -> bool {
        self.game.autosave.is_some() || self.is_in_gauntlet()
    }

    pub fn is_in_gauntlet(&self) -> bool {
        self.game.is_in_gauntlet
    }

    /// The chapter that has just ended, and its game, which has no secrets any more.
    pub fn finished_chapter(&self) -> Option<(&'static Chapter, &Game)> {
        self.game.fight.outcome().filter(|_| !self.is_replay())?;
        Some((Chapter::named(&self.game.scenario.name)?, &self.game))
    }

    pub fn can_undo(&self) -> bool {
        self.game.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.game.can_redo()
    }

    pub fn has_caught_up(&self) -> bool {
        self.playback.has_caught_up(&self.game)
    }

    /// What may be known of all that has happened, which is everything once the fight is over.
    pub fn journal(&self) -> &[Entry] {
        if self.game.fight.outcome().is_some() { &self.game.fight } else { &self.visible.fight }.journal()
    }
}
