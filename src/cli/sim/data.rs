//! A report as JSON or CSV.

use serde_json::{Map, Value, json};
use strum::VariantArray;

use crate::content::Export;
use crate::sim::{Estimate, Measure, NotableFight, Report, Sums};

const COLUMNS: [&str; 15] = [
    "scenario",
    "rules",
    "ai",
    "measure",
    "subject",
    "name",
    "fights",
    "sum",
    "sum_of_squares",
    "mean",
    "low",
    "high",
    "difference",
    "difference_low",
    "difference_high",
];
pub const CSV: Export = Export::Csv(&COLUMNS);

pub fn json(report: &Report) -> Value {
    let mut object = set(report, 0);
    if let Some(comparison) = report.comparison() {
        (object["against"], object["sentence"]) = (set(report, 1), comparison.into());
        object["differences"] = by_measure(report, Measure::all(report.cast()), |measure| {
            to_json(report.difference(1, measure), report.results.differences(1, measure), true)
        });
    }
    let mut each_rule = Vec::new();
    for effect in report.ranking() {
        let is_reversed = !report.batch.rule_sets[effect.set].rules.switches.contains(&effect.switch);
        let changes = by_measure(report, Measure::headlines(report.cast()), |measure| {
            let (change, sums) =
                (report.difference(effect.set, measure), report.results.differences(effect.set, measure));
            match is_reversed {
                true => to_json(change.negated(), Sums { sum: -sums.sum, ..sums }, true),
                false => to_json(change, sums, true),
            }
        });
        each_rule.push(json!({ "rule": effect.switch, "differences": changes }));
    }
    if !each_rule.is_empty() {
        object["each_rule"] = each_rule.into();
    }
    object
}

fn set(report: &Report, set: usize) -> Value {
    let (batch, cast) = (report.batch, report.cast());
    let sum = |measure| report.results.sums(set, measure).sum;
    let wins = cast.teams().map(|team| (cast[team].to_string(), Measure::Wins(team)));
    let wins = wins.chain([("draw".into(), Measure::Draws)]);
    let ai = report.ai_levels().map(|(team, level)| (team.to_string(), json!(level)));
    let seeds =
        NotableFight::VARIANTS.iter().map(|&kind| (kind.to_string(), report.seed_of(set, kind).into()));
    json!({
        "fights": report.results.fights(),
        "first_fight": batch.fights.start,
        "interrupted": report.results.fights() < batch.fights.end - batch.fights.start,
        "seed": batch.seed,
        "rules": batch.rule_sets[set].rules.switches,
        "ai": ai.collect::<Map<_, _>>(),
        "wins": wins.map(|(word, measure)| (word, sum(measure).into())).collect::<Map<_, _>>(),
        "mean_rounds": report.estimate(set, Measure::Rounds).mean,
        "attack_rolls": sum(Measure::AttackRolls),
        "fights_by_rounds": report.results.lengths(set),
        "partly_played": cast.partly_played().map(|sheet| &sheet.id).collect::<Vec<_>>(),
        "seeds": seeds.collect::<Map<_, _>>(),
        "measures": by_measure(report, Measure::all(cast), |measure| {
            to_json(report.estimate(set, measure), report.results.sums(set, measure), false)
        }),
    })
}

fn by_measure(
    report: &Report,
    measures: impl IntoIterator<Item = Measure>,
    to_json: impl Fn(Measure) -> Value,
) -> Value {
    let mut all = json!({});
    for measure in measures {
        match measure.key(report.cast()) {
            (key, Some(subject)) => all[key][subject] = to_json(measure),
            (key, None) => all[key] = to_json(measure),
        }
    }
    all
}

fn to_json(estimate: Estimate, sums: Sums, is_difference: bool) -> Value {
    let mut to_json = json!(estimate);
    to_json["sum"] = sums.sum.into();
    to_json["sum_of_squares"] = u64::try_from(sums.squares).map_or((sums.squares as f64).into(), Value::from);
    if is_difference {
        to_json["clear"] = estimate.is_significant().into();
    }
    to_json
}

pub fn csv(report: &Report) -> String {
    let (mut writer, cast) = (csv::Writer::from_writer(Vec::new()), report.cast());
    let mut write = |row: Vec<String>| writer.write_record(row).expect("all rows have the same length");
    write(COLUMNS.into_iter().chain(["checksum"]).map(String::from).collect());
    let ai: Vec<String> = report.ai_levels().map(|(team, level)| format!("{team}={level}")).collect();
    let (scenario, ai) = (report.batch.scenario.name(), ai.join(" "));
    let number = |number: f64| if number.is_finite() { format!("{number:.6}") } else { String::new() };
    let interval = |estimate: Estimate| [estimate.mean, estimate.low, estimate.high].map(number);
    for (index, set) in report.batch.rule_sets.iter().enumerate() {
        for measure in Measure::all(cast) {
            let (key, subject) = measure.key(cast);
            let Sums { fights, sum, squares } = report.results.sums(index, measure);
            let names = [scenario, &set.name, &ai, key, &subject.unwrap_or_default(), &measure.label(cast)];
            let mut row = Vec::from(names.map(escape_formulas));
            row.extend([fights.to_string(), sum.to_string(), squares.to_string()]);
            row.extend(interval(report.estimate(index, measure)));
            if index > 0 {
                row.extend(interval(report.difference(index, measure)));
            }
            row.resize(COLUMNS.len() + 1, String::new());
            write(row);
        }
    }
    CSV.text_with_checksum(&String::from_utf8_lossy(&writer.into_inner().expect("it is in memory")))
}

/// Puts a `'` before whatever a spreadsheet could take for the start of a formula. It may split cells at another
/// separator than the comma, and then skip spaces and quotes.
fn escape_formulas(words: &str) -> String {
    let (mut text, mut may_start_cell) = (String::new(), true);
    for letter in words.chars() {
        if may_start_cell && "=+-@＝＋－＠".contains(letter) {
            text.push('\'');
        }
        text.push(letter);
        let is_passed_over = letter.is_whitespace() || "\"\u{200b}\u{feff}".contains(letter);
        may_start_cell = ",;|\t".contains(letter) || (may_start_cell && is_passed_over);
    }
    text
}
