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

#[test]
fn a_power_that_takes_no_action_is_used_by_a_stunned_creature_and_a_free_one_is_not() {
    let table = |action| {
        on("Fg").with("goblin", "wounds = 29").being("goblin", "stunned").attack(
            "goblin",
            "last-bite",
            &format!("action = '{action}', triggers = ['drops'], damage = 5"),
        )
    };
    table("none")
        .d20(&[10, 10])
        .play("fighter: use sword on goblin; goblin: use last-bite on fighter")
        .hp("fighter 25, goblin dead");
    table("free").d20(&[10]).play("fighter: use sword on goblin").hp("goblin dead");
}

#[test]
fn a_trait_that_answers_a_fall_knows_the_damage_and_may_need_a_roll() {
    let clings = "wounds = 29, trait = [{ id = 'cling', when = ['drops'], if = 'damage and not crit and not fire damage', \
                  do = [{ roll = 15, do = ['heal 5'] }] }]";
    let table = on("Fg").with("goblin", clings).attack("fighter", "torch", "damage = '3 fire'");
    let blows = [
        ("sword", &[10, 15][..], "5"),
        ("sword", &[10, 14], "dead"),
        ("sword", &[20], "dead"),
        ("torch", &[10], "dead"),
    ];
    for (power, rolls, left) in blows {
        table
            .clone()
            .d20(rolls)
            .play(&format!("fighter: use {power} on goblin"))
            .hp(&format!("goblin {left}"));
    }
}

#[test]
fn a_trait_sees_an_enemy_stand_up_or_spend_a_surge() {
    let table = on("Fg").with(
        "goblin",
        "trait = [{ id = 'spite', when = ['enemy-stands', 'enemy-spends-surge'], do = ['2'] }]",
    );
    table.clone().being("fighter", "prone").play("fighter: stand").hp("fighter 28");
    table.with("fighter", "wounds = 20").play("fighter: use second-wind").hp("fighter 15");
}

#[test]
fn a_bonus_to_saves_can_depend_on_the_power_that_is_saved_against() {
    let table = on("Fg").with("goblin", "trait = [{ id = 'brave', has = ['+5 saves if with fear'] }]");
    for (keyword, total) in [("fear", "13"), ("charm", "8")] {
        table
            .clone()
            .attack("fighter", "glare", &format!("keywords = ['{keyword}'], hit = ['dazed (save ends)']"))
            .d20(&[10, 8])
            .play("fighter: use glare on goblin; fighter: end; goblin: end")
            .noted("save.total", total);
    }
}
