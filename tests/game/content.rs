//! The built-in heroes, monsters and scenarios, and the skirmishes that are made of them.

use std::collections::BTreeSet;

use nearmiss::{Ai, Fight, Level, Scenario};
use toml::{Table, Value};

use crate::commands::program::*;
use crate::files::project_files;
use crate::referee::play_out;

fn bestiary() -> Vec<Value> {
    let files =
        project_files("assets/creatures", "toml").into_iter().map(|(_, text)| text.parse::<Table>().unwrap());
    files.flat_map(|file| file["creature"].as_array().unwrap().clone()).collect()
}

fn text<'a>(table: &'a Value, key: &str) -> &'a str {
    table.get(key).and_then(Value::as_str).unwrap_or_default()
}

fn powers(creature: &Value) -> &[Value] {
    creature.get("power").and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

fn heroes() -> Vec<String> {
    let playable = |creature: &Value| text(creature, "kind") == "hero" && creature.get("role").is_some();
    bestiary().into_iter().filter(playable).map(|hero| text(&hero, "id").to_owned()).collect()
}

fn generate(flags: &str) -> String {
    Folder::new().run(&format!("generate {flags}")).ok()
}

#[test]
fn every_monster_has_its_own_miss_reaction_anatomy_tells_and_figure() {
    let mut reactions = BTreeSet::new();
    for monster in bestiary().iter().filter(|creature| text(creature, "kind") == "monster") {
        let id = text(monster, "id");
        assert!(reactions.insert(monster["miss_reaction"].to_string()), "{id} reacts like another");
        assert!(monster.get("anatomy").is_some() && monster.get("role").is_some(), "{id}");
        let mut attacks = powers(monster).iter().filter(|power| power.get("attack").is_some());
        assert!(attacks.all(|attack| attack.get("tell").is_some()), "{id} has an attack with no tell");
        assert!(std::path::Path::new(&format!("assets/figures/{id}.svg")).exists(), "{id} has no figure");
    }
    assert!(reactions.len() >= 30);
}

#[test]
fn a_hero_grows_with_level() {
    let sheet = |level| {
        let scenario = Scenario::from_toml(
            "grown",
            &generate(&format!("--party fighter --level {level} --xp 100 --seed 1")),
        )
        .unwrap();
        let fight = Fight::new(&scenario, 0);
        let sheet = &fight.cast()[fight.cast().find("fighter").unwrap()];
        (sheet.max_hp, sheet.power_ids().count())
    };
    let [(first_hp, first_powers), (fifth_hp, fifth_powers)] = [1, 5].map(sheet);
    assert_eq!((fifth_hp - first_hp, fifth_powers - first_powers), (4 * 6, 3));
}

#[test]
fn levels_add_to_attacks_defenses_and_damage_unless_the_entry_says_otherwise() {
    let base = "[[creature]]\nid = 'rat'\nkind = 'monster'\nrole = 'brute'\nhp = 30\nac = 12\n\
                power = [{ id = 'bite', range = 'melee 1', attack = '+5 vs AC', damage = '3' }]";
    let fight = "include = ['rats.toml']\nmap = '..'\ncreature = [\n\
                 { id = 'big', is = 'rat', level = 5, at = 'A1', team = 'a' },\n\
                 { id = 'odd', is = 'rat', level = 3, hp = 99, at = 'B1' }]\n\
                 [script]\ninitiative = { big = 2, odd = 1 }\ndice = { d20 = [10] }\nsteps = ['big: use bite on odd']";
    let events = Folder::of(fight).with("rats.toml", base).run("run fight.toml --json").json();
    let roll = events.iter().find(|event| event["event"] == "attack_roll").unwrap();
    assert_eq!([&roll["total"], &roll["defense"]], [10 + 5 + 4, 12 + 2]);
    let creatures = &events.last().unwrap()["creatures"];
    assert_eq!([&creatures["big"]["hp"], &creatures["odd"]["hp"]], [30 + 40, 99 - 5]);
}

#[test]
fn the_largest_skirmish_fits_on_every_map_but_the_gorge_which_takes_a_usual_one() {
    let in_the_gorge = generate("--monsters ogre,wolf,wolf,skeleton,skeleton --map goat-track");
    assert!(Scenario::from_toml("the gorge", &in_the_gorge).is_ok());
    let (party, foes) =
        (heroes()[..6].join(","), ["ogre", "wraith", "wolf", "wolf", "skeleton"].repeat(4).join(","));
    let scenarios = Folder::new().run("list scenarios --json").json();
    let maps = scenarios.iter().map(|scenario| format!("--map {}", scenario["id"].as_str().unwrap()));
    for map in
        maps.filter(|map| map != "--map goat-track").chain((0..12).map(|seed| format!("--seed {seed}")))
    {
        let text = generate(&format!("--party {party} --monsters {foes} {map}"));
        assert_eq!(Fight::new(&Scenario::from_toml(&map, &text).unwrap(), 0).cast().ids().count(), 26);
    }
}

#[test]
fn a_drawn_encounter_spends_most_of_its_budget_and_no_more() {
    for (seed, xp) in (0..12).zip([300, 500, 900, 2000].into_iter().cycle()) {
        let text = generate(&format!("--level 3 --xp {xp} --seed {seed}"));
        let worth: u32 = text.split("worth ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
        assert!((xp * 3 / 4..=xp).contains(&worth), "{worth} of {xp}");
    }
    assert_ne!(
        generate("--seed 5 --xp 400").lines().skip(1).collect::<Vec<_>>(),
        generate("--seed 6 --xp 400").lines().skip(1).collect::<Vec<_>>()
    );
}

#[test]
fn a_lurker_that_starts_hidden_keeps_its_own_conditions() {
    assert_says(&generate("--monsters wraith"), &[r#"conditions = ["insubstantial", "hidden"]"#]);
}

#[test]
fn a_skirmish_that_cannot_be_made_says_why() {
    for (flags, advice) in [
        ("--party figther", "did you mean `fighter`"),
        ("--monsters fighter", "unknown monster"),
        ("--map crossroad", "did you mean `crossroads`"),
        ("--difficulty dedly", "did you mean `deadly`"),
        ("--difficulty hard --xp 400", "cannot be used with"),
        ("--xp 3", "allow at least"),
        ("--rules lien", "did you mean `line`"),
    ] {
        assert_says(&Folder::new().run(&format!("generate {flags}")).refused(), &[advice]);
    }
}

#[test]
fn every_scenario_plays_to_its_end() {
    for scenario in Folder::new().run("list scenarios --json").json() {
        let scenario = Scenario::load(scenario["id"].as_str().unwrap()).unwrap();
        play_out(&mut Fight::new(&scenario, 1), Level::Quick, 1, |_, _| {});
    }
}

/// What shows that each switch has fired.
fn switch_behind(event: &serde_json::Value) -> Option<&'static str> {
    Some(match event["event"].as_str()? {
        "flail" => "flail",
        "flies_on" => "line",
        "scatter" => "scatter",
        "sweep" => "sweep",
        "opening" => "openings",
        "miss_reaction" => "miss-reactions",
        "power" if !event["aim"].is_null() => "overkill",
        "relentless" => "ongoing",
        "movement_phase" => "movement",
        "initiative" if event["keep"] == "lower" => "initiative-slip",
        "defense_roll" => "player-rolls",
        "unseen" => "unseen",
        "miscast" => "miscasts",
        _ => return None,
    })
}

#[test]
fn over_generated_encounters_every_power_is_used_and_every_switch_fires() {
    let bestiary = bestiary();
    let own = |creature: &Value| {
        let id = text(creature, "id").to_owned();
        powers(creature).iter().map(|power| (id.clone(), text(power, "id").to_owned())).collect::<Vec<_>>()
    };
    // The pilgrim is in no party, and so in no generated encounter.
    let mut unused: BTreeSet<_> =
        bestiary.iter().filter(|creature| creature.get("role").is_some()).flat_map(own).collect();
    let (heroes, mut fired) = (heroes(), BTreeSet::new());
    for seed in 0..600 {
        if unused.is_empty() && fired.len() == 13 {
            return;
        }
        let (level, party) =
            (1 + seed % 5, [0, 1, 3, 6].map(|step| &*heroes[(seed / 5 + step) % heroes.len()]).join(","));
        // As written, a solo is often beheaded before it has shown all that it can do.
        let rules = if seed % 3 == 0 { "as-written" } else { "skirmish" };
        let flags = format!(
            "--party {party} --level {level} --xp {} --rules {rules} --seed {seed}",
            400 + 300 * level
        );
        let mut fight = Fight::new(&Scenario::from_toml(&flags, &generate(&flags)).unwrap(), seed as u64);
        Ai::new(Level::Quick, 0).finish(&mut fight).unwrap();

        for event in fight.journal().iter().map(|entry| entry.to_json(fight.cast())) {
            if let (Some(user), Some(power)) = (event["user"].as_str(), event["power"].as_str()) {
                unused.remove(&(
                    user.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-').into(),
                    power.into(),
                ));
            }
            fired.extend(switch_behind(&event));
        }
    }
    panic!("never used: {unused:?}; fired: {fired:?}");
}

#[test]
fn no_monster_is_denied_a_part_that_it_is_drawn_with() {
    let has = |monster: &Value, part: &str| monster["anatomy"].as_array().unwrap().contains(&part.into());
    let monsters = bestiary().into_iter().filter(|creature| text(creature, "kind") == "monster");
    let lacking = |part| {
        monsters
            .clone()
            .filter(|one| !has(one, part))
            .map(|one| text(&one, "id").to_owned())
            .collect::<BTreeSet<_>>()
    };
    let named = |ids: &str| ids.split_whitespace().map(String::from).collect::<BTreeSet<_>>();
    assert_eq!(lacking("eyes"), named("crawling-hand hollow-armor slag-ooze"));
    assert_eq!(lacking("head"), named("crawling-hand hollow-armor marsh-wisp slag-ooze"));
    assert_eq!(lacking("legs"), named("crawling-hand marsh-wisp slag-ooze wraith"));
    assert_eq!(
        lacking("belly"),
        named(
            "crawling-hand grave-knight hollow-armor marsh-wisp skeleton skeleton-archer slag-ooze stone-sentinel wraith"
        )
    );
}

#[test]
fn a_leaders_healing_does_not_provoke() {
    for (leader, power) in [("cleric", "mend"), ("captain", "rally")] {
        let text = format!(
            "map = '..'\ncreature = [{{ id = 'h', is = '{leader}', at = 'A1', wounds = 9 }}, {{ id = 'm', is = 'wolf', at = 'B1' }}]\n\
             script = {{ initiative = {{ h = 2, m = 1 }}, steps = ['h: use {power} on h'] }}"
        );
        let mut fight = Fight::new(&Scenario::from_toml("healing", &text).unwrap(), 0);
        fight.follow_script().unwrap();
        assert!(fight.journal().iter().any(|entry| entry.to_json(fight.cast())["event"] == "healed"));
        assert_eq!(fight.question().unwrap().topic, "turn");
    }
}
