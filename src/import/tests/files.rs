use super::*;
use crate::model::{Kind, Rank, Size};

#[test]
fn an_adventure_tools_monster_is_read_without_its_placeholders() {
    let (eel, _) = creature(&sample("eel.monster"));
    assert_eq!(figures(&eel), (4, 112, [18, 17, 15, 16], 3, -1));
    assert_eq!(
        (eel.rank, eel.size, eel.cha, eel.resist.len(), eel.auras[0].size),
        (Rank::Elite, Size::Large, 2, 1, 2)
    );
    assert_eq!(
        card(&eel, "jolt"),
        "Recharge 5, standard action | Melee 2, +7 vs Reflex | Hit: 2d6+5 lightning damage; dazed (save ends) \
         | By hand: Aftereffect: The target hums."
    );
    assert_eq!(card(&eel, "wriggle"), "At-will, minor action | Personal | Effect: may shift 1");
}

#[test]
fn a_foundry_actors_fields_outrank_its_description() {
    for text in [sample("eel.json"), sample("eel.json").replace("\"system\"", "\"data\"")] {
        let (eel, _) = creature(&text);
        assert_eq!(figures(&eel), (4, 112, [18, 17, 15, 16], 3, -1));
        let traits: Vec<String> = eel.trait_lines().into_iter().map(|line| line.1).collect();
        assert_eq!(traits, ["10 lightning", "5 cold", "poison", "Murk: each ally within 2 has +1 to AC"]);
        assert_eq!(
            card(&eel, "jolt"),
            "Recharge 5, standard action | Close burst 2, enemies only, +8 vs Will \
             | Hit: 2d8+4 lightning damage; dazed (save ends)"
        );
        assert_eq!(card(&eel, "bite"), "At-will, standard action | Melee 1, +9 vs AC | Hit: 2d6+5 damage");
    }
}

#[test]
fn a_character_builder_hero_has_its_computed_numbers() {
    let (hero, report) = creature(&sample("hero.dnd4e"));
    assert_eq!(figures(&hero), (2, 29, [17, 13, 17, 14], 6, 5));
    assert_eq!((&*hero.name, hero.kind, hero.surges, hero.cha), ("Ysolde", Kind::Hero, 7, 3));
    assert_eq!(hero.striker.as_ref().unwrap().damage.to_string(), "2d6");
    assert_eq!(
        card(&hero, "ranged-basic-attack"),
        "At-will, standard action | Ranged 15/30, +7 vs AC | Hit: 1d8+4 damage"
    );
    assert!(report.contains("assumed: ranged 15/30, from its weapon (Shortbow)"), "{report}");
    assert_eq!(
        card(&hero, "cheap-trick"),
        "Encounter, standard action | Melee 1, +9 vs Reflex | Hit: 2d4+4 damage; the user gains 3 temporary hit points \
         | By hand: (Gutter Style) You also take its hat."
    );
}

#[test]
fn a_speed_that_holds_only_at_times_is_kept_and_not_played() {
    let fly = "<Speeds><CreatureSpeed><ReferencedObject><Name>Fly</Name></ReferencedObject>\
               <Speed FinalValue='9'/><Details>in a storm</Details></CreatureSpeed></Speeds></Monster>";
    let (eel, report) = creature(&sample("eel.monster").replace("</Monster>", fly));
    assert_eq!((eel.speed, eel.flies), (3, false));
    assert!(report.contains("fly 9 (in a storm)"), "{report}");
}
