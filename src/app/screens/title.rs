//! The title screen.

use std::sync::LazyLock;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Key, Rect, RichText, Ui, pos2, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::own_files::OwnFiles;
use super::saves::SavesDialog;
use super::scenarios::{Entrance, ScenarioMenu};
use super::settings::SettingsDialog;
use crate::app::platform::IS_BROWSER;
use crate::app::session::EarnedMedals;
use crate::app::ui::{Art, Screen, ScreenPanels, Vfx, icon, paint, theme, widgets};
use crate::app::view::scenario_preview;
use crate::content::Scenario;
use crate::grid::Square;
use crate::table::DataFolder;

/// Two sides facing each other across a road. An arrow has just gone past the first goblin.
const BACKDROP_TOML: &str = r#"
map = """
#..:....~~.....::..#
##......~~~.......##
====================
====================
..::.........^^..:..
"""
creature = [
  { id = "wizard", is = "wizard", at = "C2" },
  { id = "ranger", is = "ranger", at = "C4" },
  { id = "sorcerer", is = "sorcerer", at = "E5" },
  { id = "cleric", is = "cleric", at = "E3" },
  { id = "rogue", is = "rogue", at = "G2" },
  { id = "fighter", is = "fighter", at = "H3" },
  { id = "cutter", is = "goblin-slasher", at = "L4" },
  { id = "zombie", is = "zombie", at = "L2" },
  { id = "troll", is = "troll", at = "N2" },
  { id = "hexer", is = "goblin-jinxer", at = "P4" },
  { id = "dragon", is = "ember-dragon", at = "Q2" },
]"#;

static BACKDROP: LazyLock<Scenario> =
    LazyLock::new(|| Scenario::from_toml("the title", BACKDROP_TOML).expect("its creatures are built in"));

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), list_saves)
        .add_systems(EguiPrimaryContextPass, show.in_set(ScreenPanels).run_if(in_state(Screen::Title)));
}

#[derive(Clone, Copy, PartialEq)]
enum TitleButton {
    Continue,
    Scenarios(Entrance),
    Screen(Screen),
    Saves,
    Settings,
    OwnFiles,
    Quit,
}

fn list_saves(mut commands: Commands, folder: Res<DataFolder>) {
    commands.insert_resource(SavesDialog::of(&folder));
}

fn show(
    mut contexts: EguiContexts,
    (art, folder, medals): (Res<Art>, Res<DataFolder>, Res<EarnedMedals>),
    (mut saves, mut settings): (ResMut<SavesDialog>, ResMut<SettingsDialog>),
    (mut scenarios, mut commands): (ResMut<ScenarioMenu>, Commands),
) -> Result {
    let ui = &mut widgets::root(contexts.ctx_mut()?);
    let (latest, name) = saves.latest().map(|item| (item.path.clone(), item.name())).unzip();
    let mut opened = saves.is_open.then(|| saves.show(ui.ctx(), &folder)).flatten();
    match lay_out(ui, &art, name.as_deref()) {
        Some(TitleButton::Continue) => opened = latest.and_then(|path| saves.open(&path, &folder)),
        Some(TitleButton::Scenarios(entrance)) => {
            scenarios.enter(entrance, &medals);
            commands.set_state(Screen::Scenarios);
        }
        Some(TitleButton::Screen(screen)) => commands.set_state(screen),
        Some(TitleButton::Saves) => saves.is_open = true,
        Some(TitleButton::Settings) => settings.is_open = true,
        Some(TitleButton::OwnFiles) => commands.init_resource::<OwnFiles>(),
        Some(TitleButton::Quit) => _ = commands.write_message(AppExit::Success),
        None => {}
    }
    opened.into_iter().for_each(|loaded| loaded.show(&mut commands));
    Ok(())
}

/// `unfinished` names the fight that can be continued, if one can.
fn lay_out(ui: &mut Ui, art: &Art, unfinished: Option<&str>) -> Option<TitleButton> {
    let whole = ui.max_rect();
    let size = (whole.height() * 0.12).min(whole.width() * 0.135);
    let name = pos2(whole.center().x - size * 0.58, whole.top() + whole.height() * 0.135);
    let font = theme::bold(size);
    let written = ui.painter().text(name, Align2::CENTER_CENTER, "Near Miss", font, theme::PARCHMENT);
    paint::logo_arrow(ui.painter(), art, written);
    let (tagline, font) =
        (pos2(whole.center().x, name.y + size * 0.95), theme::regular((size * 0.27).max(17.0)));
    paint::centered(ui.painter(), tagline, "Every miss goes somewhere.", font, theme::BRASS);

    let y = |share: f32| whole.top() + whole.height() * share;
    let band = |from, to| Rect::from_x_y_ranges(whole.x_range(), y(from)..=y(to));
    let mut map_ui = ui.new_child(egui::UiBuilder::new().max_rect(band(0.31, 0.77).shrink2(vec2(24.0, 0.0))));
    let (squares, _) = scenario_preview::show(&mut map_ui, art, &BACKDROP, &[], None);
    let (from, to) = (squares.rect(Square::new(3, 3)).center(), squares.rect(Square::new(14, 3)).center());
    let lift = vec2(0.0, -0.2 * squares.side);
    let trail = [from + lift, to + lift - vec2(squares.side * 0.7, 0.0)];
    paint::dashed(ui.painter(), &trail, (2.5, theme::AMBER), 10.0, 7.0);
    egui::Image::new((art.vfx(Vfx::Arrow).texture, vec2(1.0, 1.0)))
        .paint_at(ui, Rect::from_center_size(to + lift, egui::Vec2::splat(squares.side * 1.3)));

    if widgets::is_narrow(ui) {
        phone_buttons(ui, band(0.68, 1.0))
    } else {
        buttons(ui, band(0.77, 1.0), unfinished)
    }
}

/// Only the gallery fits a phone that is held upright.
fn phone_buttons(ui: &mut Ui, band: Rect) -> Option<TitleButton> {
    let ui = &mut ui
        .new_child(egui::UiBuilder::new().max_rect(band).layout(egui::Layout::top_down(egui::Align::Center)));
    let button = widgets::main_button(ui, &format!("{} Rule gallery", icon::IMAGES), vec2(260.0, 54.0));
    ui.add_space(12.0);
    ui.label(RichText::new("To play, turn the screen sideways.").size(15.0).color(theme::FADED));
    button.clicked().then_some(TitleButton::Screen(Screen::Gallery))
}

fn buttons(ui: &mut Ui, band: Rect, unfinished: Option<&str>) -> Option<TitleButton> {
    const WIDTH: f32 = 850.0;
    let main_row = [
        (TitleButton::Continue, icon::CLOCK_COUNTER_CLOCKWISE, "Continue"),
        (TitleButton::Scenarios(Entrance::Campaign), icon::SWORD, "Campaign"),
        (TitleButton::Screen(Screen::Gauntlet), icon::CARDS, "Gauntlet"),
        (TitleButton::Scenarios(Entrance::HotSeat), icon::USERS_THREE, "Hot-seat"),
        (TitleButton::Scenarios(Entrance::Custom), icon::DICE_FIVE, "Custom skirmish"),
    ];
    let others = [
        (TitleButton::Screen(Screen::Gallery), icon::IMAGES, "Rule gallery"),
        (TitleButton::Screen(Screen::Lab), icon::FLASK, "Lab"),
        (TitleButton::Screen(Screen::Editor), icon::PENCIL_SIMPLE, "Editor"),
        (TitleButton::Saves, icon::FLOPPY_DISK, "Saves, replays"),
        (TitleButton::Settings, icon::GEAR, "Settings"),
        match IS_BROWSER {
            true => (TitleButton::OwnFiles, icon::FOLDER_OPEN, "Your files"),
            false => (TitleButton::Quit, icon::SIGN_OUT, "Quit"),
        },
    ];
    let main_row = &main_row[usize::from(unfinished.is_none())..];
    let is_entered = widgets::is_pressed(ui, Key::Enter);
    let mut chosen = is_entered.then_some(main_row[0].0);
    let mut top = band.center() - vec2(WIDTH / 2.0, 48.0);
    for (row, height) in [(main_row, 50.0), (&others[..], 34.0)] {
        let size = vec2((WIDTH + 10.0) / row.len() as f32 - 10.0, height);
        for (place, &(choice, mark, text)) in row.iter().enumerate() {
            let text = format!("{mark} {text}");
            let button = match choice == main_row[0].0 {
                true => egui::Button::new(widgets::strong(text, 16.0, theme::NIGHT)).fill(theme::BRASS),
                false => egui::Button::new(RichText::new(text).size(height * 0.07 + 11.0)),
            };
            let mut button =
                ui.put(Rect::from_min_size(top + vec2(place as f32 * (size.x + 10.0), 0.0), size), button);
            if let Some(name) = unfinished.filter(|_| choice == TitleButton::Continue) {
                button = button.on_hover_text(name);
            }
            chosen = button.clicked().then_some(choice).or(chosen);
        }
        top.y += height + 10.0;
    }
    chosen
}
