//! Draws what an order would do. The ray, the ring and the arc are read from the facts that the odds met, so
//! they are the rules' own.

use egui::{Painter, Shape, Stroke, StrokeKind, vec2};

use super::{Tokens, Viewpoint, center, plates::brackets};
use crate::{
    app::{
        plan::{Hand, Plan},
        prelude::*,
    },
    odds::{Odds, percent},
    variants::{
        common::{ShotFlewOn, Swept},
        scatter::Scattered,
    },
};

pub fn draw(painter: &Painter, view: &Viewpoint, tokens: &Tokens, cast: &Cast, hand: &Hand, plan: &Plan) {
    for &target in hand.targets.iter().filter(|_| plan.odds.is_none()) {
        brackets(
            painter,
            view.rect(tokens.shown(target).space).shrink(2.0),
            Stroke::new(1.5, theme::PARCHMENT),
        );
    }
    if let Some(route) = &plan.route {
        path(painter, view, route, plan, tokens);
    }
    if let (Some(odds), Some(actor)) = (&plan.odds, hand.creature) {
        let from = plan
            .route
            .as_ref()
            .and_then(|route| Some(route.start.moved_to(*route.path.last()?)))
            .unwrap_or(tokens.shown(actor).space);
        for &target in plan.intended.iter().filter(|&&target| plan.area.is_empty() && target != actor) {
            let ends = [center(from), tokens.center(target)].map(|place| view.on_screen(place));
            painter.line_segment(ends, Stroke::new(4.5, theme::NIGHT.gamma_multiply(0.5)));
            painter.line_segment(ends, Stroke::new(2.0, theme::PARCHMENT));
        }
        strays(painter, view, tokens, from, odds);
        chances(painter, view, tokens, cast, actor, plan, odds);
    }
    for (&creature, place) in plan.numbered.iter().zip(1..) {
        widgets::die(
            painter,
            view.rect(tokens.shown(creature).space).left_center(),
            12.0,
            8,
            place,
            theme::AMBER,
        );
    }
}

/// The moves that have been laid out for a movement phase, each with a ghost where it ends.
pub fn march(painter: &Painter, view: &Viewpoint, art: &Art, cast: &Cast, hand: &Hand) {
    for route in hand.marchers.iter().filter_map(|marcher| marcher.route.as_ref()) {
        let spaces =
            std::iter::once(route.start).chain(route.path.iter().map(|&square| route.start.moved_to(square)));
        let rects: Vec<egui::Rect> = spaces.map(|space| view.rect(space)).collect();
        let (points, color) = (rects.iter().map(egui::Rect::center), theme::color_of(cast, route.mover));
        painter.extend(Shape::dashed_line(&points.collect::<Vec<_>>(), Stroke::new(2.5, color), 7.0, 5.0));
        let (end, mut faint) = (rects[rects.len() - 1], painter.clone());
        faint.multiply_opacity(0.6);
        let side = end.width() + 0.3 * view.square();
        widgets::miniature(&faint, end.center() - vec2(0.0, side * 0.14), side, art, cast, route.mover);
    }
}

fn path(painter: &Painter, view: &Viewpoint, route: &Route, plan: &Plan, tokens: &Tokens) {
    let spaces =
        || std::iter::once(route.start).chain(route.path.iter().map(|&square| route.start.moved_to(square)));
    let points: Vec<egui::Pos2> = spaces().map(|space| view.on_screen(center(space))).collect();
    let color = if plan.provokes.is_empty() { Color32::WHITE } else { theme::AMBER };
    painter.line(points.clone(), Stroke::new(6.0, theme::NIGHT.gamma_multiply(0.5)));
    painter.line(points.clone(), Stroke::new(3.0, color));
    if let Some(end) = spaces().last() {
        painter.circle_filled(view.rect(end).center(), 6.0, color);
        painter.rect_stroke(view.rect(end).shrink(2.0), 5, Stroke::new(2.0, color), StrokeKind::Inside);
    }
    for &waypoint in &plan.waypoints {
        painter.circle(
            view.rect(route.start.moved_to(waypoint)).center(),
            6.0,
            theme::NIGHT,
            Stroke::new(2.5, color),
        );
    }
    for &(enemy, from) in &plan.provokes {
        let (guard, spot) = (view.on_screen(tokens.center(enemy)), view.on_screen(center(from)));
        painter.extend(Shape::dashed_line(&[guard, spot], Stroke::new(2.0, theme::BLOOD), 5.0, 3.0));
        widgets::tag(painter, guard.lerp(spot, 0.5), icon::SWORD, 12.0, theme::BLOOD);
    }
}

/// The point of the ray from `from` through `through` that is level with `place`.
pub fn along_ray(from: Vec2, through: Vec2, place: Vec2) -> Vec2 {
    from + (place - from).project_onto_normalized((through - from).normalize_or(Vec2::X))
}

fn strays(painter: &Painter, view: &Viewpoint, tokens: &Tokens, from: Space, odds: &Odds) {
    for forecast in &odds.forecasts {
        let first = &forecast.facts[0];
        if let Some(flight) = first.get::<ShotFlewOn>() {
            let target = tokens.center(flight.target);
            let ends = [target, along_ray(center(from), target, center(flight.toward))]
                .map(|place| view.on_screen(place));
            painter.line_segment(ends, Stroke::new(5.0, theme::NIGHT.gamma_multiply(0.4)));
            painter.extend(Shape::dashed_line(&ends, Stroke::new(2.5, theme::AMBER), 8.0, 5.0));
            painter.circle_filled(ends[1], 4.0, theme::AMBER);
        } else if let Some(sweep) = first.get::<Swept>() {
            arc(
                painter,
                view,
                center(from),
                f32::from(from.side) / 2.0 + sweep.reach as f32 - 0.4,
                theme::AMBER,
            );
        }
    }
    // The ring is drawn round the first creature that the shot could glance off.
    let ring = odds.forecasts.iter().find(|forecast| forecast.facts[0].get::<Scattered>().is_some());
    for scattered in
        ring.iter().flat_map(|ring| ring.facts.iter().take(8)).filter_map(Entry::get::<Scattered>)
    {
        ring_square(
            painter,
            view,
            scattered.to,
            scattered.roll,
            if scattered.victim.is_some() { 1.0 } else { 0.6 },
        );
    }
}

pub fn arc(painter: &Painter, view: &Viewpoint, around: Vec2, radius: f32, color: Color32) {
    let point = |step: u8| {
        view.on_screen(around + Vec2::from_angle(f32::from(step) * std::f32::consts::TAU / 48.0) * radius)
    };
    painter.extend(Shape::dashed_line(
        &(0..=48).map(point).collect::<Vec<_>>(),
        Stroke::new(2.5, color),
        9.0,
        5.0,
    ));
}

/// One of the eight squares that a shot can scatter into, with its number.
pub fn ring_square(painter: &Painter, view: &Viewpoint, square: Square, number: i32, opacity: f32) {
    let rect = view.rect(square).shrink(3.0);
    painter.rect_stroke(rect, 4, Stroke::new(1.2, theme::AMBER.gamma_multiply(opacity)), StrokeKind::Inside);
    widgets::outlined(
        painter,
        rect.left_top() + vec2(7.0, 9.0),
        &number.to_string(),
        theme::bold(12.0),
        theme::AMBER,
        opacity.max(0.85),
    );
}

fn chances(
    painter: &Painter,
    view: &Viewpoint,
    tokens: &Tokens,
    cast: &Cast,
    actor: CreatureId,
    plan: &Plan,
    odds: &Odds,
) {
    for (creature, risk) in odds.affected().filter(|(_, risk)| risk.hit > 0.0) {
        let (text, color) = match (cast[creature].team == cast[actor].team, plan.intended.contains(&creature))
        {
            (true, _) => (format!("{} {}", icon::WARNING, percent(risk.hit)), theme::BLOOD),
            (false, true) => (percent(risk.hit), Color32::WHITE),
            (false, false) => (percent(risk.hit), theme::AMBER),
        };
        widgets::tag(
            painter,
            view.rect(tokens.shown(creature).space).center_bottom() - vec2(0.0, 7.0),
            &text,
            12.5,
            color,
        );
    }
}
