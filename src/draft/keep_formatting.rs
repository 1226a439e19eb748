//! A draft is edited as plain TOML. This carries its changes back into the file as it was typed, so that the rest
//! keeps its capitals, quotes, line ends and encoding.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;
use std::ops::Range;

use similar::{Algorithm, DiffTag};
use toml_edit::DocumentMut;

use crate::content::{self, Source};

#[derive(Clone)]
struct Line {
    text: String,
    /// A new line has none of its own, and nor has the last.
    end: Option<&'static str>,
}

#[derive(Clone, Default)]
struct Change<'a> {
    added_above: Vec<&'a str>,
    /// It is `None` for a line that is gone.
    now: Option<&'a str>,
}

/// The file, with the fewest changes that give it the content of `edited`.
pub fn rewritten(file: &[u8], edited: &str) -> Vec<u8> {
    let Ok(text) = content::decode("", file) else { return edited.into() };
    let (typed, plain) = (split_lines(&text), Source::new("", &text));
    let Ok(before) = plain.text().parse::<DocumentMut>().map(|document| document.to_string()) else {
        return edited.into();
    };
    let plain: Vec<&str> = plain.text().split('\n').collect();
    let changes = changes_to(&plain, &before, edited);
    let line_end = typed.iter().find_map(|line| line.end).unwrap_or("\n");

    // A curly quote in a new name cannot stand in a file whose own quotes are curly, so those are straightened.
    let straightened = typed.iter().zip(&plain).map(|(line, &plain)| {
        let is_harmless = line.text.eq_ignore_ascii_case(plain) || plain.trim_start().starts_with('#');
        Line { text: if is_harmless { line.text.clone() } else { plain.into() }, end: line.end }
    });
    let meaning = |text: &str| Source::new("", text).parse::<toml::Table>().ok();
    let wanted = meaning(edited);
    let merged = [typed.clone(), straightened.collect()]
        .into_iter()
        .map(|typed| join_lines(&apply(&typed, &plain, &changes), line_end))
        .find(|merged| meaning(merged) == wanted);
    content::encode_like(file, &merged.unwrap_or_else(|| edited.replace('\n', line_end)))
}

fn split_lines(mut text: &str) -> Vec<Line> {
    let mut lines = Vec::new();
    loop {
        let (line, rest) = text.split_at(text.find(['\r', '\n']).unwrap_or(text.len()));
        let end = ["\r\n", "\r", "\n"].into_iter().find(|end| rest.starts_with(end));
        lines.push(Line { text: line.into(), end });
        let Some(end) = end else { return lines };
        text = &rest[end.len()..];
    }
}

fn join_lines(lines: &[Line], line_end: &str) -> String {
    let Some((last, others)) = lines.split_last() else { return String::new() };
    others.iter().flat_map(|line| [&line.text, line.end.unwrap_or(line_end)]).chain([&*last.text]).collect()
}

fn diff<T: Eq + Hash>(
    old: &[T],
    new: &[T],
) -> impl Iterator<Item = (DiffTag, Range<usize>, Range<usize>)> + use<T> {
    similar::capture_diff_slices(Algorithm::Myers, old, new).into_iter().map(|step| step.as_tag_tuple())
}

/// A change for each line of `plain`, and one more for what is added below them. `before` is `plain` as the TOML
/// library prints it, which gathers dotted keys together and ends the last line.
fn changes_to<'a>(plain: &[&'a str], before: &'a str, edited: &'a str) -> Vec<Change<'a>> {
    let [before, edited] = [before, edited].map(|text| text.split('\n').collect::<Vec<_>>());
    let mut changes = changes_between(&before, &edited);
    let mut places = vec![None; plain.len()];
    let mut moved: HashMap<String, VecDeque<usize>> = HashMap::new();
    let unspaced = |line: &str| line.split_whitespace().collect::<String>();
    for (tag, plain_at, printed) in diff(plain, &before) {
        match tag {
            DiffTag::Equal => {
                plain_at.zip(printed).for_each(|(plain_at, printed)| places[plain_at] = Some(printed))
            }
            _ => printed.for_each(|place| moved.entry(unspaced(before[place])).or_default().push_back(place)),
        }
    }
    let carry = |(&line, place): (&&'a str, Option<usize>)| {
        let Some(place) = place.or_else(|| moved.get_mut(&unspaced(line))?.pop_front()) else {
            return Change { now: Some(line), ..Change::default() };
        };
        let change = std::mem::take(&mut changes[place]);
        Change { now: change.now.map(|now| if now == before[place] { line } else { now }), ..change }
    };
    let mut carried: Vec<Change> = plain.iter().zip(places).map(carry).collect();
    carried.push(Change {
        added_above: changes.into_iter().flat_map(|left| left.added_above).collect(),
        now: None,
    });
    carried
}

/// A change for each line of `old`, and one more for what is added below them.
fn changes_between<'a>(old: &[&'a str], new: &[&'a str]) -> Vec<Change<'a>> {
    let mut changes = vec![Change::default(); old.len() + 1];
    let mut pair = |old: Range<usize>, new: &[&'a str]| {
        let (paired, added) = new.split_at(old.len().min(new.len()));
        changes[old.end].added_above.extend(added);
        old.zip(paired).for_each(|(place, &line)| changes[place].now = Some(line));
    };
    // The end is matched first, so that a new last table goes above a closing fence, which reads as a blank line.
    let same_end = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
    let (old_end, new_end) = (old.len() - same_end, new.len() - same_end);
    let keys = |lines: &[&'a str]| lines.iter().map(|line| line.split('=').next()).collect::<Vec<_>>();
    let mut at = 0;
    for (_, lines, now) in diff(&old[..old_end], &new[..new_end]) {
        let now = &new[now];
        for (_, lines, part) in diff(&keys(&old[lines]), &keys(now)) {
            pair(at..at + lines.len(), &now[part]);
            at += lines.len();
        }
    }
    pair(old_end..old.len(), &new[new_end..]);
    changes
}

fn apply(typed: &[Line], plain: &[&str], changes: &[Change]) -> Vec<Line> {
    let mut lines = Vec::new();
    for (place, change) in changes.iter().enumerate() {
        lines.extend(change.added_above.iter().map(|&text| Line { text: text.into(), end: None }));
        if let Some((now, line)) = change.now.zip(typed.get(place)) {
            lines.push(Line { text: respelled(&line.text, plain[place], now), end: line.end });
        }
    }
    lines
}

/// The line as it is now, with each word that it has kept spelled as it was typed.
fn respelled(typed: &str, plain: &str, now: &str) -> String {
    if now == plain {
        return typed.into();
    }
    let [typed, plain, now] = [typed, plain, now].map(|text| text.chars().collect::<Vec<_>>());
    // Where in the typed line each character of the plain one starts.
    let mut starts = vec![typed.len(); plain.len() + 1];
    let lower = |text: &[char]| text.iter().map(char::to_ascii_lowercase).collect::<Vec<_>>();
    for (_, plain_at, as_typed) in diff(&lower(&plain), &lower(&typed)) {
        plain_at
            .zip(as_typed.start..)
            .for_each(|(plain_at, start)| starts[plain_at] = start.min(as_typed.end));
    }
    starts[0] = 0;

    let is_one_word = |a: &char, b: &char| a.is_alphanumeric() && b.is_alphanumeric();
    let [old_words, new_words] = [&plain, &now].map(|text| text.chunk_by(is_one_word).collect::<Vec<_>>());
    let (mut line, mut at) = (String::new(), 0);
    for (tag, old, new) in diff(&old_words, &new_words) {
        let end = at + old_words[old].concat().len();
        match tag {
            DiffTag::Equal => line.extend(&typed[starts[at]..starts[end]]),
            _ => line.extend(new_words[new].concat()),
        }
        at = end;
    }
    line
}

#[cfg(test)]
mod tests {
    use crate::content::{self, Source};
    use crate::draft::{Draft, Edit, TextKey};
    use crate::grid::{Square, Terrain};
    use crate::model::CreatureId;

    const TYPED: &str = "# Ann’s fight – Дуэль\nName = \"The mill\"\nOptions.Aim_Penalty = 2\nMap = '''\n  ....\n  ....\n'''\n\
        Options . Sweep_Stops_On_Hit = True\n\n[[Creature]]\nID = \"ann\"\nIs = \"fighter\"\nAT = \"A1\"  # Here\n\n\
        [[CREATURE]]\nId = \"ёж\"\nis = \"wolf\"\nAt = \"D1\"\n";

    /// The same text as people type it and editors save it.
    const STYLES: [fn(&str) -> Vec<u8>; 9] = [
        |text| text.into(),
        |text| text.trim_end().into(),
        |text| text.replace('\n', "\r").into(),
        |text| text.replace("mill\"\n", "mill\"\r\n").into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| format!("```toml\n{text}```\n").into(),
        |text| text.replace("Is = \"fighter\"", "Is\u{a0}= “fighter”").into(),
    ];

    fn saved(file: &[u8], edits: &[Edit]) -> Vec<u8> {
        let mut draft = Draft::read(&Source::new("mill", &content::decode("mill", file).unwrap())).unwrap();
        edits.iter().for_each(|edit| draft.apply(edit).unwrap());
        draft.merge_into(file)
    }

    #[test]
    fn a_saved_file_differs_only_by_its_edits() {
        let [ann, wolf] = [0, 1].map(CreatureId::new);
        let last = &TYPED[TYPED.find("\n[[CREATURE]]").unwrap()..];
        let zombie = "\n[[creature]]\nid = \"zombie\"\nis = \"zombie\"\nat = \"B2\"\n";
        for (edits, wanted) in [
            (vec![], TYPED.into()),
            (vec![Edit::Move(ann, Square::new(1, 1))], TYPED.replace("A1", "B2")),
            (vec![Edit::Paint(vec![Square::new(0, 1)], Terrain::Wall)], TYPED.replace("....\n'", "#...\n'")),
            (vec![Edit::Remove(wolf)], TYPED.replace(last, "")),
            (vec![Edit::Place("zombie".into(), Square::new(1, 1))], TYPED.to_owned() + zombie),
            (
                vec![Edit::Level(wolf, 3), Edit::Move(wolf, Square::new(2, 0))],
                TYPED.replace("\"D1\"", "\"C1\"\nlevel = 3"),
            ),
        ] {
            for style in STYLES {
                let (saved, wanted) = (saved(&style(TYPED), &edits), style(&wanted));
                assert!(saved == wanted, "{edits:?} gave {:?}", String::from_utf8_lossy(&saved));
            }
        }
    }

    #[test]
    fn a_changed_line_keeps_the_spelling_of_its_other_words() {
        let typed = "Map = “...”\nCreature = [{ ID = “a”, AT = “A1”, Is = “wolf”, Level = 2, Flies = True }]";
        let edits = [Edit::Move(CreatureId::new(0), Square::new(2, 0)), Edit::Level(CreatureId::new(0), 4)];
        assert_eq!(
            String::from_utf8(saved(typed.as_bytes(), &edits)).unwrap(),
            typed.replace("A1", "C1").replace('2', "4")
        );
    }

    #[test]
    fn curly_quotes_in_a_new_name_survive_in_a_file_that_is_quoted_with_them() {
        let edit = Edit::SetText(TextKey::Name, "The “Duke”".into());
        let saved = saved("# “Mine”\r\nName = “A”\r\nMap = '.'\r\n".as_bytes(), &[edit]);
        assert_eq!(String::from_utf8(saved).unwrap(), "# “Mine”\r\nname = \"The “Duke”\"\r\nMap = '.'\r\n");
    }
}
