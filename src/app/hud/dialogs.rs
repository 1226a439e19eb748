//! What opens over a fight: the menu, the house rules, the seats, a save, a petition, and the result.

use bevy::ecs::system::SystemParam;
use egui::{Modal, vec2};
use leafwing_input_manager::prelude::ActionState;

use super::{
    View,
    desk::Desk,
    petition::{Judged, Petition},
    result,
};
use crate::{
    app::{
        calls::{Call, Notice},
        controls::Control,
        known::SessionView,
        library::{Library, Shelf},
        menu::{Home, Menu, seating, switches},
        playback::Playback,
        prelude::*,
        session::{self, Floor},
        settings::SettingsDialog,
    },
    content::Scenario,
    fight::Replay,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Fight), |mut commands: Commands| commands.insert_resource(Dialog::None))
        .add_systems(Update, (open_by_key, hold_play_back).chain().in_set(FightSystems::Show))
        .add_systems(OnExit(Screen::Fight), |mut controls: Single<&mut ActionState<Control>>| {
            controls.enable()
        });
}

#[derive(Resource)]
pub(super) enum Dialog {
    /// Nothing, or the result once there is one.
    None,
    Menu,
    /// These two have the player's changes.
    Rules(Box<Rulebook>),
    Seats(Table),
    /// With the name so far.
    Save(String),
    Petition(Petition),
    /// These two show nothing, and are acted on at once.
    Retry,
    Leaving,
    /// The result has been seen and put aside.
    Dismissed,
}

/// What a dialog's button asks for.
enum Exit {
    Close,
    Open(Dialog),
    Settings,
    Call(Call),
    Save(String),
    Restart(Rulebook),
    Replay,
    Leave,
    /// To the menu, at this scenario.
    Next(usize),
}

fn open_by_key(mut dialog: ResMut<Dialog>, controls: Single<&ActionState<Control>>) {
    if controls.just_pressed(&Control::Menu) {
        *dialog = if matches!(*dialog, Dialog::Dismissed) { Dialog::None } else { Dialog::Menu };
    }
}

/// Keys are not for the board while it is covered or someone types, and the AI waits for a dialog.
fn hold_play_back(
    (dialog, settings, desk, playback): (Res<Dialog>, Res<SettingsDialog>, Res<Desk>, Res<Playback>),
    (mut controls, mut contexts): (Single<&mut ActionState<Control>>, EguiContexts),
    mut session: ResMut<Session>,
) -> Result {
    let is_covered = settings.is_open || !matches!(*dialog, Dialog::None | Dialog::Dismissed);
    let is_deaf = is_covered || playback.curtain.is_some() || contexts.ctx_mut()?.text_edit_focused();
    if is_deaf {
        controls.disable()
    } else {
        controls.enable()
    }
    session.floor = match (desk.is_open, is_covered) {
        (true, _) => Floor::GameMaster,
        (_, true) => Floor::People,
        _ => Floor::Anyone,
    };
    Ok(())
}

/// Where a dialog can lead.
#[derive(SystemParam)]
pub(super) struct Ways<'w, 's> {
    session: Res<'w, Session>,
    dialog: ResMut<'w, Dialog>,
    settings: ResMut<'w, SettingsDialog>,
    screen: ResMut<'w, NextState<Screen>>,
    home: Res<'w, Home>,
    main_menu: ResMut<'w, Menu>,
    calls: MessageWriter<'w, Call>,
    commands: Commands<'w, 's>,
}

pub(super) fn show(mut contexts: EguiContexts, view: View, mut ways: Ways) -> Result {
    let (context, session) = (contexts.ctx_mut()?, &view.session);
    let outcome = session.fight.outcome().filter(|_| session.has_caught_up() && session.trial().is_none());
    let modal = |name: &'static str| Modal::new(name.into()).frame(widgets::dialog(context));
    let shown = match (&mut *ways.dialog, outcome) {
        _ if ways.settings.is_open || view.playback.curtain.is_some() => return Ok(()),
        (Dialog::Retry | Dialog::Leaving, _) => {
            let is_retry = matches!(std::mem::replace(&mut *ways.dialog, Dialog::None), Dialog::Retry);
            ways.take(if is_retry { Exit::Restart(session.scenario.rules.clone()) } else { Exit::Leave });
            return Ok(());
        }
        (Dialog::Menu, _) => modal("menu").show(context, |ui| menu(ui, session)),
        (Dialog::Rules(rules), _) => modal("rules").show(context, |ui| house_rules(ui, rules, session)),
        (Dialog::Seats(table), _) => modal("seats").show(context, |ui| seats(ui, table, &view)),
        (Dialog::Save(name), _) => modal("save").show(context, |ui| save(ui, name)),
        (Dialog::Petition(petition), _) => modal("petition").show(context, |ui| {
            petition.show(ui, view.cast()).map(|judged| match judged {
                Judged::Ruled(ruling) => Exit::Call(Call::Rule(ruling)),
                Judged::Withdrawn => Exit::Close,
            })
        }),
        (Dialog::None, Some(outcome)) => {
            let next = ways.main_menu.chapter_after(&session.scenario.name);
            modal("result").show(context, |ui| aftermath(ui, &view, outcome, next))
        }
        _ => return Ok(()),
    };
    shown.should_close().then_some(Exit::Close).or(shown.inner).into_iter().for_each(|exit| ways.take(exit));
    Ok(())
}

impl Ways<'_, '_> {
    fn take(&mut self, exit: Exit) {
        let session = &*self.session;
        let closed = if matches!(*self.dialog, Dialog::None) { Dialog::Dismissed } else { Dialog::None };
        match exit {
            Exit::Close => *self.dialog = closed,
            Exit::Open(dialog) => *self.dialog = dialog,
            Exit::Settings => self.settings.is_open = true,
            Exit::Call(call) => {
                self.calls.write(call);
                *self.dialog = closed;
            }
            Exit::Save(name) => {
                self.commands.run_system_cached_with(keep, name);
                *self.dialog = closed;
            }
            Exit::Leave => self.screen.set(self.home.0),
            Exit::Next(chapter) => {
                self.main_menu.open_at(chapter, session);
                self.screen.set(Screen::Menu);
            }
            Exit::Replay => session::begin(&mut self.commands, Session::watch(Replay::of(&session.fight))),
            Exit::Restart(rules) => {
                let scenario = Scenario { rules, script: None, ..Scenario::clone(&session.scenario) };
                let retrial = session.trial.as_ref().map(|trial| trial.again(&scenario.rules));
                let rematch = || Session::new(session.rematch(&scenario, rand::random()));
                session::begin(&mut self.commands, retrial.unwrap_or_else(rematch));
            }
        }
    }
}

fn keep(
    In(name): In<String>,
    mut session: ResMut<Session>,
    library: Res<Library>,
    mut notice: ResMut<Notice>,
) {
    let (shelf, text) = match session.is_replay {
        true => (Shelf::Replays, Replay::of(&session.fight).to_json()),
        false => (Shelf::Saves, session.save()),
    };
    let kept = library.add(shelf, &name, &text);
    notice.post(
        &session,
        kept.map_or_else(
            |error| format!("Not saved. {error}."),
            |path| format!("Saved in {}", path.display()),
        ),
    );
}

/// A row of equal buttons, of which the first stands out and answers to Enter.
fn buttons<'a>(ui: &mut Ui, exits: impl IntoIterator<Item = (&'a str, Exit)>) -> Option<Exit> {
    ui.add_space(14.0);
    row(ui, exits, true)
}

fn row<'a>(ui: &mut Ui, exits: impl IntoIterator<Item = (&'a str, Exit)>, has_lead: bool) -> Option<Exit> {
    let exits: Vec<_> = exits.into_iter().collect();
    let is_entered =
        has_lead && widgets::keys_are_free(ui) && ui.input(|input| input.key_pressed(egui::Key::Enter));
    let size = vec2((ui.available_width() + 6.0) / exits.len() as f32 - 6.0, 36.0);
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

fn house_rules(ui: &mut Ui, rules: &mut Rulebook, session: &SessionView) -> Option<Exit> {
    switches::sheet(ui, rules, session.cast());
    if *rules == session.scenario.rules {
        return buttons(ui, [("Back to the fight", Exit::Close)]);
    }
    let now = session
        .table
        .game_master
        .map(|_| ("Change them now", Exit::Call(Call::Amend(Box::new(rules.clone())))));
    let others =
        [("Restart with these rules", Exit::Restart(rules.clone())), ("Keep playing as before", Exit::Close)];
    buttons(ui, now.into_iter().chain(others))
}

fn seats(ui: &mut Ui, table: &mut Table, view: &View) -> Option<Exit> {
    let is_listed = |creature| view.tokens.shown(creature).is_on_view();
    seating::sheet(ui, table, &view.session.scenario, &view.art, is_listed);
    buttons(ui, [("Play on", Exit::Call(Call::Reseat(table.clone()))), ("Leave it as it was", Exit::Close)])
}

fn save(ui: &mut Ui, name: &mut String) -> Option<Exit> {
    ui.set_width(420.0);
    ui.heading("Save");
    widgets::offer_focus(&widgets::text_field(ui, name, "A name for it", 420.0, 48));
    buttons(ui, [("Save", Exit::Save(name.clone())), ("Back to the fight", Exit::Close)])
}

fn menu(ui: &mut Ui, session: &SessionView) -> Option<Exit> {
    ui.set_width(480.0);
    ui.heading("Paused");
    let (resume, settings) = (("Resume", Exit::Close), ("Settings and keys", Exit::Settings));
    let save = ("Save", Exit::Open(Dialog::Save(session.scenario.name.to_string())));
    if session.is_replay() {
        return buttons(ui, [resume, save]).or(row(ui, [settings, ("Leave the replay", Exit::Leave)], false));
    }
    ui.label(widgets::faint(match session.has_autosave() {
        true => "The fight is saved as you go. Continue, on the title screen, comes back to it.",
        false => "This fight has no autosave yet.",
    }));
    let rules = session.scenario.rules.clone();
    let (seats, switches) = (Dialog::Seats(session.table.clone()), Dialog::Rules(Box::new(rules.clone())));
    let chosen = [
        buttons(ui, [resume, save]),
        row(
            ui,
            [("Players and dice", Exit::Open(seats)), ("House rules", Exit::Open(switches)), settings],
            false,
        ),
        row(ui, [("Restart", Exit::Restart(rules)), ("Leave the fight", Exit::Leave)], false),
    ];
    chosen.into_iter().flatten().next()
}

fn aftermath(ui: &mut Ui, view: &View, outcome: Outcome, next: Option<usize>) -> Option<Exit> {
    result::show(ui, view, outcome);
    let next = next.filter(|_| matches!(outcome, Outcome::Won(team) if view.session.is_human(team)));
    let always = [
        ("Rematch", Exit::Restart(view.session.scenario.rules.clone())),
        ("Watch replay", Exit::Replay),
        ("See the board", Exit::Close),
        ("Leave", Exit::Leave),
    ];
    buttons(ui, next.map(|next| ("Next fight", Exit::Next(next))).into_iter().chain(always))
}
