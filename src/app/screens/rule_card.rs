//! A house rule on a card: a still from its demo, its summary, and a way to watch the demo.

use std::collections::BTreeMap;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{RichText, Sense, Ui, vec2};

use super::gallery::Gallery;
use crate::app::demo_player::DemoPlayer;
use crate::app::ui::{Art, Screen, icon, theme, widgets};
use crate::demo::Demo;
use crate::rulebook::Switch;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Stills>();
}

/// `None` for a rule that has no demo.
#[derive(Resource, Default)]
struct Stills(BTreeMap<Switch, Option<DemoPlayer>>);

#[derive(SystemParam)]
pub struct RuleCards<'w, 's> {
    stills: ResMut<'w, Stills>,
    art: Res<'w, Art>,
    screen: Res<'w, State<Screen>>,
    commands: Commands<'w, 's>,
}

impl RuleCards<'_, '_> {
    /// As wide as the panel, with a picture no taller than `height`.
    pub fn show(&mut self, ui: &mut Ui, rule: Switch, height: f32) {
        ui.label(widgets::strong(rule.title(), 20.0, theme::AMBER));
        let still = || Demo::of_rule(rule).map(|demo| DemoPlayer::still(&demo, &self.art));
        let Some(still) = self.stills.0.entry(rule).or_insert_with(still) else {
            ui.label(rule.summary);
            return;
        };
        let width = ui.available_width();
        let (area, _) = ui.allocate_exact_size(vec2(width, height.min(width * 0.72)), Sense::hover());
        still.show_still(ui.painter(), area);
        ui.label(RichText::new(rule.summary).size(14.0));
        if ui.button(format!("{} Watch it", icon::PLAY)).clicked() {
            let mut gallery = Gallery::at(Demo::of_rule(rule));
            gallery.back = *self.screen.get();
            self.commands.insert_resource(gallery);
            self.commands.set_state(Screen::Gallery);
        }
    }
}
