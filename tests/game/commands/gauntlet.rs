//! `nearmiss gauntlet`, by the AI and in the terminal.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use super::program::*;

const START: &str = "gauntlet --text --seed 7 --party fighter,ranger,cleric,wizard";

#[test]
fn the_ai_plays_the_same_run_from_the_same_seed_and_saves_nothing() {
    let folder = Folder::new();
    let run = |seed| {
        folder
            .run(&format!("gauntlet --auto --json --seed {seed} --ai heroes=quick --ai monsters=quick"))
            .json()
    };
    let events = run(7);
    assert_eq!(events, run(7));
    assert_ne!(events[0], run(8)[0]);
    let (last, of_kind) =
        (events.last().unwrap(), |kind: &'static str| events.iter().filter(move |it| it["event"] == kind));
    let drafted: Vec<_> = of_kind("draft").map(|draft| draft["took"].clone()).collect();
    assert_eq!(
        (&last["event"], &last["seed"], &last["rules"]),
        (&"run".into(), &7.into(), &drafted.clone().into())
    );
    assert_eq!(
        drafted.iter().map(ToString::to_string).collect::<BTreeSet<_>>().len(),
        of_kind("fight").count()
    );
    assert_eq!(last["fights_won"], of_kind("fight").filter(|fight| fight["won"] == true).count());
    assert_eq!(last["won"], last["fights_won"] == 7);
    assert!(!folder.path().join("home").exists());
}

#[test]
fn random_orders_lose() {
    for seed in 0..5 {
        let events = Folder::new()
            .run(&format!("gauntlet --auto --json --seed {seed} --ai heroes=random --ai monsters=quick"))
            .json();
        assert_eq!(events.last().unwrap()["won"], false);
    }
}

#[test]
fn bad_flags_and_files_say_what_to_do() {
    let folder = Folder::of(DUEL).with("run.json", include_str!("../../frozen/gauntlet-3-draft.json"));
    folder.run("run fight.toml --save save.json").ok();
    for (command, advice) in [
        ("gauntlet --auto --party fighter,rogue", "4 different heroes"),
        ("gauntlet --auto --party fighter,rogue,Rogue,cleric", "4 different heroes"),
        ("gauntlet --auto --party fighter,rouge,wizard,cleric", "did you mean `rogue`"),
        ("gauntlet --auto --ai heros=smart", "did you mean `heroes`"),
        ("gauntlet --text --continue", "no unfinished gauntlet"),
        ("gauntlet --text --load save.json", "nearmiss play --load"),
        ("play --text --load run.json", "nearmiss gauntlet --load"),
        ("replay --text run.json", "nearmiss gauntlet --load"),
    ] {
        assert_says(&folder.run(command).refused(), &[advice]);
    }
}

#[test]
fn the_terminal_asks_for_a_party_and_takes_choices_by_number_or_name() {
    let typed =
        "fighter rogue\nhalberdier, rogue, captain and sorcerer\n9\nrest\nhint\n1\nmap 2\nsurge rogue\n2\n";
    let told = Folder::new().run_with("gauntlet --text --seed 7 --players 2", typed).ok();
    let refusals = ["4 different heroes", "from 1 to 3", "Nobody needs a rest", "That hero is unhurt"];
    assert_says(&told, &refusals);
    assert_says(
        &told,
        &["The AI would type", "% to win", "Halberdier rolls initiative", "[Player ", "--load"],
    );
}

/// Types each line at a prompt, and kills the game at the next one.
fn kill_after(folder: &Folder, command: &str, lines: &[&str]) {
    let mut program = folder.program();
    let mut game =
        program.args(command.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) = (game.stdin.take().unwrap(), BufReader::new(game.stdout.take().unwrap()));
    let mut await_prompt = || {
        let mut read = Vec::new();
        while !read.ends_with(b"\n>") {
            assert!(output.read_until(b'>', &mut read).unwrap() > 0, "the game has ended");
        }
    };
    for line in lines {
        await_prompt();
        writeln!(input, "{line}").unwrap();
    }
    await_prompt();
    game.kill().unwrap();
    game.wait().unwrap();
}

#[test]
fn a_run_that_is_killed_after_every_line_goes_as_one_that_is_not() {
    let (lines, file) = (
        ["2", "1", "end", "end", "end", "pass", "end", "pass", "end"],
        "home/nearmiss/gauntlets/Gauntlet 7.json",
    );
    let (straight, killed) = (Folder::new(), Folder::new());
    kill_after(&straight, START, &lines);
    kill_after(&killed, START, &[]);
    lines.iter().for_each(|line| kill_after(&killed, "gauntlet --text --continue", &[line]));
    assert_says(&straight.read(file), &["attack_roll"]);
    assert!(killed.read(file) == straight.read(file));
}

#[test]
fn a_lost_run_tells_its_story_and_moves_to_the_finished_ones() {
    let folder = Folder::new();
    let told = folder.run_with(START, format!("1\n2\n{}", "end\npass\n".repeat(400))).ok();
    assert_says(&told, &["The run ended in fight 1 of 7", "Score: 0, on seed 7", "finished-gauntlets"]);
    assert_says(&folder.run("gauntlet --text --continue").refused(), &["no unfinished gauntlet"]);
}

#[test]
fn gauntlets_of_format_3_open_whole_at_every_stage() {
    let samples = [
        (
            include_str!("../../frozen/gauntlet-3-draft.json"),
            "1\n1\n",
            &["Draft a rule", "rolls initiative"][..],
        ),
        (
            include_str!("../../frozen/gauntlet-3-pick.json"),
            "rest\n2\n",
            &["Before fight 3", "(spent)", "rolls initiative"],
        ),
        (include_str!("../../frozen/gauntlet-3-recruit.json"), "1\n", &["Take a recruit", "Draft a rule"]),
        (include_str!("../../frozen/gauntlet-3-fight.json"), "map\n", &["Round 2", "The gauntlet is saved"]),
        (include_str!("../../frozen/gauntlet-3-over.json"), "", &["came through all 7 fights", "Victory: "]),
    ];
    for (sample, typed, expected) in samples {
        let folder = Folder::new().with("run.json", sample);
        assert_says(&folder.run("check run.json").ok(), &["a gauntlet of seed"]);
        assert_says(&folder.run_with("gauntlet --text --load run.json", typed).ok(), expected);
        assert_eq!(folder.read("run.json"), sample);
    }
}
