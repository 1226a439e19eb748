//! What can be put on the map: the bestiary and the brushes.

use bevy_egui::egui::{self, DragValue, Ui};

use super::actions::{Catalog, EditorTool};
use crate::app::screens::creature_list::{self, row};
use crate::app::ui::{Art, forms, widgets};
use crate::app::view::board::egui_board;
use crate::content::{Scenario, Scenery};
use crate::draft::{Draft, Edit, TextKey};
use crate::grid::{Map, Terrain};
use crate::model::capitalized;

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
            map_settings(ui, draft, catalog)
        });
        shown.inner
    }

    fn bestiary(&mut self, ui: &mut Ui, tool: &mut EditorTool, catalog: &Catalog) {
        widgets::text_field(ui, &mut self.search, "Search by name, role or level", 206.0, 60);
        let found = creature_list::search(catalog.user, &self.search);
        let chosen = if let EditorTool::Place(id) = &*tool { Some(id) } else { None };
        if let Some(sheet) = creature_list::show(ui, &found, chosen, (catalog.art, catalog.user)) {
            *tool = EditorTool::Place(sheet.id.clone());
        }
    }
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
        egui_board::tiles(ui.painter(), art, (&sample, scenario.scenery), |_| 1.0, |_| swatch);
        if response.clicked() {
            *tool = EditorTool::Paint(terrain);
        }
    }
}

/// The map's size, its look and its hazard.
fn map_settings(ui: &mut Ui, draft: &Draft, catalog: &Catalog) -> Option<Edit> {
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
    widgets::caption(ui, "A picture as the ground");
    let present = draft.text_of(TextKey::Picture).to_owned();
    let mut pictures: Vec<String> = catalog.user.pictures.iter().map(|found| found.id.to_string()).collect();
    pictures.extend(Some(present.clone()).filter(|id| !id.is_empty() && !pictures.contains(id)));
    let none = (String::new(), if pictures.is_empty() { "None: import one first" } else { "None" }.into());
    let mut picture = present.clone();
    forms::dropdown(
        ui,
        "picture",
        &mut picture,
        [none].into_iter().chain(pictures.into_iter().map(|id| (id.clone(), id))),
    );
    widgets::caption(ui, "Damage of hindering terrain");
    let hazard = forms::deferred_field(ui, "hazard", draft.text_of(TextKey::Hazard), "5, or 1d6 fire");
    (hazard.map(|hazard| Edit::SetText(TextKey::Hazard, hazard)))
        .or((picture != present).then_some(Edit::SetText(TextKey::Picture, picture)))
        .or((look != *scenery).then_some(Edit::SetScenery(look)))
        .or(((width, height) != (map.width(), map.height())).then_some(Edit::Resize { width, height }))
}
