//! The encounter as a whole: its name, its briefing, its rules and its goals.

use std::mem::discriminant;

use bevy_egui::egui::{self, DragValue, Ui};

use super::actions::EditorTool;
use super::state::{Editor, EditorDialog};
use crate::app::screens::setup::rules;
use crate::app::ui::{forms, icon, widgets};
use crate::content::Scenario;
use crate::draft::{Edit, TextKey};
use crate::grid::Area;
use crate::model::{Goal, Task, capitalized};

pub(super) fn show(ui: &mut Ui, editor: &mut Editor, own: &rules::OwnRules) -> Vec<Edit> {
    let (draft, wide, mut edits) = (&editor.document.draft, ui.available_width(), Vec::new());
    let [mut name, mut briefing] = [TextKey::Name, TextKey::Briefing].map(|it| draft.text_of(it).to_owned());
    widgets::caption(ui, "Name");
    if widgets::text_field(ui, &mut name, "A skirmish", wide, 80).changed() {
        edits.push(Edit::SetText(TextKey::Name, name));
    }
    widgets::caption(ui, "Briefing");
    let field = egui::TextEdit::multiline(&mut briefing).hint_text(widgets::hint("Shown at the start"));
    if ui.add(field.desired_rows(3).desired_width(wide).margin(egui::vec2(7.0, 4.0))).changed() {
        edits.push(Edit::SetText(TextKey::Briefing, briefing));
    }
    widgets::caption(ui, "House rules");
    let rules = &draft.scenario().rules;
    let text = format!("{} {}", icon::SCROLL, capitalized(&rules::name_of(rules, own)));
    if widgets::button(ui, text, [wide, 30.0]).clicked() {
        editor.dialog = Some(EditorDialog::Rules(Box::new(rules.clone())));
    }
    edits.extend(goals(ui, draft.scenario(), &mut editor.tool));
    edits
}

fn goals(ui: &mut Ui, scenario: &Scenario, tool: &mut EditorTool) -> Option<Edit> {
    let (cast, mut edit) = (&scenario.cast, None);
    widgets::caption(ui, "Goals");
    ui.label(widgets::faint("The last team standing always wins."));
    for (place, goal) in cast.goals.iter().enumerate() {
        let changed = widgets::card(ui, |ui| goal_form(ui, scenario, place, tool));
        edit = edit.or((changed.as_ref() != Some(goal)).then_some(Edit::Goal(place, changed)));
    }
    let add = ui.add_enabled(!cast.teams.is_empty(), egui::Button::new(format!("{} Add a goal", icon::FLAG)));
    let goal = Goal { team: cast.home_team(), task: Task::HoldOut(5) };
    edit.or(add.clicked().then_some(Edit::Goal(cast.goals.len(), Some(goal))))
}

/// Returns the edited goal, or `None` if it is removed.
fn goal_form(ui: &mut Ui, scenario: &Scenario, place: usize, tool: &mut EditorTool) -> Option<Goal> {
    let (cast, mut goal) = (&scenario.cast, scenario.cast.goals[place].clone());
    let heading = ui.horizontal(|ui| {
        widgets::from_right(ui, |ui| {
            let is_dropped = ui.button(icon::TRASH).on_hover_text("Remove this goal").clicked();
            let teams = cast.teams().map(|team| (team, format!("{} must", cast[team].title())));
            forms::dropdown(ui, ("team", place), &mut goal.team, teams);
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
    forms::dropdown(ui, ("task", place), &mut goal.task, tasks);
    let is_new = discriminant(&goal.task) != was;
    match &mut goal.task {
        Task::HoldOut(round) => {
            drop(ui.add(DragValue::new(round).range(1..=100).speed(0.05).prefix("To round ")))
        }
        Task::Escape(Area { from, to }) => {
            let mark = widgets::toggle(ui, format!("To {from}:{to}"), *tool == EditorTool::Exit(place));
            if mark.on_hover_text("Click, and then drag on the map.").clicked() || is_new {
                *tool = EditorTool::Exit(place);
            }
        }
        Task::Slay(named) | Task::Protect(named) => {
            let list = egui::ComboBox::from_id_salt(("named", place)).selected_text(cast.names(named));
            list.width(ui.available_width()).truncate().show_ui(ui, |ui| {
                for creature in cast.ids() {
                    let is_named = named.contains(&creature);
                    match ui.selectable_label(is_named, &**cast.name(creature)).clicked() {
                        true if !is_named => named.push(creature),
                        true if named.len() > 1 => named.retain(|&other| other != creature),
                        _ => {}
                    }
                }
            });
        }
    }
    (!heading.inner).then_some(goal)
}
