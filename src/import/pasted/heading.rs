//! The line that starts a power or a trait in a pasted stat block.

use crate::import::block::{Entry, Shape};
use crate::import::{integer, pattern};

/// What stands between a name and its usage or keywords. A PDF's symbol font turns it into an F.
const STAR: &str = r"(?:[✦◆♦•*·|❖]|(?-i: F ))";

/// The action that a section's heading gives to the powers under it.
pub fn section(line: &str) -> Option<&str> {
    let heading = pattern!(r"^(?:traits?|other powers|(standard|move|minor|free|triggered|no) actions?):?$");
    heading.captures(line).map(|found| found.get(1).map_or("", |action| action.as_str()))
}

/// Reads the icons, and returns the rest.
fn without_icons<'a>(line: &'a str, entry: &mut Entry) -> &'a str {
    let icon = pattern!(r"^(?:(?<basic>\(\s*[^\w\s(]\s*\))|[⚔➶➹➴ᗕ↢✻❋☼]|(?-i:(?<letter>[mMrRCAO]) [A-Z]))");
    let mut rest = line;
    while let Some(found) = icon.captures(rest) {
        let sign = found.name("letter").map_or(&found[0], |letter| letter.as_str());
        let shapes =
            [("⚔mM", Shape::Melee), ("➶➹➴rR", Shape::Ranged), ("ᗕ↢C", Shape::Close), ("✻❋A", Shape::Area)];
        let shape = shapes.iter().find(|shape| sign.contains(|c| shape.0.contains(c)));
        entry.shape = entry.shape.or(shape.map(|shape| shape.1));
        entry.basic |= found.name("basic").is_some() || ["m", "r"].contains(&sign);
        rest = rest[sign.len()..].trim_start_matches([' ', '/']);
    }
    rest
}

/// A power or an aura, in either layout.
pub fn power(line: &str, section: &str) -> Option<Entry> {
    let mut entry = Entry::default();
    let rest = without_icons(line, &mut entry);
    let newer = pattern!(
        r"^(?<name>[^:;.(]{1,60}?) ?(?:\((?<keywords>[^)]*)\))? ?(?<star>",
        STAR,
        r")? ?",
        r"\b(?:(?<terms>(?:at[- ]will|encounter|daily|recharges?|\d ?/ ?(?:encounter|day))\b.*)",
        r"|aura (?<aura>\d+)(?: ?[;:.,] ?(?<body>.*)| (?<more>\(.*))?)$"
    );
    let older = pattern!(
        r"^(?<name>[^:;.]{1,80}?) ?\( ?(?<terms>(?:standard|move|minor|free|immediate|opportunity|no action|when",
        r"|(?:[^()]*[,;] ?)?(?:at[- ]will|encounter|daily|recharge))\b",
        r"(?:[^()]|\([^()]*\))*)\) ?(?:",
        STAR,
        r" ?(?<keywords>.*)|(?<body>[^:].*))?$"
    );
    let is_titled = |name: &str| !name.starts_with(char::is_lowercase) && name.split(' ').count() <= 8;
    let found = (older
        .captures(rest)
        .filter(|found| !pattern!(r"\bat[- ]will$|[✦◆♦•]|^(effect|attack)$").is_match(&found["name"])))
    .filter(|found| is_titled(&found["name"]) || found.name("body").is_none())
    .or_else(|| {
        let is_sure = |found: &regex::Captures| {
            let is_aura = found.name("aura").is_some();
            found.name("star").is_some() || (is_titled(&found["name"]) && (is_aura || !rest.ends_with('.')))
        };
        newer.captures(rest).filter(is_sure)
    })?;
    let part = |name| found.name(name).map_or("", |part| part.as_str().trim());
    entry.aura = integer(part("aura"));
    let terms = if entry.aura.is_some() { String::new() } else { format!("{section}; {}", part("terms")) };
    let body = [part("body"), part("more")].concat();
    let body = if body.is_empty() { body } else { body + "\n" };
    Some(Entry { name: part("name").into(), keywords: part("keywords").into(), terms, body, ..entry })
}

/// A trait's heading is only a name, so it is told from prose by looking like a title.
pub fn of_trait(line: &str) -> Option<Entry> {
    let mut entry = Entry::default();
    let rest = without_icons(line, &mut entry);
    let found = pattern!(
        r"^(?<name>[^:;.(+✦◆♦•]{2,60}?) ?(?:\((?<inside>[^):;]*)\))? ?(?:[✦◆♦•] ?(?<keywords>[^.]*))?$"
    )
    .captures(rest)?;
    let words: Vec<&str> = found["name"].split(' ').collect();
    let is_small = |word: &&str| word.starts_with(char::is_lowercase) && word.len() > 4;
    let is_title = words.len() <= 7
        && !rest.starts_with(char::is_lowercase)
        && !rest.starts_with(char::is_numeric)
        && !words.iter().any(is_small);
    let is_range = pattern!(r"^(melee|ranged?|reach) \d|^(close|area) (burst|blast|wall)|^secondary attack")
        .is_match(rest);
    let keywords = found.name("keywords").or(found.name("inside")).map_or("", |words| words.as_str());
    (is_title && !is_range).then(|| Entry { name: found["name"].into(), keywords: keywords.into(), ..entry })
}
