//! A scenario as it begins, painted in the menu.

use egui::{Rect, Sense, Stroke, StrokeKind, vec2};

use crate::{
    app::{art::TILE, board::painted, prelude::*},
    content::Scenario,
};

/// Where it was painted, and what was done to it.
pub struct Painted {
    corner: egui::Pos2,
    pub side: f32,
    pub clicked: Option<Square>,
}

impl Painted {
    pub fn center_of(&self, square: Square) -> egui::Pos2 {
        self.corner + (vec2(square.x.into(), square.y.into()) + vec2(0.5, 0.5)) * self.side
    }
}

/// Fills what is left of the panel. `camp` is lit and `held` is marked.
pub fn show(
    ui: &mut Ui,
    art: &Art,
    scenario: &Scenario,
    camp: &[Square],
    held: Option<CreatureId>,
) -> Painted {
    let (map, cast, room) = (&scenario.map, &scenario.cast, ui.available_rect_before_wrap());
    let squares = vec2(map.width().into(), map.height().into());
    let side = (room.size() / squares).min_elem().min(TILE).floor();
    let whole = Rect::from_min_size((room.center() - squares * side / 2.0).round(), squares * side);
    let rect = |space: Space| {
        Rect::from_min_size(
            whole.min + vec2(space.at.x.into(), space.at.y.into()) * side,
            egui::Vec2::splat(side * f32::from(space.side)),
        )
    };
    let (response, painter) = (ui.allocate_rect(whole, Sense::CLICK), ui.painter());

    painted::ground(painter, art, scenario, |square| rect(square.into()));
    painter.rect_stroke(whole, 2, Stroke::new(1.5, theme::BRASS.gamma_multiply(0.55)), StrokeKind::Outside);
    let lit = camp
        .iter()
        .map(|&square| (square, theme::BLUE))
        .chain(cast.exits().map(|square| (square, theme::BALM)));
    for (square, color) in lit.filter(|&(square, _)| map.fits(square.into())) {
        let edge = Stroke::new(1.0, color.gamma_multiply(0.7));
        painter.rect(
            rect(square.into()).shrink(1.5),
            3,
            color.gamma_multiply(0.16),
            edge,
            StrokeKind::Inside,
        );
    }

    let on_show =
        cast.ids().zip(&scenario.starts).filter(|(creature, _)| scenario.is_seen_at_start(*creature));
    let mut figures: Vec<_> = on_show
        .map(|(creature, start)| (creature, Space::new(start.at, cast[creature].size.side())))
        .collect();
    figures.sort_by_key(|(_, space)| space.at.y + i16::from(space.side));
    for &(creature, space) in &figures {
        let place = rect(space);
        if held == Some(creature) {
            painter.rect_stroke(place, 4, Stroke::new(2.5, theme::BRASS), StrokeKind::Inside);
        }
        let size = place.width() + 0.3 * side;
        widgets::miniature(painter, place.center() - vec2(0.0, size * 0.14), size, art, cast, creature);
    }

    let under = |point: egui::Pos2| map.squares().find(|&square| rect(square.into()).contains(point));
    let pointed = response
        .hover_pos()
        .and_then(under)
        .and_then(|square| figures.iter().find(|figure| figure.1.contains(square)));
    let clicked = response.interact_pointer_pos().filter(|_| response.clicked()).and_then(under);
    if let Some(&(creature, _)) = pointed {
        response.on_hover_ui_at_pointer(|ui| widgets::introduce(ui, &cast[creature]));
    }
    Painted { corner: whole.min, side, clicked }
}
