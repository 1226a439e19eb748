//! Relentless effects fire on everybody's turn.

use crate::table::{Table, on};

const GRAB: &str = "zombie: use claw on fighter";

fn biting(picture: &str) -> Table {
    on(picture)
        .rules("ongoing")
        .first("zombie")
        .with("zombie", "relentless = [{ when = 'turn-start', target = 'grabbed', damage = '2' }]")
        .power("zombie", "claw", "condition = 'grabbed'")
        .d20(&[10])
}

fn reeking(when: &str, damage: &str) -> String {
    format!("relentless = [{{ when = '{when}', target = 'adjacent-enemies', damage = '{damage}' }}]")
}

#[test]
fn the_bite_comes_on_every_turn() {
    biting("FzC.g").play(GRAB).until("zombie").noted("damage.amount", "4, 2, 2, 2, 2");
}

#[test]
fn with_the_switch_off_it_comes_on_its_owners_turn_only() {
    biting("Fz.Cg").rules("classic").play(GRAB).until("zombie").hp("fighter 24");
}

#[test]
fn by_option_it_comes_on_the_turns_of_heroes_only() {
    biting("Fz.Cg").options("ongoing_turns = 'heroes'").play(GRAB).until("zombie").hp("fighter 22");
}

#[test]
fn the_turns_of_the_dying_count_and_those_of_the_dead_do_not() {
    biting("Fz.C").with("cleric", "wounds = 30").d20(&[10]).play(GRAB).until("zombie").hp("fighter 20");
    biting("gFz")
        .with("goblin", "hp = 1")
        .d20(&[10])
        .play(GRAB)
        .then("end; fighter: use sword on goblin; end")
        .hp("fighter 22, goblin dead");
}

#[test]
fn it_stops_the_moment_that_the_grab_ends() {
    biting("Fz.C").d20(&[15]).play(GRAB).then("end; fighter: escape").until("zombie").hp("fighter 24");
}

#[test]
fn an_owner_that_cannot_act_does_nothing() {
    let table = on("Fz").rules("ongoing").with("zombie", &reeking("turn-start", "2"));
    table.clone().being("zombie", "stunned").start().hp("");
    table.being("zombie", "dazed").start().hp("fighter 28");
}

#[test]
fn it_comes_before_ongoing_damage_which_is_unchanged() {
    biting("Fz.C")
        .power("zombie", "claw", "hit = ['ongoing 5']")
        .d20(&[2])
        .play(GRAB)
        .until("cleric")
        .noted("damage.cause", "hit, relentless, ongoing, relentless");
}

#[test]
fn at_the_end_of_a_turn_it_comes_before_the_saves() {
    on("Fz")
        .rules("ongoing")
        .with("zombie", "relentless = [{ when = 'turn-end', target = 'adjacent-enemies', condition = 'slowed (save ends)' }]")
        .d20(&[10])
        .play("fighter: end")
        .noted("save.against", "slowed")
        .is("fighter", "");
}

#[test]
fn several_go_in_their_owners_initiative_order() {
    on("gFz")
        .rules("ongoing")
        .first("fighter zombie")
        .with("goblin", &reeking("turn-start", "1"))
        .with("zombie", &reeking("turn-start", "2"))
        .start()
        .noted("relentless.owner", "zombie, goblin");
}

#[test]
fn it_rolls_once_for_all_its_victims_and_not_across_a_pinch() {
    on("Fzg C.# .#R")
        .rules("ongoing")
        .with("zombie", "at = 'B2'")
        .with("zombie", &reeking("turn-start", "1d6"))
        .dice(6, &[5])
        .start()
        .hp("cleric 25, fighter 25");
}

#[test]
fn under_player_rolls_it_deals_its_average() {
    on("Fz")
        .rules("ongoing,player-rolls")
        .with("zombie", &reeking("turn-start", "1d6"))
        .start()
        .hp("fighter 27");
}

#[test]
fn the_movement_phase_is_not_a_turn() {
    on("Fz")
        .rules("ongoing,movement")
        .with("zombie", &reeking("turn-start", "2"))
        .start()
        .hp("")
        .then("zombie: pass")
        .hp("fighter 28");
}

#[test]
fn a_heros_relentless_effect_comes_on_its_own_turn_only() {
    let table = on("Fo.g").rules("ongoing").with("fighter", &reeking("turn-end", "2"));
    table.play("fighter: end").hp("orc 28").until("fighter").hp("orc 28");
}
