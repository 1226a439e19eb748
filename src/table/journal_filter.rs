//! Filters the journal for one audience. A fact that involves a hidden creature is withheld by default, so a new
//! kind of fact gives nothing away.

use super::Audience;
use crate::content::Scenario;
use crate::engine::{Entry, Fact, Secrecy, Tone, creatures_in};
use crate::model::{Cast, Condition, CreatureId, Status};
use crate::rules::{AttackRolled, StatusEnded, StatusGained, Verdict};

/// What a hidden creature is called in the log.
pub(super) const UNSEEN_NAME: &str = "Something unseen";
const HIDDEN: Status = Status::Condition(Condition::Hidden);

/// Follows a journal from its start, for one audience.
#[derive(Clone, Default)]
pub struct JournalFilter {
    audience: Audience,
    /// A creature is here once for each effect that hides it from the audience.
    unseen: Vec<CreatureId>,
    met: Vec<CreatureId>,
    /// The cast, without the names of the unseen.
    names: Cast,
}

/// As much of one fact as may be known.
#[derive(Default)]
pub struct Filtered {
    pub line: Option<(Tone, String)>,
    /// The fact itself, unless its numbers or its animation would give a hidden creature away.
    pub fact: Option<Entry>,
}

impl JournalFilter {
    pub fn new(scenario: &Scenario, audience: Audience) -> Self {
        let cast = &scenario.cast;
        let (unseen, met): (Vec<_>, _) = cast.ids().partition(|&creature| {
            scenario.starts[creature.index()].conditions.contains(&Condition::Hidden)
                && !audience.sees(cast[creature].team)
        });
        Self { audience, names: unnamed(cast, &unseen), unseen, met }
    }

    pub fn audience(&self) -> &Audience {
        &self.audience
    }

    /// Everyone that the audience has seen, in the order in which it first did.
    pub fn met(&self) -> &[CreatureId] {
        &self.met
    }

    /// Filters the next fact.
    pub fn follow(&mut self, entry: &Entry, cast: &Cast) -> Filtered {
        let shown = entry.get::<StatusEnded>().filter(|ended| ended.status == HIDDEN);
        if let Some(place) = shown.and_then(|ended| self.unseen.iter().position(|&one| one == ended.creature))
        {
            let creature = self.unseen.remove(place);
            if !self.unseen.contains(&creature) && !self.met.contains(&creature) {
                self.met.push(creature);
            }
            self.names = unnamed(cast, &self.unseen);
        }
        let filtered = self.tell(entry);
        if let Some(gained) = entry.get::<StatusGained>().filter(|gained| gained.status == HIDDEN)
            && !self.audience.sees(cast[gained.creature].team)
        {
            self.unseen.push(gained.creature);
            self.names = unnamed(cast, &self.unseen);
        }
        filtered
    }

    /// The cast as the audience may hear it named at this point.
    pub fn names(&self) -> &Cast {
        &self.names
    }

    fn tell(&self, entry: &Entry) -> Filtered {
        let words = || Filtered { line: entry.line(&self.names), fact: None };
        let whole = || Filtered { fact: Some(entry.clone()), ..words() };
        if self.unseen.is_empty() {
            return whole();
        }
        let (data, is_seen) = (entry.data(), |creature: &CreatureId| !self.unseen.contains(creature));
        let involved = creatures_in(&data);
        match (entry.secrecy(), entry.get::<AttackRolled>()) {
            _ if involved.iter().all(is_seen) => whole(),
            (Secrecy::Public, _) => whole(),
            (Secrecy::PublicWith(creature), _) if is_seen(&creature) => whole(),
            (Secrecy::PublicWith(_) | Secrecy::LineOnly, _) => words(),
            _ if !involved.iter().any(is_seen) => Filtered::default(),
            (_, Some(roll)) if is_seen(&roll.target) => whole(),
            (_, Some(roll)) => self.without_numbers(roll),
            (Secrecy::Usual, None) => match creatures_in(&data["creature"]).first().map(is_seen) {
                Some(true) => whole(),
                Some(false) => Filtered::default(),
                None => words(),
            },
        }
    }

    /// Its defense, and the cover that it has, would tell what and where the target is.
    fn without_numbers(&self, roll: &AttackRolled) -> Filtered {
        let who = if roll.stray { "The stray" } else { self.names.name(roll.attacker) };
        let verb = if roll.outcome == Verdict::Miss { "misses" } else { "hits" };
        Filtered { line: Some((roll.tone(), format!("{who} {verb} {UNSEEN_NAME}."))), fact: None }
    }
}

/// The cast with these creatures' names taken away.
pub(super) fn unnamed(cast: &Cast, unseen: &[CreatureId]) -> Cast {
    let mut cast = cast.clone();
    unseen.iter().for_each(|creature| cast.sheets[creature.index()].name = UNSEEN_NAME.into());
    cast
}
