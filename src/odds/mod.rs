//! Exact odds, from the real rules: every face of every die is run through the same handlers that play uses.
//!
//! On the first pass the world is not changed, and the changes are summed instead. A step may turn out to depend on
//! such a change, as a miss reaction depends on whether the monster survived. The attack is then explored again with
//! that creature *followed*: its changes are applied to the world, and undone afterwards.

mod changes;
mod explore;
mod followed_damage;
mod graph;

use std::mem;

use serde_json::{Map, Value, json};

use self::changes::Thresholds;
use self::explore::{Explorer, PAIRS_PER_STEP};
use crate::engine::{Ask, Entry, Fact, Omen};
use crate::fight::{Fight, Illegal};
use crate::model::{Act, Action, Cast, Command, CreatureId, Grant, Id, Offer, Pointed, PowerUse, Refusal};
use crate::rules::{BeginAttack, CheckFall, RollTerms, Turn, legal};
use crate::variants::miscasts::Miscast;

/// The budget of steps for one order's odds, which takes most of a second.
const MOST_STEPS: usize = 1_200_000;
const TOO_COMPLEX: &str = "this attack is too complex for exact odds, though it can be played; use smaller \
                           dice, fewer targets, or `nearmiss sim`";

/// The possible results of one attack.
///
/// It counts everything that follows automatically: strays, secondary attacks, miscasts and miss reactions. It leaves
/// out optional actions: opportunity attacks, immediate actions, forced moves and openings, though it gives the chance
/// of an opening. It assumes that a hero uses the attacked defense, that a sweep goes clockwise, and that a choice
/// takes the first option. Creatures hidden from the attacker's team are ignored.
#[derive(Clone, Debug, Default)]
pub struct Odds {
    risks: Vec<Risk>,
    pub(crate) forecasts: Vec<Forecast>,
    /// The first attack roll without its die, and the defense that it must reach.
    pub(crate) first_roll: Option<(RollTerms, i32)>,
}

/// What an attack may do to one creature.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Risk {
    /// The chance that the power's Hit line applies to the creature, as an intended target or as a stray.
    pub hit: f64,
    /// The chance of a critical hit.
    pub crit: f64,
    /// The chance that it drops to 0 hit points, or dies if it is already at 0.
    pub felled: f64,
    /// The expected loss of hit points, including temporary ones, capped at the amount that fells it.
    pub damage: f64,
}

/// Another possible outcome of the attack.
#[derive(Clone, Debug)]
pub struct Forecast {
    pub omen: Omen,
    pub chance: f64,
    /// The facts that report it, for the first few paths that lead to it.
    pub facts: Vec<Entry>,
}

impl Odds {
    /// What the attack may do to this creature.
    pub fn on(&self, creature: CreatureId) -> Risk {
        self.risks.get(creature.index()).copied().unwrap_or_default()
    }

    /// Every creature that the attack could affect.
    pub fn affected(&self) -> impl Iterator<Item = (CreatureId, Risk)> {
        let all = self.risks.iter().enumerate().map(|(index, &risk)| (CreatureId::new(index), risk));
        all.filter(|(_, risk)| *risk != Risk::default())
    }

    /// The attack's other possible outcomes, in words, each with its chance.
    pub fn omens(&self) -> impl Iterator<Item = (&str, f64)> {
        self.forecasts.iter().map(|forecast| (forecast.omen.text.as_str(), forecast.chance))
    }

    /// The chance that the miscast table is rolled.
    pub fn miscast(&self) -> f64 {
        self.forecasts_of::<Miscast>().fold(0.0, |sum, row| sum + row.chance)
    }

    /// The forecasts of one kind of fact.
    pub(crate) fn forecasts_of<F: Fact>(&self) -> impl Iterator<Item = &Forecast> {
        self.forecasts.iter().filter(|forecast| forecast.facts[0].get::<F>().is_some())
    }

    /// The object that `nearmiss odds --json` prints.
    pub fn to_json(&self, cast: &Cast) -> Value {
        // Rounding to twelve places removes only floating-point error.
        let tidy = |number: f64| (number * 1e12).round() / 1e12;
        let column = |of: fn(Risk) -> f64| -> Map<_, _> {
            let rows = self.affected().filter(|&(_, risk)| of(risk) > 0.0);
            rows.map(|(creature, risk)| (cast[creature].id.to_string(), tidy(of(risk)).into())).collect()
        };
        let event = |forecast: &Forecast| {
            let endangers: Vec<&Id> =
                forecast.omen.endangers.iter().map(|&creature| &cast[creature].id).collect();
            json!({ "event": forecast.facts[0].name(), "text": forecast.omen.text, "chance": tidy(forecast.chance), "endangers": endangers })
        };
        json!({
            "hit": column(|risk| risk.hit),
            "crit": column(|risk| risk.crit),
            "felled": column(|risk| risk.felled),
            "damage": column(|risk| risk.damage),
            "miscast": tidy(self.miscast()),
            "events": self.forecasts.iter().map(event).collect::<Vec<_>>(),
        })
    }
}

/// A chance as a percentage that never rounds to 0% or 100%.
pub fn percent(chance: f64) -> String {
    match chance * 100.0 {
        tiny if tiny > 0.0 && tiny < 0.05 => "<0.1%".into(),
        close if (1e-9..0.95).contains(&close) || (99.5..99.95).contains(&close) => format!("{close:.1}%"),
        nearly if (99.95..100.0 - 1e-9).contains(&nearly) => ">99.9%".into(),
        // Equal chances may differ by floating-point error, and must round the same way.
        plain => format!("{:.0}%", plain + 1e-9),
    }
}

impl Fight {
    /// The exact odds of an order that uses a power. Nothing in the fight changes, and no die is rolled.
    ///
    /// If the creature is not the one being asked, the order is checked as though it had an action to spend.
    pub fn odds(&mut self, command: &Command) -> Result<Odds, Illegal> {
        let (board, ask) = self.view();
        let check = || {
            let creature = board.cast().find(&command.creature)?;
            Refusal::unless(board.can_act(creature), "it cannot act")?;
            let any_action = Grant::Action { least: Action::Free, most: Action::Standard };
            let supposed = Ask::new::<Turn>(creature, Offer::to_act(any_action));
            let as_asked = ask
                .filter(|ask| ask.creature == creature)
                .and_then(|ask| legal::check(&board, ask, &command.order).ok());
            as_asked.map_or_else(|| legal::check(&board, &supposed, &command.order), Ok)
        };
        let odds = check().and_then(|answer| {
            let act = answer.deed().map(|action| action.act);
            let act = act.filter(|act| matches!(act, Act::Power(_) | Act::Charge(..)));
            self.odds_of(&act.ok_or("only a power or a charge has odds")?).ok_or(TOO_COMPLEX.into())
        });
        odds.map_err(|why| self.refuse(&command.creature, &command.order, why))
    }

    /// The odds of a legal action. `None` if it uses no power, or is too complex.
    pub(crate) fn odds_of(&mut self, act: &Act) -> Option<Odds> {
        self.odds_within(act, &mut { MOST_STEPS })
    }

    /// The same, within a budget of steps.
    pub(crate) fn odds_within(&mut self, act: &Act, steps_left: &mut usize) -> Option<Odds> {
        let (declared, from) = match act {
            Act::Power(declared) => (declared, None),
            Act::Charge(route, declared) => (declared, route.path.last().copied()),
            _ => return None,
        };
        let mut unknown = self.unknown_to(declared.user);
        unknown.retain(|other| !matches!(&declared.pointed, Pointed::On(named) if named.contains(other)));
        let from = from.unwrap_or_else(|| self.board().space(declared.user).at);
        let compute = |fight: &mut Self| {
            let flow = &mut fight.engine.flow;
            let real = (mem::take(&mut flow.stack), flow.journal.replace(Vec::new()));
            flow.dependencies = Some(Vec::new());
            let odds = compute_odds(fight, declared, steps_left);
            let flow = &mut fight.engine.flow;
            ((flow.stack, flow.journal), flow.dependencies) = (real, None);
            odds
        };
        self.without(&unknown, |fight| fight.with_position(declared.user, from, compute))
    }

    /// Subtracts hit points directly, and queues the check for dying or death.
    fn lose_hp(&mut self, creature: CreatureId, damage: i32) {
        let kind = self.cast()[creature].kind;
        self.board_mut().health(creature).lose(damage, kind);
        self.engine.push(CheckFall::of(creature));
    }
}

fn compute_odds(fight: &mut Fight, declared: &PowerUse, steps_left: &mut usize) -> Option<Odds> {
    let mut followed = vec![None; fight.cast().sheets.len()];
    loop {
        let mut explorer = Explorer::new(fight, declared.user, &followed, steps_left);
        let graph = explorer.explore(BeginAttack(declared.clone()))?;
        let Explorer { mut forecasts, first_roll, .. } = explorer;

        let (board, mut risks, mut is_exact) = (fight.board(), vec![Risk::default(); followed.len()], true);
        let mut pairs_left = *steps_left * PAIRS_PER_STEP;
        for creature in graph.affected() {
            let summary = graph.summarize(creature, Thresholds::of(&board, creature), &mut pairs_left)?;
            let detail = &mut followed[creature.index()];
            is_exact &= summary.needs <= *detail;
            (risks[creature.index()], *detail) = (summary.risk, summary.needs.max(*detail));
        }
        *steps_left = pairs_left / PAIRS_PER_STEP;
        if is_exact {
            for (index, forecast) in forecasts.iter_mut().enumerate() {
                forecast.chance = graph.chance_of(index);
            }
            return Some(Odds { risks, forecasts, first_roll });
        }
    }
}
