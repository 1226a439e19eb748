//! What is played of a power as a whole: its limits, its usage, its trigger and the attacks that it names.

use super::*;
use crate::model::Trigger;

pub const HEAD: &str = "Marsh Otter\nMedium natural beast\nLevel 2 Skirmisher XP 125\nHP 40; Bloodied 20 Initiative +4\n\
                    AC 16, Fortitude 14, Reflex 15, Will 13\n";
const NIP: &str =
    "Standard Actions\n(⚔) Nip ✦ At-Will\nAttack: Melee 1 (one creature); +7 vs. AC\nHit: 1d6 damage.\n";

pub fn otter(figures: &str, powers: &str) -> (Sheet, String) {
    creature(&format!("{HEAD}{figures}\n{NIP}{powers}\n"))
}

/// The card of an at-will standard power, without that price, or `None` if it is only kept as text.
pub fn trick(rules: &str) -> Option<String> {
    let (otter, report) = otter("Speed 6", &format!("Trick ✦ At-Will\n{rules}"));
    let is_played = otter.power_named("trick").is_some();
    assert!(is_played || report.contains("kept as text: Trick"), "{report}");
    is_played.then(|| card(&otter, "trick").replace("At-will, standard action | ", ""))
}

#[track_caller]
pub fn assert_cards(cases: &[(&str, &str)]) {
    cases.iter().for_each(|(rules, card)| assert_eq!(trick(rules).as_deref(), Some(*card), "from {rules:?}"));
}

#[test]
fn a_limit_that_the_game_can_test_guards_the_power() {
    assert_cards(&[
        (
            "Attack: Ranged 5 (one bloodied creature); +5 vs. Will\nHit: The target drops to 0 hit points.",
            "Ranged 5, +5 vs Will | Targets only if: the target is bloodied | Hit: drops to 0 hit points",
        ),
        (
            "Requirement: The otter must be bloodied.\nAttack: Melee 1; +5 vs. AC\nHit: 9 damage.",
            "Melee 1, +5 vs AC | Only if: the user is bloodied | Hit: 9 damage",
        ),
        (
            "+5 vs AC; 9 damage. Targets a prone creature.",
            "Melee 1, +5 vs AC | Targets only if: the target is prone | Hit: 9 damage",
        ),
    ]);
}

#[test]
fn a_power_with_any_other_limit_is_only_text() {
    let limited = [
        "Attack: Ranged 5 (one wet creature); +5 vs. Will\nHit: 9 damage.",
        "Close burst 2; targets birds; +5 vs Will; 9 damage.",
        "Requirement: The otter must be swimming.\nAttack: Melee 1; +5 vs. AC\nHit: 9 damage.",
        "Attack: Melee 1; +5 vs. AC\nHit: 9 damage.\nSpecial: This power works only at night.",
        "Attack: Area wall 8 within 10; +5 vs. AC\nHit: 9 damage.",
        "Attack: Area burst 1 centered on a fish; +5 vs. AC\nHit: 9 damage.",
        "Attack: Close blast 3 (one creature in the blast); +5 vs. AC\nHit: 9 damage.",
        "Effect: The otter dives, and makes this attack on coming up.\nAttack: Melee 1; +5 vs. AC\nHit: 9 damage.",
        "Attack: Ranged 5; Charisma vs. Will\nHit: 9 damage.",
        "Effect: The otter uses nip twice or sulks.",
    ];
    limited.into_iter().for_each(|rules| assert_eq!(trick(rules), None, "from {rules:?}"));
}

#[test]
fn a_burst_that_picks_its_targets_does_not_catch_everyone() {
    assert_cards(&[
        (
            "Attack: Close burst 5 (one enemy in the burst); +5 vs. Will\nHit: 4 damage.",
            "Close 5, enemies only, +5 vs Will | Hit: 4 damage",
        ),
        (
            "Effect: Close burst 3. One ally in the burst can shift 2 squares.",
            "Close 3, allies only | Effect: may shift 2",
        ),
        (
            "Effect: Close burst 3. Each ally in the burst can shift 2 squares.",
            "Close burst 3, allies only | Effect: may shift 2",
        ),
    ]);
}

#[test]
fn a_line_is_played_when_its_label_says() {
    assert_cards(&[
        (
            "Attack: Melee 1; +5 vs. AC\nHit: 4 damage.\nHit or Miss: The otter takes 2 damage.",
            "Melee 1, +5 vs AC | Hit: 4 damage | Effect: the user takes 2 damage",
        ),
        (
            "Attack: Melee 1; +5 vs. AC\nHit: 4 damage.\nCritical Miss: The otter takes 2 damage.",
            "Melee 1, +5 vs AC | Hit: 4 damage | By hand: Critical Miss: The otter takes 2 damage.",
        ),
        (
            "Effect: The otter shifts 3 squares.\nAttack: Melee 1; +5 vs. AC\nHit: 4 damage.",
            "Melee 1, +5 vs AC | Hit: 4 damage | By hand: Before the attack: The otter shifts 3 squares.",
        ),
        (
            "Melee 1; +5 vs AC; 1d8 + 2 damage (crit 1d8 + 10).",
            "Melee 1, +5 vs AC | Hit: 1d8+2 damage | Crit: 1d8 extra damage",
        ),
    ]);
}

#[test]
fn named_attacks_are_made_in_the_order_of_the_text() {
    let secondary = "\nSecondary Attack +5 vs Will; the target falls prone.";
    assert_cards(&[
        (
            "Effect: The otter uses nip and then shifts 2 squares.",
            "Melee 1, +7 vs AC | Hit: 1d6 damage | Effect: the user may shift 2",
        ),
        (
            "Effect: The otter shifts 2 squares and uses nip.",
            "Personal | Effect: may shift 2, and then may use Nip",
        ),
        (
            &format!(
                "The otter makes a nip attack. If the attack hits, it makes a secondary attack.{secondary}"
            ),
            "Melee 1, +7 vs AC | Hit: 1d6 damage; a further attack on the target, +5 vs Will (hit: prone)",
        ),
    ]);
    let card = trick(&format!(
        "The otter makes two nip attacks. If both bite, it makes a secondary attack.{secondary}"
    ));
    let (played, by_hand) = card.as_deref().unwrap().split_once(" | By hand").unwrap();
    assert!(
        played.starts_with("Melee 1, +7 vs AC")
            && !played.contains("prone")
            && by_hand.contains("+5 vs Will")
    );
    let card =
        trick("Effect: The otter teleports 2 squares. A foe beside it must make a basic attack on a friend.");
    assert!(card.unwrap().starts_with("Personal | Effect: may teleport 2 | By hand"));
}

#[test]
fn once_a_round_is_a_recharge_that_never_fails() {
    for terms in ["At-Will (1/round)", "At-Will 1/round", "At-Will, once per turn"] {
        let (otter, _) =
            otter("Speed 6", &format!("Minor Actions\nHop ✦ {terms}\nEffect: The otter shifts 1 square."));
        assert_eq!(card(&otter, "hop"), "Recharge 1, minor action | Personal | Effect: may shift 1");
    }
}

#[test]
fn a_choice_of_ranges_makes_two_powers_unless_they_would_share_uses() {
    let rules = "Attack: Melee 1 or Ranged 10 (one creature); +5 vs. AC\nHit: 4 damage.";
    let (free, _) = otter("Speed 6", &format!("Pebble ✦ At-Will\n{rules}"));
    assert!(
        card(&free, "pebble").contains("Melee 1,") && card(&free, "pebble-ranged").contains("Ranged 10,")
    );
    let (limited, _) = otter("Speed 6", &format!("Pebble ✦ Encounter\n{rules}"));
    assert!(card(&limited, "pebble").ends_with("By hand: or Ranged 10"));
}

#[test]
fn a_trigger_is_played_only_if_all_of_it_is_understood() {
    let triggers = |text: &str| {
        let power = format!(
            "Triggered Actions\nHop ✦ At-Will\nTrigger: {text}.\nEffect (Immediate Reaction): The otter shifts 1 square."
        );
        let power = otter("Speed 6", &power).0.power_named("hop").unwrap().1.clone();
        (power.triggers.clone(), power.notes.len())
    };
    assert_eq!(triggers("An enemy hits or misses the otter"), (vec![Trigger::Hit, Trigger::Missed], 0));
    assert_eq!(triggers("The otter is missed by a melee attack"), (vec![Trigger::Missed], 0));
    for unknown in ["The otter hits a pike", "An ally sneezes", "The otter is hit by a rude attack"] {
        assert_eq!(triggers(unknown), (vec![], 1), "from {unknown:?}");
    }
}

#[test]
fn a_heading_is_found_though_its_bracket_is_broken() {
    let (otter, _) = otter(
        "Speed 6",
        "ᗕ Whistle (standard, recharge ⚅\nClose burst 3; +5 vs Will; the target is dazed (save ends).\n\
         Splash (immediate reaction, when\nthe otter is\nfirst bloodied, encounter)\nThe otter shifts 2 squares.",
    );
    assert!(card(&otter, "whistle").starts_with("Recharge 6, standard action | Close burst 3"));
    assert!(card(&otter, "splash").contains("When: it becomes bloodied"));
}

#[test]
fn the_speed_is_the_one_that_it_can_always_use() {
    let speed = |figures| {
        let (otter, _) = otter(figures, "");
        (otter.speed, otter.flies)
    };
    assert_eq!(speed("Speed 1, fly 8 (hover)"), (8, true));
    assert_eq!(speed("Speed 7, fly 4"), (7, false));
    assert_eq!(speed("Speed 5, fly 8 (in bat form)"), (5, false));
    assert_eq!(speed("Resist 5 cold (cold gives it speed 9, or resist 5 fire)\nSpeed 4"), (4, false));
}

#[test]
fn what_qualifies_a_figure_is_kept() {
    let (otter, report) = otter("Saving Throws +2 against nets\nRegeneration 5 (only in water)\nSpeed 6", "");
    assert_eq!(otter.regeneration, 0);
    assert!(report.contains("+2 against nets") && report.contains("only in water"), "{report}");
    let refusal = refusal(&format!("{}Speed 6\n{NIP}", HEAD.replace("HP 40", "HP 0")));
    assert!(refusal.contains("the `hp` of Marsh Otter"), "{refusal}");
}

#[test]
fn a_trait_is_played_only_as_it_is_written() {
    let with = |text: &str| otter(&format!("Speed 6\nTraits\n{text}"), "").0;
    let mending = with("Mending\nThe otter regains 3 hit points at the start of her turn.");
    assert_eq!((mending.regeneration, mending.notes.len()), (3, 0));
    let bully = with("Bully\nThe otter's melee attacks deal 2 extra cold damage to a prone target.");
    assert_eq!(bully.traits[0].has[0].to_string(), "extra 2 cold if prone and melee");
    let unplayed = [
        "Musk ✦ Aura 1\nAny enemy that sings in the aura takes 4 damage.",
        "Musk ✦ Aura 1\nEnemies in the aura take a -2 penalty to saving throws against boredom.",
        "Musk ✦ Aura 1\nAny enemy that starts its turn in the aura takes 4 damage. This works only in spring.",
        "Mending\nIn water, the otter regains 3 hit points whenever it starts its turn.",
        "Bully\nThe otter's allies deal 1d6 extra damage to a target that is soaked.",
    ];
    for text in unplayed {
        let otter = with(text);
        assert_eq!((otter.trait_lines().len(), otter.notes.len()), (0, 1), "from {text:?}");
        assert!(card(&otter, "nip").ends_with("Hit: 1d6 damage"));
    }
}
