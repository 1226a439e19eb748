//! The seven steps of one attack, with several rules at work in it.

use crate::table::on;

#[test]
fn everything_comes_in_its_order() {
    let game = on("Wo.g")
        .rules("line,miscasts,miss-reactions,initiative-slip")
        .power("wizard", "bolt", "half_on_miss = true, effect = ['slowed']")
        .power(
            "orc",
            "jeer",
            "range = 'personal', action = 'reaction', triggers = ['missed'], effect = ['temporary 1']",
        )
        .d20(&[2, 1, 10, 5])
        .dice(6, &[3, 4])
        .play("wizard: use bolt on orc; orc: use claw on wizard; use jeer");
    let events = game.events().map(|event| event["event"].as_str().unwrap().to_owned());
    let story: Vec<String> = events.skip_while(|name| name != "power").collect();
    assert_eq!(
        story.join(" "),
        "power opportunity_attack power attack_roll miscast attack_roll flies_on attack_roll damage damage \
         status miss_reaction damage power temporary_hp initiative"
    );
}

#[test]
fn the_whole_path_is_settled_before_any_of_it_lands() {
    on("F.o.g")
        .power("fighter", "bow", "targets = 2")
        .with("orc", "hp = 1")
        .d20(&[10, 10])
        .play("fighter: use bow on orc, goblin")
        .modifiers(&[0, -2])
        .hp("orc dead");
}

#[test]
fn damage_lands_in_the_order_rolled_with_strays_last() {
    on("R.go ..k.")
        .rules("line")
        .power("ranger", "bow", "targets = 2, damage = '1d6'")
        .d20(&[2, 15, 10])
        .dice(6, &[1, 6])
        .play("ranger: use bow on goblin, kobold")
        .hp("kobold 29, orc 24");
}

#[test]
fn secondary_attacks_come_before_the_effect_line_and_the_miscasts_damage_last() {
    on("W.o")
        .rules("miscasts")
        .power("wizard", "bolt", "hit = [{ attack = '+5 vs AC', hit = ['1'] }], effect = ['2']")
        .d20(&[1, 10])
        .dice(6, &[5, 5])
        .dice(10, &[1, 2])
        .play("wizard: use bolt on orc")
        .noted("damage.amount", "8, 1, 2, 3");
}

#[test]
fn an_interrupt_that_turns_a_hit_into_a_miss_lets_it_stray() {
    on("o.W.g")
        .rules("line")
        .first("orc")
        .power(
            "wizard",
            "ward",
            "range = 'personal', action = 'interrupt', triggers = ['hit'], effect = ['+4 AC']",
        )
        .d20(&[13, 10])
        .play("orc: use bow on wizard; wizard: use ward")
        .rolled("orc>wizard miss, stray>goblin hit");
}

#[test]
fn openings_come_before_ordinary_reactions() {
    on("Fo")
        .rules("openings")
        .first("orc")
        .attack("fighter", "riposte", "action = 'reaction', triggers = ['missed'], damage = 1")
        .d20(&[2])
        .play("orc: use claw on fighter")
        .asks("fighter: opening")
        .then("fighter: pass")
        .asks("fighter: reaction");
}

#[test]
fn the_fight_ends_only_once_the_action_is_resolved() {
    on("W.o")
        .rules("miscasts")
        .with("orc", "hp = 8")
        .with("wizard", "wounds = 25")
        .d20(&[1])
        .dice(6, &[6, 6])
        .dice(10, &[3, 3])
        .play("wizard: use bolt on orc")
        .hp("orc dead, wizard -1")
        .noted("end.winner", "null");
}

#[test]
fn between_heroes_the_rules_that_name_a_monster_are_idle() {
    on("FR")
        .rules("openings,miss-reactions,movement,player-rolls,unseen")
        .with("ranger", "team = 'rivals'")
        .being("ranger", "hidden")
        .d20(&[2, 10])
        .play("fighter: use sword on ranger; end; ranger: use sword on fighter")
        .hp("fighter 24")
        .asks("ranger: turn");
}
