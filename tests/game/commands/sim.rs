//! `nearmiss sim`.

use super::program::*;

fn sim(flags: &str) -> serde_json::Value {
    Folder::new().run(&format!("sim crossroads --json {flags}")).json().remove(0)
}

#[test]
fn a_batch_equals_its_seeds_run_singly() {
    let fights = (0..8).map(|seed| Folder::new().run(&format!("run crossroads --json --seed {seed}")).json());
    let (mut rolls, mut rounds, mut wins) = (0, 0, 0);
    for events in fights {
        rolls += events.iter().filter(|event| event["event"] == "attack_roll").count();
        rounds += events.last().unwrap()["round"].as_u64().unwrap();
        wins += usize::from(events.last().unwrap()["winner"] == "heroes");
    }
    let batch = sim("--fights 8 --threads 1");
    assert_eq!([&batch["fights"], &batch["attack_rolls"], &batch["wins"]["heroes"]], [8, rolls, wins]);
    assert_eq!(batch["mean_rounds"], rounds as f64 / 8.0);
}

#[test]
fn the_seed_decides_the_output_and_the_threads_do_not() {
    let one = sim("--fights 12 --seed 3 --threads 1");
    assert_eq!(one, sim("--fights 12 --seed 3 --threads 3"));
    assert_ne!(one["attack_rolls"], sim("--fights 12 --seed 4")["attack_rolls"]);
}

#[test]
fn a_rule_set_against_itself_comes_out_the_same() {
    let same = sim("--fights 6 --rules classic --against classic");
    assert_eq!(same["attack_rolls"], same["against"]["attack_rolls"]);
    let other = sim("--fights 6 --rules classic --against as-written");
    assert_ne!(other["attack_rolls"], other["against"]["attack_rolls"]);
}

#[test]
fn each_team_plays_at_its_own_level() {
    assert_eq!(sim("--fights 10 --ai heroes=random")["wins"]["monsters"], 10);
    assert_eq!(sim("--fights 10 --ai monsters=random")["wins"]["heroes"], 10);
}

#[test]
fn no_wins_is_not_called_impossible() {
    assert_says(&Folder::new().run("sim crossroads --fights 20").ok(), &["draw", "0% to 16%"]);
}

#[test]
fn a_batch_needs_a_fight_and_a_thread() {
    for flags in ["--fights 0", "--threads 0"] {
        assert_says(&Folder::new().run(&format!("sim crossroads {flags}")).refused(), &["1.."]);
    }
}
