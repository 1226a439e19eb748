//! Swings, shots and blasts, and the die for each.

use std::{collections::HashMap, sync::Arc};

use super::{
    flourish::{Motion, Show},
    notes::Note,
};
use crate::app::{
    art::Prop,
    board::{Gesture, center, preview::along_ray},
    prelude::*,
};

/// How long a die stays up before the next fact.
pub const READING_TIME: f32 = 0.8;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<InHand>()
        .add_observer(wind_up)
        .add_observer(strike)
        .add_observer(|lost: On<AttackLost>, mut show: Show| {
            show.call_out(lost.user, "Attack lost", theme::FADED, 0.6)
        })
        .add_observer(|taken: On<OpportunityTaken>, mut show: Show| {
            show.call_out(taken.attacker, format!("{} Opportunity attack", icon::SWORD), theme::BLOOD, 0.6);
        });
}

/// What later facts of an attack need to know of earlier ones.
#[derive(Resource, Default)]
pub struct InHand {
    /// The power that each creature used last.
    powers: HashMap<CreatureId, Arc<Power>>,
    /// The creature whose power was rolled last.
    pub attacker: Option<CreatureId>,
    /// Where a stray shot is, and the target that its ray runs through.
    pub stray: (Vec2, Vec2),
}

impl InHand {
    pub fn missile(&self, user: CreatureId) -> (Prop, Color32) {
        match self.powers.get(&user) {
            Some(power) if power.has("thrown") => (Prop::Javelin, Color32::WHITE),
            Some(power) if power.has("spell") || !power.range.is_ranged() => (Prop::Bolt, energy(power)),
            _ => (Prop::Arrow, Color32::WHITE),
        }
    }

    /// Carries an attack to its target, and returns the seconds that this takes.
    pub fn deliver(&mut self, show: &mut Show, attacker: CreatureId, target: CreatureId, stray: bool) -> f32 {
        self.attacker = Some(attacker);
        if show.tokens.shown(attacker).is_secret() {
            return 0.0;
        }
        let (from, to) = (show.tokens.center(attacker), show.tokens.center(target));
        match self.powers.get(&attacker).map(|power| power.range) {
            Some(Range::Ranged { .. }) if stray => {
                let (at, through) = self.stray;
                let through =
                    if at == through && at.distance(from) > to.distance(from) { to } else { through };
                self.stray.0 = along_ray(from, through, to);
                show.shoot(self.missile(attacker), at, self.stray.0, 0.0, READING_TIME)
            }
            Some(Range::Ranged { .. }) => {
                self.stray = (to, to);
                show.shoot(self.missile(attacker), from, to, 0.0, READING_TIME)
            }
            Some(Range::Melee(_)) => {
                show.tokens.get_mut(attacker).1.make(Gesture::Lunge(to));
                let slash = Motion::Bloom {
                    at: to.move_towards(from, 0.3),
                    size: 1.1,
                    angle: (to - from).to_angle(),
                };
                show.prop((Prop::Blade, if stray { theme::AMBER } else { Color32::WHITE }), slash, 0.08, 0.3);
                0.2
            }
            _ => 0.0,
        }
    }
}

fn energy(power: &Power) -> Color32 {
    use DamageType::*;
    match damage_in(&power.hit).flat_map(|damage| damage.types.iter()).next() {
        Some(Fire) => Color32::from_rgb(255, 132, 48),
        Some(Cold | Lightning) => Color32::from_rgb(150, 220, 255),
        Some(Acid | Poison) => Color32::from_rgb(160, 220, 80),
        Some(Necrotic | Psychic) => Color32::from_rgb(226, 104, 200),
        Some(Radiant) => Color32::from_rgb(255, 236, 150),
        Some(Force | Thunder) | None => Color32::from_rgb(220, 226, 240),
    }
}

fn wind_up(used: On<PowerUsed>, mut show: Show, mut hand: ResMut<InHand>) {
    let scenario = show.session.scenario.clone();
    let Some((_, power)) = scenario.cast[used.user].power_named(&used.power) else { return };
    hand.powers.insert(used.user, power.clone());
    let own = show.tokens.shown(used.user).space;
    let middle = used.area.map(|area| center(area.from).midpoint(center(area.to)));
    let first = if let Pointed::On(targets) = &used.pointed {
        targets.first().map(|&target| show.tokens.center(target))
    } else {
        None
    };
    show.tokens.get_mut(used.user).1.face(first.or(middle).unwrap_or(center(own)));
    if !used.announced {
        return;
    }
    let aim = used.aim.as_ref().map(|aim| format!("  {} {aim}", icon::CROSSHAIR)).unwrap_or_default();
    show.call_out(used.user, format!("{}{aim}", power.name), theme::PARCHMENT, 0.5);
    if let Some((origin, area)) = legal::spread_from(own, power.range, &used.pointed) {
        let squares =
            area.squares().filter(|&square| scenario.map.reaches(origin, area, square.into())).collect();
        show.note(Note::Squares(squares, energy(power)), 0.0, 1.6);
        let middle = middle.unwrap_or(center(origin));
        let flight = if origin == own {
            0.0
        } else {
            show.shoot(hand.missile(used.user), center(own), middle, 0.3, 0.0)
        };
        let size = f32::from(area.to.x - area.from.x + 1);
        show.prop(
            (Prop::Burst, energy(power)),
            Motion::Bloom { at: middle, size, angle: 0.0 },
            0.3 + flight,
            0.5,
        );
        show.hold(0.7 + flight);
    }
}

fn strike(roll: On<AttackRolled>, mut show: Show, mut hand: ResMut<InHand>) {
    let flight = hand.deliver(&mut show, roll.attacker, roll.target, roll.stray);
    let (word, color) = match roll.outcome {
        Verdict::Miss => ("Miss", theme::FADED),
        Verdict::Hit if roll.stray => ("Stray hit", theme::AMBER),
        Verdict::Hit => ("Hit", theme::PARCHMENT),
        Verdict::Crit => ("Crit!", theme::BRASS),
    };
    let text = format!("{word}  {} vs {}", roll.total, roll.defense);
    let over = show.tokens.shown(roll.target).space;
    show.note(Note::Die { over, sides: 20, face: roll.natural, text, color }, flight, READING_TIME + 0.15);
    if roll.outcome == Verdict::Crit {
        show.prop(
            (Prop::Spark, theme::BRASS),
            Motion::Bloom { at: center(over), size: 2.0, angle: 0.4 },
            flight,
            0.45,
        );
    }
    show.hold(flight + READING_TIME);
}
