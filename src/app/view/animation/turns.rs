//! Rounds, turns, and the rolls that are not attacks.

use bevy::prelude::*;

use super::animator::Animator;
use super::annotations::Annotation;
use crate::app::ui::{icon, theme};
use crate::app::view::board::Viewpoint;
use crate::engine::Entry;
use crate::fight::Summary;
use crate::model::{CreatureId, capitalized};
use crate::rules::{
    ActionTaken, CheckRolled, DeathSaveRolled, FightEnded, InitiativeRolled, Keep, RoundBegan, SAVE,
    SaveRolled, TurnBegan, TurnResumed, round_name,
};
use crate::variants::movement::PhaseBegan;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(announce_round)
        .add_observer(|began: On<TurnBegan>, anim: Animator, view: ResMut<Viewpoint>| {
            focus_on(began.creature, anim, view)
        })
        .add_observer(|resumed: On<TurnResumed>, anim: Animator, view: ResMut<Viewpoint>| {
            focus_on(resumed.creature, anim, view)
        })
        .add_observer(|taken: On<ActionTaken>, mut anim: Animator| {
            anim.label(taken.creature, capitalized(&taken.action), theme::PARCHMENT, 0.45)
        })
        .add_observer(|_: On<FightEnded>, mut anim: Animator| anim.hold(0.8))
        .add_observer(update_recap)
        .add_observer(roll_save)
        .add_observer(roll_death_save)
        .add_observer(roll_check)
        .add_observer(reroll_initiative);
}

fn announce_round(began: On<RoundBegan>, mut anim: Animator) {
    (anim.playback.round, anim.playback.order, anim.playback.active) =
        (began.round, began.order.clone(), None);
    anim.annotate(Annotation::Banner(round_name(began.round), theme::BRASS), 0.0, 0.9);
    anim.hold(0.8);
}

fn focus_on(creature: CreatureId, mut anim: Animator, mut view: ResMut<Viewpoint>) {
    anim.playback.active = Some(creature);
    if !anim.tokens.shown(creature).is_secret() {
        view.reveal(anim.tokens.center(creature));
    }
    anim.hold(0.25);
}

/// As a person's turn begins, sums up what the other side has done since their last.
fn update_recap(began: On<TurnBegan>, mut anim: Animator) {
    let (cast, team) = (anim.playback.filter.names(), anim.game.cast()[began.creature].team);
    if !anim.game.is_human(team) {
        return anim.playback.recap.clear();
    }
    let whose = |entry: &Entry| entry.get::<TurnBegan>().map(|turn| cast[turn.creature].team == team);
    let before = anim.playback.log.iter().filter_map(|line| line.entry.as_ref()).rev().skip(1);
    let mut since: Vec<&Entry> = before.take_while(|entry| whose(entry) != Some(true)).collect();
    since.reverse();
    let theirs =
        since.into_iter().skip_while(|entry| whose(entry).is_none() && entry.get::<PhaseBegan>().is_none());
    let records = cast.ids().zip(Summary::of(theirs, cast).records);
    let on_view = records.filter(|(creature, _)| !anim.tokens.shown(*creature).is_secret());
    anim.playback.recap =
        on_view.filter_map(|(creature, record)| Some((creature, record.news(cast)?))).collect();
}

fn show_roll(anim: &mut Animator, creature: CreatureId, face: i32, text: String, good: bool) {
    if !anim.tokens.shown(creature).is_secret() {
        anim.d20(creature, face, text, if good { theme::GREEN } else { theme::FADED }, 0.0);
        anim.hold(0.8);
    }
}

fn roll_save(save: On<SaveRolled>, mut anim: Animator) {
    let text = format!("{}: {}", if save.saved { "Saved" } else { "No save" }, save.against);
    show_roll(&mut anim, save.creature, save.natural, text, save.saved);
}

fn roll_death_save(save: On<DeathSaveRolled>, mut anim: Animator) {
    let text =
        if save.total >= SAVE { "Holds on".into() } else { format!("Death save: strike {}", save.strikes) };
    show_roll(&mut anim, save.creature, save.natural, text, save.total >= SAVE);
}

fn roll_check(check: On<CheckRolled>, mut anim: Animator) {
    let name = check.skill.map_or("Roll".into(), |skill| capitalized(&skill.to_string()));
    let text = format!("{name} {} vs {}", check.total, check.dc);
    show_roll(&mut anim, check.creature, check.natural, text, check.total >= check.dc);
}

fn reroll_initiative(roll: On<InitiativeRolled>, mut anim: Animator) {
    if roll.keep != Keep::New && roll.now != roll.before {
        let text = format!("Initiative {} {} {}", roll.before, icon::ARROW_RIGHT, roll.now);
        show_roll(&mut anim, roll.creature, roll.natural, text, roll.now > roll.before);
    }
}
