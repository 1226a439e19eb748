//! Places the creatures at the start of a skirmish.

use super::battlefield::{Battlefield, walk_from};
use crate::grid::{Flood, Space, Square, Terrain};
use crate::model::{BadText, Kind, MAX_DISTANCE, Role, Sheet};

/// How many squares the heroes have to choose from, unless that is over a third of the open ground.
const HERO_SQUARES: usize = 28;

pub struct Placement<'a> {
    battlefield: &'a Battlefield,
    from_heroes: Flood,
    from_monsters: Flood,
    taken: Vec<Space>,
}

/// How much it prefers each square nearer the enemy.
fn front_preference(sheet: &Sheet) -> i32 {
    match sheet.role {
        Some(Role::Artillery | Role::Controller) => -3,
        Some(Role::Leader | Role::Striker | Role::Lurker) => 1,
        _ => 5,
    }
}

impl<'a> Placement<'a> {
    pub fn new(battlefield: &'a Battlefield) -> Self {
        let [from_heroes, from_monsters] = [battlefield.hero_start, battlefield.monster_start]
            .map(|square| walk_from(&battlefield.map, square.into()));
        Self { battlefield, from_heroes, from_monsters, taken: Vec::new() }
    }

    pub fn hero_area(&self) -> Vec<Square> {
        let safe = || self.from_heroes.reached().filter(|&square| self.is_safe(square.into()));
        safe().take(HERO_SQUARES.min(safe().count() / 3)).collect()
    }

    fn is_safe(&self, space: Space) -> bool {
        self.battlefield.map.fits(space) && !self.battlefield.map.touches(space, Terrain::Hindering)
    }

    /// Takes the best free square of these: near its side's start, not crowded, and in front or behind by its role.
    fn place(&mut self, sheet: &Sheet, among: &[Square]) -> Result<Square, BadText> {
        let (ours, enemy) = match sheet.kind {
            Kind::Hero => (&self.from_heroes, &self.from_monsters),
            Kind::Monster => (&self.from_monsters, &self.from_heroes),
        };
        let spaces = among.iter().map(|&square| Space::new(square, sheet.size.side()));
        let free = spaces
            .filter(|&space| self.is_safe(space) && self.taken.iter().all(|other| !other.overlaps(space)));
        let cost = |space: &Space| {
            let [near, far] = [ours, enemy].map(|walk| walk.cost(space.at).unwrap_or(MAX_DISTANCE) as i32);
            let crowd = self.taken.iter().filter(|other| other.distance(*space) == 1).count() as i32;
            near * near + 4 * crowd + front_preference(sheet) * far
        };
        let full = || format!("no room for `{}` on this map; pick another, or fewer creatures", sheet.id);
        let best = free.min_by_key(cost).ok_or_else(|| BadText(full()))?;
        self.taken.push(best);
        Ok(best.at)
    }

    pub fn place_party(
        &mut self,
        party: &[&Sheet],
        placed: &[(usize, Square)],
    ) -> Result<Vec<Square>, BadText> {
        let hero_area = self.hero_area();
        let mut squares = vec![None; party.len()];
        for &(index, square) in
            placed.iter().filter(|(index, square)| *index < party.len() && hero_area.contains(square))
        {
            squares[index] = self.place(party[index], &[square]).ok();
        }
        let heroes = party.iter().zip(squares);
        heroes.map(|(hero, square)| square.map_or_else(|| self.place(hero, &hero_area), Ok)).collect()
    }

    /// Large monsters go first, since they fit in the fewest places.
    pub fn place_foes(&mut self, foes: &[&Sheet]) -> Result<Vec<Square>, BadText> {
        let hero_area = self.hero_area();
        let is_clear = |square: &Square| {
            hero_area.iter().all(|other| Space::new(*square, 2).distance((*other).into()) > 0)
        };
        let outside: Vec<Square> = self.from_monsters.reached().filter(is_clear).collect();
        let mut order: Vec<usize> = (0..foes.len()).collect();
        order.sort_by_key(|&index| std::cmp::Reverse(foes[index].size));
        let mut squares = vec![self.battlefield.monster_start; foes.len()];
        for index in order {
            squares[index] = self.place(foes[index], &outside)?;
        }
        Ok(squares)
    }
}
