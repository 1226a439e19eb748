//! Links read back as they were made, and a bad one is refused with its reason.

use super::*;

fn fight(link: &str) -> (Scenario, Option<u64>) {
    let Link::Fight(scenario, seed) = Link::read(link).unwrap() else { panic!("{link} is no fight") };
    (*scenario, seed)
}

fn stored(scenario: &Scenario) -> serde_json::Value {
    serde_json::to_value(scenario).unwrap()
}

fn refusal(link: &str) -> String {
    Link::read(link).err().unwrap_or_else(|| panic!("{link} was accepted")).to_string()
}

#[test]
fn a_link_to_something_built_in_is_short_and_reads_back_as_written() {
    for link in [
        "",
        "lab",
        "gauntlet",
        "gauntlet=18446744073709551615",
        "demo=line",
        "demo=line&at=9&rules=line,sweep&moves=ranger:A1,ranger:B2",
        "play=crossroads",
        "play=crossroads&rules=as-written&seed=7",
        "play=the-larder&rules=line,scatter,miscasts&seed=0",
    ] {
        assert_eq!(Link::read(link).unwrap().fragment().unwrap(), link);
    }
}

#[test]
fn a_link_reads_the_same_after_a_chat_program_has_been_at_it() {
    let link = Link::read(" #Seed=7&PLAY=Crossroads&rules=line%2Csweep&).").unwrap();
    assert_eq!(link.fragment().unwrap(), "play=crossroads&rules=line,sweep&seed=7");
}

#[test]
fn changed_tables_go_with_a_built_in_fight_even_from_a_save() {
    let mut scenario = Scenario::load("crossroads").unwrap().with_rules("miscasts").unwrap();
    scenario.rules.tables.miscasts[0].name = "Doom & <gloom>".into();
    let saved = serde_json::from_value(stored(&scenario)).unwrap();
    let link = Link::Fight(saved, None).fragment().unwrap();
    assert!(link.starts_with("play=crossroads&own-rules="), "{link}");
    assert_eq!(stored(&fight(&link).0), stored(&scenario));
}

#[test]
fn the_users_own_creatures_and_rules_go_with_their_scenario_and_nothing_else_does() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("ours.toml", "rules = ['line', 'miscasts']");
    write(
        "beasts.toml",
        "creature = [{ id = 'warg', is = 'wolf', hp = 50, team = 'pack' }, { id = 'surprise', is = 'ogre' }]",
    );
    write(
        "mill.toml",
        "# A surprise\nMap = '....'\nrules = 'ours'\ncreature = [{ id = 'ann', is = 'fighter', at = 'A1' },
        { id = 'big', is = 'warg', level = 4, at = 'C1', wounds = 3, conditions = ['prone'] }]",
    );
    let scenario = Scenario::load(folder.path().join("mill.toml")).unwrap();
    let link = Link::Fight(Box::new(scenario.clone()), Some(4)).fragment().unwrap();
    drop(folder);
    let (opened, seed) = fight(&link);
    assert_eq!((stored(&opened), seed), (stored(&scenario), Some(4)));
    assert!(!opened.source.text().contains("surprise") && link.len() < 1500, "{}", opened.source.text());
}

#[test]
fn every_built_in_scenario_and_demo_could_be_packed() {
    let demos = Demo::all();
    let scenarios = content::scenarios().iter().map(|(_, scenario)| &scenario.source);
    for source in scenarios.chain(demos.iter().map(|(_, demo)| demo.source())) {
        assert!(pack(draft::standalone(source).unwrap().as_bytes()).len() < 4000);
    }
}

#[test]
fn a_link_of_the_first_format_still_opens_whole() {
    let (scenario, seed) = fight(include_str!("../../tests/frozen/links-1.txt"));
    let read = (scenario.name(), scenario.cast.sheets[1].max_hp, scenario.rules.switches.len(), seed);
    assert_eq!(read, ("The mill", 77, 2, Some(7)));
}

#[test]
fn a_bad_link_is_refused_with_its_reason() {
    let own = |text: &str| format!("own-play={}", pack(text.as_bytes()));
    let whole = own("map = '..'\ncreature = [{ id = 'a', is = 'wolf', at = 'A1' }]");
    fight(&whole);
    for (link, why) in [
        ("demo=lien", "`line`"),
        ("play=../../Cargo.toml", "unknown scenario"),
        ("play=crossroads&rules=../ours.toml", "only a scenario file can name a rules file"),
        ("play=crossroads&seed=-1", "not a whole number"),
        ("play=crossroads&sede=1", "`sede` has no meaning"),
        ("demo=line&at=1&moves=nobody:A1", "unknown creature"),
        ("galery", "`gallery`"),
        (&whole[..whole.len() - 3], "cut short"),
        ("own-demo=%00%ff", "damaged"),
        (&own("map = '..'\nInclude = ['/etc/passwd']"), "may not read files"),
        (&own("map = '..'\ncreature = [{ id = 'a', is = 'wolf', at = 'Z9' }]"), "this link:2"),
        (&own(&" ".repeat(17 << 20)), "at most 16 MB"),
        (&"a".repeat(17 << 20), "at most 16 MB"),
    ] {
        assert!(refusal(link).contains(why), "{} lacks {why}", refusal(link));
    }
    assert!(!refusal("%1b[2J%e2%80%ae=1").contains(['\u{1b}', '\u{202e}']));
}

#[test]
fn a_site_is_taken_as_a_person_would_type_it() {
    for (site, link) in [
        (" example.org/nearmiss/ ", "https://example.org/nearmiss/#lab"),
        ("http://example.org/#demo=line", "http://example.org/#lab"),
        ("localhost:8080", "http://localhost:8080#lab"),
    ] {
        assert_eq!(with_site(site, "lab"), link);
    }
}
