//! Stat blocks as they are pasted from a page or a book, in the older layout or the newer.

use regex::Regex;

use super::{
    block::{Block, Entry, abilities},
    heading, pattern, plain, sections, whole, word_in,
};
use crate::model::*;

const SIZE: &str = "(?:tiny|small|medium|large|huge|gargantuan)";
const ORIGIN: &str = "(?:natural|fey|shadow|elemental|immortal|aberrant)";
const LEVEL: &str = r"level ?(\d+) ?(?:(?:elite|solo|minion|artillery|brute|controller|lurker|skirmisher|soldier|no role|\(?leader\)?) ?)+";

/// Each stat block of the text, in order.
pub fn read(text: &str) -> Result<Vec<Block>, String> {
    // Table cells that ran together get a line each.
    let cells = pattern!("(", SIZE, " ", ORIGIN, r"\b|", LEVEL, ")");
    let text = plain(&text.replace("**", ""));
    let apart = |line: &str| match line.len() > 150 || line.ends_with('.') {
        true => line.to_owned(),
        false => cells.replace_all(line, "\n$1").into_owned(),
    };
    let text = plain(&text.lines().map(apart).collect::<Vec<_>>().join("\n"));
    let lines: Vec<&str> = text.lines().collect();
    let is_nature =
        |at: usize| pattern!("^", SIZE, " (", ORIGIN, r"|.*\b(humanoid|beast|animate))").is_match(lines[at]);
    let is_billing = |at: &usize| pattern!("^", LEVEL, r"(xp.*)?$").is_match(lines[*at]);
    let first_line = |at: usize| at.saturating_sub(if at > 0 && is_nature(at - 1) { 2 } else { 1 });
    let mut starts: Vec<usize> = (0..lines.len()).filter(is_billing).map(first_line).collect();
    starts.dedup();
    if starts.is_empty() && pattern!(r"\b(challenge|hit dice|thac0)\b|\d ft\.").is_match(&text) {
        return Err("this stat block is from another edition; give one from 4th edition".into());
    } else if starts.is_empty() && !pattern!(r"\b(hp|ac):? ?\d").is_match(&text) {
        return Err(
            "its format is not known; give a stat block, a `.monster`, `.dnd4e` or `.tmx` file, or JSON \
                    from Foundry or Watabou"
                .into(),
        );
    }
    let before = lines[..starts.first().copied().unwrap_or(0)].join(" ");
    starts.extend(starts.is_empty().then_some(0));
    let ends = starts.iter().skip(1).copied().chain([lines.len()]);
    let mut blocks: Vec<Block> =
        starts.iter().zip(ends).map(|(&start, end)| block(&lines[start..end.max(start)])).collect();
    blocks[0].asides.extend((!before.is_empty()).then_some(before));
    Ok(blocks)
}

fn block(lines: &[&str]) -> Block {
    let numbers = pattern!(
        r"^(level ?\d|xp\b|initiative|senses|perception|(hp|hit points|ac|armor class|fort(itude)?|ref(lex)?|will|bloodied|speed):? ?(fly|swim|\d)",
        r"|immune|resist|vulnerable|saving throws?:? ?[+-]|action points?:? ?\d|regeneration:? ?\d|(low-light |dark)vision|",
        SIZE,
        " )"
    );
    let closing = pattern!(
        r"^(skills:? [a-z]+ ?[+-]|(str|con):? ?\d+ ?\(|alignment\b|languages\b|equipment\b|published in|description:)"
    );
    let has_name = lines
        .first()
        .is_some_and(|first| !pattern!("^(", LEVEL, "|", SIZE, " ", ORIGIN, r"|hp:? ?\d)").is_match(first));
    let mut block =
        Block { name: lines.first().filter(|_| has_name).map_or("", |name| name).into(), ..Block::default() };
    let (mut figures, mut tail, mut section, mut has_closed) = (Vec::new(), Vec::new(), None, false);
    let lines = rejoined(&lines[usize::from(has_name)..]);
    for (at, line) in lines.iter().enumerate() {
        // In the older layout, auras stand among the numbers.
        let is_early = section.is_none() && block.entries.iter().all(|entry| entry.aura.is_some());
        let may_begin = block.entries.last().is_none_or(|last| !last.body.is_empty()) && at + 1 < lines.len();
        if closing.is_match(line) || has_closed {
            has_closed |= !is_early;
            tail.push(line.as_str());
        } else if let Some(action) = heading::section(line) {
            section = Some(action);
        } else if let Some(entry) =
            heading::power(line, section.unwrap_or("")).filter(|_| !(is_early && numbers.is_match(line)))
        {
            block.entries.push(entry);
        } else if is_early && numbers.is_match(line) {
            figures.push(line.as_str());
        } else if let Some(entry) = heading::of_trait(line).filter(|_| may_begin && figures.len() > 2) {
            block.entries.push(Entry { terms: section.unwrap_or("").into(), ..entry });
        } else if let Some(last) = block.entries.last_mut() {
            last.body += &format!("{line}\n");
        } else {
            block.asides.push(line.clone());
        }
    }
    // An icon and an attack roll make a power, even where its action has been left out.
    let is_unmarked = |entry: &&mut Entry| {
        entry.terms.is_empty()
            && entry.aura.is_none()
            && entry.shape.is_some()
            && sections::to_hit().is_match(&entry.body)
    };
    for entry in block.entries.iter_mut().filter(is_unmarked) {
        entry.terms = if entry.basic { "standard" } else { "standard; encounter" }.into();
        entry.assumed.push(format!("{}, since no action is given", entry.terms));
    }
    read_figures(&mut block, &figures.join("\n"));
    read_checks(&mut block, &[figures, tail].concat().join("\n"));
    block
}

/// A book breaks a long heading inside its brackets.
fn rejoined(lines: &[&str]) -> Vec<String> {
    let mut joined: Vec<String> = Vec::new();
    for line in lines {
        let is_open = |last: &&mut String| {
            last.len() < 300
                && last.matches('(').count() > last.matches(')').count()
                && line.contains(')')
                && !line.starts_with('(')
        };
        match joined.last_mut().filter(is_open) {
            Some(last) => *last += &format!(" {line}"),
            None => joined.push((*line).into()),
        }
    }
    joined
}

fn read_figures(block: &mut Block, text: &str) {
    let words = |pattern: &Regex| {
        pattern.captures(text).and_then(|found| found.get(1)).map_or("", |words| words.as_str().trim())
    };
    let number = |pattern: &Regex| whole(words(pattern));
    let billing = words(pattern!(r"(?m)^(level ?\d.*)"));
    block.nature = words(pattern!("(?m)^(", SIZE, " .*)")).into();
    block.size = word_in(&block.nature).unwrap_or_default();
    block.level = number(pattern!(r"level ?(\d+)"));
    block.role = word_in(billing).filter(|&role| role != Role::Leader);
    block.rank = word_in(billing).unwrap_or_default();
    block.hp = whole(&words(pattern!(r"(?:hp|hit points):? ?(\d+(?:,\d{3})?)")).replace(',', ""));
    block.defenses = [
        pattern!(r"(?:\bac|armor class):? ?(\d+)"),
        pattern!(r"fort(?:itude)?\.?:? ?(\d+)"),
        pattern!(r"ref(?:lex)?\.?:? ?(\d+)"),
        pattern!(r"will:? ?(\d+)"),
    ]
    .map(number);
    block.initiative = number(pattern!(r"initiative:? ?([+-]? ?\d+)"));
    block.regeneration = number(pattern!(r"regeneration:? ?(\d+)")).unwrap_or(0);
    block.note_unusual(
        number(pattern!(r"saving throws?:? ?([+-] ?\d+)")),
        number(pattern!(r"action points?:? ?(\d+)")),
    );
    read_speed(
        block,
        words(pattern!(
            r"(?m)speed:? ?(.*?)(?:low-light|darkvision|blindsight|tremorsense|truesight|all-around|blind\b|$)"
        )),
    );

    let lists = pattern!(r"(immune|resist|vulnerable)\b:?").replace_all(text, "\n$1 ");
    for found in pattern!(r"(?m)^(immune|resist|vulnerable) (.*)").captures_iter(&lists) {
        let items =
            pattern!(r"(?:[^,;(]|\([^)]*\))+").find_iter(&found[2]).map(|item| item.as_str().to_owned());
        match tidy(&found[1]).as_str() {
            "immune" => block.immune.extend(items),
            "resist" => block.resist.extend(items),
            _ => block.vulnerable.extend(items),
        }
    }
    let caveats =
        pattern!(r"(?m)^(?:regeneration ?\d+ ?\(.*|ac:? ?\d.*\(.*\)|saving throws ?\+\d+ (?:against|\().*)");
    block.asides.extend(caveats.find_iter(text).map(|line| line.as_str().to_owned()));
}

fn read_speed(block: &mut Block, text: &str) {
    let speed = |found: regex::Captures| Some((tidy(&found[1]), whole(&found[2])?));
    let others: Vec<_> =
        pattern!(r"\b(fly|swim|climb|burrow|teleport) (\d+)").captures_iter(text).filter_map(speed).collect();
    block.set_speeds(pattern!(r"^\d+").find(text).and_then(|land| whole(land.as_str())), &others);
    let is_played = pattern!(r"^(\d+)?[, ]*(fly \d+)?[,; ]*$").is_match(text)
        && others.iter().all(|other| Some(other.1) == block.speed);
    block.asides.extend((!is_played).then(|| format!("Speed {text}")));
}

fn read_checks(block: &mut Block, text: &str) {
    for found in pattern!(r"(str|con|dex|int|wis|cha):? ?(\d+) ?\(").captures_iter(text) {
        let ability = abilities().find(|ability| ability.1.eq_ignore_ascii_case(&found[1]));
        ability
            .zip(whole(&found[2]))
            .into_iter()
            .for_each(|((ability, _), score)| block.set_ability(ability, score));
    }
    let skills =
        pattern!(r"(acrobatics|athletics|heal|perception|stealth):? ?([+-] ?\d+)").captures_iter(text);
    block.skills.extend(skills.filter_map(|found| Some((found[1].parse().ok()?, whole(&found[2])?))));
}
