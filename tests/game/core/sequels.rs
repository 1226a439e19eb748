//! What follows from a status: failed saves, aftereffects, and what its bearer does.

use crate::table::{Game, on};

/// The fighter hits the goblin with this effect, and ends its turn.
fn struck(effect: &str, rolls: &[u16]) -> Game {
    let table = on("Fg..").power("fighter", "sword", &format!("hit = [{effect}]"));
    table.d20(&[10]).d20(rolls).play("fighter: use sword on goblin; end")
}

#[test]
fn a_failed_save_may_worsen_a_status_or_hurt() {
    let worsening = "{ do = ['slowed (save ends)'], worsens = ['immobilized (save ends)'] }";
    struck(worsening, &[9]).then("goblin: end").is("goblin", "immobilized");
    struck(worsening, &[10]).then("goblin: end").is("goblin", "");
    struck("{ do = ['slowed (save ends)'], fails = ['3'] }", &[9])
        .then("goblin: end")
        .is("goblin", "slowed")
        .hp("goblin 21");
}

#[test]
fn an_aftereffect_waits_for_the_status_to_end() {
    let effect = "{ do = ['slowed (save ends)'], after = ['3'] }";
    struck(effect, &[9]).then("goblin: end").hp("goblin 24");
    struck(effect, &[10]).then("goblin: end").is("goblin", "").hp("goblin 21");
}

#[test]
fn a_status_may_punish_what_its_bearer_does() {
    let hex = |when| format!("{{ do = ['under hex (save ends)'], when = ['{when}'], then = ['3'] }}");
    struck(&hex("ends-move"), &[]).then("goblin: shift C1").hp("goblin 21");
    struck(&hex("attacks"), &[]).then("goblin: shift C1").hp("goblin 24");
    struck(&hex("attacks"), &[10]).then("goblin: use claw on fighter").hp("fighter 26, goblin 21");
}
