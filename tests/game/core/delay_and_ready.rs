//! Delaying and readying.

use crate::table::on;

#[test]
fn a_delayer_acts_after_a_later_turn_and_keeps_that_place() {
    on("F.g.o.k")
        .play("fighter: delay; goblin: end; fighter: pass; orc: end; fighter: act")
        .asks("fighter: turn")
        .until("kobold")
        .until("kobold")
        .noted("turn.creature", "fighter, goblin, orc, kobold, goblin, orc, fighter, kobold");
}

#[test]
fn a_delayer_must_act_once_the_rounds_last_turn_is_over() {
    on("F.g").play("fighter: delay; goblin: end").asks("fighter: turn").noted("round.round", "1");
}

#[test]
fn delay_comes_before_any_action_and_once_a_round() {
    on("F..g").play("fighter: move B1").refuses("delay", "already acted");
    on("F.g.o").play("fighter: delay; goblin: end; fighter: act").refuses("delay", "already delayed");
}

#[test]
fn a_delayed_turn_starts_once_and_ends_once() {
    on("gF.o")
        .first("goblin")
        .power("goblin", "claw", "hit = ['ongoing 5']")
        .d20(&[10, 9])
        .play("goblin: use claw on fighter; end; fighter: delay; orc: end; fighter: end")
        .noted("damage.amount", "4, 5")
        .noted("save.creature", "fighter");
}

#[test]
fn a_delayer_who_is_felled_meanwhile_still_makes_its_death_save() {
    on("Fg.R")
        .first("fighter goblin")
        .with("fighter", "wounds = 26")
        .d20(&[10, 9])
        .play("fighter: delay; goblin: use claw on fighter; end; ranger: end")
        .noted("death_save.strikes", "1");
}

#[test]
fn a_readied_power_fires_as_a_reaction_to_its_trigger() {
    on("F..g")
        .d20(&[10])
        .play("fighter: ready sword when enemy-approaches; end; goblin: move B1")
        .asks("fighter: reaction")
        .at("goblin", "B1")
        .then("fighter: use sword on goblin")
        .hp("goblin 24");
}

#[test]
fn readying_is_a_standard_action() {
    on("F..g").play("fighter: ready bow when enemy-moves").refuses("use bow on goblin", "no standard action");
}

#[test]
fn a_readied_power_fires_once() {
    on("F.....g")
        .d20(&[2])
        .play("fighter: ready bow when enemy-moves; end; goblin: move D1; fighter: use bow on goblin")
        .asks("goblin: turn")
        .at("goblin", "D1");
}

#[test]
fn a_readied_power_lapses_as_its_users_next_turn_starts() {
    on("F..g")
        .play("fighter: ready bow when enemy-moves")
        .until("fighter")
        .then("end; goblin: move C1")
        .asks("goblin: turn");
}

#[test]
fn delaying_ends_only_the_effects_that_help_the_delayer() {
    let until = "(until end of user's next turn)";
    let hit = format!(
        "hit = [\"slowed {until}\", {{ to = 'user', do = [\"invisible {until}\", \"weakened {until}\"] }}]"
    );
    on("Fg")
        .power("fighter", "sword", &hit)
        .d20(&[10])
        .play("fighter: use sword on goblin; end; goblin: end; fighter: delay")
        .is("goblin", "")
        .is("fighter", "weakened");
}

#[test]
fn of_two_who_delay_behind_one_creature_in_different_rounds_the_later_comes_first() {
    on("RF.g.o")
        .play("ranger: delay; fighter: end; ranger: pass; goblin: end; ranger: act; end; orc: end")
        .then("fighter: delay; goblin: end; fighter: act; end; ranger: end; orc: end; goblin: end")
        .asks("fighter: turn");
}

#[test]
fn readying_provokes_if_the_power_would() {
    on("Fg").play("fighter: ready bow when enemy-moves").asks("goblin: opportunity-attack");
    on("Fg").play("fighter: ready sword when enemy-moves").asks("fighter: turn");
}

#[test]
fn a_readied_power_that_fires_puts_its_user_just_before_whoever_set_it_off() {
    on("F..g ...o")
        .d20(&[2])
        .play("fighter: ready bow when enemy-moves; end; goblin: end; orc: move C2; fighter: use bow on orc; orc: end")
        .until("orc")
        .noted("turn.creature", "fighter, goblin, orc, goblin, fighter, orc");
}
