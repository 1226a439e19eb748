//! Whose turn ends an effect, and at which edge.

use crate::table::{Game, Table, on};

/// The order is fighter, ranger, goblin, orc. The fighter's sword slows for this long.
fn slowing(duration: &str) -> Table {
    on("Fg.o R...").power("fighter", "sword", &format!("condition = \"slowed ({duration})\"")).d20(&[10])
}

/// Ends turns until the goblin has no conditions, and returns who is then asked, and in which round.
fn freed(game: &mut Game) -> String {
    loop {
        let state = game.fight.state();
        let asked = state["waiting"]["creature"].as_str().unwrap();
        if state["creatures"]["goblin"]["conditions"].as_array().unwrap().is_empty() {
            return format!("{asked} {}", state["round"]);
        }
        game.then(&format!("{asked}: end"));
    }
}

#[test]
fn an_effect_made_on_its_users_turn_ends_at_the_edge_that_it_names() {
    for (duration, moment) in [
        ("until start of target's next turn", "goblin 1"),
        ("until end of target's next turn", "orc 1"),
        ("until start of user's next turn", "fighter 2"),
        ("until end of user's next turn", "ranger 2"),
    ] {
        assert_eq!(freed(&mut slowing(duration).play("fighter: use sword on goblin")), moment, "{duration}");
    }
}

#[test]
fn for_one_made_on_its_targets_turn_that_turn_is_not_the_next() {
    for (duration, moment) in [
        ("until start of user's next turn", "fighter 2"),
        ("until end of user's next turn", "ranger 2"),
        ("until start of target's next turn", "goblin 2"),
        ("until end of target's next turn", "orc 2"),
    ] {
        let mut game = slowing(duration).start();
        game.until("goblin").then("move C1; fighter: use sword on goblin; ranger: pass");
        assert_eq!(freed(&mut game), moment, "{duration}");
    }
}

#[test]
fn what_waits_for_a_dead_users_turn_ends_when_that_turn_would_have_come() {
    for duration in ["until start of user's next turn", "until end of user's next turn", "sustain minor"] {
        let mut game = slowing(duration).power("goblin", "claw", "hit = ['slain']").d20(&[10]).start();
        game.then("fighter: use sword on goblin").until("goblin").then("use claw on fighter");
        assert_eq!(freed(&mut game), "ranger 2", "{duration}");
    }
}

#[test]
fn a_harmful_effect_lasts_until_the_delayed_turn_ends() {
    let mut game = slowing("until end of target's next turn").play("fighter: use sword on goblin");
    game.until("goblin").then("delay; orc: end").is("goblin", "slowed").then("goblin: end").is("goblin", "");
}

#[test]
fn gaining_it_again_renews_it() {
    let mut game = slowing("until end of user's next turn").d20(&[10]).play("fighter: use sword on goblin");
    game.until("fighter").then("use sword on goblin");
    assert_eq!(freed(&mut game), "ranger 3");
}

#[test]
fn a_condition_with_no_duration_lasts_the_fight() {
    on("Fg")
        .power("fighter", "sword", "condition = 'slowed'")
        .d20(&[10])
        .play("fighter: use sword on goblin")
        .until("fighter")
        .until("fighter")
        .is("goblin", "slowed");
}

#[test]
fn a_sustained_effect_ends_with_the_first_later_turn_in_which_it_is_not_sustained() {
    let mut game = slowing("sustain minor").play("fighter: use sword on goblin");
    game.refuses("sustain", "nothing to sustain").until("fighter").then("sustain");
    assert_eq!(freed(&mut game), "ranger 3");
}

#[test]
fn sustaining_costs_the_action_that_the_power_names() {
    slowing("sustain standard")
        .play("fighter: use sword on goblin")
        .until("fighter")
        .then("sustain")
        .refuses("use sword on goblin", "no standard action");
}
