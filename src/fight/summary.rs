//! Totals for a stretch of the journal: damage, hits, and how often each house rule fired.

use std::collections::BTreeMap;

use crate::engine::Entry;
use crate::model::{Cast, CreatureId, Status, counted, listed};
use crate::rulebook::Switch;
use crate::rules::{
    AttackRolled, Damaged, Died, Felled, Healed, StatusEnded, StatusGained, TurnBegan, Verdict, hits,
};
use crate::variants::FactContext;
use crate::variants::player_rolls::{DefenseRolled, Evasion};

#[derive(Debug, Default)]
pub struct Summary {
    /// One for each of the cast.
    pub records: Vec<Record>,
    pub fired: BTreeMap<Switch, u32>,
}

/// What one creature did, and had done to it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    /// Damage that it dealt to enemies and to its own side, and that it took.
    pub dealt: i32,
    pub friendly_fire: i32,
    pub taken: i32,
    pub healed: i32,
    /// Its attacks on intended targets, how many hit, and how many would have with average luck.
    pub attacks: u32,
    pub hits: u32,
    pub expected_hits: f32,
    /// How many attacks on it missed.
    pub escapes: u32,
    pub hurt_by: Vec<CreatureId>,
    pub gained: Vec<Status>,
    /// Whether it was ever at 0 hit points.
    pub fell: bool,
    pub died: bool,
}

/// The chance that a d20 with this bonus reaches that number.
fn chance(bonus: i32, goal: i32) -> f32 {
    (1..=20).filter(|&natural| hits(natural, bonus, goal)).count() as f32 / 20.0
}

impl Summary {
    pub fn of<'a>(entries: impl IntoIterator<Item = &'a Entry>, cast: &Cast) -> Self {
        let mut summary = Self { records: vec![Record::default(); cast.sheets.len()], ..Self::default() };
        let mut active = None;
        for entry in entries {
            active = entry.get::<TurnBegan>().map(|began| began.creature).or(active);
            summary.record(entry, cast);
            for switch in Switch::fired_by(entry, &FactContext { cast, active }) {
                *summary.fired.entry(switch).or_default() += 1;
            }
        }
        summary
    }

    fn own(&mut self, creature: CreatureId) -> &mut Record {
        &mut self.records[creature.index()]
    }

    fn attack(&mut self, attacker: CreatureId, target: CreatureId, hit: bool, chance: f32) {
        self.own(target).escapes += u32::from(!hit);
        let record = self.own(attacker);
        record.attacks += 1;
        record.hits += u32::from(hit);
        record.expected_hits += chance;
    }

    fn record(&mut self, entry: &Entry, cast: &Cast) {
        if let Some(roll) = entry.get::<AttackRolled>().filter(|roll| !roll.stray) {
            self.attack(
                roll.attacker,
                roll.target,
                roll.outcome != Verdict::Miss,
                chance(roll.total - roll.natural, roll.defense),
            );
        } else if let Some(roll) = entry.get::<DefenseRolled>() {
            self.attack(
                roll.attacker,
                roll.defender,
                roll.outcome == Evasion::Suffered,
                1.0 - chance(roll.total - roll.natural, roll.dc),
            );
        } else if let Some(&Damaged { creature, source, amount, hp, .. }) = entry.get() {
            let victim = self.own(creature);
            victim.fell |= hp <= 0;
            victim.taken += amount;
            victim.hurt_by.extend(source.filter(|source| amount > 0 && !victim.hurt_by.contains(source)));
            match source {
                Some(source) if cast[source].team == cast[creature].team => {
                    self.own(source).friendly_fire += amount
                }
                Some(source) => self.own(source).dealt += amount,
                None => {}
            }
        } else if let Some(healed) = entry.get::<Healed>() {
            self.own(healed.creature).healed += healed.amount;
        } else if let Some(gained) = entry.get::<StatusGained>() {
            self.own(gained.creature).gained.push(gained.status.clone());
        } else if let Some(ended) = entry.get::<StatusEnded>().filter(|ended| ended.felt) {
            self.own(ended.creature).gained.retain(|status| *status != ended.status);
        } else if let Some(died) = entry.get::<Died>() {
            let record = self.own(died.creature);
            (record.fell, record.died) = (true, true);
        } else if let Some(felled) = entry.get::<Felled>() {
            self.own(felled.creature).fell = true;
        }
    }
}

impl Record {
    /// What happened to it, in a few words, if anything did.
    pub fn news(&self, cast: &Cast) -> Option<String> {
        let from = if self.hurt_by.is_empty() {
            String::new()
        } else {
            format!(" from {}", cast.names(&self.hurt_by))
        };
        let mut parts = Vec::new();
        parts.extend((self.taken > 0).then(|| format!("took {}{from}", self.taken)));
        parts.extend((self.healed > 0).then(|| format!("regained {}", self.healed)));
        parts.extend(
            (self.escapes > 0).then(|| format!("escaped {}", counted(self.escapes as usize, "attack"))),
        );
        let once = self.gained.iter().enumerate().filter(|(place, it)| !self.gained[..*place].contains(it));
        let gained = listed(once.map(|(_, status)| status));
        parts.extend((!self.gained.is_empty() && !self.died).then(|| format!("now {gained}")));
        parts.extend(self.died.then(|| "died".to_owned()));
        (!parts.is_empty()).then(|| parts.join("; "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Scenario;
    use crate::fight::Fight;

    #[test]
    fn a_stray_into_a_friend_is_friendly_fire_and_no_hit() {
        let text = r#"
            rules = ["line"]
            map = "....."
            creature = [
              { id = "ann", kind = "hero", at = "A1", hp = 9, ac = 15, power = [{ id = "bow", range = "ranged 9", attack = "+5 vs AC", damage = 4 }] },
              { id = "orc", kind = "monster", at = "C1", hp = 9, ac = 15 },
              { id = "bob", kind = "hero", at = "E1", hp = 9, ac = 15 },
            ]
            [script]
            initiative = { ann = 3, orc = 2, bob = 1 }
            dice = { d20 = [2, 19, 19] }
            steps = ["ann: use bow on orc", "ann: action-point", "ann: use bow on orc"]"#;
        let mut fight = Fight::new(&Scenario::from_toml("test", text).unwrap(), 0);
        fight.follow_script().unwrap();
        let Summary { records, fired } = Summary::of(fight.journal(), fight.cast());
        let ann = Record {
            dealt: 4,
            friendly_fire: 4,
            attacks: 2,
            hits: 1,
            expected_hits: 1.1,
            ..Record::default()
        };
        assert_eq!((&records[0], fired), (&ann, [("line".parse().unwrap(), 1)].into()));
        assert_eq!(records[1].news(fight.cast()).unwrap(), "took 4 from Ann; escaped 1 attack");
    }
}
