//! The fight as those at the screen may know it. Panels and previews are given this, and never the [`Session`].

use std::ops::Deref;

use bevy::ecs::system::SystemParam;

use super::{calls::Notice, playback::Playback, prelude::*, session::Floor, trial::Trial};
use crate::table::SeatView;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Fight), |mut commands: Commands, mut session: ResMut<Session>| {
        let audience = session.table.public(session.cast());
        commands.insert_resource(Known {
            view: SeatView::new(&mut session, audience),
            answered: session.answered,
        });
    })
    .add_systems(
        Update,
        refresh.after(FightSystems::Play).before(FightSystems::Show).run_if(in_state(Screen::Fight)),
    );
}

#[derive(Resource, Deref, DerefMut)]
pub struct Known {
    #[deref]
    view: SeatView,
    /// The [`Session::answered`] that it shows.
    pub answered: u32,
}

fn refresh(mut known: ResMut<Known>, mut session: ResMut<Session>, playback: Res<Playback>) {
    if known.audience() != playback.audience() {
        known.view = SeatView::new(&mut session, playback.audience().clone());
    } else if known.answered != session.answered {
        known.refresh(&mut session);
    }
    known.answered = session.answered;
}

/// What is [`Known`], with those parts of the session that hold no secret.
#[derive(SystemParam)]
pub struct SessionView<'w> {
    known: Res<'w, Known>,
    session: Res<'w, Session>,
    playback: Res<'w, Playback>,
    notice: Res<'w, Notice>,
}

impl Deref for SessionView<'_> {
    type Target = SeatView;

    fn deref(&self) -> &SeatView {
        &self.known.view
    }
}

impl SessionView<'_> {
    pub fn is_replay(&self) -> bool {
        self.session.is_replay
    }

    pub fn trial(&self) -> Option<&Trial> {
        self.session.trial.as_ref()
    }

    pub fn floor(&self) -> Floor {
        self.session.floor
    }

    pub fn has_autosave(&self) -> bool {
        self.session.autosave.is_some()
    }

    pub fn can_undo(&self) -> bool {
        self.session.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.session.can_redo()
    }

    /// Whether the screen shows the fight as it really stands.
    pub fn has_caught_up(&self) -> bool {
        self.playback.has_caught_up(&self.session)
    }

    pub fn notice(&self) -> Option<&str> {
        self.notice.text(&self.session)
    }

    /// What may be known of all that has happened, which is everything once the fight is over.
    pub fn journal(&self) -> &[Entry] {
        if self.session.fight.outcome().is_some() { &self.session.fight } else { &self.known.fight }.journal()
    }
}
