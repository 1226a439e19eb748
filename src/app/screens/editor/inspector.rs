//! The panel for the selected creature: its team, level and arrival.

use bevy_egui::egui::{self, DragValue, Ui, vec2};

use super::actions::{Catalog, EditorAction, EditorTool, UserFile};
use super::stat_form::StatForm;
use super::state::{Editor, EditorDialog};
use crate::app::ui::{creature, forms, icon};
use crate::draft::Edit;
use crate::model::{Condition, CreatureId, Id, Presence};

const TEAMS: [&str; 4] = ["heroes", "monsters", "rivals", "beasts"];

pub fn show(ui: &mut Ui, editor: &mut Editor, creature: CreatureId, catalog: &Catalog) -> Vec<EditorAction> {
    let (draft, mut edits) = (&editor.document.draft, Vec::new());
    let (scenario, cast) = (draft.scenario(), &draft.scenario().cast);
    let (sheet, start) = (&cast[creature], &scenario.starts[creature.index()]);
    if ui.button(format!("{} The encounter", icon::ARROW_LEFT)).clicked() {
        editor.chosen = None;
    }
    creature::heading(ui, catalog.art, cast, creature);
    egui::Grid::new("part").num_columns(2).min_row_height(26.0).show(ui, |ui| {
        let more = TEAMS.into_iter().filter(|team| cast.find_team(team).is_err()).map(Id::from);
        let teams =
            cast.teams.iter().cloned().chain(more).map(|team| (team.clone(), team.title().to_string()));
        let (mut team, mut level) = (cast[sheet.team].clone(), sheet.level);
        ui.label("Team");
        forms::dropdown(ui, "team", &mut team, teams);
        edits.extend((team != cast[sheet.team]).then_some(Edit::SetTeam(creature, team)));
        ui.end_row();

        ui.label("Level").on_hover_text("A creature from the bestiary grows or shrinks with it.");
        let changed =
            ui.add(DragValue::new(&mut level).range(0..=100).speed(0.05).update_while_editing(false));
        edits.extend(changed.changed().then_some(Edit::Level(creature, level)));
        ui.end_row();

        let was = if let Presence::Awaited(round) = start.presence { Some(round) } else { None };
        let later = (2..=10).chain(was.filter(|round| !(2..=10).contains(round)));
        let (mut round, later) = (was, later.map(|round| (Some(round), format!("In round {round}"))));
        ui.label("Arrives");
        forms::dropdown(ui, "arrives", &mut round, [(None, "At the start".into())].into_iter().chain(later));
        edits.extend((round != was).then_some(Edit::SetArrival(creature, round)));
        ui.end_row();
    });
    let mut is_hidden = start.conditions.contains(&Condition::Hidden);
    let hide = ui.checkbox(&mut is_hidden, "Starts hidden");
    edits.extend(hide.changed().then_some(Edit::Hide(creature, is_hidden)));

    let (wide, button) = (ui.available_width(), |mark, text| egui::Button::new(format!("{mark} {text}")));
    if ui.add_sized([wide, 30.0], button(icon::PENCIL_SIMPLE, "Edit the stat block")).clicked() {
        editor.dialog = Some(EditorDialog::Stats(Box::new(StatForm::new(draft, creature))));
    }
    let keep = ui.add_sized([wide, 30.0], button(icon::BOOKMARK_SIMPLE, "Save to my bestiary"));
    let is_kept = keep.on_hover_text("Add it, as it is now, to the list on the left.").clicked();
    ui.horizontal(|ui| {
        let half = vec2((wide - ui.spacing().item_spacing.x) / 2.0, 30.0);
        let another = button(icon::COPY, "Another").selected(editor.tool == EditorTool::Repeat(creature));
        if ui.add_sized(half, another).clicked() {
            editor.tool = EditorTool::Repeat(creature);
        }
        let remove = ui.add_sized(half, button(icon::TRASH, "Remove"));
        edits.extend(remove.clicked().then_some(Edit::Remove(creature)));
    });
    ui.add_space(4.0);
    creature::abilities(ui, sheet, &scenario.rules);
    let kept = is_kept.then(|| EditorAction::AddFile(UserFile::of_creature(draft, creature, catalog)));
    edits.into_iter().map(EditorAction::Edit).chain(kept).collect()
}
