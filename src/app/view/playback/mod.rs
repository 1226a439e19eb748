//! Plays the journal back as Bevy events, one fact at a time. Observers animate each, and say how long it takes.

mod advance;
mod hand_over;
pub mod lifetime;
mod marks;
mod seek;
mod state;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

pub use self::advance::{Skip, Spotlighted};
pub use self::hand_over::ConfirmHandOver;
pub use self::lifetime::{Lifetime, Lingers};
pub use self::marks::Mark;
pub use self::seek::ReplayCommand;
pub use self::state::{HandOver, LogLine, Playback};
use crate::app::session::{ActiveGame, FightSystems};
use crate::app::ui::Screen;
use crate::fight::beats;
use crate::table::JournalFilter;

pub(super) fn plugin(app: &mut App) {
    let jump = (seek::follow_commands, hand_over::finish_hand_over, seek::rebuild_view).chain();
    let play =
        (advance::keep_time, advance::play_facts, advance::catch_up, hand_over::begin_hand_over).chain();
    app.add_message::<Skip>()
        .add_message::<ReplayCommand>()
        .add_message::<ConfirmHandOver>()
        .add_systems(OnEnter(Screen::Fight), start_playback)
        .add_systems(Update, (jump, play).chain().in_set(FightSystems::Play))
        .add_systems(Update, (lifetime::age_and_despawn, marks::reveal_marks).in_set(FightSystems::Show));
}

fn start_playback(mut commands: Commands, game: Res<ActiveGame>) {
    let journal = game.fight.journal();
    commands.insert_resource(Playback {
        filter: JournalFilter::new(&game.scenario, game.table.public(game.cast())),
        beats: if game.is_replay { beats(journal, game.cast()) } else { Vec::new() },
        seek: game.is_resumed.then_some(journal.len()),
        ..default()
    });
}
