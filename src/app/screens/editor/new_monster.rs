//! Makes a monster for the user's bestiary: first its level and role, and then its stat block.

use std::sync::LazyLock;

use bevy_egui::egui::{self, Slider, Ui};

use super::actions::{Catalog, EditorAction, UserFile};
use super::stat_form::StatForm;
use crate::app::ui::{DialogState, creature, forms, theme, widgets};
use crate::content;
use crate::draft::{Draft, NewMonster};
use crate::model::{CreatureId, Kind, Rank, Sheet, capitalized};

#[derive(Default)]
pub struct MonsterDialog {
    basics: NewMonster,
    /// Which of the built-in monsters it is drawn as.
    look: usize,
    /// The second step.
    stats: Option<(Draft, StatForm)>,
}

impl MonsterDialog {
    pub(super) fn show(&mut self, context: &egui::Context, catalog: &Catalog) -> DialogState<EditorAction> {
        let monster = CreatureId::new(0);
        if let Some((draft, form)) = &mut self.stats {
            let state = form.show(context, draft, catalog.art, "Add to my bestiary");
            return state
                .map(|_| EditorAction::AddFile(UserFile::of_creature(form.made(), monster, catalog)));
        }
        let state = forms::confirm_dialog(context, ("A new monster", 560.0), |ui| {
            self.basics(ui, catalog);
            ("Next: its stat block", (!self.basics.name.trim().is_empty()).then_some(()))
        });
        match state.map(|()| self.basics.draft()) {
            DialogState::Cancelled => return DialogState::Cancelled,
            DialogState::Confirmed(Ok(draft)) => {
                let form = StatForm::new(&draft, monster).drawn_as(&LOOKS[self.look].id);
                self.stats = Some((draft, form));
            }
            _ => {}
        }
        DialogState::Open
    }

    fn basics(&mut self, ui: &mut Ui, catalog: &Catalog) {
        let NewMonster { name, level, role, rank } = &mut self.basics;
        widgets::caption(ui, "Name");
        let field = widgets::text_field(ui, name, "Bog hag", ui.available_width(), 60);
        if name.is_empty() {
            widgets::offer_focus(&field);
        }
        widgets::caption(ui, "Level");
        ui.spacing_mut().slider_width = 360.0;
        ui.add(Slider::new(level, 1..=30));
        widgets::caption(ui, "Rank");
        ui.horizontal(|ui| {
            Rank::ALL.iter().for_each(|&it| widgets::choice(ui, rank, it, &capitalized(&it.to_string())));
        });
        widgets::caption(ui, "Role");
        ui.horizontal(|ui| {
            NewMonster::ROLES
                .iter()
                .for_each(|&it| widgets::choice(ui, role, it, &capitalized(&it.to_string())));
        });
        widgets::caption(ui, &format!("Looks like: {}", LOOKS[self.look].name));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::splat(3.0);
            for (place, sheet) in LOOKS.iter().enumerate() {
                let edge = if place == self.look { theme::BRASS } else { theme::SLATE };
                let portrait = creature::add_portrait(ui, 34.0, catalog.art.figure(sheet), edge);
                let portrait = portrait.interact(egui::Sense::click()).on_hover_text(&*sheet.name);
                widgets::set_label(&portrait, egui::WidgetType::RadioButton, || sheet.name.to_string());
                self.look = if portrait.clicked() { place } else { self.look };
            }
        });
        ui.label(widgets::faint("It starts with the usual numbers for its level and role, and one attack."));
    }
}

static LOOKS: LazyLock<Vec<&Sheet>> = LazyLock::new(|| {
    let mut monsters: Vec<&Sheet> =
        content::bestiary().iter().filter(|it| it.kind == Kind::Monster).collect();
    monsters.sort_by(|a, b| a.name.cmp(&b.name));
    monsters
});
