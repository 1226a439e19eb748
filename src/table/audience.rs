//! Which teams' hidden creatures may be shown on the one screen that all players share.

use super::{Game, Player, Seat, Table};
use crate::engine::Ask;
use crate::model::{Cast, Condition, CreatureId, Team};

/// The teams whose hidden creatures are shown.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Audience(Vec<Team>);

impl Audience {
    pub fn sees(&self, team: Team) -> bool {
        self.0.contains(&team)
    }
}

impl Table {
    /// A player knows their own teams' secrets, and a game master everyone's.
    fn knows_secrets(&self, cast: &Cast, player: Player, team: Team) -> bool {
        self.game_master == Some(player)
            || self.creatures_of(player).any(|creature| cast[creature].team == team)
    }

    /// Whether this player could know of a hidden creature that another does not, be there one or none.
    pub fn could_have_secrets(&self, cast: &Cast, player: Player) -> bool {
        let public = self.public(cast);
        cast.teams().any(|team| self.knows_secrets(cast, player, team) && !public.sees(team))
    }

    /// What everybody with a creature to play may see.
    pub fn public(&self, cast: &Cast) -> Audience {
        let playing = || self.everyone().filter(|&player| self.creatures_of(player).next().is_some());
        Audience(
            cast.teams()
                .filter(|&team| playing().all(|player| self.knows_secrets(cast, player, team)))
                .collect(),
        )
    }
}

impl Game {
    /// The player who is asked or, between questions, whose turn it is.
    pub fn player_at_screen(&mut self) -> Option<Player> {
        let asked = self.asked().filter(|seat| matches!(seat, Seat::Person(_)));
        let board = self.fight.board();
        let active = board.clock().active.filter(|_| board.clock().outcome.is_none());
        match asked.or(active.map(|creature| self.table.seat_of(&board, creature)))? {
            Seat::Person(player) => Some(player),
            Seat::Ai(_) => None,
        }
    }

    /// The player who needs the screen alone for now, and what they may see. That happens only when they ask for it,
    /// or must decide for a creature that is hidden from another player.
    pub fn private_audience(&mut self) -> Option<(Player, Audience)> {
        let player =
            self.alone.or_else(|| self.player_at_screen()).filter(|_| self.fight.outcome().is_none())?;
        let movers = self.plan.iter().flat_map(|plan| &plan.moves).map(|mover| mover.creature);
        let (board, ask) = self.fight.view();
        let (cast, public) = (board.cast(), self.table.public(board.cast()));
        let own =
            Audience(cast.teams().filter(|&team| self.table.knows_secrets(cast, player, team)).collect());
        let is_secret = |creature: CreatureId| {
            let team = cast[creature].team;
            board.has(creature, Condition::Hidden) && own.sees(team) && !public.sees(team)
        };
        let is_asked = |ask: &&Ask| self.table.seat_of(&board, ask.creature) == Seat::Person(player);
        let must_see = ask.filter(is_asked).is_some_and(|ask| movers.chain([ask.creature]).any(is_secret));
        (must_see || (self.alone.is_some() && own != public)).then_some((player, own))
    }

    /// Gives a player the screen alone, until the next choice is another's. `None` gives it back to everyone.
    pub fn look_alone(&mut self, player: Option<Player>) {
        self.alone = player;
    }

    /// `player` had the choice before the game last changed.
    pub(super) fn stop_looking_alone_after(&mut self, player: Option<Player>) {
        if self.player_at_screen() != player {
            self.alone = None;
        }
    }

    pub fn is_looking_alone(&self) -> bool {
        self.alone.is_some()
    }

    /// Whom the screen is for now.
    pub fn audience(&mut self) -> Audience {
        self.private_audience().map_or_else(|| self.table.public(self.fight.cast()), |private| private.1)
    }

    /// The creatures hidden from an audience, arrived or not. Once the fight is over, none is.
    pub(super) fn unseen_by(&mut self, audience: &Audience) -> Vec<CreatureId> {
        let board = self.fight.board();
        let is_unseen = |&creature: &CreatureId| {
            board.has(creature, Condition::Hidden) && !audience.sees(board.sheet(creature).team)
        };
        board.cast().ids().filter(|_| board.clock().outcome.is_none()).filter(is_unseen).collect()
    }
}
