//! The exact odds match the results of playing every face of every die through the whole engine.

use nearmiss::{Fight, Order};
use serde_json::Value;

use crate::table::{Table, on};

/// Dice that decide what else is rolled come first, so that few fights are played twice.
const DICE: [u16; 6] = [20, 6, 8, 10, 4, 2];
const SHOOT: &str = "fighter: use bow on goblin";
const SWING: &str = "fighter: use sword on goblin";
const CAST: &str = "fighter: use bolt on goblin";

/// A miscast table with every fate and every kind of blast, on dice small enough to enumerate.
const MISCASTS: &str = "miscast = [\
    { roll = '2', name = 'a', spell = 'fizzles', blasts = [{ center = 'user', do = ['felled'] }, \
      { center = 'user', within = 2, damage = '1d4' }] }, \
    { roll = '3-6', name = 'b', spell = 'fizzles', interrupt = true }, \
    { roll = '7', name = 'c', spell = 'misses' }, \
    { roll = '8-10', name = 'd', spell = 'twenty' }, \
    { roll = '11', name = 'e', spell = 'twenty', blasts = [{ center = 'target', damage = '1d4' }, \
      { center = 'target', within = 1, damage = '1d2' }] }, \
    { roll = '12', name = 'f', spell = 'all-twenties', blasts = [{ center = 'user', damage = '1d4' }] }]";

/// Gives the order, and answers whatever it leads to as the odds assume.
fn play(table: &Table, order: &str) -> Fight {
    let mut fight = Fight::new(&table.scenario(), 0);
    fight.obey(&order.parse().unwrap()).unwrap();
    while let Some(ask) = fight.question() {
        let answer = match &*ask.topic {
            "turn" => break,
            "sweep" => "clockwise",
            "telegraph" => "defend ac",
            _ => "pass",
        };
        fight.give(&answer.parse::<Order>().unwrap()).unwrap();
    }
    fight
}

/// Calls `visit` with each way that the dice can fall, and its chance. One spare face of each die is scripted. If a
/// spare is rolled, the fight is played again for each face of that die.
fn for_each_outcome(table: &Table, order: &str, chance: f64, visit: &mut impl FnMut(&mut Fight, f64)) {
    let mut fight = play(&DICE.iter().fold(table.clone(), |table, &sides| table.dice(sides, &[2])), order);
    let saved: Value = serde_json::from_str(&fight.save()).unwrap();
    let is_rolled = |sides: &u16| saved["dice"]["scripted"][sides.to_string()].as_array().unwrap().is_empty();
    let Some(sides) = DICE.into_iter().find(is_rolled) else { return visit(&mut fight, chance) };
    for face in 1..=sides {
        for_each_outcome(&table.clone().dice(sides, &[face]), order, chance / f64::from(sides), visit);
    }
}

/// Whether a creature was hit, crit and felled, and how much it lost, in one fight that began as `before`.
/// Secondary attacks are not counted as hits, so here they go against Will and deal cold damage.
fn outcome(id: &str, before: &Value, after: &Value, events: &[Value]) -> [f64; 4] {
    let hit = events.iter().any(|event| {
        event["event"] == "damage"
            && event["creature"] == id
            && event["types"] != "cold"
            && (event["cause"] == "hit" || event["cause"] == "stray")
    });
    let crit = events
        .iter()
        .any(|event| event["target"] == id && event["outcome"] == "crit" && event["versus"] != "Will");
    let [before, after] = [before, after].map(|state| &state["creatures"][id]);
    let [had, has] =
        [before, after].map(|own| own["hp"].as_f64().unwrap().max(0.0) + own["temp_hp"].as_f64().unwrap());
    let gained = events.iter().filter(|event| event["event"] == "temporary_hp" && event["creature"] == id);
    let gained: f64 = gained.map(|event| event["temporary"].as_f64().unwrap()).sum();
    [f64::from(hit), f64::from(crit), f64::from(has == 0.0), had + gained - has]
}

/// `affected` is everyone whom the order can harm, so that no comparison passes by being all zeros.
#[track_caller]
fn assert_exact(table: Table, order: &str, affected: &str) {
    let mut fight = Fight::new(&table.scenario(), 0);
    let (before, saved) = (fight.state(), fight.save());
    let odds = fight.odds(&order.parse().unwrap()).unwrap();
    assert!(fight.save() == saved, "the odds have changed the fight");
    let cast = fight.cast();
    let mut sums = vec![[0.0; 4]; cast.ids().count()];
    let mut predicted = ["miscast", "miss_reaction", "wound", "opening"].map(|name| (name, 0.0));
    for_each_outcome(&table, order, 1.0, &mut |played, chance| {
        let events: Vec<Value> = played.journal().iter().map(|entry| entry.to_json(cast)).collect();
        let after = played.state();
        for (creature, sums) in cast.ids().zip(&mut sums) {
            let outcome = outcome(&cast[creature].id, &before, &after, &events);
            sums.iter_mut().zip(outcome).for_each(|(sum, value)| *sum += chance * value);
        }
        for (name, count) in &mut predicted {
            *count += chance * events.iter().filter(|event| event["event"] == *name).count() as f64;
        }
    });
    for (creature, played) in cast.ids().zip(sums) {
        let risk = odds.on(creature);
        let shown = [risk.hit, risk.crit, risk.felled, risk.damage];
        let agree = shown.iter().zip(played).all(|(shown, played)| (shown - played).abs() < 1e-9);
        assert!(
            agree,
            "{}: hit, crit, felled and damage are shown as {shown:?}, and come to {played:?}",
            cast[creature].id
        );
    }
    let events = odds.to_json(cast)["events"].as_array().unwrap().clone();
    for (name, played) in predicted {
        let shown: f64 = events
            .iter()
            .filter(|event| event["event"] == name)
            .map(|event| event["chance"].as_f64().unwrap())
            .sum();
        assert!((shown - played).abs() < 1e-9, "{name} is shown as {shown}, and comes to {played}");
    }
    let mut ids: Vec<&str> = odds.affected().map(|(creature, _)| &*cast[creature].id).collect();
    ids.sort_unstable();
    assert_eq!(ids.join(" "), affected);
}

/// Only a 1 or a 2 misses, which keeps the number of fights small where each miss leads to more rolls.
fn sure(table: Table, power: &str) -> Table {
    table.power("fighter", power, "attack = '+12 vs AC'")
}

#[test]
fn damage_and_felling_through_resistance_temporary_hit_points_and_a_miss_line() {
    let table = on("Fg.o")
        .power("fighter", "sword", "damage = '1d8+2 fire', crit = '1d4', half_on_miss = true")
        .with("goblin", "hp = 5, temp_hp = 2, resist = { fire = 2 }");
    assert_exact(table, SWING, "goblin");
}

#[test]
fn a_shot_that_flies_on_past_a_minion_to_an_ally() {
    let table = on("F.goR").rules("line").with("orc", "rank = 'minion'").with("ranger", "wounds = 24");
    assert_exact(sure(table, "bow"), SHOOT, "goblin orc ranger");
}

#[test]
fn a_shot_that_scatters_at_each_miss_along_its_line() {
    let table = on("...#.. F.g.o. ..k..R").rules("line,scatter").with("kobold", "hp = 7");
    assert_exact(table.power("fighter", "bow", "attack = '+13 vs AC'"), SHOOT, "goblin kobold orc ranger");
}

#[test]
fn a_blind_shot() {
    let table = on("F.go").rules("flail").being("goblin", "invisible");
    assert_exact(sure(table, "bow"), SHOOT, "goblin orc");
}

#[test]
fn a_sweep() {
    assert_exact(sure(on("RFg").rules("sweep").first("fighter"), "sword"), SWING, "goblin ranger");
}

#[test]
fn a_sweep_that_stops_at_its_first_hit() {
    let table = on(".g. RFo").rules("sweep").options("sweep_stops_on_hit = true").first("fighter");
    assert_exact(sure(table, "sword"), SWING, "goblin orc ranger");
}

#[test]
fn a_weakened_burst_whose_striker_dice_go_to_the_first_hit() {
    let table = on("oFg")
        .being("fighter", "weakened")
        .with("fighter", "striker = { name = 'Edge', damage = '1d2' }")
        .attack("fighter", "roar", "range = 'close burst 1', attack = '-3 vs AC', damage = 8")
        .with("goblin", "hp = 5");
    assert_exact(table, "fighter: use roar", "goblin orc");
}

#[test]
fn a_miscast_with_its_blasts_and_its_stray() {
    // With no surge, a caster that it fells cannot get up again before the next question.
    let table = on("FR..go")
        .rules("miscasts,line")
        .file(MISCASTS)
        .with("fighter", "cha = 1, surges = 0")
        .with("goblin", "hp = 11");
    assert_exact(sure(table, "bolt"), CAST, "fighter goblin orc ranger");
}

#[test]
fn an_aim_that_slays_on_a_hard_hit() {
    assert_exact(on("Fg.o").rules("overkill"), "fighter: use sword on goblin aiming behead", "goblin");
}

#[test]
fn an_aim_that_an_elite_may_save_against() {
    let table = on("Fg.o")
        .rules("overkill")
        .options("overkill_saves = true, aim_penalty = 2")
        .with("goblin", "rank = 'elite'");
    assert_exact(table, "fighter: use sword on goblin aiming behead", "goblin");
}

#[test]
fn a_monsters_miss_that_leaves_an_opening() {
    assert_exact(on("gF").rules("openings").first("goblin"), "goblin: use claw on fighter", "fighter");
}

#[test]
fn a_charge_into_a_flank() {
    assert_exact(on("F..gR").with("goblin", "hp = 6"), "fighter: charge goblin", "goblin");
}

#[test]
fn a_telegraphed_attack_that_is_defended_and_strays() {
    let table = on("g.FR").rules("player-rolls,line").first("goblin").power(
        "goblin",
        "bow",
        "damage = '2d6', attack = '+12 vs AC'",
    );
    assert_exact(table, "goblin: use bow on fighter", "fighter ranger");
}

/// With no surge, a hero who is felled cannot get up again before the next question.
fn frail(picture: &str) -> Table {
    on(picture).rules("miss-reactions").first("fighter ranger").with("fighter", "wounds = 24, surges = 0")
}

#[test]
fn a_miss_reaction_that_may_fell_the_attacker() {
    let bands = "miss_reaction = [{ damage = '1d4+3' }, { margin = 5, damage = '1d8' }]";
    assert_exact(frail("Fg.R").with("goblin", bands), SWING, "fighter goblin");
}

#[test]
fn no_miss_reaction_from_a_monster_that_the_miss_has_killed_or_dazed() {
    let table = frail("Fg.R.o").with("goblin", "hp = 3");
    assert_exact(
        table.clone().power("fighter", "sword", "damage = '1d8', half_on_miss = true"),
        SWING,
        "fighter goblin",
    );
    assert_exact(table.power("fighter", "sword", "effect = ['dazed']"), SWING, "goblin");
}

#[test]
fn miss_reactions_from_those_who_survive_one_shared_roll() {
    let table = frail("oFg.R.k")
        .attack(
            "fighter",
            "roar",
            "range = 'close burst 1', attack = '+12 vs AC', damage = '1d4+3', half_on_miss = true",
        )
        .with("goblin", "hp = 3")
        .with("orc", "hp = 3");
    assert_exact(table, "fighter: use roar", "fighter goblin orc");
}

#[test]
fn temporary_hit_points_that_come_before_a_miss_reaction() {
    let table = frail("Fg.R").with("goblin", "miss_reaction = [{ damage = '1d8+3' }]");
    assert_exact(
        table.power("fighter", "sword", "effect = [{ to = 'user', do = ['temporary 3'] }]"),
        SWING,
        "fighter goblin",
    );
}

#[test]
fn secondary_attacks_with_advantage_from_an_earlier_effect_and_striker_dice_that_count_once() {
    let again = "{ attack = '+5 vs Will', hit = ['2 cold'] }";
    let table = on("Fg.o")
        .with("fighter", "striker = { name = 'Edge', damage = '1' }")
        .power("fighter", "flurry", &format!("range = 'melee 1', effect = ['prone', {again}, {again}]"))
        .with("goblin", "hp = 6");
    assert_exact(table, "fighter: use flurry on goblin", "goblin");
}

#[test]
fn a_secondary_attack_that_strays_only_if_its_target_has_survived() {
    let table = on("RFg.o")
        .rules("sweep")
        .first("fighter")
        .power(
            "fighter",
            "sword",
            "attack = '+13 vs AC', damage = '1d2', hit = [{ attack = '+13 vs Will', hit = ['3 cold'] }]",
        )
        .with("goblin", "hp = 2");
    assert_exact(table, SWING, "goblin ranger");
}

#[test]
fn a_secondary_attack_on_a_neighbor_and_damage_that_depends_on_being_bloodied() {
    let hit = "damage = '1d4', hit = [{ if = 'bloodied', do = ['2'] }, \
               { to = 'one of enemies within 1 of target', attack = '+5 vs Will', hit = ['1d2 cold'], miss = ['1 cold'] }]";
    assert_exact(
        on("Fgo").power("fighter", "sword", hit).with("goblin", "hp = 6").with("orc", "hp = 2"),
        SWING,
        "goblin orc",
    );
}

#[test]
fn damage_after_a_vulnerability_from_the_same_power() {
    assert_exact(on("Fg.o").power("fighter", "sword", "hit = ['vulnerable 5', '1']"), SWING, "goblin");
}

#[test]
fn an_aim_that_wounds_only_if_the_hit_does_not_kill() {
    let table =
        on("Fg.o").rules("overkill").power("fighter", "sword", "damage = '1d8'").with("goblin", "hp = 6");
    assert_exact(table, "fighter: use sword on goblin aiming lame", "goblin");
}

#[test]
fn a_coup_de_grace_whose_crit_dice_decide_whether_it_slays() {
    let table = on("Fg.o").being("goblin", "helpless").power("fighter", "sword", "damage = 12, crit = '1d4'");
    assert_exact(table, "fighter: coup-de-grace sword on goblin", "goblin");
}

#[test]
fn a_monsters_spell_that_the_defense_may_make_miscast() {
    let table = on("g..F.o").rules("player-rolls,miscasts").file(MISCASTS).first("goblin");
    assert_exact(table, "goblin: use bolt on fighter", "fighter goblin");
}

#[test]
fn three_shots_into_a_hundred_creatures_have_few_enough_ways_to_go() {
    let zombie = |n: u8| {
        format!("{{ id = 'z{n}', is = 'zombie', at = '{}{}' }}", char::from(b'D' + n / 10), n % 10 + 1)
    };
    let text = format!(
        "rules = 'skirmish'\nmap = \"{}\"\ncreature = [{{ id = 'r', is = 'ranger', level = 5, at = 'A6' }}, {}]",
        "..............\\n".repeat(10),
        (0..100).map(zombie).collect::<Vec<_>>().join(", ")
    );
    let mut fight = Fight::new(&nearmiss::Scenario::from_toml("crowd", &text).unwrap(), 0);
    let odds = fight.odds(&"r: use empty-quiver on z4, z5, z6".parse().unwrap()).unwrap();
    assert!(odds.on(fight.cast().find("z95").unwrap()).hit > 0.0, "a shot can fly right through");
}

#[test]
fn with_a_base_of_twelve_a_defense_succeeds_as_often_as_the_monster_would_miss() {
    let order = "goblin: use claw on fighter";
    // From where only a natural 1 misses to where only a natural 20 hits.
    for ac in [6, 8, 15, 24, 26] {
        let table = on("gF").first("goblin").with("fighter", &format!("ac = {ac}"));
        let defended = table.clone().rules("player-rolls").options("defense_dc_base = 12");
        let [rolled, defended] = [table, defended].map(|table| {
            let is_safe = |&face: &u16| {
                play(&table.clone().d20(&[face]), order).state()["creatures"]["fighter"]["hp"] == 30
            };
            (1..=20).filter(is_safe).count()
        });
        assert_eq!(
            [rolled, defended],
            [(ac - 6).clamp(1, 19); 2].map(|faces: i32| faces as usize),
            "AC {ac}"
        );
    }
}

#[test]
fn the_odds_count_a_traits_statuses_and_a_test_of_hits() {
    let traits =
        "trait = [{ id = 'bully', has = ['extra 1d4 if bloodied', 'crits on 18', '+1 attack if melee'] }]";
    assert_exact(on("Fg").with("fighter", traits).with("goblin", "wounds = 20"), SWING, "goblin");
    let on_a_hit = "effect = [{ if = '1 hits', do = ['1'] }]";
    assert_exact(on("Fg").power("fighter", "sword", on_a_hit), SWING, "goblin");
}
