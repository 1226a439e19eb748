//! What happens to creatures: steps, damage, healing, statuses and death.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::animator::Animator;
use super::attacks::CurrentAttack;
use super::sprites::Burst;
use crate::app::ui::{Vfx, icon, theme};
use crate::app::view::board::{Gesture, ShownZones, center};
use crate::engine::{Entry, Fact};
use crate::model::{Cause, Condition, Gait, Presence, Status};
use crate::rules::{
    Arrived, Damaged, Died, Felled, Healed, Ruling, StatusEnded, StatusGained, Stepped, TemporaryHpGained,
    ZoneEnded, ZonePlaced,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(step)
        .add_observer(arrive)
        .add_observer(hurt)
        .add_observer(heal)
        .add_observer(gain_temporary_hp)
        .add_observer(gain_status)
        .add_observer(lose_status)
        .add_observer(die)
        .add_observer(show_ruling)
        .add_observer(|felled: On<Felled>, mut anim: Animator| {
            anim.tokens.get_mut(felled.creature).0.hp = felled.hp
        })
        .add_observer(|placed: On<ZonePlaced>, mut zones: ResMut<ShownZones>| {
            zones.0.insert(placed.zone, placed.squares.clone());
        })
        .add_observer(|ended: On<ZoneEnded>, mut zones: ResMut<ShownZones>| {
            zones.0.remove(&ended.zone);
        });
}

fn step(stepped: On<Stepped>, mut anim: Animator) {
    let (shown, figure) = anim.tokens.get_mut(stepped.creature);
    shown.space = stepped.to;
    if stepped.gait == Gait::Teleport {
        figure.place = center(stepped.to);
        anim.float(stepped.creature, icon::SPARKLE, 26.0, theme::VIOLET);
    } else {
        figure.path.push_back(center(stepped.to));
    }
}

fn arrive(arrived: On<Arrived>, mut anim: Animator) {
    let (shown, figure) = anim.tokens.get_mut(arrived.creature);
    (shown.presence, shown.space, figure.place) = (Presence::Here, arrived.at, center(arrived.at));
    if !shown.is_secret() {
        let name = anim.game.cast().name(arrived.creature).clone();
        anim.sprite((Vfx::Glow, theme::AMBER), Burst::new(center(arrived.at), 2.4), 0.0, 0.8);
        anim.label(arrived.creature, format!("{name} arrives"), theme::AMBER, 0.45);
    }
}

/// What an attack does to those that it hits.
fn is_harm(entry: &Entry) -> bool {
    [Damaged::NAME, Felled::NAME, Died::NAME, StatusGained::NAME, StatusEnded::NAME].contains(&entry.name())
}

fn hurt(damaged: On<Damaged>, mut anim: Animator, attack: Res<CurrentAttack>) {
    let is_attack = matches!(damaged.cause, Cause::Hit | Cause::Miss);
    if damaged.cause == Cause::Miscast
        || (is_attack && damaged.source.is_some_and(|user| attack.is_area(user)))
    {
        anim.playback.show_together(is_harm);
        anim.hold(0.9);
    }
    let (shown, figure) = anim.tokens.get_mut(damaged.creature);
    (shown.hp, shown.temporary) = (damaged.hp, damaged.temporary);
    figure.make(Gesture::Flinch);
    if !shown.is_secret() {
        let spark = Burst::new(center(shown.space), 1.1);
        anim.sprite((Vfx::Spark, theme::RED), spark, 0.0, 0.28);
    }
    let text = if damaged.amount == 0 { "Unhurt".into() } else { format!("-{}", damaged.amount) };
    let color = if damaged.cause == Cause::Miscast { theme::VIOLET } else { theme::RED };
    anim.number(damaged.creature, text, color);
    anim.hold(0.42);
}

fn heal(healed: On<Healed>, mut anim: Animator) {
    anim.tokens.get_mut(healed.creature).0.hp = healed.hp;
    anim.number(healed.creature, format!("+{}", healed.amount), theme::GREEN);
    anim.hold(0.45);
}

fn gain_temporary_hp(gained: On<TemporaryHpGained>, mut anim: Animator) {
    anim.tokens.get_mut(gained.creature).0.temporary = gained.temporary;
    anim.float(
        gained.creature,
        format!("{} {} temporary", icon::SHIELD, gained.temporary),
        15.0,
        Color32::WHITE,
    );
    anim.hold(0.15);
}

fn gain_status(gained: On<StatusGained>, mut anim: Animator) {
    let statuses = &mut anim.tokens.get_mut(gained.creature).0.statuses;
    // A defender marks with nearly every blow, so its badge is enough.
    let is_news = !statuses.contains(&gained.status) && gained.status != Status::Condition(Condition::Marked);
    statuses.push(gained.status.clone());
    if is_news {
        let text = format!("{} {}", theme::status_icon(&gained.status), gained.status);
        anim.float_after_damage(gained.creature, text, 14.0);
        anim.hold(0.38);
    }
}

fn lose_status(ended: On<StatusEnded>, mut anim: Animator) {
    let statuses = &mut anim.tokens.get_mut(ended.creature).0.statuses;
    if let Some(index) = statuses.iter().position(|status| *status == ended.status) {
        statuses.remove(index);
    }
}

fn die(died: On<Died>, mut anim: Animator) {
    let shown = anim.tokens.shown(died.creature);
    if !shown.is_secret() {
        let remains = Burst::new(center(shown.space), f32::from(shown.space.side));
        anim.mark(Vfx::Remains, remains, 0.4);
    }
    let shown = anim.tokens.get_mut(died.creature).0;
    (shown.presence, shown.hp, shown.temporary) = (Presence::Dead, shown.hp.min(0), 0);
    anim.hold(0.45);
}

fn show_ruling(ruling: On<Ruling>, mut anim: Animator) {
    if let Ruling::HitPoints { creature, hp } = *ruling {
        anim.tokens.get_mut(creature).0.hp = hp;
    }
    if let Ruling::Join { creature } = *ruling {
        anim.playback.order.push(creature);
    }
    if let Some(creature) = ruling.subject() {
        anim.float(creature, icon::GAVEL, 24.0, theme::SKY);
    }
    anim.hold(0.2);
}
