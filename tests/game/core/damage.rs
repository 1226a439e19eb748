//! From the damage that is rolled to the hit points that are lost.

use crate::table::{Game, Table, on};

/// The fighter hits the goblin with this line.
fn hit(table: Table, line: &str) -> Game {
    table.attack("fighter", "blow", &format!("hit = [{line}]")).d20(&[10]).play("fighter: use blow on goblin")
}

#[track_caller]
fn takes(traits: &str, damage: &str, amount: &str) {
    hit(on("Fg").with("goblin", traits), &format!("'{damage}'")).noted("damage.amount", amount);
}

#[test]
fn damage_of_two_types_meets_the_lower_resistance() {
    takes("resist = { lightning = 10, thunder = 5 }", "15 lightning and thunder", "10");
    takes("resist = { lightning = 10 }", "15 lightning and thunder", "15");
}

#[test]
fn vulnerability_comes_before_the_halving_for_weakness() {
    hit(on("Fg").being("fighter", "weakened").with("goblin", "vulnerable = { cold = 5 }"), "'16 cold'")
        .hp("goblin 20");
}

#[test]
fn resistance_comes_before_the_halving_for_being_insubstantial() {
    takes("conditions = ['insubstantial'], resist = { necrotic = 10 }", "12 necrotic", "1");
}

#[test]
fn only_the_best_resistance_and_the_worst_vulnerability_count() {
    takes("resist = { all = 2, fire = 5 }", "10 fire", "5");
    takes("vulnerable = { all = 2, fire = 5 }", "10 fire", "15");
    takes("resist = { all = 2, fire = 5 }", "10", "8");
}

#[test]
fn resistance_never_heals() {
    takes("resist = { fire = 15 }", "10 fire", "0");
}

#[test]
fn immunity_stops_the_damage_but_not_the_riders() {
    hit(on("Fg").with("goblin", "immune = ['poison']"), "'9 poison', 'slowed'").hp("").is("goblin", "slowed");
}

#[test]
fn a_bonus_to_damage_comes_before_resistance_and_halving() {
    on("Fg")
        .with("goblin", "conditions = ['insubstantial'], resist = { all = 7 }")
        .power("fighter", "focus", "range = 'personal', action = 'minor', effect = ['+5 damage']")
        .d20(&[10])
        .play("fighter: use focus; use sword on goblin")
        .hp("goblin 28");
}

#[test]
fn each_reason_to_halve_halves_again() {
    on("Fg")
        .being("fighter", "weakened")
        .being("goblin", "insubstantial")
        .power("fighter", "sword", "damage = 23, half_on_miss = true")
        .d20(&[9])
        .play("fighter: use sword on goblin")
        .hp("goblin 28");
}

#[test]
fn weakness_does_not_halve_damage_that_takes_no_attack_roll() {
    on("Fg")
        .being("fighter", "weakened")
        .power("fighter", "sword", "effect = ['10']")
        .d20(&[10])
        .play("fighter: use sword on goblin")
        .noted("damage.amount", "3, 10");
}

#[test]
fn weakness_counts_as_it_stood_when_the_rolls_began() {
    let weakening = |trigger: &str| {
        let keys = format!(
            "range = 'melee 1', triggers = ['{trigger}'], action = 'interrupt', effect = ['weakened']"
        );
        on("Fg").power("goblin", "sap", &keys).d20(&[10])
    };
    weakening("hit").play("fighter: use sword on goblin; goblin: use sap on fighter").hp("goblin 24");
    on("Fg")
        .power("goblin", "claw", "condition = 'weakened'")
        .d20(&[10, 10])
        .play("fighter: use bow on goblin; goblin: use claw on fighter")
        .hp("fighter 26, goblin 27");
}

#[test]
fn temporary_hit_points_go_first_and_after_resistance() {
    hit(on("Fg").with("goblin", "temp_hp = 4, resist = { all = 3 }"), "'10'")
        .hp("goblin 27")
        .shows("goblin", "temp_hp", "0");
}

#[test]
fn ten_temporary_hit_points_less_eight_and_then_five_more_are_five() {
    hit(on("Fg").with("goblin", "temp_hp = 10"), "'8', 'temporary 5'").shows("goblin", "temp_hp", "5").hp("");
}

#[test]
fn fewer_temporary_hit_points_do_not_replace_more() {
    hit(on("Fg").with("goblin", "temp_hp = 10"), "'temporary 5'").shows("goblin", "temp_hp", "10");
}

#[test]
fn no_dice_are_rolled_against_the_dead() {
    hit(on("Fg.o"), "'30', '1d6'").hp("goblin dead").noted("damage.amount", "30");
}

#[test]
fn a_penalty_to_damage_lessens_what_its_bearer_deals() {
    on("Fg")
        .power("fighter", "sword", "hit = ['-3 damage']")
        .d20(&[10, 10])
        .play("fighter: use sword on goblin; end; goblin: use claw on fighter")
        .hp("fighter 29, goblin 24");
}

#[test]
fn the_log_tells_what_temporary_hit_points_took() {
    let told = |temporary: i32| {
        let table = on("Fg").with("goblin", &format!("temp_hp = {temporary}"));
        table.d20(&[10]).play("fighter: use sword on goblin").fight.log().last().unwrap()
    };
    assert_eq!(told(2), "Goblin takes 6 damage, 2 of it from temporary hit points, and has 26 left.");
    assert_eq!(
        told(9),
        "Goblin takes 6 damage, all from temporary hit points, and has 30 left, with 3 temporary."
    );
}

#[test]
fn the_log_tells_what_lessened_or_worsened_damage() {
    let table = on("Fg")
        .being("fighter", "weakened")
        .with("goblin", "resist = { all = 1 }, vulnerable = { all = 5 }");
    let told = table.d20(&[10]).play("fighter: use sword on goblin").fight.log().last().unwrap();
    assert_eq!(told, "Goblin takes 5 damage (of 6, resist 1, vulnerable 5, halved), and has 25 left.");
}
