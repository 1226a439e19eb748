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
    assert_eq!(same["measures"], same["against"]["measures"]);
    assert_says(same["sentence"].as_str().unwrap(), &["No difference was found"]);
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
    assert_says(
        &Folder::new().run("sim crossroads --fights 20").ok(),
        &["A draw", "none (in under 16.11% of fights)", "quick AI"],
    );
}

#[test]
fn a_batch_needs_a_fight_and_a_thread() {
    for flags in ["--fights 0", "--threads 0"] {
        assert_says(&Folder::new().run(&format!("sim crossroads {flags}")).refused(), &["1.."]);
    }
}

/// Each side has one blow that kills on a 10 or more. Ann always strikes first.
const ONE_BLOW: &str = r#"
map = ".."
creature = [
  { id = "ann", name = "=1+1", kind = "monster", team = "west", at = "A1", hp = 5, ac = 15, initiative = 40, power = [{ id = "axe", range = "melee 1", attack = "+5 vs AC", damage = 9 }] },
  { id = "bob", name = "<b>", kind = "monster", team = "east", at = "B1", hp = 5, ac = 15, power = [{ id = "axe", range = "melee 1", attack = "+5 vs AC", damage = 9 }] },
]"#;

fn holds(figure: &serde_json::Value, truth: f64) -> bool {
    (figure["low"].as_f64().unwrap()..=figure["high"].as_f64().unwrap()).contains(&truth)
}

#[test]
fn a_one_blow_duel_matches_its_exact_odds() {
    let folder = Folder::of(ONE_BLOW);
    let hit =
        folder.run("odds fight.toml ann: use axe on bob --json").json()[0]["felled"]["bob"].as_f64().unwrap();
    let measures = folder.run("sim fight.toml --fights 4000 --json").json().remove(0)["measures"].take();
    let both_miss = (1.0 - hit) * (1.0 - hit);
    assert!(holds(&measures["wins"]["west"], hit / (1.0 - both_miss)), "{}", measures["wins"]);
    assert!(holds(&measures["rounds"], 1.0 / (1.0 - both_miss)), "{}", measures["rounds"]);
    let sum = |key: &str| measures[key]["sum"].as_u64().unwrap();
    assert_eq!(sum("dice"), sum("attack_rolls") + 2 * 4000, "a die for each attack, and two for initiative");
    assert_eq!(measures["damage"]["hit"]["sum"], 9 * 4000);
}

#[test]
fn a_mirror_match_is_even() {
    let mirror = Folder::of(include_str!("../../../benches/scenarios/mirror.toml"));
    let wins = mirror.run("sim fight.toml --fights 400 --json").json().remove(0)["measures"]["wins"].take();
    assert!(holds(&wins["west"], 0.5) && holds(&wins["east"], 0.5), "{wins}");
}

#[test]
fn the_halves_of_a_split_batch_add_up_to_the_whole() {
    let [whole, first, second] = ["--fights 10", "--fights 4", "--fights 6 --first-fight 4"].map(sim);
    for figure in
        ["/measures/dice/sum", "/measures/rounds/sum_of_squares", "/measures/fired/line/sum", "/wins/heroes"]
    {
        let [whole, first, second] =
            [&whole, &first, &second].map(|batch| batch.pointer(figure).unwrap().as_u64().unwrap());
        assert_eq!(whole, first + second, "{figure}");
    }
}

#[test]
fn the_best_and_worst_seeds_play_those_fights() {
    let batch = sim("--fights 120 --seed 2");
    for (kind, winner) in [("best", "heroes"), ("worst", "monsters")] {
        let events =
            Folder::new().run(&format!("run crossroads --json --seed {}", batch["seeds"][kind])).json();
        assert_eq!(events.last().unwrap()["winner"], winner);
    }
}

#[test]
fn each_rule_ranks_all_thirteen_by_with_minus_without_whichever_way_it_was_toggled() {
    let overkill = |rules: &str| {
        let ranked = sim(&format!("--fights 6 --each-rule --rules {rules}"))["each_rule"].take();
        let sizes: Vec<f64> = ranked
            .as_array()
            .unwrap()
            .iter()
            .map(|rule| rule["differences"]["wins"]["heroes"]["mean"].as_f64().unwrap().abs())
            .collect();
        assert!(sizes.len() == 13 && sizes.is_sorted_by(|a, b| a >= b));
        ranked.as_array().unwrap().iter().find(|rule| rule["rule"] == "overkill").unwrap()["differences"]["dice"].clone()
    };
    let turned_on = overkill("line");
    assert_eq!(turned_on, overkill("line,overkill"));
    assert_ne!(turned_on["sum_of_squares"], 0);
}

#[test]
fn names_stay_text_in_html_and_csv() {
    let folder = Folder::of(ONE_BLOW);
    let sheet = folder.run("sim fight.toml --fights 5 --against line --html page.html --csv").ok();
    assert!(sheet.contains(",'=1+1,") && !sheet.contains(",=1+1"), "{sheet}");
    let page = folder.read("page.html");
    assert!(page.contains("&lt;b&gt;") && !page.contains("<b>") && page.contains("<svg"));
    assert!(!page.contains("src=") && !page.contains("href="), "the page must need nothing else");
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupt_prints_a_shorter_batch() {
    use std::process::{Command, Stdio};
    let folder = Folder::new();
    let running = (folder.program())
        .args(["sim", "crossroads", "--json", "--fights", "4000000"])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    // Its workers start only once it is listening for the signal.
    let threads = || std::fs::read_dir(format!("/proc/{}/task", running.id())).unwrap().count();
    while threads() < 3 {
        std::thread::yield_now();
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", running.id())]).status().unwrap();
    let cut: serde_json::Value = serde_json::from_slice(&running.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(cut["interrupted"], true);
    assert_eq!(cut["measures"], sim(&format!("--fights {}", cut["fights"]))["measures"]);
}

#[test]
fn the_findings_have_a_row_for_each_switch() {
    let page = Folder::new().run("findings --fights 2").ok();
    for rule in Folder::new().run("list rules --json").json() {
        assert_says(&page, &[&format!("| `{}` |", rule["id"].as_str().unwrap())]);
    }
}

#[test]
fn damage_that_never_came_up_is_allowed_a_whole_blow() {
    // Bob strikes only if Ann's first blow misses, and then hits only on a 20.
    let rare = ONE_BLOW
        .replacen("+5 vs AC", "+50 vs AC", 1)
        .replace(r#""+5 vs AC", damage = 9"#, r#""-50 vs AC", damage = 900"#);
    let batch = Folder::of(rare).run("sim fight.toml --fights 20 --json").json().remove(0);
    let dealt = &batch["measures"]["dealt"]["bob"];
    assert!(dealt["sum"] == 0 && holds(dealt, 900.0 / 400.0), "{dealt}");
}

#[test]
fn a_verdict_names_the_creatures_whose_abilities_were_not_played() {
    let fight = "map = '....'\ncreature = [{ id = 'fighter', is = 'fighter', at = 'A1' },\n\
                 { id = 'wisp', kind = 'monster', hp = 9, ac = 12, at = 'D1', notes = ['It glows.', 'It hums.'] }]";
    let folder = Folder::new().with("fight.toml", fight);
    for command in ["sim fight.toml --fights 4", "balance fight.toml --out fair.toml"] {
        assert_says(&folder.run(command).ok(), &["were not played: Wisp (2)"]);
    }
    let named = Folder::new()
        .with("fight.toml", fight.replace("It glows", "Glow: it does").replace("It hums", "Hum (minor)"));
    assert_says(&named.run("sim fight.toml --fights 4").ok(), &["were not played: Wisp (Glow, Hum)"]);
}
