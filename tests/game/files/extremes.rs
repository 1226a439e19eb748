//! What stands at a limit is accepted and played. What is one above it is refused.

use nearmiss::{Ai, Fight, Level, Scenario};

use crate::commands::program::*;

const DAMAGE: &str = "damage = \"1d8+4\"";

#[track_caller]
fn assert_limit(most: usize, make: impl Fn(usize) -> String, why: &str) {
    Folder::of(make(most)).run("run fight.toml --save saved.json").ok();
    assert_says(&Folder::of(make(most + 1)).run("check fight.toml").refused(), &["fight.toml:", why]);
}

fn duel_on(width: usize, height: usize) -> String {
    duel_with("........#\n..:.....#", &vec![".".repeat(width); height].join("\n"))
}

#[test]
fn a_map_may_be_256_squares_each_way() {
    assert_limit(256, |width| duel_on(width, 256), "256 by 256");
    assert_limit(256, |height| duel_on(9, height), "256 by 256");
}

#[test]
fn a_fight_may_have_250_creatures() {
    let extra = |row| format!("[[creature]]\nid = 'wolf-{row}'\nis = 'wolf'\nat = 'I{row}'\n");
    let crowd = |all: usize| {
        duel_on(9, 256).replace("[script]", &((3..=all).map(extra).collect::<String>() + "[script]"))
    };
    assert_limit(250, |all| crowd(all).replace("steps", "# steps").replace("dice =", "# dice ="), "1 to 250");
}

#[test]
fn a_file_may_be_16_megabytes() {
    let padded = |bytes: usize| "rules = []\n#".to_owned() + &" ".repeat(bytes - 12);
    Folder::of(padded(16 << 20)).run("check fight.toml").ok();
    assert_says(&Folder::of(padded((16 << 20) + 1)).run("check fight.toml").refused(), &["at most 16 MB"]);
}

#[test]
fn a_roll_may_be_100_dice_of_1000_sides() {
    assert_limit(100, |dice| duel_with("1d8+4", &format!("{dice}d1000")), "100 dice");
    assert_limit(1_000, |sides| duel_with("1d8+4", &format!("100d{sides}")), "1000 sides");
}

#[test]
fn effects_may_be_nested_16_deep() {
    let nested = |depth| {
        let line = "{ if = 'nearest', do = [".repeat(depth) + "'3'" + &"] }".repeat(depth);
        duel_with(DAMAGE, &format!("hit = [{line}]"))
    };
    assert_limit(16, nested, "16 deep");
    let folder = Folder::of(nested(16));
    assert_says(&folder.run("run fight.toml --save saved.json").ok(), &["takes 3 damage"]);
    folder.run("check saved.json").ok();
}

/// The duel before its first shot, against a goblin that only the largest rolls can fell.
fn giant_duel(line: &str) -> Folder {
    let duel = duel_with(DAMAGE, line).replace("at = \"E2\"", "at = \"E2\"\nhp = 100000");
    Folder::of(&duel[..duel.find("[script]").unwrap()])
}

#[test]
fn the_largest_roll_has_exact_odds() {
    let odds =
        giant_duel("damage = '100d1000'").run("odds fight.toml ranger: use bow on goblin --json").json();
    let expected = 0.65 * 50_050.0 + 0.05 * 100_000.0;
    assert!((odds[0]["damage"]["goblin"].as_f64().unwrap() - expected).abs() < 1e-3);
    assert_eq!(odds[0]["felled"]["goblin"], 0.05);
}

#[test]
fn two_such_rolls_are_too_many_for_odds_but_are_played_by_every_ai() {
    let folder = giant_duel("hit = ['100d1000', '99d1000 fire']");
    let refusal = folder.run("odds fight.toml ranger: use bow on goblin").refused();
    assert_says(&refusal, &["too complex for exact odds", "nearmiss sim"]);
    for level in ["random", "quick", "smart", "deep"] {
        assert_says(&folder.run(&format!("run fight.toml --seed 1 --ai heroes={level}")).ok(), &["Victory"]);
    }
}

/// Every number as far from zero as a file allows. `±` stands for the sign under test.
const EXTREME: &str = r#"
rules = "as-written"
hazard = "100d1000+100000"
map = """
.^....
..^...
......
"""
options = { aim_penalty = ±32767, defense_dc_base = ±32767 }
situation = [{ margin_at_least = -2147483648, margin_at_most = 2147483647, strays = true, reach = ±32767, range = ±32767 }]
miscast = [{ roll = "2-12", name = "Pop", spell = "misses", blasts = [{ center = "user", within = 255, damage = "±100000" }] }]
script.initiative = { giant = ±100000 }

[[creature]]
id = "giant"
kind = "hero"
at = "A1"
level = 100
hp = 100000
hp_per_level = 1000
temp_hp = 100000
ac = ±100000
speed = 100
surges = 100
initiative = ±100000
cha = ±100000
regeneration = 100000
resist = { cold = 100000 }
vulnerable = { fire = 100000 }
skills = { stealth = ±100000, athletics = ±100000, strength = ±100000, perception = ±100000 }
striker = { name = "more", damage = "±100000" }
aura = [{ id = "awe", size = 255, grants = ["±100000 attack", "±100000 speed", "±100000 damage", "±100000 saves"] }]
relentless = [{ when = "turn-end", target = "adjacent-enemies", damage = "100000 fire" }]
miss_reaction = [{ margin = 100000, damage = "100000" }]

[[creature.power]]
id = "blow"
range = "melee 256"
basic = true
targets = 20
attack = "±100000 vs AC"
crit = "±100000"
defend = { will = ±100000 }
hit = ["1d4±100000 fire", "ongoing 100000", "±100000 defenses", "push 256", "grabbed"]
miss = ["half damage", "vulnerable 100000", "temporary 100000"]

[[creature.power]]
id = "bolt"
range = "ranged 256"
keywords = ["spell"]
attack = "strength ±100000 vs Will"
effect = ["100000 fire", { to = "user", do = ["heal surge + 100000", "teleport 256", "±100000 damage"] }]

[[creature]]
id = "twin"
is = "giant"
kind = "monster"
level = 0
at = "D2"
"#;

#[test]
fn no_number_that_a_file_can_hold_overflows() {
    let places = EXTREME.matches('±').count();
    for seed in 0..12_u64 {
        let sign = |place: usize| match seed {
            0 | 1 => seed == 0,
            _ => (seed * 2_654_435_761 * (place as u64 + 1)) >> 11 & 1 == 0,
        };
        let text = (0..places).fold(EXTREME.to_owned(), |text, place| {
            text.replacen('±', if sign(place) { "+" } else { "-" }, 1)
        });
        let scenario = Scenario::from_toml("extreme", &text).unwrap_or_else(|error| panic!("{error}"));
        let mut fight = Fight::new(&scenario, seed);
        let mut ai = Ai::new([Level::Random, Level::Quick, Level::Smart][seed as usize % 3], seed);
        for _ in 0..25 {
            let Some(order) = ai.decide(&mut fight) else { break };
            fight.give(&order).unwrap();
            fight = Fight::restore(&fight.save()).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        }
        assert!(fight.log().count() > 3, "seed {seed}");
    }
}
