//! Swings, shots and blasts, and the die for each.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::animator::Animator;
use super::sprites::Burst;
use crate::app::ui::{Vfx, icon, theme};
use crate::app::view::board::{Gesture, along_ray, center};
use crate::engine::Entry;
use crate::grid::{Area, Space};
use crate::model::{CreatureId, DamageType, Defense, Pointed, Power, Range, damage_in};
use crate::rules::{AttackLost, AttackRolled, OpportunityTaken, PowerUsed, Verdict, legal};
use crate::variants::player_rolls::Telegraphed;

/// How long a die stays up before the next fact.
pub const READING_TIME: f32 = 0.8;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<CurrentAttack>()
        .add_observer(announce_power)
        .add_observer(show_attack_roll)
        .add_observer(|lost: On<AttackLost>, mut anim: Animator| {
            anim.label(lost.user, "Attack lost", theme::FADED, 0.6)
        })
        .add_observer(|taken: On<OpportunityTaken>, mut anim: Animator| {
            anim.label(taken.attacker, format!("{} Opportunity attack", icon::SWORD), theme::RED, 0.6);
        });
}

/// What later facts of an attack need to know of earlier ones.
#[derive(Resource, Default)]
pub struct CurrentAttack {
    /// The power that each creature used last.
    powers: HashMap<CreatureId, Arc<Power>>,
    /// The creature whose power was rolled last.
    pub attacker: Option<CreatureId>,
    /// Where a stray shot is, and the target that its ray runs through.
    pub stray: (Vec2, Vec2),
    /// A burst or a blast that has yet to be seen: its user, its origin and its area.
    unreleased: Option<(CreatureId, Space, Area)>,
}

impl CurrentAttack {
    pub fn missile(&self, user: CreatureId) -> (Vfx, Color32) {
        match self.powers.get(&user) {
            Some(power) if power.has("thrown") => (Vfx::Javelin, Color32::WHITE),
            Some(power) if power.has("spell") || !power.range.is_ranged() => (Vfx::Bolt, damage_color(power)),
            _ => (Vfx::Arrow, Color32::WHITE),
        }
    }

    /// The ways to defend against the power that this creature used last.
    pub fn defenses(&self, user: CreatureId) -> Vec<Defense> {
        let power = self.powers.get(&user);
        let attacked = power.and_then(|power| Some(power.attack?.defense));
        let others = power.into_iter().flat_map(|power| power.defend.keys().copied());
        attacked.into_iter().chain(others.filter(|&other| Some(other) != attacked)).collect()
    }

    /// Whether the power that this creature used last strikes a whole area.
    pub fn is_area(&self, user: CreatureId) -> bool {
        self.powers.get(&user).is_some_and(|power| !power.range.names_targets())
    }

    /// A shot comes to rest. An arrow or a javelin stays there, and a spell leaves a burn.
    pub fn lodge(&self, anim: &mut Animator, user: CreatureId, (from, at): (Vec2, Vec2), delay: f32) {
        match self.missile(user).0 {
            Vfx::Bolt => anim.mark(Vfx::Scorch, Burst::new(at, 0.6), delay),
            missile => {
                anim.mark(missile, Burst { at, size: 0.85, angle: (at - from).to_angle() }, delay + 0.3)
            }
        }
    }

    /// Carries an attack to its target, and returns the seconds that this takes.
    pub fn deliver(&mut self, anim: &mut Animator, user: CreatureId, target: CreatureId, stray: bool) -> f32 {
        self.attacker = Some(user);
        if anim.tokens.shown(user).is_secret() {
            return 0.0;
        }
        let (from, to) = (anim.tokens.center(user), anim.tokens.center(target));
        match self.powers.get(&user).map(|power| power.range) {
            Some(Range::Ranged { .. }) if stray => {
                let (at, through) = self.stray;
                let through =
                    if at == through && at.distance(from) > to.distance(from) { to } else { through };
                self.stray.0 = along_ray(from, through, to);
                anim.shoot(self.missile(user), at, self.stray.0, 0.0, READING_TIME)
            }
            Some(Range::Ranged { .. }) => {
                self.stray = (to, to);
                anim.shoot(self.missile(user), from, to, 0.0, READING_TIME)
            }
            Some(Range::Melee(_)) => {
                anim.tokens.get_mut(user).1.make(Gesture::Lunge(to));
                let slash =
                    Burst { at: to.move_towards(from, 0.3), size: 1.1, angle: (to - from).to_angle() };
                let color = if stray { theme::AMBER } else { Color32::WHITE };
                anim.sprite((Vfx::Blade, color), slash, 0.08, 0.3);
                0.2
            }
            _ => self.release(anim, user, 0.0),
        }
    }

    /// Sets off this creature's burst or blast, unless that has been done. Returns the seconds that it takes.
    fn release(&mut self, anim: &mut Animator, user: CreatureId, delay: f32) -> f32 {
        let unreleased = self.unreleased.take_if(|unreleased| unreleased.0 == user);
        let Some(((_, origin, area), power)) = unreleased.zip(self.powers.get(&user)) else { return 0.0 };
        let (own, color) = (anim.tokens.shown(user).space, damage_color(power));
        if matches!(power.range, Range::CloseBlast(_)) {
            return delay + 0.45 + anim.spray(origin, area, color, delay);
        }
        let (middle, size) =
            (center(area.from).midpoint(center(area.to)), f32::from(area.to.x - area.from.x + 1));
        let flight =
            if origin == own { 0.0 } else { anim.shoot(self.missile(user), center(own), middle, delay, 0.0) };
        anim.sprite((Vfx::Glow, color), Burst::new(middle, size * 1.5), delay + flight, 0.7);
        anim.sprite((Vfx::Burst, color), Burst::new(middle, size), delay + flight, 0.6);
        delay + flight + 0.25
    }
}

fn damage_color(power: &Power) -> Color32 {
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

fn announce_power(used: On<PowerUsed>, mut anim: Animator, mut attack: ResMut<CurrentAttack>) {
    let scenario = anim.game.scenario.clone();
    let Some((_, power)) = scenario.cast[used.user].power_named(&used.power) else { return };
    attack.powers.insert(used.user, power.clone());
    let own = anim.tokens.shown(used.user).space;
    let middle = used.area.map(|area| center(area.from).midpoint(center(area.to)));
    let named = if let Pointed::On(targets) = &used.pointed { targets.first() } else { None };
    let first = named.map(|&target| anim.tokens.center(target));
    anim.tokens.get_mut(used.user).1.face(first.or(middle).unwrap_or(center(own)));
    if !used.announced {
        return;
    }
    let aim = used.aim.as_ref().map(|aim| format!("  {} {aim}", icon::CROSSHAIR)).unwrap_or_default();
    anim.label(used.user, format!("{}{aim}", power.name), theme::PARCHMENT, 0.5);
    let Some((origin, area)) = legal::spread_from(own, power.range, &used.pointed) else { return };
    anim.light_area(origin, area, damage_color(power), 1.6);
    attack.unreleased = Some((used.user, origin, area));
    // A telegraphed attack is only being drawn back, until the first hero has answered.
    let is_next =
        |entry: &&Entry| entry.get::<AttackRolled>().is_none() && entry.get::<PowerUsed>().is_none();
    let mut coming = anim.game.fight.journal()[anim.playback.place()..].iter().take_while(is_next);
    if !coming.any(|entry| entry.get::<Telegraphed>().is_some()) {
        let seconds = attack.release(&mut anim, used.user, 0.3);
        anim.hold(seconds);
    }
}

fn show_attack_roll(roll: On<AttackRolled>, mut anim: Animator, mut attack: ResMut<CurrentAttack>) {
    let flight = attack.deliver(&mut anim, roll.attacker, roll.target, roll.stray);
    let (word, color) = match roll.outcome {
        Verdict::Miss => ("Miss", theme::FADED),
        Verdict::Hit if roll.stray => ("Stray hit", theme::AMBER),
        Verdict::Hit => ("Hit", theme::PARCHMENT),
        Verdict::Crit => ("Crit!", theme::BRASS),
    };
    // An area's dice land together, so each has room for only a word.
    let is_area = attack.is_area(roll.attacker);
    let text = if is_area { word.into() } else { format!("{word}  {} vs {}", roll.total, roll.defense) };
    if is_area {
        anim.playback.show_together(|entry: &Entry| entry.get::<AttackRolled>().is_some());
    }
    anim.d20(roll.target, roll.natural, text, color, flight);
    if roll.outcome == Verdict::Crit {
        let spark = Burst { at: anim.tokens.center(roll.target), size: 2.0, angle: 0.4 };
        anim.sprite((Vfx::Spark, theme::BRASS), spark, flight, 0.45);
    }
    anim.hold(flight + READING_TIME);
}
