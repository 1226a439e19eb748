//! The list of saved fights and replays.

use std::time::SystemTime;

use egui::{Align, Layout, vec2};

use crate::app::{
    library::{self, Item, Library, Shelf},
    prelude::*,
};

/// What was in the library when the menu came up.
#[derive(Default)]
pub struct Shelves {
    items: Vec<Item>,
    pub is_open: bool,
    /// The item that one more click would delete.
    doomed: Option<usize>,
    fault: Option<String>,
}

impl Shelves {
    pub fn of(library: &Library) -> Self {
        Self { items: library.items(), ..default() }
    }

    /// The place of the fight that was saved last.
    pub fn latest(&self) -> Option<(usize, &Item)> {
        self.items.iter().enumerate().find(|(_, item)| item.shelf != Shelf::Replays)
    }

    /// A file that cannot be opened is left alone, and the list comes up to say why.
    pub fn open(&mut self, place: usize, library: &Library) -> Option<Session> {
        let opened = library::open(library, &self.items[place]);
        self.fault = opened.as_ref().err().map(ToString::to_string);
        self.is_open = opened.is_err();
        opened.ok()
    }

    pub fn show(&mut self, context: &egui::Context, library: &Library) -> Option<Session> {
        let mut wanted = None;
        let shown = egui::Modal::new("shelves".into()).frame(widgets::dialog(context)).show(context, |ui| {
            ui.set_width(640.0);
            ui.heading("Saves and replays");
            library
                .0
                .iter()
                .for_each(|folder| drop(ui.label(widgets::faint(format!("In {}", folder.display())))));
            self.fault.iter().for_each(|fault| drop(ui.label(widgets::fault(fault))));
            ui.separator();
            let room = (context.content_rect().height() - 240.0).min(400.0);
            let list =
                egui::ScrollArea::vertical().max_height(room).min_scrolled_height(room).auto_shrink(false);
            list.show(ui, |ui| wanted = self.list(ui));
            widgets::main_button(ui, "Back", vec2(ui.available_width(), 36.0)).clicked()
        });
        self.is_open &= !shown.should_close() && !shown.inner;
        self.open(wanted?, library)
    }

    fn list(&mut self, ui: &mut Ui) -> Option<usize> {
        if self.items.is_empty() {
            ui.label("Nothing yet. A fight is saved here as you play it, and leaves a replay when it ends.");
        }
        let (mut wanted, mut deleted) = (None, None);
        for (place, item) in self.items.iter().enumerate() {
            let (mark, kind, verb) = match item.shelf {
                Shelf::Autosaves => (icon::CLOCK_COUNTER_CLOCKWISE, "autosave", "Play on"),
                Shelf::Saves => (icon::FLOPPY_DISK, "save", "Play on"),
                Shelf::Replays => (icon::FILM_STRIP, "replay", "Watch"),
            };
            ui.allocate_ui_with_layout(
                vec2(ui.available_width() - 12.0, 30.0),
                Layout::right_to_left(Align::Center),
                |ui| {
                    let is_doomed = self.doomed == Some(place);
                    let delete = if is_doomed {
                        RichText::new("Delete it?").color(theme::BLOOD)
                    } else {
                        icon::TRASH.into()
                    };
                    if ui.button(delete).clicked() {
                        (deleted, self.doomed) = (is_doomed.then_some(place), (!is_doomed).then_some(place));
                    }
                    wanted = wanted
                        .or(ui.add_sized([80.0, 26.0], egui::Button::new(verb)).clicked().then_some(place));
                    ui.label(widgets::faint(format!("{kind}, {}  ", age(item.written))));
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.label(widgets::strong(mark, 18.0, theme::BRASS));
                        ui.add(
                            egui::Label::new(widgets::strong(&*item.name(), 14.0, theme::PARCHMENT))
                                .truncate(),
                        );
                    });
                },
            );
        }
        match deleted.map(|place| (place, std::fs::remove_file(&self.items[place].path))) {
            Some((place, Ok(()))) => drop(self.items.remove(place)),
            Some((_, Err(error))) => self.fault = Some(format!("It cannot be deleted: {}.", error.kind())),
            None => {}
        }
        wanted
    }
}

fn age(written: SystemTime) -> String {
    let minutes = written.elapsed().unwrap_or_default().as_secs() as usize / 60;
    let units = [(24 * 60, "day"), (60, "hour"), (1, "minute")];
    let unit = units.into_iter().find(|unit| minutes >= unit.0);
    unit.map_or("just now".into(), |(length, unit)| counted(minutes / length, unit) + " ago")
}
