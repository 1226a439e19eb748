//! Hiding and surprise.

use crate::table::on;

#[test]
fn hiding_is_stealth_against_the_best_passive_perception() {
    let table =
        on("F%..go").with("fighter", "skills = { stealth = 2 }").with("orc", "skills = { perception = 4 }");
    table
        .clone()
        .d20(&[11])
        .play("fighter: move B1; hide")
        .is("fighter", "")
        .refuses("hide", "end of a move");
    table.d20(&[12]).play("fighter: move B1; hide").is("fighter", "hidden");
}

#[test]
fn it_comes_at_the_end_of_a_move() {
    on("F%..g").play("fighter: move B1; total-defense").refuses("hide", "end of a move");
}

#[test]
fn it_needs_superior_cover_or_total_concealment_from_every_enemy() {
    on("F~..g").play("fighter: move B1").refuses("hide", "from every enemy");
    on("F%o.g").play("fighter: move B1").refuses("hide", "from every enemy");
    on("F.#.g").d20(&[10]).play("fighter: move B1; hide").is("fighter", "hidden");
}

#[test]
fn a_hidden_attacker_has_advantage_for_the_whole_attack_and_is_then_revealed() {
    on("F%..g ....o")
        .power("fighter", "bow", "targets = 2")
        .d20(&[10, 2, 2])
        .play("fighter: move B1; hide; use bow on goblin, orc")
        .modifiers(&[2, 2])
        .is("fighter", "");
}

#[test]
fn a_hidden_creature_is_attacked_at_minus_five() {
    on("Fg").being("goblin", "hidden").d20(&[2]).play("fighter: use sword on goblin").modifiers(&[-5]);
}

#[test]
fn partial_concealment_keeps_it_hidden_and_none_gives_it_away() {
    on("F%~...g")
        .d20(&[10])
        .play("fighter: move B1; hide; move C1")
        .is("fighter", "hidden")
        .until("fighter")
        .then("move D1")
        .is("fighter", "");
}

#[test]
fn an_enemy_that_comes_round_the_wall_finds_it() {
    on("F.#g ....")
        .d20(&[20])
        .play("fighter: move B1; hide; end")
        .is("fighter", "hidden")
        .then("goblin: move B2")
        .is("fighter", "");
}

#[test]
fn an_enemy_that_walks_into_it_reveals_it_and_stops() {
    on("F.g..")
        .being("goblin", "hidden")
        .play("fighter: move E1; goblin: pass")
        .at("fighter", "B1")
        .is("goblin", "");
}

#[test]
fn one_that_starts_hidden_needs_no_cover_until_it_attacks() {
    on("F...g")
        .being("goblin", "hidden")
        .d20(&[2])
        .play("fighter: end; goblin: move B1")
        .is("goblin", "hidden")
        .then("use claw on fighter")
        .modifiers(&[2])
        .is("goblin", "");
}

#[test]
fn in_a_surprise_round_the_others_have_one_action_each_and_no_action_point() {
    on("F...g")
        .being("goblin", "surprised")
        .play("fighter: move B1")
        .refuses("total-defense", "only one action")
        .refuses("action-point", "surprise round");
}

#[test]
fn the_surprised_lose_that_round_and_recover_as_the_first_full_one_begins() {
    on("Fg")
        .being("goblin", "surprised")
        .d20(&[2, 2])
        .play("fighter: use sword on goblin; end")
        .asks("fighter: turn")
        .then("use sword on goblin; end")
        .asks("goblin: turn")
        .noted("round.round", "0, 1")
        .modifiers(&[2, 0]);
}

#[test]
fn a_trait_can_make_partial_concealment_enough() {
    let table = on("F~..g").with("fighter", "trait = [{ id = 'slink', has = ['hides in partial cover'] }]");
    table.clone().d20(&[10]).play("fighter: move B1; hide").is("fighter", "hidden");
    table.play("fighter: move C1").refuses("hide", "cover or concealment from every enemy");
}
