//! A hero says what they are aiming for, and on a hard hit it happens.

use super::common::*;
use crate::rules::prelude::*;

pub struct OverkillPlugin;

impl Plugin for OverkillPlugin {
    fn build(&self, app: &mut App) {
        let aims = app.world().resource::<Rulebook>().aims.clone();
        app.world_mut().resource_mut::<Repertoire>().aims = aims;
        require(app, WoundsPlugin)
            .add_handler(Stage::Adjust, take_aim)
            .add_handler(Stage::Follow, line_up_aim)
            .add_rule("overkill", strike_home)
            .add_rule("shrug-off", shrug_off);
        app.explain_roll(|ShrugOff(Overkill(strike, wound)): &ShrugOff, cast| {
            format!("{} saves against being {}", cast.name(strike.target), wound.name)
        });
    }
}

/// The hit's own damage has landed.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Overkill(Strike, Wound);

/// Waits for the saving throw of an elite or a solo.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct ShrugOff(Overkill);

fn take_aim(mut roll: Step<RollToHit>, rules: Res<Rulebook>) {
    if roll.attack().is_aimed_at(roll.strike.target) {
        roll.modify("aim", -i32::from(rules.options.aim_penalty));
    }
}

fn line_up_aim(mut hit: Step<Hit>, board: Board, rules: Res<Rulebook>) {
    let strike @ Strike { attacker, target, power, .. } = hit.strike;
    let declared = hit.attack().aim.as_ref().filter(|_| hit.attack().is_aimed_at(target) && is_hard(&hit));
    let Some(aim) = board.aims(attacker).find(|aim| Some(&aim.id) == declared) else { return };
    let ripe = board.is_bloodied(target) || board.sheet(target).rank == Rank::Minion;
    let too_soon = rules.options.overkill_needs_bloodied && aim.slays() && !ripe;
    // The first creature in an area may no longer be the one that the aim was declared for.
    if !too_soon && legal::may_aim(&board, attacker, power, target, aim).is_ok() {
        hit.later(Phase::Land, Overkill(strike, aim.wound.clone()));
    }
}

fn strike_home(mut step: Step<Overkill>, board: Board, rules: Res<Rulebook>) {
    let Overkill(strike, wound) = step.clone();
    step.depends_on(strike.target, Detail::Standing);
    if board.is_dead(strike.target) {
        return;
    }
    if rules.options.overkill_saves && board.sheet(strike.target).rank > Rank::Standard {
        step.roll(D20, ShrugOff(Overkill(strike, wound)));
    } else {
        inflict_wound(step.flow(), strike.attacker, strike.target, &wound);
    }
}

fn shrug_off(mut step: Step<ShrugOff>, board: Board) {
    let Overkill(strike, wound) = step.0.clone();
    if !saves(&mut step, &board, strike.target, &format!("being {}", wound.name)) {
        inflict_wound(step.flow(), strike.attacker, strike.target, &wound);
    }
}
