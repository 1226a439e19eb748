//! How far playback has got.

use std::collections::BTreeMap;

use bevy::prelude::*;

use crate::app::session::ActiveGame;
use crate::engine::{Entry, Tone};
use crate::model::CreatureId;
use crate::table::{Audience, JournalFilter, Player};

/// A fact that has a line in the log.
pub struct LogLine {
    pub tone: Tone,
    pub text: String,
    /// `None` if the audience may know only the text.
    pub entry: Option<Entry>,
}

/// How far the journal has been played, and the state of the fight's clock at that point.
#[derive(Resource, Default)]
pub struct Playback {
    pub(super) cursor: usize,
    /// Where a replay is paused, or is to be.
    pub(super) stop_at: Option<usize>,
    /// The position to rebuild the view at.
    pub(super) seek: Option<usize>,
    /// The places that a replay steps between.
    pub(super) beats: Vec<usize>,

    /// How far each audience had watched when it last handed the screen over.
    pub(super) seen: BTreeMap<Audience, usize>,
    pub hand_over: Option<HandOver>,
    /// Seconds until the next fact.
    pub(super) wait: f32,
    /// The facts that are shown together with the last one, with no wait.
    pub(super) together: Option<fn(&Entry) -> bool>,
    pub(super) walking: bool,
    pub is_skipping: bool,
    /// Whether words and dice stay up, as they do while a demo waits at a caption.
    pub is_lingering: bool,
    /// Seconds until the dice of the last fact have landed.
    pub result_in: f32,
    /// Whether the view has been checked against the rules since the last fact.
    pub(super) settled: bool,
    pub is_animating: bool,
    pub filter: JournalFilter,
    pub log: Vec<LogLine>,
    /// What happened to each creature during the other side's latest turns.
    pub recap: Vec<(CreatureId, String)>,
    pub round: u32,
    pub order: Vec<CreatureId>,
    pub active: Option<CreatureId>,
}

impl Playback {
    /// Keeps the next fact back for at least this long.
    pub fn hold(&mut self, seconds: f32) {
        self.wait = self.wait.max(seconds);
    }

    /// Plays the next facts at once, for as long as they are of this kind.
    pub fn show_together(&mut self, is_of_kind: fn(&Entry) -> bool) {
        self.together = Some(is_of_kind);
    }

    /// Whether this fact is being shown together with the one before.
    pub fn is_together(&self) -> bool {
        self.together.is_some()
    }

    /// Whether the screen shows the fight as it really stands.
    pub fn has_caught_up(&self, game: &ActiveGame) -> bool {
        self.settled && self.cursor == game.fight.journal().len()
    }

    pub(super) fn is_at_stop(&self) -> bool {
        self.stop_at.is_some_and(|stop| self.cursor >= stop)
    }

    /// Whom the screen is for.
    pub fn audience(&self) -> &Audience {
        self.filter.audience()
    }

    /// Takes effect when the view is next rebuilt.
    pub(super) fn show_to(&mut self, game: &ActiveGame, audience: Audience, from: usize) {
        (self.filter, self.seek) = (JournalFilter::new(&game.scenario, audience), Some(from));
        self.settled = false;
    }
}

/// While there is one, the fight is covered.
pub struct HandOver {
    /// Who is to have the screen alone.
    pub player: Player,
    pub(super) audience: Audience,
}
