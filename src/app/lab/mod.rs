//! The lab: one scenario under two sets of rules, played on other threads while the charts fill in.

mod charts;
mod form;

use std::{
    sync::Arc,
    thread::{self, JoinHandle},
};

use bevy::window::RequestRedraw;
use egui::Panel;

use self::form::Form;
use super::{
    library::Library,
    menu::{Home, Menu},
    prelude::*,
    session,
};
use crate::{
    fight::{Illegal, Replay},
    sim::{Batch, Run, Specimen},
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Wish>()
        .add_systems(OnEnter(Screen::Lab), open)
        .add_systems(OnEnter(Screen::Menu), |lab: Option<Res<Lab>>| {
            lab.iter().flat_map(|lab| &lab.study).for_each(|study| study.run.stop())
        })
        .add_systems(Update, (grant_wishes, keep_drawing).run_if(in_state(Screen::Lab)))
        .add_systems(EguiPrimaryContextPass, show.in_set(ScreenPanels).run_if(in_state(Screen::Lab)));
}

/// It stays as it is while one of its fights is watched.
#[derive(Resource)]
struct Lab {
    form: Form,
    study: Option<Study>,
    /// What became of the last thing that was asked for.
    news: String,
}

/// A batch, and the threads that play it.
struct Study {
    run: Arc<Run>,
    workers: Vec<JoinHandle<Result<(), Illegal>>>,
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
enum Wish {
    Start,
    Stop,
    Watch(usize, Specimen),
    SavePage,
    Leave,
}

impl Study {
    /// One core is left to the window.
    fn begin(batch: Batch) -> Self {
        let (run, cores) =
            (Arc::new(Run::new(batch)), thread::available_parallelism().map_or(1, usize::from));
        let spawn = |run: Arc<Run>| thread::spawn(move || run.work(|| {}));
        Self { workers: (0..(cores - 1).max(1)).map(|_| spawn(run.clone())).collect(), run }
    }

    fn is_running(&self) -> bool {
        self.workers.iter().any(|worker| !worker.is_finished())
    }
}

impl Drop for Study {
    fn drop(&mut self) {
        self.run.stop();
    }
}

fn open(lab: Option<ResMut<Lab>>, menu: Res<Menu>, mut home: ResMut<Home>, mut commands: Commands) {
    home.0 = Screen::Lab;
    let scenarios = menu.scenarios().cloned().collect();
    match lab {
        Some(mut lab) => lab.form.scenarios = scenarios,
        None => {
            commands.insert_resource(Lab { form: Form::new(scenarios), study: None, news: String::new() })
        }
    }
}

fn grant_wishes(
    mut wishes: MessageReader<Wish>,
    (lab, library): (ResMut<Lab>, Res<Library>),
    (mut screen, mut commands): (ResMut<NextState<Screen>>, Commands),
) -> Result {
    let Lab { form, study, news } = lab.into_inner();
    for &wish in wishes.read() {
        match (wish, &*study) {
            (Wish::Start, _) => (*study, *news) = (Some(Study::begin(form.batch())), String::new()),
            (Wish::Stop, Some(study)) => study.run.stop(),
            (Wish::Watch(arm, specimen), Some(Study { run, .. })) => {
                let Some(number) = run.report().results.specimen(arm, specimen) else { continue };
                session::begin(&mut commands, Session::watch(Replay::of(&run.batch.fight(arm, number)?)));
            }
            (Wish::SavePage, Some(Study { run, .. })) => {
                let kept = library.add_file(
                    "reports",
                    run.batch.scenario.name(),
                    "html",
                    crate::sim::html(&run.report()).as_bytes(),
                );
                *news = kept
                    .map_or_else(|error| error.to_string(), |path| format!("Saved in {}", path.display()));
            }
            (Wish::Leave, _) => screen.set(Screen::Menu),
            (_, None) => {}
        }
    }
    Ok(())
}

/// One more frame is drawn after the last fight.
fn keep_drawing(lab: Res<Lab>, mut was_running: Local<bool>, mut redraw: MessageWriter<RequestRedraw>) {
    let is_running = lab.study.as_ref().is_some_and(Study::is_running);
    if std::mem::replace(&mut *was_running, is_running) || is_running {
        redraw.write(RequestRedraw);
    }
}

fn show(mut contexts: EguiContexts, lab: ResMut<Lab>, mut wishes: MessageWriter<Wish>) -> Result {
    wishes.write_batch(lay_out(&mut widgets::root(contexts.ctx_mut()?), lab.into_inner()));
    Ok(())
}

fn lay_out(ui: &mut Ui, Lab { form, study, news }: &mut Lab) -> Option<Wish> {
    let is_running = study.as_ref().is_some_and(Study::is_running);
    let left = Panel::left("form").exact_size(270.0).resizable(false).frame(widgets::panel(16));
    let asked = left.show(ui, |ui| form.show(ui, is_running)).inner;
    let margin = egui::Frame::new().inner_margin(egui::Margin::symmetric(18, 12));
    let shown = egui::CentralPanel::default().frame(margin).show(ui, |ui| match study {
        Some(study) => charts::show(ui, &study.run.report(), news),
        None => {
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
    use crate::{app::testing::harness, content::Scenario};

    #[test]
    fn a_study_is_started_read_and_watched() {
        let lab = Lab {
            form: Form::new(vec![Scenario::load("crossroads").unwrap()]),
            study: None,
            news: String::new(),
        };
        let mut screen = harness((lab, Vec::new()), |ui, (lab, wishes)| wishes.extend(lay_out(ui, lab)));
        screen.get_by_label_contains("Run").click();
        screen.run();
        let lab = &mut screen.state_mut().0;
        let run = Arc::new(Run::new(Batch { fights: 0..12, ..lab.form.batch() }));
        run.work(|| {}).unwrap();
        lab.study = Some(Study { run, workers: Vec::new() });
        screen.run();
        screen.get_by_label_contains("12 fights under each set of rules");
        screen.get_all_by_label("Worst").last().unwrap().click();
        screen.run();
        assert_eq!(screen.state().1, [Wish::Start, Wish::Watch(1, Specimen::Worst)]);
    }
}
