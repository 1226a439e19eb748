//! The gauntlet between its fights: picking a party, each choice, and the story at the end.

mod ending;
mod offers;
mod party;
mod start;

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Panel};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use serde::{Deserialize, Serialize};

pub use self::start::{FirstSeed, begin};
use super::link_dialog;
use super::rule_card::RuleCards;
use crate::app::platform::{Work, Worker};
use crate::app::session::ActiveGauntlet;
use crate::app::ui::{Art, Screen, ScreenPanels, widgets};
use crate::content::Scenario;
use crate::gauntlet::{Choice, Gauntlet, ODDS_FIGHTS, Outlook, Stage};
use crate::link::Link;
use crate::table::DataFolder;

pub(super) fn plugin(app: &mut App) {
    let on_screen = || in_state(Screen::Gauntlet);
    let has_run = resource_exists::<ActiveGauntlet>;
    app.add_plugins(start::plugin)
        .add_message::<GauntletAction>()
        .init_resource::<Outlooks>()
        .add_systems(
            Update,
            (apply_actions.run_if(has_run), work_out_odds.run_if(has_run)).chain().run_if(on_screen()),
        )
        .add_systems(EguiPrimaryContextPass, show.in_set(ScreenPanels).run_if(on_screen()).run_if(has_run));
}

#[derive(Message, Clone, Copy, PartialEq)]
enum GauntletAction {
    Choose(Choice),
    BackToFight,
    NewRun,
    CopyLink,
    Leave,
}

/// One for each fight on offer.
#[derive(Resource, Default)]
struct Outlooks {
    job: Option<Worker<OutlookSearch>>,
    known: Vec<Outlook>,
}

#[derive(Serialize, Deserialize)]
pub struct OutlookSearch(Vec<Scenario>);

impl Work for OutlookSearch {
    type Progress = ();
    type Output = Vec<Outlook>;

    fn run(self, _: &(dyn Fn(()) -> bool + Sync)) -> Vec<Outlook> {
        self.0.iter().flat_map(|scenario| Outlook::of(scenario, ODDS_FIGHTS)).collect()
    }
}

fn apply_actions(
    mut actions: MessageReader<GauntletAction>,
    (mut active, folder): (ResMut<ActiveGauntlet>, Res<DataFolder>),
    mut commands: Commands,
) {
    // Only the first counts, since a second was meant for the offer that it has replaced.
    let Some(&action) = actions.read().collect::<Vec<_>>().into_iter().next() else { return };
    match action {
        GauntletAction::Choose(choice) => {
            let refused = active.change(&folder, |gauntlet| gauntlet.choose(choice)).err();
            active.fault = refused.map(|why| why.to_string()).or(active.fault.take());
        }
        GauntletAction::BackToFight => {}
        GauntletAction::NewRun => return commands.remove_resource::<ActiveGauntlet>(),
        GauntletAction::CopyLink => {
            return link_dialog::copy(&mut commands, &Link::Gauntlet(active.get().seed));
        }
        GauntletAction::Leave => return commands.set_state(Screen::Title),
    }
    if let Err(error) = active.enter_fight(&mut commands) {
        active.fault = Some(error.to_string());
    }
}

fn work_out_odds(active: Res<ActiveGauntlet>, mut outlooks: ResMut<Outlooks>) {
    if active.is_changed() {
        *outlooks = Outlooks::default();
        if let Stage::Pick(encounters) = &active.get().stage {
            let scenarios: Vec<_> =
                encounters.iter().map(|encounter| active.get().scenario(encounter)).collect();
            outlooks.job = Some(Worker::start(OutlookSearch(scenarios)));
        }
    } else if let Some(known) = outlooks.job.as_mut().and_then(|job| job.poll(drop)) {
        *outlooks = Outlooks { job: None, known: known.unwrap_or_default() };
    }
}

fn show(
    mut contexts: EguiContexts,
    (active, outlooks, art): (Res<ActiveGauntlet>, Res<Outlooks>, Res<Art>),
    (mut cards, mut actions): (RuleCards, MessageWriter<GauntletAction>),
) -> Result {
    let (ui, gauntlet): (_, &Gauntlet) = (&mut widgets::root(contexts.ctx_mut()?), active.get());
    if outlooks.job.is_some() {
        crate::app::platform::wake_soon(ui.ctx());
    }
    let is_leaving = widgets::is_pressed(ui, Key::Escape);
    let side = widgets::fixed(Panel::left("party"), 290.0, widgets::panel(16)).show(ui, |ui| {
        let leave = (widgets::title_bar(ui, "Gauntlet") || is_leaving).then_some(GauntletAction::Leave);
        leave.or(party::show(ui, gauntlet, &art).map(GauntletAction::Choose))
    });
    let middle = egui::CentralPanel::default().frame(widgets::margin(20, 16)).show(ui, |ui| {
        active.fault.iter().for_each(|fault| drop(ui.label(widgets::fault(fault))));
        let taken = match &gauntlet.stage {
            Stage::Recruit(recruits) => offers::recruits(ui, gauntlet, recruits, &art),
            Stage::Draft(offered) => offers::rules(ui, gauntlet, offered, &mut cards),
            Stage::Pick(encounters) => offers::fights(ui, gauntlet, encounters, &outlooks.known, &art),
            Stage::Fight { encounter, .. } => {
                return offers::fight_under_way(ui, encounter).then_some(GauntletAction::BackToFight);
            }
            Stage::Over => {
                return ending::show(ui, gauntlet).map(|choice| match choice {
                    ending::Button::AnotherRun => GauntletAction::NewRun,
                    ending::Button::CopyLink => GauntletAction::CopyLink,
                });
            }
        };
        taken.map(|place| GauntletAction::Choose(Choice::Take(place)))
    });
    if let Some(action) = side.inner.or(middle.inner) {
        actions.write(action);
        ui.ctx().request_repaint();
    }
    Ok(())
}
