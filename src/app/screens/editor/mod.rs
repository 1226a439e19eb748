//! The editor: a map to paint, creatures to place and change, and a running estimate of how the fight will go.

mod actions;
mod canvas;
mod difficulty;
mod encounter;
mod file_dialogs;
mod import_dialog;
mod inspector;
mod layout;
mod new_monster;
mod palette;
mod stat_form;
mod state;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use self::actions::{Catalog, EditorAction};
use self::import_dialog::ImportDialog;
pub use self::state::Editor;
use self::state::EditorDialog;
use super::setup::rules::OwnRules;
use super::user_content::{self, LoadedContent};
use super::{lab, link_dialog};
use crate::app::platform::{DroppedFiles, IS_BROWSER};
use crate::app::session::{ActiveGame, saving, start_fight};
use crate::app::ui::{Art, Screen, ScreenPanels, user_art, widgets};
use crate::link::Link;
use crate::model::capitalized;
use crate::table::{DataFolder, Game, Table};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<EditorAction>()
        .add_systems(OnEnter(Screen::Editor), |mut commands: Commands| commands.init_resource::<Editor>())
        .add_systems(Startup, resume_opened_file.run_if(resource_exists::<Editor>))
        .add_systems(OnExit(Screen::Editor), |mut editor: ResMut<Editor>| editor.meter = default())
        .add_systems(Update, catch_dropped_files.run_if(not(in_state(Screen::Fight))))
        .add_systems(Update, (apply_actions, back_up_and_estimate).chain().run_if(in_state(Screen::Editor)))
        .add_systems(EguiPrimaryContextPass, show.in_set(ScreenPanels).run_if(in_state(Screen::Editor)));
}

fn resume_opened_file(mut editor: ResMut<Editor>, folder: Res<DataFolder>) {
    if let Some(status) = editor.resume(&folder) {
        editor.status = Ok(status.into());
    }
}

fn apply_actions(
    mut actions: MessageReader<EditorAction>,
    (mut editor, folder): (ResMut<Editor>, Res<DataFolder>),
    mut commands: Commands,
) {
    for action in actions.read() {
        if let Some(status) = editor.apply(action, &folder).transpose() {
            editor.status = status.map_err(|error| capitalized(error.message()));
        }
        let scenario = editor.document.draft.scenario();
        match action {
            EditorAction::Save(_) | EditorAction::AddFile(_) => commands.queue(user_content::reload),
            EditorAction::Play(table) => {
                let game = Game::start(scenario, Table::clone(table), rand::random());
                return start_fight(&mut commands, ActiveGame::new(game));
            }
            EditorAction::CopyLink => {
                link_dialog::copy(&mut commands, &Link::Fight(Box::new(scenario.clone()), None))
            }
            EditorAction::OpenLab => lab::begin(&mut commands, scenario.clone(), Screen::Editor),
            EditorAction::Leave => commands.set_state(Screen::Title),
            _ => {}
        }
    }
}

/// Once the mouse is released, backs the draft up and restarts the difficulty estimate.
fn back_up_and_estimate(
    (editor, folder, mouse): (ResMut<Editor>, Res<DataFolder>, Res<ButtonInput<MouseButton>>),
    (mut commands, mut redraw): (Commands, MessageWriter<RequestRedraw>),
) {
    let Editor { document, meter, status, .. } = editor.into_inner();
    if !mouse.pressed(MouseButton::Left) && meter.follow(&document.draft) {
        if let Err(error) = document.back_up(&folder) {
            let instead = if IS_BROWSER { ", or use Download" } else { ", with Save as" };
            *status = Err(format!("Unsaved work is not being kept: {}{instead}.", error.message()));
        }
        let scenario = document.draft.scenario().clone();
        commands.queue(move |world: &mut World| user_art::load_pictures_of(world, &scenario));
    }
    if meter.tick(document.draft.scenario()) {
        redraw.write(RequestRedraw);
    }
}

/// A save is opened, and anything else is imported.
fn catch_dropped_files(mut dropped: DroppedFiles, folder: Res<DataFolder>, mut commands: Commands) {
    for path in dropped.read() {
        if path.extension().is_some_and(|ending| ending == "json")
            && let Ok(loaded) = saving::load(&folder, &path)
        {
            return loaded.show(&mut commands);
        }
        commands.set_state(Screen::Editor);
        commands.queue(|world: &mut World| {
            match &mut world.get_resource_or_init::<Editor>().dialog {
                Some(EditorDialog::Import(import)) => import.queue(path),
                // A form that is being filled in is not thrown away.
                Some(EditorDialog::Stats(_) | EditorDialog::Monster(_) | EditorDialog::Rules(_)) => {}
                other => *other = Some(EditorDialog::Import(Box::new(ImportDialog::of_file(path)))),
            };
        });
    }
}

fn show(
    mut contexts: EguiContexts,
    (editor, mut own): (ResMut<Editor>, ResMut<OwnRules>),
    (art, user, folder): (Res<Art>, Res<LoadedContent>, Res<DataFolder>),
    mut actions: MessageWriter<EditorAction>,
) -> Result {
    let catalog = Catalog { art: &art, user: &user, folder: &folder };
    let ui = &mut widgets::root(contexts.ctx_mut()?);
    actions.write_batch(layout::lay_out(ui, editor.into_inner(), &catalog, &mut own));
    Ok(())
}
