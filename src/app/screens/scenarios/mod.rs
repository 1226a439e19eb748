//! The scenarios screen: pick a chapter or another fight, or make one up, then who plays each side, and the rules.

mod chapter;
mod custom;
pub mod fitting;
mod list;
mod lobby;

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Panel, RichText};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use self::custom::CustomSkirmish;
use self::lobby::{Lobby, LobbyDialog};
use super::rule_card::RuleCards;
use super::setup::rules::OwnRules;
use super::user_content::LoadedContent;
use crate::app::session::{ActiveGame, EarnedMedals, start_fight};
use crate::app::ui::{Art, Screen, ScreenPanels, widgets};
use crate::app::view::scenario_preview;
use crate::campaign::{Chapter, Medals, chapters};
use crate::content::{self, Scenario};
use crate::model::Label;
use crate::table::{Arrangement, Game};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ScenarioMenu>()
        // A link may open the lab before the first update.
        .add_systems(Startup, list_user_scenarios)
        .add_systems(Update, list_user_scenarios.run_if(resource_changed::<LoadedContent>))
        .add_systems(EguiPrimaryContextPass, show.in_set(ScreenPanels).run_if(in_state(Screen::Scenarios)));
}

/// Each scenario keeps the rules and seats that the player has given it.
#[derive(Resource, Default)]
pub struct ScenarioMenu {
    lobbies: Vec<Lobby>,
    chosen: usize,
    custom: CustomSkirmish,
    tab: Tab,
    editing: Option<LobbyDialog>,
    /// Hot-seat was asked for, and the seats have not been shown yet.
    needs_seats: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
enum Tab {
    #[default]
    Campaign,
    OtherFights,
    Custom,
}

impl Tab {
    /// The scenario that it opens at. The chapters come first among the lobbies.
    fn first_choice(self, medals: &Medals) -> usize {
        match self {
            Self::Campaign | Self::Custom => medals.next().map_or(0, |chapter| chapter.number - 1),
            Self::OtherFights => chapters().len(),
        }
    }
}

/// The title screen's button that leads here.
#[derive(Clone, Copy, PartialEq)]
pub enum Entrance {
    Campaign,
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
    (art, user, medals): (Res<Art>, Res<LoadedContent>, Res<EarnedMedals>),
    (mut cards, mut own, mut commands): (RuleCards, ResMut<OwnRules>, Commands),
) -> Result {
    let ui = &mut widgets::root(contexts.ctx_mut()?);
    let ScenarioMenu { lobbies, chosen, custom, tab, editing, needs_seats } = menu.into_inner();
    let before = if *tab == Tab::Custom { &custom.lobby } else { &lobbies[*chosen] };
    let (table, cast, was_at) = (before.table.clone(), before.scenario.cast.clone(), (*tab, *chosen));
    let is_leaving = widgets::is_pressed(ui, Key::Escape);
    widgets::fixed(Panel::left("choices"), 372.0, widgets::panel(20)).show(ui, |ui| {
        if widgets::title_bar(ui, "Choose a fight") || is_leaving {
            commands.set_state(Screen::Title);
        }
        ui.horizontal(|ui| {
            for (one, text) in
                [(Tab::Campaign, "Campaign"), (Tab::OtherFights, "Other fights"), (Tab::Custom, "Custom")]
            {
                let button = egui::Button::new(RichText::new(text).size(14.0)).selected(*tab == one);
                if ui.add_sized([106.0, 28.0], button).clicked() && *tab != one {
                    (*tab, *chosen) = (one, one.first_choice(&medals));
                }
            }
        });
        ui.add_space(4.0);
        egui::ScrollArea::vertical().id_salt(*tab).auto_shrink(false).show(ui, |ui| match tab {
            Tab::Campaign => list::campaign(ui, chosen, &medals),
            Tab::OtherFights => list::other_fights(ui, lobbies, chosen, &user.errors),
            Tab::Custom => custom.form(ui, &art),
        });
    });

    let (margin, is_custom) = (widgets::margin(24, 16), *tab == Tab::Custom);
    let fault = custom.fault.clone().filter(|_| is_custom);
    let is_ready = !is_custom || custom.is_ready();
    let lobby = if is_custom { &mut custom.lobby } else { &mut lobbies[*chosen] };
    if was_at != (*tab, *chosen) {
        lobby.inherit_table(&table, &cast);
    }
    let footer = widgets::footer("start", 120.0, margin);
    let go = if *needs_seats { "Choose seats" } else { "Fight" };
    let is_pressed = footer.show(ui, |ui| lobby.controls(ui, editing, &own, (go, is_ready))).inner;
    if is_pressed && *needs_seats {
        *editing = Some(LobbyDialog::Table);
    } else if is_pressed {
        let game = Game::start(&lobby.scenario, lobby.table.clone(), rand::random());
        start_fight(&mut commands, ActiveGame::new(game));
    }
    *needs_seats &= *editing != Some(LobbyDialog::Table);
    *editing = editing.filter(|&dialog| lobby.edit(ui.ctx(), dialog, &art, &mut own));
    let margin = margin.inner_margin(egui::Margin { bottom: 0, ..margin.inner_margin });
    egui::CentralPanel::default().frame(margin).show(ui, |ui| match tab {
        Tab::Campaign => {
            chapter::show(ui, (&chapters()[*chosen], &lobbies[*chosen]), &medals, &art, &mut cards)
        }
        Tab::OtherFights => {
            lobbies[*chosen].heading(ui, None);
            scenario_preview::show(ui, &art, &lobbies[*chosen].scenario, &[], None);
        }
        Tab::Custom => {
            custom.lobby.heading(ui, fault.as_deref());
            custom.placement_map(ui, &art);
        }
    });
    Ok(())
}

impl ScenarioMenu {
    pub fn enter(&mut self, entrance: Entrance, medals: &Medals) {
        self.tab = match entrance {
            Entrance::Campaign => Tab::Campaign,
            Entrance::HotSeat => Tab::OtherFights,
            Entrance::Custom => Tab::Custom,
        };
        self.chosen = self.tab.first_choice(medals);
        self.needs_seats = entrance == Entrance::HotSeat;
        if self.needs_seats {
            let Lobby { scenario, table } = &mut self.lobbies[self.chosen];
            if table.players.len() < 2 {
                table.arrange(&scenario.cast, Arrangement::CoOp);
            }
        }
    }

    /// The index of the chapter that follows the one of this name.
    pub fn chapter_after(name: &Label) -> Option<usize> {
        let chapter = Chapter::named(name)?;
        (chapter.number < chapters().len()).then_some(chapter.number)
    }

    /// Every scenario that can be played from it, the custom skirmish last.
    pub fn scenarios(&self) -> impl Iterator<Item = &Scenario> {
        self.lobbies.iter().chain([&self.custom.lobby]).map(|lobby| &lobby.scenario)
    }

    pub fn open_at(&mut self, index: usize, after: &ActiveGame) {
        self.lobbies[index].inherit_table(&after.table, after.cast());
        (self.tab, self.chosen) = (Tab::Campaign, index);
    }
}
