//! Makes a monster for the user's bestiary: first its level and role, and then its stat block.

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
        let (monster, looks) = (CreatureId::new(0), looks());
        if let Some((draft, form)) = &mut self.stats {
            let state = form.show(context, draft, catalog.art, "Add to my bestiary");
            return state
                .map(|_| EditorAction::AddFile(UserFile::of_creature(form.made(), monster, catalog)));
        }
        let state = forms::confirm_dialog(context, ("A new monster", 560.0), |ui| {
            self.basics(ui, catalog, &looks);
            ("Next: its stat block", (!self.basics.name.trim().is_empty()).then_some(()))
        });
        match (state, self.basics.draft()) {
            (DialogState::Cancelled, _) => return DialogState::Cancelled,
            (DialogState::Confirmed(()), Ok(draft)) => {
                let form = StatForm::new(&draft, monster).drawn_as(&looks[self.look].id);
                self.stats = Some((draft, form));
            }
            _ => {}
        }
        DialogState::Open
    }

    fn basics(&mut self, ui: &mut Ui, catalog: &Catalog, looks: &[&Sheet]) {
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
        widgets::caption(ui, "Looks like");
        ui.horizontal(|ui| {
            creature::add_portrait(ui, 44.0, catalog.art.figure(looks[self.look]), theme::TEAMS[1].0);
            forms::dropdown(
                ui,
                "look",
                &mut self.look,
                looks.iter().map(|sheet| sheet.name.to_string()).enumerate(),
            );
        });
        ui.label(widgets::faint("It starts with the usual numbers for its level and role, and one attack."));
    }
}

fn looks() -> Vec<&'static Sheet> {
    let mut monsters: Vec<&Sheet> =
        content::bestiary().iter().filter(|it| it.kind == Kind::Monster).collect();
    monsters.sort_by(|a, b| a.name.cmp(&b.name));
    monsters
}
