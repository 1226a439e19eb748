//! The gallery: a list of demos, and the one that is playing.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::egui::{self, Align, Layout, Panel, RichText, Ui, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::setup::rules::OwnRules;
use crate::app::demo_player::DemoPlayer;
use crate::app::input::{Bindings, Control, Controls};
use crate::app::platform::{LongJob, files};
use crate::app::recording::record;
use crate::app::session::TriedDemo;
use crate::app::ui::{Art, Screen, ScreenPanels, icon, manual, theme, widgets};
use crate::app::view::ReplayCommand;
use crate::content::{FileError, Settings};
use crate::demo::Demo;
use crate::rulebook::Switch;
use crate::table::DataFolder;
use crate::variants::SourceText;
use crate::window_request::GifSource;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<GalleryAction>()
        .add_systems(OnEnter(Screen::Gallery), |mut commands: Commands| commands.init_resource::<Gallery>())
        .add_systems(Update, (read_keys, apply_actions, play).chain().run_if(in_state(Screen::Gallery)))
        .add_systems(EguiPrimaryContextPass, show.in_set(ScreenPanels).run_if(in_state(Screen::Gallery)));
}

#[derive(Resource)]
pub struct Gallery {
    demos: Vec<Demo>,
    chosen: usize,
    /// `None` until the chosen demo has been loaded.
    player: Option<DemoPlayer>,
    recording: Option<Recording>,
    status: String,
    /// Whether the full text of the rule is open.
    is_reading: bool,
    /// The screen that Back goes to.
    pub back: Screen,
}

/// A GIF that is being drawn on another thread, and the percentage that is done.
struct Recording(LongJob<Result<PathBuf, FileError>>, Arc<AtomicU32>);

#[derive(Message, Clone, Copy, PartialEq)]
enum GalleryAction {
    Choose(usize),
    Playback(ReplayCommand),
    Try,
    Record,
    Read,
    /// Adds the rule to the user's own set, or takes it out.
    Keep(Switch, bool),
    Leave,
}

impl Default for Gallery {
    fn default() -> Self {
        Self::at(None)
    }
}

impl Gallery {
    /// The user's demos come after the built-in ones. Any other is put at the top of the list.
    pub fn at(demo: Option<Demo>) -> Self {
        let user = files::user_content().demos.into_iter().filter_map(|found| Demo::read(&found.item).ok());
        let mut demos: Vec<Demo> = Demo::all().into_iter().map(|(_, demo)| demo).chain(user).collect();
        let text =
            |demo: &Demo| demo.shown().scenario.script.as_ref().map(|script| script.source.text().to_owned());
        let chosen = demo.as_ref().and_then(|demo| demos.iter().position(|other| text(other) == text(demo)));
        demos.splice(..0, demo.filter(|_| chosen.is_none()));
        Self {
            demos,
            chosen: chosen.unwrap_or(0),
            player: None,
            recording: None,
            status: String::new(),
            is_reading: false,
            back: Screen::Title,
        }
    }
}

fn read_keys(controls: Controls, gallery: Res<Gallery>, mut actions: MessageWriter<GalleryAction>) {
    if gallery.is_reading {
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
    (gallery, folder, mut own): (ResMut<Gallery>, Res<DataFolder>, ResMut<OwnRules>),
    (mut screen, mut commands): (ResMut<NextState<Screen>>, Commands),
) {
    let Gallery { demos, chosen, player, recording, back, status, is_reading } = gallery.into_inner();
    for &action in actions.read() {
        match (action, &mut *player) {
            (GalleryAction::Choose(place), _) => (*chosen, *player) = (place, None),
            (GalleryAction::Playback(command), Some(player)) => player.apply(command),
            (GalleryAction::Try, Some(player)) => {
                player.apply(ReplayCommand::Pause);
                let side = demos[*chosen].shown();
                TriedDemo::start(&mut commands, side, player.places().0, &side.scenario.rules);
            }
            (GalleryAction::Record, _) if recording.is_none() => {
                let (demo, folder, done) =
                    (demos[*chosen].clone(), folder.clone(), Arc::<AtomicU32>::default());
                let progress = done.clone();
                let draw = move || {
                    let report = |share: f32| progress.store((share * 100.0) as u32, Ordering::Relaxed);
                    let gif = record(&GifSource::Demo(demo.clone()), report);
                    folder.add_file("recordings", demo.name(), "gif", &gif)
                };
                *recording = Some(Recording(LongJob::spawn(draw), done));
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
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let Gallery { demos, chosen, player, recording, status, .. } = gallery.into_inner();
    let player = player.get_or_insert_with(|| DemoPlayer::of_demo(&demos[*chosen], &art, &settings));
    player.tick(time.delta_secs().min(0.1));
    if let Some(written) = recording.take_if(|it| it.0.is_finished()).and_then(|it| it.0.join()) {
        *status = widgets::save_message(written);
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
    ui.memory_mut(|memory| memory.focused().into_iter().for_each(|held| memory.surrender_focus(held)));
    actions.write_batch(lay_out(ui, gallery.into_inner(), &bindings, &own));
    Ok(())
}

fn lay_out(ui: &mut Ui, gallery: &mut Gallery, bindings: &Bindings, own: &OwnRules) -> Option<GalleryAction> {
    let list = widgets::fixed(Panel::left("demos"), 250.0, widgets::panel(14));
    let chosen = list.show(ui, |ui| demo_list(ui, gallery)).inner;
    let margin = widgets::margin(14, 10);
    let pressed =
        widgets::footer("controls", 74.0, margin).show(ui, |ui| controls(ui, gallery, bindings)).inner;
    let demo = &gallery.demos[gallery.chosen];
    let middle = egui::CentralPanel::default().frame(margin).show(ui, |ui| {
        let asked = ui.vertical(|ui| heading(ui, demo, own)).inner;
        let area = ui.available_rect_before_wrap();
        gallery.player.iter_mut().for_each(|player| player.show(ui, area));
        asked
    });
    gallery.is_reading = gallery.is_reading && demo.rule.is_some_and(|rule| full_text(ui.ctx(), rule));
    chosen.or(pressed).or(middle.inner)
}

fn heading(ui: &mut Ui, demo: &Demo, own: &OwnRules) -> Option<GalleryAction> {
    let (scenario, is_narrow) = (&demo.shown().scenario, ui.available_width() < 800.0);
    ui.set_min_height(78.0);
    let action = widgets::row_from_right(ui, vec2(ui.available_width(), 34.0), |ui| {
        let action = demo.rule.and_then(|rule| {
            let is_kept = own.is_in_my_rules(rule);
            let (mark, text) =
                if is_kept { (icon::CHECK, "In my rules") } else { (icon::PLUS, "Add to my rules") };
            let keep = widgets::toggle(ui, format!("{mark} {text}"), is_kept).clicked();
            let read = ui.button(format!("{} The whole rule", icon::BOOK_OPEN)).clicked();
            keep.then_some(GalleryAction::Keep(rule, !is_kept)).or(read.then_some(GalleryAction::Read))
        });
        let title = widgets::strong(&*scenario.name, if is_narrow { 18.0 } else { 26.0 }, theme::PARCHMENT);
        widgets::from_left(ui, |ui| widgets::truncated(ui, title));
        action
    });
    ui.label(
        RichText::new(&*scenario.briefing).size(if is_narrow { 13.5 } else { 15.0 }).color(theme::FADED),
    );
    action
}

/// Returns whether it stays open.
fn full_text(context: &egui::Context, rule: Switch) -> bool {
    widgets::until_done(context, "whole rule", |ui| {
        ui.set_width(680.0);
        ui.label(widgets::strong(rule.title(), 22.0, theme::AMBER));
        widgets::scroll(context.content_rect().height() - 170.0).id_salt(rule.name).show(ui, |ui| {
            if !manual::show(ui, rule.name) {
                ui.label(rule.summary);
            }
            if rule.source == Some(SourceText::Strays) {
                widgets::caption(ui, "Every stray");
                manual::show(ui, "Strays");
            }
            widgets::caption(ui, "Terms");
            manual::show(ui, "Terms");
        });
    })
}

fn demo_list(ui: &mut Ui, gallery: &Gallery) -> Option<GalleryAction> {
    let mut action = widgets::title_bar(ui, "Gallery").then_some(GalleryAction::Leave);
    let memory = ui.id().with("shown");
    let was = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(memory, usize::MAX), gallery.chosen));
    egui::ScrollArea::vertical().auto_shrink(false).animated(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            for (place, demo) in gallery.demos.iter().enumerate() {
                if place == 0 || gallery.demos[place - 1].rule != demo.rule {
                    ui.add_space(3.0);
                    widgets::caption(ui, &demo.rule.map_or("Several at once".into(), |rule| rule.title()));
                }
                let row = ui.add(egui::Button::selectable(place == gallery.chosen, demo.name()).truncate());
                if was != place && place == gallery.chosen {
                    row.scroll_to_me(None);
                }
                action = action.or(row.clicked().then_some(GalleryAction::Choose(place)));
            }
        });
    });
    action
}

fn controls(ui: &mut Ui, gallery: &Gallery, bindings: &Bindings) -> Option<GalleryAction> {
    let replay_controls = gallery.player.as_ref()?.replay_controls();
    let action = widgets::row_from_right(ui, vec2(ui.available_width(), 34.0), |ui| {
        let done = gallery.recording.as_ref().map(|recording| recording.1.load(Ordering::Relaxed));
        let text = done.map_or(format!("{} Save a GIF", icon::FILM_STRIP), |done| format!("{done}%"));
        let record = widgets::button(ui, text, [112.0, 34.0]).clicked().then_some(GalleryAction::Record);
        let text = widgets::strong(format!("{} Try it", icon::HAND_GRABBING), 15.0, theme::BRASS);
        let help = "Stop here: drag the figures, pick the dice, change the options or play on.";
        let is_tried = widgets::button(ui, text, [96.0, 34.0]).on_hover_text(help).clicked();
        let command = widgets::from_left(ui, |ui| replay_controls.show(ui, bindings));
        record.or(is_tried.then_some(GalleryAction::Try)).or(command.map(GalleryAction::Playback))
    });
    widgets::truncated(ui, widgets::faint(&gallery.status));
    action
}
