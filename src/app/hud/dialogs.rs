//! What opens over a fight: the menu, the house rules, and the result.

use egui::{Modal, vec2};
use leafwing_input_manager::prelude::ActionState;

use super::{View, result};
use crate::{
    app::{
        controls::Control,
        menu::{Menu, switches},
        prelude::*,
        session,
        settings::SettingsDialog,
    },
    content::Scenario,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Fight), |mut commands: Commands| commands.insert_resource(Dialog::None))
        .add_systems(Update, (open_by_key, hold_keys_back).chain().in_set(FightSystems::Show));
}

#[derive(Resource)]
pub(super) enum Dialog {
    /// Nothing, or the result once there is one.
    None,
    Menu,
    /// With the player's changes.
    Rules(Box<Rulebook>),
    /// The result has been seen and put aside.
    Dismissed,
}

/// What a dialog's button asks for.
enum Exit {
    Close,
    Settings,
    Rules,
    Restart(Rulebook),
    MainMenu,
    /// To the menu, at this scenario.
    Next(usize),
}

fn open_by_key(mut dialog: ResMut<Dialog>, controls: Single<&ActionState<Control>>) {
    if controls.just_pressed(&Control::Menu) {
        *dialog = if matches!(*dialog, Dialog::Dismissed) { Dialog::None } else { Dialog::Menu };
    }
}

fn hold_keys_back(
    dialog: Res<Dialog>,
    settings: Res<SettingsDialog>,
    mut controls: Single<&mut ActionState<Control>>,
) {
    let is_covered = settings.is_open || matches!(*dialog, Dialog::Menu | Dialog::Rules(_));
    if is_covered { controls.disable() } else { controls.enable() }
}

pub(super) fn show(
    mut contexts: EguiContexts,
    view: View,
    (mut dialog, mut settings): (ResMut<Dialog>, ResMut<SettingsDialog>),
    (mut screen, mut main_menu): (ResMut<NextState<Screen>>, ResMut<Menu>),
    mut commands: Commands,
) -> Result {
    let (context, scenario) = (contexts.ctx_mut()?, &view.session.scenario);
    let outcome = view.session.fight.outcome().filter(|_| view.playback.has_caught_up(&view.session));
    let modal = |name: &'static str| Modal::new(name.into()).frame(widgets::dialog(context));
    let (shown, closed) = match (&mut *dialog, outcome) {
        _ if settings.is_open => return Ok(()),
        (Dialog::Menu, _) => (modal("menu").show(context, |ui| menu(ui, &scenario.rules)), Dialog::None),
        (Dialog::Rules(rules), _) => {
            (modal("rules").show(context, |ui| house_rules(ui, rules, scenario)), Dialog::None)
        }
        (Dialog::None, Some(outcome)) => {
            let next = main_menu.chapter_after(&scenario.name);
            (modal("result").show(context, |ui| aftermath(ui, &view, outcome, next)), Dialog::Dismissed)
        }
        _ => return Ok(()),
    };
    match shown.should_close().then_some(Exit::Close).or(shown.inner) {
        Some(Exit::Close) => *dialog = closed,
        Some(Exit::Settings) => settings.is_open = true,
        Some(Exit::Rules) => *dialog = Dialog::Rules(Box::new(scenario.rules.clone())),
        Some(Exit::MainMenu) => screen.set(Screen::Menu),
        Some(Exit::Next(chapter)) => {
            main_menu.open_at(chapter);
            screen.set(Screen::Menu);
        }
        Some(Exit::Restart(rules)) => {
            session::begin(
                &mut commands,
                &Scenario { rules, ..Scenario::clone(scenario) },
                view.session.company.clone(),
            );
        }
        None => {}
    }
    Ok(())
}

/// A row of equal buttons, of which the first stands out and answers to Enter.
fn buttons<const N: usize>(ui: &mut Ui, exits: [(&str, Exit); N]) -> Option<Exit> {
    ui.add_space(14.0);
    row(ui, exits, true)
}

fn row<const N: usize>(ui: &mut Ui, exits: [(&str, Exit); N], has_lead: bool) -> Option<Exit> {
    let is_entered =
        has_lead && widgets::keys_are_free(ui) && ui.input(|input| input.key_pressed(egui::Key::Enter));
    let size = vec2((ui.available_width() + 6.0) / N as f32 - 6.0, 36.0);
    let mut chosen = None;
    ui.horizontal(|ui| {
        for (index, (text, exit)) in exits.into_iter().enumerate() {
            let button = if index == 0 && has_lead {
                widgets::main_button(ui, text, size)
            } else {
                ui.add_sized(size, egui::Button::new(text))
            };
            chosen = chosen.take().or((button.clicked() || is_entered).then_some(exit));
        }
    });
    chosen
}

fn house_rules(ui: &mut Ui, rules: &mut Rulebook, scenario: &Scenario) -> Option<Exit> {
    switches::sheet(ui, rules, &scenario.cast);
    if *rules == scenario.rules {
        buttons(ui, [("Back to the fight", Exit::Close)])
    } else {
        buttons(
            ui,
            [
                ("Restart with these rules", Exit::Restart(rules.clone())),
                ("Keep playing as before", Exit::Close),
            ],
        )
    }
}

fn menu(ui: &mut Ui, rules: &Rulebook) -> Option<Exit> {
    ui.set_width(460.0);
    ui.heading("Paused");
    let first = buttons(
        ui,
        [("Resume", Exit::Close), ("Settings and keys", Exit::Settings), ("House rules", Exit::Rules)],
    );
    let second =
        row(ui, [("Restart", Exit::Restart(rules.clone())), ("Leave the fight", Exit::MainMenu)], false);
    first.or(second)
}

fn aftermath(ui: &mut Ui, view: &View, outcome: Outcome, next: Option<usize>) -> Option<Exit> {
    result::show(ui, view, outcome);
    let rematch = ("Rematch", Exit::Restart(view.session.scenario.rules.clone()));
    let (look, leave) = (("Look at the board", Exit::Close), ("Main menu", Exit::MainMenu));
    match next.filter(|_| matches!(outcome, Outcome::Won(team) if view.session.company.seats.is_human(team)))
    {
        Some(next) => buttons(ui, [("Next scenario", Exit::Next(next)), rematch, look, leave]),
        None => buttons(ui, [rematch, look, leave]),
    }
}
