//! Every built-in demo shows what it says that it does.

use super::*;
use crate::fight::Summary;
use crate::rulebook::Switch;

#[test]
fn every_demo_fires_its_rule_uses_its_dice_and_differs_from_the_side_beside_it() {
    for (id, demo) in Demo::all() {
        let [beside, shown] = &demo.sides[..] else { panic!("{id} has one side") };
        let fired = |side: &Side| Summary::of(&side.journal, &side.scenario.cast).fired;
        let log = |side: &Side| {
            side.journal.iter().filter_map(|entry| entry.tell(&side.scenario.cast)).collect::<Vec<_>>()
        };
        match demo.rule {
            // An exemption is shown by the rule firing on the side that lacks its cause.
            Some(rule) => assert!(demo.sides.iter().any(|side| fired(side).contains_key(&rule)), "{id}"),
            None => assert!(fired(shown).len() >= 5, "{id}"),
        }
        assert_ne!(log(beside), log(shown), "{id}");
        for side in &demo.sides {
            assert_eq!(side.unused_dice, 0, "{id}, {}", side.label);
            let captions = side.pauses.iter().filter(|pause| !pause.text.is_empty());
            assert!(captions.count() >= 2, "{id}, {}", side.label);
            let mut reseeded = Fight::new(&side.scenario, 1);
            reseeded.follow_script().unwrap();
            assert!(reseeded.log().eq(log(side)), "{id}, {}: a die is left to the seed", side.label);
        }
    }
}

#[test]
fn every_switch_has_a_demo_named_after_it() {
    for switch in Switch::all() {
        let demo = Demo::load(switch.to_string()).unwrap();
        assert_eq!(demo.rule, Some(switch));
        assert!(!demo.sides[0].scenario.rules.switches.contains(&switch), "{switch} is on beside it");
    }
}

#[test]
fn every_row_of_the_miscast_table_has_a_demo() {
    let demos = Demo::all();
    let rolled = demos.iter().flat_map(|(_, demo)| &demo.shown().journal);
    let rows: Vec<&Label> = rolled
        .filter_map(Entry::get::<crate::variants::miscasts::Miscast>)
        .map(|miscast| &miscast.row)
        .collect();
    for row in &demos[0].1.shown().scenario.rules.tables.miscasts {
        assert!(rows.contains(&&row.name), "{}", row.name);
    }
}

fn with_captions(captions: &str) -> Result<Vec<String>, String> {
    let text = format!(
        r#"map = "...."
        creature = [
          {{ id = "ann", kind = "hero", at = "A1", hp = 9, ac = 15, power = [{{ id = "bow", range = "ranged 9", attack = "+5 vs AC", damage = 4 }}] }},
          {{ id = "orc", name = "Old Orc", kind = "monster", at = "C1", hp = 9, ac = 15 }},
        ]
        script = {{ initiative = {{ ann = 2, orc = 1 }}, dice.d20 = [12], steps = ["ann: use bow on orc"] }}
        demo.captions = [{captions}]"#
    );
    let demo = Demo::read(&Source::new("mine.toml", &text)).map_err(|error| error.to_string())?;
    Ok(demo.shown().pauses.iter().map(|pause| pause.text.clone()).collect())
}

#[test]
fn a_caption_takes_its_names_and_numbers_from_its_event() {
    let caption = "{ on = 'attack_roll', when.outcome = 'hit', text = '{natural}+{bonus} beats {target} by {margin}.' }";
    assert_eq!(with_captions(caption).unwrap(), ["", "12+5 beats Old Orc by 2.", ""]);
}

#[test]
fn a_caption_that_fits_nothing_is_reported_with_its_line_and_a_hint() {
    for (caption, hint) in [
        ("{ on = 'atack_roll', text = '' }", "did you mean `attack_roll`"),
        ("{ on = 'attack_roll', when.outcome = 'miss', text = '' }", "check its `when`"),
        ("{ on = 'damage', text = '{amont}' }", "did you mean `amount`"),
        ("{ on = 'damage', text = '{amount' }", "never closed"),
    ] {
        let error = with_captions(caption).unwrap_err();
        assert!(error.starts_with("mine.toml:7:") && error.contains(hint), "{error}");
    }
}
