//! Changes to a fight from outside its rules: a game master's rulings, new house rules, and checkpoints for undo.

use std::sync::Arc;

use super::Fight;
use crate::content::Scenario;
use crate::dice::DiceExpr;
use crate::engine::{Entry, Snapshot};
use crate::grid::Space;
use crate::model::{Answer, CreatureId, Presence, Refusal, Sheet, Start};
use crate::rulebook::{Rulebook, Switch};
use crate::rules::{DeclareStalemate, Ruling, reindex, spawn_creature};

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
        // The game rolls a ruling's dice, so that the fight comes straight back to the question.
        let stops_for_dice = std::mem::take(&mut self.stops_for_dice);
        self.advance();
        self.stops_for_dice = stops_for_dice;
        if let (board, Some(ask)) = self.view()
            && !board.can_act(ask.creature)
            && ask.offer.optional
        {
            self.engine.resolve(None, Some(Answer::Declined));
            self.advance();
        }
        Ok(())
    }

    /// Rolls dice for the log alone.
    pub(crate) fn roll_openly(&mut self, dice: DiceExpr) -> Result<(), Refusal> {
        self.question().ok_or_else(|| self.why_not_now())?;
        let faces = self.dice.roll(&dice);
        self.dice_rolled += faces.len() as u64;
        self.apply_ruling(Ruling::Rolled { faces, dice })
    }

    /// Adds a creature to the cast. In a rematch it arrives as this round begins.
    pub(crate) fn add_creature(&mut self, sheet: Sheet, mut start: Start) -> Result<(), Refusal> {
        self.question().ok_or_else(|| self.why_not_now())?;
        let (mut scenario, creature) =
            (Scenario::clone(&self.scenario), CreatureId::new(self.cast().sheets.len()));
        Refusal::unless(
            creature.index() < Scenario::MOST_CREATURES,
            "the fight has all the creatures that it can",
        )?;
        let space = Space::new(start.at, sheet.size.side());
        let is_on_map = space.squares().all(|square| scenario.map.contains(square));
        Refusal::unless(is_on_map, "there is no room there")?;
        start.presence = Presence::Awaited(self.board().round());
        scenario.cast.sheets.push(sheet.clone());
        scenario.starts.push(start.clone());
        let Checkpoint { position, journal, .. } = self.checkpoint();
        let mut larger = self.under(Arc::new(scenario));
        larger.engine.restore(&position);
        spawn_creature(&mut larger.engine, creature, &sheet, &start);
        reindex(&mut larger.engine.world);
        larger.engine.flow.journal = Some(journal);
        larger.apply_ruling(Ruling::Join { creature }).map(|()| *self = larger)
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
