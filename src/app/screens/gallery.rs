//! The gallery: a list of demos, and the one that is playing.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::egui::{self, Align, Layout, Panel, RichText, Ui, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use crate::app::demo_player::DemoPlayer;
use crate::app::input::{Bindings, Control, Controls};
use crate::app::platform::{LongJob, files};
use crate::app::recording::record;
use crate::app::session::TriedDemo;
use crate::app::ui::{Art, Screen, ScreenPanels, icon, theme, widgets};
use crate::app::view::ReplayCommand;
use crate::content::{FileError, Settings};
use crate::demo::Demo;
use crate::table::DataFolder;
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
            back: Screen::Title,
        }
    }
}

fn read_keys(controls: Controls, gallery: Res<Gallery>, mut actions: MessageWriter<GalleryAction>) {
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
    (gallery, folder): (ResMut<Gallery>, Res<DataFolder>),
    (mut screen, mut commands): (ResMut<NextState<Screen>>, Commands),
) {
    let Gallery { demos, chosen, player, recording, back, .. } = gallery.into_inner();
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
    bindings: Res<Bindings>,
    mut actions: MessageWriter<GalleryAction>,
) -> Result {
    let ui = &mut widgets::root(contexts.ctx_mut()?);
    // The arrows and Enter control the gallery, so no button may keep the focus.
    ui.memory_mut(|memory| memory.focused().into_iter().for_each(|held| memory.surrender_focus(held)));
    actions.write_batch(lay_out(ui, gallery.into_inner(), &bindings));
    Ok(())
}

fn lay_out(ui: &mut Ui, gallery: &mut Gallery, bindings: &Bindings) -> Option<GalleryAction> {
    let list = widgets::fixed(Panel::left("demos"), 250.0, widgets::panel(14));
    let chosen = list.show(ui, |ui| demo_list(ui, gallery)).inner;
    let margin = widgets::margin(14, 10);
    let pressed =
        widgets::footer("controls", 74.0, margin).show(ui, |ui| controls(ui, gallery, bindings)).inner;
    egui::CentralPanel::default().frame(margin).show(ui, |ui| {
        let scenario = &gallery.demos[gallery.chosen].shown().scenario;
        ui.vertical(|ui| {
            ui.set_min_height(74.0);
            widgets::truncated(ui, widgets::strong(&*scenario.name, 26.0, theme::PARCHMENT));
            ui.label(RichText::new(&*scenario.briefing).size(15.0).color(theme::FADED));
        });
        let area = ui.available_rect_before_wrap();
        gallery.player.iter_mut().for_each(|player| player.show(ui, area));
    });
    chosen.or(pressed)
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
