//! What opens over a fight: the menu, the house rules, and the result.

use egui::{Modal, vec2};
use leafwing_input_manager::prelude::ActionState;
use strum::VariantArray;

use super::View;
use crate::{
    app::{
        input::{Control, KEY_HELP},
        menu::{Menu, switches},
        playback::Pace,
        prelude::*,
        session,
    },
    content::Scenario,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Fight), |mut commands: Commands| commands.insert_resource(Dialog::None))
        .add_systems(Update, hold_keys_back.in_set(FightSystems::Show));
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
    Restart(Rulebook),
    MainMenu,
    /// To the menu, at this scenario.
    Next(usize),
}

fn hold_keys_back(dialog: Res<Dialog>, mut controls: Single<&mut ActionState<Control>>) {
    if matches!(*dialog, Dialog::Menu | Dialog::Rules(_)) { controls.disable() } else { controls.enable() }
}

pub(super) fn show(
    mut contexts: EguiContexts,
    view: View,
    (mut dialog, mut pace): (ResMut<Dialog>, ResMut<Pace>),
    (mut screen, mut main_menu): (ResMut<NextState<Screen>>, ResMut<Menu>),
    mut commands: Commands,
) -> Result {
    let context = contexts.ctx_mut()?;
    let scenario = &view.session.scenario;
    let outcome = view.session.fight.outcome().filter(|_| view.playback.has_caught_up(&view.session));
    let modal = |name: &'static str| Modal::new(name.into()).frame(widgets::dialog(context));
    let (shown, closed) = match (&mut *dialog, outcome) {
        (Dialog::Menu, _) => {
            (modal("menu").show(context, |ui| menu(ui, &mut pace, &scenario.rules)), Dialog::None)
        }
        (Dialog::Rules(rules), _) => {
            (modal("rules").show(context, |ui| house_rules(ui, rules, scenario)), Dialog::None)
        }
        (Dialog::None, Some(outcome)) => (
            modal("result")
                .show(context, |ui| result(ui, &view, outcome, main_menu.chapter_after(&scenario.name))),
            Dialog::Dismissed,
        ),
        _ => return Ok(()),
    };
    match shown.should_close().then_some(Exit::Close).or(shown.inner) {
        Some(Exit::Close) => *dialog = closed,
        Some(Exit::MainMenu) => screen.set(Screen::Menu),
        Some(Exit::Next(chapter)) => {
            main_menu.open_at(chapter);
            screen.set(Screen::Menu);
        }
        Some(Exit::Restart(rules)) => session::begin(
            &mut commands,
            &Scenario { rules, ..Scenario::clone(scenario) },
            view.session.company.clone(),
        ),
        None => {}
    }
    Ok(())
}

/// A row of equal buttons, of which the first stands out.
fn buttons<const N: usize>(ui: &mut Ui, exits: [(&str, Exit); N]) -> Option<Exit> {
    ui.add_space(14.0);
    let size = vec2((ui.available_width() + 6.0) / N as f32 - 6.0, 36.0);
    let mut chosen = None;
    ui.horizontal(|ui| {
        for (index, (text, exit)) in exits.into_iter().enumerate() {
            let button = if index == 0 {
                widgets::main_button(ui, text, size)
            } else {
                ui.add_sized(size, egui::Button::new(text))
            };
            chosen = chosen.take().or(button.clicked().then_some(exit));
        }
    });
    chosen
}

fn menu(ui: &mut Ui, pace: &mut Pace, rules: &Rulebook) -> Option<Exit> {
    ui.set_width(420.0);
    ui.heading("Near Miss");
    widgets::caption(ui, "Animation");
    ui.horizontal(|ui| {
        for &choice in Pace::VARIANTS {
            ui.selectable_value(pace, choice, choice.to_string());
        }
    });
    widgets::caption(ui, "Controls");
    egui::Grid::new("keys").spacing([18.0, 3.0]).show(ui, |ui| {
        for (keys, meaning) in KEY_HELP {
            ui.label(widgets::strong(keys, 13.0, theme::PARCHMENT));
            ui.label(RichText::new(meaning).color(theme::FADED));
            ui.end_row();
        }
    });
    buttons(
        ui,
        [
            ("Resume", Exit::Close),
            ("Restart", Exit::Restart(rules.clone())),
            ("Leave the fight", Exit::MainMenu),
        ],
    )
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

fn result(ui: &mut Ui, view: &View, outcome: Outcome, next: Option<usize>) -> Option<Exit> {
    let (cast, seats) = (view.cast(), &view.session.company.seats);
    let is_solo = cast.teams().filter(|&team| seats.is_human(team)).count() == 1;
    let (headline, color) = match outcome {
        Outcome::Won(team) if is_solo && seats.is_human(team) => ("Victory".into(), theme::BRASS),
        Outcome::Won(_) if is_solo => ("Defeat".into(), theme::BLOOD),
        Outcome::Won(team) => (format!("{} win", cast[team].title()), theme::livery(cast, team).0),
        Outcome::Draw => ("A draw".into(), theme::PARCHMENT),
    };
    ui.set_width(460.0);
    ui.vertical_centered(|ui| {
        ui.label(widgets::strong(headline, 46.0, color));
        ui.label(
            RichText::new(format!("{}, round {}", view.session.scenario.name, view.playback.round))
                .color(theme::FADED),
        );
        let ended = view.session.fight.journal().last().and_then(Entry::get::<FightEnded>);
        if let Some(goal) = ended.and_then(|ended| ended.goal.as_ref()) {
            ui.label(goal.as_ending(cast));
        }
        ui.add_space(8.0);
        let standing = view.tokens.iter().map(|token| token.0).filter(|shown| {
            shown.presence == Presence::Here
                && shown.hp > 0
                && outcome == Outcome::Won(cast[shown.creature].team)
        });
        let mut standing: Vec<CreatureId> = standing.map(|shown| shown.creature).collect();
        standing.sort_unstable();
        standing.truncate(6);
        let (row, _) = ui.allocate_exact_size(vec2(standing.len() as f32 * 76.0, 96.0), egui::Sense::hover());
        for (index, &creature) in standing.iter().enumerate() {
            widgets::miniature(
                ui.painter(),
                row.left_center() + vec2(38.0 + 76.0 * index as f32, 0.0),
                96.0,
                &view.art,
                cast,
                creature,
            );
        }
    });
    let (rematch, look) =
        (("Rematch", Exit::Restart(view.session.scenario.rules.clone())), ("Look at the board", Exit::Close));
    match next.filter(|_| matches!(outcome, Outcome::Won(team) if seats.is_human(team))) {
        Some(next) => buttons(ui, [("Next scenario", Exit::Next(next)), rematch, look]),
        None => buttons(ui, [rematch, look, ("Main menu", Exit::MainMenu)]),
    }
}
