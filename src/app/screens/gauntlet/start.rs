//! The page that starts a gauntlet: the party, the seed, the players, and earlier runs.

use std::cmp::Reverse;

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, Key, Panel, RichText, Sense, Ui, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use crate::app::platform::files;
use crate::app::screens::link_dialog;
use crate::app::screens::setup::seating;
use crate::app::session::{ActiveGauntlet, reset, saving};
use crate::app::ui::{Art, Screen, ScreenPanels, creature, icon, paint, theme, widgets};
use crate::content::{Scenario, Subfolder, no_rules};
use crate::gauntlet::{FIGHTS, Gauntlet, GauntletFile, PARTY_SIZE};
use crate::link::Link;
use crate::model::{BadText, CreatureId, Id, Sheet, counted};
use crate::skirmish::{self, Foes, Skirmish};
use crate::table::{DataFolder, Seat, StoredFile, Table};

/// Seeds are kept short, so that they can be read out to a friend.
const SEEDS: u64 = 100_000;
const BEST_RUNS: usize = 6;
const ABOUT: &str = "Seven fights in a row, from level 1 to 5. Before each you draft one house rule of three, and keep it. \
    Wounds, surges and daily powers carry over, and one loss ends the run.";

pub(super) fn plugin(app: &mut App) {
    let has_no_run = || in_state(Screen::Gauntlet).and_then(not(resource_exists::<ActiveGauntlet>));
    app.init_resource::<FirstSeed>()
        .add_systems(OnExit(Screen::Gauntlet), |mut commands: Commands| {
            commands.remove_resource::<StartPage>()
        })
        .add_systems(OnEnter(Screen::Title), reset::<FirstSeed>)
        .add_systems(Update, open.run_if(has_no_run()).run_if(not(resource_exists::<StartPage>)))
        .add_systems(
            EguiPrimaryContextPass,
            show.in_set(ScreenPanels).run_if(has_no_run()).run_if(resource_exists::<StartPage>),
        );
}

/// The seed that the command line or a link asked for.
#[derive(Resource, Default)]
pub struct FirstSeed(pub Option<u64>);

#[derive(Resource)]
struct StartPage {
    party: Vec<Id>,
    seed: String,
    /// The last whole party against one monster, which stands for all of them in the seating.
    example: Scenario,
    table: Table,
    is_seating: bool,
    /// The unfinished ones, and then the best, each with a line about it.
    runs: Vec<(StoredFile, String)>,
    fault: Option<String>,
}

/// Opens this page, at a seed or a random one.
pub fn begin(commands: &mut Commands, seed: Option<u64>) {
    commands.remove_resource::<ActiveGauntlet>();
    commands.insert_resource(FirstSeed(seed));
    commands.set_state(Screen::Gauntlet);
}

fn example(party: &[Id]) -> Result<Scenario, BadText> {
    let foes = Foes::Picked(skirmish::monsters().take(1).map(|sheet| sheet.id.clone()).collect());
    Skirmish { party: party.into(), level: 1, map: None, map_seed: 0, foes, placed: Vec::new() }
        .scenario(&no_rules())
}

fn open(mut commands: Commands, folder: Res<DataFolder>, first_seed: Res<FirstSeed>) -> Result {
    let is_run =
        |item: &StoredFile| matches!(item.subfolder, Subfolder::Gauntlets | Subfolder::FinishedGauntlets);
    let read = |item: StoredFile| {
        (files::read_save(&item.path).and_then(|stored| Gauntlet::unpack(&stored)).ok(), item)
    };
    let mut runs: Vec<_> = folder.items().into_iter().filter(is_run).map(read).collect();
    runs.sort_by_key(|(run, item)| {
        (!item.is_unfinished()).then(|| Reverse(run.as_ref().map(Gauntlet::score)))
    });
    runs.truncate(runs.iter().filter(|run| run.1.is_unfinished()).count() + BEST_RUNS);
    let line = |(run, item): (Option<Gauntlet>, StoredFile)| {
        let about = run.map_or(format!("{} cannot be read", item.name()), |run| match run.is_over() {
            true => format!(
                "{} points, {} won, seed {}",
                run.score(),
                counted(run.fights_won(), "fight"),
                run.seed
            ),
            false => format!("Continue seed {}, at fight {} of {FIGHTS}", run.seed, run.fight_index() + 1),
        });
        (item, about)
    };
    let (party, runs) = (skirmish::default_party(), runs.into_iter().map(line).collect());
    let (example, seed) =
        (example(&party)?, first_seed.0.unwrap_or_else(|| rand::random_range(0..SEEDS)).to_string());
    let table = Table::default_for(&example);
    commands.insert_resource(StartPage { party, seed, example, table, is_seating: false, runs, fault: None });
    Ok(())
}

fn show(
    mut contexts: EguiContexts,
    (mut page, art, folder): (ResMut<StartPage>, Res<Art>, Res<DataFolder>),
    mut commands: Commands,
) -> Result {
    let ui = &mut widgets::root(contexts.ctx_mut()?);
    let is_leaving = widgets::is_pressed(ui, Key::Escape);
    let side = widgets::fixed(Panel::left("runs"), 290.0, widgets::panel(16)).show(ui, |ui| {
        if widgets::title_bar(ui, "Gauntlet") || is_leaving {
            commands.set_state(Screen::Title);
        }
        ui.label(RichText::new(ABOUT).size(14.0));
        page.earlier_runs(ui)
    });
    let started = widgets::footer("begin", 104.0, widgets::margin(20, 14))
        .show(ui, |ui| page.controls(ui, &mut commands))
        .inner;
    egui::CentralPanel::default().frame(widgets::margin(20, 16)).show(ui, |ui| page.heroes(ui, &art));
    if page.is_seating {
        let StartPage { table, example, is_seating, .. } = &mut *page;
        let is_hero = |creature: CreatureId| creature.index() < PARTY_SIZE;
        *is_seating =
            widgets::until_done(ui.ctx(), "table", |ui| seating::form(ui, table, example, &art, is_hero));
    }
    if let Some(gauntlet) = started {
        let mut active = ActiveGauntlet::new(GauntletFile::new(gauntlet));
        active.change(&folder, |gauntlet| gauntlet.reseat(&page.table));
        commands.insert_resource(active);
    } else if let Some(place) = side.inner {
        match saving::load(&folder, &page.runs[place].0.path) {
            Ok(loaded) => loaded.show(&mut commands),
            Err(error) => {
                page.fault = Some(error.to_string());
                return Ok(());
            }
        }
    } else {
        return Ok(());
    }
    commands.remove_resource::<StartPage>();
    commands.insert_resource(FirstSeed(None));
    ui.ctx().request_repaint();
    Ok(())
}

impl StartPage {
    fn earlier_runs(&self, ui: &mut Ui) -> Option<usize> {
        self.fault.iter().for_each(|fault| drop(ui.label(widgets::fault(fault))));
        let (mut opened, mut last_group) = (None, "");
        egui::ScrollArea::vertical().show(ui, |ui| {
            for (place, (item, about)) in self.runs.iter().enumerate() {
                let group = if item.is_unfinished() { "Under way" } else { "Your best runs" };
                if std::mem::replace(&mut last_group, group) != group {
                    widgets::caption(ui, group);
                }
                let button = egui::Button::new(about).truncate();
                opened =
                    opened.or(ui.add_sized([ui.available_width(), 30.0], button).clicked().then_some(place));
            }
        });
        opened
    }

    fn heroes(&mut self, ui: &mut Ui, art: &Art) {
        const COLUMNS: usize = 4;
        ui.label(widgets::strong("Pick four heroes", 26.0, theme::PARCHMENT));
        let advice = match PARTY_SIZE - self.party.len() {
            0 => "To change the party, click a hero to leave them out, and then another.".into(),
            missing => format!("Pick {missing} more."),
        };
        ui.label(RichText::new(advice).size(14.0).color(theme::FADED));
        let mut all: Vec<&Sheet> = skirmish::heroes().collect();
        all.sort_by_key(|hero| hero.role);
        let (room, rows) = (ui.available_rect_before_wrap(), all.len().div_ceil(COLUMNS));
        let size = vec2(room.width() / COLUMNS as f32, (room.height() / rows as f32).min(300.0));
        for (place, hero) in all.into_iter().enumerate() {
            let corner = room.min + vec2((place / rows) as f32, (place % rows) as f32) * size;
            let picked = self.party.iter().position(|id| *id == hero.id);
            if tile(ui, egui::Rect::from_min_size(corner, size).shrink(5.0), hero, picked.is_some(), art) {
                match picked {
                    Some(place) => _ = self.party.remove(place),
                    None => self.party.extend((self.party.len() < PARTY_SIZE).then(|| hero.id.clone())),
                }
                if let Some(example) = example(&self.party).ok().filter(|_| self.party.len() == PARTY_SIZE) {
                    self.example = example;
                }
            }
        }
    }

    /// Returns the run, when it is to begin.
    fn controls(&mut self, ui: &mut Ui, commands: &mut Commands) -> Option<Gauntlet> {
        let seed = self.seed.trim().parse::<u64>().ok();
        let is_ready = seed.is_some() && self.party.len() == PARTY_SIZE;
        let is_begun = widgets::from_right(ui, |ui| {
            let begin =
                widgets::main_button_if(ui, is_ready, &format!("{} Begin", icon::CARDS), vec2(180.0, 56.0));
            widgets::from_left(ui, |ui| ui.vertical(|ui| self.settings(ui, seed, commands)));
            begin.clicked() || (is_ready && widgets::is_pressed(ui, Key::Enter))
        });
        Gauntlet::new(seed.filter(|_| is_begun)?, &self.party).ok()
    }

    fn settings(&mut self, ui: &mut Ui, seed: Option<u64>, commands: &mut Commands) {
        ui.horizontal(|ui| {
            ui.label("Seed");
            widgets::text_field(ui, &mut self.seed, "A number", 90.0, 20)
                .on_hover_text("The same seed deals the same run.");
            let players = match self.table.players.len() {
                0 | 1 => "Hot-seat".into(),
                count => counted(count, "player"),
            };
            self.is_seating |= ui.button(format!("{} {players}", icon::USERS_THREE)).clicked();
            match seed {
                Some(seed) if ui.button(link_dialog::BUTTON).clicked() => {
                    link_dialog::copy(commands, &Link::Gauntlet(seed))
                }
                Some(_) => {}
                None => _ = ui.label(widgets::fault("Type a whole number.")),
            }
        });
        ui.horizontal(|ui| {
            ui.label("Monsters");
            for (level, name) in seating::AI_LEVELS {
                widgets::choice(
                    ui,
                    &mut self.table.seats[PARTY_SIZE],
                    Seat::Ai(level),
                    &format!("{} {name}", icon::ROBOT),
                );
            }
        });
    }
}

/// Returns whether it was clicked.
fn tile(ui: &mut Ui, rect: egui::Rect, hero: &Sheet, is_picked: bool, art: &Art) -> bool {
    let response = ui.interact(rect, ui.id().with(&hero.id), Sense::click());
    widgets::set_label(&response, egui::WidgetType::Button, || hero.name.to_string());
    let rest = if response.hovered() || response.has_focus() { theme::PARCHMENT } else { theme::SLATE };
    let (fill, edge) = if is_picked { (theme::SLATE, (2.5, theme::BLUE)) } else { (theme::INK, (1.0, rest)) };
    let painter = &ui.painter().with_clip_rect(rect);
    paint::framed(painter, rect, 8, fill, edge);
    let lay_out = |text: &str, size| {
        painter.layout(text.into(), theme::regular(size), theme::FADED, rect.width() - 20.0)
    };
    let fitting = [12.5, 11.0]
        .into_iter()
        .map(|size| lay_out(&hero.about, size))
        .find(|it| it.size().y <= rect.height() - 80.0);
    let about = fitting.unwrap_or_else(|| lay_out("Point to read more.", 12.5));
    let side = (rect.height() - about.size().y - 58.0).clamp(30.0, rect.width() * 0.7);
    let figure =
        egui::Rect::from_center_size(rect.center_top() + vec2(0.0, 6.0 + side / 2.0), vec2(side, side));
    let tint = if is_picked || response.hovered() { Color32::WHITE } else { Color32::from_gray(150) };
    painter.image(art.figure(hero).texture, figure, paint::WHOLE_TEXTURE, tint);
    let name = if is_picked { format!("{} {}", icon::CHECK, hero.name) } else { hero.name.to_string() };
    let under = |y: f32| figure.center_bottom() + vec2(0.0, y);
    paint::centered(
        painter,
        under(10.0),
        name,
        theme::bold(16.0),
        if is_picked { theme::BLUE } else { theme::PARCHMENT },
    );
    paint::centered(
        painter,
        under(28.0),
        hero.role.map(|role| role.to_string()).unwrap_or_default(),
        theme::regular(12.5),
        theme::BRASS,
    );
    painter.galley(egui::pos2(rect.left() + 10.0, under(40.0).y), about, theme::FADED);
    response
        .on_hover_ui(|ui| {
            ui.set_max_width(340.0);
            ui.label(&*hero.about);
            creature::abilities(ui, hero, &no_rules());
        })
        .clicked()
}
