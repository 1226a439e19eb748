//! A scenario as it begins, painted in the menu and the editor.

use egui::{Painter, Pos2, Rect, Sense, Stroke, StrokeKind, vec2};

use super::{art::TILE, board::painted, prelude::*};
use crate::{content::Scenario, grid::Map};

/// Where a map lies on the screen.
#[derive(Clone, Copy)]
pub struct Layout {
    pub whole: Rect,
    pub side: f32,
}

impl Layout {
    fn squares(map: &Map) -> egui::Vec2 {
        vec2(map.width().into(), map.height().into())
    }

    /// The side of the largest squares with which the map fits.
    pub fn fitting(map: &Map, room: egui::Vec2) -> f32 {
        (room / Self::squares(map)).min_elem().clamp(1.0, TILE).floor()
    }

    pub fn around(center: Pos2, map: &Map, side: f32) -> Self {
        let size = Self::squares(map) * side;
        Self { whole: Rect::from_min_size((center - size / 2.0).round(), size), side }
    }

    pub fn rect(&self, space: impl Into<Space>) -> Rect {
        let Space { at, side } = space.into();
        let corner = self.whole.min + vec2(at.x.into(), at.y.into()) * self.side;
        Rect::from_min_size(corner, egui::Vec2::splat(self.side * f32::from(side)))
    }

    pub fn square_at(&self, point: Pos2) -> Option<Square> {
        let at = (point - self.whole.min) / self.side;
        self.whole.shrink(0.01).contains(point).then(|| Square::new(at.x as i16, at.y as i16))
    }

    /// The terrain, with the goals' exits and the `camp` lit.
    pub fn ground(&self, painter: &Painter, art: &Art, scenario: &Scenario, camp: &[Square]) {
        painted::ground(painter, art, (&scenario.map, scenario.scenery), |square| self.rect(square));
        painter.rect_stroke(
            self.whole,
            2,
            Stroke::new(1.5, theme::BRASS.gamma_multiply(0.55)),
            StrokeKind::Outside,
        );
        let exits = scenario.cast.exits().map(|square| (square, theme::BALM));
        let lit = camp.iter().map(|&square| (square, theme::BLUE)).chain(exits);
        for (square, color) in lit.filter(|&(square, _)| scenario.map.fits(square.into())) {
            self.light(painter, self.rect(square), color);
        }
    }

    pub fn light(&self, painter: &Painter, rect: Rect, color: Color32) {
        let edge = Stroke::new(1.0, color.gamma_multiply(0.7));
        painter.rect(rect.shrink(1.5), 3, color.gamma_multiply(0.16), edge, StrokeKind::Inside);
    }

    /// Those further down stand in front, and `held` is marked. Whoever is not seen at the start is a ghost.
    pub fn figures(
        &self,
        painter: &Painter,
        (art, scenario): (&Art, &Scenario),
        mut figures: Vec<(CreatureId, Space)>,
        held: Option<CreatureId>,
    ) {
        figures.sort_by_key(|(_, space)| space.at.y + i16::from(space.side));
        for (creature, space) in figures {
            let (place, mut painter) = (self.rect(space), painter.clone());
            if held == Some(creature) {
                painter.rect_stroke(place, 4, Stroke::new(2.5, theme::BRASS), StrokeKind::Inside);
            }
            painter.multiply_opacity(if scenario.is_seen_at_start(creature) { 1.0 } else { 0.5 });
            let size = place.width() + 0.3 * self.side;
            widgets::miniature(
                &painter,
                place.center() - vec2(0.0, size * 0.14),
                size,
                art,
                &scenario.cast,
                creature,
            );
        }
    }
}

/// Fills what is left of the panel with what the heroes see, and tells which square was clicked.
pub fn show(
    ui: &mut Ui,
    art: &Art,
    scenario: &Scenario,
    camp: &[Square],
    held: Option<CreatureId>,
) -> (Layout, Option<Square>) {
    let (map, cast, room) = (&scenario.map, &scenario.cast, ui.available_rect_before_wrap());
    let layout = Layout::around(room.center(), map, Layout::fitting(map, room.size()));
    let response = ui.allocate_rect(layout.whole, Sense::CLICK);
    let seen = cast.ids().filter(|&creature| scenario.is_seen_at_start(creature));
    let figures: Vec<_> = seen.map(|creature| (creature, scenario.space_of(creature))).collect();
    let under = response.hover_pos().and_then(|point| layout.square_at(point));
    let pointed = under.and_then(|square| figures.iter().find(|figure| figure.1.contains(square))).copied();

    layout.ground(ui.painter(), art, scenario, camp);
    layout.figures(ui.painter(), (art, scenario), figures, held);
    let clicked = under.filter(|_| response.clicked());
    if let Some((creature, _)) = pointed {
        response.on_hover_ui_at_pointer(|ui| widgets::introduce(ui, &cast[creature]));
    }
    (layout, clicked)
}
