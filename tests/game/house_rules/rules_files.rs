//! Rules as data: presets, a table's own miscasts, aims and special situations.

use std::fs;

use nearmiss::Fight;
use serde_json::Value;

use crate::table::{Table, on};

const SWING: &str = "fighter: use sword on goblin";
const SHOOT: &str = "fighter: use bow on goblin";

fn situated(picture: &str, rules: &str, situations: &str) -> Table {
    on(picture).rules(rules).file(&format!("situation = [{situations}]"))
}

fn rules_of(table: &Table, rules: &str) -> Value {
    let saved = Fight::new(&table.scenario().with_rules(rules).unwrap(), 0).save();
    serde_json::from_str::<Value>(&saved).unwrap()["scenario"]["rules"].take()
}

#[test]
fn classic_has_no_switch_and_as_written_all_thirteen_with_default_options() {
    let table = on("Fg").rules("line").options("aim_penalty = 3");
    let [classic, written] = ["classic", "as-written"].map(|preset| rules_of(&table, preset));
    assert_eq!([&classic, &written].map(|rules| rules["switches"].as_array().unwrap().len()), [0, 13]);
    assert_eq!(written["options"], rules_of(&on("Fg"), "line")["options"]);
}

#[test]
fn a_scenario_may_change_one_option_of_a_preset() {
    on("Fg")
        .rules("skirmish")
        .options("aim_penalty = 4")
        .d20(&[19])
        .play("fighter: use sword on goblin aiming lame")
        .modifiers(&[-4])
        .is("goblin", "prone slowed");
}

#[test]
fn a_rules_file_carries_switches_options_and_a_miscast_table() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ours.toml");
    let text = "rules = ['miscasts', 'line']\noptions = { line_before_target = true }\nmiscast = [\n\
                { roll = '2-11', name = 'Hiccup', spell = 'misses', blasts = [{ center = 'user', do = ['dazed'] }] },\n\
                { roll = '12', name = 'Luck', spell = 'twenty' }]";
    fs::write(&path, text).unwrap();
    on("FC.g")
        .d20(&[1, 10])
        .dice(6, &[1, 1])
        .start_with(|scenario| Fight::new(&scenario.with_rules(path.to_str().unwrap()).unwrap(), 0))
        .then("fighter: use bolt on goblin")
        .noted("miscast.row", "Hiccup")
        .hp("cleric 22")
        .is("fighter", "dazed");
}

#[test]
fn a_table_may_add_an_aim_that_destroys_an_aura() {
    on("Fg")
        .rules("overkill")
        .file(
            "aim = [{ id = 'horn', anatomy = 'horn', wound = { name = 'hornless', do = ['loses dread'] } }]",
        )
        .with("goblin", "anatomy = ['horn'], aura = [{ id = 'dread', size = 1, grants = ['-2 attack'] }]")
        .d20(&[17, 10])
        .play("fighter: use sword on goblin aiming horn; action-point; use sword on goblin")
        .modifiers(&[-2, 0]);
}

#[test]
fn a_situation_forces_a_stray_with_no_switch_on() {
    situated("oFg", "classic", "{ keywords = ['slashing'], strays = true }")
        .d20(&[2, 10])
        .play(SWING)
        .hp("orc 24");
    situated("F.go", "classic", "{ strays = true }").d20(&[2, 10]).play(SHOOT).hp("orc 23");
}

#[test]
fn a_situation_forbids_a_stray_of_any_kind() {
    situated("F.go", "line,scatter", "{ attack = 'ranged', strays = false }").d20(&[2]).play(SHOOT).hp("");
}

#[test]
fn a_situation_applies_only_when_all_its_tests_are_met() {
    let tests = [
        ("attack = 'ranged'", "attack = 'melee'"),
        ("keywords = ['piercing']", "keywords = ['spell']"),
        ("attacker = ['slowed']", "attacker = ['dazed']"),
        ("target = ['weakened']", "target = ['slowed']"),
        ("advantage = false", "advantage = true"),
        ("long_range = false", "long_range = true"),
        ("margin_at_least = 4", "margin_at_least = 5"),
        ("margin_at_most = 4", "margin_at_most = 3"),
    ];
    let table = |test: &str| {
        let table = situated("F.go", "classic", &format!("{{ {test}, strays = true }}"));
        table.being("fighter", "slowed").being("goblin", "weakened").d20(&[6])
    };
    for (met, unmet) in tests {
        table(met).d20(&[10]).play(SHOOT).hp("orc 23");
        table(unmet).play(SHOOT).hp("");
    }
}

#[test]
fn a_situation_outranks_combat_advantage_and_flailing() {
    situated("oFgC", "sweep", "{ advantage = true, strays = true }").d20(&[2, 10]).play(SWING).hp("orc 24");
    situated("oFg", "flail", "{ strays = false }").being("fighter", "blinded").d20(&[2]).play(SWING).hp("");
}

#[test]
fn a_later_situation_outranks_an_earlier_one() {
    situated("oFg", "sweep", "{ strays = true }, { strays = false }").d20(&[2]).play(SWING).hp("");
    situated("oFg", "sweep", "{ strays = false }, { strays = true }").d20(&[2, 10]).play(SWING).hp("orc 24");
}

#[test]
fn a_situation_changes_reach_or_range() {
    situated("o.Fg", "sweep", "{ reach = 1 }").d20(&[2, 10]).play(SWING).hp("orc 24");
    situated("F.gok", "line", "{ range = -17 }")
        .d20(&[2, 2])
        .play(SHOOT)
        .noted("attack_roll.target", "goblin, orc");
}
