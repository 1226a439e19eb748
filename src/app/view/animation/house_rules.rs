//! The animation of each house rule.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::animator::Animator;
use super::annotations::Annotation;
use super::attacks::{CurrentAttack, READING_TIME};
use super::beheading::Beheading;
use super::sprites::{Burst, SweepingBlade};
use crate::app::ui::{Vfx, icon, theme};
use crate::app::view::board::{Gesture, along_ray, center};
use crate::app::view::playback::Spotlighted;
use crate::grid::{Direction, RayEnd};
use crate::model::{CreatureId, Presence, capitalized};
use crate::rules::RelentlessFired;
use crate::variants::common::{OpeningGiven, ShotFlewOn, ShotLanded, Swept, Wounded};
use crate::variants::flail::Flailed;
use crate::variants::miscasts::{Exploded, Miscast};
use crate::variants::miss_reactions::MissPunished;
use crate::variants::movement::PhaseBegan;
use crate::variants::player_rolls::{self, CounterSettled, DefenseRolled, Evasion, Telegraphed};
use crate::variants::scatter::Scattered;
use crate::variants::unseen::StruckUnseen;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(fly_on)
        .add_observer(land)
        .add_observer(scatter)
        .add_observer(sweep)
        .add_observer(flail)
        .add_observer(show_opening)
        .add_observer(punish)
        .add_observer(wound)
        .add_observer(fire_relentless)
        .add_observer(announce_movement_phase)
        .add_observer(telegraph)
        .add_observer(defend)
        .add_observer(settle_counter)
        .add_observer(strike_unseen)
        .add_observer(roll_miscast)
        .add_observer(explode)
        .add_observer(show_spotlight);
}

fn fly_on(flight: On<ShotFlewOn>, mut anim: Animator, mut attack: ResMut<CurrentAttack>) {
    let (from, through) = (anim.tokens.center(flight.attacker), anim.tokens.center(flight.target));
    attack.stray = (along_ray(from, through, anim.tokens.center(flight.past)), through);
    let to = along_ray(from, through, center(flight.toward));
    anim.annotate(Annotation::Beam { from: attack.stray.0, to, color: theme::AMBER }, 0.0, 0.9);
}

fn land(landed: On<ShotLanded>, mut anim: Animator, attack: Res<CurrentAttack>) {
    let (from, (at, through)) = (anim.tokens.center(landed.attacker), attack.stray);
    let beyond = if landed.end == RayEnd::Range { 0.0 } else { 0.25 };
    let rest = along_ray(from, through, center(landed.at)) + (through - from).normalize_or_zero() * beyond;
    let flight = anim.shoot(attack.missile(landed.attacker), at, rest, 0.0, 1.0);
    anim.sprite((Vfx::Spark, theme::AMBER), Burst::new(rest, 0.7), flight, 0.25);
    if landed.end != RayEnd::Edge && !anim.tokens.shown(landed.attacker).is_secret() {
        attack.lodge(&mut anim, landed.attacker, (from, rest), flight);
    }
    anim.hold(flight + 0.2);
}

fn scatter(scattered: On<Scattered>, mut anim: Animator, attack: Res<CurrentAttack>) {
    let over = anim.tokens.shown(scattered.off).space;
    let way =
        Direction::ALL.into_iter().find(|&way| over.beside(way) == scattered.to).unwrap_or(Direction::North);
    let first = way.turned(9 - scattered.roll as u32);
    let ring = std::array::from_fn(|turns| over.beside(first.turned(turns as u32)));
    anim.annotate(Annotation::ScatterRing(ring), 0.0, 1.4);
    let above = over.beside(Direction::North).into();
    let die = Annotation::Die {
        over: above,
        sides: 8,
        face: scattered.roll,
        text: "Scatter".into(),
        color: theme::AMBER,
    };
    anim.annotate(die, 0.0, 1.0);
    anim.annotate(Annotation::Squares(vec![scattered.to], theme::AMBER), 0.5, 0.9);
    if let Some(attacker) = attack.attacker {
        let linger = if scattered.ends { 0.9 } else { 0.3 };
        let (from, to) = (center(over), center(scattered.to));
        let flight = anim.shoot(attack.missile(attacker), from, to, 0.6, linger);
        if scattered.ends && scattered.victim.is_none() && anim.game.scenario.map.contains(scattered.to) {
            attack.lodge(&mut anim, attacker, (from, to), 0.6 + flight);
        }
    }
    anim.hold(1.1);
}

fn sweep(swept: On<Swept>, mut anim: Animator) {
    let space = anim.tokens.shown(swept.attacker).space;
    let (around, radius) = (center(space), f32::from(space.side) / 2.0 + swept.reach as f32 - 0.5);
    let from = (anim.tokens.center(swept.target) - around).to_angle();
    let blade = SweepingBlade { around, radius, from, turning: swept.turning };
    anim.annotate(Annotation::SweepArc { around, radius }, 0.0, 1.6);
    for trailing in [0.0, 0.04, 0.08] {
        anim.sprite((Vfx::Blade, theme::AMBER), blade, trailing, 0.7);
    }
    // The words go above the arc, so that they do not hide it.
    let at = around - Vec2::Y * (radius + 0.3);
    let words =
        Annotation::Float { at, text: "The swing carries round".into(), size: 14.0, color: theme::AMBER };
    anim.annotate(words, 0.0, 0.9);
    anim.hold(0.75);
}

fn flail(flailed: On<Flailed>, mut anim: Animator) {
    anim.tokens.get_mut(flailed.attacker).1.make(Gesture::Flinch);
    anim.label(flailed.attacker, format!("{} Flails blindly", icon::EYE_SLASH), theme::AMBER, 0.6);
}

fn beam_and_label(anim: &mut Animator, from: CreatureId, to: CreatureId, text: String) {
    anim.beam(from, to, theme::AMBER, 0.9);
    anim.label(to, text, theme::AMBER, 0.8);
}

fn show_opening(given: On<OpeningGiven>, mut anim: Animator) {
    beam_and_label(&mut anim, given.monster, given.hero, format!("{} An opening!", icon::LIGHTNING));
}

fn punish(punished: On<MissPunished>, mut anim: Animator) {
    let hero = anim.tokens.center(punished.hero);
    anim.tokens.get_mut(punished.monster).1.make(Gesture::Lunge(hero));
    let how = punished.name.as_ref().map_or("Hits back".into(), |name| capitalized(name));
    beam_and_label(&mut anim, punished.hero, punished.monster, format!("{} {how}", icon::ARROW_U_UP_LEFT));
}

fn wound(wounded: On<Wounded>, mut anim: Animator) {
    let scenario = anim.game.scenario.clone();
    let takes_head = scenario.rules.tables.aims.iter().any(|aim| {
        aim.wound.name == wounded.wound
            && aim.slays()
            && aim.anatomy.as_ref().is_some_and(|part| part.is("head"))
    });
    let (picture, blow_from) =
        (anim.art.figure(&scenario.cast[wounded.creature]).clone(), anim.tokens.center(wounded.attacker));
    let (shown, figure) = anim.tokens.get_mut(wounded.creature);
    shown.wounds.push(wounded.wound.clone());
    let (space, text) = (shown.space, format!("{}!", capitalized(&wounded.wound)));
    if takes_head && !shown.is_secret() {
        // The two pieces take the figure's place.
        shown.presence = Presence::Dead;
        let faces_left = figure.vanish();
        let away = if blow_from.x > center(space).x { -1.0 } else { 1.0 };
        anim.annotate(Annotation::Beheading(Beheading { space, picture, faces_left, away }), 0.0, 1.6);
        let at = center(space) + Vec2::Y * (f32::from(space.side) / 2.0 + 0.9);
        anim.annotate(Annotation::Float { at, text, size: 18.0, color: theme::AMBER }, 0.2, 1.2);
        anim.hold(1.3);
    } else {
        anim.sprite((Vfx::Wound, Color32::WHITE), Burst::new(center(space), 1.6), 0.0, 1.1);
        anim.label(wounded.creature, text, theme::AMBER, 1.2);
    }
}

fn fire_relentless(fired: On<RelentlessFired>, mut anim: Animator) {
    for &victim in &fired.victims {
        let at = anim.tokens.center(victim);
        anim.tokens.get_mut(fired.owner).1.make(Gesture::Lunge(at));
        anim.sprite((Vfx::Fangs, Color32::WHITE), Burst::new(at, 0.9), 0.0, 0.55);
    }
    anim.label(fired.owner, capitalized(&fired.name), theme::AMBER, 0.5);
}

fn announce_movement_phase(_: On<PhaseBegan>, mut anim: Animator) {
    anim.annotate(Annotation::Banner("The monsters move".into(), theme::AMBER), 0.0, 0.9);
    anim.hold(0.7);
}

/// A player has the choices on cards, so only a replay shows them on the board.
fn telegraph(shown: On<Telegraphed>, mut anim: Animator, attack: Res<CurrentAttack>) {
    anim.beam(shown.monster, shown.hero, theme::RED, 0.8);
    anim.tokens.get_mut(shown.monster).1.make(Gesture::Swell);
    if anim.game.is_replay {
        let ways: Vec<&str> = attack.defenses(shown.monster).into_iter().map(player_rolls::verb).collect();
        anim.label(shown.hero, capitalized(&format!("{} or counter?", ways.join(", "))), theme::BLUE, 0.9);
    }
    anim.hold(0.4);
}

fn defend(roll: On<DefenseRolled>, mut anim: Animator, mut attack: ResMut<CurrentAttack>) {
    let flight = attack.deliver(&mut anim, roll.attacker, roll.defender, false);
    let (word, color) = match roll.outcome {
        Evasion::Suffered => ("Too slow", theme::RED),
        Evasion::Evaded => ("Evaded", theme::BLUE),
        Evasion::Opening => ("Evaded with ease", theme::GREEN),
    };
    anim.d20(roll.defender, roll.natural, format!("{word}  {} vs {}", roll.total, roll.dc), color, flight);
    anim.hold(flight + READING_TIME);
}

fn settle_counter(settled: On<CounterSettled>, mut anim: Animator, mut attack: ResMut<CurrentAttack>) {
    if settled.stopped {
        anim.label(settled.hero, "The counter stops it", theme::GREEN, 0.8);
    } else {
        attack.deliver(&mut anim, settled.monster, settled.hero, false);
        anim.label(settled.hero, "It comes anyway", theme::RED, 0.7);
    }
}

fn strike_unseen(struck: On<StruckUnseen>, mut anim: Animator) {
    anim.label(struck.hero, format!("{} Never saw it coming", icon::EYE_SLASH), theme::AMBER, 1.0);
}

fn roll_miscast(miscast: On<Miscast>, mut anim: Animator) {
    let over = anim.tokens.shown(miscast.caster).space;
    let (face, color) = (miscast.natural, theme::VIOLET);
    anim.annotate(Annotation::Die { over, sides: 20, face, text: "Miscast!".into(), color }, 0.0, 1.0);
    anim.sprite((Vfx::Spark, color), Burst::new(center(over), 2.0), 0.0, 0.8);
    anim.annotate(Annotation::Table(miscast.event().clone()), 0.9, 2.1);
    anim.hold(3.0);
}

fn explode(exploded: On<Exploded>, mut anim: Animator) {
    let (origin, area) = (exploded.center, exploded.center.grown(exploded.within.into()));
    let size = anim.light_area(origin, area, theme::VIOLET, 1.3);
    anim.explosion(center(origin), size.max(1.5), theme::VIOLET, 0.0);
    anim.mark(Vfx::Scorch, Burst::new(center(origin), size), 0.3);
    anim.hold(0.65);
}

fn show_spotlight(lit: On<Spotlighted>, mut anim: Animator) {
    if let Some((creature, text)) = lit.0.spotlight().zip(lit.0.tell(anim.playback.filter.names())) {
        anim.label(creature, text, theme::AMBER, 1.1);
    }
}
