//! What all strays have in common: who can be struck, the roll, and what a hit brings.

use crate::table::{Table, on};

const SHOOT: &str = "ranger: use bow on goblin";

fn missed(picture: &str) -> Table {
    on(picture).rules("line").first("ranger").d20(&[2])
}

#[test]
fn an_area_attack_never_strays() {
    missed("R.g.o")
        .rules("line,scatter,sweep,flail")
        .being("ranger", "blinded")
        .attack("ranger", "flare", "range = 'area burst 0 within 5', damage = 3")
        .play("ranger: use flare at C1")
        .rolled("ranger>goblin miss");
}

#[test]
fn the_dying_and_the_hidden_can_be_struck() {
    missed("R.gF").with("fighter", "wounds = 30").d20(&[5]).play(SHOOT).hp("fighter -7");
    missed("R.go").being("orc", "hidden").d20(&[10]).play(SHOOT).modifiers(&[0, 0]).hp("orc 23");
}

#[test]
fn the_dead_are_passed_over() {
    on("R.gok")
        .rules("line")
        .with("orc", "rank = 'minion'")
        .d20(&[15, 2, 10])
        .play("ranger: use bow on orc; action-point; use bow on goblin")
        .hp("kobold 23, orc dead");
}

#[test]
fn other_intended_targets_are_passed_over_and_strays_wait_for_all_their_rolls() {
    missed("R.gok")
        .power("ranger", "bow", "targets = 2")
        .d20(&[2, 2])
        .play("ranger: use bow on goblin, orc")
        .rolled("ranger>goblin miss, ranger>orc miss, stray>kobold miss");
}

#[test]
fn a_stray_rolls_against_the_defense_of_the_same_name() {
    missed("R.go")
        .power("ranger", "bow", "attack = '+5 vs Will'")
        .with("orc", "will = 11")
        .d20(&[6])
        .play(SHOOT)
        .noted("attack_roll.defense", "15, 11");
}

#[test]
fn cover_concealment_and_marks_do_nothing_to_a_stray() {
    missed("R.g.~ ....o")
        .with("orc", "at = 'E1'")
        .being("ranger", "marked")
        .d20(&[9])
        .play(SHOOT)
        .modifiers(&[-2, 0]);
}

#[test]
fn other_modifiers_do() {
    missed("R.go").being("ranger", "prone").d20(&[9]).play(SHOOT).modifiers(&[-2, -2]);
    missed("R.go").being("orc", "prone").d20(&[9]).play(SHOOT).noted("attack_roll.defense", "15, 17");
}

#[test]
fn a_stray_has_combat_advantage_only_against_one_that_the_attacker_sees() {
    missed("R.go").being("orc", "dazed").d20(&[2]).play(SHOOT).modifiers(&[0, 2]);
    missed("R.go").being("orc", "dazed invisible").d20(&[2]).play(SHOOT).modifiers(&[0, 0]);
}

#[test]
fn a_stray_can_crit() {
    missed("R.go").power("ranger", "bow", "damage = '2d6+1'").d20(&[20]).play(SHOOT).hp("orc 17");
}

#[test]
fn a_stray_hit_does_the_harm_of_the_hit_line_and_none_of_the_good() {
    missed("R.go.")
        .with("ranger", "wounds = 10, striker = { name = 'Edge', damage = '5' }")
        .power(
            "ranger",
            "bow",
            "hit = ['slowed', 'marked', 'grabbed', 'push 1', { to = 'user', do = ['heal 5'] }, \
             { attack = '+5 vs AC', hit = ['1'] }]",
        )
        .d20(&[10])
        .play(SHOOT)
        .hp("orc 23")
        .is("orc", "grabbed marked slowed")
        .asks("ranger: turn");
}

#[test]
fn the_miss_line_falls_on_the_target_alone() {
    missed("R.go").power("ranger", "bow", "half_on_miss = true").d20(&[2]).play(SHOOT).hp("goblin 27");
}

#[test]
fn a_weakened_attackers_stray_deals_half() {
    missed("R.go").being("ranger", "weakened").d20(&[10]).play(SHOOT).hp("orc 27");
}

#[test]
fn a_stray_carries_no_aim() {
    missed("R.go")
        .rules("line,overkill")
        .d20(&[19])
        .play("ranger: use bow on goblin aiming eye")
        .is("orc", "");
}

#[test]
fn a_strays_miss_sets_off_no_reaction_and_no_miscast() {
    on("oFg")
        .rules("sweep,miss-reactions")
        .d20(&[2, 2])
        .play("fighter: use sword on goblin")
        .hp("fighter 26");
    missed("R.go")
        .rules("line,miscasts")
        .d20(&[1])
        .play("ranger: use bolt on goblin")
        .rolled("ranger>goblin miss, stray>orc miss");
}

#[test]
fn a_secondary_attack_strays_too() {
    on("R.go")
        .rules("line")
        .power("ranger", "bow", "hit = [{ attack = '+5 vs AC', hit = ['2'] }]")
        .d20(&[10, 2, 10])
        .play(SHOOT)
        .hp("goblin 23, orc 28");
}
