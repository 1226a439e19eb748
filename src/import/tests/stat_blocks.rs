use super::*;
use crate::model::{Manner, Size, Skill, by_hand};

#[test]
fn the_newer_layout_gives_its_numbers_and_its_powers() {
    let (eel, _) = creature(&sample("newer.txt"));
    assert_eq!(figures(&eel), (4, 112, [18, 17, 15, 16], 3, -1));
    assert_eq!(
        (&*eel.name, eel.subtitle(), eel.size, eel.cha),
        ("Weir Eel", "Level 4 elite controller".into(), Size::Large, 2)
    );
    assert_eq!(
        (eel.skill(Skill::Athletics), eel.skill(Skill::Perception), eel.skill(Skill::Dexterity)),
        (11, 7, -1)
    );
    let jolt = "Close burst 2, enemies only, +7 vs Fortitude";
    let shock = "Hit: 2d8+3 lightning damage; dazed (save ends) | Miss: half damage";
    assert_eq!(
        card(&eel, "bite"),
        "At-will, standard action | Melee 2, +9 vs AC | Hit: 2d6+5 damage; grabbed (escape DC 14)"
    );
    assert!(card(&eel, "thrash").ends_with(
        "Effect: a further attack on the target, +9 vs AC (hit: 2d6+5 damage; grabbed (escape DC 14))"
    ));
    assert_eq!(card(&eel, "jolt"), format!("Recharge 5, standard action | {jolt} | {shock}"));
    assert_eq!(card(&eel, "wriggle"), "At-will, minor action | Personal | Effect: may shift 1");
    assert!(
        card(&eel, "last-spark")
            .ends_with("When: it becomes bloodied | Effect: recharges Jolt; may use Jolt")
    );
}

#[test]
fn what_the_game_cannot_play_is_on_the_card_and_in_the_report() {
    let (eel, report) = creature(&sample("newer.txt"));
    let traits: Vec<String> = eel
        .trait_lines()
        .into_iter()
        .chain(by_hand(&eel.notes))
        .map(|(heading, text)| format!("{heading}: {text}"))
        .collect();
    let expected = [
        "Resist: 10 lightning",
        "Vulnerable: 5 cold",
        "Immune: poison",
        "Aura: Humming water: each enemy within 1 takes 3 lightning damage as its turn starts",
        "By hand: Immune to seasickness",
        "By hand: Old as the Mill: The eel remembers every hook.",
    ];
    assert_eq!(traits, expected);
    assert!(!eel.notes.is_empty());
    assert!(eel.notes.iter().all(|note| report.contains(&format!("Weir Eel, kept as text: {note}"))));
    assert!(card(&eel, "death-coil").ends_with("When: it drops to 0 hit points | Hit: 1d10 damage"));
    assert!(report.contains("cannot matter: climbing, swimming and travel: swim 8"), "{report}");
}

#[test]
fn the_older_layout_reads_even_as_a_book_breaks_its_lines() {
    let (witch, report) = creature(&sample("older.txt"));
    assert_eq!(figures(&witch), (3, 38, [15, 13, 15, 17], 5, 3));
    assert_eq!(
        (&*witch.name, witch.regeneration, witch.auras[0].grants[0].to_string()),
        ("Toll Witch", 2, "-2 attack".into())
    );
    assert_eq!(
        (witch.striker.as_ref().unwrap().test.clone(), witch.notes.len()),
        (Some(Manner::Advantage.into()), 0)
    );
    assert_eq!(&*witch.melee_basic().unwrap().1.id, "iron-ladle");
    assert_eq!(
        card(&witch, "bad-penny"),
        "At-will, standard action | Ranged 8/16, +8 vs Reflex | Hit: 1d8+4 damage; a further attack on the target, \
         +6 vs Fortitude (hit: ongoing 5 poison damage (save ends))"
    );
    assert_eq!(
        card(&witch, "scald"),
        "Recharge 4, standard action | Area burst 1 within 10, enemies only, +6 vs Reflex | Hit: 2d6+3 fire damage \
         | Miss: half damage"
    );
    assert!(card(&witch, "ladle-and-penny").contains("Effect: may use Iron ladle; may use Bad penny"));
    assert_eq!(card(&witch, "kick"), "Encounter, minor action | Melee 2, +7 vs AC | Hit: 3 damage");
    assert!(report.contains("Kick, assumed: it attacks AC"), "{report}");
    assert!(card(&witch, "sidestep").contains("When: an enemy misses it"));
}

#[test]
fn an_import_has_what_every_house_rule_needs() {
    let (witch, _) = creature(&sample("older.txt"));
    let own = || witch.powers.iter().filter(|power| !power.common && power.is_attack());
    assert!(own().all(|power| power.tell.is_some()) && own().any(|power| power.has("spell")));
    assert!(witch.anatomy.contains(&"head".into()) && witch.miss_reaction.is_none());
}

#[test]
fn a_paste_reads_the_same_however_it_was_copied() {
    let clean = sample("newer.txt");
    let untidy = [
        format!("\u{feff}\n\n{}", clean.replace('\n', " \r\n\r\n")),
        clean.replace('\n', "\n\t  ").replace("56Init", "56\tInit").replace("vs.", "vs"),
        clean.replacen('\n', "", 2),
        format!("```\n{clean}```"),
    ];
    untidy.iter().for_each(|text| assert_eq!(converted(text).unwrap().toml, converted(&clean).unwrap().toml));
}

#[test]
fn several_stat_blocks_in_any_script_each_get_an_id() {
    let eel = sample("newer.txt");
    let text =
        [eel.clone(), sample("older.txt"), eel.clone(), eel.replace("Weir Eel", "Речной угорь")].concat();
    let toml = converted(&text).unwrap().toml;
    let ids = ["weir-eel", "toll-witch", "weir-eel-2", "речной-угорь"];
    assert!(ids.iter().all(|id| toml.contains(&format!("[[creature]]\nid = \"{id}\""))), "{toml}");
}

/// The card of a power that is added to the newer sample's standard actions.
fn added(rules: &str) -> String {
    let text = sample("newer.txt").replace("Minor Actions", &format!("⚔ Extra\n{rules}\nMinor Actions"));
    card(&creature(&text).0, "extra").replace("At-will, standard action | ", "")
}

#[test]
fn a_secondary_attack_on_someone_else_stays_as_text() {
    let further = "Secondary Attack: Ranged 5 (one creature within 2 squares of the target); +5 vs. Will Hit: 2 damage.";
    let card = added(&format!("Attack: Melee 1; +9 vs. AC\nHit: 4 damage.\n{further}"));
    assert_eq!(card, format!("Melee 1, +9 vs AC | Hit: 4 damage | By hand: {further}"));
}

#[test]
fn odd_ranges_are_read_or_reported() {
    assert!(added("Attack: 1 within 10; +9 vs. AC\nHit: 4 damage.").starts_with("Area burst 1 within 10,"));
    assert!(
        added("Effect: The eel uses bite against each enemy within reach.")
            .starts_with("Close burst 2, enemies only")
    );
    assert!(added("Effect: The eel uses bite twice against different targets.").contains("up to 2 targets"));
}
