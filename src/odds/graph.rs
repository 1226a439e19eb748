//! The graph of every way that an attack can go, and the sums over it.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::Risk;
use super::changes::Thresholds;
use crate::dice::Distribution;
use crate::engine::Detail;
use crate::model::CreatureId;

/// Something that happens between one roll and the next.
#[derive(Clone, PartialEq)]
pub enum Event {
    /// The forecast with this index comes true.
    Omen(usize),
    To(CreatureId, CreatureEvent),
}

#[derive(Clone, PartialEq)]
pub enum CreatureEvent {
    Hit {
        crit: bool,
    },
    /// Damage that was not applied to the world, and is summed afterwards.
    Loses(Rc<Distribution>),
    /// Damage that was applied to the world, with what it adds to the creature's risk.
    Lost {
        damage: f64,
        felled: bool,
    },
    /// Another change that was not applied. It affects steps that read `shows_in`, and applying it takes `needs`.
    Unseen {
        shows_in: Detail,
        needs: Detail,
    },
    /// A step depends on this much of the creature's state.
    Read(Detail),
}

pub struct Edge {
    pub to: usize,
    pub chance: f64,
    pub events: Vec<Event>,
}

impl Edge {
    fn events_for(&self, creature: CreatureId) -> impl Iterator<Item = &CreatureEvent> {
        self.events.iter().filter_map(move |event| match event {
            Event::To(own, event) if *own == creature => Some(event),
            _ => None,
        })
    }
}

/// The edges out of each node. The first node is the start.
pub struct Graph {
    edges: Vec<Vec<Edge>>,
    /// The nodes in topological order.
    order: Vec<usize>,
    /// The chance of reaching each node.
    chances: Vec<f64>,
}

/// The changes to one creature that were not applied to the world, over all paths to a node.
#[derive(Clone, Default)]
struct Pending {
    /// The chance of reaching the node with each loss above 0.
    losses: Distribution,
    unseen: BTreeSet<(Detail, Detail)>,
}

/// The graph's result for one creature.
pub struct Summary {
    pub risk: Risk,
    /// How closely the creature must be followed for every step to see its true state.
    pub needs: Option<Detail>,
}

impl Graph {
    pub fn new(edges: Vec<Vec<Edge>>) -> Self {
        let mut ways_in = vec![0; edges.len()];
        edges.iter().flatten().for_each(|edge| ways_in[edge.to] += 1);
        let (mut order, mut chances) = (vec![0], vec![0.0; edges.len()]);
        chances[0] = 1.0;
        let mut next = 0;
        while let Some(&node) = order.get(next) {
            for edge in &edges[node] {
                chances[edge.to] += chances[node] * edge.chance;
                ways_in[edge.to] -= 1;
                order.extend((ways_in[edge.to] == 0).then_some(edge.to));
            }
            next += 1;
        }
        Self { edges, order, chances }
    }

    fn in_order(&self) -> impl DoubleEndedIterator<Item = (usize, &Edge)> {
        self.order.iter().flat_map(|&node| self.edges[node].iter().map(move |edge| (node, edge)))
    }

    /// The creatures that the attack hits or changes.
    pub fn affected(&self) -> BTreeSet<CreatureId> {
        let events = self.edges.iter().flatten().flat_map(|edge| &edge.events);
        let changed = |event: &Event| match event {
            Event::To(_, CreatureEvent::Read(_)) | Event::Omen(_) => None,
            Event::To(creature, _) => Some(*creature),
        };
        events.filter_map(changed).collect()
    }

    /// The chance that a forecast comes true at least once.
    pub fn chance_of(&self, omen: usize) -> f64 {
        let (mut not_yet, mut chance) = (vec![0.0; self.edges.len()], 0.0);
        not_yet[0] = 1.0;
        for (node, edge) in self.in_order() {
            let share = not_yet[node] * edge.chance;
            *(if edge.events.contains(&Event::Omen(omen)) { &mut chance } else { &mut not_yet[edge.to] }) +=
                share;
        }
        chance
    }

    /// Sums what happens to one creature. Returns `None` if `pairs_left` runs out.
    pub fn summarize(
        &self,
        creature: CreatureId,
        limits: Thresholds,
        pairs_left: &mut usize,
    ) -> Option<Summary> {
        let mut matters = vec![false; self.edges.len()];
        for (node, edge) in self.in_order().rev() {
            matters[node] |= matters[edge.to] || edge.events_for(creature).next().is_some();
        }
        let mut sum = Summary { risk: Risk::default(), needs: None };
        let mut pending_at = vec![Pending::default(); self.edges.len()];
        for (node, edge) in self.in_order().filter(|(node, _)| matters[*node]) {
            let chance = self.chances[node] * edge.chance;
            let Pending { losses, unseen } = &pending_at[node];
            *pairs_left = pairs_left.checked_sub(losses.width())?;
            let losses = losses.outcomes().map(|(loss, weight)| (loss, weight * edge.chance)).collect();
            let mut pending = Pending { losses, unseen: unseen.clone() };
            for event in edge.events_for(creature) {
                if let CreatureEvent::Loses(more) = event {
                    *pairs_left =
                        pairs_left.checked_sub((1 + pending.losses.width()).saturating_mul(more.width()))?;
                }
                sum.add(event, chance, &mut pending, limits);
            }
            if matters[edge.to] {
                pending_at[edge.to].losses.extend(pending.losses.outcomes());
                pending_at[edge.to].unseen.extend(pending.unseen);
            }
        }
        Some(sum)
    }
}

impl Summary {
    fn add(&mut self, event: &CreatureEvent, chance: f64, pending: &mut Pending, limits: Thresholds) {
        let risk = &mut self.risk;
        match *event {
            CreatureEvent::Hit { crit } => {
                risk.hit += chance;
                risk.crit += chance * f64::from(crit);
            }
            CreatureEvent::Lost { damage, felled } => {
                risk.damage += chance * damage;
                risk.felled += chance * f64::from(felled);
            }
            CreatureEvent::Loses(ref more) => {
                let unhurt = (0, (chance - pending.losses.weight()).max(0.0));
                let mut after = Distribution::default();
                for (before, weight) in pending.losses.outcomes().chain([unhurt]) {
                    for (loss, share) in more.outcomes() {
                        let total = (before + loss).min(limits.felled);
                        risk.damage += weight * share * f64::from(total - before);
                        risk.felled += weight * share * f64::from(before < total && total == limits.felled);
                        after.extend((total > 0).then_some((total, weight * share)));
                    }
                }
                pending.losses = after;
            }
            CreatureEvent::Unseen { shows_in, needs } => drop(pending.unseen.insert((shows_in, needs))),
            CreatureEvent::Read(detail) => {
                let worst = pending.losses.outcomes().last().map_or(0, |worst| worst.0);
                let crossed = [
                    (Some(limits.felled), Detail::Standing),
                    (limits.bloodied, Detail::Bloodied),
                    (Some(1), Detail::HitPoints),
                ];
                let crossed =
                    crossed.into_iter().filter(|(limit, _)| limit.is_some_and(|limit| worst >= limit));
                let changes = crossed.map(|(_, shown)| (shown, shown)).chain(pending.unseen.iter().copied());
                let noticed = changes.filter(|&(shows_in, _)| shows_in <= detail).map(|(_, needs)| needs);
                self.needs = self.needs.max(noticed.max());
            }
        }
    }
}
