//! Markers on the board: coordinates, exits, and each figure's health and conditions.

use std::collections::HashSet;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, pos2, vec2};

use super::painter::BoardPainter;
use super::tokens::Shown;
use crate::app::ui::{Art, Vfx, icon, paint, theme};
use crate::grid::{Map, Square, column_name};
use crate::model::{Cast, CreatureId, Status};

const MOST_BADGES: u8 = 3;

/// Letters along the top and numbers down the side. They stay in view when the board is panned.
pub fn coordinates(board: &BoardPainter, map: &Map, pointed: Option<Square>) {
    let (view, whole) = (board.view, board.view.map_rect(map));
    board.rect_stroke(whole, 2, (1.5, theme::BRASS.gamma_multiply(0.55)), StrokeKind::Outside);
    if !view.is_labelled {
        return;
    }
    let corner = (whole.min - vec2(10.0, 8.0)).max(view.area.min + vec2(9.0, 8.0));
    let every = (18.0 / view.square()).ceil() as usize;
    let write = |at, text: String, is_lit: bool| {
        let (font, color) = (theme::bold(11.0), if is_lit { theme::BRASS } else { theme::FADED });
        match whole.contains(at) {
            true => paint::outlined(board, at, &text, font, color),
            false => paint::centered(board, at, text, font, color),
        }
    };
    for x in (0..map.width()).step_by(every) {
        let at = pos2(view.rect(Square::new(x, 0)).center().x, corner.y);
        write(at, column_name(x), pointed.is_some_and(|square| square.x == x));
    }
    for y in (0..map.height()).step_by(every) {
        let at = pos2(corner.x, view.rect(Square::new(0, y)).center().y);
        write(at, (y + 1).to_string(), pointed.is_some_and(|square| square.y == y));
    }
}

/// The way out, for a team that is to escape.
pub fn exits(board: &BoardPainter, cast: &Cast, map: &Map) {
    for rect in cast.exits().filter(|&square| map.fits(square.into())).map(|square| board.view.rect(square)) {
        let edge = (2.0, theme::GREEN.gamma_multiply(0.7));
        paint::framed_block(board, rect.shrink(2.0), Color32::TRANSPARENT, edge);
        let font = theme::regular(rect.width() * 0.25);
        board.text(rect.shrink(4.0).left_top(), Align2::LEFT_TOP, icon::FLAG, font, theme::GREEN);
    }
}

pub fn figures(board: &BoardPainter, cast: &Cast, art: &Art, active: Option<CreatureId>) {
    let view = board.view;
    let (thickness, badge) = ((view.square() * 0.09).clamp(3.0, 7.0), badge_radius(board));
    for (shown, figure) in board.tokens.iter().filter(|(shown, _)| shown.is_on_view()) {
        let rect = figure_rect(board, shown, figure.place);
        let feet = rect.center_bottom() - vec2(0.0, thickness / 2.0 + 1.0);
        let bar = Rect::from_center_size(feet, vec2(rect.width() * 0.78, thickness));
        let (most, color) = (cast[shown.creature].max_hp, theme::color_of(cast, shown.creature));
        let bar = if most == 1 { bar.shrink2(vec2(bar.width() * 0.38, 0.0)) } else { bar };
        paint::health_bar(board, bar, (shown.hp, shown.temporary, most), color);
        badges(board, first_badge(board, rect), badge, shown);
        if !shown.wounds.is_empty() {
            let wound = Rect::from_min_size(rect.left_top(), egui::Vec2::splat(view.square() * 0.38));
            paint::image(board, art.vfx(Vfx::Wound), wound);
        }
        if cast.is_prize(shown.creature) {
            let at = bar.left_center() - vec2(2.0, 5.0);
            paint::outlined(board, at, icon::FLAG, theme::regular(badge * 2.0), theme::GREEN);
        }
        if active == Some(shown.creature) {
            brackets(board, rect, Stroke::new(2.5, theme::BRASS));
        }
    }
}

/// The hit points of each figure that is hurt, for a board that has no panel to tell them.
pub fn hit_points(board: &BoardPainter, cast: &Cast) {
    let is_hurt = |shown: &Shown| shown.is_on_view() && shown.hp < cast[shown.creature].max_hp;
    for (shown, figure) in board.tokens.iter().filter(|(shown, _)| is_hurt(shown)) {
        let feet = board.view.on_screen(figure.place + Vec2::Y * f32::from(shown.space.side) / 2.0);
        let room = Rect::from_center_size(feet - vec2(0.0, 4.0), vec2(44.0, 18.0));
        // On a small board, a status icon matters more.
        let is_in_the_way = |place: Vec2, other: &Shown| {
            let (first, radius) = (first_badge(board, figure_rect(board, other, place)), badge_radius(board));
            let meets =
                |(at, _)| Rect::from_center_size(at, egui::Vec2::splat(radius * 2.0)).intersects(room);
            other.is_on_view() && badge_places(first, radius, other).any(meets)
        };
        if !board.tokens.iter().any(|(other, figure)| is_in_the_way(figure.place, other)) {
            paint::tag(board, room.center(), &format!("{} hp", shown.hp), 11.0, theme::PARCHMENT);
        }
    }
}

fn figure_rect(board: &BoardPainter, shown: &Shown, place: Vec2) -> Rect {
    Rect::from_center_size(board.view.on_screen(place), board.view.rect(shown.space).size())
}

fn badge_radius(board: &BoardPainter) -> f32 {
    (board.view.square() * 0.16).clamp(6.0, 11.0)
}

fn first_badge(board: &BoardPainter, figure: Rect) -> Pos2 {
    figure.right_top() + vec2(-0.6, 1.0) * badge_radius(board)
}

/// A column, with a place for each kind of status.
fn badge_places(first: Pos2, radius: f32, shown: &Shown) -> impl Iterator<Item = (Pos2, &Status)> {
    let mut icons = HashSet::new();
    let kinds = shown.statuses.iter().filter(move |status| icons.insert(theme::status_icon(status)));
    (0..MOST_BADGES).map(move |row| first + vec2(0.0, f32::from(row) * radius * 1.9)).zip(kinds)
}

pub fn badges(painter: &Painter, first: Pos2, radius: f32, shown: &Shown) {
    for (at, status) in badge_places(first, radius, shown) {
        let font = theme::regular(radius * 1.5);
        painter.circle_filled(at, radius, theme::NIGHT);
        paint::centered(painter, at, theme::status_icon(status), font, theme::status_color(status));
    }
}

/// The four corners of a square.
pub fn brackets(painter: &Painter, rect: Rect, stroke: Stroke) {
    for corner in [rect.left_top(), rect.right_top(), rect.left_bottom(), rect.right_bottom()] {
        let inward = (rect.center() - corner) * 0.42;
        painter.line(vec![corner + vec2(inward.x, 0.0), corner, corner + vec2(0.0, inward.y)], stroke);
    }
}
