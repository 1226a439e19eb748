//! Places the creatures at the start of a skirmish.

use super::battlefield::{Battlefield, walk_from};
use crate::{
    grid::{Flood, Space, Square, Terrain},
    model::{BadText, Kind, MAX_DISTANCE, Role, Sheet},
};

/// How many squares the heroes have to choose from.
const CAMP: usize = 28;

pub struct Muster<'a> {
    field: &'a Battlefield,
    from_home: Flood,
    from_lair: Flood,
    taken: Vec<Space>,
}

/// How much it prefers each square nearer the enemy.
fn eagerness(sheet: &Sheet) -> i32 {
    match sheet.role {
        Some(Role::Artillery | Role::Controller) => -3,
        Some(Role::Leader | Role::Striker | Role::Lurker) => 1,
        _ => 5,
    }
}

impl<'a> Muster<'a> {
    pub fn new(field: &'a Battlefield) -> Self {
        let [from_home, from_lair] =
            [field.home, field.lair].map(|square| walk_from(&field.map, square.into()));
        Self { field, from_home, from_lair, taken: Vec::new() }
    }

    pub fn camp(&self) -> Vec<Square> {
        self.from_home.reached().filter(|&square| self.is_safe(square.into())).take(CAMP).collect()
    }

    fn is_safe(&self, space: Space) -> bool {
        self.field.map.fits(space) && !self.field.map.touches(space, Terrain::Hindering)
    }

    /// Takes the best free square of these: near its side's start, not crowded, and in front or behind by its role.
    fn place(&mut self, sheet: &Sheet, among: &[Square]) -> Result<Square, BadText> {
        let (own, enemy) = match sheet.kind {
            Kind::Hero => (&self.from_home, &self.from_lair),
            Kind::Monster => (&self.from_lair, &self.from_home),
        };
        let spaces = among.iter().map(|&square| Space::new(square, sheet.size.side()));
        let free = spaces
            .filter(|&space| self.is_safe(space) && self.taken.iter().all(|other| !other.overlaps(space)));
        let trouble = |space: &Space| {
            let [near, far] = [own, enemy].map(|walk| walk.cost(space.at).unwrap_or(MAX_DISTANCE) as i32);
            let crowd = self.taken.iter().filter(|other| other.distance(*space) == 1).count() as i32;
            near * near + 4 * crowd + eagerness(sheet) * far
        };
        let full = || format!("no room for `{}` on this map; pick another, or fewer creatures", sheet.id);
        let best = free.min_by_key(trouble).ok_or_else(|| BadText(full()))?;
        self.taken.push(best);
        Ok(best.at)
    }

    pub fn place_party(
        &mut self,
        party: &[&Sheet],
        placed: &[(usize, Square)],
    ) -> Result<Vec<Square>, BadText> {
        let camp = self.camp();
        let mut squares = vec![None; party.len()];
        for &(index, square) in
            placed.iter().filter(|(index, square)| *index < party.len() && camp.contains(square))
        {
            squares[index] = self.place(party[index], &[square]).ok();
        }
        let heroes = party.iter().zip(squares);
        heroes.map(|(hero, square)| square.map_or_else(|| self.place(hero, &camp), Ok)).collect()
    }

    /// Large monsters go first, since they fit in the fewest places.
    pub fn place_foes(&mut self, foes: &[&Sheet]) -> Result<Vec<Square>, BadText> {
        let camp = self.camp();
        let is_clear =
            |square: &Square| camp.iter().all(|other| Space::new(*square, 2).distance((*other).into()) > 0);
        let beyond: Vec<Square> = self.from_lair.reached().filter(is_clear).collect();
        let mut order: Vec<usize> = (0..foes.len()).collect();
        order.sort_by_key(|&index| std::cmp::Reverse(foes[index].size));
        let mut squares = vec![self.field.lair; foes.len()];
        for index in order {
            squares[index] = self.place(foes[index], &beyond)?;
        }
        Ok(squares)
    }
}
