//! The one way in which the view jumps: for a load, an undo, a change of audience, and a replay's controls.

use bevy::prelude::*;

use super::advance;
use super::lifetime::Lifetime;
use super::marks::Mark;
use super::state::Playback;
use crate::app::session::{ActiveGame, GameChanged};
use crate::app::view::board::{ShownZones, Tokens};
use crate::table::JournalFilter;

/// What a viewer asks of a replay.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum ReplayCommand {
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
        let reached = self.beats.partition_point(|&beat| beat <= self.cursor);
        (reached.saturating_sub(1), self.beats.len().saturating_sub(1))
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

    /// Once playback is at its stop: how long the last fact's animation has left.
    pub fn time_left(&self) -> Option<f32> {
        (self.seek.is_none() && self.is_at_stop() && !self.walking).then_some(self.wait)
    }

    fn apply(&mut self, command: ReplayCommand) {
        let (reached, last) = self.progress();
        let Some(&here) = self.beats.get(reached) else { return };
        match command {
            ReplayCommand::Play => (self.stop_at, self.seek) = (None, (reached == last).then_some(0)),
            ReplayCommand::Pause => self.stop_at = Some(self.cursor),
            // A step that is asked for while another is still playing finishes that one at once.
            ReplayCommand::Forward => {
                let from = self.stop_at.filter(|&stop| stop > self.cursor);
                let next = self.beats.iter().copied().find(|&beat| beat > from.unwrap_or(self.cursor));
                (self.seek, self.stop_at, self.wait) = (from, next.or(self.beats.last().copied()), 0.0);
            }
            ReplayCommand::Back => {
                self.jump_to(self.beats[reached.saturating_sub(usize::from(here == self.cursor))])
            }
            ReplayCommand::Seek(beat) => self.jump_to(self.beats[beat.min(last)]),
        }
    }
}

pub(super) fn follow_commands(
    (mut commands, mut changes): (MessageReader<ReplayCommand>, MessageReader<GameChanged>),
    (mut playback, game): (ResMut<Playback>, Res<ActiveGame>),
) {
    commands.read().for_each(|&command| playback.apply(command));
    if changes.read().filter(|&&change| change == GameChanged::Jumped).count() > 0 {
        playback.seek = Some(game.fight.journal().len());
    }
}

/// Goes back to the start and plays up to the position at once, so a seek shows the same as playing there would.
pub(super) fn rebuild_view(world: &mut World) -> Result {
    let Some(place) = world.resource_mut::<Playback>().seek.take() else { return Ok(()) };
    world.run_system_cached(rewind)?;
    let mut playback = world.resource_mut::<Playback>();
    let stop_at = playback.stop_at.replace(place);
    playback.is_skipping = true;
    advance::play_facts(world);
    let mut playback = world.resource_mut::<Playback>();
    (playback.stop_at, playback.is_skipping, playback.walking, playback.wait) = (stop_at, false, false, 0.0);
    Ok(world.run_system_cached(|mut tokens: Tokens| tokens.come_to_rest())?)
}

type LeftByAnimations = Or<(With<Lifetime>, With<Mark>)>;

fn rewind(
    (mut playback, game): (ResMut<Playback>, Res<ActiveGame>),
    (mut tokens, mut zones): (Tokens, ResMut<ShownZones>),
    animations: Query<Entity, LeftByAnimations>,
    mut commands: Commands,
) {
    let Playback { stop_at, beats, filter, seen, hand_over, .. } = std::mem::take(&mut *playback);
    tokens.reset(&game.scenario, filter.audience());
    zones.0.clear();
    animations.iter().for_each(|entity| commands.entity(entity).despawn());
    let filter = JournalFilter::new(&game.scenario, filter.audience().clone());
    *playback = Playback { stop_at, beats, seen, hand_over, filter, ..default() };
}
