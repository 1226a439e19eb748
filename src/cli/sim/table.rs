//! A report as text.

use std::io::{self, Write};

use strum::VariantArray;

use crate::sim::{Estimate, Measure, NotableFight, Report};

pub fn print(out: &mut impl Write, report: &Report) -> io::Result<()> {
    writeln!(out, "{}\n{} In brackets: 95% intervals.", report.batch.scenario.name(), report.method())?;
    let ranking = report.ranking();
    let names = report.columns().iter().map(|arm| arm.name.to_string());
    let difference = report.sentence().map(|_| "difference".into());
    let mut lines: Vec<Vec<String>> =
        vec![Vec::new(), [String::new()].into_iter().chain(names).chain(difference).collect()];
    for (family, rows) in report.families().take(if ranking.is_empty() { usize::MAX } else { 3 }) {
        lines.push(vec![family.title().into()]);
        for row in rows {
            let cells = row.estimates.iter().map(|&estimate| cell(estimate, row.measure, false));
            let difference = row.difference.map(|difference| cell(difference, row.measure, true));
            lines.push([format!("  {}", row.label)].into_iter().chain(cells).chain(difference).collect());
        }
    }
    print_columns(out, &lines)?;

    if !ranking.is_empty() {
        writeln!(out, "\nWhat each switch does when it is on, with the rest left as they are")?;
        let measures = Measure::headlines(report.cast());
        let shown = [0, 1, 3, 4];
        let heading = [String::new()]
            .into_iter()
            .chain(shown.map(|place| measures[place].label(report.cast())))
            .collect();
        let rows = ranking.iter().map(|effect| {
            [effect.switch.to_string()]
                .into_iter()
                .chain(shown.map(|place| cell(effect.changes[place], measures[place], true)))
                .collect()
        });
        print_columns(out, &[heading].into_iter().chain(rows).collect::<Vec<_>>())?;
    }
    if report.batch.arms.len() > 1 {
        writeln!(out, "* The interval leaves out 0. Where nothing differs, about one in twenty still will.")?;
    }
    let seeds = NotableFight::VARIANTS.iter().filter_map(|&notable_fight| {
        Some(format!(
            "{notable_fight} {}",
            report.batch.seed_of(report.results.notable_fight(0, notable_fight)?)
        ))
    });
    writeln!(
        out,
        "\nSeeds to `run` under {}: {}.",
        report.batch.arms[0].name,
        seeds.collect::<Vec<_>>().join(", ")
    )?;
    report.sentence().into_iter().try_for_each(|sentence| writeln!(out, "\n{sentence}"))
}

fn cell(estimate: Estimate, measure: Measure, is_difference: bool) -> String {
    let (mean, interval) = estimate.words(measure.is_share(), is_difference);
    format!("{mean} ({interval}){}", if is_difference && estimate.is_clear() { " *" } else { "" })
}

/// A line with one cell is a heading, and sets no column's width.
fn print_columns(out: &mut impl Write, lines: &[Vec<String>]) -> io::Result<()> {
    let width = |column: usize| {
        lines
            .iter()
            .filter(|line| line.len() > 1)
            .filter_map(|line| line.get(column))
            .map(|cell| cell.chars().count())
            .max()
    };
    let widths: Vec<usize> = (0..).map_while(width).collect();
    lines.iter().try_for_each(|line| {
        let cells = line.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}   "));
        writeln!(out, "{}", cells.collect::<String>().trim_end())
    })
}
