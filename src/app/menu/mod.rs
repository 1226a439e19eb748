//! The main menu: pick a scenario or make one up, then who plays each side, and the rules.

mod chapters;
mod custom;

mod lobby;
pub mod seating;
mod shelves;
pub mod switches;
mod title;

use egui::Panel;

use self::{
    custom::Custom,
    lobby::{Editing, Lobby},
    shelves::Shelves,
};
use super::{
    diorama,
    library::Library,
    own::{Gathering, Own},
    prelude::*,
    session,
    settings::SettingsDialog,
};
use crate::{
    content::{self, Scenario},
    table::Arrangement,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Menu>()
        .init_resource::<Home>()
        .add_systems(OnEnter(Screen::Menu), take_stock.after(Gathering))
        .add_systems(EguiPrimaryContextPass, show.in_set(ScreenPanels).run_if(in_state(Screen::Menu)));
}

/// The user's own scenarios follow the built-in ones.
fn take_stock(mut menu: ResMut<Menu>, mut home: ResMut<Home>, library: Res<Library>, own: Res<Own>) {
    (menu.shelves, home.0) = (Shelves::of(&library), Screen::Menu);
    menu.chapters.truncate(content::scenarios().len());
    menu.chapters.extend(own.scenarios.iter().map(|found| Lobby::new(found.item.clone())));
    menu.chosen = menu.chosen.min(menu.chapters.len() - 1);
}

/// The screen that leaving a fight goes back to.
#[derive(Resource, Default)]
pub struct Home(pub Screen);

/// Each scenario keeps the rules and seats that the player has given it.
#[derive(Resource)]
pub struct Menu {
    chapters: Vec<Lobby>,
    chosen: usize,
    custom: Custom,
    tableau: Scenario,
    page: Page,
    editing: Option<Editing>,
    shelves: Shelves,
}

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Title,
    Chapters,
    Custom,
}

impl Default for Menu {
    fn default() -> Self {
        let chapters =
            content::scenarios().iter().map(|(_, scenario)| Lobby::new(scenario.clone())).collect();
        let tableau =
            Scenario::from_toml("the title", title::TABLEAU).expect("it is made of built-in creatures");
        Self {
            chapters,
            chosen: 0,
            custom: Custom::default(),
            tableau,
            page: Page::Title,
            editing: None,
            shelves: Shelves::default(),
        }
    }
}

impl Menu {
    /// The place of the built-in scenario after the one with this name, if it is for as many players.
    pub fn chapter_after(&self, name: &Label) -> Option<usize> {
        let place = self.chapters.iter().position(|lobby| lobby.scenario.name == *name)?;
        let is_alike =
            self.chapters.get(place + 1)?.scenario.players == self.chapters[place].scenario.players;
        (is_alike && place + 1 < content::scenarios().len()).then_some(place + 1)
    }

    /// Every scenario that can be played from it, the custom skirmish last.
    pub fn scenarios(&self) -> impl Iterator<Item = &Scenario> {
        self.chapters.iter().chain([&self.custom.lobby]).map(|lobby| &lobby.scenario)
    }

    pub fn open_at(&mut self, chapter: usize, after: &Session) {
        self.chapters[chapter].take_over_table(&after.table, after.cast());
        (self.page, self.chosen) = (Page::Chapters, chapter);
    }
}

fn show(
    mut contexts: EguiContexts,
    menu: ResMut<Menu>,
    (art, library, own): (Res<Art>, Res<Library>, Res<Own>),
    mut commands: Commands,
    mut settings: ResMut<SettingsDialog>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    let ui = &mut widgets::root(contexts.ctx_mut()?);
    let Menu { chapters, chosen, custom, tableau, page, editing, shelves } = menu.into_inner();
    if *page == Page::Title {
        let (latest, name) = shelves.latest().map(|(place, item)| (place, item.name())).unzip();
        let mut opened = shelves.is_open.then(|| shelves.show(ui.ctx(), &library)).flatten();
        match title::show(ui, &art, tableau, name.as_deref()) {
            Some(title::Choice::Continue) => opened = latest.and_then(|place| shelves.open(place, &library)),
            Some(title::Choice::Play) => *page = Page::Chapters,
            Some(title::Choice::HotSeat) => {
                let Lobby { scenario, table } = &mut chapters[*chosen];
                if table.players.len() < 2 {
                    table.arrange(&scenario.cast, Arrangement::CoOp);
                }
                (*page, *editing) = (Page::Chapters, Some(Editing::Table));
            }
            Some(title::Choice::Custom) => *page = Page::Custom,
            Some(title::Choice::Gallery) => commands.set_state(Screen::Gallery),
            Some(title::Choice::Lab) => commands.set_state(Screen::Lab),
            Some(title::Choice::Editor) => commands.set_state(Screen::Editor),
            Some(title::Choice::Shelves) => shelves.is_open = true,
            Some(title::Choice::Settings) => settings.is_open = true,
            Some(title::Choice::Quit) => drop(exit.write(AppExit::Success)),
            None => {}
        }
        opened.into_iter().for_each(|session| session::begin(&mut commands, session));
        return Ok(());
    }
    let before = if *page == Page::Custom { &custom.lobby } else { &chapters[*chosen] };
    let (table, cast, was_at) = (before.table.clone(), before.scenario.cast.clone(), (*page, *chosen));
    let is_leaving = widgets::keys_are_free(ui) && ui.input(|input| input.key_pressed(egui::Key::Escape));
    Panel::left("choices").exact_size(372.0).resizable(false).frame(widgets::panel(20)).show(ui, |ui| {
        let name = ui.label(widgets::strong("Near Miss", 40.0, theme::PARCHMENT)).rect;
        title::logo(ui.painter(), &art, name);
        ui.add_space(14.0);
        ui.horizontal(|ui| {
            for (tab, text) in [(Page::Chapters, "Scenarios"), (Page::Custom, "Custom skirmish")] {
                let button = egui::Button::new(RichText::new(text).size(14.0)).selected(*page == tab);
                if ui.add_sized([131.0, 28.0], button).clicked() {
                    *page = tab;
                }
            }
            if ui.add_sized([58.0, 28.0], egui::Button::new("Back")).clicked() || is_leaving {
                *page = Page::Title;
            }
        });
        ui.add_space(4.0);
        egui::ScrollArea::vertical().id_salt(*page as u8).auto_shrink(false).show(ui, |ui| match page {
            Page::Title | Page::Chapters => chapters::list(ui, chapters, chosen, &own.faults),
            Page::Custom => custom.form(ui, &art),
        });
    });

    let margin = egui::Frame::new().inner_margin(egui::Margin::symmetric(28, 18));
    let fault = custom.fault.clone().filter(|_| *page == Page::Custom);
    let lobby = if *page == Page::Custom { &mut custom.lobby } else { &mut chapters[*chosen] };
    if was_at != (*page, *chosen) {
        lobby.take_over_table(&table, &cast);
    }
    Panel::bottom("start").exact_size(124.0).resizable(false).show_separator_line(false).frame(margin).show(
        ui,
        |ui| {
            if lobby.controls(ui, editing, fault.is_none()) {
                let game = Game::start(&lobby.scenario, lobby.table.clone(), rand::random());
                session::begin(&mut commands, Session::new(game));
            }
        },
    );
    *editing = editing.filter(|&dialog| lobby.edit(ui.ctx(), dialog, &art));
    egui::CentralPanel::default()
        .frame(margin.inner_margin(egui::Margin { bottom: 0, ..margin.inner_margin }))
        .show(ui, |ui| match page {
            Page::Title | Page::Chapters => {
                chapters[*chosen].heading(ui, None);
                diorama::show(ui, &art, &chapters[*chosen].scenario, &[], None);
            }
            Page::Custom => {
                custom.lobby.heading(ui, fault.as_deref());
                custom.field(ui, &art);
            }
        });
    Ok(())
}
