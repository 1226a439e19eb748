//! A report as one self-contained HTML page.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Estimate, Family, Measure, Report, Row};
use crate::{content::Export, model::listed};

const STYLE: &str = include_str!("../../assets/report.css");
const ARMS: [&str; 2] = ["first", "second"];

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
                    @if let Some(sentence) = report.sentence() { p.verdict { (sentence) } }
                    p.note { (report.method()) " Whiskers and brackets are 95% intervals." }
                    @for (arm, class) in report.columns().iter().zip(ARMS) {
                        p.key { span.swatch.(class) {} strong { (arm.name) } ": "
                            @if arm.rules.switches.is_empty() { "no house rules" } @else { (listed(&arm.rules.switches)) }
                        }
                    }
                }
                main {
                    (ranking(report))
                    @for (family, rows) in report.families() {
                        (bars(family, &rows))
                        @if family == Family::Outcome { (lengths(report)) }
                    }
                }
                @if report.batch.arms.len() > 1 {
                    footer.note { "A difference is bold if its interval excludes 0. About one in twenty will do so by chance alone." }
                }
            }
        }
    };
    Export::Page.text_with_checksum(&(page.into_string() + "\n"))
}

fn percent(share: f64) -> String {
    format!("{:.2}%", share.clamp(0.0, 1.0) * 100.0)
}

fn figure(estimate: Estimate, measure: Measure, is_difference: bool) -> Markup {
    let (mean, interval) = estimate.words(measure.is_share(), is_difference);
    html! { div.figure.clear[is_difference && estimate.is_clear()] { (mean) " " small { "(" (interval) ")" } } }
}

/// A bar from `zero` to the mean, with a whisker. `place` says how far across the chart a value is.
fn bar(estimate: Estimate, class: &str, place: impl Fn(f64) -> f64) -> Markup {
    let [zero, mean, low, high] = [0.0, estimate.mean, estimate.low, estimate.high].map(place);
    html! {
        svg.bar height="18" aria-hidden="true" {
            rect.(class) x=(percent(zero.min(mean))) y="2" width=(percent((mean - zero).abs())) height="14" {}
            line.axis x1=(percent(zero)) x2=(percent(zero)) y1="0" y2="18" {}
            line.whisker x1=(percent(low)) x2=(percent(high)) y1="9" y2="9" {}
        }
    }
}

fn reach(estimates: impl Iterator<Item = Estimate>) -> f64 {
    let ends = estimates.flat_map(|estimate| [estimate.low, estimate.mean, estimate.high]);
    ends.filter(|end| end.is_finite()).map(f64::abs).fold(f64::MIN_POSITIVE, f64::max)
}

fn bars(family: Family, rows: &[Row]) -> Markup {
    // Rounds and dice have no scale in common.
    let widest = |row: &Row| match family {
        Family::Outcome | Family::Fell => 1.0,
        Family::Time | Family::Cost => reach(row.estimates.iter().copied()),
        _ => reach(rows.iter().flat_map(|row| row.estimates.iter().copied())),
    };
    html! {
        section {
            h2 { (family.title()) }
            table { @for row in rows { tr {
                th scope="row" { (row.label) }
                td.chart { @for (&estimate, class) in row.estimates.iter().zip(ARMS) { (bar(estimate, class, |value| value / widest(row))) } }
                td { @for &estimate in &row.estimates { (figure(estimate, row.measure, false)) } }
                @if let Some(difference) = row.difference { td { (figure(difference, row.measure, true)) } }
            } } }
        }
    }
}

fn ranking(report: &Report) -> Markup {
    let (effects, measures) = (report.ranking(), report.ranking_columns());
    let widest = reach(effects.iter().map(|effect| effect.changes[0]));
    html! { @if !effects.is_empty() { section {
        h2 { "The effect of each rule: with the rule minus without it" }
        table.ranking {
            tr { td {} td {} @for (_, measure) in measures { th scope="col" { (measure.label(report.cast())) } } }
            @for effect in &effects { tr {
                th scope="row" { (effect.switch.title()) }
                td.chart { (bar(effect.changes[0], ARMS[usize::from(effect.changes[0].mean < 0.0)], |value| 0.5 + value / widest / 2.0)) }
                @for (index, measure) in measures { td { (figure(effect.changes[index], measure, true)) } }
            } }
        }
    } } }
}

fn lengths(report: &Report) -> Markup {
    const LAST: usize = 20;
    let arms = 0..report.columns().len();
    let count = |arm, round: usize| -> u64 {
        report.results.lengths(arm).iter().skip(round).take(if round == LAST { usize::MAX } else { 1 }).sum()
    };
    let rounds =
        1..arms.clone().map(|arm| report.results.lengths(arm).len()).max().unwrap_or(0).min(LAST + 1);
    let heights = arms.clone().flat_map(|arm| rounds.clone().map(move |round| count(arm, round)));
    let tallest = heights.fold(1, u64::max);
    html! { section {
        h2 { "The round in which fights end" }
        div.histogram { @for round in rounds { div {
            div.columns { @for (arm, class) in arms.clone().zip(ARMS) {
                span.(class) style={ "height:" (percent(count(arm, round) as f64 / tallest as f64)) }
                    title={ (count(arm, round)) " fights under " (report.batch.arms[arm].name) } {}
            } }
            small { (round) @if round == LAST { "+" } }
        } } }
    } }
}
