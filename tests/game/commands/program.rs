//! The `nearmiss` program, run in a folder of its own and with no display.

use std::time::Duration;
use std::{fs, process};

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

/// A ranger shoots a goblin, and hits for 6.
pub const DUEL: &str = r#"name = "A duel"
rules = ["line", "scatter"]
map = """
........#
..:.....#
"""

[options]
sweep_stops_on_hit = true

[[creature]]
id = "ranger"
kind = "hero"
at = "A2"
hp = 30
ac = 15

[[creature.power]]
id = "bow"
range = "ranged 10/20"
attack = "+7 vs AC"
damage = "1d8+4"

[[creature]]
id = "goblin"
is = "goblin-archer"
at = "E2"

[script]
initiative = { ranger = 18, goblin = 9 }
dice = { d20 = [15], d8 = [2] }
steps = ["ranger: use bow on goblin"]
"#;

/// The duel with one piece of its text replaced.
pub fn duel_with(old: &str, new: &str) -> String {
    assert!(DUEL.contains(old), "the duel has no {old}");
    DUEL.replacen(old, new, 1)
}

pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder that holds `fight.toml`.
    pub fn of(contents: impl AsRef<[u8]>) -> Self {
        Self::new().with("fight.toml", contents)
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn path(&self) -> &std::path::Path {
        self.0.path()
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    /// The program, to start here. The user's folder is `own` and their home is `home`, in this one.
    pub fn program(&self) -> process::Command {
        let mut program = process::Command::new(env!("CARGO_BIN_EXE_nearmiss"));
        program.current_dir(self.path()).env("NEARMISS_CONTENT", self.path().join("own"));
        program.envs(["HOME", "XDG_DATA_HOME"].map(|name| (name, self.path().join("home"))));
        program.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        program
    }

    /// Runs it with these arguments, which are parted by spaces.
    pub fn run(&self, arguments: &str) -> Ran {
        self.run_with(arguments, "")
    }

    pub fn run_with(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Ran {
        let output = Command::from_std(self.program())
            .args(arguments.split_whitespace())
            .timeout(Duration::from_secs(120))
            .write_stdin(input)
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Ran {
    /// Its output, given that it succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, Some(0), "{}", self.err);
        self.out
    }

    /// Its error, given that it refused its input.
    #[track_caller]
    pub fn refused(self) -> String {
        assert_eq!(self.code, Some(2), "{self:?}");
        self.err
    }

    #[track_caller]
    pub fn json(self) -> Vec<Value> {
        assert!(!self.out.is_empty(), "{self:?}");
        self.ok().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

#[track_caller]
pub fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(!phrase.is_empty() && text.contains(phrase), "there is no {phrase:?} in:\n{text}");
    }
}
