//! Draws what an order would do. The ray, ring and arc come from the facts in the odds, so they match the rules.

use bevy_egui::egui::{Color32, Pos2, Rect, Stroke, vec2};

use crate::app::hud::context::HudView;
use crate::app::orders::{OrderPreview, preview};
use crate::app::ui::{creature, icon, paint, theme};
use crate::app::view::board::markers;
use crate::app::view::{BoardPainter, along_ray, center};
use crate::engine::Entry;
use crate::grid::Space;
use crate::model::{Cast, CreatureId, Route};
use crate::odds::{Odds, percent};
use crate::variants::common::{ShotFlewOn, Swept};
use crate::variants::scatter::Scattered;

pub fn order(board: &BoardPainter, view: &HudView) {
    let preview = &*view.preview;
    for &target in view.options.targets.iter().filter(|_| preview.odds.is_none()) {
        markers::brackets(board, board.rect_of(target).shrink(2.0), Stroke::new(1.5, theme::PARCHMENT));
    }
    preview.route.iter().for_each(|route| path(board, route, preview));
    if let (Some(odds), Some(actor)) = (&preview.odds, view.options.creature) {
        let end = preview.route.as_ref().and_then(|route| Some(route.start.moved_to(*route.path.last()?)));
        let from = end.unwrap_or(board.tokens.shown(actor).space);
        let origin = board.view.on_screen(center(from));
        for &target in preview.intended.iter().filter(|&&target| preview.area.is_empty() && target != actor) {
            board.shadowed_line([origin, board.point_of(target)], theme::PARCHMENT);
        }
        strays(board, from, odds);
        chances(board, view.cast(), actor, preview, odds);
    }
    for (&creature, place) in preview.numbered.iter().zip(1..) {
        paint::die(board, board.rect_of(creature).left_center(), 12.0, 8, place, theme::AMBER);
    }
}

/// The moves that have been planned for a movement phase, each with a faint figure where it ends.
pub fn planned_moves(board: &BoardPainter, view: &HudView) {
    for route in view.options.moves.iter().filter_map(|mover| mover.route.as_ref()) {
        let rects: Vec<Rect> =
            preview::spaces_along(route).into_iter().map(|it| board.view.rect(it)).collect();
        let (points, end) = (rects.iter().map(Rect::center).collect::<Vec<_>>(), rects[rects.len() - 1]);
        paint::dashed(board, &points, (2.5, theme::color_of(view.cast(), route.mover)), 7.0, 5.0);
        creature::standing(&board.faded(0.6), end, board.view.square(), &view.art, view.cast(), route.mover);
    }
}

fn path(board: &BoardPainter, route: &Route, preview: &OrderPreview) {
    let (view, spaces) = (board.view, preview::spaces_along(route));
    let points: Vec<Pos2> = spaces.iter().map(|&space| view.on_screen(center(space))).collect();
    let color = if preview.provokes.is_empty() { Color32::WHITE } else { theme::AMBER };
    board.line(points.clone(), Stroke::new(6.0, theme::NIGHT.gamma_multiply(0.5)));
    board.line(points, Stroke::new(3.0, color));
    let end = view.rect(spaces[spaces.len() - 1]);
    board.circle_filled(end.center(), 6.0, color);
    paint::outline(board, end.shrink(2.0), 5, (2.0, color));
    for &waypoint in &preview.waypoints {
        board.circle(view.rect(route.start.moved_to(waypoint)).center(), 6.0, theme::NIGHT, (2.5, color));
    }
    for &(enemy, from) in &preview.provokes {
        let (guard, spot) = (board.point_of(enemy), view.on_screen(center(from)));
        paint::dashed(board, &[guard, spot], (2.0, theme::RED), 5.0, 3.0);
        paint::tag(board, guard.lerp(spot, 0.5), icon::SWORD, 12.0, theme::RED);
    }
}

fn strays(board: &BoardPainter, from: Space, odds: &Odds) {
    for first in odds.forecasts.iter().map(|forecast| &forecast.facts[0]) {
        if let Some(flight) = first.get::<ShotFlewOn>() {
            let target = board.tokens.center(flight.target);
            let end = along_ray(center(from), target, center(flight.toward));
            let ends = [target, end].map(|place| board.view.on_screen(place));
            board.line_segment(ends, (5.0, theme::NIGHT.gamma_multiply(0.4)));
            paint::dashed(board, &ends, (2.5, theme::AMBER), 8.0, 5.0);
            board.circle_filled(ends[1], 4.0, theme::AMBER);
        } else if let Some(sweep) = first.get::<Swept>() {
            board.sweep_circle(center(from), f32::from(from.side) / 2.0 + sweep.reach as f32 - 0.4);
        }
    }
    // The ring is drawn round the first creature that the shot could glance off.
    let ring = odds.forecasts_of::<Scattered>().next();
    for side in ring.iter().flat_map(|ring| ring.facts.iter().take(8)).filter_map(Entry::get::<Scattered>) {
        board.scatter_square(side.to, side.roll, if side.victim.is_some() { 1.0 } else { 0.6 });
    }
}

fn chances(board: &BoardPainter, cast: &Cast, actor: CreatureId, preview: &OrderPreview, odds: &Odds) {
    let side = board.view.square();
    let (size, warning) = ((side * 0.235).clamp(8.5, 13.0), if side < 60.0 { "!" } else { icon::WARNING });
    for (creature, risk) in odds.affected().filter(|(_, risk)| risk.hit > 0.0) {
        let is_friend = cast.is_friend(cast[actor].team, creature);
        let (text, color) = match (is_friend, preview.intended.contains(&creature)) {
            (true, _) => (format!("{}{warning}", percent(risk.hit)), theme::RED),
            (false, true) => (percent(risk.hit), Color32::WHITE),
            (false, false) => (percent(risk.hit), theme::AMBER),
        };
        // It covers the figure's base, and leaves the health bar below that in view.
        let above_bar = board.rect_of(creature).center_bottom() - vec2(0.0, side * 0.12 + size * 0.75);
        paint::tag(board, above_bar, &text, size, color);
    }
}
