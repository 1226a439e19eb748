//! What only a table with a game master can do.

use super::{Game, Player, Seat};
use crate::content;
use crate::dice::DiceExpr;
use crate::draft::free_id;
use crate::grid::Square;
use crate::model::{Condition, Kind, Label, Presence, Refusal, Sheet, Start};
use crate::rulebook::Rulebook;
use crate::rules::Ruling;

/// A creature that is to be added to a fight.
#[derive(Clone, Debug, PartialEq)]
pub struct Newcomer {
    pub sheet: Sheet,
    pub is_hidden: bool,
}

impl Game {
    pub fn apply_ruling(&mut self, ruling: Ruling) -> Result<(), Refusal> {
        self.game_master()?;
        self.undoably(|game| game.fight.apply_ruling(ruling))
    }

    pub fn change_rules(&mut self, rules: Rulebook) -> Result<(), Refusal> {
        self.game_master()?;
        self.undoably(|game| game.fight.change_rules(rules))
    }

    pub fn roll_openly(&mut self, dice: DiceExpr) -> Result<(), Refusal> {
        self.game_master()?;
        self.undoably(|game| game.fight.roll_openly(dice))
    }

    /// A hero joins the heroes, and a monster their first enemies. It cannot be undone, since it rolls initiative.
    pub fn add_creature(
        &mut self,
        Newcomer { sheet, is_hidden }: Newcomer,
        at: Square,
    ) -> Result<(), Refusal> {
        let taken = self.known_names();
        let (game_master, cast) = (self.game_master()?, self.fight.cast());
        let home = cast.home_team();
        let team = cast.teams().find(|&team| (team == home) == (sheet.kind == Kind::Hero)).unwrap_or(home);
        let seat = self.table.team_seats(cast, team).next().unwrap_or(Seat::Person(game_master));
        let numbered = (2..).map(|number| Label::from(&*format!("{} {number}", sheet.name)));
        let mut names = [sheet.name.clone()].into_iter().chain(numbered);
        let name = names.find(|name| !taken.contains(name)).unwrap_or_default();
        let mut conditions = content::own_conditions(&sheet.id);
        conditions.retain(|&condition| condition != Condition::Hidden);
        conditions.extend(is_hidden.then_some(Condition::Hidden));
        let (id, figure) = (free_id(&sheet.id, |id| cast.find(id).is_ok()), sheet.figure.clone());
        let sheet = Sheet { id, name, team, figure: figure.or(Some(sheet.id.clone())), ..sheet };
        let (presence, spent) = (Presence::Here, Default::default());
        let start = Start { at, wounds: 0, temporary: 0, conditions, initiative: None, presence, spent };
        self.undoably(|game| game.fight.add_creature(sheet, start).map(|()| game.table.seats.push(seat)))
    }

    /// A number that passed over a hidden creature's name would tell the players of it.
    fn known_names(&mut self) -> Vec<Label> {
        let unseen = self.unseen_by(&self.table.public(self.fight.cast()));
        let cast = self.fight.cast();
        cast.ids().filter(|id| !unseen.contains(id)).map(|id| cast[id].name.clone()).collect()
    }

    fn game_master(&self) -> Result<Player, Refusal> {
        Ok(self.table.game_master.ok_or("there is no game master")?)
    }
}
