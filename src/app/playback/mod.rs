//! Plays the journal back as Bevy events, one fact at a time. Observers animate each, and say how long it takes.

mod attacks;
mod bodies;
mod curtain;
mod flourish;
mod house_rules;
pub mod notes;
mod seek;
#[cfg(test)]
mod tests;
mod turns;

use std::collections::BTreeMap;

pub use curtain::{Curtain, LiftCurtain};
use leafwing_input_manager::prelude::ActionState;
pub use seek::Cue;

use super::{
    board::{ShownZones, Tokens, center},
    controls::Control,
    prelude::*,
};
use crate::{
    content::Pace,
    fight::beats,
    table::{Audience, Told, Witness},
    variants::common::Wounded,
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Skip>()
        .add_message::<Cue>()
        .add_message::<LiftCurtain>()
        .add_plugins((flourish::plugin, turns::plugin, bodies::plugin, attacks::plugin, house_rules::plugin))
        .add_systems(OnEnter(Screen::Fight), |mut commands: Commands, session: Res<Session>| {
            commands.insert_resource(Playback {
                witness: Witness::new(&session.scenario, session.table.public(session.cast())),
                beats: if session.is_replay {
                    beats(session.fight.journal(), session.cast())
                } else {
                    Vec::new()
                },
                ..default()
            });
        })
        .add_systems(OnExit(Screen::Fight), |mut commands: Commands| commands.remove_resource::<Playback>())
        .add_systems(
            Update,
            (
                seek::follow_cues,
                curtain::lift,
                seek::rebuild_view,
                keep_time,
                play_facts,
                catch_up,
                curtain::lower,
            )
                .chain()
                .in_set(FightSystems::Play),
        );
}

/// Plays everything up to the player's next decision at once.
#[derive(Message)]
pub struct Skip;

/// A fact that has a line in the log.
pub struct Line {
    pub tone: Tone,
    pub text: String,
    /// The fact itself, unless only these words of it may be known.
    pub entry: Option<Entry>,
}

/// How far the journal has been played, and the state of the fight's clock at that point.
#[derive(Resource, Default)]
pub struct Playback {
    cursor: usize,
    /// Where a replay is paused, or is to be.
    stop_at: Option<usize>,
    /// The place for which the view must be made afresh.
    seek: Option<usize>,
    /// The places that a replay steps between.
    beats: Vec<usize>,
    /// The [`Session::edition`] that is shown.
    edition: u32,
    /// How far each audience had watched when it last gave up the screen.
    seen: BTreeMap<Audience, usize>,
    pub curtain: Option<Curtain>,
    /// Seconds until the next fact.
    wait: f32,
    walking: bool,
    skipping: bool,
    /// Whether the view has been checked against the rules since the last fact.
    settled: bool,
    /// Whether anything is still moving, or about to.
    lively: bool,
    witness: Witness,
    pub log: Vec<Line>,
    /// What happened to each creature during the other side's latest turns.
    pub recap: Vec<(CreatureId, String)>,
    pub round: u32,
    pub order: Vec<CreatureId>,
    pub active: Option<CreatureId>,
}

impl Playback {
    /// Keeps the next fact back for at least this long.
    fn hold(&mut self, seconds: f32) {
        self.wait = self.wait.max(seconds);
    }

    /// Whether the screen shows the fight as it really stands.
    pub fn has_caught_up(&self, session: &Session) -> bool {
        self.settled && self.edition == session.edition && self.cursor == session.fight.journal().len()
    }

    fn is_at_stop(&self) -> bool {
        self.stop_at.is_some_and(|stop| self.cursor >= stop)
    }

    /// Whom the screen is for.
    pub fn audience(&self) -> &Audience {
        self.witness.audience()
    }

    /// From the next time that the view is made afresh.
    fn show_to(&mut self, session: &Session, audience: Audience, from: usize) {
        (self.witness, self.seek) = (Witness::new(&session.scenario, audience), Some(from));
    }

    pub fn is_skipping(&self) -> bool {
        self.skipping
    }

    pub fn is_lively(&self) -> bool {
        self.lively
    }
}

fn keep_time(
    mut playback: ResMut<Playback>,
    mut time: ResMut<Time<Virtual>>,
    settings: Res<Settings>,
    (controls, mut skips): (Single<&ActionState<Control>>, MessageReader<Skip>),
    (mut tokens, session): (Tokens, Res<Session>),
) {
    let pace = settings.general.pace;
    let is_impatient =
        skips.read().count() > 0 || controls.just_pressed(&Control::Skip) || pace == Pace::Instant;
    playback.skipping |= is_impatient && !session.is_replay;
    playback.wait -= time.delta_secs();
    if playback.skipping {
        playback.wait = 0.0;
        tokens.figures_mut().for_each(|figure| figure.finish_walking());
    }
    playback.walking = tokens.iter().any(|(_, figure)| !figure.path.is_empty());
    // The first frame after a sleep must not swallow an animation.
    time.set_max_delta(std::time::Duration::from_millis(if playback.lively { 250 } else { 40 }));
    time.set_relative_speed(match pace {
        Pace::Slow => 0.6,
        Pace::Normal => 1.0,
        Pace::Fast | Pace::Instant => 2.0,
    });
}

/// A fact whose moment has come.
enum Due {
    Shown(Entry),
    /// It concerns a hidden creature, whose miniature must still keep up.
    Secret(Entry),
}

fn play_facts(world: &mut World) {
    while let Some(due) = world
        .resource_scope(|world, playback: Mut<Playback>| next_due(playback.into_inner(), world.resource()))
    {
        match due {
            Due::Shown(entry) => {
                entry.trigger(world);
                if entry.spotlight().is_some() {
                    world.trigger(house_rules::Spotlit(entry));
                }
            }
            Due::Secret(entry) if is_tracked(&entry) => play_unseen(world, &entry),
            Due::Secret(_) => {}
        }
        world.flush();
    }
}

/// Whether observers keep something of it for later.
fn is_tracked(entry: &Entry) -> bool {
    let of_bodies =
        [Stepped::NAME, Arrived::NAME, Damaged::NAME, Healed::NAME, Bolstered::NAME, Felled::NAME];
    let others =
        [Died::NAME, StatusGained::NAME, StatusEnded::NAME, Ruling::NAME, Wounded::NAME, PowerUsed::NAME];
    of_bodies.contains(&entry.name()) || others.contains(&entry.name())
}

/// With no picture, no sound and no pause.
fn play_unseen(world: &mut World, entry: &Entry) {
    let mut playback = world.resource_mut::<Playback>();
    let pace = (std::mem::replace(&mut playback.skipping, true), playback.wait);
    entry.trigger(world);
    let mut playback = world.resource_mut::<Playback>();
    (playback.skipping, playback.wait) = pace;
}

/// Steps follow one another without a pause, so that all the moves between two other facts slide together.
fn next_due(playback: &mut Playback, session: &Session) -> Option<Due> {
    let entry = session.fight.journal().get(playback.cursor).filter(|_| !playback.is_at_stop())?;
    let is_motion = entry.get::<Stepped>().is_some() || entry.get::<Moved>().is_some();
    let must_wait =
        if is_motion { !playback.walking && session.is_gathering_moves() } else { playback.walking };
    if !playback.skipping && (playback.wait > 0.0 || must_wait) {
        return None;
    }
    let Told { line, fact } = playback.witness.follow(entry, session.cast());
    playback.cursor += 1;
    playback.walking |= is_motion && fact.is_some();
    playback.settled = false;
    playback.log.extend(line.map(|(tone, text)| Line { tone, text, entry: fact.clone() }));
    Some(fact.map_or_else(|| Due::Secret(entry.clone()), Due::Shown))
}

/// Once every fact has been played, takes the view from the rules, so that no animation can leave it wrong.
fn catch_up(
    mut playback: ResMut<Playback>,
    mut session: ResMut<Session>,
    mut tokens: Tokens,
    mut zones: ResMut<ShownZones>,
    flourishes: Query<(), With<flourish::Life>>,
) {
    let is_at_end = playback.cursor == session.fight.journal().len();
    let played = (is_at_end || playback.is_at_stop()) && playback.wait <= 0.0 && !playback.walking;
    let waits_for_player = played && session.waiting() != Waiting::Ai;
    playback.lively = !waits_for_player || !flourishes.is_empty();
    playback.skipping &= !waits_for_player;
    if !played || playback.settled {
        return;
    }
    playback.settled = true;
    if session.is_replay {
        return;
    }
    let board = session.fight.board();
    for creature in board.cast().ids() {
        let ((shown, figure), health) = (tokens.get_mut(creature), board.health(creature));
        (shown.space, shown.hp, shown.temporary, shown.presence) =
            (board.space(creature), health.hp, health.temporary, health.presence);
        shown.statuses = board.statuses(creature).map(|status| status.2.status.clone()).collect();
        figure.place = center(shown.space);
    }
    zones.0 = board.zones().map(|(serial, _, zone)| (serial, zone.squares(board.map()))).collect();
}
