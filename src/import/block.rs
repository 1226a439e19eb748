//! A creature as any format describes it: its numbers read, and its powers still in prose.

use std::collections::BTreeMap;

use super::prose::is_conditional;
use super::speeds::Speeds;
use crate::dice::DiceExpr;
use crate::model::{Damage, Effect, Range, Rank, Role, Size, Skill, Striker, ToHit, tidy};

#[derive(Debug, Default)]
pub struct Block {
    pub name: String,
    pub is_hero: bool,
    /// Such as "natural animate (undead)".
    pub nature: String,
    pub level: Option<i32>,
    pub role: Option<Role>,
    pub rank: Rank,
    pub size: Size,
    pub hp: Option<i32>,
    pub defenses: [Option<i32>; 4],
    pub speeds: Speeds,
    pub initiative: Option<i32>,
    /// The modifier, without half the level.
    pub cha: Option<i32>,
    pub surges: Option<i32>,
    pub regeneration: i32,
    pub striker: Option<Striker>,
    pub skills: BTreeMap<Skill, i32>,
    /// Items such as "10 fire" or "insubstantial".
    pub resist: Vec<String>,
    pub vulnerable: Vec<String>,
    pub immune: Vec<String>,
    pub entries: Vec<Entry>,
    /// What its saving throws have over those of its rank.
    pub save_bonus: i32,
    /// Rules that have no place above, to be kept as text.
    pub notes: Vec<String>,
    /// What had to be assumed to read it.
    pub assumed: Vec<String>,
}

/// A power or a trait.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    pub name: String,
    pub keywords: String,
    /// Its action and usage, in any words. A trait has none.
    pub terms: String,
    pub basic: bool,
    /// What its icon or type says, for when the prose has no range.
    pub shape: Option<Shape>,
    pub aura: Option<i32>,
    /// Its rules, with or without labels such as "Hit:".
    pub body: String,
    /// What the file holds as data, which outranks the prose.
    pub range: Option<Range>,
    pub attack: Option<ToHit>,
    pub damage: Vec<Damage>,
    pub crit: Option<DiceExpr>,
    /// How many more times it makes its attack on the same target.
    pub further_attacks: u8,
    /// Extra effects, hit or miss.
    pub effects: Vec<Effect>,
    /// What had to be assumed to read it.
    pub assumed: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Melee,
    Ranged,
    Close,
    Area,
}

impl Entry {
    /// The whole power, with each of its terms once, since a file may give them both as fields and as text.
    pub fn as_text(&self) -> String {
        let key = |term: &str| tidy(term).replace(['-', ' '], "");
        let mut terms: Vec<&str> = Vec::new();
        for term in self.terms.split(';').map(str::trim).filter(|term| !term.is_empty()) {
            if terms.iter().all(|earlier| !key(earlier).contains(&key(term))) {
                terms.push(term);
            }
        }
        format!("{} ({}): {}", self.name, terms.join("; "), self.body)
    }

    /// Adds a line to its rules, unless there is no text.
    pub fn add_line(&mut self, label: &str, text: &str) {
        let text = text.trim().trim_matches([';', ' ']);
        if !text.is_empty() {
            self.body += &format!("{label}: {text}\n");
        }
    }
}

impl Block {
    /// `score` is given each ability's name and its first three letters. A check adds half the level.
    pub fn set_abilities(&mut self, score: impl Fn(&str, &str) -> Option<i32>) {
        for (ability, short) in abilities() {
            let Some(score) = score(&ability.to_string(), &short) else { continue };
            let modifier = score.div_euclid(2) - 5;
            self.skills.insert(ability, modifier + self.level.unwrap_or(0) / 2);
            self.cha = self.cha.or((ability == Skill::Charisma).then_some(modifier));
        }
    }

    /// Conditional regeneration is not applied. Any exception is kept as text.
    pub fn set_regeneration(&mut self, amount: i32, caveat: &str) {
        self.regeneration = if is_conditional(caveat) { 0 } else { amount };
        self.notes.extend((!caveat.is_empty()).then(|| format!("Regeneration {amount}: {caveat}")));
    }

    /// The game sets these by rank, so only a different value counts.
    pub fn note_unusual(&mut self, saves: Option<i32>, action_points: Option<i32>) {
        let (usual_saves, usual_points) = match self.rank {
            Rank::Elite => (2, 1),
            Rank::Solo => (5, 2),
            _ => (0, 0),
        };
        self.save_bonus = saves.map_or(0, |saves| saves.clamp(-100, 100) - usual_saves);
        self.notes.extend(action_points.filter(|&n| n != usual_points).map(|n| format!("Action points {n}")));
    }
}

/// The six abilities, which stat blocks cut to three letters.
pub fn abilities() -> impl Iterator<Item = (Skill, String)> {
    Skill::ALL[..6].iter().map(|&ability| (ability, ability.to_string()[..3].to_owned()))
}
