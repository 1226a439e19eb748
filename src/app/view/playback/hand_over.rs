//! Hands the screen over when the next choice is for people who may see different secrets.

use bevy::prelude::*;

use super::state::{HandOver, Playback};
use crate::app::session::{ActiveGame, TurnControl, Waiting};
use crate::model::Condition;

/// The right people are now looking at the screen.
#[derive(Message)]
pub struct ConfirmHandOver;

pub(super) fn begin_hand_over(
    mut playback: ResMut<Playback>,
    mut game: ResMut<ActiveGame>,
    control: Res<TurnControl>,
) {
    let player = match control.waiting(&mut game) {
        _ if !playback.has_caught_up(&game) => return,
        Waiting::Person(player) => Some(player),
        Waiting::Dice => game.player_at_screen(),
        Waiting::Nothing if game.fight.outcome().is_some() => None,
        _ => return,
    };
    let (is_private, audience) = (game.private_audience().is_some(), game.audience());
    playback.hand_over = None;
    if audience == *playback.audience() {
        return;
    }
    let board = game.fight.board();
    let is_anyone_hidden = board.cast().ids().any(|creature| board.has(creature, Condition::Hidden));
    if is_private || !playback.seen.is_empty() || is_anyone_hidden {
        playback.hand_over = Some(HandOver { player, is_private, audience });
    } else {
        // The seats have changed, but there is no secret to protect.
        let now = playback.cursor;
        playback.show_to(&game, audience, now);
    }
}

/// The new audience is shown what it has missed, as far as it may know of it.
pub(super) fn finish_hand_over(
    mut confirmations: MessageReader<ConfirmHandOver>,
    mut playback: ResMut<Playback>,
    game: Res<ActiveGame>,
) {
    let is_asked = confirmations.read().count() > 0;
    let Some(HandOver { audience, .. }) = playback.hand_over.take_if(|_| is_asked) else { return };
    let (now, leaving) = (playback.cursor, playback.audience().clone());
    playback.seen.insert(leaving, now);
    let watched =
        [audience.clone(), game.table.public(game.cast())].map(|one| playback.seen.get(&one).copied());
    playback.show_to(&game, audience, watched.into_iter().flatten().max().unwrap_or(now).min(now));
}
