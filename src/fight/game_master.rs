//! Changes to a fight from outside its rules: a game master's rulings, new house rules, and checkpoints for undo.

use std::sync::Arc;

use super::Fight;
use crate::content::Scenario;
use crate::engine::{Entry, Snapshot};
use crate::model::{Answer, Refusal};
use crate::rulebook::{Rulebook, Switch};
use crate::rules::{DeclareStalemate, Ruling};

/// All of a fight but its dice, which undo must never change.
#[derive(Clone)]
pub struct Checkpoint {
    scenario: Arc<Scenario>,
    position: Snapshot,
    journal: Vec<Entry>,
}

impl Fight {
    /// Applies a ruling, and returns to the question unless the creature asked can no longer act.
    pub(crate) fn apply_ruling(&mut self, ruling: Ruling) -> Result<(), Refusal> {
        let (board, Some(ask)) = self.view() else { return Err(self.why_not_now()) };
        ruling.check(&board, ask)?;
        self.engine.push(ruling);
        self.advance();
        if let (board, Some(ask)) = self.view()
            && !board.can_act(ask.creature)
            && ask.offer.optional
        {
            self.engine.resolve(None, Some(Answer::Declined));
            self.advance();
        }
        Ok(())
    }

    pub(crate) fn declare_stalemate(&mut self) {
        self.engine.push(DeclareStalemate);
        self.advance();
    }

    /// Continues under other house rules.
    pub(crate) fn change_rules(&mut self, rules: Rulebook) -> Result<(), Refusal> {
        self.question().ok_or_else(|| self.why_not_now())?;
        let (old, new) = (&self.scenario.rules.switches, &rules.switches);
        let [on, off] =
            [new.difference(old), old.difference(new)].map(|turned| turned.map(Switch::to_string).collect());
        let Checkpoint { position, journal, .. } = self.checkpoint();
        let mut amended = self.under(Arc::new(Scenario { rules, ..Scenario::clone(&self.scenario) }));
        let position = (amended.engine.adopt(position))
            .ok_or("a rule that would be turned off is waiting for an answer; answer this question first")?;
        amended.return_to(Checkpoint { scenario: amended.scenario.clone(), position, journal });
        *self = amended;
        self.apply_ruling(Ruling::Amendment { on, off })
    }

    fn why_not_now(&self) -> Refusal {
        if self.outcome().is_some() { "the fight is over" } else { "the dice must be rolled first" }.into()
    }

    pub(crate) fn checkpoint(&mut self) -> Checkpoint {
        Checkpoint {
            scenario: self.scenario.clone(),
            position: self.engine.snapshot(),
            journal: self.journal().to_vec(),
        }
    }

    pub(crate) fn return_to(&mut self, Checkpoint { scenario, position, journal }: Checkpoint) {
        if !Arc::ptr_eq(&scenario, &self.scenario) {
            *self = self.under(scenario);
        }
        self.load(&position);
        self.engine.flow.journal = Some(journal);
    }

    /// An empty fight with these dice.
    fn under(&self, scenario: Arc<Scenario>) -> Self {
        let empty = Self::assemble(scenario, self.dice.clone(), self.plugin.clone());
        Self { stops_for_dice: self.stops_for_dice, dice_rolled: self.dice_rolled, ..empty }
    }
}
