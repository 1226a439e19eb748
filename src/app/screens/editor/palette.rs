//! What can be put on the map: the bestiary and the brushes.

use bevy_egui::egui::{self, Color32, DragValue, Rect, Response, Sense, Ui, vec2};

use super::actions::{Catalog, EditorTool};
use crate::app::ui::{Art, creature, forms, paint, theme, widgets};
use crate::app::view::board::egui_board;
use crate::content::{self, Scenario, Scenery};
use crate::draft::{Draft, Edit, TextKey};
use crate::grid::{Map, Terrain};
use crate::model::{Kind, Sheet, capitalized, tidy};

const ROW: f32 = 40.0;

#[derive(Default)]
pub struct Palette {
    tab: Tab,
    search: String,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Creatures,
    Ground,
}

impl Palette {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        tool: &mut EditorTool,
        draft: &Draft,
        catalog: &Catalog,
    ) -> Option<Edit> {
        ui.horizontal(|ui| {
            let tabs = [
                (Tab::Creatures, "Creatures", EditorTool::Point),
                (Tab::Ground, "Ground", EditorTool::Paint(Terrain::Wall)),
            ];
            for (tab, text, first) in tabs {
                if ui.add_sized([107.0, 28.0], egui::Button::new(text).selected(self.tab == tab)).clicked() {
                    (self.tab, *tool) = (tab, first);
                }
            }
        });
        if self.tab == Tab::Creatures {
            self.bestiary(ui, tool, catalog);
            return None;
        }
        let shown = egui::ScrollArea::vertical().show(ui, |ui| {
            brushes(ui, tool, draft.scenario(), catalog.art);
            map_settings(ui, draft)
        });
        shown.inner
    }

    fn bestiary(&mut self, ui: &mut Ui, tool: &mut EditorTool, catalog: &Catalog) {
        widgets::text_field(ui, &mut self.search, "Search by name, role or level", 206.0, 60);
        let mut built_in: Vec<&Sheet> = content::bestiary().iter().collect();
        built_in.sort_by_key(|sheet| (sheet.kind, sheet.level));
        let found: Vec<&Sheet> =
            catalog.user_creatures().chain(built_in).filter(|it| matches_search(it, &self.search)).collect();
        if found.is_empty() {
            ui.label(widgets::faint("No creature matches. Use Import to add your own."));
        }
        egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, found.len(), |ui, shown| {
            for &sheet in &found[shown] {
                let (response, face) =
                    row(ui, &sheet.name, &sheet.subtitle(), *tool == EditorTool::Place(sheet.id.clone()));
                let color = theme::TEAMS[usize::from(sheet.kind == Kind::Monster)].0;
                let figure = catalog.art.figure(sheet);
                creature::portrait(ui.painter(), face, figure, (1.0, color), Color32::WHITE);
                response.dnd_set_drag_payload(sheet.id.clone());
                if response.clicked() || response.drag_started() {
                    *tool = EditorTool::Place(sheet.id.clone());
                }
                response.on_hover_ui(|ui| creature::summary(ui, sheet));
            }
        });
    }
}

/// Each word must be in the name, or be the level, or start a word of the description.
fn matches_search(sheet: &Sheet, search: &str) -> bool {
    let family = sheet.family.as_deref().unwrap_or_default();
    let about = tidy(&format!("{} {} {} {family}", sheet.name, sheet.subtitle(), sheet.kind));
    let is_found = |word: &str| word.parse().map_or(about.contains(word), |it: i32| it == sheet.level);
    tidy(search).split_whitespace().all(is_found)
}

/// Also returns the rectangle for its picture.
fn row(ui: &mut Ui, name: &str, about: &str, is_chosen: bool) -> (Response, Rect) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click_and_drag());
    widgets::set_label(&response, egui::WidgetType::Button, || name.into());
    if is_chosen || response.hovered() || response.has_focus() {
        let edge = if is_chosen { (2.0, theme::BRASS) } else { (1.0, theme::EDGE) };
        paint::framed(ui.painter(), rect, 6, theme::SLATE, edge);
    }
    let (left, room) = (rect.left_center() + vec2(44.0, 0.0), rect.width() - 50.0);
    paint::fitted(ui.painter(), left - vec2(0.0, 8.0), name, theme::bold(13.5), theme::PARCHMENT, room);
    paint::fitted(ui.painter(), left + vec2(0.0, 9.0), about, theme::regular(11.5), theme::FADED, room);
    (response, Rect::from_min_size(rect.min + vec2(4.0, 4.0), vec2(32.0, 32.0)))
}

fn brushes(ui: &mut Ui, tool: &mut EditorTool, scenario: &Scenario, art: &Art) {
    for terrain in Terrain::ALL {
        let meaning = match terrain {
            Terrain::Floor => "Plain ground",
            Terrain::Road => "Plays as floor",
            Terrain::Wall => "Stops steps, sight and shots",
            Terrain::Difficult => "Costs double to enter",
            Terrain::LightlyObscured => "Harder to hit there",
            Terrain::HeavilyObscured => "Hides whoever is in it",
            Terrain::Hindering => "Hurts whoever is in it",
        };
        let (response, swatch) =
            row(ui, &capitalized(terrain.name()), meaning, *tool == EditorTool::Paint(terrain));
        let sample: Map = terrain.symbol().to_string().parse().expect("one square is a map");
        egui_board::ground(ui.painter(), art, &sample, scenario.scenery, |_| swatch);
        if response.clicked() {
            *tool = EditorTool::Paint(terrain);
        }
    }
}

/// The map's size, its look and its hazard.
fn map_settings(ui: &mut Ui, draft: &Draft) -> Option<Edit> {
    let Scenario { map, scenery, .. } = draft.scenario();
    let (mut width, mut height, mut look) = (map.width(), map.height(), *scenery);
    widgets::caption(ui, "Size");
    ui.horizontal(|ui| {
        for (side, word) in [(&mut width, " wide"), (&mut height, " high")] {
            let number = DragValue::new(side).range(1..=Map::MAX_SIDE).speed(0.08).suffix(word);
            ui.add_sized([104.0, 26.0], number.update_while_editing(false))
                .on_hover_text("Drag it, or click to type.");
        }
    });
    widgets::caption(ui, "Scenery");
    let sceneries = Scenery::ALL.iter().map(|&it| (it, capitalized(&it.to_string())));
    forms::dropdown(ui, "scenery", &mut look, sceneries);
    widgets::caption(ui, "Damage of hindering terrain");
    let hazard = forms::deferred_field(ui, "hazard", draft.text_of(TextKey::Hazard), "5, or 1d6 fire");
    (hazard.map(|hazard| Edit::SetText(TextKey::Hazard, hazard)))
        .or((look != *scenery).then_some(Edit::SetScenery(look)))
        .or(((width, height) != (map.width(), map.height())).then_some(Edit::Resize { width, height }))
}
