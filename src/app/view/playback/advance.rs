//! Triggers each fact of the journal when its time comes.

use bevy::prelude::*;

use super::lifetime::Lifetime;
use super::state::{LogLine, Playback};
use crate::app::input::{Control, Controls};
use crate::app::session::{ActiveGame, TurnControl, Waiting};
use crate::app::view::board::{ShownZones, Tokens, center};
use crate::content::{Pace, Settings};
use crate::engine::{Entry, Fact};
use crate::rules::{
    Arrived, Damaged, Died, Felled, Healed, Moved, PowerUsed, Ruling, StatusEnded, StatusGained, Stepped,
    TemporaryHpGained,
};
use crate::table::Filtered;
use crate::variants::common::Wounded;

/// Triggered after a fact that asks to be pointed out, such as one of a rule that has no animation.
#[derive(Event)]
pub struct Spotlighted(pub Entry);

/// Plays everything up to the player's next decision at once.
#[derive(Message)]
pub struct Skip;

pub fn keep_time(
    mut playback: ResMut<Playback>,
    mut time: ResMut<Time<Virtual>>,
    settings: Res<Settings>,
    (controls, mut skips): (Controls, MessageReader<Skip>),
    (mut tokens, game): (Tokens, Res<ActiveGame>),
) {
    let pace = settings.general.pace;
    let wants_skip =
        skips.read().count() > 0 || controls.just_pressed(&Control::Skip) || pace == Pace::Instant;
    playback.is_skipping |= wants_skip && !game.is_replay;
    playback.wait -= time.delta_secs();
    playback.result_in -= time.delta_secs();
    if playback.is_skipping {
        playback.wait = 0.0;
        tokens.finish_walking();
    }
    playback.walking = tokens.iter().any(|(_, figure)| !figure.path.is_empty());
    // The first frame after a sleep must not skip an animation.
    time.set_max_delta(std::time::Duration::from_millis(if playback.is_animating { 250 } else { 40 }));
    time.set_relative_speed(match pace {
        Pace::Slow => 0.6,
        Pace::Normal => 1.0,
        Pace::Fast | Pace::Instant => 2.0,
    });
}

enum Due {
    Shown(Entry),
    /// A fact about a hidden creature, whose figure must still be updated.
    Secret(Entry),
}

pub fn play_facts(world: &mut World) {
    while let Some(due) = world.resource_scope(next_due) {
        match due {
            Due::Shown(entry) => {
                entry.trigger(world);
                if entry.spotlight().is_some() {
                    world.trigger(Spotlighted(entry));
                }
            }
            Due::Secret(entry) if is_tracked(&entry) => play_unseen(world, &entry),
            Due::Secret(_) => {}
        }
        world.flush();
    }
}

/// Whether its observers update state that later facts rely on.
fn is_tracked(entry: &Entry) -> bool {
    let physical =
        [Stepped::NAME, Arrived::NAME, Damaged::NAME, Healed::NAME, TemporaryHpGained::NAME, Felled::NAME];
    let others =
        [Died::NAME, StatusGained::NAME, StatusEnded::NAME, Ruling::NAME, Wounded::NAME, PowerUsed::NAME];
    physical.contains(&entry.name()) || others.contains(&entry.name())
}

/// With no picture, no sound and no pause.
fn play_unseen(world: &mut World, entry: &Entry) {
    let mut playback = world.resource_mut::<Playback>();
    let pace = (std::mem::replace(&mut playback.is_skipping, true), playback.wait);
    entry.trigger(world);
    let mut playback = world.resource_mut::<Playback>();
    (playback.is_skipping, playback.wait) = pace;
}

/// Steps follow one another without a pause, so that all the moves between two other facts slide together.
fn next_due(world: &mut World, mut playback: Mut<Playback>) -> Option<Due> {
    let (game, control) = (world.resource::<ActiveGame>(), world.resource::<TurnControl>());
    let entry = game.fight.journal().get(playback.cursor).filter(|_| !playback.is_at_stop())?;
    let is_motion = entry.get::<Stepped>().is_some() || entry.get::<Moved>().is_some();
    let must_wait =
        if is_motion { !playback.walking && control.is_gathering_moves(game) } else { playback.walking };
    playback.together.take_if(|is_of_kind| !is_of_kind(entry));
    if !playback.is_skipping && !playback.is_together() && (playback.wait > 0.0 || must_wait) {
        return None;
    }
    let Filtered { line, fact } = playback.filter.follow(entry, game.cast());
    playback.cursor += 1;
    playback.walking |= is_motion && fact.is_some();
    playback.settled = false;
    playback.log.extend(line.map(|(tone, text)| LogLine { tone, text, entry: fact.clone() }));
    Some(fact.map_or_else(|| Due::Secret(entry.clone()), Due::Shown))
}

/// Once every fact has been played, copies the rules' state into the view, so that no animation can leave it wrong.
pub fn catch_up(
    mut playback: ResMut<Playback>,
    (mut game, control): (ResMut<ActiveGame>, Res<TurnControl>),
    (mut tokens, mut zones): (Tokens, ResMut<ShownZones>),
    animations: Query<(), With<Lifetime>>,
) {
    let is_at_end = playback.cursor == game.fight.journal().len();
    let played = (is_at_end || playback.is_at_stop()) && playback.wait <= 0.0 && !playback.walking;
    let waits_for_player = played && control.waiting(&mut game) != Waiting::Ai;
    playback.is_animating = !waits_for_player || !animations.is_empty();
    playback.is_skipping &= !waits_for_player;
    if !played || playback.settled {
        return;
    }
    playback.settled = true;
    if game.is_replay {
        return;
    }
    let board = game.fight.board();
    for creature in board.cast().ids() {
        let ((shown, figure), health) = (tokens.get_mut(creature), board.health(creature));
        (shown.space, shown.hp, shown.temporary, shown.presence) =
            (board.space(creature), health.hp, health.temporary, health.presence);
        shown.statuses = board.statuses(creature).map(|status| status.2.status.clone()).collect();
        figure.place = center(shown.space);
    }
    zones.0 = board.zones().map(|(serial, _, zone)| (serial, zone.squares(board.map()))).collect();
}
