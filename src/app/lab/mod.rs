//! The lab: one scenario under two sets of rules, played on other threads while the charts fill in.

mod charts;
mod form;

use bevy::window::RequestRedraw;
use egui::Panel;

use self::form::Form;
use super::{
    library::Library,
    menu::{Home, Menu},
    prelude::*,
    session,
    study::Study,
};
use crate::{content::Scenario, fight::Replay, sim::Specimen};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Wish>()
        .add_systems(OnEnter(Screen::Lab), open)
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
    back: Screen,
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
enum Wish {
    Start,
    Stop,
    Watch(usize, Specimen),
    SavePage,
    Leave,
}

/// Opens the lab on a scenario that the menu does not have. Leaving it goes to `back`.
pub fn begin(commands: &mut Commands, scenario: Scenario, back: Screen) {
    commands.insert_resource(Lab { back, ..Lab::of(vec![scenario]) });
    commands.set_state(Screen::Lab);
}

impl Lab {
    fn of(scenarios: Vec<Scenario>) -> Self {
        Self { form: Form::new(scenarios), study: None, news: String::new(), back: Screen::Menu }
    }
}

fn open(lab: Option<ResMut<Lab>>, menu: Res<Menu>, mut home: ResMut<Home>, mut commands: Commands) {
    home.0 = Screen::Lab;
    let scenarios = menu.scenarios().cloned().collect();
    match lab {
        Some(mut lab) if lab.back == Screen::Menu => lab.form.offer(scenarios),
        Some(_) => {}
        None => commands.insert_resource(Lab::of(scenarios)),
    }
}

fn grant_wishes(
    mut wishes: MessageReader<Wish>,
    (lab, library): (ResMut<Lab>, Res<Library>),
    (mut screen, mut commands): (ResMut<NextState<Screen>>, Commands),
) -> Result {
    let Lab { form, study, news, back } = lab.into_inner();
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
            (Wish::Leave, _) => {
                study.iter().for_each(|study| study.run.stop());
                screen.set(std::mem::take(back));
            }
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

fn lay_out(ui: &mut Ui, Lab { form, study, news, .. }: &mut Lab) -> Option<Wish> {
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
    use crate::{
        app::testing::harness,
        sim::{Batch, Run},
    };

    #[test]
    fn a_study_is_started_read_and_watched() {
        let lab = Lab::of(vec![Scenario::load("crossroads").unwrap()]);
        let mut screen = harness((lab, Vec::new()), |ui, (lab, wishes)| wishes.extend(lay_out(ui, lab)));
        screen.get_by_label_contains("Run").click();
        screen.run();
        let lab = &mut screen.state_mut().0;
        let run = std::sync::Arc::new(Run::new(Batch { fights: 0..12, ..lab.form.batch() }));
        run.work(|| {}).unwrap();
        lab.study = Some(Study { run, workers: Vec::new() });
        screen.run();
        screen.get_by_label_contains("12 fights under each set of rules");
        screen.get_all_by_label("Worst").last().unwrap().click();
        screen.run();
        assert_eq!(screen.state().1, [Wish::Start, Wish::Watch(1, Specimen::Worst)]);
    }
}
