//! What several commands print.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};

use crate::engine::{Omen, Tone};
use crate::fight::Fight;
use crate::model::{Cast, is_layout_control};
use crate::odds::{Odds, percent};

/// It shows only when standard error is a terminal.
pub fn progress_bar(steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left").expect("it is a template");
    ProgressBar::new(steps).with_style(style)
}

/// Writes a line to standard error, without control characters. A failure is ignored.
pub fn note(line: impl Display) {
    let text = line.to_string().replace(is_layout_control, "");
    let text = text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}");
    let _ = writeln!(io::stderr(), "{text}");
}

pub fn warn(message: impl Display) {
    note(format_args!("warning: {message}"));
}

/// A fight's name, and its seed unless it was loaded from a save.
pub fn print_title(out: &mut impl Write, fight: &Fight, seed: Option<u64>) -> io::Result<()> {
    let origin = seed.map_or("from a save".into(), |seed| format!("seed {seed}"));
    writeln!(out, "{} ({origin})", fight.scenario().name())
}

pub fn print_journal(out: &mut impl Write, fight: &Fight, json: bool) -> io::Result<()> {
    for entry in fight.journal() {
        if json {
            writeln!(out, "{}", entry.to_json(fight.cast()))?;
        } else if let Some(line) = entry.line(fight.cast()) {
            print_line(out, line)?;
        }
    }
    Ok(())
}

pub fn print_line(out: &mut impl Write, (tone, text): (Tone, String)) -> io::Result<()> {
    if tone == Tone::Heading { writeln!(out, "\n{text}") } else { writeln!(out, "  {text}") }
}

pub fn print_odds(out: &mut impl Write, odds: &Odds, cast: &Cast) -> io::Result<()> {
    if odds.affected().next().is_none() && odds.forecasts.is_empty() {
        return writeln!(out, "It cannot hit or hurt anyone.");
    }
    let width = odds.affected().map(|(creature, _)| cast[creature].id.chars().count()).fold(8, usize::max);
    writeln!(out, "{:width$}  {:>6}  {:>6}  {:>6}  {:>6}", "creature", "hit", "crit", "felled", "damage")?;
    for (creature, risk) in odds.affected() {
        let [hit, crit, felled] = [risk.hit, risk.crit, risk.felled].map(percent);
        let (id, damage) = (&cast[creature].id, risk.damage);
        writeln!(out, "{id:width$}  {hit:>6}  {crit:>6}  {felled:>6}  {damage:>6.2}")?;
    }
    for forecast in &odds.forecasts {
        let Omen { text, endangers } = &forecast.omen;
        let at_risk = (!endangers.is_empty()).then(|| format!(" (at risk: {})", cast.names(endangers)));
        writeln!(out, "{:>6}  {text}{}", percent(forecast.chance), at_risk.unwrap_or_default())?;
    }
    Ok(())
}
