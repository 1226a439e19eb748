//! Hands the screen over, when the next choice needs it to show more secrets than it does, or fewer.

use super::Playback;
use crate::{app::prelude::*, table::Audience};

/// While one is down, nothing of the fight is shown.
pub struct Curtain {
    /// Whose choice comes next, if anyone's.
    pub player: Option<Player>,
    /// Whether they must have the screen alone.
    pub is_private: bool,
    audience: Audience,
}

/// Those who are not to look have stopped, or those who had stopped are back.
#[derive(Message)]
pub struct LiftCurtain;

pub(super) fn lower(mut playback: ResMut<Playback>, mut session: ResMut<Session>) {
    let player = match session.waiting() {
        _ if !playback.has_caught_up(&session) => return,
        Waiting::Person(player) => Some(player),
        Waiting::Dice => session.player_at_screen(),
        Waiting::Nothing if session.fight.outcome().is_some() => None,
        _ => return,
    };
    let (is_private, audience) = (session.private_audience().is_some(), session.audience());
    playback.curtain = None;
    if audience == *playback.audience() {
        return;
    }
    let board = session.fight.board();
    let is_anyone_hidden = board.cast().ids().any(|creature| board.has(creature, Condition::Hidden));
    if is_private || !playback.seen.is_empty() || is_anyone_hidden {
        playback.curtain = Some(Curtain { player, is_private, audience });
    } else {
        // The seats have changed, and no secret hangs on it.
        let now = playback.cursor;
        playback.show_to(&session, audience, now);
    }
}

/// The new audience is shown what it has missed, as far as it may know of it.
pub(super) fn lift(
    mut lifts: MessageReader<LiftCurtain>,
    mut playback: ResMut<Playback>,
    session: Res<Session>,
) {
    let is_asked = lifts.read().count() > 0;
    let Some(Curtain { audience, .. }) = playback.curtain.take_if(|_| is_asked) else { return };
    let (now, leaving) = (playback.cursor, playback.audience().clone());
    playback.seen.insert(leaving, now);
    let watched =
        [audience.clone(), session.table.public(session.cast())].map(|one| playback.seen.get(&one).copied());
    playback.show_to(&session, audience, watched.into_iter().flatten().max().unwrap_or(now).min(now));
}
