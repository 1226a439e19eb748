//! A report as text.

use std::io::{self, Write};

use strum::VariantArray;

use crate::sim::{Estimate, Measure, NotableFight, Report};

pub fn print(out: &mut impl Write, report: &Report) -> io::Result<()> {
    writeln!(out, "{}\n{} In brackets: 95% intervals.", report.batch.scenario.name(), report.description())?;
    let ranking = report.ranking();
    let names = report.columns().iter().map(|set| set.name.to_string());
    let difference = report.comparison().map(|_| "difference".into());
    let mut lines = vec![Vec::new(), labeled("", names.chain(difference))];
    for (group, rows) in report.groups().take(if ranking.is_empty() { usize::MAX } else { 3 }) {
        lines.push(vec![group.title().into()]);
        for row in rows {
            let cells = row.estimates.iter().map(|&estimate| cell(estimate, row.measure, false));
            let difference = row.difference.map(|difference| cell(difference, row.measure, true));
            lines.push(labeled(format!("  {}", row.label), cells.chain(difference)));
        }
    }
    print_columns(out, &lines)?;

    if !ranking.is_empty() {
        writeln!(out, "\nThe effect of each rule: with the rule minus without it")?;
        let mut lines =
            vec![labeled("", report.ranking_columns().map(|(_, measure)| measure.label(report.cast())))];
        for effect in &ranking {
            let cells =
                report.ranking_columns().map(|(index, measure)| cell(effect.changes[index], measure, true));
            lines.push(labeled(effect.switch, cells));
        }
        print_columns(out, &lines)?;
    }
    if report.batch.rule_sets.len() > 1 {
        writeln!(out, "* The interval excludes 0. About one in twenty will do so by chance alone.")?;
    }
    let seed = |&kind| Some(format!("{kind} {}", report.seed_of(0, kind)?));
    let seeds: Vec<String> = NotableFight::VARIANTS.iter().filter_map(seed).collect();
    writeln!(out, "\nSeeds to `run` under {}: {}.", report.batch.rule_sets[0].name, seeds.join(", "))?;
    let mut verdict = report.comparison().into_iter().chain(report.cast().unplayed_warning());
    verdict.try_for_each(|line| writeln!(out, "\n{line}"))
}

fn labeled(label: impl ToString, cells: impl IntoIterator<Item = String>) -> Vec<String> {
    [label.to_string()].into_iter().chain(cells).collect()
}

fn cell(estimate: Estimate, measure: Measure, is_difference: bool) -> String {
    let (mean, interval) = estimate.format(measure.is_share(), is_difference);
    format!("{mean} ({interval}){}", if is_difference && estimate.is_significant() { " *" } else { "" })
}

/// A line with one cell is a heading, and sets no column's width.
fn print_columns(out: &mut impl Write, lines: &[Vec<String>]) -> io::Result<()> {
    let rows = || lines.iter().filter(|line| line.len() > 1);
    let width = |column: usize| rows().filter_map(|row| Some(row.get(column)?.chars().count())).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    lines.iter().try_for_each(|line| {
        let cells = line.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}   "));
        writeln!(out, "{}", cells.collect::<String>().trim_end())
    })
}
