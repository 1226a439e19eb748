//! A hero says what they are aiming for, and on a hard hit it happens.

use super::common::*;

pub const OVERKILL: HouseRule = HouseRule::new("overkill", plugin)
    .summary("Name what you aim for; beat the defense by 5 and it happens.")
    .source(SourceText::CombatModules)
    .needs(has_heroes_against_monsters, "heroes against monsters")
    .options(&[&NEEDS_BLOODIED, &ELITES_SAVE, &AIM_PENALTY])
    .fires_when(|entry, at| entry.get::<Wounded>().is_some_and(|it| at.cast[it.attacker].kind == Kind::Hero));

pub const NEEDS_BLOODIED: RuleOption<bool> = RuleOption::new(
    "overkill_needs_bloodied",
    false,
    "An aim that kills works only on a minion or a bloodied creature.",
);
pub const ELITES_SAVE: RuleOption<bool> =
    RuleOption::new("overkill_saves", false, "An elite or a solo negates an aim with a saving throw.");
pub const AIM_PENALTY: RuleOption<i16> =
    RuleOption::new("aim_penalty", 0, "The penalty to an aimed attack.").choices(&[0, 2, 5]);

fn plugin(app: &mut App) {
    let aims = app.world().resource::<RuleTables>().aims.clone();
    app.world_mut().resource_mut::<ExtraActions>().aims = aims;
    require(app, wounds_plugin)
        .add_handler(Stage::Adjust, take_aim)
        .add_handler(Stage::Follow, queue_aim)
        .add_rule("overkill", apply_aim)
        .add_rule("shrug-off", save_against_aim);
    app.explain_roll(|SaveAgainstAim(Overkill(strike, wound)): &SaveAgainstAim, cast| {
        format!("{} saves against being {}", cast.name(strike.target), wound.name)
    });
}

/// The hit's own damage has landed.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Overkill(Strike, Wound);

/// Waits for the saving throw of an elite or a solo.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct SaveAgainstAim(Overkill);

fn take_aim(mut roll: Step<RollToHit>, options: Res<Options>) {
    if roll.attack().is_aimed_at(roll.strike.target) {
        roll.modify("aim", -i32::from(options.get(&AIM_PENALTY)));
    }
}

fn queue_aim(mut hit: Step<Hit>, board: Board, options: Res<Options>) {
    let strike @ Strike { attacker, target, power, .. } = hit.strike;
    let declared = hit.attack().aim.as_ref().filter(|_| hit.attack().is_aimed_at(target) && is_hard(&hit));
    let Some(aim) = board.aims(attacker).find(|aim| Some(&aim.id) == declared) else { return };
    let is_weak = board.is_bloodied(target) || board.sheet(target).rank == Rank::Minion;
    let too_soon = options.get(&NEEDS_BLOODIED) && aim.slays() && !is_weak;
    // The first creature in an area may no longer be the one that the aim was declared for.
    if !too_soon && legal::may_aim(&board, attacker, power, target, aim).is_ok() {
        hit.later(Phase::Land, Overkill(strike, aim.wound.clone()));
    }
}

fn apply_aim(mut step: Step<Overkill>, board: Board, options: Res<Options>) {
    let Overkill(strike, wound) = step.clone();
    step.depends_on(strike.target, Detail::Standing);
    if board.is_dead(strike.target) {
        return;
    }
    if options.get(&ELITES_SAVE) && board.sheet(strike.target).rank > Rank::Standard {
        step.roll(D20, SaveAgainstAim(Overkill(strike, wound)));
    } else {
        inflict_wound(step.flow(), strike.attacker, strike.target, &wound);
    }
}

fn save_against_aim(mut step: Step<SaveAgainstAim>, board: Board) {
    let Overkill(strike, wound) = step.0.clone();
    if !saves(&mut step, &board, strike.target, &format!("being {}", wound.name)) {
        inflict_wound(step.flow(), strike.attacker, strike.target, &wound);
    }
}
