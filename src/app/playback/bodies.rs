//! What happens to creatures: steps, hurts, healing, statuses and death.

use super::flourish::{Motion, Show};
use crate::app::{
    art::Prop,
    board::{Gesture, ShownZones, center},
    prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(step)
        .add_observer(arrive)
        .add_observer(hurt)
        .add_observer(heal)
        .add_observer(bolster)
        .add_observer(gain_status)
        .add_observer(lose_status)
        .add_observer(die)
        .add_observer(decree)
        .add_observer(|felled: On<Felled>, mut show: Show| {
            show.tokens.get_mut(felled.creature).0.hp = felled.hp
        })
        .add_observer(|placed: On<ZonePlaced>, mut zones: ResMut<ShownZones>| {
            zones.0.insert(placed.zone, placed.squares.clone());
        })
        .add_observer(|ended: On<ZoneEnded>, mut zones: ResMut<ShownZones>| {
            zones.0.remove(&ended.zone);
        });
}

fn step(stepped: On<Stepped>, mut show: Show) {
    let (shown, figure) = show.tokens.get_mut(stepped.creature);
    shown.space = stepped.to;
    if stepped.gait == Gait::Teleport {
        figure.place = center(stepped.to);
        show.float(stepped.creature, icon::SPARKLE, 26.0, theme::VIOLET);
    } else {
        figure.path.push_back(center(stepped.to));
    }
}

fn arrive(arrived: On<Arrived>, mut show: Show) {
    let (shown, figure) = show.tokens.get_mut(arrived.creature);
    (shown.presence, shown.space, figure.place) = (Presence::Here, arrived.at, center(arrived.at));
    show.call_out(arrived.creature, "Arrives", theme::AMBER, 0.35);
}

fn hurt(damaged: On<Damaged>, mut show: Show) {
    let (shown, figure) = show.tokens.get_mut(damaged.creature);
    (shown.hp, shown.temporary) = (damaged.hp, damaged.temporary);
    figure.make(Gesture::Flinch);
    if !shown.is_secret() {
        let spark = Motion::Bloom { at: center(shown.space), size: 1.1, angle: 0.0 };
        show.prop((Prop::Spark, theme::BLOOD), spark, 0.0, 0.28);
    }
    let text = if damaged.amount == 0 { "Unhurt".into() } else { format!("-{}", damaged.amount) };
    show.float(
        damaged.creature,
        text,
        24.0,
        if damaged.cause == Cause::Miscast { theme::VIOLET } else { theme::BLOOD },
    );
    show.hold(0.42);
}

fn heal(healed: On<Healed>, mut show: Show) {
    show.tokens.get_mut(healed.creature).0.hp = healed.hp;
    show.float(healed.creature, format!("+{}", healed.amount), 22.0, theme::BALM);
    show.hold(0.45);
}

fn bolster(bolstered: On<Bolstered>, mut show: Show) {
    show.tokens.get_mut(bolstered.creature).0.temporary = bolstered.temporary;
    show.float(bolstered.creature, format!("{} {}", icon::SHIELD, bolstered.temporary), 17.0, Color32::WHITE);
    show.hold(0.15);
}

fn gain_status(gained: On<StatusGained>, mut show: Show) {
    let statuses = &mut show.tokens.get_mut(gained.creature).0.statuses;
    let is_news = !statuses.contains(&gained.status);
    statuses.push(gained.status.clone());
    if is_news {
        let text = format!("{} {}", theme::status_icon(&gained.status), gained.status);
        show.float(gained.creature, text, 14.0, theme::PARCHMENT);
        show.hold(0.38);
    }
}

fn lose_status(ended: On<StatusEnded>, mut show: Show) {
    let statuses = &mut show.tokens.get_mut(ended.creature).0.statuses;
    if let Some(index) = statuses.iter().position(|status| *status == ended.status) {
        statuses.remove(index);
    }
}

fn die(died: On<Died>, mut show: Show) {
    show.float(died.creature, icon::SKULL, 26.0, theme::PARCHMENT);
    let shown = show.tokens.get_mut(died.creature).0;
    (shown.presence, shown.hp, shown.temporary) = (Presence::Dead, shown.hp.min(0), 0);
    show.hold(0.45);
}

fn decree(ruling: On<Ruling>, mut show: Show) {
    if let Ruling::HitPoints { creature, hp } = *ruling {
        show.tokens.get_mut(creature).0.hp = hp;
    }
    if let Some(creature) = ruling.subject() {
        show.float(creature, icon::GAVEL, 24.0, theme::SKY);
    }
    show.hold(0.2);
}
