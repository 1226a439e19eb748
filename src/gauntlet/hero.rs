//! A hero between fights: what carries over, and the rests.

use serde::{Deserialize, Serialize};

use super::{Boon, PARTY_SIZE};
use crate::content::Scenario;
use crate::model::{BadText, CreatureId, Id, Power, Sheet, Spent, Usage};
use crate::rules::Board;
use crate::skirmish;
use crate::table::Seat;

#[derive(Clone, Serialize, Deserialize)]
pub struct Hero {
    /// At the party's level, with its boons.
    pub sheet: Sheet,
    pub seat: Seat,
    pub wounds: i32,
    surges_spent: u8,
    dailies_spent: Vec<Id>,
    pub action_points: u8,
}

/// `None` if no such hero is built in.
fn sheet_at(id: &Id, level: i32, boons: &[Boon]) -> Option<Sheet> {
    let text = format!("map = '.'\ncreature = [{{ id = '{id}', is = '{id}', level = {level}, at = 'A1' }}]");
    let mut sheet = Scenario::from_toml("the party", &text).ok()?.cast.sheets.pop()?;
    boons.iter().for_each(|boon| boon.improve(&mut sheet));
    Some(sheet)
}

impl Hero {
    pub(super) fn new(id: &Id, level: i32, boons: &[Boon], seat: Seat) -> Result<Self, BadText> {
        let known = skirmish::heroes().find(|hero| hero.id.is(id));
        let sheet = known.and_then(|hero| sheet_at(&hero.id, level, boons));
        let sheet =
            sheet.ok_or_else(|| BadText::unknown("hero", id, skirmish::heroes().map(|hero| &hero.id)))?;
        Ok(Self { sheet, seat, wounds: 0, surges_spent: 0, dailies_spent: Vec::new(), action_points: 1 })
    }

    pub(super) fn party(ids: &[Id], level: i32, seat: Seat) -> Result<Vec<Self>, BadText> {
        let party: Vec<Self> =
            ids.iter().map(|id| Self::new(id, level, &[], seat)).collect::<Result<_, _>>()?;
        let is_repeated =
            |place: usize| party[..place].iter().any(|hero| hero.sheet.id == party[place].sheet.id);
        if party.len() != PARTY_SIZE || (0..party.len()).any(is_repeated) {
            return Err(BadText(format!(
                "a party is {PARTY_SIZE} different heroes, such as `fighter,ranger,cleric,wizard`"
            )));
        }
        Ok(party)
    }

    pub fn hp(&self) -> i32 {
        self.sheet.max_hp - self.wounds
    }

    pub fn surges(&self) -> u8 {
        self.sheet.surges.saturating_sub(self.surges_spent)
    }

    /// Each daily power, and whether it can still be used.
    pub fn dailies(&self) -> impl Iterator<Item = (&Power, bool)> {
        let dailies = self.sheet.powers.iter().filter(|power| power.usage == Usage::Daily);
        dailies.map(|power| (&**power, !self.dailies_spent.contains(&power.id)))
    }

    /// Whether an extended rest would give anything back.
    pub(super) fn is_tired(&self) -> bool {
        self.wounds > 0 || self.surges_spent > 0 || !self.dailies_spent.is_empty() || self.action_points == 0
    }

    /// A fight gives a hero one action point, since no more may be spent in it.
    pub(super) fn spent(&self) -> Spent {
        let powers = self.dailies_spent.iter().filter_map(|id| Some(self.sheet.power_named(id)?.0)).collect();
        Spent { surges: self.surges_spent, action_points: u8::from(self.action_points == 0), powers }
    }

    pub(super) fn leave_fight(&mut self, board: &Board, creature: CreatureId) {
        let (health, actions, sheet) =
            (board.health(creature), board.actions(creature), board.sheet(creature));
        self.wounds = sheet.max_hp - health.hp.max(0);
        self.surges_spent = sheet.surges.saturating_sub(health.surges);
        let spent =
            actions.spent.iter().map(|&power| &sheet[power]).filter(|power| power.usage == Usage::Daily);
        self.dailies_spent = spent.map(|power| power.id.clone()).collect();
        self.action_points = self.action_points.saturating_sub(u8::from(actions.action_points == 0));
    }

    /// Its hit points rise with its maximum, unless it is down.
    pub(super) fn grow(&mut self, level: i32, boons: &[Boon]) {
        let is_down = self.hp() <= 0;
        if let Some(sheet) = sheet_at(&self.sheet.id, level, boons) {
            self.wounds = if is_down { sheet.max_hp } else { self.wounds };
            self.sheet = sheet;
        }
    }

    pub(super) fn spend_surge(&mut self) {
        self.wounds = (self.wounds - self.sheet.surge_value()).max(0);
        self.surges_spent += 1;
    }

    /// Spends each surge that would heal in full. With none left, a hero who is down wakes with 1 hit point.
    pub(super) fn take_short_rest(&mut self) {
        while self.surges() > 0 && self.wounds >= self.sheet.surge_value().max(1) {
            self.spend_surge();
        }
        self.wounds = self.wounds.min(self.sheet.max_hp - 1);
    }

    pub(super) fn take_extended_rest(&mut self) {
        (self.wounds, self.surges_spent, self.action_points) = (0, 0, 1);
        self.dailies_spent.clear();
    }
}
