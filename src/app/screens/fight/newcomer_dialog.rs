//! The dialog in which a game master picks a creature to add to the fight.

use bevy_egui::egui::{Ui, vec2};

use crate::app::screens::creature_list;
use crate::app::screens::user_content::LoadedContent;
use crate::app::ui::{Art, widgets};
use crate::model::Kind;
use crate::table::Newcomer;

const WIDTH: f32 = 380.0;

#[derive(Default)]
pub struct NewcomerDialog {
    search: String,
    is_hidden: bool,
}

impl NewcomerDialog {
    /// Returns the creature that has been clicked.
    pub fn show(&mut self, ui: &mut Ui, art: &Art, user: &LoadedContent) -> Option<Newcomer> {
        ui.set_width(WIDTH);
        ui.heading("Add a creature");
        widgets::offer_focus(&widgets::text_field(
            ui,
            &mut self.search,
            "Search by name, role or level",
            WIDTH,
            60,
        ));
        ui.checkbox(&mut self.is_hidden, "It comes in hidden");
        let (mut found, height) =
            (creature_list::search(user, &self.search), ui.ctx().content_rect().height() - 250.0);
        found.sort_by_key(|sheet| sheet.kind == Kind::Hero);
        let list = ui.allocate_ui(vec2(WIDTH, height.min(400.0)), |ui| {
            creature_list::show(ui, &found, None, (art, user))
        });
        list.inner.map(|sheet| Newcomer { sheet: sheet.clone(), is_hidden: self.is_hidden })
    }
}
