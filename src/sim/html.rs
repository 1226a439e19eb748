//! A report as one self-contained HTML page.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Estimate, Group, Measure, Report, Row};
use crate::content::Export;
use crate::model::listed;

const STYLE: &str = include_str!("../../assets/report.css");
const SET_CLASSES: [&str; 2] = ["first", "second"];

pub fn html(report: &Report) -> String {
    let name = report.batch.scenario.name();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (name) ": a Near Miss report" }
                style { (PreEscaped(STYLE)) }
            }
            body {
                header {
                    p.brand { "Near Miss" }
                    h1 { (name) }
                    @if let Some(comparison) = report.comparison() { p.verdict { (comparison) } }
                    @if let Some(warning) = report.cast().unplayed_warning() { p { (warning) } }
                    p.note { (report.description()) " Whiskers and brackets are 95% intervals." }
                    @for (set, class) in report.columns().iter().zip(SET_CLASSES) {
                        p.key { span.swatch.(class) {} strong { (set.name) } ": "
                            @if set.rules.switches.is_empty() { "no house rules" } @else { (listed(&set.rules.switches)) }
                        }
                    }
                }
                main {
                    (ranking(report))
                    @for (group, rows) in report.groups() {
                        (bars(group, &rows))
                        @if group == Group::Outcome { (lengths(report)) }
                    }
                }
                @if report.batch.rule_sets.len() > 1 {
                    footer.note { "A difference is bold if its interval excludes 0. About one in twenty will do so by chance alone." }
                }
            }
        }
    };
    Export::Html.text_with_checksum(&(page.into_string() + "\n"))
}

fn css_percent(share: f64) -> String {
    format!("{:.2}%", share.clamp(0.0, 1.0) * 100.0)
}

fn estimate_cell(estimate: Estimate, measure: Measure, is_difference: bool) -> Markup {
    let (mean, interval) = estimate.format(measure.is_share(), is_difference);
    html! { div.figure.clear[is_difference && estimate.is_significant()] { (mean) " " small { "(" (interval) ")" } } }
}

/// A bar from `zero` to the mean, with a whisker. `position` says how far across the chart a value is.
fn bar(estimate: Estimate, class: &str, position: impl Fn(f64) -> f64) -> Markup {
    let [zero, mean, low, high] = [0.0, estimate.mean, estimate.low, estimate.high].map(position);
    html! {
        svg.bar height="18" aria-hidden="true" {
            rect.(class) x=(css_percent(zero.min(mean))) y="2" width=(css_percent((mean - zero).abs())) height="14" {}
            line.axis x1=(css_percent(zero)) x2=(css_percent(zero)) y1="0" y2="18" {}
            line.whisker x1=(css_percent(low)) x2=(css_percent(high)) y1="9" y2="9" {}
        }
    }
}

fn extent(estimates: impl Iterator<Item = Estimate>) -> f64 {
    let ends = estimates.flat_map(|estimate| [estimate.low, estimate.mean, estimate.high]);
    ends.filter(|end| end.is_finite()).map(f64::abs).fold(f64::MIN_POSITIVE, f64::max)
}

fn bars(group: Group, rows: &[Row]) -> Markup {
    // Rounds and dice have no scale in common.
    let widest = |row: &Row| match group {
        Group::Outcome | Group::Fell => 1.0,
        Group::Time | Group::Cost => extent(row.estimates.iter().copied()),
        _ => extent(rows.iter().flat_map(|row| row.estimates.iter().copied())),
    };
    html! {
        section {
            h2 { (group.title()) }
            table { @for row in rows { tr {
                th scope="row" { (row.label) }
                td.chart { @for (&estimate, class) in row.estimates.iter().zip(SET_CLASSES) { (bar(estimate, class, |value| value / widest(row))) } }
                td { @for &estimate in &row.estimates { (estimate_cell(estimate, row.measure, false)) } }
                @if let Some(difference) = row.difference { td { (estimate_cell(difference, row.measure, true)) } }
            } } }
        }
    }
}

fn ranking(report: &Report) -> Markup {
    let (effects, measures) = (report.ranking(), report.ranking_columns());
    let widest = extent(effects.iter().map(|effect| effect.changes[0]));
    html! { @if !effects.is_empty() { section {
        h2 { "The effect of each rule: with the rule minus without it" }
        table.ranking {
            tr { td {} td {} @for (_, measure) in measures { th scope="col" { (measure.label(report.cast())) } } }
            @for effect in &effects { tr {
                th scope="row" { (effect.switch.title()) }
                td.chart { (bar(effect.changes[0], SET_CLASSES[usize::from(effect.changes[0].mean < 0.0)], |value| 0.5 + value / widest / 2.0)) }
                @for (index, measure) in measures { td { (estimate_cell(effect.changes[index], measure, true)) } }
            } }
        }
    } } }
}

fn lengths(report: &Report) -> Markup {
    const LAST: usize = 20;
    let rule_sets = 0..report.columns().len();
    let count = |set, round: usize| -> u64 {
        report.results.lengths(set).iter().skip(round).take(if round == LAST { usize::MAX } else { 1 }).sum()
    };
    let rounds =
        1..rule_sets.clone().map(|set| report.results.lengths(set).len()).max().unwrap_or(0).min(LAST + 1);
    let heights = rule_sets.clone().flat_map(|set| rounds.clone().map(move |round| count(set, round)));
    let tallest = heights.fold(1, u64::max);
    html! { section {
        h2 { "The round in which fights end" }
        div.histogram { @for round in rounds { div {
            div.columns { @for (set, class) in rule_sets.clone().zip(SET_CLASSES) {
                span.(class) style={ "height:" (css_percent(count(set, round) as f64 / tallest as f64)) }
                    title={ (count(set, round)) " fights under " (report.batch.rule_sets[set].name) } {}
            } }
            small { (round) @if round == LAST { "+" } }
        } } }
    } }
}
