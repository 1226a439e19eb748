//! What the window prints for a program that follows it: the fight as JSON, and a count of frames.

use std::io::{self, Write};

use super::{playback::Playback, prelude::*};

/// Only added when it is asked for.
pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Told>()
        .add_systems(OnEnter(Screen::Fight), |mut told: ResMut<Told>| *told = Told::default())
        .add_systems(Update, narrate.in_set(FightSystems::Show));
}

/// How many facts have been printed, and after how many orders.
#[derive(Resource, Default)]
struct Told(usize, Option<u32>);

/// Whenever the screen has caught up and nothing more happens by itself: what is new, then the state.
fn narrate(mut told: ResMut<Told>, mut session: ResMut<Session>, playback: Res<Playback>) {
    let is_still = playback.has_caught_up(&session) && session.waiting() != Waiting::Ai;
    if !is_still || told.1 == Some(session.answered) {
        return;
    }
    let (state, fight) = (session.fight.state(), &session.fight);
    let news = fight.journal().iter().skip(told.0).map(|entry| entry.to_json(fight.cast()));
    // A reader that has gone away is no reason to stop the game.
    let _ = news.chain([state]).try_for_each(|line| writeln!(io::stdout(), "{line}"));
    *told = Told(fight.journal().len(), Some(session.answered));
}

/// Prints how many frames have been drawn, once the first is surely on the screen and then each second.
pub(super) fn count_frames(time: Res<Time<Real>>, mut frames: Local<u32>, mut due: Local<f32>) {
    *frames += 1;
    if *frames >= 3 && time.elapsed_secs() >= *due {
        let _ = writeln!(io::stderr(), "{} frames in {:.3} s", *frames, time.elapsed_secs());
        *due = time.elapsed_secs() + 1.0;
    }
}
