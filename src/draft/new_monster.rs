//! The usual numbers for a monster of a level and a role, for a game master to start from.

use super::Draft;
use crate::content::{FileError, Source};
use crate::model::{Rank, Role};

#[derive(Clone, Debug, PartialEq)]
pub struct NewMonster {
    pub name: String,
    pub level: i32,
    pub role: Role,
    pub rank: Rank,
}

impl Default for NewMonster {
    fn default() -> Self {
        Self { name: String::new(), level: 1, role: Role::Skirmisher, rank: Rank::Standard }
    }
}

impl NewMonster {
    pub const ROLES: [Role; 6] =
        [Role::Skirmisher, Role::Soldier, Role::Brute, Role::Artillery, Role::Controller, Role::Lurker];

    /// A draft that has only this monster, with one attack.
    pub fn draft(&self) -> Result<Draft, FileError> {
        let Self { level, role, rank, .. } = *self;
        let name =
            toml::Value::from(if self.name.trim().is_empty() { "New monster" } else { self.name.trim() });
        let (hp, armor) = match role {
            Role::Brute => (26, 12),
            Role::Artillery => (21, 12),
            Role::Lurker => (21, 14),
            Role::Soldier => (24, 16),
            _ => (24, 14),
        };
        let hp = ((hp + role.hp_per_level() * level) * rank.toughness()).max(1);
        let (ac, other, attack, initiative) = (armor + level, 12 + level, 5 + level, 1 + level / 2);
        let damage = match (rank, role) {
            (Rank::Minion, _) => (4 + level / 2).to_string(),
            (_, Role::Brute) => format!("2d6+{}", 3 + level * 5 / 4),
            _ => format!("1d8+{}", 3 + level),
        };
        let (power, range) =
            if role == Role::Artillery { ("shot", "ranged 10") } else { ("strike", "melee 1") };
        let text = format!(
            "map = \"....\\n....\\n....\\n....\"
            [[creature]]
            id = 'monster'
            name = {name}
            at = 'A1'
            kind = 'monster'
            role = '{role}'
            rank = '{rank}'
            level = {level}
            hp = {hp}
            ac = {ac}
            fortitude = {other}
            reflex = {other}
            will = {other}
            initiative = {initiative}
            power = [{{ id = '{power}', range = '{range}', basic = true, attack = '+{attack} vs AC', damage = '{damage}' }}]"
        );
        Draft::read(&Source::new("a new monster", &text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_monster_has_the_usual_numbers_and_any_name() {
        let name = "The \"Bog\"\nhag".to_owned();
        let draft = NewMonster { name, level: 3, role: Role::Brute, rank: Rank::Elite }.draft().unwrap();
        let sheet = &draft.scenario().cast.sheets[0];
        assert_eq!((&*sheet.name, sheet.max_hp, sheet.defenses), ("The \"Bog\" hag", 112, [15; 4]));
    }
}
