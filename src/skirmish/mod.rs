//! Custom skirmishes. One is written out as an ordinary scenario, which can then be played, kept or edited.

mod battlefield;
mod encounter;
mod placement;

use std::fmt::Write;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use self::battlefield::Battlefield;
use self::placement::Placement;
use crate::content::{self, Scenario};
use crate::grid::Square;
use crate::model::{BadText, Id, Kind, Role, Sheet, standard_xp};

pub const MOST_HEROES: usize = 6;
pub const MOST_MONSTERS: usize = 20;
pub const HIGHEST_LEVEL: i32 = 5;
/// Each with its share of a standard budget, in quarters.
pub const DIFFICULTIES: [(&str, u32); 4] = [("Light", 3), ("Standard", 4), ("Hard", 6), ("Dire", 8)];

/// Everything that is chosen for a custom fight. The same choices always give the same scenario.
#[derive(Clone, Debug, PartialEq)]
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

#[derive(Clone, Debug, PartialEq)]
pub enum Foes {
    Picked(Vec<Id>),
    /// Picked at random, up to this much XP.
    Budget {
        xp: u32,
        seed: u64,
    },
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

/// The experience of a standard encounter for so many heroes of this level.
pub fn standard_budget(heroes: usize, level: i32) -> u32 {
    heroes as u32 * standard_xp(level)
}

/// The name of the difficulty of monsters worth `xp`, where a standard fight is worth `budget`.
pub fn difficulty(xp: u32, budget: u32) -> &'static str {
    let distance =
        |(_, quarters): &(&str, u32)| (u64::from(budget) * u64::from(*quarters)).abs_diff(4 * u64::from(xp));
    DIFFICULTIES.into_iter().min_by_key(distance).map_or("", |nearest| nearest.0)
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
        let rng = Xoshiro256PlusPlus::seed_from_u64;
        let party = find("hero", &self.party, MOST_HEROES, &heroes().collect::<Vec<_>>())?;
        let foes = match &self.foes {
            Foes::Picked(ids) => find("monster", ids, MOST_MONSTERS, &monsters().collect::<Vec<_>>())?,
            Foes::Budget { xp, seed } => encounter::pick(*xp, self.level, &mut rng(!*seed))?,
        };
        let battlefield = match &self.map {
            Some(id) => Battlefield::of(built_in_scenario(id)?),
            None => Battlefield::generate(&mut rng(self.map_seed)),
        };
        let mut placement = Placement::new(&battlefield);
        let hero_squares = placement.place_party(&party, &self.placed)?;
        let foe_squares = placement.place_foes(&foes)?;

        let xp: u32 = foes.iter().map(|foe| foe.xp()).sum();
        let mut text = format!(
            "format = 1\nname = \"A custom skirmish\"\n\
             briefing = \"A party of level {} meets monsters worth {xp} XP. A standard fight for it is worth {}.\"\n\
             rules = {}\nscenery = \"{}\"\nhazard = \"{}\"\nmap = \"\"\"\n{}\n\"\"\"\n",
            self.level,
            standard_budget(party.len(), self.level),
            toml::Value::from(rules),
            battlefield.scenery,
            battlefield.hazard,
            battlefield.map.to_string().trim_end(),
        );
        write_side(&mut text, &party, &hero_squares, Some(self.level));
        write_side(&mut text, &foes, &foe_squares, None);
        Ok(Layout { text, hero_area: placement.hero_area() })
    }
}

fn built_in_scenario(id: &Id) -> Result<&'static Scenario, BadText> {
    let all = content::scenarios();
    let found = all.iter().find(|(known, _)| id.is(known)).map(|(_, scenario)| scenario);
    found.ok_or_else(|| BadText::unknown("map", id, all.iter().map(|(known, _)| known)))
}

fn write_side(text: &mut String, side: &[&Sheet], squares: &[Square], level: Option<i32>) {
    for (index, (sheet, at)) in side.iter().zip(squares).enumerate() {
        let alike = |some: &[&Sheet]| some.iter().filter(|other| other.id == sheet.id).count();
        let number = if alike(side) > 1 { format!("-{}", alike(&side[..=index])) } else { String::new() };
        let level = level.map(|level| format!("level = {level}\n")).unwrap_or_default();
        let hiding = if sheet.role == Some(Role::Lurker) { "conditions = [\"hidden\"]\n" } else { "" };
        let _ = write!(
            text,
            "\n[[creature]]\nid = \"{0}{number}\"\nis = \"{0}\"\n{level}{hiding}at = \"{at}\"\n",
            sheet.id
        );
    }
}
