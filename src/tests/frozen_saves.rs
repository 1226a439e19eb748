//! Holds the frozen saves and replays against everything that can be stored.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde_json::Value;

use crate::ai::{Ai, Level};
use crate::content::Scenario;
use crate::engine::QuestionKind;
use crate::fight::{Contents, Envelope, FORMAT, Fight, Replay};
use crate::gauntlet::Gauntlet;
use crate::model::Order;
use crate::rules::prelude::*;
use crate::variants::movement::PhasePlace;

/// The kind of a stored thing, and its name.
type Names = BTreeSet<(String, String)>;

fn folder(format: u64) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/frozen/fights-{format}"))
}

fn samples() -> impl Iterator<Item = (PathBuf, Envelope)> {
    let files = (1..=FORMAT).flat_map(|format| fs::read_dir(folder(format))).flatten();
    files.map(|file| file.unwrap().path()).map(|path| (path.clone(), Envelope::open(&path).unwrap()))
}

fn names_in(stored: &Envelope) -> Names {
    let [state, journal] = ["state", "journal"].map(|key| stored.part::<Value>(key).unwrap());
    let items = |list: &Value| list.as_array().cloned().unwrap_or_default().into_iter();
    let keys = |map: &Value| map.as_object().cloned().unwrap_or_default().into_iter().map(|field| field.0);
    let name = |stored: &Value| stored["name"].as_str().unwrap().to_owned();
    (items(&state["stack"]).map(|frame| ("step", name(&frame[0]))))
        .chain(items(&journal).map(|fact| ("fact", name(&fact))))
        .chain(items(&state["entities"]).flat_map(|entity| keys(&entity[1])).map(|key| ("component", key)))
        .chain(keys(&state["resources"]).map(|key| ("resource", key)))
        .map(|(kind, name)| (kind.into(), name))
        .collect()
}

/// The path of something that `old` holds and `new` does not.
fn lost(old: &Value, new: &Value) -> Option<String> {
    match (old, new) {
        (Value::Object(old), Value::Object(_)) => {
            old.iter().find_map(|(key, old)| Some(format!("/{key}{}", lost(old, &new[key])?)))
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            (0..old.len()).find_map(|place| Some(format!("/{place}{}", lost(&old[place], &new[place])?)))
        }
        _ => (old != new).then(|| format!(": {old} became {new}")),
    }
}

/// Plays a scenario at random, and saves it between two steps wherever that would hold a name that is wanted.
fn freeze(scenario: &Scenario, wanted: &mut Names) {
    for seed in 0..50 {
        let (mut fight, mut ai) = (Fight::new(scenario, seed), Ai::new(Level::Random, seed));
        let mut bag = DiceBag::seeded(seed);
        while let Some(top) = fight.engine.flow.stack.last().filter(|_| !wanted.is_empty()).cloned() {
            let save = fight.save();
            let held = names_in(&Envelope::read("the sample", &save).unwrap());
            if let Some((kind, name)) = wanted.intersection(&held).next().cloned() {
                fs::write(folder(FORMAT).join(format!("save-{kind}-{name}.json")), save).unwrap();
                wanted.retain(|name| !held.contains(name));
            }
            match top.wait {
                Wait::Nothing => fight.engine.resolve(None, None),
                Wait::Roll(dice) => {
                    fight.engine.resolve(Some(Roll::of(&dice, bag.roll(&dice))), None);
                }
                Wait::Answer(_) => {
                    let order = ai.decide(&mut fight).unwrap();
                    let answer = fight.check(&order).unwrap();
                    fight.engine.resolve(None, Some(answer));
                }
            }
        }
    }
}

#[test]
fn every_name_that_can_be_stored_is_in_a_sample() {
    let scenario = Scenario::load("crossroads").unwrap().with_rules("as-written").unwrap();
    let fight = Fight::new(&scenario, 0);
    let registered: Names =
        fight.engine.stored_names().map(|(kind, name)| (kind.into(), name.into())).collect();
    let sampled: Names = samples().flat_map(|(_, stored)| names_in(&stored)).collect();
    let mut missing = &registered - &sampled;
    if let Ok(file) = env::var("FREEZE") {
        freeze(&Scenario::load(&file).unwrap(), &mut missing);
    }
    assert!(
        missing.is_empty(),
        "no sample holds {missing:?}; run this again with FREEZE set to a small scenario in which they come up"
    );
}

#[test]
fn every_sample_opens_and_is_stored_again_with_nothing_lost() {
    for (path, old) in samples() {
        let again = match old.contents {
            Contents::Save => Fight::unpack(&old).unwrap().save(),
            Contents::Replay => Replay::unpack(&old).unwrap().to_json(),
            Contents::Gauntlet | Contents::Medals => panic!("{} is not a fight", path.display()),
        };
        let new = Envelope::read("the copy", &again).unwrap();
        for key in ["scenario", "state", "dice", "journal"] {
            let [old, new] = [&old, &new].map(|stored| stored.part::<Value>(key).unwrap());
            assert_eq!(lost(&old, &new), None, "in the {key} of {}", path.display());
        }
    }
}

#[test]
fn every_saved_sample_plays_on_to_its_end() {
    for (path, stored) in samples().filter(|(_, stored)| stored.contents == Contents::Save) {
        let mut fight = Fight::unpack(&stored).unwrap();
        fight.advance();
        Ai::new(Level::Quick, 0).finish(&mut fight).unwrap();
        assert!(fight.outcome().is_some(), "{} is stuck", path.display());
    }
}

#[test]
fn a_save_from_any_format_in_the_middle_of_a_movement_phase_knows_the_order_of_moves() {
    let mut checked = 0;
    for (path, stored) in samples().filter(|(_, stored)| stored.contents == Contents::Save) {
        let mut fight = Fight::unpack(&stored).unwrap();
        fight.advance();
        let mut last = None;
        while let (board, Some(ask)) = fight.view()
            && ask.kind == QuestionKind::GroupMove
        {
            let entity = board.entity(ask.creature);
            let place = fight.world().get::<PhasePlace>(entity).copied();
            assert!(place > last, "{}", path.display());
            (last, checked) = (place, checked + 1);
            fight.give(&Order::Pass).unwrap();
        }
    }
    assert!(checked > 0);
}

#[test]
fn every_frozen_gauntlet_is_stored_again_with_nothing_lost() {
    for stage in ["recruit", "draft", "pick", "fight", "over"] {
        let old = Envelope::open(&folder(3).with_file_name(format!("gauntlet-3-{stage}.json"))).unwrap();
        let new = Envelope::read("the copy", &Gauntlet::unpack(&old).unwrap().to_json()).unwrap();
        let [old, new] = [old, new].map(|stored| stored.part("gauntlet").unwrap());
        assert_eq!(lost(&old, &new), None, "{stage}");
    }
}
