//! Relentless effects fire on everybody's turn, not only their owner's.

use super::common::*;

pub const ONGOING: HouseRule = HouseRule::new("ongoing", plugin)
    .summary("A monster's bite or stench works on every turn, not only its own.")
    .source(SourceText::CombatModules)
    .needs(has_relentless_monster, "a monster with a relentless effect")
    .options(&[&TURNS])
    .fires_when(|entry, at| entry.get::<RelentlessFired>().is_some_and(|it| Some(it.owner) != at.active));

const TURNS: RuleOption<Turns> =
    RuleOption::new("ongoing_turns", Turns::All, "On whose turns relentless effects fire.")
        .choices(Turns::ALL);

vocabulary! {
    Turns, "choice of turns" { All, Heroes }
}

fn has_relentless_monster(cast: &Cast) -> bool {
    cast.sheets.iter().any(|sheet| sheet.kind == Kind::Monster && !sheet.relentless.is_empty())
}

fn plugin(app: &mut App) {
    app.add_handler(Stage::Adjust, fire_on_every_turn);
}

fn fire_on_every_turn(mut step: Step<FireRelentless>, board: Board, options: Res<Options>) {
    let turn_of = step.turn_of;
    let counts = options.get(&TURNS) == Turns::All || board.is_hero(turn_of);
    let fires = |&owner: &CreatureId| if board.is_hero(owner) { owner == turn_of } else { counts };
    step.owners = board.by_initiative().filter(fires).collect();
}
