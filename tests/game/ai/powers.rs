//! The AI finds a use for every kind of power, from the data alone.

use super::*;
use crate::table::on;

fn party(picture: &str, power: &str) -> Table {
    armed(on(picture), "fighter", "sword").first("fighter").power("fighter", "knack", power)
}

#[test]
fn it_heals_a_dying_friend_and_not_an_unhurt_one() {
    let table = party(
        "RFg",
        "range = 'ranged 5', action = 'minor', usage = 'encounter', whom = 'allies', effect = ['heal surge']",
    );
    gives(&table.clone().with("ranger", "wounds = 32"), "", "fighter", "knack on ranger");
    never_gives(&table, "", "fighter", "knack");
}

#[test]
fn it_puts_a_burst_where_it_catches_enemies_and_no_friend() {
    let table =
        party("F....go. ......kR", "range = 'area burst 1 within 10', attack = '+5 vs AC', damage = 6");
    for played in each_level(&table.being("fighter", "immobilized"), "", "fighter") {
        played.expect(played.gave("knack at F"));
    }
}

#[test]
fn it_names_as_many_targets_as_it_may() {
    let table = party("gFo", "range = 'melee 1', targets = 2, attack = '+5 vs AC', damage = 5");
    gives(&table, "", "fighter", ", ");
}

#[test]
fn it_shields_itself_only_with_the_enemy_near() {
    let shield = "range = 'personal', action = 'minor', usage = 'encounter', effect = ['temporary 10']";
    gives(&party("Fg", shield), "", "fighter", "use knack");
    never_gives(&party("F........................g", shield), "", "fighter", "knack");
}

#[test]
fn it_teleports_to_where_it_cannot_walk() {
    let table = party(
        "F:::::::g",
        "range = 'personal', action = 'move', usage = 'encounter', effect = ['teleport 8']",
    );
    for played in each_level(&table, "", "fighter") {
        played.expect(played.orders[0] == "use knack" && played.gave("sword on goblin"));
    }
}

#[test]
fn it_grants_an_attack_to_a_friend_who_can_make_one() {
    let table = party("C..F..Rg", "range = 'ranged 5', whom = 'allies', effect = ['basic-attack']");
    gives(&table.being("fighter", "immobilized"), "", "fighter", "knack on ranger");
}

#[test]
fn it_sustains_its_zone() {
    let zone = "range = 'area burst 1 within 10', usage = 'daily', effect = [{ zone = { lasts = 'sustain minor', do = ['3'] } }]";
    let steps = "fighter: use knack at F1; fighter: end; goblin: end";
    gives(&party("F....g", zone), steps, "fighter", "sustain");
}

#[test]
fn it_pushes_an_enemy_into_a_fire() {
    let table = party("... Fg. ..^", "range = 'melee 1', attack = '+5 vs AC', hit = ['push 1']").d20(&[15]);
    gives(&table, "fighter: use knack on goblin", "fighter", "move C3");
}

#[test]
fn it_interrupts_a_hit() {
    let ward = "range = 'personal', action = 'interrupt', usage = 'encounter', triggers = ['hit'], effect = ['+4 defenses']";
    gives(
        &party("Fg", ward).first("goblin").d20(&[11]),
        "goblin: use claw on fighter",
        "fighter",
        "use knack",
    );
}

#[test]
fn it_saves_healing_for_the_hurt_even_if_a_bonus_comes_with_it() {
    let rally = "range = 'close 5', action = 'minor', usage = 'encounter', whom = 'party', effect = ['heal surge', '+2 attack']";
    never_gives(&party("RFg", rally), "", "fighter", "knack");
    gives(&party("RFg", rally).with("ranger", "wounds = 20"), "", "fighter", "knack on ranger");
}

#[test]
fn it_raises_its_defense_only_if_that_makes_the_hit_miss() {
    let ward = "range = 'personal', action = 'interrupt', usage = 'encounter', triggers = ['hit'], effect = ['+4 defenses']";
    let table = party("Fg", ward).first("goblin");
    gives(&table.clone().d20(&[13]), "goblin: use claw on fighter", "fighter", "knack");
    never_gives(&table.d20(&[14]), "goblin: use claw on fighter", "fighter", "knack");
}

#[test]
fn with_more_than_eight_attacks_it_uses_the_best_wherever_that_is_listed() {
    for best in [0, 7, 8, 11] {
        let add_attack = |table: Table, n| {
            table.attack(
                "fighter",
                &format!("attack-{n}"),
                if n == best { "damage = 12" } else { "damage = 3" },
            )
        };
        let table = (0..12).fold(armed(on("Fg"), "fighter", ""), add_attack);
        gives(&table, "", "fighter", &format!("use attack-{best} on goblin"));
    }
}
