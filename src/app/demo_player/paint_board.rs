//! Paints a fight that has no camera of its own: its ground, figures, overlay and turn order.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use crate::app::hud::{HudOutput, HudView, overlay, top_bar};
use crate::app::ui::theme;
use crate::app::view::board::egui_board;
use crate::app::view::{Pointer, ShownZones, Sprites, Viewpoint};

/// The turn order goes in what is left of `row`.
pub fn paint_offscreen_fight(
    (InMut(row), In(area)): (InMut<Ui>, In<egui::Rect>),
    view: HudView,
    zones: Res<ShownZones>,
    sprites: Sprites,
) {
    let scenario = &view.game.scenario;
    // Dice and words may rise over the heading, where a figure stands in the top row.
    let viewpoint = Viewpoint::fitting(&scenario.map, area);
    let painter = row.painter().with_clip_rect(area.with_min_y(row.max_rect().top()));
    row.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        top_bar::portraits(ui, &view, (ui.available_width(), 31.0), &mut HudOutput::default());
    });
    egui_board::ground(&painter, &view.art, (&scenario.map, scenario.scenery), |square| {
        viewpoint.rect(square)
    });
    for &square in zones.0.values().flatten() {
        painter.rect_filled(viewpoint.rect(square).shrink(2.0), 4, theme::EMBER.gamma_multiply(0.35));
    }
    egui_board::sprites(&painter, &viewpoint, &sprites);
    overlay::paint_board(&painter, &view, &viewpoint, &Pointer::default(), None);
}
