//! Warnings on the board: threats, cover and incoming attacks.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Shape, vec2};

use crate::app::hud::context::HudView;
use crate::app::orders::OrderPreview;
use crate::app::ui::{icon, paint, theme};
use crate::app::view::{BoardPainter, center};
use crate::model::{average_damage, damage_in};
use crate::variants::miscasts::Miscast;
use crate::variants::miss_reactions::MissPunished;

const FOE: Color32 = theme::TEAMS[1].0;

/// The marks that lie on the ground. Each differs in shape as well as in color.
pub fn ground(board: &BoardPainter, HudView { options, preview, threats, .. }: &HudView) {
    let view = board.view;
    for rect in threats.struck.iter().map(|&square| view.rect(square)) {
        for stripe in [[(0.0, 1.0), (1.0, 0.0)], [(0.0, 2.0), (2.0, 0.0)], [(1.0, 2.0), (2.0, 1.0)]] {
            let ends = stripe.map(|(x, y)| rect.left_top() + vec2(x, y) * (rect.width() / 2.0));
            board.line_segment(ends, (1.5, FOE.gamma_multiply(0.6)));
        }
    }
    for &square in threats.shot.difference(&threats.struck) {
        board.circle_filled(view.rect(square).center(), view.square() * 0.07, FOE.gamma_multiply(0.85));
    }
    for &(square, _) in options.reach.iter().filter(|(_, risky)| *risky && preview.odds.is_none()) {
        let at = view.rect(square).shrink(view.square() * 0.17).right_bottom();
        paint::centered(board, at, "!", theme::bold(view.square() * 0.26), theme::AMBER);
    }
    for &square in options.incoming.iter().flat_map(|incoming| &incoming.squares) {
        let rect = view.rect(square);
        paint::framed(board, rect.shrink(2.0), 4, theme::RED.gamma_multiply(0.2), (1.5, theme::RED));
    }
}

/// A dashed line round each aura, in its owner's color.
pub fn auras(board: &BoardPainter, view: &HudView) {
    let map = &view.game.scenario.map;
    let edge = board.view.map_rect(map);
    for (owner, stats) in view.cast().ids().zip(&view.options.stats) {
        let shown = view.tokens.shown(owner);
        for &radius in stats.auras.iter().filter(|_| !shown.is_secret()) {
            let area = board.view.rect(shown.space).expand(f32::from(radius) * board.view.square());
            let area = area.intersect(edge).shrink(2.0);
            let corners =
                [area.left_top(), area.right_top(), area.right_bottom(), area.left_bottom(), area.left_top()];
            paint::dashed(board, &corners, (2.0, theme::color_of(view.cast(), owner)), 9.0, 6.0);
        }
    }
}

pub fn links(board: &BoardPainter, HudView { options, preview, threats, .. }: &HudView) {
    let at = |creature| board.tokens.center(creature);
    let shows_threats = preview.odds.is_none() && !options.is_out_of_turn;
    for &(enemy, target) in threats.threatened.iter().filter(|_| shows_threats) {
        if !threats.is_shown || at(enemy).distance(at(target)) < 3.0 {
            board.threat_arrow(at(enemy), at(target), FOE);
        }
    }
    if let Some(incoming) = &options.incoming {
        incoming.targets.iter().for_each(|&it| board.threat_arrow(at(incoming.attacker), at(it), theme::RED));
    }
    for &(owner, victim) in &options.links {
        board.extend(Shape::dotted_line(&[owner, victim].map(|it| board.point_of(it)), theme::RED, 7.0, 2.2));
        if let Some(turns) = options.stats[victim.index()].turns_left().filter(|_| preview.odds.is_none()) {
            let below = board.rect_of(victim).center_bottom() - vec2(0.0, 17.0);
            paint::tag(board, below, &format!("{} {turns} left", icon::TOOTH), 11.5, theme::AMBER);
        }
    }
    if let Some(threats_after) = &preview.threats_after {
        let here = center(threats_after.space);
        threats_after.punishers.iter().for_each(|&enemy| board.threat_arrow(at(enemy), here, theme::AMBER));
        threats_after.watched.iter().for_each(|&enemy| board.threat_arrow(here, at(enemy), theme::BLUE));
    }
}

/// Lines of sight, and what a miss could set off.
pub fn attack(board: &BoardPainter, preview: &OrderPreview) {
    for sight in &preview.sight_lines {
        let ends = [sight.from, sight.to].map(|at| board.view.on_screen(Vec2::new(at.x.into(), at.y.into())));
        if sight.is_blocked {
            paint::dashed(board, &ends, (1.8, theme::RED), 4.0, 4.0);
        } else {
            board.line_segment(ends, (1.0, theme::PARCHMENT.gamma_multiply(0.7)));
        }
    }
    let Some(odds) = &preview.odds else { return };
    // Tags stay inside their creature's own square, so that they cover nobody else.
    let size = (board.view.square() * 0.19).clamp(8.0, 11.0);
    let top = |creature| board.rect_of(creature).center_top() + vec2(0.0, size * 0.5);
    for (place, &creature) in (1..).zip(&preview.arc).filter(|_| preview.arc.len() > 1) {
        let (clockwise, counter) = (icon::ARROW_CLOCKWISE, icon::ARROW_COUNTER_CLOCKWISE);
        let text = format!("{clockwise}{place}{counter}{}", preview.arc_back(creature));
        paint::tag(board, top(creature), &text, size, theme::AMBER);
    }
    let miscasts = odds.forecasts_of::<Miscast>();
    for &creature in miscasts.flat_map(|forecast| &forecast.omen.endangers).collect::<BTreeSet<_>>() {
        let at = board.rect_of(creature).left_center() + vec2(4.0, 0.0);
        paint::outlined(board, at, icon::SPARKLE, theme::regular(17.0), theme::VIOLET);
    }
    let reactions = || odds.forecasts.iter().filter_map(|forecast| forecast.facts[0].get::<MissPunished>());
    let harm = |fact: &&MissPunished| average_damage(&fact.effects);
    for &target in &preview.intended {
        let own = || reactions().filter(|fact| fact.monster == target);
        if let Some(worst) = own().max_by_key(harm) {
            let dice = damage_in(&worst.effects).next().map(|damage| damage.dice.to_string());
            let text = format!("{}{}", icon::ARROW_U_UP_LEFT, dice.unwrap_or_default());
            paint::tag(board, top(target), &text, size, theme::AMBER);
        }
    }
}
