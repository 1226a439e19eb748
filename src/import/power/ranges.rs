//! The range in a power's opening words.

use crate::import::pattern;
use crate::model::{Range, tidy};

/// What is left in the place of a reach that the game does not have.
pub const REACH_ZERO: &str = "reach zero";

/// Takes the first range out of a text.
pub fn take_range(text: &mut String) -> Option<Range> {
    let ranges = pattern!(
        r"\b(?:(?:melee|reach) (?<reach>\d+)|melee(?: touch| weapon)?(?:$|;| \()|(?<personal>^personal)|ranged? (?<far>\d+(?: ?/ ?\d+)?)",
        r"|(?:area )?(?:burst )?(?<radius>\d+) within (?<within>\d+)|(?:close )?(?<close>burst|blast) (?<size>\d+))(?: squares?)?"
    );
    let is_foreign = pattern!(r"\bwall \d|\bblast \d+ within|\bcentered\b").is_match(text);
    let found = ranges.captures(text).filter(|_| !is_foreign)?;
    let part = |name| found.name(name).map(|part| part.as_str());
    let (area, close) = (part("radius").zip(part("within")), part("close").zip(part("size")));
    let words = match (part("reach"), part("far"), area, close) {
        (Some(reach), ..) if reach != "0" => format!("melee {reach}"),
        (_, Some(far), ..) => format!("ranged {far}"),
        (_, _, Some((radius, within)), _) => format!("area burst {radius} within {within}"),
        (.., Some(_)) if pattern!("area $").is_match(&text[..found.get(0)?.start()]) => return None,
        (.., Some((shape, size))) => format!("close {shape} {size}"),
        _ if part("personal").is_some() => "personal".into(),
        _ => "melee 1".into(),
    };
    let (range, span) = (words.parse().ok()?, found.get(0)?.range());
    let rest = match part("reach") {
        Some("0") => REACH_ZERO,
        _ if found[0].ends_with('(') => "(",
        _ if found[0].ends_with(';') => ";",
        _ => "",
    };
    text.replace_range(span, rest);
    Some(range)
}

/// The rules of a power that is "Melee 1 or Ranged 10", once with each range, and what kind of range the second is.
pub fn with_each_range(body: &str) -> Option<([String; 2], String)> {
    const RANGE: &str = r"(?:melee|reach|ranged?|close burst|close blast) \d+(?: ?/ ?\d+)?";
    let found = pattern!(r"(?m)(?:^|attack: *|; )(?<both>(?<first>", RANGE, "),? or (?<second>", RANGE, "))")
        .captures(body)?;
    let span = found.name("both")?.range();
    let bodies =
        ["first", "second"].map(|one| [&body[..span.start], &found[one], &body[span.end..]].concat());
    Some((bodies, tidy(found["second"].trim_end_matches(|sign: char| !sign.is_alphabetic()))))
}

/// Which of two ranges to play, where a file's field and its text differ. The field wins, unless it holds only an
/// editor's default or lacks the long range.
pub fn choose_range(field: Range, text: Range) -> Range {
    match (field, text) {
        (Range::Melee(1) | Range::Personal, _) => text,
        (Range::Ranged { normal, long }, Range::Ranged { normal: stated, .. })
            if normal == long && normal == stated =>
        {
            text
        }
        _ => field,
    }
}
