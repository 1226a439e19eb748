//! What follows the `#` in an address of the browser game. A link is as untrusted as a file, and is read like one.

mod parts;
#[cfg(test)]
mod tests;

use self::parts::{NAME, Parts, fault};
use crate::content::{self, FileError, Scenario, Source, pack};
use crate::demo::Demo;
use crate::draft;
use crate::grid::Square;
use crate::model::{BadText, Id, vocabulary};
use crate::rulebook::{Rulebook, Switch};

vocabulary! {
    /// A screen that opens with nothing chosen.
    Page, "page" { Campaign, Gallery, Gauntlet, Lab, Editor }
}

pub enum Link {
    Title,
    Page(Page),
    Demo(Demo),
    /// A demo that is being tried.
    Position(Demo, Box<Position>),
    /// A fight from its start. With no seed, the dice differ each time.
    Fight(Box<Scenario>, Option<u64>),
    Gauntlet(u64),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    /// How many facts of the demo had been played when it was stopped.
    pub place: usize,
    pub rules: Rulebook,
    /// Each figure that was dragged, in order.
    pub moves: Vec<(Id, Square)>,
}

impl Link {
    pub fn read(fragment: &str) -> Result<Self, FileError> {
        let mut parts = Parts::of(fragment)?;
        let link = if let Some(source) = parts.source("demo", "demos")? {
            let demo = Demo::read(&source)?;
            match parts.number("at")? {
                Some(place) => {
                    let rules = read_rules(&mut parts, &demo.shown().scenario.rules)?;
                    let moves =
                        parts.take("moves").map_or(Ok(Vec::new()), |text| read_moves(&text, &demo))?;
                    Self::Position(demo, Box::new(Position { place, rules, moves }))
                }
                None => Self::Demo(demo),
            }
        } else if let Some(source) = parts.source("play", "scenarios")? {
            let scenario = Scenario::read(&source)?;
            let rules = read_rules(&mut parts, &scenario.rules)?;
            Self::Fight(Box::new(Scenario { rules, ..scenario }), parts.number("seed")?)
        } else if let Some(page) = parts.bare_word() {
            Self::Page(page.parse().map_err(|unknown: BadText| fault(unknown))?)
        } else {
            parts.number("gauntlet")?.map_or(Self::Title, Self::Gauntlet)
        };
        parts.finish().map(|()| link)
    }

    /// It fails for what cannot be sent, such as a fight that is known only from a save.
    pub fn fragment(&self) -> Result<String, FileError> {
        let mut parts = Vec::new();
        match self {
            Self::Title => {}
            Self::Page(page) => parts.push(page.to_string()),
            Self::Gauntlet(seed) => parts.push(format!("gauntlet={seed}")),
            Self::Demo(demo) => parts.push(write_source("demo", "demos", demo.source())?),
            Self::Position(demo, position) => {
                parts.extend([
                    write_source("demo", "demos", demo.source())?,
                    format!("at={}", position.place),
                ]);
                parts.extend(write_rules(&position.rules, &demo.shown().scenario.rules)?);
                let moves = position.moves.iter().map(|(id, at)| format!("{}:{at}", parts::escaped(id)));
                let moves = moves.collect::<Vec<_>>().join(",");
                parts.extend((!moves.is_empty()).then(|| format!("moves={moves}")));
            }
            Self::Fight(scenario, seed) => {
                let written = as_written(scenario)?;
                parts.push(write_source("play", "scenarios", &written.source)?);
                parts.extend(write_rules(&scenario.rules, &written.rules)?);
                parts.extend(seed.map(|seed| format!("seed={seed}")));
            }
        }
        Ok(parts.join("&"))
    }
}

/// The scenario that a fight began from, with the rules that its file has.
fn as_written(scenario: &Scenario) -> Result<Scenario, FileError> {
    if !scenario.source.text().is_empty() {
        return Scenario::read(&scenario.source);
    }
    let is_same = |other: &&Scenario| {
        let stored = |it: &Scenario| serde_json::to_value((&it.name, &it.map, &it.cast, &it.starts)).ok();
        other.name == scenario.name && stored(other) == stored(scenario)
    };
    let built_in = content::scenarios().iter().map(|(_, scenario)| scenario).find(is_same);
    let why =
        "this fight came from a save, which does not hold its scenario's text; copy the link in the editor";
    built_in.cloned().ok_or_else(|| FileError::about(scenario.name(), why))
}

/// A built-in file goes by its id, and any other is packed whole.
fn write_source(key: &str, folder: &str, source: &Source) -> Result<String, FileError> {
    Ok(match source.built_in_id(folder) {
        Some(id) => format!("{key}={id}"),
        None => format!("own-{key}={}", pack(draft::standalone(source)?.as_bytes())),
    })
}

fn read_rules(parts: &mut Parts, own: &Rulebook) -> Result<Rulebook, FileError> {
    match (parts.unpack("own-rules")?, parts.take("rules")) {
        (Some(source), _) => content::read_rules(&source),
        (_, Some(text)) => content::built_in_rules(NAME, &text, own),
        _ => Ok(own.clone()),
    }
}

/// The shortest way to say them, or nothing if they are the scenario's own.
fn write_rules(rules: &Rulebook, own: &Rulebook) -> Result<Option<String>, FileError> {
    if rules == own {
        return Ok(None);
    }
    let list = rules.switches.iter().map(Switch::to_string).collect::<Vec<_>>().join(",");
    let mut names = content::presets().into_iter().map(|preset| preset.0.to_string()).chain([list]);
    Ok(Some(match names.find(|name| content::built_in_rules(NAME, name, own).is_ok_and(|it| it == *rules)) {
        Some(name) => format!("rules={name}"),
        None => format!("own-rules={}", pack(&draft::with_rules(NAME, b"", rules)?)),
    }))
}

fn read_moves(text: &str, demo: &Demo) -> Result<Vec<(Id, Square)>, FileError> {
    const MOST_MOVES: usize = 500;
    let cast = &demo.shown().scenario.cast;
    let read = |text: &str| {
        let (id, at) =
            text.split_once(':').ok_or_else(|| BadText::expected("a move", text, "`ranger:C4`"))?;
        let at = at.parse::<Square>().map_err(|error| BadText(error.to_string()))?;
        Ok::<_, BadText>((cast[cast.find(id)?].id.clone(), at))
    };
    if text.split(',').count() > MOST_MOVES {
        return Err(fault(format!("it has too many moves; a link may have {MOST_MOVES}")));
    }
    text.split(',').map(read).collect::<Result<_, _>>().map_err(fault)
}

/// A whole link, from the address of the site as a person would type it.
pub fn with_site(site: &str, fragment: &str) -> String {
    let site = site.trim().split('#').next().unwrap_or_default();
    let scheme = match site {
        _ if site.contains("://") => "",
        _ if site.starts_with("localhost") || site.starts_with("127.") => "http://",
        _ => "https://",
    };
    format!("{scheme}{site}#{fragment}")
}
