//! Everything about a creature that a fight does not change.

use std::collections::BTreeMap;
use std::ops::Index;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Against, Aura, BadText, CreatureId, DamageType, Edge, Effects, Goal, Id, Label, Power, PowerId, Role,
    Team, Test, ToHit, Trait, heading_of, listed, vocabulary,
};
use crate::dice::DiceExpr;

vocabulary! {
    /// Whether the rules for heroes or for monsters apply. This is independent of team and of who plays it.
    Kind, "kind" {
        /// Is dying at 0 hit points, and has healing surges.
        Hero,
        /// Dies at 0 hit points.
        Monster,
    }
}

vocabulary! {
    #[derive(Default)]
    #[allow(missing_docs)]
    Size, "size" { Tiny, Small, #[default] Medium, Large, Huge, Gargantuan }
}

impl Size {
    /// The side of its space, in squares.
    pub fn side(self) -> u8 {
        (self as u8).saturating_sub(1).max(1)
    }
}

vocabulary! {
    #[derive(Default)]
    #[allow(missing_docs)]
    Rank, "rank" { Minion, #[default] Standard, Elite, Solo }
}

vocabulary! {
    #[allow(missing_docs)]
    Skill, "ability or skill" {
        Strength, Constitution, Dexterity, Intelligence, Wisdom, Charisma,
        Acrobatics, Athletics, Heal, Perception, Stealth,
    }
}

vocabulary! {
    /// Who a relentless effect applies to.
    Victims, "target" {
        /// The creatures that its owner is grabbing.
        Grabbed,
        AdjacentEnemies,
        Itself,
    }
}

/// An effect that fires automatically as a turn starts or ends.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Relentless {
    pub name: Label,
    pub when: Edge,
    pub target: Victims,
    pub effects: Effects,
}

/// What a monster does to a hero who misses it by at least `margin`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ReactionBand {
    pub name: Option<Label>,
    pub margin: i32,
    pub effects: Effects,
}

/// Extra damage on one hit a round.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Striker {
    /// What the log calls it.
    pub name: Label,
    /// The extra dice.
    pub damage: DiceExpr,
    /// What must be true of the hit.
    #[serde(rename = "if")]
    pub test: Option<Test>,
}

/// A creature's stat block.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    /// The word that orders use.
    pub id: Id,
    /// The name that players see.
    pub name: Label,
    /// Hero or monster.
    pub kind: Kind,
    /// Whose side it is on.
    pub team: Team,
    /// Its level.
    pub level: i32,
    /// Its hit points when unhurt.
    pub max_hp: i32,
    pub(crate) figure: Option<Id>,
    pub(crate) role: Option<Role>,
    /// The family that generated encounters group it with.
    pub(crate) family: Option<Id>,
    /// How it plays, in a sentence.
    pub(crate) about: Label,
    pub(crate) defenses: [i32; 4],
    pub(crate) speed: u32,
    pub(crate) initiative: i32,
    pub(crate) cha: i32,
    pub(crate) surges: u8,
    pub(crate) size: Size,
    pub(crate) rank: Rank,
    pub(crate) hit_dice: i32,
    pub(crate) flies: bool,
    pub(crate) threatening_reach: bool,
    pub(crate) regeneration: i32,
    pub(crate) resist: BTreeMap<Against, i32>,
    pub(crate) vulnerable: BTreeMap<Against, i32>,
    pub(crate) immune: Vec<DamageType>,
    pub(crate) skills: BTreeMap<Skill, i32>,
    pub(crate) anatomy: Vec<Id>,
    pub(crate) striker: Option<Striker>,
    pub(crate) miss_reaction: Option<Vec<ReactionBand>>,
    pub(crate) relentless: Vec<Relentless>,
    pub(crate) auras: Vec<Aura>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) traits: Vec<Trait>,
    /// What kind of creature it is, for tests to ask.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) tags: Vec<Id>,
    pub(crate) powers: Vec<Arc<Power>>,
    /// Rules text that the game does not apply, for players to apply by hand.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) notes: Vec<Label>,
}

impl Sheet {
    /// The words that orders use for its powers: its own, then the actions that everyone has.
    pub fn power_ids(&self) -> impl Iterator<Item = &Id> {
        self.powers.iter().map(|power| &power.id)
    }

    pub(crate) fn powers(&self) -> impl Iterator<Item = (PowerId, &Arc<Power>)> {
        (0..).map(PowerId).zip(&self.powers)
    }

    /// `None` in a player's view of a creature that they have never seen, because its stat block is blank there.
    pub(crate) fn power(&self, power: PowerId) -> Option<&Arc<Power>> {
        self.powers.get(usize::from(power.0))
    }

    pub(crate) fn power_named(&self, word: &str) -> Option<(PowerId, &Arc<Power>)> {
        self.powers().find(|(_, power)| power.id.is(word))
    }

    pub(crate) fn melee_basic(&self) -> Option<(PowerId, &Arc<Power>)> {
        self.powers().find(|(_, power)| power.is_melee_basic())
    }

    /// The reach of its melee basic attack.
    pub(crate) fn reach(&self) -> u32 {
        self.melee_basic().map_or(1, |(_, power)| power.range.longest())
    }

    pub(crate) fn skill(&self, skill: Skill) -> i32 {
        self.skills.get(&skill).copied().unwrap_or(self.level / 2)
    }

    pub(crate) fn attack_bonus(&self, to_hit: ToHit) -> i32 {
        to_hit.bonus + to_hit.ability.map_or(0, |ability| self.skill(ability))
    }

    /// Whether each word of a tag is one of its tags, its rank or a word of its name.
    pub(crate) fn is_tagged(&self, tag: &Id) -> bool {
        let is_in_name =
            |word: &str| self.name.split([' ', '-', ',']).any(|own| own.eq_ignore_ascii_case(word));
        let has = |word: &str| self.tags.iter().any(|own| own.is(word)) || word.parse() == Ok(self.rank);
        has(tag) || tag.split('-').all(|word| has(word) || is_in_name(word))
    }

    /// The form that it starts in, which a tag such as `wolf-form` gives.
    pub(crate) fn first_form(&self) -> Option<&str> {
        self.tags.iter().find_map(|tag| tag.strip_suffix("-form"))
    }

    /// How many of its rules are left for players to apply by hand.
    pub(crate) fn unplayed(&self) -> usize {
        self.notes.len() + self.powers.iter().filter(|power| !power.notes.is_empty()).count()
    }

    /// The names of those rules, if they are few and each has one.
    fn unplayed_names(&self) -> Option<String> {
        const MOST_NAMED: usize = 3;
        let powers =
            self.powers.iter().filter(|power| !power.notes.is_empty()).map(|power| Some(&*power.name));
        let names: Vec<&str> =
            self.notes.iter().map(|note| heading_of(note)).chain(powers).collect::<Option<_>>()?;
        (names.len() <= MOST_NAMED).then(|| names.join(", "))
    }

    pub(crate) fn surge_value(&self) -> i32 {
        self.max_hp / 4
    }

    /// The hit points at which it is dead.
    pub(crate) fn death_threshold(&self) -> i32 {
        if self.kind == Kind::Hero { -(self.max_hp / 2) } else { 0 }
    }
}

impl Index<PowerId> for Sheet {
    type Output = Arc<Power>;

    fn index(&self, power: PowerId) -> &Arc<Power> {
        &self.powers[usize::from(power.0)]
    }
}

/// A fight's creatures, teams and goals. Index it by [`CreatureId`] or [`Team`].
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cast {
    pub(crate) sheets: Vec<Sheet>,
    pub(crate) teams: Vec<Id>,
    pub(crate) goals: Vec<Goal>,
}

impl Cast {
    /// Every creature, in the scenario's order.
    pub fn ids(&self) -> impl Iterator<Item = CreatureId> + use<> {
        (0..self.sheets.len()).map(CreatureId::new)
    }

    /// Every team.
    pub fn teams(&self) -> impl Iterator<Item = Team> + use<> {
        (0..self.teams.len() as u16).map(Team)
    }

    /// The first team with a hero, which a single player controls.
    pub(crate) fn home_team(&self) -> Team {
        self.sheets.iter().find(|sheet| sheet.kind == Kind::Hero).map_or(Team(0), |sheet| sheet.team)
    }

    /// A creature's name.
    pub fn name(&self, creature: CreatureId) -> &Label {
        &self[creature].name
    }

    /// Several names, as in a sentence.
    pub fn names(&self, creatures: &[CreatureId]) -> String {
        listed(creatures.iter().map(|&creature| self.name(creature)))
    }

    /// The creatures with rules that are only text on their cards.
    pub(crate) fn partly_played(&self) -> impl Iterator<Item = &Sheet> {
        self.sheets.iter().filter(|sheet| sheet.unplayed() > 0)
    }

    /// A sentence to go beside any verdict on a fight of these creatures, unless all their rules are played.
    pub(crate) fn unplayed_warning(&self) -> Option<String> {
        const MOST_NAMED: usize = 8;
        let each = |sheet: &Sheet| {
            format!(
                "{} ({})",
                sheet.name,
                sheet.unplayed_names().unwrap_or_else(|| sheet.unplayed().to_string())
            )
        };
        let mut all: Vec<String> = self.partly_played().map(each).collect();
        let others = all.drain(all.len().min(MOST_NAMED)..).count();
        all.extend((others > 0).then(|| format!("{others} more")));
        (!all.is_empty())
            .then(|| format!("Abilities that are only text on a card were not played: {}.", listed(all)))
    }

    /// The creature with this id.
    pub fn find(&self, word: &str) -> Result<CreatureId, BadText> {
        let known = self.sheets.iter().map(|sheet| &sheet.id);
        self.ids().find(|&id| self[id].id.is(word)).ok_or_else(|| BadText::unknown("creature", word, known))
    }

    /// The team with this id.
    pub fn find_team(&self, word: &str) -> Result<Team, BadText> {
        self.teams()
            .find(|&team| self[team].is(word))
            .ok_or_else(|| BadText::unknown("team", word, &self.teams))
    }
}

impl Index<CreatureId> for Cast {
    type Output = Sheet;

    fn index(&self, creature: CreatureId) -> &Sheet {
        &self.sheets[creature.index()]
    }
}

impl Index<Team> for Cast {
    type Output = Id;

    fn index(&self, team: Team) -> &Id {
        &self.teams[team.index()]
    }
}
