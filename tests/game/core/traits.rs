//! Traits, tests and the statuses that depend on them.

use crate::table::on;

#[test]
fn a_traits_status_counts_only_while_its_test_passes() {
    let table = on("Fg")
        .with("fighter", "trait = [{ id = 'bully', has = ['+2 attack if bloodied', 'extra 3 if melee'] }]");
    table.clone().d20(&[10]).play("fighter: use sword on goblin").modifiers(&[0]).hp("goblin 21");
    table
        .with("goblin", "wounds = 15")
        .d20(&[8])
        .play("fighter: use sword on goblin")
        .modifiers(&[2])
        .hp("goblin 6");
}

#[test]
fn a_trait_is_set_off_by_its_event_and_costs_no_action() {
    let table =
        on("Fg").with("goblin", "trait = [{ id = 'spines', when = ['hit'], if = 'melee', do = ['2'] }]");
    table
        .clone()
        .d20(&[10])
        .play("fighter: use sword on goblin")
        .hp("fighter 28, goblin 24")
        .noted("trait.creature", "goblin");
    table.d20(&[9]).play("fighter: use sword on goblin").never("trait");
}

#[test]
fn a_creature_answers_its_own_fall_before_it_dies() {
    on("Fg")
        .with("goblin", "wounds = 29")
        .attack("goblin", "last-bite", "action = 'free', triggers = ['drops'], damage = 5")
        .d20(&[10, 10])
        .play("fighter: use sword on goblin; goblin: use last-bite on fighter")
        .hp("fighter 25, goblin dead");
}

#[test]
fn a_power_is_refused_unless_its_user_and_its_target_pass_their_tests() {
    let table = on("Fg").attack("fighter", "stomp", "only = 'prone', damage = 9");
    table.clone().start().refuses("fighter: use stomp on goblin", "only if the target is prone");
    table.clone().being("goblin", "prone").d20(&[10]).play("fighter: use stomp on goblin").hp("goblin 21");
    table
        .power("fighter", "sword", "requires = 'user bloodied'")
        .start()
        .refuses("fighter: use sword on goblin", "is bloodied");
}

#[test]
fn a_form_replaces_the_last_and_decides_which_powers_work() {
    on("Fg")
        .with("fighter", "tags = ['human-form']")
        .power("fighter", "sword", "requires = 'user in human form'")
        .power("fighter", "howl", "range = 'personal', action = 'minor', effect = ['in wolf form']")
        .power("fighter", "rise", "range = 'personal', action = 'minor', effect = ['in human form']")
        .d20(&[10])
        .play("fighter: use howl")
        .refuses("use sword on goblin", "in human form")
        .then("use rise; use sword on goblin")
        .hp("goblin 24");
}

#[test]
fn a_creature_may_adapt_to_the_damage_that_it_has_taken() {
    on("FRg")
        .attack("fighter", "spark", "range = 'ranged 5', damage = '6 fire'")
        .attack("ranger", "torch", "damage = '6 fire'")
        .power("goblin", "harden", "range = 'personal', action = 'free', triggers = ['damaged'], usage = 'encounter', effect = ['adapt 5']")
        .d20(&[15, 15])
        .play("fighter: use spark on goblin; goblin: use harden; fighter: end; ranger: use torch on goblin")
        .hp("goblin 23");
}

#[test]
fn a_zone_gives_its_statuses_to_those_inside() {
    let gloom = "range = 'close burst 1', action = 'minor', \
                 effect = [{ zone = { lasts = 'whole fight', grants = ['invisible if not source'] } }]";
    on("F..g")
        .first("goblin")
        .power("goblin", "gloom", gloom)
        .d20(&[15])
        .play("goblin: use gloom; end; fighter: use bow on goblin")
        .modifiers(&[-5]);
}

#[test]
fn a_status_with_a_test_can_keep_a_creature_from_an_opportunity_attack() {
    for status in ["cannot make opportunity attacks if tagged fighter", "blinded if tagged fighter"] {
        let table = on(".Fg .R.").with("goblin", &format!("trait = [{{ id = 'wary', has = ['{status}'] }}]"));
        table.play("fighter: move A1; end; ranger: move A2").asks("goblin: opportunity-attack");
    }
}

#[test]
fn an_interrupt_catches_an_enemy_that_passes_by_before_it_leaves() {
    on("F.... ..g..")
        .without("goblin", "claw")
        .attack(
            "goblin",
            "trip",
            "action = 'interrupt', triggers = ['enemy-leaves'], requires = 'adjacent', hit = ['prone']",
        )
        .d20(&[10])
        .play("fighter: move E1; goblin: use trip on fighter")
        .at("fighter", "B1");
}
