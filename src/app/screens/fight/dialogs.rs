//! The dialogs over a fight: the menu, house rules, seats, saving, rulings and the result.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Key, Ui, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::newcomer_dialog::NewcomerDialog;
use super::ruling_dialog::RulingDialog;
use crate::app::hud::{self, GameMasterPanel, HudView, ScreenRequest, log, result};
use crate::app::input::{Control, Controls};
use crate::app::orders::TableCommand;
use crate::app::platform::IS_BROWSER;
use crate::app::screens::link_dialog;
use crate::app::screens::scenarios::ScenarioMenu;
use crate::app::screens::settings::SettingsDialog;
use crate::app::screens::setup::rules::{self, OwnRules};
use crate::app::screens::setup::seating;
use crate::app::screens::user_content::LoadedContent;
use crate::app::session::{ActiveGame, FightSystems, TriedDemo, reset, saving, start_fight};
use crate::app::ui::{Screen, ScreenPanels, glossary, theme, widgets};
use crate::app::view::GameView;
use crate::content::Scenario;
use crate::fight::Replay;
use crate::model::Outcome;
use crate::rulebook::Rulebook;
use crate::table::{Newcomer, Table};

pub(super) fn plugin(app: &mut App) {
    let dialogs = (follow_requests, show).chain().after(hud::layout::show_panels).in_set(ScreenPanels);
    app.init_resource::<PreviousScreen>()
        .add_systems(OnEnter(Screen::Fight), reset::<FightDialog>)
        .add_systems(Update, toggle_menu.in_set(FightSystems::Show))
        .add_systems(Update, remember_screen.run_if(not(in_state(Screen::Fight))))
        .add_systems(EguiPrimaryContextPass, dialogs.run_if(in_state(Screen::Fight)));
}

/// The screen that leaving a fight goes back to.
#[derive(Resource, Default)]
pub struct PreviousScreen(pub Screen);

fn remember_screen(screen: Res<State<Screen>>, mut previous: ResMut<PreviousScreen>) {
    previous.0 = *screen.get();
}

#[derive(Resource, Default)]
pub enum FightDialog {
    /// Nothing, or the result once there is one.
    #[default]
    None,
    Menu,
    Log,
    /// These two hold the player's edits.
    Rules(Box<Rulebook>),
    Seats(Table),
    Save(String),
    Ruling(RulingDialog),
    Newcomer(NewcomerDialog),
    /// The result has been closed.
    Dismissed,
}

enum DialogAction {
    Close,
    Open(FightDialog),
    Settings,
    Command(TableCommand),
    /// The game master is to click where it comes in.
    Place(Box<Newcomer>),
    Save(String),
    Download(String),
    CopyLink,
    Restart(Rulebook),
    Replay,
    Leave,
    /// Goes to the scenarios screen, with this scenario selected.
    Next(usize),
}

pub(super) fn toggle_menu(mut dialog: ResMut<FightDialog>, controls: Controls) {
    if controls.just_pressed(&Control::Menu) {
        *dialog =
            if matches!(*dialog, FightDialog::Dismissed) { FightDialog::None } else { FightDialog::Menu };
    }
}

/// Everything that a dialog's action can change.
#[derive(SystemParam)]
struct DialogTargets<'w, 's> {
    game: Res<'w, ActiveGame>,
    dialog: ResMut<'w, FightDialog>,
    settings: ResMut<'w, SettingsDialog>,
    screen: ResMut<'w, NextState<Screen>>,
    previous: Res<'w, PreviousScreen>,
    scenarios: ResMut<'w, ScenarioMenu>,
    demo: Option<Res<'w, TriedDemo>>,
    gm_panel: ResMut<'w, GameMasterPanel>,
    table_commands: MessageWriter<'w, TableCommand>,
    commands: Commands<'w, 's>,
}

fn follow_requests(mut requests: MessageReader<ScreenRequest>, mut targets: DialogTargets) {
    for &request in requests.read() {
        let rules = targets.game.scenario.rules.clone();
        targets.apply(match request {
            ScreenRequest::Menu => DialogAction::Open(FightDialog::Menu),
            ScreenRequest::Log => DialogAction::Open(FightDialog::Log),
            ScreenRequest::Rules => DialogAction::Open(FightDialog::Rules(Box::new(rules))),
            ScreenRequest::Newcomer => DialogAction::Open(FightDialog::Newcomer(default())),
            ScreenRequest::Result => DialogAction::Open(FightDialog::None),
            ScreenRequest::Ruling(kind, hero) => {
                DialogAction::Open(FightDialog::Ruling(RulingDialog::new(kind, hero)))
            }
            ScreenRequest::Restart => DialogAction::Restart(rules),
            ScreenRequest::CopyLink => DialogAction::CopyLink,
            ScreenRequest::Leave => DialogAction::Leave,
        });
    }
}

fn show(
    mut contexts: EguiContexts,
    view: HudView,
    (mut own, user): (ResMut<OwnRules>, Res<LoadedContent>),
    mut targets: DialogTargets,
) -> Result {
    let (context, game) = (contexts.ctx_mut()?, &view.game);
    let outcome = game.fight.outcome().filter(|_| game.has_caught_up() && view.demo.is_none());
    let modal = |name: &'static str| widgets::modal(context, name);
    let shown = match (&mut *targets.dialog, outcome) {
        _ if targets.settings.is_open || view.playback.hand_over.is_some() => return Ok(()),
        (FightDialog::Menu, _) => modal("menu").show(context, |ui| menu(ui, game)),
        (FightDialog::Log, _) => modal("log").show(context, |ui| {
            log::whole(ui, &view.playback.log, view.cast());
            buttons(ui, [("Back to the fight", DialogAction::Close)])
        }),
        (FightDialog::Rules(rules), _) => {
            modal("rules").show(context, |ui| house_rules(ui, rules, game, &mut own))
        }
        (FightDialog::Seats(table), _) => modal("seats").show(context, |ui| seats(ui, table, &view)),
        (FightDialog::Save(name), _) => modal("save").show(context, |ui| save(ui, name)),
        (FightDialog::Ruling(form), _) => modal("ruling").show(context, |ui| {
            let command = form.show(ui, view.cast())?.map(TableCommand::Rule);
            Some(command.map_or(DialogAction::Close, DialogAction::Command))
        }),
        (FightDialog::Newcomer(form), _) => modal("newcomer").show(context, |ui| {
            let picked =
                form.show(ui, &view.art, &user).map(|newcomer| DialogAction::Place(Box::new(newcomer)));
            picked.or(row(ui, [("Cancel", DialogAction::Close)], false))
        }),
        (FightDialog::None, Some(outcome)) => {
            let next = ScenarioMenu::chapter_after(&game.scenario.name);
            modal("result").show(context, |ui| result_dialog(ui, &view, outcome, next))
        }
        _ => return Ok(()),
    };
    let action = shown.should_close().then_some(DialogAction::Close).or(shown.inner);
    action.into_iter().for_each(|action| targets.apply(action));
    Ok(())
}

impl DialogTargets<'_, '_> {
    fn apply(&mut self, action: DialogAction) {
        let game = &*self.game;
        let is_result = matches!(*self.dialog, FightDialog::None);
        let closed = if is_result { FightDialog::Dismissed } else { FightDialog::None };
        match action {
            DialogAction::Close => *self.dialog = closed,
            DialogAction::Open(dialog) => *self.dialog = dialog,
            DialogAction::Settings => self.settings.is_open = true,
            DialogAction::Command(command) => {
                self.table_commands.write(command);
                *self.dialog = closed;
            }
            DialogAction::Place(newcomer) => {
                (self.gm_panel.newcomer, *self.dialog) = (Some(*newcomer), closed)
            }
            DialogAction::Save(name) => {
                self.commands.run_system_cached_with(saving::save_as, name);
                *self.dialog = closed;
            }
            DialogAction::Download(name) => {
                self.commands.run_system_cached_with(saving::export, name);
                *self.dialog = closed;
            }
            DialogAction::CopyLink => self.commands.run_system_cached(link_dialog::copy_fight),
            DialogAction::Leave if game.is_in_gauntlet => self.screen.set(Screen::Gauntlet),
            DialogAction::Leave => self.screen.set(self.previous.0),
            DialogAction::Next(index) => {
                self.scenarios.open_at(index, game);
                self.screen.set(Screen::Scenarios);
            }
            DialogAction::Replay => {
                start_fight(&mut self.commands, ActiveGame::watch(Replay::of(&game.fight)))
            }
            DialogAction::Restart(rules) if let Some(demo) = &self.demo => {
                demo.restart(&mut self.commands, &rules)
            }
            DialogAction::Restart(rules) => {
                let scenario = Scenario { rules, script: None, ..Scenario::clone(&game.scenario) };
                start_fight(&mut self.commands, ActiveGame::new(game.rematch(&scenario, rand::random())));
            }
        }
    }
}

type Choice = (&'static str, DialogAction);

/// A row of equal buttons. The first is highlighted, and Enter presses it.
fn buttons(ui: &mut Ui, actions: impl IntoIterator<Item = Choice>) -> Option<DialogAction> {
    ui.add_space(14.0);
    row(ui, actions, true)
}

fn row(ui: &mut Ui, actions: impl IntoIterator<Item = Choice>, has_main: bool) -> Option<DialogAction> {
    let actions: Vec<_> = actions.into_iter().collect();
    let is_entered = has_main && widgets::is_pressed(ui, Key::Enter);
    let size = vec2((ui.available_width() + 6.0) / actions.len() as f32 - 6.0, 36.0);
    let mut chosen = None;
    ui.horizontal(|ui| {
        for (index, (text, action)) in actions.into_iter().enumerate() {
            let button = if index == 0 && has_main {
                widgets::main_button(ui, text, size)
            } else {
                widgets::button(ui, text, size)
            };
            chosen = chosen.take().or((button.clicked() || is_entered).then_some(action));
        }
    });
    chosen
}

fn house_rules(
    ui: &mut Ui,
    rules: &mut Rulebook,
    game: &GameView,
    own: &mut OwnRules,
) -> Option<DialogAction> {
    if game.is_in_gauntlet() {
        drafted_rules(ui, rules);
    } else {
        rules::form(ui, rules, game.cast(), own);
    }
    if *rules == game.scenario.rules {
        return buttons(ui, [("Back to the fight", DialogAction::Close)]);
    }
    let change_rules = DialogAction::Command(TableCommand::Amend(Box::new(rules.clone())));
    let now = game.table.game_master.map(|_| ("Change them now", change_rules));
    let others = [
        ("Restart with these rules", DialogAction::Restart(rules.clone())),
        ("Keep the current rules", DialogAction::Close),
    ];
    buttons(ui, now.into_iter().chain(others))
}

fn drafted_rules(ui: &mut Ui, rules: &Rulebook) {
    ui.set_width(520.0);
    ui.heading("The rules that you have drafted");
    for rule in &rules.switches {
        glossary::plain_entry(ui, &rule.title(), theme::AMBER, rule.summary);
    }
}

fn seats(ui: &mut Ui, table: &mut Table, view: &HudView) -> Option<DialogAction> {
    let is_listed = |creature| view.tokens.shown(creature).is_on_view();
    seating::form(ui, table, &view.game.scenario, &view.art, is_listed);
    let reseat = DialogAction::Command(TableCommand::Reseat(table.clone()));
    buttons(ui, [("Continue", reseat), ("Cancel", DialogAction::Close)])
}

fn save(ui: &mut Ui, name: &mut String) -> Option<DialogAction> {
    ui.set_width(420.0);
    ui.heading("Save");
    widgets::offer_focus(&widgets::text_field(ui, name, "Name", 420.0, 48));
    let download = IS_BROWSER.then(|| ("Download", DialogAction::Download(name.clone())));
    let save = [("Save", DialogAction::Save(name.clone()))].into_iter().chain(download);
    buttons(ui, save.chain([("Back to the fight", DialogAction::Close)]))
}

fn menu(ui: &mut Ui, game: &GameView) -> Option<DialogAction> {
    ui.set_width(480.0);
    ui.heading("Paused");
    let (resume, settings) = (("Resume", DialogAction::Close), ("Settings and keys", DialogAction::Settings));
    let save = ("Save", DialogAction::Open(FightDialog::Save(game.scenario.name.to_string())));
    if game.is_replay() {
        let others = [settings, ("Leave the replay", DialogAction::Leave)];
        return buttons(ui, [resume, save]).or(row(ui, others, false));
    }
    ui.label(widgets::faint(match game.has_autosave() {
        true => "The fight is saved as you go. Continue, on the title screen, comes back to it.",
        false => "This fight has no autosave yet.",
    }));
    let rules = game.scenario.rules.clone();
    let (seats, switches) =
        (FightDialog::Seats(game.table.clone()), FightDialog::Rules(Box::new(rules.clone())));
    let setup = [
        ("Players and dice", DialogAction::Open(seats)),
        ("House rules", DialogAction::Open(switches)),
        settings,
    ];
    let restart = (!game.is_in_gauntlet()).then_some(("Restart", DialogAction::Restart(rules)));
    let actions = restart
        .into_iter()
        .chain([(link_dialog::BUTTON, DialogAction::CopyLink), ("Leave the fight", DialogAction::Leave)]);
    let chosen = [buttons(ui, [resume, save]), row(ui, setup, false), row(ui, actions, false)];
    chosen.into_iter().flatten().next()
}

fn result_dialog(ui: &mut Ui, view: &HudView, outcome: Outcome, next: Option<usize>) -> Option<DialogAction> {
    result::show(ui, view, outcome);
    if view.game.is_in_gauntlet() {
        return buttons(ui, [("Continue", DialogAction::Leave), ("See the board", DialogAction::Close)]);
    }
    let next = next.filter(|_| matches!(outcome, Outcome::Won(team) if view.game.is_human(team)));
    let always = [
        ("Rematch", DialogAction::Restart(view.game.scenario.rules.clone())),
        ("Watch replay", DialogAction::Replay),
        ("See the board", DialogAction::Close),
        ("Leave", DialogAction::Leave),
    ];
    buttons(ui, next.map(|next| ("Next chapter", DialogAction::Next(next))).into_iter().chain(always))
}
