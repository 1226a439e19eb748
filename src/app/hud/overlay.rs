//! Everything that is painted over a board, in order. A stage has its ground and figures painted here too.

use super::{Touched, View, strip};
use crate::app::{
    board::{Pointer, ShownZones, Viewpoint, painted, plates, preview, warnings},
    prelude::*,
};

pub(super) fn paint_board(
    painter: &egui::Painter,
    view: &View,
    viewpoint: &Viewpoint,
    pointer: &Pointer,
    inspected: Option<CreatureId>,
) {
    let (scenario, square) = (&view.session.scenario, pointer.tile.map(|tile| tile.square));
    let paint_notes = |on_ground| {
        for (note, &life) in view.notes.iter().filter(|(note, _)| note.is_on_ground() == on_ground) {
            note.paint(painter, viewpoint, life, &scenario.rules, view.settings.general.reduced_motion);
        }
    };
    plates::rim(painter, viewpoint, &scenario.map, square);
    plates::exits(painter, viewpoint, view.cast(), &scenario.map);
    warnings::ground(painter, viewpoint, &view.hand, &view.plan, &view.menace);
    paint_notes(true);
    let lit = inspected.map(|creature| view.tokens.shown(creature).space).or(square.map(Space::from));
    if let Some(space) = lit {
        painter.rect_stroke(
            viewpoint.rect(space),
            4,
            if pointer.cursor.is_some() {
                egui::Stroke::new(3.0, Color32::WHITE)
            } else {
                egui::Stroke::new(1.5, theme::PARCHMENT.gamma_multiply(0.7))
            },
            egui::StrokeKind::Inside,
        );
    }
    plates::figures(painter, viewpoint, &view.tokens, view.cast(), &view.art, view.actor());
    warnings::links(painter, viewpoint, &view.tokens, &view.hand, &view.plan, &view.menace);
    preview::march(painter, viewpoint, &view.art, view.cast(), &view.hand);
    preview::draw(painter, viewpoint, &view.tokens, view.cast(), &view.hand, &view.plan);
    warnings::attack(painter, viewpoint, &view.tokens, &view.plan);
    if let Some((refusal, square)) =
        view.plan.refusal.as_ref().zip(square).filter(|_| view.session.trial().is_none())
    {
        let below = viewpoint.rect(square).center_bottom() + egui::vec2(0.0, 14.0);
        widgets::tag(painter, below, &capitalized(&refusal.to_string()), 11.5, theme::FADED);
    }
    if let Some((player, asked)) =
        view.hand.player.as_ref().zip(view.hand.creature).filter(|_| view.plan.odds.is_none())
    {
        let above = viewpoint.rect(view.tokens.shown(asked).space).center_top()
            - egui::vec2(0.0, viewpoint.square() * 0.42);
        widgets::tag(painter, above, player, 12.0, theme::BRASS);
    }
    paint_notes(false);
}

/// Paints a stage's board, and its turn order in what is left of a row.
pub fn show_stage(row: &mut Ui, area: egui::Rect, stage: &mut World) {
    stage
        .run_system_cached_with(paint_stage, (row, area))
        .expect("a stage has all that the fight screen reads");
}

fn paint_stage(
    (InMut(row), In(area)): (InMut<Ui>, In<egui::Rect>),
    view: View,
    zones: Res<ShownZones>,
    sprites: painted::Sprites,
) {
    let scenario = &view.session.scenario;
    // Dice and words may rise over the heading, where a figure stands in the top row.
    let viewpoint = Viewpoint::fitting(&scenario.map, area);
    let painter = row.painter().with_clip_rect(area.with_min_y(row.max_rect().top()));
    row.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        strip::portraits(ui, &view, (ui.available_width(), 31.0), &mut Touched::default());
    });
    painted::ground(&painter, &view.art, (&scenario.map, scenario.scenery), |square| viewpoint.rect(square));
    for &square in zones.0.values().flatten() {
        painter.rect_filled(viewpoint.rect(square).shrink(2.0), 4, theme::EMBER.gamma_multiply(0.35));
    }
    painted::sprites(&painter, &viewpoint, &sprites);
    paint_board(&painter, &view, &viewpoint, &Pointer::default(), None);
}
