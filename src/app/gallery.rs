//! The gallery: a list of demos, and the one that is playing.

use std::{
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
    thread::{self, JoinHandle},
};

use bevy::window::RequestRedraw;
use egui::{Align, Layout, Panel, vec2};
use leafwing_input_manager::prelude::ActionState;

use super::{
    controls::{Bindings, Control},
    library::Library,
    menu::Home,
    playback::Cue,
    prelude::*,
    record, session,
    theater::Theater,
    trial::Trial,
};
use crate::{
    content::{Collection, FileError},
    demo::Demo,
    opening::Footage,
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Wish>()
        .add_systems(OnEnter(Screen::Gallery), |mut commands: Commands, mut home: ResMut<Home>| {
            commands.init_resource::<Gallery>();
            home.0 = Screen::Gallery;
        })
        .add_systems(Update, (read_keys, grant_wishes, play).chain().run_if(in_state(Screen::Gallery)))
        .add_systems(EguiPrimaryContextPass, show.in_set(ScreenPanels).run_if(in_state(Screen::Gallery)));
}

#[derive(Resource)]
pub struct Gallery {
    demos: Vec<Demo>,
    chosen: usize,
    /// `None` until the chosen demo has been staged.
    theater: Option<Theater>,
    recording: Option<Recording>,
    /// What became of the last recording.
    news: String,
}

/// A GIF that is being drawn on another thread, and the percentage that is done.
struct Recording(JoinHandle<Result<PathBuf, FileError>>, Arc<AtomicU32>);

#[derive(Message, Clone, Copy, PartialEq)]
enum Wish {
    Choose(usize),
    Cue(Cue),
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
        let own = Collection::own().demos.into_iter().filter_map(|found| Demo::read(&found.item).ok());
        let mut demos: Vec<Demo> = Demo::all().into_iter().map(|(_, demo)| demo).chain(own).collect();
        let text =
            |demo: &Demo| demo.shown().scenario.script.as_ref().map(|script| script.source.text().to_owned());
        let chosen = demo.as_ref().and_then(|demo| demos.iter().position(|other| text(other) == text(demo)));
        demos.splice(..0, demo.filter(|_| chosen.is_none()));
        Self { demos, chosen: chosen.unwrap_or(0), theater: None, recording: None, news: String::new() }
    }
}

fn read_keys(
    controls: Single<&ActionState<Control>>,
    gallery: Res<Gallery>,
    mut wishes: MessageWriter<Wish>,
) {
    let keys = [
        (Control::Up, Wish::Choose(gallery.chosen.saturating_sub(1))),
        (Control::Down, Wish::Choose((gallery.chosen + 1).min(gallery.demos.len() - 1))),
        (Control::Confirm, Wish::Try),
        (Control::Back, Wish::Leave),
    ];
    wishes.write_batch(keys.into_iter().filter(|key| controls.just_pressed(&key.0)).map(|key| key.1));
    wishes.write_batch(
        gallery.theater.as_ref().and_then(|theater| theater.transport().read_keys(&controls)).map(Wish::Cue),
    );
}

fn grant_wishes(
    mut wishes: MessageReader<Wish>,
    (gallery, library): (ResMut<Gallery>, Res<Library>),
    (mut screen, mut commands): (ResMut<NextState<Screen>>, Commands),
) {
    let Gallery { demos, chosen, theater, recording, .. } = gallery.into_inner();
    for &wish in wishes.read() {
        match (wish, &mut *theater) {
            (Wish::Choose(place), _) => (*chosen, *theater) = (place, None),
            (Wish::Cue(cue), Some(theater)) => theater.cue(cue),
            (Wish::Try, Some(theater)) => {
                theater.cue(Cue::Pause);
                session::begin(&mut commands, Trial::begin(demos[*chosen].shown(), theater.places().0));
            }
            (Wish::Record, _) if recording.is_none() => {
                let (demo, library, done) =
                    (demos[*chosen].clone(), library.clone(), Arc::<AtomicU32>::default());
                let told = done.clone();
                let draw = move || {
                    let gif = record(&Footage::Demo(demo.clone()), |share| {
                        told.store((share * 100.0) as u32, Ordering::Relaxed)
                    });
                    library.add_file("recordings", demo.name(), "gif", &gif)
                };
                *recording = Some(Recording(thread::spawn(draw), done));
            }
            (Wish::Leave, _) => screen.set(Screen::Menu),
            _ => {}
        }
    }
}

fn play(
    gallery: ResMut<Gallery>,
    (art, settings, time): (Res<Art>, Res<Settings>, Res<Time<Real>>),
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let Gallery { demos, chosen, theater, recording, news } = gallery.into_inner();
    let theater = theater.get_or_insert_with(|| Theater::of_demo(&demos[*chosen], &art, &settings));
    theater.tick(time.delta_secs().min(0.1));
    if let Some(Ok(written)) =
        recording.take_if(|recording| recording.0.is_finished()).map(|recording| recording.0.join())
    {
        *news = written.map_or_else(|error| error.to_string(), |path| format!("Saved in {}", path.display()));
    }
    if theater.transport().is_running || theater.is_moving() || recording.is_some() {
        redraw.write(RequestRedraw);
    }
}

fn show(
    mut contexts: EguiContexts,
    gallery: ResMut<Gallery>,
    bindings: Res<Bindings>,
    mut wishes: MessageWriter<Wish>,
) -> Result {
    let ui = &mut widgets::root(contexts.ctx_mut()?);
    // The arrows and Enter work the gallery, so no button may keep the focus.
    ui.memory_mut(|memory| memory.focused().into_iter().for_each(|held| memory.surrender_focus(held)));
    wishes.write_batch(lay_out(ui, gallery.into_inner(), &bindings));
    Ok(())
}

fn lay_out(ui: &mut Ui, gallery: &mut Gallery, bindings: &Bindings) -> Option<Wish> {
    let list = Panel::left("demos").exact_size(250.0).resizable(false).frame(widgets::panel(14));
    let chosen = list.show(ui, |ui| shelf(ui, gallery)).inner;
    let margin = egui::Frame::new().inner_margin(egui::Margin::symmetric(14, 10));
    let bar =
        Panel::bottom("transport").exact_size(74.0).resizable(false).show_separator_line(false).frame(margin);
    let steered = bar.show(ui, |ui| controls(ui, gallery, bindings)).inner;
    egui::CentralPanel::default().frame(margin).show(ui, |ui| {
        let scenario = &gallery.demos[gallery.chosen].shown().scenario;
        ui.vertical(|ui| {
            ui.set_min_height(74.0);
            ui.add(egui::Label::new(widgets::strong(&*scenario.name, 26.0, theme::PARCHMENT)).truncate());
            ui.label(RichText::new(&*scenario.briefing).size(15.0).color(theme::FADED));
        });
        let area = ui.available_rect_before_wrap();
        gallery.theater.iter_mut().for_each(|theater| theater.show(ui, area));
    });
    chosen.or(steered)
}

fn shelf(ui: &mut Ui, gallery: &Gallery) -> Option<Wish> {
    let mut wish = ui
        .horizontal(|ui| {
            ui.label(widgets::strong("Gallery", 26.0, theme::PARCHMENT));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.button("Back").clicked().then_some(Wish::Leave)
            })
            .inner
        })
        .inner;
    let memory = ui.id().with("shown");
    let is_new = ui
        .data_mut(|data| std::mem::replace(data.get_temp_mut_or(memory, usize::MAX), gallery.chosen))
        != gallery.chosen;
    egui::ScrollArea::vertical().auto_shrink(false).animated(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            for (place, demo) in gallery.demos.iter().enumerate() {
                if place == 0 || gallery.demos[place - 1].rule != demo.rule {
                    ui.add_space(3.0);
                    widgets::caption(ui, &demo.rule.map_or("Several at once".into(), Switch::title));
                }
                let row = ui.add(egui::Button::selectable(place == gallery.chosen, demo.name()).truncate());
                if is_new && place == gallery.chosen {
                    row.scroll_to_me(None);
                }
                wish = wish.or(row.clicked().then_some(Wish::Choose(place)));
            }
        });
    });
    wish
}

fn controls(ui: &mut Ui, gallery: &Gallery, bindings: &Bindings) -> Option<Wish> {
    let transport = gallery.theater.as_ref()?.transport();
    let wish = ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 34.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            let done = gallery.recording.as_ref().map(|recording| recording.1.load(Ordering::Relaxed));
            let text = done.map_or(format!("{} Save a GIF", icon::FILM_STRIP), |done| format!("{done}%"));
            let record = ui.add_sized([112.0, 34.0], egui::Button::new(text));
            let trial = egui::Button::new(widgets::strong(
                format!("{} Try it", icon::HAND_GRABBING),
                15.0,
                theme::BRASS,
            ));
            let trial = ui
                .add_sized([96.0, 34.0], trial)
                .on_hover_text("Stop here: drag the figures, pick the dice, change the options or play on.");
            let cue =
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| transport.show(ui, bindings)).inner;
            (record.clicked().then_some(Wish::Record))
                .or(trial.clicked().then_some(Wish::Try))
                .or(cue.map(Wish::Cue))
        },
    );
    ui.add(egui::Label::new(widgets::faint(&gallery.news)).truncate());
    wish.inner
}
