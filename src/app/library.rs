//! Opens what is in the library, and keeps the fight on the screen saved there.

use super::{calls::Notice, prelude::*};
use crate::{
    content::FileError,
    fight::{Envelope, Replay},
    table::Autosave,
};
pub use crate::{
    content::Shelf,
    table::{Item, Library},
};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Library::in_usual_place())
        .add_systems(OnEnter(Screen::Fight), |mut commands: Commands| {
            commands.insert_resource(Kept::default())
        })
        .add_systems(OnEnter(Screen::Menu), let_go_of_autosave)
        .add_systems(Update, autosave.in_set(FightSystems::Show));
}

pub fn open(library: &Library, item: &Item) -> Result<Session, FileError> {
    let autosave = Autosave::adopt(library, &item.path);
    let stored = Envelope::open(&item.path)?;
    if item.shelf == Shelf::Replays {
        return Ok(Session::watch(Replay::unpack(&stored)?));
    }
    let mut game = Game::unpack(&stored)?;
    game.autosave = autosave;
    Ok(Session::resume(game))
}

/// A fight that has been left is anyone's to continue.
fn let_go_of_autosave(session: Option<ResMut<Session>>) {
    session.into_iter().for_each(|mut session| session.autosave = None);
}

/// After how many changes the fight was last written, and how many of them were people's decisions.
#[derive(Resource, Default)]
struct Kept {
    answered: u32,
    decisions: u32,
}

/// The AI's orders are written together, once it has given them all.
fn autosave(
    mut session: ResMut<Session>,
    library: Res<Library>,
    mut kept: ResMut<Kept>,
    mut notice: ResMut<Notice>,
) {
    let is_due = kept.decisions != session.decisions() || session.waiting() != Waiting::Ai;
    if kept.answered == session.answered || session.trial.is_some() || !is_due {
        return;
    }
    *kept = Kept { answered: session.answered, decisions: session.decisions() };
    if let Err(error) = session.keep(&library) {
        notice.post(&session, format!("This fight is not being saved. {error}."));
    }
}
