//! Goals and reinforcements.

use crate::play::Game;
use crate::table::on;

fn winner(game: &mut Game) -> String {
    game.fight.state()["winner"].as_str().unwrap_or("nobody").to_owned()
}

#[test]
fn holding_out_wins_as_that_round_ends() {
    let mut game =
        on("F.g").file("goal = [{ hold_out = 2 }]").play("fighter: end; goblin: end; fighter: end");
    assert_eq!(winner(&mut game), "nobody");
    assert_eq!(winner(game.then("goblin: end")), "heroes");
}

#[test]
fn an_escape_needs_everyone_who_is_conscious() {
    let table =
        on(".F...g .R.... ..C...").file("goal = [{ escape = 'A1:A3' }]").with("cleric", "wounds = 31");
    let mut game = table.play("fighter: move A1; end");
    assert_eq!(winner(&mut game), "nobody");
    assert_eq!(winner(game.then("ranger: move A2")), "heroes");
}

#[test]
fn slaying_the_leader_wins_though_others_stand() {
    let table = on("oFg").file("goal = [{ slay = ['goblin'] }]").with("goblin", "hp = 6");
    assert_eq!(winner(&mut table.d20(&[10]).play("fighter: use sword on goblin")), "heroes");
}

#[test]
fn a_team_loses_if_the_creature_that_it_protects_falls() {
    let table =
        on("FCg").file("goal = [{ protect = ['cleric'] }]").with("cleric", "wounds = 26").first("goblin");
    assert_eq!(winner(&mut table.d20(&[10]).play("goblin: use claw on cleric")), "monsters");
}

#[test]
fn a_goal_can_be_any_teams() {
    let table = on("F..g.").file("goal = [{ team = 'monsters', escape = 'E1' }]").first("goblin");
    assert_eq!(winner(&mut table.play("goblin: move E1")), "monsters");
}

#[test]
fn a_reinforcement_is_not_there_until_its_round_and_then_takes_the_nearest_free_square() {
    let mut game = on("F.o#g ...#.").with("orc", "arrives = 2").start();
    game.refuses("fighter: use bow on orc", "has not arrived").then("fighter: move C1; end; goblin: end");
    game.at("orc", "B1")
        .then("fighter: end")
        .asks("orc: turn")
        .noted("turn.creature", "fighter, goblin, fighter, orc");
}

#[test]
fn a_team_with_nobody_left_gets_its_next_wave_early() {
    let table =
        on("Fg.o.k").with("goblin", "hp = 6").with("orc", "arrives = 5").with("kobold", "arrives = 7");
    table
        .d20(&[10])
        .play("fighter: use sword on goblin; end")
        .noted("arrived.creature", "orc")
        .asks("fighter: turn");
}
