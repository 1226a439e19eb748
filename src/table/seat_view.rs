//! What the players at the screen may know. Every panel, preview and prompt reads this, and never the real fight.

use std::sync::Arc;

use super::journal_filter::{UNSEEN_NAME, unnamed};
use super::{Audience, Game, JournalFilter, MovePlan, PendingRoll, Player, Seat, Table};
use crate::content::Scenario;
use crate::engine::{Ask, Entry, Tone};
use crate::fight::Fight;
use crate::grid::Square;
use crate::model::{
    Cast, Condition, CreatureId, Grant, Kind, Label, Order, Presence, Rank, Refusal, Sheet, Size, Start, Team,
};
use crate::rules::Ruling;

/// What an order calls a hidden creature that the question is about.
pub(super) const UNSEEN_ID: &str = "something-unseen";

/// A game as one audience knows it.
pub struct SeatView {
    /// A copy with no dice to come, from which every creature that is hidden from the audience has been erased.
    /// Its journal has only the facts that may be known, and it has a question only if that is the audience's.
    pub fight: Fight,
    /// Likewise. A creature that has never been seen has a blank stat block.
    pub scenario: Arc<Scenario>,
    pub table: Table,
    pub log: Vec<(Tone, String)>,
    /// The question, in words.
    pub prompt: String,
    pub pending_roll: Option<PendingRoll>,
    /// The player whose question it is, if it is the audience's.
    pub asked: Option<Player>,
    /// The moves that the player who is asked is planning.
    pub move_plan: Option<MovePlan>,
    /// Each goal in words. The scenario tells these to everyone, whomever they name.
    pub goals: Vec<(Team, String)>,
    unseen: Vec<CreatureId>,
    filter: JournalFilter,
    /// What the copy was made from.
    source: Arc<Scenario>,
    masks: Vec<(CreatureId, Mask)>,
    /// [`Game::rewinds`] when the journal was last read, and how much of it was.
    read: (u32, usize),
}

/// What is left of the stat block of a creature that has never been seen.
#[derive(Clone, Copy, PartialEq)]
enum Mask {
    Blank,
    /// The question is about it, so the rules need its numbers.
    Nameless,
}

impl SeatView {
    pub fn new(game: &mut Game, audience: Audience) -> Self {
        let source = game.fight.scenario().clone();
        let cast = &source.cast;
        let mut fight = game.fight.scratch();
        fight.engine.flow.journal = Some(Vec::new());
        let mut view = Self {
            fight,
            scenario: source.clone(),
            table: game.table.clone(),
            log: Vec::new(),
            prompt: String::new(),
            pending_roll: None,
            asked: None,
            move_plan: None,
            goals: cast.goals.iter().map(|goal| (goal.team, goal.task.in_words(cast))).collect(),
            unseen: Vec::new(),
            filter: JournalFilter::new(&source, audience),
            source,
            masks: Vec::new(),
            read: (game.rewinds(), 0),
        };
        view.refresh(game);
        view
    }

    pub fn audience(&self) -> &Audience {
        self.filter.audience()
    }

    /// Whether it shows more than everyone may see.
    pub fn is_private(&self) -> bool {
        *self.audience() != self.table.public(self.cast())
    }

    pub fn cast(&self) -> &Cast {
        &self.scenario.cast
    }

    /// Everyone that the audience has seen, in the order in which it first did.
    pub fn met(&self) -> &[CreatureId] {
        self.filter.met()
    }

    pub fn is_unseen(&self, creature: CreatureId) -> bool {
        self.unseen.contains(&creature)
    }

    pub fn is_human(&self, team: Team) -> bool {
        self.table.is_human(self.cast(), team)
    }

    /// A game master keeps the stat blocks of monsters that no other player has, until they reveal one.
    pub fn is_stat_block_kept(&self, creature: CreatureId) -> bool {
        let Some(game_master) = self.table.game_master.filter(|_| self.table.players.len() > 1) else {
            return false;
        };
        let is_a_players =
            matches!(self.table.seats[creature.index()], Seat::Person(it) if it != game_master);
        let mut rulings = self.fight.journal().iter().filter_map(Entry::get::<Ruling>);
        self.cast()[creature].kind == Kind::Monster
            && !is_a_players
            && self.fight.outcome().is_none()
            && !rulings.any(|ruling| *ruling == Ruling::Reveal { creature })
    }

    /// Whether the player who is asked may read this creature's defenses, traits and powers.
    pub fn may_read(&self, creature: CreatureId) -> bool {
        let is_asked_for_it = self.fight.question().is_some_and(|ask| ask.creature == creature);
        !self.is_stat_block_kept(creature) || self.asked == self.table.game_master || is_asked_for_it
    }

    /// Calls `look` with the copy as it will be for the monster whose move is being planned, if any.
    pub fn as_asked<T>(&mut self, look: impl FnOnce(&mut Fight) -> T) -> T {
        match &self.move_plan {
            Some(plan) => plan.when_asked(&mut self.fight, plan.picked, look),
            None => look(&mut self.fight),
        }
    }

    /// Why the real fight has refused an order, as far as the audience may know.
    pub fn why_refused(&mut self, order: &Order) -> Refusal {
        let known = self.as_asked(|fight| fight.check(order));
        known.map_or_else(|illegal| illegal.why, |_| "that is not possible".into())
    }

    /// Brings it up to date with the game that it was made from.
    pub fn refresh(&mut self, game: &mut Game) {
        if self.read.0 != game.rewinds() || !Arc::ptr_eq(&self.source, game.fight.scenario()) {
            *self = Self::new(game, self.audience().clone());
            return;
        }
        self.read_journal(&game.fight);
        let has_screen = game.audience() == *self.audience();
        let is_asked = has_screen && matches!(game.asked(), Some(Seat::Person(_)));
        let ask = game.fight.question().filter(|_| is_asked).cloned();
        self.unseen = game.unseen_by(self.audience());
        // A player knows a creature that they control, even a dominated enemy.
        self.unseen.retain(|&creature| ask.as_ref().is_none_or(|ask| ask.creature != creature));

        let words = game.fight.engine.prompt(&unnamed(&self.source.cast, &self.unseen));
        self.prompt = words.clone().filter(|_| is_asked).unwrap_or_default();
        self.asked = game.player_at_screen().filter(|_| is_asked);
        self.pending_roll = game.fight.engine.pending_dice().filter(|_| has_screen).cloned().map(|dice| {
            let is_open = game.creatures_in_roll().iter().all(|creature| !self.unseen.contains(creature));
            let player = game.player_to_roll().filter(|_| game.table.players.len() > 1);
            PendingRoll {
                dice,
                purpose: words.unwrap_or("A roll".into()),
                player: player.map(|player| game.table.name(player)),
                failing: if is_open { game.fight.failing_faces() } else { Vec::new() },
            }
        });
        self.move_plan = game.move_plan().filter(|_| is_asked).cloned();
        self.table.clone_from(&game.table);

        let subject = ask.as_ref().and_then(subject_of);
        self.mask(subject);
        self.fight.load(&game.fight.engine.snapshot());
        if ask.is_none() {
            self.fight.engine.flow.stack.clear();
        }
        let erased = self.unseen.iter().filter(|&&creature| Some(creature) != subject);
        erased.for_each(|&creature| self.fight.erase(creature));
    }

    fn read_journal(&mut self, real: &Fight) {
        for entry in &real.journal()[self.read.1..] {
            let filtered = self.filter.follow(entry, real.cast());
            self.log.extend(filtered.line);
            self.fight.engine.flow.journal.get_or_insert_default().extend(filtered.fact);
        }
        self.read.1 = real.journal().len();
    }

    fn mask(&mut self, subject: Option<CreatureId>) {
        let strangers = self.unseen.iter().copied().filter(|creature| !self.met().contains(creature));
        let mask = |creature| if Some(creature) == subject { Mask::Nameless } else { Mask::Blank };
        let masks: Vec<_> = strangers.map(|creature| (creature, mask(creature))).collect();
        if masks == self.masks {
            return;
        }
        let mut scenario = Scenario { script: None, ..Scenario::clone(&self.source) };
        for &(creature, mask) in &masks {
            let sheet = &mut scenario.cast.sheets[creature.index()];
            match mask {
                Mask::Blank => *sheet = blank_sheet(sheet.team),
                Mask::Nameless => (sheet.id, sheet.name) = (UNSEEN_ID.into(), UNSEEN_NAME.into()),
            }
            scenario.starts[creature.index()] = blank_start();
        }
        (self.scenario, self.masks) = (Arc::new(scenario), masks);
        self.fight.recast(self.scenario.clone());
    }
}

/// The creature that a question offers to move or attack. Answering needs its position.
pub(super) fn subject_of(ask: &Ask) -> Option<CreatureId> {
    match ask.offer.grant? {
        Grant::Force { victim, .. } => Some(victim),
        Grant::Power { on, .. } => on,
        Grant::Turn { .. } | Grant::Action { .. } | Grant::Move { .. } => None,
    }
}

fn blank_start() -> Start {
    Start {
        at: Square::new(0, 0),
        wounds: 0,
        temporary: 0,
        conditions: vec![Condition::Hidden],
        initiative: None,
        presence: Presence::Here,
        spent: Default::default(),
    }
}

fn blank_sheet(team: Team) -> Sheet {
    Sheet {
        id: "?".into(),
        name: UNSEEN_NAME.into(),
        kind: Kind::Monster,
        team,
        level: 1,
        max_hp: 1,
        figure: None,
        role: None,
        family: None,
        about: Label::default(),
        defenses: [10; 4],
        speed: 0,
        initiative: 0,
        cha: 0,
        surges: 0,
        size: Size::Medium,
        rank: Rank::Standard,
        hit_dice: 1,
        flies: false,
        threatening_reach: false,
        regeneration: 0,
        resist: Default::default(),
        vulnerable: Default::default(),
        immune: Vec::new(),
        skills: Default::default(),
        anatomy: Vec::new(),
        striker: None,
        miss_reaction: None,
        relentless: Vec::new(),
        auras: Vec::new(),
        traits: Vec::new(),
        tags: Vec::new(),
        powers: Vec::new(),
        notes: Vec::new(),
    }
}
