//! What the terminal keeps from a player.

use super::program::*;

/// The ranger is to act. `LURKER` acts next.
const AMBUSH: &str = r#"
rules = ["line", "scatter", "sweep", "overkill", "miscasts", "miss-reactions"]
map = """
.........
.........
.........
"""
creature = [
  LURKER
  { id = "ranger", is = "ranger", at = "A1" },
  { id = "wizard", is = "wizard", at = "A3" },
  { id = "skeleton", is = "zombie", at = "E1" },
]

[script]
initiative = { ranger = 20, skeleton = 5, wizard = 1 PLACE }
"#;

fn ambush(id: &str, keys: &str) -> String {
    let lurker = format!("{{ id = '{id}', conditions = ['hidden'], {keys} }},");
    AMBUSH.replace("LURKER", &lurker).replace("PLACE", &format!(", {id} = 10"))
}

/// All that is printed until the fight is left.
fn shown(scenario: &str, flags: &str, typed: &str) -> String {
    let out = Folder::of(scenario).run_with(&format!("play fight.toml --text {flags}"), typed).ok();
    out.split("The input has ended").next().unwrap().to_owned()
}

#[test]
fn what_is_shown_does_not_depend_on_where_a_hidden_enemy_is_or_what_it_is() {
    let typed = "map\nhint\nlook\nlook s\nlook k\nlook stalker\nlook something-unseen\nlook ?\nrules\n\
                 odds longbow s\nodds longbow s aiming eye\nodds charge s\nodds wizard: frost-dart s\n\
                 odds s: end\nlongbow nobody\nhide\nmove E1\nshift C1\nstalker: end\nmove B1\nhide\nundo\n";
    let alone = shown(&AMBUSH.replace("LURKER", "").replace("PLACE", ""), "", typed);
    assert_says(&alone, &["Ranger walks to B1"]);
    let aura = "aura = [{ id = 'dread', size = 9, whom = 'enemies', grants = ['-2 defenses', '-2 attack'] }]";
    for at in ["B3", "C1", "E2", "G1"] {
        for (id, keys) in [
            ("stalker", "is = 'bog-stalker'".to_owned()),
            ("kobold", format!("kind = 'monster', hp = 9, ac = 11, {aura}")),
            ("spy", "is = 'goblin-jinxer'".to_owned()),
        ] {
            assert_eq!(shown(&ambush(id, &format!("at = '{at}', {keys}")), "", typed), alone, "{id} at {at}");
        }
    }
}

#[test]
fn what_a_hidden_enemy_does_is_not_printed() {
    let after = |deeds: &[&str]| {
        let deeds = deeds.iter().map(|deed| format!("stalker: {deed}"));
        let steps: Vec<String> = ["ranger: end".into()].into_iter().chain(deeds).collect();
        let scenario = ambush("stalker", "at = 'G2', is = 'bog-stalker', rank = 'elite'");
        shown(&format!("{scenario}steps = {:?}", [steps, vec!["skeleton: end".into()]].concat()), "", "")
    };
    for deeds in [["run I3", "total-defense", "end"], ["total-defense", "action-point", "end"]] {
        assert_eq!(after(&deeds), after(&["end"]));
    }
}

#[test]
fn a_stray_that_meets_a_hidden_enemy_does_not_give_its_numbers() {
    let [one, other] = ["hp = 20, ac = 11", "hp = 40, ac = 12, resist = { all = 1 }"].map(|keys| {
        let scenario = ambush("stalker", &format!("at = 'G1', kind = 'monster', {keys}"));
        shown(&format!("{scenario}dice.d20 = [2, 19]"), "--rules line", "longbow s\n")
    });
    assert_says(&one, &["The stray hits Something unseen."]);
    assert_eq!(one, other);
}

#[test]
fn a_players_secrets_are_printed_only_between_two_hand_overs() {
    let scenario = ambush("stalker", "at = 'G2', is = 'bog-stalker'");
    let flags = "--seat monsters=human --rules movement";
    assert!(!shown(&scenario, flags, "").to_lowercase().contains("stalker"));

    let out = shown(&scenario, flags, "\nmove I3\nmove E2\nmap\nend\n\nend\nend\nmap\n");
    let stretches: Vec<&str> = out.split("For Player 2 alone").collect();
    assert_eq!(stretches.len(), 3, "{out}");
    for stretch in &stretches[1..] {
        let (private, public) = stretch.split_once("Everyone may look.").unwrap();
        assert_says(private, &["Stalker", "I3"]);
        assert!(!public.to_lowercase().contains("stalker") && !public.contains("I3"), "{public}");
    }
    assert_says(stretches[1].split("Everyone may look.").nth(1).unwrap(), &["Skeleton walks to E2"]);
}
