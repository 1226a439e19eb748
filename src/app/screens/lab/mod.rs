//! The lab: one scenario under two sets of rules, played on other threads while the charts fill in.

mod charts;
mod form;
mod ranking;

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::{self, Panel, RichText, Ui};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use self::charts::LabAction;
use self::form::Form;
use super::scenarios::ScenarioMenu;
use super::setup::balance::BalanceDialog;
use super::setup::rules::OwnRules;
use super::user_content;
use crate::app::platform::{BackgroundBatch, document, files, wake_soon};
use crate::app::session::{ActiveGame, start_fight};
use crate::app::ui::forms::DialogState;
use crate::app::ui::{Screen, ScreenPanels, theme, widgets};
use crate::content::{FileError, Scenario};
use crate::draft::{Draft, Edit, TextKey};
use crate::fight::Replay;
use crate::model::capitalized;
use crate::sim::Batch;
use crate::table::DataFolder;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<LabAction>()
        .add_systems(OnEnter(Screen::Lab), open)
        .add_systems(Update, (apply_actions, count_fights).chain().run_if(in_state(Screen::Lab)))
        .add_systems(
            EguiPrimaryContextPass,
            (show, show_balance).chain().in_set(ScreenPanels).run_if(in_state(Screen::Lab)),
        );
}

/// It is kept while one of its fights is watched.
#[derive(Resource)]
struct Lab {
    form: Form,
    batch: Option<BackgroundBatch>,
    balance: Option<BalanceDialog>,
    status: String,
    back: Screen,
}

/// Opens the lab on a scenario that the menu does not have. Leaving it goes to `back`.
pub fn begin(commands: &mut Commands, scenario: Scenario, back: Screen) {
    commands.insert_resource(Lab { back, ..Lab::of(vec![scenario]) });
    commands.set_state(Screen::Lab);
}

impl Lab {
    fn of(scenarios: Vec<Scenario>) -> Self {
        Self {
            form: Form::new(scenarios),
            batch: None,
            balance: None,
            status: String::new(),
            back: Screen::Title,
        }
    }
}

fn open(lab: Option<ResMut<Lab>>, menu: Res<ScenarioMenu>, mut commands: Commands) {
    let scenarios = menu.scenarios().cloned().collect();
    match lab {
        Some(mut lab) if lab.back == Screen::Title => lab.form.offer(scenarios),
        Some(_) => {}
        None => commands.insert_resource(Lab::of(scenarios)),
    }
}

fn apply_actions(
    mut actions: MessageReader<LabAction>,
    (lab, folder): (ResMut<Lab>, Res<DataFolder>),
    (mut screen, mut commands): (ResMut<NextState<Screen>>, Commands),
) -> Result {
    let Lab { form, batch, balance, status, back } = lab.into_inner();
    for &action in actions.read() {
        match (action, &mut *batch) {
            (LabAction::Start, _) => {
                (*batch, *status) = (Some(BackgroundBatch::begin(form.batch())), String::new())
            }
            (LabAction::Rank, _) => {
                (*batch, *status) = (Some(BackgroundBatch::begin(form.ranking_batch())), String::new())
            }
            (LabAction::Stop, Some(batch)) => batch.stop(),
            (LabAction::Watch(set, notable_fight), Some(run)) => {
                let Some(number) = run.report().results.notable_fight(set, notable_fight) else { continue };
                start_fight(&mut commands, ActiveGame::watch(Replay::of(&run.batch.fight(set, number)?)));
            }
            (LabAction::SavePage, Some(run)) => {
                let page = crate::sim::html(&run.report());
                let saved =
                    files::export(&folder, "reports", run.batch.scenario.name(), "html", page.as_bytes());
                *status = widgets::export_message(saved);
            }
            (LabAction::Balance, _) => {
                let Batch { scenario, mut rule_sets, levels, .. } = form.batch();
                let draft = Draft::of(&Scenario { rules: rule_sets.swap_remove(1).rules, ..scenario });
                *status = draft.as_ref().err().map(|error| capitalized(error.message())).unwrap_or_default();
                *balance = draft.ok().map(|draft| BalanceDialog::new(draft, levels));
            }
            (LabAction::Leave, _) => {
                batch.iter_mut().for_each(BackgroundBatch::stop);
                screen.set(std::mem::take(back));
            }
            (_, None) => {}
        }
    }
    Ok(())
}

fn count_fights(lab: ResMut<Lab>) {
    let Lab { batch, status, .. } = lab.into_inner();
    if let Some(batch) = batch.as_mut().filter(|batch| batch.is_running()) {
        batch.update();
        batch.fault.iter().for_each(|fault| *status = format!("It has stopped: {fault}."));
    }
}

fn show(
    mut contexts: EguiContexts,
    (lab, mut own): (ResMut<Lab>, ResMut<OwnRules>),
    mut actions: MessageWriter<LabAction>,
) -> Result {
    actions.write_batch(lay_out(&mut widgets::root(contexts.ctx_mut()?), lab.into_inner(), &mut own));
    Ok(())
}

fn show_balance(
    mut contexts: EguiContexts,
    mut lab: ResMut<Lab>,
    folder: Res<DataFolder>,
    mut commands: Commands,
) -> Result {
    let Some(dialog) = &mut lab.balance else { return Ok(()) };
    match dialog.show(contexts.ctx_mut()?, "Save as a copy") {
        DialogState::Open => return Ok(()),
        DialogState::Cancelled => {}
        DialogState::Confirmed(draft) => {
            lab.status = widgets::save_message(save_copy(draft, &folder));
            commands.queue(user_content::reload);
        }
    }
    lab.balance = None;
    Ok(())
}

/// Adds a balanced scenario to the user's own.
fn save_copy(draft: Draft, folder: &DataFolder) -> Result<PathBuf, FileError> {
    let name = format!("{}, balanced", draft.scenario().name());
    if !draft.is_same_in(None) {
        return Err(FileError::about(
            &name,
            "it uses files beside the original; balance it in the editor instead",
        ));
    }
    let text = draft.with(&Edit::SetText(TextKey::Name, name.clone()))?.text();
    folder.add_own("scenarios", &document::stem(&name), "toml", text.as_bytes())
}

fn lay_out(ui: &mut Ui, Lab { form, batch, status, .. }: &mut Lab, own: &mut OwnRules) -> Option<LabAction> {
    let is_running = batch.as_ref().is_some_and(BackgroundBatch::is_running);
    if is_running {
        wake_soon(ui.ctx());
    }
    let left = widgets::fixed(Panel::left("form"), 270.0, widgets::margin(16, 16));
    let asked = left.show(ui, |ui| form.show(ui, is_running, own)).inner;

    let shown = egui::CentralPanel::default().frame(widgets::margin(18, 12)).show(ui, |ui| match batch {
        Some(batch) => charts::show(ui, &batch.report(), status),
        None => {
            ui.label(widgets::faint(&*status));
            ui.centered_and_justified(|ui| {
                let invitation = "What would a rule do to your table?\n\nPick a scenario and two sets of rules. The AI plays the same dice under both.";
                ui.label(RichText::new(invitation).size(20.0).color(theme::FADED));
            });
            None
        }
    });
    asked.or(shown.inner)
}

#[cfg(test)]
mod tests {
    use egui_kittest::kittest::Queryable;

    use super::*;
    use crate::app::testing::harness;
    use crate::sim::NotableFight;

    #[test]
    fn a_batch_is_started_read_and_watched() {
        let lab = Lab::of(vec![Scenario::load("crossroads").unwrap()]);
        let mut own = OwnRules::new(DataFolder(None), Vec::new());
        let mut screen =
            harness((lab, Vec::new()), |ui, (lab, actions)| actions.extend(lay_out(ui, lab, &mut own)));
        screen.get_by_label_contains("Run").click();
        screen.run();
        let lab = &mut screen.state_mut().0;
        let batch = lab.batch.insert(BackgroundBatch::begin(Batch { fights: 0..12, ..lab.form.batch() }));
        while batch.is_running() {
            batch.update();
        }
        screen.run();
        screen.get_by_label_contains("12 fights under each set of rules");
        screen.get_all_by_label("Worst").last().unwrap().click();
        screen.run();
        assert_eq!(screen.state().1, [LabAction::Start, LabAction::Watch(1, NotableFight::Worst)]);
    }
}
