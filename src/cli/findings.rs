//! `nearmiss findings`: what each rule does across the built-in scenarios, as a page of Markdown.

use std::io::Write;

use clap::Args;

use super::sim::Threads;
use super::{Failure, progress_bar};
use crate::ai::{Level, TeamLevels};
use crate::content::{self, Scenario};
use crate::model::listed;
use crate::rulebook::{Rulebook, Switch};
use crate::sim::{Batch, Estimate, Measure, RuleSet, Run, Sums};
use crate::variants::SourceText;

#[derive(Args)]
#[command(after_help = "\
Examples:
  nearmiss findings --fights 100 > findings.md")]
pub struct Findings {
    /// How many fights to play of each scenario under each set of rules
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = clap::value_parser!(u32).range(2..))]
    fights: u32,
    #[command(flatten)]
    threads: Threads,
}

const HEADINGS: [&str; 7] = [
    "heroes win, in points",
    "rounds",
    "dice",
    "questions",
    "heroes felled",
    "heroes killed",
    "friendly fire",
];
const WINS: usize = 0;
const ROUNDS: usize = 1;
const DICE: usize = 2;
const QUESTIONS: usize = 3;
const FELLED: usize = 4;
const FRIENDLY_FIRE: usize = 6;

/// One set of rules over all the scenarios.
#[derive(Clone, Default)]
struct Pooled {
    /// Totals for the first set of rules. For the others, differences from the first.
    headlines: [Sums; 7],
    /// How often any of its switches fired.
    fired: Sums,
}

impl Pooled {
    fn change(&self, column: usize) -> Estimate {
        self.headlines[column].as_difference(1.0)
    }

    fn cell(&self, column: usize) -> String {
        let (change, scale) = (self.change(column), if column == WINS { 100.0 } else { 1.0 });
        let (mean, margin) = (change.format(column == WINS, true).0, (change.high - change.mean) * scale);
        let (mean, bold) =
            (mean.trim_end_matches(" points"), if change.is_significant() { "**" } else { "" });
        let places = mean.split_once('.').map_or(0, |(_, decimals)| decimals.len());
        format!("{bold}{mean}{bold} ±{margin:.places$}")
    }

    /// Picks the word for a significant fall, no significant change, or a significant rise.
    fn direction<'a>(&self, column: usize, [down, level, up]: [&'a str; 3]) -> &'a str {
        match self.change(column) {
            change if !change.is_significant() => level,
            change if change.mean < 0.0 => down,
            _ => up,
        }
    }
}

fn from(source: SourceText) -> impl Iterator<Item = Switch> {
    Switch::all().filter(move |switch| switch.source == Some(source))
}

fn rule_sets() -> Vec<RuleSet> {
    let preset = |id| content::preset(id).expect("it is built in");
    let named = |name: &str, rules| RuleSet { name: name.into(), rules, toggled: None };
    let only = |name: &str, switches| named(name, Rulebook { switches, ..preset("classic") });
    let singles = Switch::all().map(|switch| only(&format!("`{switch}`"), [switch].into()));
    let sets =
        [("the four strays", SourceText::Strays), ("the eight combat modules", SourceText::CombatModules)]
            .map(|(name, source)| only(name, from(source).collect()));
    let presets = ["as-written", "skirmish"].map(|id| named(&format!("the `{id}` preset"), preset(id)));
    [RuleSet::new(preset("classic"))].into_iter().chain(singles).chain(sets).chain(presets).collect()
}

impl Findings {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let (rule_sets, fights) = (rule_sets(), u64::from(self.fights));
        let all = content::scenarios().iter().map(|(_, scenario)| scenario);
        let solo: Vec<&Scenario> = all.filter(|scenario| scenario.players == 1).collect();
        let progress = progress_bar(fights * solo.len() as u64);
        let mut pooled = vec![Pooled::default(); rule_sets.len()];
        for &scenario in &solo {
            let (levels, rule_sets) = (TeamLevels::all(&scenario.cast, Level::Quick), rule_sets.clone());
            let run =
                Run::new(Batch { scenario: scenario.clone(), rule_sets, levels, seed: 0, fights: 0..fights });
            self.threads.play(&run, &progress)?;
            let results = run.report().results;
            for (set, pool) in pooled.iter_mut().enumerate() {
                for (sums, measure) in pool.headlines.iter_mut().zip(Measure::headlines(&scenario.cast)) {
                    *sums +=
                        if set == 0 { results.sums(set, measure) } else { results.differences(set, measure) };
                }
                let switches = run.batch.rule_sets[set].rules.switches.iter();
                let sum = switches.map(|&switch| results.sums(set, Measure::Fired(switch)).sum).sum();
                pool.fired += Sums { fights, sum, squares: 0 };
            }
        }
        progress.finish_and_clear();
        Ok(write!(out, "{}", page(&rule_sets, &pooled, solo.len(), fights))?)
    }
}

fn page(rule_sets: &[RuleSet], pooled: &[Pooled], scenarios: usize, fights: u64) -> String {
    let base = |column: usize| pooled[0].headlines[column].mean();
    let row = |(set, pool): (&RuleSet, &Pooled)| {
        let cells: Vec<String> = (0..HEADINGS.len()).map(|column| pool.cell(column)).collect();
        format!("| {} | {:.1} | {} |\n", set.name, pool.fired.mean(), cells.join(" | "))
    };
    let (singles, sets) = (1..=Switch::all().len(), Switch::all().len() + 1..rule_sets.len());
    let mut ranked: Vec<usize> = singles.clone().collect();
    ranked.sort_by_key(|&set| std::cmp::Reverse(pooled[set].headlines[WINS].sum.abs()));
    let rows: String =
        ranked.into_iter().chain(sets.clone()).map(|set| row((&rule_sets[set], &pooled[set]))).collect();
    let plain: Vec<String> = (1..HEADINGS.len()).map(|column| format!("{:.1}", base(column))).collect();
    let rules_where = |test: &dyn Fn(&Pooled) -> bool| {
        let names: Vec<_> =
            singles.clone().filter(|&set| test(&pooled[set])).map(|set| &rule_sets[set].name).collect();
        if names.is_empty() { "none".into() } else { listed(names) }
    };
    let falls = |pool: &Pooled, column| pool.change(column).high < 0.0;
    let rises = |pool: &Pooled, column| pool.change(column).low > 0.0;
    let (strays, modules) = (&pooled[sets.start], &pooled[sets.start + 1]);
    let miscasts = &pooled[1 + from(SourceText::Miscasts).next().expect("it is built in").index()];
    let speed = match [ROUNDS, DICE, QUESTIONS].into_iter().filter(|&column| falls(modules, column)).count() {
        0 => "It does not hold.",
        3 => "It holds.",
        _ => "It holds in part.",
    };
    let risk = match (rises(modules, FELLED), rises(modules, WINS)) {
        (true, true) => "It holds.",
        (false, true) => "The reward is there, but not the risk.",
        (true, false) => "The risk is there, but not the reward.",
        (false, false) => "It does not hold.",
    };
    let (fewer, change) =
        (["fewer", "no clear change in", "more"], ["falls", "shows no clear change", "rises"]);
    format!(
        "# What each rule does

`nearmiss findings --fights {fights} > docs/findings.md` writes this page. It plays each of the {scenarios} solo scenarios {fights} times
under each set of rules, on the same seeds, with the `quick` AI on both sides. So the figures apply to this AI and these
scenarios. For your own encounter, use [the lab](lab.md).

Each row is the change in one fight from having no house rule, with the half-width of its 95% interval. A change is bold if
its interval excludes 0. Each single rule uses its default options.

| rules | times fired | {} |
|---|---|{}
| no house rule (baseline) | | {:.0}% | {} |
{rows}
## The claims made for the rules

| claim | finding |
|---|---|
| The combat modules speed fights up | {speed} With all eight there are {} rounds, {} dice and {} questions. Alone, the rules that shorten a fight in rounds are {}; those that lengthen it are {} |
| They add risk and reward | {risk} With all eight, the heroes' win rate {}, and the number of them felled {}. Alone, the rules that fell more heroes are {}; those that raise their win rate are {} |
| They keep players focused, tie attacks to the fiction and make monsters more interesting | A simulation cannot tell. The nearest figure is how often `openings` and `player-rolls` fire, since each is a choice outside a player's own turn |
| Misses that go somewhere endanger others | With the four strays, friendly fire {}, and the heroes' win rate {} |
| Miscasts make magic dangerous to its own side | With `miscasts`, friendly fire {}, and the number of heroes felled {} |
",
        HEADINGS.join(" | "),
        "---|".repeat(HEADINGS.len()),
        base(WINS) * 100.0,
        plain.join(" | "),
        modules.direction(ROUNDS, fewer),
        modules.direction(DICE, fewer),
        modules.direction(QUESTIONS, fewer),
        rules_where(&|pool| falls(pool, ROUNDS)),
        rules_where(&|pool| rises(pool, ROUNDS)),
        modules.direction(WINS, change),
        modules.direction(FELLED, change),
        rules_where(&|pool| rises(pool, FELLED)),
        rules_where(&|pool| rises(pool, WINS)),
        strays.direction(FRIENDLY_FIRE, change),
        strays.direction(WINS, change),
        miscasts.direction(FRIENDLY_FIRE, change),
        miscasts.direction(FELLED, change),
    )
}
