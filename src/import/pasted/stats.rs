//! The numbers at the top of a pasted stat block, and the abilities and skills at the bottom.

use regex::Regex;

use super::SIZE;
use crate::import::block::Block;
use crate::import::speeds::{Speed, Speeds};
use crate::import::{integer, pattern, word_in};
use crate::model::{Role, tidy};

const SENSES: &str = r"low-light|darkvision|blindsight|tremorsense|truesight|all-around|blind\b";

pub fn read_stats(block: &mut Block, text: &str) {
    // Text in brackets is never a stat. Blanking it with the same length keeps the offsets.
    let bare =
        pattern!(r"\([^()]*\)").replace_all(text, |found: &regex::Captures| "_".repeat(found[0].len()));
    let words = |pattern: &Regex| {
        pattern.captures(&bare).and_then(|found| found.get(1)).map_or("", |words| text[words.range()].trim())
    };
    let number = |pattern: &Regex| integer(words(pattern));
    let level_line = words(pattern!(r"(?m)^(level ?\d.*)"));
    block.nature = words(pattern!("(?m)^(", SIZE, " .*)")).into();
    block.size = word_in(&block.nature).unwrap_or_default();
    block.level = number(pattern!(r"level ?(\d+)"));
    block.role = word_in(level_line).filter(|&role| role != Role::Leader);
    block.rank = word_in(level_line).unwrap_or_default();
    block.hp = integer(&words(pattern!(r"(?:hp|hit points):? ?(\d+(?:,\d{3})?)")).replace(',', ""));
    block.defenses = [
        pattern!(r"(?:\bac|armor class):? ?(\d+)"),
        pattern!(r"fort(?:itude)?\.?:? ?(\d+)"),
        pattern!(r"ref(?:lex)?\.?:? ?(\d+)"),
        pattern!(r"will:? ?(\d+)"),
    ]
    .map(number);
    block.initiative = number(pattern!(r"initiative:? ?([+-]? ?\d+)"));
    let caveat = words(pattern!(r"regeneration:? ?\d+ ?(_+|[a-z][^;\n]*)")).trim_matches(['(', ')']);
    block.set_regeneration(number(pattern!(r"regeneration:? ?(\d+)")).unwrap_or(0), caveat);
    block.note_unusual(
        number(pattern!(r"saving throws?:? ?([+-] ?\d+)")),
        number(pattern!(r"action points?:? ?(\d+)")),
    );
    let speed_line =
        pattern!(r"(?m)(?:^|[;\d] ?)speed:? ?((?:\d|fly|swim|climb|burrow|teleport).*?)(?:", SENSES, "|$)");
    block.speeds = speeds(words(speed_line));
    read_lists(block, text, &bare);
    block.notes.extend(text.lines().filter(|line| has_more(line)).map(String::from));
}

/// "6 (earth walk), fly 8 (hover)"
fn speeds(text: &str) -> Speeds {
    let (mut speeds, mut rest) = (Speeds::default(), Vec::new());
    for item in items(text) {
        let found =
            pattern!(r"^(?:(fly|swim|climb|burrow|teleport) )?(\d+)(?: squares)? ?(.*)$").captures(item);
        let Some((squares, found)) = found.and_then(|found| Some((integer(&found[2])?, found))) else {
            rest.push(item.to_owned());
            continue;
        };
        let details = found[3].trim_matches(['(', ')']).to_owned();
        match found.get(1) {
            Some(mode) => speeds.others.push(Speed { mode: tidy(mode.as_str()), squares, details }),
            None if speeds.land.is_none() => {
                speeds.land = Some(squares);
                rest.extend((!details.is_empty()).then_some(details));
            }
            None => rest.push(item.to_owned()),
        }
    }
    Speeds { details: rest.join(", "), ..speeds }
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    let items = pattern!(r"(?:[^,;(]|\([^)]*\)?)+").find_iter(text);
    items.map(|item| item.as_str().trim()).filter(|item| !item.is_empty())
}

/// Each list runs to the next one, or to the end of its line.
fn read_lists(block: &mut Block, text: &str, bare: &str) {
    let labels: Vec<_> = pattern!(r"(immune|resist|vulnerable)\b:?|\n|$").find_iter(bare).collect();
    for pair in labels.windows(2) {
        let items = items(&text[pair[0].end()..pair[1].start()]).map(String::from);
        match tidy(pair[0].as_str()).trim_end_matches(':') {
            "immune" => block.immune.extend(items),
            "resist" => block.resist.extend(items),
            "vulnerable" => block.vulnerable.extend(items),
            _ => {}
        }
    }
}

/// Whether a line says more than the stats that are read from it.
fn has_more(line: &str) -> bool {
    let read = pattern!(
        r"^(?:level ?\d|",
        SIZE,
        r" ).*|(?:immune|resist|vulnerable|senses|perception|regeneration|(?:^|[;\d] ?)speed|",
        SENSES,
        ").*",
        r"|(?:xp|initiative|hp|hit points|bloodied|action points?|ac|armor class|fort(?:itude)?|ref(?:lex)?|will|saving throws?)\.?:? ?[+-]? ?[\d,]*",
        r"|a missed attack never damages a minion|\(?see also [^;)]*"
    );
    read.replace_all(line, "").contains(char::is_alphabetic)
}

pub fn read_checks(block: &mut Block, text: &str) {
    let scores = || pattern!(r"(str|con|dex|int|wis|cha):? ?(\d+) ?\(").captures_iter(text);
    block.set_abilities(|_, short| {
        integer(&scores().filter(|it| it[1].eq_ignore_ascii_case(short)).last()?[2])
    });
    let skills =
        pattern!(r"(acrobatics|athletics|heal|perception|stealth):? ?([+-] ?\d+)").captures_iter(text);
    block.skills.extend(skills.filter_map(|found| Some((found[1].parse().ok()?, integer(&found[2])?))));
}
