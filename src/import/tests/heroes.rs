use super::*;
use crate::model::{Action, Trigger};

/// The sample hero with a class feature and a melee basic attack, and one more power of these rows.
fn hero(feature: &str, name: &str, rows: &[(&str, &str)], weapon: &str) -> (Sheet, String) {
    let power = |name: &str, rows: &[(&str, &str)], weapon: &str| {
        let rows: String =
            rows.iter().map(|(row, text)| format!("<specific name='{row}'>{text}</specific>")).collect();
        format!("<Power name='{name}'>{rows}<Weapon name='Club'>{weapon}</Weapon></Power>")
    };
    let powers = power("Melee Basic Attack", &STRIKE, CLUB) + &power(name, rows, weapon);
    creature(
        &sample("hero.dnd4e")
            .replace("Sneak Attack", feature)
            .replace("<PowerStats>", &format!("<PowerStats>{powers}")),
    )
}

const STRIKE: [(&str, &str); 3] =
    [("Power Usage", "At-Will"), ("Action Type", "Standard Action"), ("Attack Type", "Melee weapon")];
const CLUB: &str = "<AttackBonus>5</AttackBonus><Damage>1d6+2</Damage><Defense>AC</Defense>";

fn strike(rows: &[(&str, &str)], more: &str) -> String {
    let (hero, _) = hero("", "Knock", &[&STRIKE, rows].concat(), &format!("{CLUB}{more}"));
    card(&hero, "knock").replace("At-will, standard action | Melee 1, +5 vs AC | ", "")
}

#[test]
fn a_weapons_numbers_are_played_or_kept() {
    let hit = ("Hit", "1[W] + Strength modifier damage.");
    assert_eq!(
        strike(&[hit], "<CritDamage>8+1d10</CritDamage><CritRange>19</CritRange>"),
        "Hit: 1d6+2 damage | Crit: 1d10 extra damage | By hand: it crits on 19 to 20"
    );
    assert_eq!(
        strike(&[("Attack", "Strength vs. AC, two attacks"), hit], ""),
        "Hit: 1d6+2 damage | Effect: a further attack on the target, +5 vs AC (hit: 1d6+2 damage)"
    );
}

#[test]
fn the_summed_damage_replaces_only_a_formula() {
    let card = strike(&[("Hit", "If the target whistles, it takes 1[W] damage.")], "");
    assert!(card.starts_with("By hand: Hit: If the target whistles"), "{card}");
}

#[test]
fn a_heal_is_for_one_creature_and_has_its_uses() {
    let terms = [("Power Usage", "Encounter (Special)"), ("Action Type", "Minor Action")];
    let rules = [
        ("Attack Type", "Close burst 5"),
        ("Target", "You or one ally in the burst"),
        ("Effect", "The target can spend a healing surge."),
        ("Special", "You can use this power twice per encounter."),
    ];
    let heal = "Encounter (2 uses), minor action | Close 5, party only | Effect: spends a healing surge";
    assert_eq!(card(&hero("", "Chin Up", &[&terms[..], &rules].concat(), "").0, "chin-up"), heal);
    let by_name = card(&hero("", "Inspiring Word", &terms, "").0, "inspiring-word");
    assert!(by_name.starts_with(&format!("{heal} and regains 1d6 more")), "{by_name}");
}

#[test]
fn a_fighter_marks_and_punishes() {
    let (fighter, _) = hero("Combat Challenge", "Knock", &STRIKE, CLUB);
    assert!(
        card(&fighter, "melee-basic-attack")
            .ends_with("Effect: marked (until the end of the user's next turn)")
    );
    let challenge = fighter.power_named("combat-challenge").unwrap().1;
    assert_eq!(challenge.action, Action::Interrupt);
    assert_eq!(challenge.triggers, [Trigger::EnemyShifts, Trigger::EnemyAttacksOthers]);
    assert!(
        challenge.requires.to_string().ends_with("marked by user and adjacent"),
        "{}",
        challenge.requires
    );
}

#[test]
fn a_strikers_dice_are_those_that_the_file_states() {
    let conditions =
        "<Conditions>+2d8 to damage once per round (Sneak Attack)\n+1 to hit in fog</Conditions>";
    let (rogue, report) = hero("Sneak Attack", "Knock", &STRIKE, &format!("{CLUB}{conditions}"));
    assert_eq!(rogue.striker.as_ref().unwrap().damage.to_string(), "2d8");
    assert!(report.contains("+1 to hit in fog"), "{report}");
}
