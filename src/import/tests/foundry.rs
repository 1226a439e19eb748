use serde_json::{Value, json};

use super::*;

/// The sample actor with some values set. Its second item is a bite that has no description.
fn eel(changes: &[(&str, Value)]) -> (Sheet, String) {
    let mut actor: Value = serde_json::from_str(&sample("eel.json")).unwrap();
    for (path, value) in changes {
        let path = path.replace("bite/", "items/1/system/");
        let step = |at, key: &str| match key.parse::<usize>() {
            Ok(index) => std::ops::IndexMut::index_mut(at, index),
            Err(_) => <Value as std::ops::IndexMut<&str>>::index_mut(at, key),
        };
        *path.split('/').fold(&mut actor, step) = value.clone();
    }
    creature(&actor.to_string())
}

fn bite(changes: &[(&str, Value)]) -> String {
    card(&eel(changes).0, "bite").replace("At-will, standard action | ", "")
}

#[test]
fn every_field_of_a_power_is_played_or_kept() {
    let parts = json!([{ "formula": "1d4", "type": ["fire"] }, ["2", "cold"]]);
    let cases = [
        ("bite/miss/halfDamage", json!(true), "Miss: half damage"),
        ("bite/miss/formula", json!("3[acid]"), "Miss: 3 acid damage"),
        ("bite/damage/parts", parts, "Hit: 2d6+5 damage; 1d4 fire damage; 2 cold damage"),
        ("bite/hit/critFormula", json!("2 * 6 + 5 + 1d8"), "Crit: 1d8 extra damage"),
        ("bite/special", json!("The eel sulks."), "By hand: The eel sulks."),
        (
            "bite/sustain",
            json!({ "actionType": "minor", "detail": "It hums." }),
            "By hand: Sustain minor: It hums.",
        ),
        ("bite/hit/formula", json!("2d6 + @luck"), "By hand: its damage field says 2d6 + @luck"),
    ];
    for (path, value, ending) in cases {
        let card = bite(&[(path, value)]);
        assert!(card.ends_with(ending), "{card}");
    }
}

#[test]
fn a_formula_may_use_an_ability() {
    let changes = [("system/abilities/str/value", json!(16)), ("bite/hit/formula", json!("2d6 + @strMod"))];
    assert_eq!(bite(&changes), "Melee 1, +9 vs AC | Hit: 2d6+3 damage");
}

#[test]
fn a_damage_field_is_not_dealt_at_once_when_the_text_says_later() {
    let text = json!("The target takes 2d6 + 5 damage if it swims before dusk.");
    assert!(
        bite(&[("bite/hit/detail", text)]).starts_with("Melee 1, +9 vs AC | By hand: Hit: The target takes")
    );
}

#[test]
fn a_damage_field_that_repeats_a_secondary_attack_is_not_dealt_by_the_first() {
    let text = json!(
        "<p>+9 vs AC; the target falls prone.</p><p>Secondary Attack: Close burst 1; +5 vs Will; 2d6 + 5 damage.</p>"
    );
    let card = bite(&[("bite/description/value", text), ("bite/hit/detail", json!(""))]);
    assert!(card.starts_with("Melee 1, +9 vs AC | Hit: prone | By hand: Secondary Attack"), "{card}");
}

#[test]
fn a_field_and_a_text_that_differ_are_both_reported() {
    let text = json!("<p>Close burst 3; +9 vs AC; 2d6 + 5 damage.</p>");
    let (eel, report) = eel(&[("bite/description/value", text), ("bite/target", json!(""))]);
    assert!(card(&eel, "bite").contains("Close burst 3"));
    assert!(report.contains("its field says melee 1, and its text says close burst 3"), "{report}");
    assert!(report.contains("+8 vs Will, as its field says, where its text says +7 vs Will"), "{report}");
}

#[test]
fn an_action_that_was_left_blank_is_not_free() {
    let (eel, report) = eel(&[("bite/actionType", json!("none")), ("bite/useType", json!("encounter"))]);
    assert!(card(&eel, "bite").starts_with("Encounter, standard action"));
    assert!(report.contains("a standard action, since none is given"), "{report}");
}

#[test]
fn a_ranged_blast_covers_a_square_of_its_size() {
    let blast =
        [("bite/rangeType", json!("rangeBlast")), ("bite/area", json!(3)), ("bite/rangePower", json!(10))];
    assert!(bite(&blast).starts_with("Area burst 1 within 10"));
}

#[test]
fn advanced_math_is_summed() {
    let (eel, _) = eel(&[
        ("system/advancedCals", json!(true)),
        ("system/abilities/dex/value", json!(16)),
        ("system/defences/ac", json!({ "base": 10, "ability": "dex", "armour": 2 })),
    ]);
    assert_eq!(eel.defenses[0], 10 + 3 + 2 + 4 / 2);
}

#[test]
fn the_rest_of_an_actor_is_played_or_kept() {
    let (eel, report) = eel(&[
        ("system/movement/fly", json!({ "formula": "@base + 2", "traits": "hover" })),
        ("system/movement/walk", json!({ "traits": "mud walk" })),
        ("system/actionpoints/value", json!(3)),
        ("effects", json!([{ "name": "Slime" }, { "name": "Dried Out", "disabled": true }])),
        ("items/2", json!({ "name": "Regeneration 4", "type": "feature", "system": {} })),
    ]);
    assert_eq!((eel.speed, eel.flies, eel.regeneration), (5, true, 4));
    assert!(["mud walk", "Action points 3", "Slime"].iter().all(|words| report.contains(words)), "{report}");
    assert!(!report.contains("Dried Out"));
}
