//! Attacks and moves that an effect grants or forces.

use crate::table::on;

#[test]
fn a_power_with_a_move_moves_and_then_attacks_for_one_use() {
    on("F..g")
        .attack("fighter", "lunge", "move = 'shift 2 before', usage = 'encounter', damage = 9")
        .d20(&[10])
        .play("fighter: use lunge; move C1; use lunge-attack on goblin")
        .hp("goblin 21")
        .until("fighter")
        .refuses("use lunge", "used up")
        .refuses("use lunge-attack on goblin", "only when it is triggered");
}

#[test]
fn what_is_left_of_a_move_follows_an_attack_on_the_way() {
    on("F...... ..g....")
        .attack("fighter", "dart", "move = 'shift 4 during', damage = 9")
        .d20(&[10])
        .play("fighter: use dart-on-the-move; move B1; use dart on goblin")
        .refuses("move F1", "within 3 squares")
        .then("move E1")
        .at("fighter", "E1");
}

#[test]
fn a_granted_charge_has_its_bonus_and_ends_the_turn() {
    on("F...g")
        .attack("fighter", "gore", "move = 'charge', damage = 9")
        .d20(&[9])
        .play("fighter: use gore; goblin")
        .at("fighter", "D1")
        .modifiers(&[1])
        .hp("goblin 21")
        .refuses("shift C1", "no move action");
}

#[test]
fn the_user_chooses_between_two_lines() {
    let table = on("Fg..").power("fighter", "sword", "hit = [{ do = ['prone'], or = ['2'] }]").d20(&[10]);
    table.clone().play("fighter: use sword on goblin; first").is("goblin", "prone").hp("goblin 24");
    table.play("fighter: use sword on goblin; second").is("goblin", "").hp("goblin 22");
}

#[test]
fn a_target_is_hauled_beside_the_user_or_not_at_all() {
    for (squares, end) in [(3, "B1"), (2, "E1")] {
        on("F...g")
            .power("fighter", "bolt", &format!("hit = ['pull {squares} to user']"))
            .d20(&[10])
            .play("fighter: use bolt on goblin")
            .at("goblin", end);
    }
}

#[test]
fn a_target_may_be_made_to_attack_an_ally_that_the_user_chooses() {
    on("F.go ...k")
        .power("fighter", "bolt", "hit = ['attacks-ally']")
        .d20(&[10, 10])
        .play("fighter: use bolt on goblin; kobold")
        .hp("goblin 22, kobold 26");
}

#[test]
fn an_ally_joins_in_with_aid_that_counts_against_the_same_target_only() {
    let hit = "hit = [{ to = 'allies within 5 of user', do = ['aid +2 attack', 'joins-attack'] }]";
    on("FRo .g.")
        .power("fighter", "sword", hit)
        .d20(&[10, 8])
        .play("fighter: use sword on goblin")
        .refuses("ranger: use sword on orc", "on Goblin alone")
        .then("use sword on goblin")
        .modifiers(&[0, 2])
        .hp("goblin 18");
}

#[test]
fn an_interrupt_may_put_an_ally_in_the_way() {
    let duck = "range = 'close 1', whom = 'allies', action = 'interrupt', triggers = ['targeted'], effect = ['draws-attack']";
    on("F..g ...o")
        .power("goblin", "duck", duck)
        .d20(&[12])
        .play("fighter: use bow on goblin; goblin: use duck on orc")
        .rolled("fighter>orc hit")
        .hp("orc 23");
}
