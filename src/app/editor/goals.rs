//! The other ways for a team to win or lose.

use std::mem::discriminant;

use egui::{Align, DragValue, Layout};

use super::{Tool, encounter::one_of};
use crate::{app::prelude::*, content::Scenario, draft::Edit, grid::Area};

pub(super) fn show(ui: &mut Ui, scenario: &Scenario, tool: &mut Tool) -> Option<Edit> {
    let (cast, mut edit) = (&scenario.cast, None);
    widgets::caption(ui, "Goals");
    ui.label(widgets::faint("The last team standing always wins."));
    for (place, goal) in cast.goals.iter().enumerate() {
        let card = egui::Frame::new().stroke((1.0, theme::EDGE)).corner_radius(6).inner_margin(6);
        let changed = card.show(ui, |ui| form(ui, scenario, (place, goal.clone()), tool)).inner;
        edit = edit.or((changed.as_ref() != Some(goal)).then_some(Edit::Goal(place, changed)));
    }
    let add = ui.add_enabled(!cast.teams.is_empty(), egui::Button::new(format!("{} Add a goal", icon::FLAG)));
    let goal = Goal { team: cast.home_team(), task: Task::HoldOut(5) };
    edit.or(add.clicked().then_some(Edit::Goal(cast.goals.len(), Some(goal))))
}

/// Returns the goal as it is to be, unless it is to go.
fn form(ui: &mut Ui, scenario: &Scenario, (place, mut goal): (usize, Goal), tool: &mut Tool) -> Option<Goal> {
    let cast = &scenario.cast;
    let heading = ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let is_dropped = ui.button(icon::TRASH).on_hover_text("Remove this goal").clicked();
            let teams = cast.teams().map(|team| (team, format!("{} must", cast[team].title())));
            one_of(ui, ("team", place), &mut goal.team, teams);
            is_dropped
        })
    });
    let first =
        |is_ours: bool| cast.ids().find(|&it| (cast[it].team == goal.team) == is_ours).map(|it| vec![it]);
    let corner = scenario.map.squares().find(|&square| scenario.map.fits(square.into()));
    let tasks = [
        (Some(Task::HoldOut(5)), "Hold out"),
        (corner.map(|at| Task::Escape(Area { from: at, to: at })), "Escape"),
        (first(false).map(Task::Slay), "Bring down"),
        (first(true).map(Task::Protect), "Protect"),
    ];
    let (was, present) = (discriminant(&goal.task), goal.task.clone());
    let tasks = tasks.into_iter().filter_map(|(task, text)| {
        task.map(|task| (if discriminant(&task) == was { present.clone() } else { task }, text.into()))
    });
    one_of(ui, ("task", place), &mut goal.task, tasks);
    let is_new = discriminant(&goal.task) != was;
    match &mut goal.task {
        Task::HoldOut(round) => {
            drop(ui.add(DragValue::new(round).range(1..=100).speed(0.05).prefix("To round ")))
        }
        Task::Escape(Area { from, to }) => {
            let mark = egui::Button::new(format!("To {from}:{to}")).selected(*tool == Tool::Exit(place));
            if ui.add(mark).on_hover_text("Click, and then drag on the map.").clicked() || is_new {
                *tool = Tool::Exit(place);
            }
        }
        Task::Slay(named) | Task::Protect(named) => {
            let list = egui::ComboBox::from_id_salt(("named", place)).selected_text(cast.names(named));
            list.width(ui.available_width()).truncate().show_ui(ui, |ui| {
                for creature in cast.ids() {
                    match (
                        ui.selectable_label(named.contains(&creature), &**cast.name(creature)),
                        named.len(),
                    ) {
                        (row, _) if !row.clicked() => {}
                        _ if !named.contains(&creature) => named.push(creature),
                        (_, 2..) => named.retain(|&other| other != creature),
                        _ => {}
                    }
                }
            });
        }
    }
    (!heading.inner.inner).then_some(goal)
}
