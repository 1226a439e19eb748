//! Custom skirmishes. One is written out as an ordinary scenario, which can then be played, kept or edited.

mod battlefield;
mod encounter;
mod placement;

use std::fmt::Write;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use self::battlefield::Battlefield;
use self::placement::Placement;
use crate::content::{self, Scenario};
use crate::grid::Square;
use crate::model::{BadText, Condition, Id, Kind, Role, Sheet, standard_xp};
use crate::rulebook::Rulebook;

pub const MOST_HEROES: usize = 6;
pub const MOST_MONSTERS: usize = 20;
pub const HIGHEST_LEVEL: i32 = 5;

/// Everything that is chosen for a custom fight. The same choices always give the same scenario.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Skirmish {
    /// Ids from the bestiary.
    pub party: Vec<Id>,
    pub level: i32,
    /// A built-in scenario whose map is used, or `None` to generate one from `map_seed`.
    pub map: Option<Id>,
    pub map_seed: u64,
    pub foes: Foes,
    /// Heroes, by their place in the party, who start where the player put them.
    pub placed: Vec<(usize, Square)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Foes {
    Picked(Vec<Id>),
    Budget(Budget),
}

/// Monsters that are picked at random.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Budget {
    /// The most that they are worth at their own levels.
    pub xp: u32,
    pub seed: u64,
    /// Single levels, handed out to one monster after another.
    pub extra_levels: i32,
}

impl Budget {
    pub fn new(xp: u32, seed: u64) -> Self {
        Self { xp, seed, extra_levels: 0 }
    }
}

/// A skirmish as scenario text.
pub struct Layout {
    pub text: String,
    /// Where heroes may start.
    pub hero_area: Vec<Square>,
}

pub fn heroes() -> impl Iterator<Item = &'static Sheet> {
    content::bestiary().iter().filter(|sheet| sheet.kind == Kind::Hero && sheet.role.is_some())
}

pub fn monsters() -> impl Iterator<Item = &'static Sheet> + Clone {
    content::bestiary().iter().filter(|sheet| sheet.kind == Kind::Monster)
}

/// The first hero of each role.
pub fn default_party() -> Vec<Id> {
    let roles = [Role::Defender, Role::Striker, Role::Leader, Role::Controller];
    roles.iter().filter_map(|&role| Some(heroes().find(|hero| hero.role == Some(role))?.id.clone())).collect()
}

/// The XP that 4th edition gives an encounter for so many heroes of this level.
pub fn usual_budget(heroes: usize, level: i32) -> u32 {
    heroes as u32 * standard_xp(level)
}

/// The XP of the weakest monster.
pub fn least_xp() -> u32 {
    monsters().map(Sheet::xp).min().unwrap_or_default()
}

fn find<'a>(what: &str, ids: &[Id], most: usize, known: &[&'a Sheet]) -> Result<Vec<&'a Sheet>, BadText> {
    if !(1..=most).contains(&ids.len()) {
        return Err(BadText(format!("the {what} side has {} creatures; pick 1 to {most}", ids.len())));
    }
    let unknown = |id: &Id| BadText::unknown(what, id, known.iter().map(|sheet| &sheet.id));
    ids.iter()
        .map(|id| known.iter().copied().find(|sheet| sheet.id.is(id)).ok_or_else(|| unknown(id)))
        .collect()
}

impl Skirmish {
    /// `rules` is written into the scenario as it is.
    pub fn lay_out(&self, rules: &str) -> Result<Layout, BadText> {
        let extra_levels = if let Foes::Budget(budget) = self.foes { budget.extra_levels } else { 0 };
        self.lay_out_at_levels(rules, |foes, place| {
            foes[place].level + (extra_levels + (foes.len() - 1 - place) as i32) / foes.len() as i32
        })
    }

    /// `level_of` is given all the monsters, and the place of one among them.
    pub fn lay_out_at_levels(
        &self,
        rules: &str,
        level_of: impl Fn(&[&Sheet], usize) -> i32,
    ) -> Result<Layout, BadText> {
        let rng = Xoshiro256PlusPlus::seed_from_u64;
        let party = find("hero", &self.party, MOST_HEROES, &heroes().collect::<Vec<_>>())?;
        let foes = match &self.foes {
            Foes::Picked(ids) => find("monster", ids, MOST_MONSTERS, &monsters().collect::<Vec<_>>())?,
            Foes::Budget(budget) => encounter::pick(budget.xp, self.level, &mut rng(!budget.seed))?,
        };
        let battlefield = match &self.map {
            Some(id) => Battlefield::of(built_in_scenario(id)?),
            None => Battlefield::generate(&mut rng(self.map_seed)),
        };
        let mut placement = Placement::new(&battlefield);
        let hero_squares = placement.place_party(&party, &self.placed)?;
        let foe_squares = placement.place_foes(&foes)?;

        let foe_level = |place| level_of(&foes, place);
        let xp: u32 = (0..foes.len()).map(|place| foes[place].xp_at(foe_level(place))).sum();
        let mut text = format!(
            "format = 1\nname = \"A custom skirmish\"\n\
             briefing = \"A party of level {} meets monsters worth {xp} XP. The usual budget, with no house rules, is {}.\"\n\
             rules = {}\nscenery = \"{}\"\nhazard = \"{}\"\nmap = \"\"\"\n{}\n\"\"\"\n",
            self.level,
            usual_budget(party.len(), self.level),
            toml::Value::from(rules),
            battlefield.scenery,
            battlefield.hazard,
            battlefield.map.to_string().trim_end(),
        );
        write_side(&mut text, &party, &hero_squares, |_| Some(self.level));
        write_side(&mut text, &foes, &foe_squares, |place| {
            Some(foe_level(place)).filter(|&level| level != foes[place].level)
        });
        Ok(Layout { text, hero_area: placement.hero_area() })
    }

    /// The skirmish, ready to play.
    pub fn scenario(&self, rules: &Rulebook) -> Result<Scenario, BadText> {
        self.lay_out("classic")?.scenario(rules)
    }
}

impl Layout {
    pub fn scenario(&self, rules: &Rulebook) -> Result<Scenario, BadText> {
        let read =
            Scenario::from_toml("the skirmish", &self.text).map_err(|fault| BadText(fault.to_string()))?;
        Ok(Scenario { rules: rules.clone(), ..read })
    }
}

fn built_in_scenario(id: &Id) -> Result<&'static Scenario, BadText> {
    let all = content::scenarios();
    let found = all.iter().find(|(known, _)| id.is(known)).map(|(_, scenario)| scenario);
    found.ok_or_else(|| BadText::unknown("map", id, all.iter().map(|(known, _)| known)))
}

fn write_side(text: &mut String, side: &[&Sheet], squares: &[Square], level: impl Fn(usize) -> Option<i32>) {
    for (index, (sheet, at)) in side.iter().zip(squares).enumerate() {
        let alike = |some: &[&Sheet]| some.iter().filter(|other| other.id == sheet.id).count();
        let number = if alike(side) > 1 { format!("-{}", alike(&side[..=index])) } else { String::new() };
        let level = level(index).map(|level| format!("level = {level}\n")).unwrap_or_default();
        let conditions = content::own_conditions(&sheet.id).into_iter().chain([Condition::Hidden]);
        let conditions = toml::Value::from(conditions.map(|one| one.to_string()).collect::<Vec<_>>());
        let is_lurker = sheet.role == Some(Role::Lurker);
        let hiding = if is_lurker { format!("conditions = {conditions}\n") } else { String::new() };
        let _ = write!(
            text,
            "\n[[creature]]\nid = \"{0}{number}\"\nis = \"{0}\"\n{level}{hiding}at = \"{at}\"\n",
            sheet.id
        );
    }
}
