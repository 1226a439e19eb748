//! Where a fight stands, for programs and for people.

use serde_json::{Map, Value, json};

use super::Fight;
use crate::{rules::prelude::*, variants::miss_reactions::reaction_bands};

impl Fight {
    /// The `state` object that ends the output of `nearmiss run --json`.
    pub fn state(&mut self) -> Value {
        let unused_dice = self.unused_dice();
        let (board, ask) = self.view();
        let creature = |id: CreatureId| {
            let (health, conditions) = (board.health(id), board.conditions(id));
            let state = json!({
                "hp": health.hp, "temp_hp": health.temporary, "at": board.space(id).at, "present": board.is_present(id),
                "dead": board.is_dead(id),
                "conditions": conditions, "initiative": board.initiative(id).total,
            });
            (board.sheet(id).id.to_string(), state)
        };
        let winner = board.clock().outcome.map(|outcome| match outcome {
            Outcome::Won(team) => &board.cast()[team],
            Outcome::Draw => "draw",
        });
        json!({
            "event": "state",
            "round": board.round(),
            "waiting": ask.map(|ask| json!({ "creature": board.sheet(ask.creature).id, "question": ask.topic })),
            "winner": winner,
            "unused_dice": unused_dice,
            "creatures": board.cast().ids().map(creature).collect::<Map<_, _>>(),
        })
    }
}

/// Each status on a creature, with how long it lasts.
pub fn status_lines(board: &Board, creature: CreatureId) -> Vec<(Status, String)> {
    let line = |(_, lasting, borne): Held<Borne>| {
        let held = matches!(
            borne.status,
            Status::Condition(Condition::Grabbed | Condition::Marked | Condition::Dominated)
        );
        let by = lasting.source.filter(|_| held).map(|source| format!(" by {}", board.cast().name(source)));
        let until = how_long(lasting.duration, board.cast(), lasting.source, creature)
            .map(|until| format!(" ({until})"));
        (
            borne.status.clone(),
            format!("{}{}{}", borne.status, by.unwrap_or_default(), until.unwrap_or_default()),
        )
    };
    board.statuses(creature).map(line).collect()
}

/// A creature's traits, and its miss reactions if they are in play.
pub fn trait_lines(sheet: &Sheet, rules: &Rulebook) -> Vec<CardLine> {
    let mut lines = sheet.traits();
    if sheet.kind == Kind::Monster && rules.switches.contains(&Switch::MissReactions) {
        lines.extend(reaction_bands(sheet).iter().map(|band| match band.margin {
            ..=1 => ("When missed", describe(&band.effects)),
            margin => ("When missed", format!("by {margin} or more, {}", describe(&band.effects))),
        }));
    }
    lines
}

/// The cast with these creatures' names taken away.
pub fn masked(cast: &Cast, unseen: &[CreatureId]) -> Cast {
    let mut cast = cast.clone();
    unseen.iter().for_each(|creature| cast.sheets[creature.index()].name = "Something unseen".into());
    cast
}

/// Follows the journal, to keep from some teams what hidden creatures are doing.
#[derive(Clone, Debug, Default)]
pub struct Secrets {
    hidden: Vec<CreatureId>,
}

impl Secrets {
    /// The secrets at the start of a fight.
    pub fn at_start(fight: &Fight) -> Self {
        let starts = fight.cast().ids().zip(&fight.scenario.starts);
        Self {
            hidden: starts
                .filter(|(_, start)| start.conditions.contains(&Condition::Hidden))
                .map(|start| start.0)
                .collect(),
        }
    }

    /// The line of the fact that was last allowed, as those who `watch` may read it.
    pub fn line(&self, entry: &Entry, cast: &Cast, watch: impl Fn(Team) -> bool) -> Option<(Tone, String)> {
        let unseen: Vec<CreatureId> =
            self.hidden.iter().copied().filter(|&hidden| !watch(cast[hidden].team)).collect();
        let is_hiding = |gained: &&StatusGained| gained.status == Status::Condition(Condition::Hidden);
        if unseen.is_empty() || entry.get().filter(is_hiding).is_some() {
            return entry.line(cast);
        }
        let private = (entry.get::<Damaged>().filter(|hurt| hurt.source.is_none()).map(|fact| fact.creature))
            .or(entry.get::<Healed>().map(|fact| fact.creature))
            .or(entry.get::<SaveRolled>().map(|fact| fact.creature))
            .or(entry.get::<Ruling>().and_then(Ruling::subject));
        entry
            .line(&masked(cast, &unseen))
            .filter(|_| private.is_none_or(|creature| !unseen.contains(&creature)))
    }

    /// Takes in the next fact, and tells whether those who `watch` may read it.
    pub fn allow(&mut self, entry: &Entry, cast: &Cast, watch: impl Fn(Team) -> bool) -> bool {
        let hidden = Status::Condition(Condition::Hidden);
        if let Some(gained) = entry.get::<StatusGained>().filter(|gained| gained.status == hidden) {
            self.hidden.push(gained.creature);
        } else if let Some(ended) = entry.get::<StatusEnded>().filter(|ended| ended.status == hidden) {
            self.hidden.retain(|&creature| creature != ended.creature);
        }
        let subject = (entry.get::<TurnBegan>().map(|fact| fact.creature))
            .or(entry.get::<InitiativeRolled>().map(|fact| fact.creature))
            .or(entry.get::<RechargeRolled>().map(|fact| fact.creature))
            .or(entry.get::<ActionTaken>().map(|fact| fact.creature));
        subject.is_none_or(|creature| !self.hidden.contains(&creature) || watch(cast[creature].team))
    }
}
