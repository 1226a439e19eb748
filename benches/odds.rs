//! How long exact odds take where they are hardest. The window works them out as the pointer moves.
//!
//! `cargo bench --no-default-features --bench odds`

use divan::{Bencher, black_box};
use nearmiss::{Command, Fight, Scenario};

const HERO: &str = r#"
rules = "as-written"
map = """
..............
..............
..............
..............
..............
"""

[script]
initiative = { hero = 30 }

[[creature]]
id = "hero"
kind = "hero"
at = "A3"
hp = 30
ac = 16
cha = 3

[[creature.power]]
id = "bow"
range = "ranged 15/30"
keywords = ["piercing"]
attack = "+7 vs AC"
damage = "1d10+4"

[[creature.power]]
id = "fireball"
range = "area burst 1 within 10"
keywords = ["spell"]
attack = "+5 vs Reflex"
damage = "3d6+4 fire"
half_on_miss = true
"#;

/// Times the odds of the hero's order, with a monster on each of these squares that it must be able to harm.
fn time_odds(bencher: Bencher, squares: &str, order: &str) {
    let monster =
        |at| format!("[[creature]]\nid = 'orc-{at}'\nkind = 'monster'\nat = '{at}'\nhp = 14\nac = 16\n");
    let monsters: Vec<String> = squares.split(' ').map(monster).collect();
    let scenario = Scenario::from_toml("bench", &format!("{HERO}{}", monsters.concat())).unwrap();
    let (mut fight, command): (_, Command) = (Fight::new(&scenario, 0), order.parse().unwrap());
    assert_eq!(
        fight.odds(&command).unwrap().affected().filter(|risk| risk.1.hit > 0.0).count(),
        monsters.len()
    );
    bencher.bench_local(|| fight.odds(black_box(&command)));
}

/// Four stand on the ray and eight beside it, so every miss may scatter and fly on.
#[divan::bench]
fn a_shot_into_a_crowd(bencher: Bencher) {
    time_odds(bencher, "f3 g3 i3 k3 f2 g2 h2 j2 f4 h4 i4 k4", "hero: use bow on orc-f3 aiming eye");
}

/// Nine rolls, of which the first may miscast.
#[divan::bench]
fn a_spell_burst_on_nine(bencher: Bencher) {
    time_odds(bencher, "f2 g2 h2 f3 g3 h3 f4 g4 h4", "hero: use fireball at G3");
}

fn main() {
    divan::main();
}
