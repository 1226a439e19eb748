//! Stat blocks as they are pasted from a page or a book, in the older layout or the newer.

mod heading;
mod stats;

use self::stats::{read_checks, read_stats};
use super::block::{Block, Entry};
use super::{pattern, plain, power};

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
    let is_level_line = |at: &usize| pattern!("^", LEVEL, r"(xp.*)?$").is_match(lines[*at]);
    let first_line = |at: usize| at.saturating_sub(if at > 0 && is_nature(at - 1) { 2 } else { 1 });
    let mut starts: Vec<usize> = (0..lines.len()).filter(is_level_line).map(first_line).collect();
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
    blocks[0].notes.extend((!before.is_empty()).then_some(before));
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
    let (mut stats, mut tail, mut section, mut has_closed) = (Vec::new(), Vec::new(), None, false);
    let lines = rejoined(&lines[usize::from(has_name)..]);
    for (at, line) in lines.iter().enumerate() {
        // In the older layout, auras stand among the numbers.
        let is_early = section.is_none() && block.entries.iter().all(|entry| entry.aura.is_some());
        let may_begin = block.entries.last().is_none_or(|last| !last.body.is_empty()) && at + 1 < lines.len();
        // Some layouts put skills and abilities above the powers.
        let reopens =
            heading::section(line).is_some() || (heading::power(line, "").is_some() && !line.ends_with('.'));
        has_closed &= !reopens;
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
            stats.push(line.as_str());
        } else if let Some(entry) = heading::of_trait(line).filter(|_| may_begin && stats.len() > 2) {
            block.entries.push(Entry { terms: section.unwrap_or("").into(), ..entry });
        } else if let Some(last) = block.entries.last_mut() {
            last.body += &format!("{line}\n");
        } else {
            block.notes.push(line.clone());
        }
    }
    // An icon and an attack roll make a power, even where its action has been left out.
    let is_unmarked = |entry: &&mut Entry| {
        entry.terms.is_empty()
            && entry.aura.is_none()
            && entry.shape.is_some()
            && power::to_hit().is_match(&entry.body)
    };
    for entry in block.entries.iter_mut().filter(is_unmarked) {
        entry.terms = if entry.basic { "standard" } else { "standard; encounter" }.into();
        entry.assumed.push(format!("{}, since no action is given", entry.terms));
    }
    read_stats(&mut block, &stats.join("\n"));
    read_checks(&mut block, &[stats, tail].concat().join("\n"));
    block
}

/// A book breaks a long heading inside its brackets, and some sources never close them.
fn rejoined(lines: &[&str]) -> Vec<String> {
    const MOST_WRAPPED: usize = 4;
    let depth = |line: &str| line.matches('(').count() as i32 - line.matches(')').count() as i32;
    let (mut joined, mut at) = (Vec::new(), 0);
    while let Some(line) = lines.get(at) {
        let mut open = 0;
        let closes = |line: &&str| {
            open += depth(line);
            open <= 0
        };
        let last = lines[at..].iter().take(MOST_WRAPPED).position(closes);
        let closed = format!("{line})");
        joined.push(match last {
            Some(last) => lines[at..=at + last].join(" "),
            None if heading::power(&closed, "").is_some() => closed,
            None => (*line).into(),
        });
        at += last.unwrap_or(0) + 1;
    }
    joined
}
