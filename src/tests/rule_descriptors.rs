//! What the descriptors of the built-in rules say of a fight.

use crate::content::Scenario;
use crate::fight::{Fight, Summary};
use crate::rulebook::Switch;

/// The rules that can apply between two creatures with these keys.
fn applicable(first: &str, second: &str) -> String {
    let creature = |id: &str, keys: &str| format!("{{ id = '{id}', at = '{id}', hp = 9, ac = 9, {keys} }}");
    let text = format!("map = '..'\ncreature = [{}, {}]", creature("A1", first), creature("B1", second));
    let cast = Scenario::from_toml("test", &text).unwrap().cast;
    let names = Switch::all().filter(|rule| rule.unmet_need(&cast).is_none()).map(|rule| rule.name);
    names.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_rule_applies_only_where_the_fight_has_what_it_needs() {
    let (hero, monster) = ("kind = 'hero'", "kind = 'monster'");
    let armed = |keys| format!("{hero}, power = [{{ id = 'it', attack = '+1 vs AC', damage = 1, {keys} }}]");
    let stench = "relentless = [{ when = 'turn-start', target = 'adjacent-enemies', damage = 1 }]";
    for (first, second, rules) in [
        (hero.into(), "kind = 'hero', team = 'b'", "initiative-slip"),
        (format!("{hero}, {stench}"), hero, "initiative-slip"),
        (hero.into(), "kind = 'monster', team = 'heroes'", "movement initiative-slip"),
        (monster.into(), "kind = 'monster', team = 'b'", "movement"),
        (format!("{monster}, {stench}"), monster, "ongoing movement"),
        (format!("{hero}, team = 'b'"), "kind = 'monster', team = 'b'", "movement initiative-slip"),
        (
            hero.into(),
            monster,
            "openings miss-reactions overkill movement initiative-slip player-rolls unseen",
        ),
        (armed("range = 'melee 1'"), hero, "sweep flail initiative-slip"),
        (armed("range = 'ranged 5'"), hero, "line scatter flail initiative-slip"),
        (armed("range = 'close burst 1', keywords = ['spell']"), hero, "initiative-slip miscasts"),
    ] {
        assert_eq!(applicable(&first, second), rules, "{first}; {second}");
    }
}

#[test]
fn a_monsters_stat_block_shows_its_miss_reactions_while_that_rule_is_on() {
    let shown = |rules: &str, id: &str| {
        let Scenario { rules, cast, .. } = Scenario::load("crossroads").unwrap().with_rules(rules).unwrap();
        let traits = rules.traits_of(&cast[cast.find(id).unwrap()]).into_iter();
        traits.filter(|line| line.0 == "When missed").map(|line| line.1).collect::<Vec<_>>()
    };
    assert_eq!(shown("miss-reactions", "pikeman"), ["3 damage", "by 5 or more, 5 damage; prone"]);
    assert_eq!([shown("classic", "pikeman"), shown("miss-reactions", "ranger")], [[""; 0]; 2]);
}

#[test]
fn initiative_slip_fires_only_when_the_total_drops() {
    for (die, fired) in [(9, 1), (10, 0), (11, 0)] {
        let text = format!(
            "rules = ['initiative-slip']\nmap = '..'
            creature = [{{ id = 'a', is = 'fighter', at = 'A1', initiative = 0 }}, {{ id = 'b', is = 'wolf', at = 'B1' }}]
            script = {{ initiative = {{ a = 10, b = 1 }}, dice.d20 = [1, {die}], steps = ['a: use grab on b'] }}"
        );
        let mut fight = Fight::new(&Scenario::from_toml("test", &text).unwrap(), 0);
        fight.follow_script().unwrap();
        assert_eq!((fight.unused_dice(), Summary::of(fight.journal(), fight.cast()).fired.len()), (0, fired));
    }
}
