//! What provokes, who may strike, and how often.

use crate::table::on;

#[test]
fn leaving_a_square_beside_an_enemy_provokes_before_the_step() {
    on("gF..")
        .d20(&[10])
        .play("fighter: move D1")
        .asks("goblin: opportunity-attack")
        .at("fighter", "B1")
        .refuses("goblin: use bow on fighter", "cannot be used for this")
        .then("use claw on fighter")
        .hp("fighter 26")
        .at("fighter", "D1");
}

#[test]
fn coming_up_to_an_enemy_does_not_provoke() {
    on("g..F").play("fighter: move B1").asks("fighter: turn");
}

#[test]
fn ranged_and_area_powers_provoke_and_close_ones_do_not() {
    let table = on("gF...o")
        .power("fighter", "flare", "range = 'area burst 1 within 9', effect = ['3']")
        .power("fighter", "roar", "range = 'close burst 1', effect = ['3']");
    table.clone().play("fighter: use bow on orc").asks("goblin: opportunity-attack");
    table.clone().play("fighter: use flare at F1").asks("goblin: opportunity-attack");
    table.play("fighter: use roar").asks("fighter: turn");
}

#[test]
fn a_shooter_who_can_then_no_longer_act_loses_the_attack_and_the_power() {
    on("gF...o")
        .power("goblin", "claw", "condition = \"stunned (until end of user's next turn)\"")
        .power("fighter", "bow", "usage = 'encounter'")
        .d20(&[10])
        .play("fighter: use bow on orc; goblin: use claw on fighter")
        .noted("attack_lost.user", "fighter")
        .until("fighter")
        .refuses("use bow on orc", "used up");
}

#[test]
fn afterwards_targets_that_are_out_of_range_are_dropped() {
    let table = on("..Fg.ok")
        .power("goblin", "claw", "hit = ['push 1']")
        .power("fighter", "bow", "range = 'ranged 4', targets = 2")
        .d20(&[10]);
    let pushed = "goblin: use claw on fighter; move B1";
    table
        .clone()
        .d20(&[2])
        .play("fighter: use bow on kobold, orc")
        .then(pushed)
        .noted("attack_roll.target", "fighter, orc");
    table.play("fighter: use bow on kobold").then(pushed).noted("attack_lost.user", "fighter");
}

#[test]
fn afterwards_an_area_is_counted_afresh() {
    on("gF...o")
        .power("goblin", "claw", "hit = ['push 2']")
        .power("fighter", "flare", "range = 'area burst 1 within 9', effect = ['3']")
        .d20(&[10])
        .play("fighter: use flare at E1; goblin: use claw on fighter; move D1")
        .hp("fighter 23, orc 27");
}

#[test]
fn several_go_in_initiative_order() {
    on("gF.. o...")
        .first("fighter orc")
        .play("fighter: move D1; orc: pass")
        .asks("goblin: opportunity-attack");
}

#[test]
fn each_creature_has_one_during_each_other_creatures_turn() {
    on("F..... .g....")
        .d20(&[2])
        .play("fighter: move B1 C1; goblin: use claw on fighter; fighter: move E1")
        .asks("fighter: turn")
        .at("fighter", "E1");
}

#[test]
fn five_runners_past_one_fighter_draw_five_opportunity_attacks_but_one_immediate_action() {
    let mut game = on("gokzi...... ######F####")
        .power("fighter", "sword", "damage = 1")
        .attack("fighter", "jab", "action = 'reaction', triggers = ['enemy-approaches'], damage = 1")
        .first("imp zombie kobold orc goblin")
        .with("goblin", "speed = 9")
        .file("map = \".............\\n######.######\"")
        .d20(&[2; 6])
        .play("imp: run M1; fighter: use jab on imp; use sword on imp; imp: end");
    for (runner, to) in [("zombie", "L1"), ("kobold", "K1"), ("orc", "J1"), ("goblin", "I1")] {
        game.then(&format!("{runner}: run {to}; fighter: use sword on {runner}; {runner}: end"));
    }
    game.noted("attack_roll.power", "jab, sword, sword, sword, sword, sword");
}

#[test]
fn one_who_passes_is_asked_again_at_each_further_square() {
    on("F.... .g...")
        .play("fighter: move B1 C1 D1; goblin: pass")
        .at("fighter", "B1")
        .then("pass")
        .at("fighter", "C1")
        .then("pass")
        .asks("fighter: turn");
}

#[test]
fn a_mover_provokes_from_an_allys_square_too() {
    on("FR... ..g..").play("fighter: move B1 C1").asks("goblin: opportunity-attack").at("fighter", "B1");
}

#[test]
fn once_the_move_is_stopped_no_more_are_offered() {
    on("gF.. o...")
        .power("goblin", "claw", "condition = 'immobilized'")
        .d20(&[10])
        .play("fighter: move D1; goblin: use claw on fighter")
        .asks("fighter: turn");
}

#[test]
fn reach_does_not_widen_it_but_threatening_reach_does() {
    let table = on("g.F.").power("goblin", "claw", "range = 'melee 2'");
    table.clone().play("fighter: move D1").asks("fighter: turn");
    table
        .with("goblin", "threatening_reach = true")
        .play("fighter: move D1")
        .asks("goblin: opportunity-attack");
}

#[test]
fn it_takes_a_melee_basic_attack() {
    on("gF.").power("goblin", "claw", "basic = false").play("fighter: move C1").asks("fighter: turn");
}

#[test]
fn it_takes_sight_of_the_mover_and_a_line_to_it() {
    on("gF.").being("fighter", "invisible").play("fighter: move C1").asks("fighter: turn");
    on("g#. #F.").play("fighter: move C2").asks("fighter: turn");
}
