use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::comments::comments;
use super::*;
use crate::content;
use crate::grid::{Square, Terrain};
use crate::model::{CreatureId, Goal, Task};

const WITH_TABLES: &str = r##"# Friday's fight
name = "The mill"  # working title
rules = "classic"
map = """
#.....
......
""" # the wheel is at A1

# The party
[[creature]]
id = "ann"   # Ann's fighter
is = "fighter"
at = "B1"

# The miller, who is #1 on their list
[[creature]]
id = "miller"
kind = "monster"
at = "E1" # by the door
hp = 30
ac = 14

[[creature.power]]
# He is never without it.
id = "sack"
range = "melee 1"
attack = "+5 vs AC"
damage = "1d6"

[[goal]]
slay = ["miller"] # or drive him off
"##;

const WITH_INLINE_LIST: &str = r#"map = "......"
# Everyone
creature = [
  { id = "ann", is = "fighter", at = "A1" }, # first
  # Then the foe.
  { id = "troll", is = "zombie", at = "E1" }, # last
]
"#;

fn draft(text: &str) -> Draft {
    Draft::read(&Source::new("mill.toml", text)).unwrap()
}

fn after(text: &str, edit: Edit) -> String {
    draft(text).with(&edit).unwrap().text()
}

fn at(square: &str) -> Square {
    square.parse().unwrap()
}

fn second() -> CreatureId {
    CreatureId::new(1)
}

#[test]
fn an_edit_changes_only_its_own_words() {
    assert_eq!(after(WITH_TABLES, Edit::Move(second(), at("F2"))), WITH_TABLES.replace("E1", "F2"));
    assert_eq!(
        after(WITH_TABLES, Edit::SetText(TextKey::Name, "Race".into())),
        WITH_TABLES.replace("The mill\"", "Race\"")
    );
    let painted = after(WITH_TABLES, Edit::Paint(vec![at("B1"), at("C1")], Terrain::Wall));
    assert_eq!(painted, WITH_TABLES.replace("#.....", "#.#..."), "Ann stands in B1");
    let mut block = draft(WITH_TABLES).stat_block(second());
    block.list(Part::Power).all[0].set("damage", "2d6 fire");
    assert_eq!(after(WITH_TABLES, Edit::SetStats(Box::new(block))), WITH_TABLES.replace("1d6", "2d6 fire"));
}

#[test]
fn a_new_creature_is_written_in_the_style_of_the_others() {
    let zombie = Edit::Place("zombie".into(), at("C1"));
    let line = "# last\n  { id = \"zombie\", is = \"zombie\", at = \"C1\" },\n";
    assert_eq!(after(WITH_INLINE_LIST, zombie.clone()), WITH_INLINE_LIST.replace("# last\n", line));
    let table = "[[creature]]\nid = \"zombie\"\nis = \"zombie\"\nat = \"C1\"\n\n[[goal]]";
    assert_eq!(after(WITH_TABLES, zombie), WITH_TABLES.replace("[[goal]]", table));
    let enlisted = after(WITH_INLINE_LIST, Edit::SetTeam(second(), "guests".into()));
    assert_eq!(enlisted, WITH_INLINE_LIST.replace("\"E1\" }", "\"E1\", team = \"guests\" }"));
}

#[test]
fn an_edit_that_the_game_could_not_read_is_refused_with_the_reason() {
    let mut draft = draft(WITH_TABLES);
    for (edit, why) in [
        (Edit::Move(second(), at("A1")), "in a wall"),
        (Edit::Place("troll".into(), at("F2")), "off the map"),
        (Edit::Resize { width: 3, height: 2 }, "off the map"),
        (Edit::SetText(TextKey::Hazard, "lava".into()), "lava"),
    ] {
        assert!(draft.apply(&edit).unwrap_err().to_string().contains(why), "{edit:?}");
    }
    assert_eq!((draft.text().as_str(), draft.can_undo()), (WITH_TABLES, false));
}

#[test]
fn a_stroke_is_undone_as_one_and_redone() {
    let mut draft = draft(WITH_TABLES);
    for square in ["A2", "B2"] {
        draft.apply(&Edit::Paint(vec![at(square)], Terrain::Difficult)).unwrap();
    }
    draft.end_gesture();
    let stroked = draft.text();
    draft.apply(&Edit::Paint(vec![at("C2")], Terrain::Difficult)).unwrap();
    draft.undo().unwrap();
    draft.undo().unwrap();
    assert_eq!((draft.text().as_str(), draft.can_undo()), (WITH_TABLES, false));
    draft.redo().unwrap();
    assert_eq!((draft.text(), draft.scenario().map.terrain(at("B2"))), (stroked, Terrain::Difficult));
}

#[test]
fn a_goal_goes_with_the_last_creature_that_it_names() {
    let left = draft(WITH_TABLES).with(&Edit::Remove(second())).unwrap();
    assert_eq!((left.scenario().cast.goals.len(), left.scenario().starts.len()), (0, 1));
}

#[test]
fn any_creature_keeps_its_powers_and_reactions_when_one_is_added_and_when_it_is_repeated() {
    for sheet in content::bestiary() {
        let placed = Draft::default().with(&Edit::Place(sheet.id.clone(), at("A1"))).unwrap();
        let mut block = placed.stat_block(CreatureId::new(0));
        block.list(Part::Power).add();
        block.list(Part::MissReaction).add();
        let edited = placed
            .with(&Edit::SetStats(Box::new(block)))
            .unwrap()
            .with(&Edit::Duplicate(CreatureId::new(0), at("H1")));
        let (old, mut kept) =
            (sheet.miss_reaction.iter().flatten().cloned(), edited.unwrap().scenario.cast.sheets);
        for copy in &mut kept {
            copy.powers.remove(sheet.powers.iter().filter(|power| !power.common).count());
            copy.miss_reaction.as_mut().unwrap().pop();
            assert_eq!((&copy.powers, &copy.miss_reaction), (&sheet.powers, &Some(old.clone().collect())));
        }
    }
}

#[test]
fn every_line_of_the_form_reads_back_as_it_was_shown() {
    for sheet in content::bestiary() {
        let placed = Draft::default().with(&Edit::Place(sheet.id.clone(), at("A1"))).unwrap();
        let mut block = placed.stat_block(CreatureId::new(0));
        let parts = block.lists.iter_mut().flat_map(|list| &mut list.all).chain([&mut block.traits]);
        let filled = parts.flat_map(|part| &mut part.entries).filter(|entry| !entry.text.is_empty());
        filled.for_each(|entry| entry.text.push(' '));
        assert_eq!(
            placed.with(&Edit::SetStats(Box::new(block))).unwrap().scenario.cast,
            placed.scenario.cast
        );
    }
}

#[test]
fn any_rules_are_written_so_that_they_read_back() {
    let custom = "rules = ['line']\noptions.aim_penalty = 2\n[[situation]]\nname = 'Wild'\nstrays = true\n\
               [[aim]]\nid = 'clip'\nwound = { name = 'grounded', do = ['prone'] }\n\
               [[miscast]]\nroll = '2-12'\nname = 'Pop'\nspell = 'fizzles'";
    let custom = draft(&format!("map = '.'\n{custom}")).scenario.rules;
    let mut draft = draft(WITH_TABLES);
    for rules in content::presets().into_iter().map(|preset| preset.1).chain([custom]) {
        draft.apply(&Edit::Rules(rules.clone())).unwrap();
        assert_eq!(draft.scenario().rules, rules);
    }
}

#[test]
fn no_run_of_edits_loses_a_comment_and_undo_gives_the_file_back() {
    for (seed, text) in (0..20).zip([WITH_TABLES, WITH_INLINE_LIST].into_iter().cycle()) {
        let (rng, mut draft) = (&mut Xoshiro256PlusPlus::seed_from_u64(seed), draft(text));
        for _ in 0..15 {
            let (square, cast) = (Square::new(rng.random_range(0..6), 0), &draft.scenario().cast);
            let mut edits = vec![
                Edit::Place("zombie".into(), square),
                Edit::Paint(vec![square], Terrain::Road),
                Edit::Resize { width: 7, height: rng.random_range(1..4) },
                Edit::Rules(content::presets().choose(rng).unwrap().1.clone()),
                Edit::SetText(TextKey::Name, String::new()),
                Edit::Goal(0, None),
            ];
            if let Some(&creature) = cast.ids().collect::<Vec<_>>().choose(rng) {
                let mut block = draft.stat_block(creature);
                block.list(Part::Power).all.pop();
                let goal = Goal { team: cast[creature].team, task: Task::Protect(vec![creature]) };
                edits.extend([
                    Edit::SetStats(Box::new(block)),
                    Edit::Remove(creature),
                    Edit::Duplicate(creature, square),
                ]);
                edits.extend([Edit::Hide(creature, true), Edit::Goal(0, Some(goal))]);
            }
            let _error = draft.apply(edits.choose(rng).unwrap());
        }
        let sorted = |text: &str| comments(text).map(String::from).collect::<std::collections::BTreeSet<_>>();
        assert_eq!(sorted(&draft.text()), sorted(text), "{}", draft.text());
        assert!(draft.can_undo() && sorted(text).len() >= 4);
        while draft.can_undo() {
            draft.undo().unwrap();
        }
        assert_eq!(draft.text(), text);
    }
}

#[test]
fn a_map_keeps_its_layout() {
    let (paint, grow) = (Edit::Paint(vec![at("B2")], Terrain::Wall), Edit::Resize { width: 3, height: 3 });
    for (typed, edit, wanted) in [
        ("'''\n  ..\n\n  .. \n  '''", &paint, "'''\n  ..\n\n  .# \n  '''"),
        ("'''\n\t..\n\t..'''", &grow, "'''\n\t...\n\t...\n\t...'''"),
        (r#""..\n..""#, &paint, r#""..\n.#""#),
        ("'..'", &grow, "\"\"\"\n...\n...\n...\n\"\"\""),
    ] {
        assert_eq!(after(&format!("map = {typed}\n"), edit.clone()), format!("map = {wanted}\n"));
    }
}

#[test]
fn a_change_of_rules_leaves_the_other_keys_as_they_are() {
    let typed = "rules = 'Line'\noptions = { sweep_stops_on_hit = false, aim_penalty = 2 }\nmap = '.'\n";
    let mut rules = draft(typed).scenario.rules;
    rules.options.set(&crate::variants::sweep::STOPS_ON_HIT, crate::engine::Boxed::new(true));
    assert_eq!(after(typed, Edit::Rules(rules)), typed.replace("false", "true"));
    let mut rules = draft(typed).scenario.rules;
    rules.switches.insert("sweep".parse().unwrap());
    let wanted = typed.replace("'Line'", &to_value(&rules.switches).to_string());
    assert_eq!(after(typed, Edit::Rules(rules)), wanted);
}

#[test]
fn new_powers_for_one_creature_in_a_list_leave_the_others_as_they_are() {
    let mut block = draft(WITH_INLINE_LIST).stat_block(second());
    block.list(Part::Power).add();
    let (above, edited) = (
        WITH_INLINE_LIST.split(" }, # last").next().unwrap(),
        after(WITH_INLINE_LIST, Edit::SetStats(Box::new(block))),
    );
    assert!(edited.starts_with(&format!("{above}, power = [\n    {{ id = ")), "{edited}");
    assert!(edited.ends_with(" },\n  ] }, # last\n]\n"), "{edited}");
}
