//! A rule from outside the crate gets all that a built-in one has. The list of rules belongs to the process, so
//! this runs itself as `examples/house_rule.rs`.

#[path = "../examples/house_rule.rs"]
mod example;

use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use assert_cmd::Command;
use nearmiss::rule::HouseRule;
use nearmiss::{BadRule, add_rules};
use serde_json::Value;

/// The fighter misses by 6, and the d6 shows 3.
const DUEL: &str = r#"
    map = ".."
    creature = [
      { id = "ann", kind = "hero", at = "A1", hp = 20, ac = 15, power = [{ id = "axe", range = "melee 1", attack = "+5 vs AC", damage = 4 }] },
      { id = "orc", kind = "monster", at = "B1", hp = 20, ac = 15 },
    ]
    [script]
    initiative = { ann = 2, orc = 1 }
    dice = { d20 = [4], d6 = [3] }
    steps = ["ann: use axe on orc"]"#;
const FALLS: &str = "Ann stumbles and falls.";

fn run(mut program: Command, folder: &Path, line: &str) -> Result<String, String> {
    program.current_dir(folder).env("HOME", folder).env_remove("XDG_DATA_HOME");
    let output = program.args(line.split('|')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[track_caller]
fn assert_has(text: String, wanted: &str) {
    assert!(text.contains(wanted), "no `{wanted}` in:\n{text}");
}

fn main() -> ExitCode {
    if env::var_os("RUN_EXAMPLE").is_some() {
        return example::main();
    }
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let plain = |line: &str| run(Command::new(env!("CARGO_BIN_EXE_nearmiss")), folder.path(), line);
    let own = |line: &str| {
        let mut program = Command::new(env::current_exe().unwrap());
        program.env("RUN_EXAMPLE", "1");
        run(program, folder.path(), line)
    };
    write("duel.toml", DUEL);

    // A switch.
    assert_has(own("list|rules").unwrap(), "Whoever misses badly may fall prone.");
    assert_has(own("run|duel.toml|--rules|line,stumble").unwrap(), FALLS);
    assert!(!own("run|duel.toml|--rules|line").unwrap().contains(FALLS));
    assert_has(plain("run|duel.toml|--rules|stumble").unwrap_err(), "unknown rule `stumble`");

    // Options, in files and in the schema.
    for (margin, falls) in [(6, true), (7, false)] {
        write("rules.toml", &format!("rules = ['stumble']\noptions.stumble_margin = {margin}"));
        assert_eq!(own("run|duel.toml|--rules|rules.toml").unwrap().contains(FALLS), falls);
    }
    write("typo.toml", "options.stumble_margn = 2");
    assert_has(own("check|typo.toml").unwrap_err(), "did you mean `stumble_margin`?");
    assert_has(own("schema|rules").unwrap(), "How far short the attack must fall.");

    // Saves. One that does not use the rule still opens in the plain game.
    own("run|duel.toml|--rules|stumble|--save|with.json").unwrap();
    own("run|duel.toml|--save|without.json").unwrap();
    assert_has(own("replay|with.json|--text").unwrap(), FALLS);
    assert_has(own("check|with.json").unwrap(), "with.json");
    assert_has(plain("check|with.json").unwrap_err(), "needs the house rule `stumble`");
    plain("check|without.json").unwrap();

    // Odds: a 5 or less on the d20, and then half the faces of the d6.
    write("before.toml", DUEL.split("dice =").next().unwrap());
    let odds = own("odds|before.toml|ann: use axe on orc|--rules|stumble|--json").unwrap();
    assert_eq!(odds.parse::<Value>().unwrap()["events"][0]["chance"], 0.125);

    // The lab.
    let lab = own("sim|crossroads|--rules|stumble|--fights|4|--seed|1|--json").unwrap();
    assert!(lab.parse::<Value>().unwrap()["measures"]["fired"]["stumble"]["sum"].as_u64() > Some(0));
    assert_has(own("sim|crossroads|--rules|classic|--each-rule|--fights|2").unwrap(), "\nstumble ");

    // The list takes only sound rules, and only once.
    let named = |name| add_rules(&[HouseRule::new(name, example::stumbles)]);
    assert!(matches!(named("Big Rule"), Err(BadRule::Name(_))));
    assert!(matches!(named("sweep"), Err(BadRule::Taken("sweep"))));
    assert!(matches!((named("trip"), named("slip")), (Ok(()), Err(BadRule::TooLate))));
    ExitCode::SUCCESS
}
