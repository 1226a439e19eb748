//! The changes that balancing may make. The map, the heroes and the goals never change, and the leader and any
//! creature that a goal names are neither copied nor removed.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::bisect::Way;
use crate::content::{FileError, Scenario};
use crate::draft::{Draft, Edit};
use crate::grid::{Rooms, Square, Terrain};
use crate::model::{CreatureId, Id, Kind, Rank, listed};

/// How many levels every monster may move before the number of monsters changes instead.
const USUAL_LEVELS: i32 = 2;
/// For each so many added monsters, that allowance grows by one.
const COPIES_PER_LEVEL: i32 = 3;
/// How far levels may move once the numbers can change no more.
const MOST_LEVELS: i32 = 15;
const MOST_COPIES: i32 = 16;

/// All three make the fight harder as they rise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Adjustment {
    /// Monsters to add or, if negative, to remove.
    pub copies: i32,
    /// Single levels, handed out to one monster after another.
    pub level_steps: i32,
    /// Likewise, but leaving out the strongest monster.
    pub follower_steps: i32,
}

/// How many single levels may be handed out in one way.
pub struct LevelSteps {
    /// It goes the other way if the numbers have changed, since one monster more or fewer may overshoot.
    pub least: i32,
    pub usual: i32,
    pub most: i32,
}

pub struct Encounter {
    pub draft: Draft,
    rooms: Rooms,
    /// The heroes' enemies, the strongest first.
    monsters: Vec<Id>,
    /// Those that may be copied, in the order in which they are.
    copyable: Vec<Id>,
    /// Those that may be removed, likewise.
    removable: Vec<Id>,
}

impl Encounter {
    pub fn new(draft: Draft) -> Self {
        let cast = &draft.scenario().cast;
        let mut enemies: Vec<CreatureId> =
            cast.ids().filter(|&it| cast[it].team != cast.home_team()).collect();
        enemies.sort_by_key(|&enemy| Reverse(cast[enemy].xp()));
        let has_leader = enemies.get(1).is_none_or(|&second| cast[second].xp() < cast[enemies[0]].xp());
        let is_ordinary = |&&enemy: &&CreatureId| {
            let is_leader = has_leader && enemy == enemies[0];
            !is_leader && cast[enemy].rank != Rank::Solo && !cast.is_prize(enemy)
        };
        let ordinary = || enemies.iter().filter(is_ordinary);
        // Tips and scripts name creatures too, and a team needs one creature.
        let can_go = |&&enemy: &&CreatureId| enemy != enemies[0] && draft.with(&Edit::Remove(enemy)).is_ok();
        let id = |&creature: &CreatureId| cast[creature].id.clone();
        Self {
            monsters: enemies.iter().map(id).collect(),
            copyable: ordinary().filter(|&&enemy| cast[enemy].kind == Kind::Monster).map(id).collect(),
            removable: ordinary().rev().filter(can_go).map(id).collect(),
            rooms: Rooms::of(&draft.scenario().map),
            draft,
        }
    }

    /// How many monsters can be added or removed.
    pub fn most_copies(&self, way: Way) -> i32 {
        match way {
            Way::Easier => self.removable.len() as i32,
            Way::Harder if self.copyable.is_empty() => 0,
            Way::Harder => MOST_COPIES,
        }
    }

    /// These numbers, with every level moved as far in one way as is usual.
    pub fn with_usual_levels(&self, copies: i32, way: Way) -> Adjustment {
        Adjustment { copies, level_steps: way.signed(self.level_steps(copies, way).usual), follower_steps: 0 }
    }

    pub fn level_steps(&self, copies: i32, way: Way) -> LevelSteps {
        let count = self.monsters.len() as i32 + copies;
        LevelSteps {
            least: if copies == 0 { 0 } else { -USUAL_LEVELS * count },
            usual: (USUAL_LEVELS + if way == Way::Harder { copies / COPIES_PER_LEVEL } else { 0 }) * count,
            most: MOST_LEVELS * count,
        }
    }

    pub fn most_follower_steps(&self, copies: i32) -> i32 {
        2 * USUAL_LEVELS * (self.monsters.len() as i32 + copies - 1)
    }

    /// The changed encounter, and a sentence for each change.
    pub fn adjusted(
        &self,
        Adjustment { copies, level_steps, follower_steps }: Adjustment,
    ) -> Result<(Draft, Vec<String>), FileError> {
        let (mut draft, mut monsters, mut sentences) =
            (self.draft.clone(), self.monsters.clone(), Vec::new());
        let find = |draft: &Draft, id: &Id| draft.scenario().cast.find(id).expect("it has not been removed");
        for id in self.removable.iter().take((-copies).max(0) as usize) {
            draft.apply(&Edit::Remove(find(&draft, id)))?;
            monsters.retain(|other| other != id);
            sentences.push(format!("{id}: removed"));
        }
        for id in self.copyable.iter().cycle().take(copies.max(0) as usize) {
            let original = find(&draft, id);
            let Some(at) = place_beside(draft.scenario(), &self.rooms, original) else { continue };
            draft.apply(&Edit::Duplicate(original, at))?;
            monsters.extend(draft.scenario().cast.sheets.last().map(|copy| copy.id.clone()));
            sentences.push(format!("{}: added at {at}, a copy of {id}", monsters[monsters.len() - 1]));
        }
        // The strongest rise first, and the weakest fall first.
        let (count, mut levels, mut moved) =
            (monsters.len() as i32, Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for (place, id) in (0..).zip(&monsters) {
            let creature = find(&draft, id);
            let from = draft.scenario().cast[creature].level;
            let share = |steps: i32, among: i32| (steps + count - 1 - place).div_euclid(among);
            let as_follower = if place == 0 { 0 } else { share(follower_steps, count - 1) };
            let to = (from + share(level_steps, count) + as_follower).clamp(from.min(1), 100);
            if to != from {
                levels.push((creature, to));
                moved.entry((from, to)).or_default().push(id);
            }
        }
        sentences.extend(
            moved.iter().rev().map(|((from, to), ids)| format!("{}: level {from} to {to}", in_runs(ids))),
        );
        Ok((draft.with_levels(&levels)?, sentences))
    }
}

/// A list of ids in which three or more that are numbered in turn read "imp-1 to imp-4".
fn in_runs(ids: &[&Id]) -> String {
    let numbered =
        |id: &Id| id.rsplit_once('-').and_then(|(stem, it)| Some((stem.to_owned(), it.parse::<u32>().ok()?)));
    let mut ids = ids.to_vec();
    ids.sort_by_key(|id| numbered(id).unwrap_or((id.to_string(), 0)));
    let follows = |a: &&Id, b: &&Id| {
        numbered(a).is_some_and(|(stem, it)| numbered(b) == Some((stem, it.saturating_add(1))))
    };
    listed(ids.chunk_by(follows).flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{first} to {last}")],
        _ => run.iter().map(ToString::to_string).collect(),
    }))
}

/// The nearest free square in the same room, preferring one that is no nearer the heroes.
fn place_beside(scenario: &Scenario, rooms: &Rooms, original: CreatureId) -> Option<Square> {
    let (cast, map, home) = (&scenario.cast, &scenario.map, scenario.space_of(original));
    let is_free = |&at: &Square| {
        let space = home.moved_to(at);
        map.fits(space)
            && rooms.are_joined(map, home.at, at)
            && space.squares().all(|square| map.terrain(square) != Terrain::Hindering)
            && cast.ids().all(|other| !scenario.space_of(other).overlaps(space))
    };
    let heroes = || cast.ids().filter(|&other| cast[other].team == cast.home_team());
    let to_heroes = |at| heroes().map(|hero| scenario.space_of(hero).distance(home.moved_to(at))).min();
    let penalty =
        |at| 2 * to_heroes(home.at).zip(to_heroes(at)).map_or(0, |(old, new)| old.saturating_sub(new));
    map.squares().filter(is_free).min_by_key(|&at| at.distance(home.at) + penalty(at))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_of_numbered_monsters_is_named_by_its_ends() {
        let ids = ["imp-9", "orc-1", "imp-10", "troll", "orc-2", "imp-11", "imp-13"].map(Id::from);
        assert_eq!(in_runs(&ids.each_ref()), "imp-9 to imp-11, imp-13, orc-1, orc-2 and troll");
    }
}
