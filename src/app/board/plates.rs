//! What is written on the board: its rim, and each figure's health and conditions.

use egui::{Align2, Painter, Rect, Stroke, StrokeKind, vec2};

use super::{Shown, Tokens, Viewpoint};
use crate::app::{art::Prop, prelude::*};

/// Letters along the top and numbers down the side. They stay in view when the board is panned.
pub fn rim(painter: &Painter, view: &Viewpoint, map: &Map, pointed: Option<Square>) {
    let whole = Rect::from_min_max(
        view.on_screen(Vec2::ZERO),
        view.on_screen(Vec2::new(map.width().into(), map.height().into())),
    );
    painter.rect_stroke(whole, 2, Stroke::new(1.5, theme::BRASS.gamma_multiply(0.55)), StrokeKind::Outside);
    let corner = (whole.min - vec2(11.0, 10.0)).max(view.area.min + vec2(9.0, 9.0));
    let every = (18.0 / view.square()).ceil() as usize;
    let write = |at, text: String, lit: bool| {
        widgets::outlined(
            painter,
            at,
            &text,
            theme::bold(11.0),
            if lit { theme::BRASS } else { theme::FADED },
            1.0,
        )
    };
    for x in (0..map.width()).step_by(every) {
        write(
            egui::pos2(view.rect(Square::new(x, 0)).center().x, corner.y),
            column_name(x),
            pointed.is_some_and(|square| square.x == x),
        );
    }
    for y in (0..map.height()).step_by(every) {
        write(
            egui::pos2(corner.x, view.rect(Square::new(0, y)).center().y),
            (y + 1).to_string(),
            pointed.is_some_and(|square| square.y == y),
        );
    }
}

/// The way out, for a team that is to escape.
pub fn exits(painter: &Painter, view: &Viewpoint, cast: &Cast, map: &Map) {
    for rect in cast.exits().filter(|&square| map.fits(square.into())).map(|square| view.rect(square)) {
        let edge = Stroke::new(1.5, theme::BALM.gamma_multiply(0.8));
        painter.rect(rect.shrink(2.0), 4, theme::BALM.gamma_multiply(0.1), edge, StrokeKind::Inside);
        let font = theme::regular(rect.width() * 0.25);
        painter.text(rect.shrink(4.0).left_top(), Align2::LEFT_TOP, icon::FLAG, font, theme::BALM);
    }
}

pub fn figures(
    painter: &Painter,
    view: &Viewpoint,
    tokens: &Tokens,
    cast: &Cast,
    art: &Art,
    active: Option<CreatureId>,
) {
    for (shown, figure) in tokens.iter().filter(|(shown, _)| shown.is_on_view()) {
        let rect = Rect::from_center_size(view.on_screen(figure.place), view.rect(shown.space).size());
        let thickness = (view.square() * 0.09).clamp(3.0, 7.0);
        let bar = Rect::from_center_size(
            rect.center_bottom() - vec2(0.0, thickness / 2.0 + 1.0),
            vec2(rect.width() * 0.78, thickness),
        );
        let most = cast[shown.creature].max_hp;
        let bar = if most == 1 { bar.shrink2(vec2(bar.width() * 0.38, 0.0)) } else { bar };
        widgets::health_bar(
            painter,
            bar,
            (shown.hp, shown.temporary, most),
            theme::color_of(cast, shown.creature),
        );
        let badge = (view.square() * 0.16).clamp(6.0, 11.0);
        badges(painter, rect.right_top() + vec2(-badge * 0.6, badge), badge, shown);
        if !shown.wounds.is_empty() {
            let scar = Rect::from_min_size(rect.left_top(), egui::Vec2::splat(view.square() * 0.38));
            painter.image(
                art.prop(Prop::Wound).texture,
                scar,
                Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        }
        if cast.is_prize(shown.creature) {
            widgets::outlined(
                painter,
                bar.left_center() - vec2(2.0, 5.0),
                icon::FLAG,
                theme::regular(badge * 2.0),
                theme::BALM,
                1.0,
            );
        }
        if active == Some(shown.creature) {
            brackets(painter, rect, Stroke::new(2.5, theme::BRASS));
        }
    }
}

/// A column of icons, one for each kind of status.
pub fn badges(painter: &Painter, first: egui::Pos2, radius: f32, shown: &Shown) {
    let mut drawn = Vec::new();
    for status in &shown.statuses {
        let icon = theme::status_icon(status);
        if !drawn.contains(&icon) && drawn.len() < 3 {
            let at = first + vec2(0.0, drawn.len() as f32 * radius * 1.9);
            painter.circle_filled(at, radius, theme::NIGHT);
            painter.text(
                at,
                Align2::CENTER_CENTER,
                icon,
                theme::regular(radius * 1.5),
                theme::status_color(status),
            );
            drawn.push(icon);
        }
    }
}

/// The four corners of a square.
pub fn brackets(painter: &Painter, rect: Rect, stroke: Stroke) {
    for corner in [rect.left_top(), rect.right_top(), rect.left_bottom(), rect.right_bottom()] {
        let inward = (rect.center() - corner) * 0.42;
        painter.line(vec![corner + vec2(inward.x, 0.0), corner, corner + vec2(0.0, inward.y)], stroke);
    }
}
