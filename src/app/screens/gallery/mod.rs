//! The gallery: a list of demos, and the one that is playing.

mod panels;
mod state;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

pub use self::state::Gallery;
use self::state::{GalleryAction, Recording};
use super::link_dialog::{self, LinkDialog};
use super::setup::rules::OwnRules;
use crate::app::demo_player::DemoPlayer;
use crate::app::input::{Bindings, Control, Controls};
use crate::app::platform::{Worker, files};
use crate::app::recording::DemoRecording;
use crate::app::session::TriedDemo;
use crate::app::ui::{Art, Screen, ScreenPanels, widgets};
use crate::app::view::ReplayCommand;
use crate::content::Settings;
use crate::link::{Link, Position};
use crate::table::DataFolder;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<GalleryAction>()
        .add_systems(OnEnter(Screen::Gallery), |mut commands: Commands| commands.init_resource::<Gallery>())
        .add_systems(Update, (read_keys, apply_actions, play).chain().run_if(in_state(Screen::Gallery)))
        .add_systems(EguiPrimaryContextPass, show.in_set(ScreenPanels).run_if(in_state(Screen::Gallery)));
}

fn read_keys(
    (controls, gallery, link): (Controls, Res<Gallery>, Option<Res<LinkDialog>>),
    mut actions: MessageWriter<GalleryAction>,
) {
    if gallery.is_reading || link.is_some() {
        return;
    }
    let keys = [
        (Control::Up, GalleryAction::Choose(gallery.chosen.saturating_sub(1))),
        (Control::Down, GalleryAction::Choose((gallery.chosen + 1).min(gallery.demos.len() - 1))),
        (Control::Confirm, GalleryAction::Try),
        (Control::Back, GalleryAction::Leave),
    ];
    actions.write_batch(keys.into_iter().filter(|key| controls.just_pressed(&key.0)).map(|key| key.1));
    let command = gallery.player.as_ref().and_then(|player| player.replay_controls().read_keys(&controls));
    actions.write_batch(command.map(GalleryAction::Playback));
}

fn apply_actions(
    mut actions: MessageReader<GalleryAction>,
    (gallery, mut own): (ResMut<Gallery>, ResMut<OwnRules>),
    (mut screen, mut commands): (ResMut<NextState<Screen>>, Commands),
) {
    let Gallery { demos, chosen, player, recording, back, status, is_reading, pane } = gallery.into_inner();
    for &action in actions.read() {
        match (action, &mut *player) {
            (GalleryAction::Choose(place), _) => (*chosen, *player, *pane) = (place, None, None),
            (GalleryAction::Playback(command), Some(player)) => player.apply(command),
            (GalleryAction::Try, Some(player)) => {
                player.apply(ReplayCommand::Pause);
                let (demo, place) = (&demos[*chosen], player.places().0);
                let rules = demo.shown().scenario.rules.clone();
                TriedDemo::start(&mut commands, demo, Position { place, rules, moves: Vec::new() });
            }
            (GalleryAction::Record, _) if recording.is_none() => {
                let worker = Worker::start(DemoRecording(demos[*chosen].source().clone()));
                *recording = Some(Recording { worker, name: demos[*chosen].name().into(), percent: 0 });
            }
            (GalleryAction::CopyLink, _) => {
                link_dialog::copy(&mut commands, &Link::Demo(demos[*chosen].clone()))
            }
            (GalleryAction::Read, _) => *is_reading = true,
            (GalleryAction::Keep(rule, is_on), _) => {
                let done = if is_on { "is now in" } else { "is no longer in" };
                let told = |_| {
                    format!(
                        "{} {done} “My rules”. Pick that set under House rules, before any fight.",
                        rule.title()
                    )
                };
                *status = own
                    .set_in_my_rules(rule, is_on)
                    .map_or_else(|error| widgets::save_message(Err(error)), told);
            }
            (GalleryAction::Leave, _) => screen.set(std::mem::take(back)),
            _ => {}
        }
    }
}

fn play(
    gallery: ResMut<Gallery>,
    (art, settings, time): (Res<Art>, Res<Settings>, Res<Time<Real>>),
    (folder, mut redraw): (Res<DataFolder>, MessageWriter<RequestRedraw>),
) {
    let Gallery { demos, chosen, player, recording, status, .. } = gallery.into_inner();
    let player = player.get_or_insert_with(|| DemoPlayer::of_demo(&demos[*chosen], &art, &settings));
    player.tick(time.delta_secs().min(0.1));
    if let Some(Recording { worker, name, percent }) = recording
        && let Some(gif) = worker.poll_fallible(|done| *percent = done)
    {
        *status = match gif {
            Ok(gif) => widgets::export_message(files::export(&folder, "recordings", name, "gif", &gif)),
            Err(why) => format!("Not saved: {why}."),
        };
        *recording = None;
    }
    if player.replay_controls().is_running || player.is_moving() || recording.is_some() {
        redraw.write(RequestRedraw);
    }
}

fn show(
    mut contexts: EguiContexts,
    gallery: ResMut<Gallery>,
    (bindings, own): (Res<Bindings>, Res<OwnRules>),
    mut actions: MessageWriter<GalleryAction>,
) -> Result {
    let ui = &mut widgets::root(contexts.ctx_mut()?);
    // The arrows and Enter control the gallery, so no button may keep the focus.
    widgets::release_focus(ui);
    actions.write_batch(panels::lay_out(ui, gallery.into_inner(), &bindings, &own));
    Ok(())
}
