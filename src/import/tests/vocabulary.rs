//! Wordings of effects that last, repeat, move or depend on a test.

use super::powers::{assert_cards, otter, trick};
use super::*;

const ROLL: &str = "Attack: Melee 1; +5 vs. AC\nHit: 4 damage";

#[track_caller]
fn assert_riders(cases: &[(&str, &str)]) {
    for (rider, card) in cases {
        assert_cards(&[(&format!("{ROLL}{rider}"), &format!("Melee 1, +5 vs AC | Hit: 4 damage; {card}"))]);
    }
}

#[test]
fn a_status_may_have_a_sequel() {
    assert_riders(&[
        (
            ", and it is weakened (save ends).\nFirst Failed Save: It is blinded instead of weakened (save ends).",
            "weakened (save ends); on a failed save, instead: blinded (save ends)",
        ),
        (
            ", and the target is dazed (save ends).\nAftereffect: The target takes 3 cold damage.",
            "dazed (save ends); afterwards: 3 cold damage",
        ),
        (
            ", and the target takes 1d6 damage whenever it attacks (save ends).",
            "under Trick (save ends); meanwhile, when it attacks: 1d6 damage",
        ),
    ]);
}

#[test]
fn a_rider_may_be_a_choice_a_haul_or_a_forced_attack() {
    assert_riders(&[
        (". The otter can push the target 2 squares or knock it prone.", "either push 2, or prone"),
        (
            ", and the otter slides the target 3 squares to a square adjacent to the otter.",
            "slid up to 3, to a square beside the user",
        ),
        (
            ", and the target makes a basic attack against its nearest ally.",
            "makes a basic attack on its nearest ally",
        ),
        (", and a slowed target falls prone.", "if the target is slowed, prone"),
    ]);
}

#[test]
fn a_damage_field_that_repeats_an_aftereffect_is_not_added_to_the_hit() {
    let text = "<p>Attack: Ranged 5; +5 vs. Will</p><p>Hit: The target is dazed (save ends).</p><p>Aftereffect: 5 cold damage.</p>";
    let mut actor: serde_json::Value = serde_json::from_str(&sample("eel.json")).unwrap();
    let power = serde_json::json!({ "description": { "value": text }, "actionType": "standard", "attack": { "isAttack": true, "formula": "5", "def": "will" },
        "hit": { "isDamage": true, "formula": "5" } });
    actor["items"] = serde_json::json!([{ "name": "Stare", "type": "power", "system": power }]);
    let (eel, report) = creature(&actor.to_string());
    assert!(card(&eel, "stare").ends_with("Hit: dazed (save ends); afterwards: 5 cold damage"));
    assert!(report.contains("its damage field, 5, is not for the hit itself"), "{report}");
}

#[test]
fn extra_damage_of_the_same_type_is_part_of_the_hit() {
    let card =
        "Melee 1, +5 vs AC | For this, it: deals 1d6 extra damage if the target is prone | Hit: 4 damage";
    assert_cards(&[(&format!("{ROLL}, plus 1d6 damage if the target is prone."), card)]);
}

#[test]
fn a_move_before_the_roll_is_part_of_the_power() {
    let cases = [
        ("The otter shifts 2 squares and makes the following attack.", "shift 2 before"),
        ("The otter moves its speed and attacks once during that move.", "walk 6 during"),
        ("The otter charges and attacks instead of a basic melee attack.", "charge"),
    ];
    for (before, key) in cases {
        let text =
            format!("{}Speed 6\nStandard Actions\nRush ✦ Encounter\nEffect: {before}\n{ROLL}.", powers::HEAD);
        let toml = converted(&text).unwrap().toml;
        assert!(toml.contains(&format!("move = \"{key}\"")) && !toml.contains("notes"), "{toml}");
    }
}

#[test]
fn a_power_that_its_own_turn_sets_off_is_a_free_action() {
    let power = "Triggered Actions\nGloat ✦ At-Will\nTrigger: The otter bloodies an enemy.\nEffect: The otter shifts 1 square.";
    assert!(card(&otter("Speed 6", power).0, "gloat").starts_with("At-will, free action"));
}

#[test]
fn a_living_construct_is_living() {
    let card =
        trick("Attack: Close burst 1 (living creatures in the burst); +5 vs. AC\nHit: 4 damage.").unwrap();
    assert!(card.contains("is not construct") && card.contains("is living"), "{card}");
}

#[test]
fn a_zone_acts_when_its_text_says() {
    let rules = "Effect: Close burst 1. The burst becomes a zone of mud until the end of its next turn. \
                 Any enemy that ends its turn in the zone takes 3 acid damage.\nSustain Minor: The zone persists.";
    let card =
        "Close burst 1 | Effect: a zone (sustain minor): 3 acid damage to enemies that end a turn there";
    assert_eq!(trick(rules).as_deref(), Some(card));
}

#[test]
fn a_power_for_one_form_needs_a_way_into_that_form() {
    let dive = format!("Dive ✦ At-Will\nRequirement: The otter must be in seal form.\n{ROLL}.\n");
    let swim = dive.replace("Dive", "Wade").replace("seal", "human");
    let change = "Minor Actions\nShed ✦ At-Will\nEffect: The otter alters its physical form to appear as a seal or a human.";
    let (able, _) = otter("Speed 6", &format!("{dive}{swim}{change}"));
    assert!(card(&able, "wade").contains("Only if: the user is in human form"));
    assert!(card(&able, "shed").ends_with("either in seal form, or in human form"));
    assert_eq!((able.first_form(), able.notes.len()), (Some("seal"), 0));
    let (stuck, report) = otter("Speed 6", &format!("{dive}{swim}"));
    assert!(stuck.power_named("wade").is_none() && report.contains("it stays in its seal form"), "{report}");
}

#[test]
fn a_change_of_shape_may_bar_an_attack_in_each_form() {
    let change = "Minor Actions\nShed ✦ At-Will\nEffect: The otter alters its physical form to appear as a seal or a human. \
                  It cannot use its nip attack in human form and cannot make club attacks in seal form.";
    let (otter, _) = otter("Speed 6", &format!("Nip ✦ At-Will\n{ROLL}.\nClub ✦ At-Will\n{ROLL}.\n{change}"));
    assert!(
        card(&otter, "nip").contains("is not in human form")
            && card(&otter, "club").contains("is not in seal form")
    );
}

#[test]
fn what_cannot_matter_is_reported_apart_from_what_is_missing() {
    let traits =
        "Speed 6\nTraits\nGills\nThe otter can breathe underwater.\nWhiskers\nThe otter knows who lies.";
    let (otter, report) = otter(traits, "");
    assert!(
        report.contains("Gills, cannot matter: water") && report.contains("kept as text: Whiskers"),
        "{report}"
    );
    assert_eq!(otter.unplayed(), 1);
}
