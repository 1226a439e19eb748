//! Rounds, turns, and the rolls that are not attacks.

use super::{flourish::Show, notes::Note};
use crate::{
    app::{board::Viewpoint, prelude::*},
    fight::Summary,
    variants::movement::PhaseBegan,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(announce_round)
        .add_observer(|began: On<TurnBegan>, show: Show, view: ResMut<Viewpoint>| {
            turn_to(began.creature, show, view)
        })
        .add_observer(|resumed: On<TurnResumed>, show: Show, view: ResMut<Viewpoint>| {
            turn_to(resumed.creature, show, view)
        })
        .add_observer(|taken: On<ActionTaken>, mut show: Show| {
            show.call_out(taken.creature, capitalized(&taken.action), theme::PARCHMENT, 0.45)
        })
        .add_observer(|_: On<FightEnded>, mut show: Show| show.hold(0.8))
        .add_observer(sum_up)
        .add_observer(roll_save)
        .add_observer(roll_death_save)
        .add_observer(roll_check)
        .add_observer(reroll_initiative);
}

fn announce_round(began: On<RoundBegan>, mut show: Show) {
    (show.playback.round, show.playback.order, show.playback.active) =
        (began.round, began.order.clone(), None);
    show.note(Note::Banner(round_name(began.round), theme::BRASS), 0.0, 0.9);
    show.hold(0.8);
}

fn turn_to(creature: CreatureId, mut show: Show, mut view: ResMut<Viewpoint>) {
    show.playback.active = Some(creature);
    if !show.tokens.shown(creature).is_secret() {
        view.reveal(show.tokens.center(creature));
    }
    show.hold(0.25);
}

/// As a person's turn begins, sums up what the other side did since their last. With nothing new, the old stays.
fn sum_up(began: On<TurnBegan>, mut show: Show) {
    let (cast, team) = (show.playback.witness.names(), show.session.cast()[began.creature].team);
    if !show.session.is_human(team) {
        return show.playback.recap.clear();
    }
    let whose = |entry: &Entry| entry.get::<TurnBegan>().map(|turn| cast[turn.creature].team == team);
    let before = show.playback.log.iter().filter_map(|line| line.entry.as_ref()).rev().skip(1);
    let mut since: Vec<&Entry> = before.take_while(|entry| whose(entry) != Some(true)).collect();
    since.reverse();
    let theirs =
        since.into_iter().skip_while(|entry| whose(entry).is_none() && entry.get::<PhaseBegan>().is_none());
    let records = cast.ids().zip(Summary::of(theirs, cast).records);
    let on_view = records.filter(|(creature, _)| !show.tokens.shown(*creature).is_secret());
    let recap: Vec<_> =
        on_view.filter_map(|(creature, record)| Some((creature, record.news(cast)?))).collect();
    if !recap.is_empty() {
        show.playback.recap = recap;
    }
}

fn roll_for(show: &mut Show, creature: CreatureId, face: i32, text: String, good: bool) {
    let shown = show.tokens.shown(creature);
    if !shown.is_secret() {
        show.note(
            Note::Die {
                over: shown.space,
                sides: 20,
                face,
                text,
                color: if good { theme::BALM } else { theme::FADED },
            },
            0.0,
            0.95,
        );
        show.hold(0.8);
    }
}

fn roll_save(save: On<SaveRolled>, mut show: Show) {
    let text = format!("{}: {}", if save.saved { "Saved" } else { "No save" }, save.against);
    roll_for(&mut show, save.creature, save.natural, text, save.saved);
}

fn roll_death_save(save: On<DeathSaveRolled>, mut show: Show) {
    let text =
        if save.total >= SAVE { "Holds on".into() } else { format!("Death save: strike {}", save.strikes) };
    roll_for(&mut show, save.creature, save.natural, text, save.total >= SAVE);
}

fn roll_check(check: On<CheckRolled>, mut show: Show) {
    let text = format!("{} {} vs {}", capitalized(&check.skill.to_string()), check.total, check.dc);
    roll_for(&mut show, check.creature, check.natural, text, check.total >= check.dc);
}

fn reroll_initiative(roll: On<InitiativeRolled>, mut show: Show) {
    if roll.keep != Keep::New && roll.now != roll.before {
        let text = format!("Initiative {} {} {}", roll.before, icon::ARROW_RIGHT, roll.now);
        roll_for(&mut show, roll.creature, roll.natural, text, roll.now > roll.before);
    }
}
