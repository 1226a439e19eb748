//! The scenarios screen: pick a scenario or make one up, then who plays each side, and the rules.

mod custom;
mod fitting;
mod list;
mod lobby;

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Panel, RichText};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use self::custom::CustomSkirmish;
use self::lobby::{Lobby, LobbyDialog};
use super::user_content::LoadedContent;
use crate::app::session::{ActiveGame, start_fight};
use crate::app::ui::{Art, Screen, ScreenPanels, paint, theme, widgets};
use crate::app::view::scenario_preview;
use crate::content::{self, Scenario};
use crate::model::Label;
use crate::table::{Arrangement, Game};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ScenarioMenu>()
        .add_systems(Update, list_user_scenarios.run_if(resource_changed::<LoadedContent>))
        .add_systems(EguiPrimaryContextPass, show.in_set(ScreenPanels).run_if(in_state(Screen::Scenarios)));
}

/// Each scenario keeps the rules and seats that the player has given it.
#[derive(Resource, Default)]
pub struct ScenarioMenu {
    lobbies: Vec<Lobby>,
    chosen: usize,
    custom: CustomSkirmish,
    is_custom: bool,
    editing: Option<LobbyDialog>,
}

/// The title screen's button that leads here.
#[derive(Clone, Copy, PartialEq)]
pub enum Entrance {
    Play,
    HotSeat,
    Custom,
}

/// The user's own scenarios follow the built-in ones.
fn list_user_scenarios(mut menu: ResMut<ScenarioMenu>, user: Res<LoadedContent>) {
    let built_in = content::scenarios().iter().map(|(_, scenario)| scenario);
    let all = built_in.chain(user.scenarios.iter().map(|found| &found.item));
    menu.lobbies.truncate(content::scenarios().len());
    let kept = menu.lobbies.len();
    menu.lobbies.extend(all.skip(kept).cloned().map(Lobby::new));
    menu.chosen = menu.chosen.min(menu.lobbies.len() - 1);
}

fn show(
    mut contexts: EguiContexts,
    menu: ResMut<ScenarioMenu>,
    (art, user): (Res<Art>, Res<LoadedContent>),
    mut commands: Commands,
) -> Result {
    let ui = &mut widgets::root(contexts.ctx_mut()?);
    let ScenarioMenu { lobbies, chosen, custom, is_custom, editing } = menu.into_inner();
    let before = if *is_custom { &custom.lobby } else { &lobbies[*chosen] };
    let (table, cast, was_at) = (before.table.clone(), before.scenario.cast.clone(), (*is_custom, *chosen));
    let is_leaving = widgets::is_pressed(ui, Key::Escape);
    widgets::fixed(Panel::left("choices"), 372.0, widgets::panel(20)).show(ui, |ui| {
        let name = ui.label(widgets::strong("Near Miss", 40.0, theme::PARCHMENT)).rect;
        paint::logo_arrow(ui.painter(), &art, name);
        ui.add_space(14.0);
        ui.horizontal(|ui| {
            for (tab, text) in [(false, "Scenarios"), (true, "Custom skirmish")] {
                let button = egui::Button::new(RichText::new(text).size(14.0)).selected(*is_custom == tab);
                if ui.add_sized([131.0, 28.0], button).clicked() {
                    *is_custom = tab;
                }
            }
            if widgets::button(ui, "Back", [58.0, 28.0]).clicked() || is_leaving {
                commands.set_state(Screen::Title);
            }
        });
        ui.add_space(4.0);
        egui::ScrollArea::vertical().id_salt(*is_custom).auto_shrink(false).show(ui, |ui| match is_custom {
            false => list::show(ui, lobbies, chosen, &user.errors),
            true => custom.form(ui, &art),
        });
    });

    let margin = widgets::margin(28, 18);
    let fault = custom.fault.clone().filter(|_| *is_custom);
    let is_ready = !*is_custom || custom.is_ready();
    let lobby = if *is_custom { &mut custom.lobby } else { &mut lobbies[*chosen] };
    if was_at != (*is_custom, *chosen) {
        lobby.inherit_table(&table, &cast);
    }
    let footer = widgets::footer("start", 124.0, margin);
    if footer.show(ui, |ui| lobby.controls(ui, editing, is_ready)).inner {
        let game = Game::start(&lobby.scenario, lobby.table.clone(), rand::random());
        start_fight(&mut commands, ActiveGame::new(game));
    }
    *editing = editing.filter(|&dialog| lobby.edit(ui.ctx(), dialog, &art));
    let margin = margin.inner_margin(egui::Margin { bottom: 0, ..margin.inner_margin });
    egui::CentralPanel::default().frame(margin).show(ui, |ui| {
        if *is_custom {
            custom.lobby.heading(ui, fault.as_deref());
            custom.placement_map(ui, &art);
        } else {
            lobbies[*chosen].heading(ui, None);
            scenario_preview::show(ui, &art, &lobbies[*chosen].scenario, &[], None);
        }
    });
    Ok(())
}

impl ScenarioMenu {
    pub fn enter(&mut self, entrance: Entrance) {
        self.is_custom = entrance == Entrance::Custom;
        if entrance == Entrance::HotSeat {
            let Lobby { scenario, table } = &mut self.lobbies[self.chosen];
            if table.players.len() < 2 {
                table.arrange(&scenario.cast, Arrangement::CoOp);
            }
            self.editing = Some(LobbyDialog::Table);
        }
    }
    /// The index of the next built-in scenario, if it is for the same number of players.
    pub fn scenario_after(&self, name: &Label) -> Option<usize> {
        let place = self.lobbies.iter().position(|lobby| lobby.scenario.name == *name)?;
        let is_alike = self.lobbies.get(place + 1)?.scenario.players == self.lobbies[place].scenario.players;
        (is_alike && place + 1 < content::scenarios().len()).then_some(place + 1)
    }

    /// Every scenario that can be played from it, the custom skirmish last.
    pub fn scenarios(&self) -> impl Iterator<Item = &Scenario> {
        self.lobbies.iter().chain([&self.custom.lobby]).map(|lobby| &lobby.scenario)
    }

    pub fn open_at(&mut self, index: usize, after: &ActiveGame) {
        self.lobbies[index].inherit_table(&after.table, after.cast());
        (self.is_custom, self.chosen) = (false, index);
    }
}
