//! The AI plays for the scenario's goal.

use super::*;
use crate::table::on;

#[test]
fn it_goes_for_the_leader() {
    for leader in ["goblin", "orc"] {
        let table = armed(on("oFg"), "fighter", "sword").file(&format!("goal = [{{ slay = ['{leader}'] }}]"));
        gives(&table, "", "fighter", &format!("sword on {leader}"));
    }
}

#[test]
fn it_heads_for_the_exit() {
    let table =
        armed(on("..........F....g"), "fighter goblin", "sword claw").file("goal = [{ escape = 'A1' }]");
    for mut played in each_level(&table, "", "fighter") {
        let has_won = played.fight.state()["winner"] == "heroes";
        played.expect(has_won);
    }
}

#[test]
fn holding_out_it_lets_the_enemy_come() {
    let table = armed(on("F.........g"), "fighter goblin", "sword claw").file("goal = [{ hold_out = 3 }]");
    for mut played in each_level(&table, "", "fighter") {
        let is_apart = played.distance("fighter", "goblin") >= 10;
        played.expect(is_apart);
    }
}

#[test]
fn a_protected_creature_keeps_away_and_the_enemy_goes_for_it() {
    for ward in ["ranger", "cleric"] {
        let goal = format!("goal = [{{ protect = ['{ward}'] }}]");
        gives(
            &armed(on("RgC"), "goblin", "claw").file(&goal).first("goblin"),
            "",
            "goblin",
            &format!("claw on {ward}"),
        );
    }
    let table = armed(on("......C.g"), "cleric goblin", "claw").file("goal = [{ protect = ['cleric'] }]");
    for mut played in each_level(&table, "", "cleric") {
        let has_fled = played.distance("cleric", "goblin") >= 5;
        played.expect(has_fled);
    }
}
