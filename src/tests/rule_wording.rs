//! Pins what the house rules say in the built-in demos: prompts, log lines, their styles, and labels in the odds.

use std::collections::BTreeSet;
use std::path::Path;
use std::{env, fs};

use crate::content::Scenario;
use crate::demo::Demo;
use crate::fight::{Fight, Summary};

/// Plays a script as players with real dice would, and keeps the prompts that a house rule has a part in.
fn play(scenario: &Scenario, classic: &Fight, said: &mut BTreeSet<String>) -> Fight {
    let mut fight = Fight::at_table(scenario, 0, true);
    let mut steps = scenario.script.iter().flat_map(|script| &script.steps);
    loop {
        if classic.engine.adopt(fight.engine.snapshot()).is_none() {
            said.extend(fight.prompt().map(|prompt| format!("prompt: {prompt}")));
        }
        if fight.enter_roll(None).is_err() {
            let Some(step) = steps.next() else { return fight };
            fight.obey(step.get_ref()).unwrap();
        }
    }
}

#[test]
fn the_house_rules_say_what_is_pinned() {
    let classic = Fight::new(&Scenario::load("crossroads").unwrap().with_rules("classic").unwrap(), 0);
    let mut said = BTreeSet::new();
    for (id, demo) in Demo::all() {
        let fight = play(&demo.shown().scenario, &classic, &mut said);
        for entry in fight.journal().iter().filter(|&entry| !classic.engine.knows_fact(&entry.into())) {
            let (name, cast) = (entry.name(), fight.cast());
            said.extend(entry.line(cast).map(|(tone, line)| format!("{name}: {tone:?}: {line}")));
            let odds = entry.omen(cast).map(|omen| (omen.text, cast.names(&omen.endangers)));
            said.extend(odds.map(|(text, endangered)| format!("{name}: odds: {text} [{endangered}]")));
        }
        let fired = Summary::of(fight.journal(), fight.cast()).fired;
        said.extend(fired.iter().map(|(rule, count)| format!("{rule} fires in {id}: {count}")));
    }
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pinned/house-rule-wording.txt");
    if env::var_os("REPIN").is_some() {
        fs::write(&path, said.iter().map(|line| format!("{line}\n")).collect::<String>()).unwrap();
    }
    let pinned: BTreeSet<String> = fs::read_to_string(path).unwrap().lines().map(String::from).collect();
    assert_eq!(&said - &pinned, &pinned - &said, "what is new, and what is gone");
}
