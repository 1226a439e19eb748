//! Runs every face of every die through the real handlers, and records the resulting graph.
//!
//! Changes to a creature are recorded as events and not applied to the world, unless that creature is followed. Most
//! positions are therefore just a stack, and two with equal stacks are one node.

use std::collections::HashMap;
use std::mem;
use std::rc::Rc;

use super::Forecast;
use super::changes::{Change, Thresholds, shows_in};
use super::followed_damage::{FollowedDamage, Split};
use super::graph::{CreatureEvent, Edge, Event, Graph};
use crate::dice::{DiceExpr, Distribution, Faces, MAX_NUMBER};
use crate::engine::{Boxed, Data, Detail, Frame, Roll, Snapshot, Wait};
use crate::fight::Fight;
use crate::model::{Answer, CreatureId, Phase};
use crate::rules::{Affect, Attack, AttackDie, DealDamage, OfferMove, Respond, RollTerms};

/// Adding this many pairs of totals takes about as long as one step.
pub const PAIRS_PER_STEP: usize = 200;
/// How many facts a forecast keeps, for the window to draw from.
const MOST_FACTS: usize = 20;

/// A point in the resolution of an attack.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Position {
    stack: Vec<Frame>,
    /// An index into [`Explorer::worlds`].
    world: usize,
    damage: FollowedDamage,
}

/// One branch from a position.
enum Fork {
    Start,
    Total(i32),
    /// The total of the dice that an area rolls once for all its targets.
    Shared(i32),
    Damage(Split),
}

pub struct Explorer<'a> {
    fight: &'a mut Fight,
    user: CreatureId,
    /// How closely each creature is followed, if at all.
    followed: &'a [Option<Detail>],
    closest: Option<Detail>,
    steps_left: &'a mut usize,
    /// Every state that the world has been in, the real one first. It is empty if nobody is followed.
    worlds: Vec<Rc<Snapshot>>,
    places: HashMap<Rc<Snapshot>, usize>,
    /// The index of the world's current state. `None` if the world has changed since it was last captured.
    world: Option<usize>,
    damage: FollowedDamage,
    events: Vec<Event>,
    /// Cached distributions, since each target of a power takes the same damage dice.
    distributions: Vec<(DiceExpr, Rc<Distribution>)>,
    pub forecasts: Vec<Forecast>,
    pub first_roll: Option<(RollTerms, i32)>,
}

impl<'a> Explorer<'a> {
    /// The fight's stack and journal must be empty.
    pub fn new(
        fight: &'a mut Fight,
        user: CreatureId,
        followed: &'a [Option<Detail>],
        steps_left: &'a mut usize,
    ) -> Self {
        let closest = followed.iter().copied().max().flatten();
        let worlds: Vec<_> = closest.map(|_| Rc::new(fight.engine.snapshot())).into_iter().collect();
        Self {
            places: worlds.iter().cloned().zip(0..).collect(),
            worlds,
            world: Some(0),
            fight,
            user,
            followed,
            closest,
            steps_left,
            damage: FollowedDamage::default(),
            events: Vec::new(),
            distributions: Vec::new(),
            forecasts: Vec::new(),
            first_roll: None,
        }
    }

    /// The graph of a step, or `None` if the budget runs out. The world is restored afterwards.
    pub fn explore(&mut self, start: impl Data) -> Option<Graph> {
        self.fight.engine.push(start);
        let start = self.capture();
        let graph = self.explore_from(start);
        self.load_world(0);
        self.stack().clear();
        graph
    }

    fn explore_from(&mut self, start: Position) -> Option<Graph> {
        let (mut positions, mut nodes, mut edges) = (vec![Rc::new(start)], HashMap::new(), Vec::new());
        while let Some(position) = positions.get(edges.len()).cloned() {
            let mut out = Vec::new();
            for (midway, events, chance) in self.resolve_top(&position)? {
                self.load(midway)?;
                self.events = events;
                self.run_down_to(0)?;
                // All finished attacks share one node, since nothing follows them.
                let is_over = self.stack().is_empty();
                let next = if is_over {
                    Position { stack: Vec::new(), world: 0, damage: FollowedDamage::default() }
                } else {
                    self.capture()
                };
                let to = *nodes.entry(Rc::new(next)).or_insert_with_key(|next| {
                    positions.push(next.clone());
                    positions.len() - 1
                });
                out.push(Edge { to, chance, events: mem::take(&mut self.events) });
            }
            edges.push(out);
        }
        Some(Graph::new(edges))
    }

    /// Resolves the top step and the steps that it pushes in every possible way, and merges equal results.
    fn resolve_top(&mut self, position: &Position) -> Option<Vec<(Position, Vec<Event>, f64)>> {
        let mut results: Vec<(Position, Vec<Event>, f64)> = Vec::new();
        let Some(top) = position.stack.last() else { return Some(results) };
        self.load_world(position.world);
        for (fork, chance) in self.forks(top, &position.damage)? {
            self.load(position.clone())?;
            self.take(fork, top);
            self.run_down_to(position.stack.len() - 1)?;
            let (reached, events) = (self.capture(), mem::take(&mut self.events));
            self.spend(results.len() / 20)?;
            match results.iter_mut().rfind(|result| result.1 == events && result.0 == reached) {
                Some(same) => same.2 += chance,
                None => results.push((reached, events, chance)),
            }
        }
        Some(results)
    }

    fn forks(&mut self, top: &Frame, damage: &FollowedDamage) -> Option<Vec<(Fork, f64)>> {
        let Wait::Roll(dice) = &top.wait else { return Some(vec![(Fork::Start, 1.0)]) };
        if let (Some(AttackDie(roll)), None) = (top.step.get(), &self.first_roll) {
            let defense = self.fight.board().defense_against(roll.strike, roll.tally.versus);
            self.first_roll = Some((roll.tally.clone(), defense));
        }
        let each = |distribution: Rc<Distribution>, fork: fn(i32) -> Fork| {
            Some(distribution.outcomes().map(|(total, chance)| (fork(total), chance)).collect())
        };
        let Some(deal) = top.step.get::<DealDamage>() else {
            return each(self.distribution(dice)?, Fork::Total);
        };
        if let Some(shared) = deal.shared_dice() {
            return each(self.distribution(shared)?, Fork::Shared);
        }
        let (losses, detail) = (self.losses(deal, dice)?, self.followed[deal.target.index()]?);
        self.spend(damage.pairs(deal.target, &losses) / PAIRS_PER_STEP)?;
        let splits = damage.split(&self.fight.board(), deal.target, &losses, detail);
        Some(splits.into_iter().map(|(split, chance)| (Fork::Damage(split), chance)).collect())
    }

    fn take(&mut self, fork: Fork, top: &Frame) {
        match fork {
            Fork::Start => {}
            Fork::Total(total) => self.resolve(Some(Roll { total, faces: Faces::new() }), None),
            Fork::Shared(total) => {
                let (Some(deal), Wait::Roll(dice)) = (top.step.get::<DealDamage>(), &top.wait) else {
                    return;
                };
                let (flow, mut deal) = (&mut self.fight.engine.flow, deal.clone());
                let wait = Wait::Roll(deal.share_total(flow, dice, total));
                flow.stack.pop();
                flow.stack.push(Frame { step: Boxed::new(deal), wait, deferred: None });
            }
            Fork::Damage(split) => {
                self.stack().pop();
                self.events.push(Event::To(split.creature, CreatureEvent::Read(Detail::Toughness)));
                for shows_in in [Detail::Bloodied, Detail::HitPoints] {
                    self.events
                        .push(Event::To(split.creature, CreatureEvent::Unseen { shows_in, needs: shows_in }));
                }
                if split.dealt > 0 {
                    self.fight.lose_hp(split.creature, split.dealt);
                    self.world = None;
                }
                self.events.push(self.damage.take(split));
            }
        }
    }

    /// Resolves steps until the stack is down to `depth`, or its top step needs a roll.
    fn run_down_to(&mut self, depth: usize) -> Option<()> {
        while self.stack().len() > depth {
            self.spend(1)?;
            if !self.try_resolve_top()? && (depth > 0 || !self.land_early()) {
                break;
            }
        }
        self.read_journal();
        Some(())
    }

    /// Resolves or drops the top step, and returns whether it could.
    fn try_resolve_top(&mut self) -> Option<bool> {
        let engine = &self.fight.engine;
        let top = engine.flow.stack.last()?;
        if is_declined(top) {
            self.stack().pop();
            return Some(true);
        }
        if engine.changes_world(top) {
            let top = top.clone();
            if self.record_as_events(&top)? {
                self.stack().pop();
                return Some(true);
            }
        } else if let Some(Affect { origin, target, .. }) = top.step.get()
            && origin.cause.is_hit()
            && engine.flow.pending().is_some_and(Attack::is_primary)
        {
            self.events.push(Event::To(*target, CreatureEvent::Hit { crit: origin.crit }));
        }
        let answer = match &self.stack().last()?.wait {
            Wait::Roll(_) => return Some(false),
            Wait::Answer(ask) => Some(if ask.offer.optional { Answer::Declined } else { Answer::Chose(0) }),
            Wait::Nothing => None,
        };
        self.resolve(None, answer);
        Some(true)
    }

    /// Records a step that changes the world as events, and returns whether the step should now be skipped.
    fn record_as_events(&mut self, top: &Frame) -> Option<bool> {
        let Some((creature, change)) = Change::made_by(top) else {
            if self.closest.is_some() {
                return Some(false);
            }
            let unseen = CreatureEvent::Unseen { shows_in: Detail::Statuses, needs: Detail::Statuses };
            self.events.push(Event::To(self.user, unseen));
            return Some(true);
        };
        let (needs, board) = (change.needs(), self.fight.board());
        let is_followed = self.followed[creature.index()] >= Some(needs);
        let does_nothing =
            board.is_dead(creature) || matches!(change, Change::Felled) && board.hp(creature) <= 0;
        let event = match change {
            _ if does_nothing => None,
            Change::Felled | Change::Slain if is_followed => {
                self.events.push(self.damage.fell(&board, creature));
                return Some(false);
            }
            _ if is_followed => return Some(false),
            // Followed targets must take the same shared roll as the others.
            Change::Damage(deal, _)
                if deal.shared_dice().is_some() && self.closest >= Some(Detail::Standing) =>
            {
                return Some(false);
            }
            Change::Damage(deal, dice) => {
                self.events.push(Event::To(creature, CreatureEvent::Read(Detail::Toughness)));
                Some(CreatureEvent::Loses(self.losses(deal, dice)?.into()))
            }
            Change::Felled | Change::Slain => {
                Some(CreatureEvent::Loses(Distribution::point(2 * MAX_NUMBER, 1.0).into()))
            }
            Change::Recovery => Some(CreatureEvent::Unseen { shows_in: Detail::Toughness, needs }),
            Change::Status(status) => Some(CreatureEvent::Unseen { shows_in: shows_in(status), needs }),
        };
        self.events.extend(event.map(|event| Event::To(creature, event)));
        Some(true)
    }

    /// Moves forward the deferred lines that would not change the world, so that positions which differ only in those
    /// lines merge. Returns whether there were any.
    fn land_early(&mut self) -> bool {
        let (followed, is_anyone_followed) = (self.followed, self.closest.is_some());
        let is_harmless = |Affect { target, line, .. }: &Affect| {
            followed[target.index()].is_none() && line.iter().all(|effect| effect.nested().is_empty())
        };
        let may_land = |frame: &mut Frame| {
            frame.deferred == Some(Phase::Land.into())
                && (!is_anyone_followed || frame.step.get().is_some_and(is_harmless))
        };
        let stack = self.stack();
        stack.retain(|frame| !is_declined(frame));
        let early: Vec<Frame> = stack.extract_if(.., may_land).collect();
        let is_any = !early.is_empty();
        stack.extend(early.into_iter().map(|frame| Frame { deferred: None, ..frame }));
        is_any
    }

    fn resolve(&mut self, roll: Option<Roll>, answer: Option<Answer>) {
        let engine = &mut self.fight.engine;
        if engine.flow.stack.last().is_some_and(|top| engine.changes_world(top)) {
            self.world = None;
        }
        engine.resolve(roll, answer);
        let read = engine.flow.dependencies.iter_mut().flat_map(|read| read.drain(..));
        self.events.extend(read.map(|(creature, detail)| Event::To(creature, CreatureEvent::Read(detail))));
    }

    fn read_journal(&mut self) {
        let mut journal = self.fight.engine.flow.journal.take().unwrap_or_default();
        for entry in journal.drain(..) {
            let Some(omen) = entry.omen(self.fight.cast()) else { continue };
            let known = self.forecasts.iter().position(|forecast| forecast.omen == omen);
            let number = known.unwrap_or(self.forecasts.len());
            self.forecasts.extend(known.is_none().then(|| Forecast { omen, chance: 0.0, facts: Vec::new() }));
            let facts = &mut self.forecasts[number].facts;
            facts.extend((facts.len() < MOST_FACTS).then_some(entry));
            self.events.push(Event::Omen(number));
        }
        self.fight.engine.flow.journal = Some(journal);
    }

    fn stack(&mut self) -> &mut Vec<Frame> {
        &mut self.fight.engine.flow.stack
    }

    fn capture(&mut self) -> Position {
        let stack = mem::take(self.stack());
        let world = *self.world.get_or_insert_with(|| {
            *self.steps_left = self.steps_left.saturating_sub(3 * self.followed.len());
            *self.places.entry(Rc::new(self.fight.engine.snapshot())).or_insert_with_key(|world| {
                self.worlds.push(world.clone());
                self.worlds.len() - 1
            })
        });
        Position { stack, world, damage: mem::take(&mut self.damage) }
    }

    fn load(&mut self, Position { stack, world, damage }: Position) -> Option<()> {
        self.load_world(world);
        self.spend(stack.len() / 3)?;
        (*self.stack(), self.damage) = (stack, damage);
        Some(())
    }

    fn load_world(&mut self, world: usize) {
        if self.world.replace(world) != Some(world) {
            *self.steps_left = self.steps_left.saturating_sub(5 * self.followed.len());
            self.fight.load(&self.worlds[world]);
        }
    }

    fn spend(&mut self, steps: usize) -> Option<()> {
        *self.steps_left = self.steps_left.checked_sub(steps)?;
        Some(())
    }

    fn distribution(&mut self, dice: &DiceExpr) -> Option<Rc<Distribution>> {
        if let Some((_, known)) = self.distributions.iter().find(|known| known.0 == *dice) {
            return Some(known.clone());
        }
        self.spend(dice.each_die().count() * (dice.maximum() - dice.minimum()) as usize / PAIRS_PER_STEP)?;
        let distribution = Rc::new(Distribution::of(dice));
        self.distributions.push((dice.clone(), distribution.clone()));
        Some(distribution)
    }

    /// The hit points that the target loses, capped at the amount that kills it.
    fn losses(&mut self, deal: &DealDamage, dice: &DiceExpr) -> Option<Distribution> {
        let distribution = self.distribution(dice)?;
        self.spend(distribution.width() / PAIRS_PER_STEP)?;
        let board = self.fight.board();
        let (mitigation, most) = (board.mitigation(deal), Thresholds::of(&board, deal.target).dead);
        Some(
            distribution.outcomes().map(|(total, chance)| (mitigation.of(total).min(most), chance)).collect(),
        )
    }
}

/// Odds assume that nobody uses an immediate action, or a move that an effect offers.
fn is_declined(frame: &Frame) -> bool {
    frame.step.is::<Respond>() || frame.step.is::<OfferMove>()
}
