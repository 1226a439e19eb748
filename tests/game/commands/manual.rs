//! The commands in the manual and in `--help`, run as they are written.

use std::process::Stdio;
use std::{fs, io};

use super::program::*;
use crate::files::project_files;

/// What stands for each word that the manual leaves to its reader.
const PLACEHOLDERS: [(&str, &str); 3] = [("SCENARIO", "crossroads"), ("RULES", "skirmish"), ("N", "1")];
const MOST_FIGHTS: u32 = 200;

/// A command's words as a shell would part them, up to a comment or a pipe.
fn words(line: &str) -> Vec<&str> {
    let parted = line.split('"').enumerate().flat_map(|(index, piece)| match index % 2 {
        0 => piece.split_whitespace().collect(),
        _ => vec![piece],
    });
    let filled = |word| PLACEHOLDERS.iter().find(|pair| pair.0 == word).map_or(word, |pair| pair.1);
    parted.take_while(|word| !["#", "|"].contains(word)).map(filled).collect()
}

/// A batch that would take minutes is cut to two fights.
fn shorten(arguments: &mut Vec<&str>) {
    let at = arguments.iter().position(|&word| word == "--fights");
    let is_small = at.is_some_and(|at| arguments[at + 1].parse::<u32>().unwrap() <= MOST_FIGHTS);
    let is_long = match arguments.first() {
        Some(&"sim") => !is_small || arguments.contains(&"--ai"),
        command => command == Some(&"findings"),
    };
    match at {
        Some(at) if is_long => arguments[at + 1] = "2",
        None if is_long => arguments.extend(["--fights", "2"]),
        _ => {}
    }
}

/// Runs a line if it is one of the game's commands, and tells whether it was.
fn obey(line: &str, folder: &Folder) -> bool {
    let words = words(line);
    let (["nearmiss", arguments @ ..] | ["cargo", "run", "--no-default-features", "--", arguments @ ..]) =
        &words[..]
    else {
        return false;
    };
    let (mut arguments, output) = match arguments {
        [arguments @ .., ">", file] => (arguments.to_vec(), Some(file)),
        _ => (arguments.to_vec(), None),
    };
    // The gallery's own tests draw a recording, which is slow.
    if cfg!(feature = "gui") && arguments.contains(&"--record") {
        return false;
    }
    shorten(&mut arguments);
    let ran = folder.program().args(&arguments).stdin(Stdio::null()).output().unwrap();
    let error = String::from_utf8_lossy(&ran.stderr);
    // One that opens the window has had its flags and files accepted by the time that it finds there is none.
    let wants_window =
        ran.status.code() == Some(1) && (error.contains("display") || error.contains("no window"));
    assert!(ran.status.success() || wants_window, "{line}\n{error}");
    output.into_iter().for_each(|file| fs::write(folder.path().join(file), &ran.stdout).unwrap());
    true
}

/// The file that a paragraph names last, as in "Save this as `bog.toml`:".
fn file_named(prose: &str) -> Option<&str> {
    let paragraph = prose.trim_end().rsplit("\n\n").next()?;
    let is_file =
        |name: &&str| name.contains('.') && name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
    paragraph.split('`').skip(1).step_by(2).filter(is_file).last()
}

#[test]
fn every_command_in_the_manual_works_after_those_above_it() {
    let mut commands = 0;
    for (_, page) in [project_files("docs", "md"), project_files("", "md")].concat() {
        let (folder, pieces) = (Folder::new(), page.split("```").collect::<Vec<_>>());
        for [prose, block] in pieces.as_chunks().0 {
            match (block.split_once('\n').unwrap(), file_named(prose)) {
                (("sh", lines), _) => commands += lines.lines().filter(|line| obey(line, &folder)).count(),
                ((_, text), Some(file)) => fs::write(folder.path().join(file), text).unwrap(),
                _ => {}
            }
        }
    }
    assert!(commands >= 10, "only {commands} were found");
}

fn command_names() -> Vec<String> {
    let help = Folder::new().run("--help").ok();
    let list = help.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap();
    let names = list
        .lines()
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next());
    let names: Vec<String> = names.filter(|&name| name != "help").map(String::from).collect();
    assert!(names.len() >= 14, "{names:?}");
    names
}

#[test]
fn every_command_has_examples_in_its_help_and_they_work() {
    for name in command_names().into_iter().chain([String::new()]) {
        let folder = Folder::new();
        let help = folder.run(&format!("{name} --help")).ok();
        let (_, examples) =
            help.split_once("Examples:\n").unwrap_or_else(|| panic!("`{name}` has no examples"));
        assert_says(examples, &[&format!("nearmiss {name}")]);
        // What `import` reads comes from other tools.
        assert!(name == "import" || examples.lines().filter(|line| obey(line, &folder)).count() > 0);
    }
}

#[test]
fn the_manual_and_each_shells_completions_have_every_command() {
    let folder = Folder::new();
    let scripts = ["bash", "zsh", "fish", "PowerShell", "elvish"]
        .map(|shell| folder.run(&format!("completions {shell}")).ok());
    for name in command_names() {
        assert_says(include_str!("../../../docs/commands.md"), &[&format!("| `nearmiss {name}")]);
        scripts.iter().for_each(|script| assert_says(script, &[&name, "each-rule"]));
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = Folder::of(DUEL);
    folder.run("run fight.toml --replay seen.json").ok();
    for command in [
        "--help",
        "--version",
        "play fight.toml --text",
        "demo --list",
        "demo sweep --text",
        "run crossroads --json",
        "odds fight.toml ranger: use bow on goblin",
        "replay seen.json --text",
        "sim crossroads --fights 2",
        "sim crossroads --fights 2 --csv",
        "sim crossroads --fights 2 --json",
        "findings --fights 2",
        "generate",
        "check fight.toml",
        "list",
        "list campaign",
        "gauntlet --auto --ai heroes=random",
        "schema",
        "completions bash",
    ] {
        let (_, closed) = io::pipe().unwrap();
        let ran =
            folder.program().args(command.split(' ')).stdin(Stdio::null()).stdout(closed).output().unwrap();
        let said = String::from_utf8_lossy(&ran.stderr);
        let complaints = said.lines().filter(|line| !line.contains(" fights in ")).count();
        assert_eq!((ran.status.code(), complaints), (Some(0), 0), "{command}: {said}");
    }
}
