//! A scenario's starting position, painted for the menus and the editor.

use bevy_egui::egui::{self, Color32, Painter, Pos2, Rect, Sense, StrokeKind, Ui, vec2};

use super::board::egui_board;
use crate::app::ui::{Art, TILE, creature, paint, theme};
use crate::content::Scenario;
use crate::grid::{Map, Space, Square};
use crate::model::CreatureId;

/// Where a map lies on the screen.
#[derive(Clone, Copy)]
pub struct MapLayout {
    pub whole: Rect,
    pub side: f32,
}

impl MapLayout {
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

    /// The terrain, with the goals' exits and `start_area` highlighted.
    pub fn ground(&self, painter: &Painter, art: &Art, scenario: &Scenario, start_area: &[Square]) {
        egui_board::ground(painter, art, scenario, |square| self.rect(square));
        painter.rect_stroke(self.whole, 2, (1.5, theme::BRASS.gamma_multiply(0.55)), StrokeKind::Outside);
        let exits = scenario.cast.exits().map(|square| (square, theme::GREEN));
        let lit = start_area.iter().map(|&square| (square, theme::BLUE)).chain(exits);
        for (square, color) in lit.filter(|&(square, _)| scenario.map.fits(square.into())) {
            self.highlight(painter, self.rect(square), color);
        }
    }

    pub fn highlight(&self, painter: &Painter, rect: Rect, color: Color32) {
        let (fill, edge) = (color.gamma_multiply(0.16), color.gamma_multiply(0.7));
        paint::framed(painter, rect.shrink(1.5), 3, fill, (1.0, edge));
    }

    /// Lower figures are in front, `held` is outlined, and those not seen at the start are translucent.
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
                paint::outline(&painter, place, 4, (2.5, theme::BRASS));
            }
            painter.multiply_opacity(if scenario.is_seen_at_start(creature) { 1.0 } else { 0.5 });
            creature::standing(&painter, place, self.side, art, &scenario.cast, creature);
        }
    }
}

/// Fills the rest of the panel with what the heroes see, and returns the square that was clicked.
pub fn show(
    ui: &mut Ui,
    art: &Art,
    scenario: &Scenario,
    start_area: &[Square],
    held: Option<CreatureId>,
) -> (MapLayout, Option<Square>) {
    let (map, cast, room) = (&scenario.map, &scenario.cast, ui.available_rect_before_wrap());
    let layout = MapLayout::around(room.center(), map, MapLayout::fitting(map, room.size()));
    let response = ui.allocate_rect(layout.whole, Sense::CLICK);
    let seen = cast.ids().filter(|&creature| scenario.is_seen_at_start(creature));
    let figures: Vec<_> = seen.map(|creature| (creature, scenario.space_of(creature))).collect();
    let under = response.hover_pos().and_then(|point| layout.square_at(point));
    let pointed = under.and_then(|square| figures.iter().find(|figure| figure.1.contains(square))).copied();

    layout.ground(ui.painter(), art, scenario, start_area);
    layout.figures(ui.painter(), (art, scenario), figures, held);
    let clicked = under.filter(|_| response.clicked());
    if let Some((creature, _)) = pointed {
        response.on_hover_ui_at_pointer(|ui| creature::summary(ui, &cast[creature]));
    }
    (layout, clicked)
}
