//! `nearmiss findings`: what each rule does across the built-in scenarios, as a page of Markdown.

use std::io::Write;

use clap::Args;

use super::{failure::Failure, print::progress_bar, sim::Threads};
use crate::{
    ai::{Level, TeamLevels},
    content,
    content::Scenario,
    model::listed,
    rulebook::{Rulebook, Switch},
    sim::{Arm, Batch, Estimate, Measure, Run, Sums},
    variants::SourceText,
};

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
    fn change(&self, place: usize) -> Estimate {
        self.headlines[place].as_difference(1.0)
    }

    fn cell(&self, place: usize) -> String {
        let (change, scale) = (self.change(place), if place == WINS { 100.0 } else { 1.0 });
        let (mean, reach) = (change.words(place == WINS, true).0, (change.high - change.mean) * scale);
        let (mean, bold) = (mean.trim_end_matches(" points"), if change.is_clear() { "**" } else { "" });
        let places = mean.split_once('.').map_or(0, |(_, decimals)| decimals.len());
        format!("{bold}{mean}{bold} ±{reach:.places$}")
    }

    /// Picks the word for a significant fall, no significant change, or a significant rise.
    fn goes<'a>(&self, place: usize, [down, level, up]: [&'a str; 3]) -> &'a str {
        match self.change(place) {
            change if !change.is_clear() => level,
            change if change.mean < 0.0 => down,
            _ => up,
        }
    }
}

fn from(source: SourceText) -> impl Iterator<Item = Switch> {
    Switch::all().filter(move |switch| switch.source == Some(source))
}

fn arms() -> Vec<Arm> {
    let preset = |id| content::preset(id).expect("it is built in");
    let named = |name: &str, rules| Arm { name: name.into(), rules, toggled: None };
    let only = |name: &str, switches| named(name, Rulebook { switches, ..preset("classic") });
    let singly = Switch::all().map(|switch| only(&format!("`{switch}`"), [switch].into()));
    let sets =
        [("the four strays", SourceText::Strays), ("the eight combat modules", SourceText::CombatModules)]
            .map(|(name, source)| only(name, from(source).collect()));
    let presets = ["as-written", "skirmish"].map(|id| named(&format!("the `{id}` preset"), preset(id)));
    [Arm::new(preset("classic"))].into_iter().chain(singly).chain(sets).chain(presets).collect()
}

impl Findings {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let (arms, fights) = (arms(), u64::from(self.fights));
        let all = content::scenarios().iter().map(|(_, scenario)| scenario);
        let solo: Vec<&Scenario> = all.filter(|scenario| scenario.players == 1).collect();
        let progress = progress_bar(fights * solo.len() as u64);
        let mut pooled = vec![Pooled::default(); arms.len()];
        for &scenario in &solo {
            let (levels, arms) = (TeamLevels::all(&scenario.cast, Level::Quick), arms.clone());
            let run =
                Run::new(Batch { scenario: scenario.clone(), arms, levels, seed: 0, fights: 0..fights });
            self.threads.play(&run, &progress)?;
            let results = run.report().results;
            for (arm, pool) in pooled.iter_mut().enumerate() {
                for (sums, measure) in pool.headlines.iter_mut().zip(Measure::headlines(&scenario.cast)) {
                    *sums +=
                        if arm == 0 { results.sums(arm, measure) } else { results.differences(arm, measure) };
                }
                let switches = run.batch.arms[arm].rules.switches.iter();
                let sum = switches.map(|&switch| results.sums(arm, Measure::Fired(switch)).sum).sum();
                pool.fired += Sums { fights, sum, squares: 0 };
            }
        }
        progress.finish_and_clear();
        Ok(write!(out, "{}", page(&arms, &pooled, solo.len(), fights))?)
    }
}

fn page(arms: &[Arm], pooled: &[Pooled], scenarios: usize, fights: u64) -> String {
    let base = |place: usize| pooled[0].headlines[place].mean();
    let row = |(arm, pool): (&Arm, &Pooled)| {
        let cells: Vec<String> = (0..HEADINGS.len()).map(|place| pool.cell(place)).collect();
        format!("| {} | {:.1} | {} |\n", arm.name, pool.fired.mean(), cells.join(" | "))
    };
    let (singles, sets) = (1..=Switch::all().len(), Switch::all().len() + 1..arms.len());
    let mut ranked: Vec<usize> = singles.clone().collect();
    ranked.sort_by_key(|&arm| std::cmp::Reverse(pooled[arm].headlines[WINS].sum.abs()));
    let rows: String =
        ranked.into_iter().chain(sets.clone()).map(|arm| row((&arms[arm], &pooled[arm]))).collect();
    let plain: Vec<String> = (1..HEADINGS.len()).map(|place| format!("{:.1}", base(place))).collect();
    let those = |test: &dyn Fn(&Pooled) -> bool| {
        let names: Vec<_> =
            singles.clone().filter(|&arm| test(&pooled[arm])).map(|arm| &arms[arm].name).collect();
        if names.is_empty() { "none".into() } else { listed(names) }
    };
    let falls = |pool: &Pooled, place| pool.change(place).high < 0.0;
    let rises = |pool: &Pooled, place| pool.change(place).low > 0.0;
    let (strays, modules) = (&pooled[sets.start], &pooled[sets.start + 1]);
    let miscasts = &pooled[1 + from(SourceText::Miscasts).next().expect("it is built in").index()];
    let speed = match [ROUNDS, DICE, QUESTIONS].into_iter().filter(|&place| falls(modules, place)).count() {
        0 => "It does not hold.",
        3 => "It holds.",
        _ => "It holds in part.",
    };
    let stakes = match (rises(modules, FELLED), rises(modules, WINS)) {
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
| They add risk and reward | {stakes} With all eight, the heroes' win rate {}, and the number of them felled {}. Alone, the rules that fell more heroes are {}; those that raise their win rate are {} |
| They keep players focused, tie attacks to the fiction and make monsters more interesting | A simulation cannot tell. The nearest figure is how often `openings` and `player-rolls` fire, since each is a choice outside a player's own turn |
| Misses that go somewhere endanger others | With the four strays, friendly fire {}, and the heroes' win rate {} |
| Miscasts make magic dangerous to its own side | With `miscasts`, friendly fire {}, and the number of heroes felled {} |
",
        HEADINGS.join(" | "),
        "---|".repeat(HEADINGS.len()),
        base(WINS) * 100.0,
        plain.join(" | "),
        modules.goes(ROUNDS, fewer),
        modules.goes(DICE, fewer),
        modules.goes(QUESTIONS, fewer),
        those(&|pool| falls(pool, ROUNDS)),
        those(&|pool| rises(pool, ROUNDS)),
        modules.goes(WINS, change),
        modules.goes(FELLED, change),
        those(&|pool| rises(pool, FELLED)),
        those(&|pool| rises(pool, WINS)),
        strays.goes(FRIENDLY_FIRE, change),
        strays.goes(WINS, change),
        miscasts.goes(FRIENDLY_FIRE, change),
        miscasts.goes(FELLED, change),
    )
}
