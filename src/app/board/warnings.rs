//! What the board warns of beside the order itself: who can reach whom, what is in the way, and what is coming.

use egui::{Painter, Shape, Stroke, StrokeKind, vec2};

use super::{Tokens, Viewpoint, center};
use crate::{
    app::{
        plan::{Hand, Menace, Plan},
        prelude::*,
    },
    variants::{miscasts::Miscast, miss_reactions::MissPunished},
};

const FOE: Color32 = theme::TEAMS[1].0;

/// The marks that lie on the ground. Each differs in shape as well as in color.
pub fn ground(painter: &Painter, view: &Viewpoint, hand: &Hand, plan: &Plan, menace: &Menace) {
    for &square in &menace.struck {
        let (rect, stroke) = (view.rect(square), Stroke::new(1.5, FOE.gamma_multiply(0.6)));
        let (half, corner) = (rect.width() / 2.0, rect.left_top());
        for (from, to) in [
            (vec2(0.0, 1.0), vec2(1.0, 0.0)),
            (vec2(0.0, 2.0), vec2(2.0, 0.0)),
            (vec2(1.0, 2.0), vec2(2.0, 1.0)),
        ] {
            painter.line_segment([corner + from * half, corner + to * half], stroke);
        }
    }
    for &square in menace.shot.difference(&menace.struck) {
        painter.circle_filled(view.rect(square).center(), view.square() * 0.07, FOE.gamma_multiply(0.85));
    }
    for &(square, _) in hand.reach.iter().filter(|(_, risky)| *risky && plan.odds.is_none()) {
        let at = view.rect(square).shrink(view.square() * 0.17).right_bottom();
        painter.text(at, egui::Align2::CENTER_CENTER, "!", theme::bold(view.square() * 0.26), theme::AMBER);
    }
    for &square in hand.incoming.iter().flat_map(|incoming| &incoming.squares) {
        let edge = Stroke::new(1.5, theme::BLOOD);
        painter.rect(
            view.rect(square).shrink(2.0),
            4,
            theme::BLOOD.gamma_multiply(0.2),
            edge,
            StrokeKind::Inside,
        );
    }
}

/// An arrow from one figure that stops short of another.
fn arrow(painter: &Painter, view: &Viewpoint, from: Vec2, to: Vec2, color: Color32) {
    let way = (to - from).normalize_or_zero();
    // Set a little to one side, so that two who threaten each other get two arrows.
    let side = way.perp() * 0.13;
    let [tail, tip] = [from + way * 0.3 + side, to - way * 0.3 + side].map(|place| view.on_screen(place));
    let (along, across) = (vec2(way.x, way.y) * 9.0, vec2(-way.y, way.x) * 5.0);
    painter.line_segment([tail, tip - along], Stroke::new(4.5, theme::NIGHT.gamma_multiply(0.5)));
    painter.line_segment([tail, tip - along], Stroke::new(2.0, color));
    painter.add(Shape::convex_polygon(
        vec![tip, tip - along + across, tip - along - across],
        color,
        Stroke::new(1.0, theme::NIGHT),
    ));
}

pub fn links(
    painter: &Painter,
    view: &Viewpoint,
    tokens: &Tokens,
    hand: &Hand,
    plan: &Plan,
    menace: &Menace,
) {
    let near = |&&(enemy, prey): &&(CreatureId, CreatureId)| {
        !menace.is_shown || tokens.center(enemy).distance(tokens.center(prey)) < 3.0
    };
    for &(enemy, prey) in menace.prey.iter().filter(near).filter(|_| plan.odds.is_none() && !hand.is_urgent) {
        arrow(painter, view, tokens.center(enemy), tokens.center(prey), FOE);
    }
    if let Some(incoming) = &hand.incoming {
        incoming.targets.iter().for_each(|&target| {
            arrow(painter, view, tokens.center(incoming.attacker), tokens.center(target), theme::BLOOD)
        });
    }
    for &(owner, victim) in &hand.tethers {
        let ends = [owner, victim].map(|creature| view.on_screen(tokens.center(creature)));
        painter.extend(Shape::dotted_line(&ends, theme::BLOOD, 7.0, 2.2));
        if let Some(turns) = hand.standings[victim.index()].turns_left().filter(|_| plan.odds.is_none()) {
            let below = view.rect(tokens.shown(victim).space).center_bottom() - vec2(0.0, 15.0);
            widgets::tag(painter, below, &format!("{} {turns} left", icon::TOOTH), 11.5, theme::AMBER);
        }
    }
    if let Some(stance) = &plan.stance {
        let here = center(stance.space);
        stance
            .punishers
            .iter()
            .for_each(|&enemy| arrow(painter, view, tokens.center(enemy), here, theme::AMBER));
        stance
            .watched
            .iter()
            .for_each(|&enemy| arrow(painter, view, here, tokens.center(enemy), theme::BLUE));
    }
}

/// What an attack runs into, and what a miss would bring.
pub fn attack(painter: &Painter, view: &Viewpoint, tokens: &Tokens, plan: &Plan) {
    for sight in &plan.sight_lines {
        let ends =
            [sight.from, sight.to].map(|corner| view.on_screen(Vec2::new(corner.x.into(), corner.y.into())));
        if sight.is_blocked {
            painter.extend(Shape::dashed_line(&ends, Stroke::new(1.8, theme::BLOOD), 4.0, 4.0));
        } else {
            painter.line_segment(ends, Stroke::new(1.0, theme::PARCHMENT.gamma_multiply(0.7)));
        }
    }
    let Some(odds) = &plan.odds else { return };
    let above =
        |creature| view.rect(tokens.shown(creature).space).center_top() - vec2(0.0, view.square() * 0.3);
    for (place, &creature) in plan.arc.iter().enumerate().filter(|_| plan.arc.len() > 1) {
        let text = format!(
            "{}{} {}{}",
            icon::ARROW_CLOCKWISE,
            place + 1,
            icon::ARROW_COUNTER_CLOCKWISE,
            plan.arc_back(creature)
        );
        widgets::tag(painter, above(creature) + vec2(0.0, 10.0), &text, 10.5, theme::AMBER);
    }
    let mut caught = Vec::new();
    for forecast in &odds.forecasts {
        if forecast.facts[0].get::<Miscast>().is_some() {
            caught.extend(&forecast.omen.endangers);
        }
    }
    caught.sort_unstable();
    caught.dedup();
    for creature in caught {
        let corner = view.rect(tokens.shown(creature).space).left_center();
        widgets::outlined(
            painter,
            corner + vec2(4.0, 0.0),
            icon::SPARKLE,
            theme::regular(17.0),
            theme::VIOLET,
            1.0,
        );
    }
    let reactions = || odds.forecasts.iter().filter_map(|forecast| forecast.facts[0].get::<MissPunished>());
    let harm =
        |fact: &&MissPunished| damage_in(&fact.effects).map(|damage| damage.dice.average()).sum::<i32>();
    for &target in &plan.intended {
        let own = || reactions().filter(|fact| fact.monster == target);
        if let Some(worst) = own().max_by_key(harm) {
            let lead = if own().count() > 1 { "on a bad miss" } else { "on a miss" };
            let gist = gist(&worst.effects[..1.min(worst.effects.len())]);
            let more = if worst.effects.len() > 1 { " and more" } else { "" };
            widgets::tag(
                painter,
                above(target) - vec2(0.0, 8.0),
                &format!("{lead}: {gist}{more}"),
                11.0,
                theme::AMBER,
            );
        }
    }
}
