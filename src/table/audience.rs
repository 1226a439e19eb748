//! Whose secrets may be on the one screen that everybody shares.

use super::{Game, Player, Seat, Table};
use crate::rules::prelude::*;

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
    fn is_privy(&self, cast: &Cast, player: Player, team: Team) -> bool {
        self.game_master == Some(player)
            || self.creatures_of(player).any(|creature| cast[creature].team == team)
    }

    /// What anybody may see, for a screen that cannot be handed over.
    pub fn pooled(&self, cast: &Cast) -> Audience {
        let public = self.public(cast);
        Audience(cast.teams().filter(|&team| public.sees(team) || self.is_human(cast, team)).collect())
    }

    /// What everybody with a creature to play may see.
    pub fn public(&self, cast: &Cast) -> Audience {
        let playing = || self.everyone().filter(|&player| self.creatures_of(player).next().is_some());
        Audience(
            cast.teams().filter(|&team| playing().all(|player| self.is_privy(cast, player, team))).collect(),
        )
    }
}

impl Game {
    /// The player who must have the screen alone for the present question, and what they may see. Nobody need,
    /// unless they know of a hidden creature that another player does not.
    pub fn private_audience(&mut self) -> Option<(Player, Audience)> {
        let Some(Seat::Person(player)) = self.asked() else { return None };
        let board = self.fight.board();
        let (cast, public) = (board.cast(), self.table.public(board.cast()));
        let own = Audience(cast.teams().filter(|&team| self.table.is_privy(cast, player, team)).collect());
        let is_secret = |creature: CreatureId| {
            let team = cast[creature].team;
            board.has(creature, Condition::Hidden) && own.sees(team) && !public.sees(team)
        };
        board.living().any(is_secret).then_some((player, own))
    }
}
