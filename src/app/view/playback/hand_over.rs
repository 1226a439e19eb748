//! Covers the fight before one player is shown what the others may not see. Going back needs no cover.

use bevy::prelude::*;

use super::state::{HandOver, Playback};
use crate::app::session::{ActiveGame, Notice, Pause, TurnControl, Waiting};
use crate::table::Audience;

/// The right player is now alone with the screen.
#[derive(Message)]
pub struct ConfirmHandOver;

pub(super) fn begin_hand_over(
    (mut playback, mut notice): (ResMut<Playback>, ResMut<Notice>),
    mut game: ResMut<ActiveGame>,
    control: Res<TurnControl>,
) {
    let waits_for_people = match control.waiting(&mut game) {
        Waiting::Person(_) | Waiting::Dice => true,
        Waiting::Nothing => game.fight.outcome().is_some() || control.pause == Pause::GameMaster,
        Waiting::Ai => false,
    };
    if !waits_for_people || !playback.has_caught_up(&game) {
        return;
    }
    playback.hand_over = None;
    match game.private_audience() {
        _ if game.audience() == *playback.audience() => {}
        Some((player, audience)) => playback.hand_over = Some(HandOver { player, audience }),
        None => {
            let public = game.audience();
            if playback.seen.contains_key(&public) {
                notice.0 = Some("Everyone may look".into());
            }
            change_audience(&mut playback, &game, public);
        }
    }
}

pub(super) fn finish_hand_over(
    mut confirmations: MessageReader<ConfirmHandOver>,
    mut playback: ResMut<Playback>,
    game: Res<ActiveGame>,
) {
    let is_asked = confirmations.read().count() > 0;
    if let Some(HandOver { audience, .. }) = playback.hand_over.take_if(|_| is_asked) {
        change_audience(&mut playback, &game, audience);
    }
}

/// The new audience is shown what it has missed, as far as it may know of it.
fn change_audience(playback: &mut Playback, game: &ActiveGame, audience: Audience) {
    let (now, leaving) = (playback.cursor, playback.audience().clone());
    playback.seen.insert(leaving, now);
    let watched =
        playback.seen.remove(&audience).max(playback.seen.get(&game.table.public(game.cast())).copied());
    playback.show_to(game, audience, watched.unwrap_or(now).min(now));
}
