//! A picture for each house rule as it happens.

use super::{
    attacks::{InHand, READING_TIME},
    flourish::{Motion, Show},
    notes::Note,
};
use crate::{
    app::{
        art::Prop,
        board::{Gesture, center, preview::along_ray},
        prelude::*,
    },
    variants::{
        common::{OpeningGiven, ShotFlewOn, ShotLanded, Swept, Wounded},
        flail::Flailed,
        miscasts::{Exploded, Miscast},
        miss_reactions::MissPunished,
        movement::PhaseBegan,
        player_rolls::{CounterSettled, DefenseRolled, Evasion, Telegraphed},
        scatter::Scattered,
        unseen::StruckUnseen,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(fly_on)
        .add_observer(land)
        .add_observer(scatter)
        .add_observer(sweep)
        .add_observer(flail)
        .add_observer(open_up)
        .add_observer(punish)
        .add_observer(wound)
        .add_observer(bite)
        .add_observer(move_monsters)
        .add_observer(telegraph)
        .add_observer(defend)
        .add_observer(settle_counter)
        .add_observer(strike_unseen)
        .add_observer(consult_table)
        .add_observer(explode)
        .add_observer(call_out_line);
}

fn fly_on(flight: On<ShotFlewOn>, mut show: Show, mut hand: ResMut<InHand>) {
    let (from, through) = (show.tokens.center(flight.attacker), show.tokens.center(flight.target));
    hand.stray = (along_ray(from, through, show.tokens.center(flight.past)), through);
    show.note(
        Note::Beam {
            from: hand.stray.0,
            to: along_ray(from, through, center(flight.toward)),
            color: theme::AMBER,
        },
        0.0,
        0.9,
    );
}

fn land(landed: On<ShotLanded>, mut show: Show, hand: Res<InHand>) {
    let (from, (at, through)) = (show.tokens.center(landed.attacker), hand.stray);
    let beyond = if landed.end == RayEnd::Range { 0.0 } else { 0.25 };
    let rest = along_ray(from, through, center(landed.at)) + (through - from).normalize_or_zero() * beyond;
    let flight = show.shoot(hand.missile(landed.attacker), at, rest, 0.0, 1.0);
    show.prop((Prop::Spark, theme::AMBER), Motion::Bloom { at: rest, size: 0.7, angle: 0.0 }, flight, 0.25);
    show.hold(flight + 0.2);
}

fn scatter(scattered: On<Scattered>, mut show: Show, hand: Res<InHand>) {
    let over = show.tokens.shown(scattered.off).space;
    let way =
        Direction::ALL.into_iter().find(|&way| over.beside(way) == scattered.to).unwrap_or(Direction::North);
    let first = way.turned(9 - scattered.roll as u32);
    show.note(Note::Ring(std::array::from_fn(|turns| over.beside(first.turned(turns as u32)))), 0.0, 1.4);
    show.note(
        Note::Die { over, sides: 8, face: scattered.roll, text: "Scatter".into(), color: theme::AMBER },
        0.0,
        1.0,
    );
    show.note(Note::Squares(vec![scattered.to], theme::AMBER), 0.5, 0.9);
    if let Some(attacker) = hand.attacker {
        show.shoot(
            hand.missile(attacker),
            center(over),
            center(scattered.to),
            0.6,
            if scattered.ends { 0.9 } else { 0.3 },
        );
    }
    show.hold(1.1);
}

fn sweep(swept: On<Swept>, mut show: Show) {
    let space = show.tokens.shown(swept.attacker).space;
    let (around, radius) = (center(space), f32::from(space.side) / 2.0 + swept.reach as f32 - 0.5);
    let (from, way) = (
        (show.tokens.center(swept.target) - around).to_angle(),
        if swept.turning == Turning::Clockwise { 1.0 } else { -1.0 },
    );
    show.note(Note::Arc { around, radius }, 0.0, 1.6);
    for trailing in [0.0, 0.04, 0.08] {
        show.prop((Prop::Blade, theme::AMBER), Motion::Orbit { around, radius, from, way }, trailing, 0.7);
    }
    show.call_out(swept.attacker, "The swing carries round", theme::AMBER, 0.7);
}

fn flail(flailed: On<Flailed>, mut show: Show) {
    show.tokens.get_mut(flailed.attacker).1.make(Gesture::Flinch);
    show.call_out(flailed.attacker, format!("{} Flails blindly", icon::EYE_SLASH), theme::AMBER, 0.6);
}

fn flash(show: &mut Show, from: CreatureId, to: CreatureId, text: String) {
    show.note(
        Note::Beam { from: show.tokens.center(from), to: show.tokens.center(to), color: theme::AMBER },
        0.0,
        0.9,
    );
    show.call_out(to, text, theme::AMBER, 0.8);
}

fn open_up(given: On<OpeningGiven>, mut show: Show) {
    flash(&mut show, given.monster, given.hero, format!("{} An opening!", icon::LIGHTNING));
}

fn punish(punished: On<MissPunished>, mut show: Show) {
    let hero = show.tokens.center(punished.hero);
    show.tokens.get_mut(punished.monster).1.make(Gesture::Lunge(hero));
    let how = punished.name.as_ref().map_or("Hits back".into(), |name| capitalized(name));
    flash(&mut show, punished.hero, punished.monster, format!("{} {how}", icon::ARROW_U_UP_LEFT));
}

fn wound(wounded: On<Wounded>, mut show: Show) {
    let shown = show.tokens.get_mut(wounded.creature).0;
    shown.wounds.push(wounded.wound.clone());
    let slash = Motion::Bloom { at: center(shown.space), size: 1.6, angle: 0.0 };
    show.prop((Prop::Wound, Color32::WHITE), slash, 0.0, 1.1);
    show.call_out(wounded.creature, format!("{}!", capitalized(&wounded.wound)), theme::AMBER, 1.2);
}

fn bite(fired: On<RelentlessFired>, mut show: Show) {
    for &victim in &fired.victims {
        let at = show.tokens.center(victim);
        show.tokens.get_mut(fired.owner).1.make(Gesture::Lunge(at));
        show.prop((Prop::Fangs, Color32::WHITE), Motion::Bloom { at, size: 0.9, angle: 0.0 }, 0.0, 0.55);
    }
    show.call_out(fired.owner, capitalized(&fired.name), theme::AMBER, 0.5);
}

fn move_monsters(_: On<PhaseBegan>, mut show: Show) {
    show.note(Note::Banner("The monsters move".into(), theme::AMBER), 0.0, 0.9);
    show.hold(0.7);
}

fn telegraph(shown: On<Telegraphed>, mut show: Show) {
    show.note(
        Note::Beam {
            from: show.tokens.center(shown.monster),
            to: show.tokens.center(shown.hero),
            color: theme::BLOOD,
        },
        0.0,
        0.8,
    );
    show.hold(0.4);
}

fn defend(roll: On<DefenseRolled>, mut show: Show, mut hand: ResMut<InHand>) {
    let flight = hand.deliver(&mut show, roll.attacker, roll.defender, false);
    let (word, color) = match roll.outcome {
        Evasion::Suffered => ("Too slow", theme::BLOOD),
        Evasion::Evaded => ("Evaded", theme::BLUE),
        Evasion::Opening => ("Evaded with ease", theme::BALM),
    };
    let (over, text) =
        (show.tokens.shown(roll.defender).space, format!("{word}  {} vs {}", roll.total, roll.dc));
    show.note(Note::Die { over, sides: 20, face: roll.natural, text, color }, flight, READING_TIME + 0.15);
    show.hold(flight + READING_TIME);
}

fn settle_counter(settled: On<CounterSettled>, mut show: Show, mut hand: ResMut<InHand>) {
    if settled.stopped {
        show.call_out(settled.hero, "The counter stops it", theme::BALM, 0.8);
    } else {
        hand.deliver(&mut show, settled.monster, settled.hero, false);
        show.call_out(settled.hero, "It comes anyway", theme::BLOOD, 0.7);
    }
}

fn strike_unseen(struck: On<StruckUnseen>, mut show: Show) {
    show.call_out(struck.hero, format!("{} Never saw it coming", icon::EYE_SLASH), theme::AMBER, 1.0);
}

fn consult_table(miscast: On<Miscast>, mut show: Show) {
    let over = show.tokens.shown(miscast.caster).space;
    show.note(
        Note::Die { over, sides: 20, face: miscast.natural, text: "Miscast!".into(), color: theme::VIOLET },
        0.0,
        1.0,
    );
    show.prop(
        (Prop::Spark, theme::VIOLET),
        Motion::Bloom { at: center(over), size: 2.0, angle: 0.0 },
        0.0,
        0.8,
    );
    show.note(Note::Table(miscast.event().clone()), 0.9, 2.1);
    show.hold(3.0);
}

fn explode(exploded: On<Exploded>, mut show: Show) {
    let (origin, area) = (exploded.center, exploded.center.grown(exploded.within.into()));
    let squares = area
        .squares()
        .filter(|&square| show.session.scenario.map.reaches(origin, area, square.into()))
        .collect();
    show.note(Note::Squares(squares, theme::VIOLET), 0.0, 1.3);
    let size = f32::from(area.to.x - area.from.x + 1) * 1.15;
    show.prop(
        (Prop::Burst, theme::VIOLET),
        Motion::Bloom { at: center(origin), size, angle: 0.0 },
        0.0,
        0.75,
    );
    show.hold(0.65);
}

/// A fact of a rule that the window knows nothing of.
#[derive(Event)]
pub(super) struct Spotlit(pub Entry);

fn call_out_line(lit: On<Spotlit>, mut show: Show) {
    if let Some((creature, text)) = lit.0.spotlight().zip(lit.0.tell(show.playback.witness.names())) {
        show.call_out(creature, text, theme::AMBER, 1.1);
    }
}
