//! Basic tactics.

use super::*;
use crate::table::on;

fn brawl(picture: &str, ids: &str) -> Table {
    armed(on(picture), ids, "sword claw")
}

#[test]
fn it_closes_in_and_attacks() {
    for mut played in each_level(&brawl("F........g", "fighter goblin"), "", "fighter") {
        let is_adjacent = played.distance("fighter", "goblin") == 1;
        played.expect(is_adjacent && played.gave("goblin"));
    }
}

#[test]
fn it_finds_the_way_round_a_wall() {
    let table = brawl("F.#g ..#. ..#. ..#. ..#. ..#. ..#. ..#. ..#. ....", "fighter goblin")
        .with("fighter", "speed = 3");
    for mut played in each_level(&table, "", "fighter") {
        let square = played.square("fighter");
        played.expect(square.ends_with('7'));
    }
}

#[test]
fn it_flanks() {
    for mut played in each_level(
        &brawl("..F.. .Rg.. .....", "fighter ranger goblin").with("goblin", "hp = 99"),
        "",
        "fighter",
    ) {
        let square = played.square("fighter");
        played.expect(square == "D2");
    }
}

#[test]
fn an_archer_steps_out_of_reach_before_it_shoots() {
    let table = armed(brawl("..Rg", "goblin"), "ranger", "bow");
    for played in each_level(&table, "", "ranger") {
        played.expect(played.orders[0] == "shift B1" && played.gave("use bow"));
    }
}

#[test]
fn it_finishes_the_wounded() {
    gives(
        &brawl("oFg", "fighter goblin orc").with("goblin", "wounds = 26"),
        "",
        "fighter",
        "sword on goblin",
    );
    gives(&brawl("oFg", "fighter goblin orc").with("orc", "wounds = 26"), "", "fighter", "sword on orc");
}

#[test]
fn it_stands_up_before_it_fights() {
    for played in each_level(&brawl("Fg", "fighter goblin").being("fighter", "prone"), "", "fighter") {
        played.expect(played.orders[0] == "stand" && played.gave("sword"));
    }
}

#[test]
fn it_does_not_stop_in_a_fire() {
    // The goblin shoots, so waiting where it starts is no good either.
    let table = brawl("F..^g ...^. .....", "fighter").with("fighter", "speed = 3");
    for mut played in each_level(&table, "", "fighter") {
        let square = played.square("fighter");
        played.expect(!["A1", "D1", "D2"].contains(&&*square));
    }
}

#[test]
fn walled_off_from_every_enemy_it_just_ends_its_turn() {
    for played in each_level(&on("F.#.g"), "", "fighter") {
        played.expect(played.orders == ["end"]);
    }
}

#[test]
fn it_attacks_even_if_every_miss_would_sweep_through_its_friends() {
    let table = armed(on("RCW .F. .g."), "fighter", "sword").rules("sweep").first("fighter");
    gives(&table.being("fighter", "immobilized").with("goblin", "ac = 20"), "", "fighter", "sword on goblin");
}

#[test]
fn it_weighs_a_long_chain_of_attacks_through_a_crowd() {
    let link = |inner| {
        format!(
            "{{ attack = '+5 vs AC', to = 'one of creatures within 9 of target', hit = ['1d6', {inner}] }}"
        )
    };
    let chain = (0..15).fold("'1'".to_owned(), |inner, _| link(inner));
    let table =
        armed(on("F..gok ...zi."), "fighter", "bow").power("fighter", "bow", &format!("hit = [{chain}]"));
    let mut fight = Fight::new(&table.scenario(), 0);
    let order = Ai::new(Level::Smart, 0).decide(&mut fight).unwrap();
    assert_ne!(order.to_string(), "end");
}
