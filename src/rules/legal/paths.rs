//! Where a move may go, and by which path.

use smallvec::SmallVec;

use super::*;

/// How other creatures affect a mover whose top-left square is here.
#[derive(Clone, Copy, Default)]
struct Obstacles {
    is_blocked: bool,
    /// How many enemies could make an opportunity attack if the mover left.
    guards: u8,
}

impl Mobility {
    /// The best paths. Of two that cost the same, the one with fewer opportunity attacks and hazards wins.
    pub fn flood(&self, board: &Board) -> Flood {
        self.steered(board, |_, _| Onward::Spread)
    }

    /// The same search, limited by [`steer`](Flood::steered).
    pub fn steered(&self, board: &Board, steer: impl FnMut(Square, PathCost) -> Onward) -> Flood {
        let Self { mover, gait, start, budget, .. } = *self;
        let obstacles = self.obstacles(board);
        let (map, flies) = (board.map(), board.sheet(mover).flies);
        let footing = Footing::of(board, mover, gait);
        let zones: SmallVec<[Area; 4]> = board.zones().map(|zone| zone.2.area).collect();
        let enter = |from: Space, to: Space, cost| {
            let follows_pull = self.pull.is_none_or(|(force, anchor)| match force {
                Force::Push => anchor.distance(to) > anchor.distance(from),
                Force::Pull => anchor.distance(to) < anchor.distance(from),
                Force::Slide | Force::Displace => true,
            });
            let is_beyond_forcer = || self.pull.is_some_and(|(_, forcer)| !map.line_of_effect(forcer, to));
            if !follows_pull
                || obstacles.get(to.at)?.is_blocked
                || (gait == Gait::Forced && is_beyond_forcer())
            {
                return None;
            }
            let hazard = (!flies && map.touches(to, Terrain::Hindering))
                || (zones.iter().any(|zone| zone.touches(to))
                    && board.zones_over(mover, to).next().is_some());
            let risk = u32::from(obstacles.get(from.at)?.guards) + u32::from(hazard);
            Some(PathCost { cost: footing.cost(board, to, cost), risk })
        };
        Flood::steered(map, start, budget, enter, steer)
    }

    pub(super) fn flood_to(&self, board: &Board, goal: Square) -> Flood {
        // Most paths are as short as the distance, and a search for such a path looks at far fewer squares.
        let within = |budget| self.stretched(budget).steered(board, Onward::towards(goal, budget));
        let distance = self.start.at.distance(goal);
        let direct = (distance < self.budget).then(|| within(distance));
        direct.filter(|flood| flood.cost(goal).is_some()).unwrap_or_else(|| within(self.budget))
    }

    fn obstacles(&self, board: &Board) -> Patch<Obstacles> {
        let Self { start, budget, .. } = *self;
        let mut obstacles = Patch::around(board.map(), start.at, budget, Obstacles::default());
        board.states_known_to(self.planner).for_each(|other| {
            if blocks(board, other, self.mover, self.gait) {
                obstacles.paint_near(other.space, 0, start.side, |square| square.is_blocked = true);
            }
            if let Some(reach) = self.guarded_reach(board, other, budget) {
                obstacles.paint_near(other.space, reach, start.side, |square| {
                    square.guards = square.guards.saturating_add(1)
                });
            }
        });
        obstacles
    }

    /// How far an enemy guards, if it could make an opportunity attack within so many steps of the start.
    #[inline]
    fn guarded_reach(&self, board: &Board, other: &CreatureState, steps: u32) -> Option<u32> {
        let may_guard = self.gait.provokes() && board.are_enemies(other.id, self.mover);
        let reach = may_guard.then(|| board.guarded_reach(other.id))?;
        let is_near = other.space.distance(self.start) <= steps.saturating_add(reach);
        (is_near && board.provokes_by_moving(self.mover, self.gait))
            .then(|| board.opportunity_reach(other.id))?
    }

    /// How many enemies could make an opportunity attack at the first step, wherever it leads.
    pub fn guards_at_start(&self, board: &Board) -> u32 {
        board.states_known_to(self.planner).filter_map(|other| self.guarded_reach(board, other, 0)).count()
            as u32
    }

    pub fn is_free(&self, board: &Board, square: Square) -> bool {
        let space = self.start.moved_to(square);
        board.occupants(space).all(|other| other == self.mover || board.is_hidden_from(other, self.planner))
    }

    /// The squares of a flood in which the move may end.
    pub fn stops(&self, board: &Board, flood: &Flood) -> Vec<Square> {
        let mut free = Patch::around(board.map(), self.start.at, self.budget, true);
        let others = board.states_known_to(self.planner).filter(|other| other.id != self.mover);
        others.for_each(|other| free.paint_near(other.space, 0, self.start.side, |free| *free = false));
        let mut stops: Vec<Square> = flood.reached().skip(1).collect();
        stops.retain(|&square| free.get(square) == Some(true));
        stops
    }

    /// Every square in which the move may end.
    pub fn destinations(&self, board: &Board) -> Vec<Square> {
        if self.gait == Gait::Teleport {
            let around = Space::from(self.start.at).grown(self.budget).squares();
            return around
                .filter(|&square| board.map().contains(square) && self.route(board, &[square]).is_ok())
                .collect();
        }
        self.stops(board, &self.flood(board))
    }

    /// The cheapest path through these squares.
    pub fn route(&self, board: &Board, waypoints: &[Square]) -> Result<Route, Refusal> {
        let Self { mover, gait, start, .. } = *self;
        let (mut path, mut at, mut spare) = (Vec::new(), start, self.budget);
        for &square in waypoints {
            let next = start.moved_to(square);
            if !board.map().fits(next) {
                let why = if board.map().contains(square) { "blocked by a wall" } else { "off the map" };
                return Err(format!("{square} is {why}").into());
            }
            if gait == Gait::Teleport {
                Refusal::unless(start.at.distance(square) <= self.budget, "that is too far")?;
                Refusal::unless(board.map().line_of_effect(start, next), "a wall is in the way")?;
                let is_visible = board.would_see(mover, Conditions::default(), next);
                Refusal::unless(is_visible, "it cannot see that square")?;
                path = vec![square];
            } else {
                let flood = Self { start: at, budget: spare, ..*self }.flood_to(board, square);
                let too_far = || {
                    format!("there is no way to {square} within {}", counted(self.budget as usize, "square"))
                };
                let occupied = || (!self.is_free(board, square)).then(|| format!("{square} is occupied"));
                path.extend(flood.path(square).ok_or_else(|| occupied().unwrap_or_else(too_far))?);
                spare -= flood.cost(square).unwrap_or(0);
            }
            at = next;
        }
        Refusal::unless(!path.is_empty() && path != [start.at], "it is already there")?;
        if !self.is_free(board, at.at) {
            return Err(format!("{} is occupied", at.at).into());
        }
        Ok(Route { mover, gait, start, path, spare })
    }
}
