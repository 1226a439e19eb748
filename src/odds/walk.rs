//! Walks every branch of an attack.
//!
//! The world stands still throughout: steps that would change it are dropped, and the harm among them is added
//! up instead. A branch is therefore nothing but its stack, and two with equal stacks can be walked as one.

use std::{mem, rc::Rc};

use super::{Forecast, Odds, Risk};
use crate::{fight::Fight, rules::prelude::*};

/// How many totals, and pairs of totals, one walk may work through. Only rolls of thousands come near it.
const MOST_WORK: usize = 100_000_000;

/// Harm that a branch has met.
#[derive(PartialEq)]
enum Harm {
    Damage(Blow, DiceExpr),
    Fells(CreatureId),
    Slays(CreatureId),
}

struct Branch {
    stack: Vec<Frame>,
    chance: f64,
    /// For each creature, how many hit points it has lost, given that this branch is the one taken.
    tolls: Vec<Rc<Distribution>>,
}

struct Walk<'a> {
    fight: &'a mut Fight,
    odds: Odds,
    /// How much it takes to fell each creature.
    limits: Vec<i32>,
    open: Vec<Branch>,
    /// The damage dice that have been met, since each target of a power meets the same.
    spreads: Vec<(DiceExpr, Rc<Distribution>)>,
    work: usize,
}

/// The odds, unless they would take too long.
pub fn every_way(fight: &mut Fight, start: impl Data) -> Option<Odds> {
    let board = fight.board();
    let limit = |creature| {
        let Health { hp, temporary, .. } = *board.health(creature);
        (temporary + if hp > 0 { hp } else { hp - board.sheet(creature).death_threshold() }).max(1)
    };
    let limits: Vec<i32> = board.cast().ids().map(limit).collect();

    let flow = fight.engine.flow_mut();
    let real = (mem::take(&mut flow.stack), flow.journal.replace(Vec::new()));
    flow.hasten_from = Some(Phase::Land.into());
    fight.engine.push(start);
    let unhurt = Rc::new(Distribution::point(0, 1.0));
    let first = Branch {
        stack: mem::take(&mut fight.engine.flow_mut().stack),
        chance: 1.0,
        tolls: vec![unhurt; limits.len()],
    };

    let odds = Odds { risks: vec![Risk::default(); limits.len()], ..Odds::default() };
    let mut walk = Walk { fight, odds, limits, open: vec![first], spreads: Vec::new(), work: 0 };
    // The branch with most left to do goes first, so that it can catch up with the others and merge.
    while let Some(longest) = (0..walk.open.len()).max_by_key(|&index| walk.open[index].stack.len())
        && walk.work <= MOST_WORK
    {
        let branch = walk.open.swap_remove(longest);
        if branch.stack.is_empty() { walk.finish(&branch) } else { walk.extend(branch) }
    }

    let flow = walk.fight.engine.flow_mut();
    (flow.stack, flow.journal) = real;
    flow.hasten_from = None;
    (walk.work <= MOST_WORK).then_some(walk.odds)
}

impl Walk<'_> {
    /// Takes a branch through its top step, once for each total if that step waits for dice.
    fn extend(&mut self, branch: Branch) {
        let depth = branch.stack.len() - 1;
        let top = &branch.stack[depth];
        if let (Some(DieShown(roll)), None) = (top.step.get(), &self.odds.first_roll) {
            let defense = self.fight.board().defense_against(roll.strike, roll.tally.versus);
            self.odds.first_roll = Some((roll.tally.clone(), defense));
        }
        let totals: Vec<(Option<i32>, f64)> = match &top.wait {
            Wait::Roll(dice) if !self.fight.engine.changes_world(top) => {
                Distribution::of(dice).outcomes().map(|(total, chance)| (Some(total), chance)).collect()
            }
            _ => vec![(None, 1.0)],
        };
        let mut results: Vec<(Vec<Frame>, Vec<Harm>, f64)> = Vec::new();
        for (total, share) in totals {
            let chance = branch.chance * share;
            self.fight.engine.flow_mut().stack.clone_from(&branch.stack);
            if let Some(total) = total {
                self.fight.engine.resolve(Some(Roll { total, faces: Faces::new() }), None);
            }
            let harms = self.run_down_to(depth, chance);
            let stack = &mut self.fight.engine.flow_mut().stack;
            match results.iter_mut().find(|result| result.1 == harms && result.0 == *stack) {
                Some(same) => same.2 += chance,
                None => results.push((mem::take(stack), harms, chance)),
            }
        }
        for (stack, harms, chance) in results {
            let mut tolls = branch.tolls.clone();
            for harm in &harms {
                if self.add_harm(&mut tolls, harm).is_none() {
                    return;
                }
            }
            self.merge(Branch { stack, chance, tolls });
        }
    }

    /// Resolves steps until the stack is down to `depth` or dice are needed.
    fn run_down_to(&mut self, depth: usize, chance: f64) -> Vec<Harm> {
        let mut harms = Vec::new();
        let engine = &mut self.fight.engine;
        while let Some(top) = engine.flow().stack.get(depth..).and_then(<[Frame]>::last) {
            let affect = top.step.get::<Affect>();
            if engine.changes_world(top)
                || affect.is_some_and(|affect| affect.origin.cause == Cause::Reaction)
            {
                harms.extend(harm_in(top));
                engine.flow_mut().stack.pop();
                continue;
            }
            let primary =
                || engine.flow().pending::<Attack>().is_some_and(|attack| attack.secondary.is_none());
            if let Some(hit) = affect.filter(|affect| affect.origin.cause.is_hit() && primary()) {
                let risk = &mut self.odds.risks[hit.target.index()];
                risk.hit += chance;
                risk.crit += if hit.origin.crit { chance } else { 0.0 };
            }
            let answer = match &top.wait {
                Wait::Roll(_) => break,
                Wait::Answer(ask) => {
                    Some(if ask.offer.optional { Answer::Declined } else { Answer::Chose(0) })
                }
                Wait::Nothing => None,
            };
            engine.resolve(None, answer);
        }
        self.read_omens(chance);
        harms
    }

    fn read_omens(&mut self, chance: f64) {
        let mut journal = self.fight.engine.flow_mut().journal.take().unwrap_or_default();
        for entry in journal.drain(..) {
            let Some(omen) = entry.omen(self.fight.cast()) else { continue };
            match self.odds.forecasts.iter_mut().find(|forecast| forecast.omen == omen) {
                Some(forecast) => {
                    forecast.chance += chance;
                    forecast.facts.push(entry);
                }
                None => self.odds.forecasts.push(Forecast { omen, chance, facts: vec![entry] }),
            }
        }
        self.fight.engine.flow_mut().journal = Some(journal);
    }

    /// Counts work that is about to be done, and fails if it is too much.
    fn afford(&mut self, work: usize) -> Option<()> {
        self.work = self.work.saturating_add(work);
        (self.work <= MOST_WORK).then_some(())
    }

    fn spread(&mut self, dice: &DiceExpr) -> Option<Rc<Distribution>> {
        if let Some((_, known)) = self.spreads.iter().find(|known| known.0 == *dice) {
            return Some(known.clone());
        }
        self.afford(dice.each_die().count() * (dice.maximum() - dice.minimum()) as usize)?;
        let spread = Rc::new(Distribution::of(dice));
        self.spreads.push((dice.clone(), spread.clone()));
        Some(spread)
    }

    fn add_harm(&mut self, tolls: &mut [Rc<Distribution>], harm: &Harm) -> Option<()> {
        let (creature, loss) = match *harm {
            Harm::Damage(ref blow, ref dice) => {
                let (spread, limit) = (self.spread(dice)?, self.limits[blow.target.index()]);
                self.afford(spread.width())?;
                let mitigated = self.fight.board().mitigation(blow);
                let losses = spread.outcomes().map(|(total, chance)| (mitigated(total).min(limit), chance));
                (blow.target, losses.collect())
            }
            Harm::Fells(creature) if self.fight.board().hp(creature) <= 0 => return Some(()),
            Harm::Fells(creature) | Harm::Slays(creature) => {
                (creature, Distribution::point(self.limits[creature.index()], 1.0))
            }
        };
        let (toll, limit) = (&mut tolls[creature.index()], self.limits[creature.index()]);
        self.afford(toll.width() + toll.outcomes().count().saturating_mul(loss.width()))?;
        *toll = Rc::new(toll.combine(&loss, |before, more| (before + more).min(limit)));
        Some(())
    }

    fn merge(&mut self, branch: Branch) {
        let Some(same) = self.open.iter_mut().find(|open| open.stack == branch.stack) else {
            return self.open.push(branch);
        };
        let total = same.chance + branch.chance;
        for (toll, other) in
            same.tolls.iter_mut().zip(&branch.tolls).filter(|(toll, other)| !Rc::ptr_eq(toll, other))
        {
            let weighed = |(lost, chance): (i32, f64), share: f64| (lost, chance * share / total);
            let ours = toll.outcomes().map(|outcome| weighed(outcome, same.chance));
            *toll = Rc::new(
                ours.chain(other.outcomes().map(|outcome| weighed(outcome, branch.chance))).collect(),
            );
        }
        same.chance = total;
    }

    fn finish(&mut self, branch: &Branch) {
        for ((risk, toll), &limit) in self.odds.risks.iter_mut().zip(&branch.tolls).zip(&self.limits) {
            risk.damage += branch.chance * toll.mean();
            risk.felled += branch.chance * toll.weight_where(|lost| lost >= limit);
        }
    }
}

fn harm_in(frame: &Frame) -> Option<Harm> {
    if let (Some(blow), Wait::Roll(dice)) = (frame.step.get::<Blow>(), &frame.wait) {
        return Some(Harm::Damage(blow.clone(), dice.clone()));
    }
    let fells = frame.step.get::<Fell>().map(|fell| Harm::Fells(fell.creature));
    fells.or(frame.step.get::<Die>().map(|die| Harm::Slays(die.0)))
}
