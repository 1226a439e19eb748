//! Results as estimates and sentences, for the terminal, the page and the window alike.

use strum::VariantArray;

use super::{Batch, Estimate, Group, Measure, NotableFight, Results, RuleSet};
use crate::ai::Level;
use crate::model::{Cast, Id, counted, listed};
use crate::rulebook::Switch;

pub struct Report<'a> {
    pub batch: &'a Batch,
    pub results: Results,
}

/// One measure under each set of rules that is shown side by side.
pub struct Row {
    pub measure: Measure,
    pub label: String,
    pub estimates: Vec<Estimate>,
    /// The second minus the first, on paired seeds.
    pub difference: Option<Estimate>,
}

/// The effect of one rule: with it minus without it.
pub struct RuleEffect {
    pub switch: Switch,
    pub set: usize,
    /// One for each of the headline measures.
    pub changes: [Estimate; 7],
}

impl Report<'_> {
    pub fn cast(&self) -> &Cast {
        &self.batch.scenario.cast
    }

    /// The sets of rules that are shown side by side. Those that toggle one rule are ranked instead.
    pub fn columns(&self) -> &[RuleSet] {
        &self.batch.rule_sets[..self.batch.rule_sets.iter().take_while(|set| set.toggled.is_none()).count()]
    }

    pub fn estimate(&self, set: usize, measure: Measure) -> Estimate {
        let sums = self.results.sums(set, measure);
        if measure.is_share() { sums.as_share() } else { sums.as_count(self.results.step(measure)) }
    }

    pub fn difference(&self, set: usize, measure: Measure) -> Estimate {
        // Once a pair of fights diverge, they may differ as much as any two do.
        let apart = [0, set].map(|set| self.results.sums(set, measure).variance()).iter().sum::<f64>().sqrt();
        self.results.differences(set, measure).as_difference(self.results.step(measure).max(apart))
    }

    pub fn row(&self, measure: Measure) -> Row {
        let rule_sets = 0..self.columns().len();
        let difference = (rule_sets.len() > 1).then(|| self.difference(1, measure));
        let estimates = rule_sets.map(|set| self.estimate(set, measure)).collect();
        Row { measure, label: measure.label(self.cast()), estimates, difference }
    }

    /// A group's rows, without rules that are off, sources that did no damage and creatures whose aims killed nobody.
    pub fn rows(&self, group: Group) -> Vec<Row> {
        let is_shown = |measure: &Measure| match *measure {
            Measure::Fired(switch) => self.columns().iter().any(|set| set.rules.switches.contains(&switch)),
            Measure::Damage(_) | Measure::Slew(_) => {
                (0..self.columns().len()).any(|set| self.results.sums(set, *measure).sum > 0)
            }
            _ => true,
        };
        let measures = Measure::all(self.cast()).filter(|measure| measure.group() == group);
        measures.filter(is_shown).map(|measure| self.row(measure)).collect()
    }

    pub fn groups(&self) -> impl Iterator<Item = (Group, Vec<Row>)> {
        let all = Group::VARIANTS.iter().map(|&group| (group, self.rows(group)));
        all.filter(|(_, rows)| !rows.is_empty())
    }

    /// The toggled rules, sorted by how much they change the win rate.
    pub fn ranking(&self) -> Vec<RuleEffect> {
        let effect = |(set, RuleSet { toggled, rules, .. }): (usize, &RuleSet)| {
            let switch = (*toggled)?;
            let sign = if rules.switches.contains(&switch) { |same| same } else { Estimate::negated };
            let changes = Measure::headlines(self.cast()).map(|measure| sign(self.difference(set, measure)));
            Some(RuleEffect { switch, set, changes })
        };
        let mut effects: Vec<RuleEffect> =
            self.batch.rule_sets.iter().enumerate().filter_map(effect).collect();
        let size = |effect: &RuleEffect| effect.changes.map(|change| change.mean.abs());
        effects.sort_by(|a, b| size(b).partial_cmp(&size(a)).unwrap_or(std::cmp::Ordering::Equal));
        effects
    }

    /// The headline measures that a ranking shows, each with its index in [`RuleEffect::changes`].
    pub fn ranking_columns(&self) -> [(usize, Measure); 4] {
        [0, 1, 3, 4].map(|index| (index, Measure::headlines(self.cast())[index]))
    }

    pub fn ai_levels(&self) -> impl Iterator<Item = (&Id, Level)> {
        self.cast().teams.iter().zip(self.batch.levels.by_team())
    }

    pub fn seed_of(&self, set: usize, kind: NotableFight) -> Option<u64> {
        Some(self.batch.seed_of(self.results.notable_fight(set, kind)?))
    }

    /// How many fights, from which seed, and which AI played.
    pub fn description(&self) -> String {
        let Batch { seed, fights, rule_sets, .. } = self.batch;
        let players = self.ai_levels().map(|(team, level)| format!("the {level} AI as {team}"));
        let (done, asked) = (self.results.fights(), fights.end - fights.start);
        let of = if done < asked { format!(" of {asked}") } else { String::new() };
        let each = if rule_sets.len() > 1 { " under each set of rules" } else { "" };
        let from = if fights.start > 0 { format!(" from number {}", fights.start) } else { String::new() };
        let noun = if asked == 1 { "fight" } else { "fights" };
        format!("{done}{of} {noun}{each}{from}, seed {seed}, with {}.", listed(players))
    }

    /// How the second set of rules differs from the first, if there are two.
    pub fn comparison(&self) -> Option<String> {
        let [first, second] = self.columns() else { return None };
        let (first, second) = (&first.name, &second.name);
        let rows = Measure::headlines(self.cast()).map(|measure| self.row(measure));
        let significant = rows.iter().filter(|row| row.difference.is_some_and(Estimate::is_significant));
        let changes: Vec<String> = significant.map(|row| self.change(row)).collect();
        let pairs = counted(self.results.fights() as usize, "pair");
        Some(if changes.is_empty() {
            format!("No difference was found between {first} and {second} in {pairs} of fights.")
        } else {
            format!("With {second} instead of {first}, {}.", listed(changes))
        })
    }

    fn change(&self, row: &Row) -> String {
        let [before, after] = [0, 1].map(|set| row.estimates[set].mean);
        let (size, more) = ((after - before).abs(), if after > before { "more" } else { "fewer" });
        let places = usize::from(size < 10.0) + usize::from(size < 1.0);
        let size = format!("{size:.places$}");
        match row.measure {
            Measure::Wins(team) => {
                let [before, after] = [before, after].map(crate::odds::percent);
                format!("the {} win {after} of fights instead of {before}", self.cast()[team])
            }
            Measure::Rounds => format!("a fight takes {size} {more} rounds"),
            Measure::Dice => format!("{size} {more} dice are rolled"),
            Measure::Questions => format!("{size} {more} questions are asked"),
            Measure::Felled => format!("{size} {more} heroes are felled"),
            Measure::Killed => format!("{size} {more} heroes are killed"),
            _ => format!("friendly fire does {size} {} damage", more.replace("fewer", "less")),
        }
    }
}
