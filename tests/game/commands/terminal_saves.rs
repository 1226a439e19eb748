//! A fight in the terminal outlasts any way of leaving it. Only on Unix can a test give the game another home.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use super::program::*;

/// Follows the advice that was printed on leaving, through a shell, and returns what that prints.
fn resume(folder: &Folder, exit_message: &str) -> String {
    let advice = exit_message.lines().find_map(|line| line.trim().strip_prefix("nearmiss "));
    let advice = advice.unwrap_or_else(|| panic!("nothing says how to go on:\n{exit_message}"));
    let (program, mut shell) = (folder.program(), Command::new("sh"));
    shell.args(["-c", &format!("\"$0\" {advice}")]).arg(program.get_program()).current_dir(folder.path());
    shell.envs(program.get_envs().filter_map(|(name, value)| Some((name, value?))));
    String::from_utf8(shell.output().unwrap().stdout).unwrap()
}

/// A game that has been given a move, and waits for the next order.
fn waiting(folder: &Folder, arguments: &[&str], square: &str) -> (Child, BufReader<ChildStdout>) {
    let mut program = folder.program();
    let mut game = program.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(game.stdin.as_ref().unwrap(), "move {square}").unwrap();
    let mut out = BufReader::new(game.stdout.take().unwrap());
    assert!(out.by_ref().lines().any(|line| line.unwrap().contains(&format!("walks to {square}"))));
    (game, out)
}

fn duel() -> Folder {
    Folder::of(duel_with("A duel", "Ann's duel"))
}

#[test]
fn quitting_or_running_out_of_input_says_how_to_go_on() {
    for typed in ["move B1\nquit\n", "move B1\n"] {
        let folder = duel();
        let exit_message = folder.run_with("play fight.toml --text", typed).ok();
        assert_says(&resume(&folder, &exit_message), &["from a save", "walks to B1", "Ranger's turn."]);
    }
}

#[test]
fn so_does_ctrl_c() {
    let folder = duel();
    let (mut game, mut out) = waiting(&folder, &["play", "fight.toml", "--text"], "B1");
    let (_keyboard, mut exit_message) = (game.stdin.take(), String::new());
    Command::new("sh").args(["-c", &format!("kill -INT {}", game.id())]).status().unwrap();
    out.read_to_string(&mut exit_message).unwrap();
    assert!(game.wait().unwrap().success());
    assert_says(&resume(&folder, &exit_message), &["walks to B1"]);
}

#[test]
fn two_terminals_that_go_on_with_one_autosave_keep_both_fights() {
    let folder = Folder::of(duel_with("steps =", "# "));
    let exit_message = folder.run_with("play fight.toml --text", "action-point\n").ok();
    let path = exit_message.rsplit("--load ").next().unwrap().trim().trim_matches('\'');
    let games =
        ["B1", "C1"].map(|square| (square, waiting(&folder, &["play", "--text", "--load", path], square)));
    for (square, (mut game, mut out)) in games {
        let mut exit_message = String::new();
        game.wait().unwrap();
        out.read_to_string(&mut exit_message).unwrap();
        assert_says(&resume(&folder, &exit_message), &[&format!("walks to {square}")]);
    }
}

#[test]
fn with_a_home_that_cannot_be_written_the_fight_is_kept_in_the_current_folder() {
    let folder = duel().with("home", "a file, where a folder should be");
    let exit_message = folder.run_with("play fight.toml --text", "move B1\n").ok();
    assert_says(&exit_message, &["nearmiss-data/autosaves"]);
    assert_says(&resume(&folder, &exit_message), &["walks to B1"]);
}

#[test]
fn a_fight_that_ends_leaves_a_replay() {
    let folder = Folder::of(duel_with("[15], d8 = [2] }", "[15, 15], d8 = [2, 8] }").replace("+4", "+12"));
    let exit_message = folder.run_with("play fight.toml --text", "action-point\nbow goblin\n").ok();
    assert_says(&exit_message, &["Victory goes to", "nearmiss replay "]);
    let replay =
        std::path::Path::new(exit_message.rsplit("replay ").next().unwrap().trim().trim_matches('\''));
    assert!(replay.is_file());
    assert_eq!(replay.parent().unwrap().with_file_name("autosaves").read_dir().unwrap().count(), 0);
}

#[test]
fn a_fight_that_nobody_has_played_leaves_no_file_and_names_its_seed() {
    let folder = duel();
    assert_says(&folder.run_with("play crossroads --text --seed 9", "quit\n").ok(), &["`--seed 9`"]);
    assert!(!folder.path().join("home").exists());
}
