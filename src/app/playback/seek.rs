//! The one way in which the view jumps: for a load, an undo, a change of audience, and a replay's controls.

use super::{Playback, flourish::Life, play_facts};
use crate::{
    app::{
        board::{ShownZones, Tokens},
        prelude::*,
    },
    table::Witness,
};

/// What a viewer asks of a replay.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Play,
    Pause,
    Back,
    Forward,
    /// To the beat with this number, and pause there.
    Seek(usize),
}

impl Playback {
    /// The number of the last beat that has been reached, and of the last of all.
    pub fn progress(&self) -> (usize, usize) {
        (
            self.beats.partition_point(|&beat| beat <= self.cursor).saturating_sub(1),
            self.beats.len().saturating_sub(1),
        )
    }

    /// Whether a replay is going on by itself.
    pub fn is_running(&self) -> bool {
        self.stop_at.is_none() && (!self.settled || self.beats.last() != Some(&self.cursor))
    }

    /// Plays on up to a place in the journal.
    pub fn play_to(&mut self, place: usize) {
        self.stop_at = Some(place);
    }

    /// Shows a place in the journal at once, and stays there.
    pub fn jump_to(&mut self, place: usize) {
        (self.stop_at, self.seek) = (Some(place), Some(place));
    }

    /// How much of the journal has been played.
    pub fn place(&self) -> usize {
        self.cursor
    }

    /// Once it has got to where it is to stop: how long the last fact's animation has still to run.
    pub fn time_left(&self) -> Option<f32> {
        (self.seek.is_none() && self.is_at_stop() && !self.walking).then_some(self.wait)
    }

    fn cue(&mut self, cue: Cue) {
        let (reached, last) = self.progress();
        let Some(&here) = self.beats.get(reached) else { return };
        match cue {
            Cue::Play => (self.stop_at, self.seek) = (None, (reached == last).then_some(0)),
            Cue::Pause => self.stop_at = Some(self.cursor),
            // A step that is asked for while another is still playing finishes that one at once.
            Cue::Forward => {
                let from = self.stop_at.filter(|&stop| stop > self.cursor);
                let next = self.beats.iter().copied().find(|&beat| beat > from.unwrap_or(self.cursor));
                (self.seek, self.stop_at, self.wait) = (from, next.or(self.beats.last().copied()), 0.0);
            }
            Cue::Back => self.cue(Cue::Seek(reached.saturating_sub(usize::from(here == self.cursor)))),
            Cue::Seek(beat) => self.jump_to(self.beats[beat.min(last)]),
        }
    }
}

pub(super) fn follow_cues(
    mut cues: MessageReader<Cue>,
    mut playback: ResMut<Playback>,
    session: Res<Session>,
) {
    cues.read().for_each(|&cue| playback.cue(cue));
    if playback.edition != session.edition {
        (playback.edition, playback.seek) = (session.edition, Some(session.fight.journal().len()));
    }
}

/// Goes back to the start, and plays up to the place at once. So it shows just what playing there would have.
pub(super) fn rebuild_view(world: &mut World) -> Result {
    let Some(place) = world.resource_mut::<Playback>().seek.take() else { return Ok(()) };
    world.run_system_cached(rewind)?;
    let mut playback = world.resource_mut::<Playback>();
    let stop_at = playback.stop_at.replace(place);
    playback.skipping = true;
    play_facts(world);
    let mut playback = world.resource_mut::<Playback>();
    (playback.stop_at, playback.skipping, playback.walking, playback.wait) = (stop_at, false, false, 0.0);
    Ok(world.run_system_cached(|mut tokens: Tokens| tokens.come_to_rest())?)
}

fn rewind(
    (mut playback, session): (ResMut<Playback>, Res<Session>),
    (mut tokens, mut zones): (Tokens, ResMut<ShownZones>),
    flourishes: Query<Entity, With<Life>>,
    mut commands: Commands,
) {
    let Playback { stop_at, beats, edition, witness, seen, curtain, .. } = std::mem::take(&mut *playback);
    tokens.reset(&session.scenario, witness.audience());
    zones.0.clear();
    flourishes.iter().for_each(|flourish| commands.entity(flourish).despawn());
    let witness = Witness::new(&session.scenario, witness.audience().clone());
    *playback = Playback { stop_at, beats, edition, seen, curtain, witness, ..default() };
}
