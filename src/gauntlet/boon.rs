//! Lasting gifts to the whole party. Several of one kind add up.

use std::sync::Arc;

use crate::content::{add_damage, scale_attack};
use crate::model::{Against, Sheet, capitalized, vocabulary};

vocabulary! {
    Boon, "boon" { Whetstones, HeavyBlows, FineMail, Charms, HotMeals, Salves, GoodBoots, Blessing, Padding }
}

impl Boon {
    pub fn name(self) -> String {
        capitalized(&self.to_string().replace('-', " "))
    }

    pub fn meaning(self) -> String {
        self.total(1)
    }

    /// What so many of it come to.
    pub fn total(self, count: usize) -> String {
        let [one, two, four] = [1, 2, 4].map(|each| each * count);
        match self {
            Self::Whetstones => format!("+{one} to attack rolls"),
            Self::HeavyBlows => format!("+{one} damage on a hit"),
            Self::FineMail => format!("+{one} AC"),
            Self::Charms => format!("+{two} Fortitude, Reflex and Will"),
            Self::HotMeals => format!("+{four} hit points"),
            Self::Salves => format!("+{two} healing surges"),
            Self::GoodBoots => format!("+{one} speed and +{four} initiative"),
            Self::Blessing => format!("{four} temporary hit points in each fight"),
            Self::Padding => format!("resist {one} to all damage"),
        }
    }

    pub(super) fn temporary_hp(self) -> i32 {
        if self == Self::Blessing { 4 } else { 0 }
    }

    pub(super) fn improve(self, sheet: &mut Sheet) {
        let powers = sheet.powers.iter_mut().map(Arc::make_mut);
        match self {
            Self::Whetstones => {
                powers.for_each(|power| power.attack = power.attack.map(|it| scale_attack(it, 1)))
            }
            Self::HeavyBlows => powers.for_each(|power| power.hit = add_damage(&power.hit, 1)),
            Self::FineMail => sheet.defenses[0] += 1,
            Self::Charms => sheet.defenses[1..].iter_mut().for_each(|defense| *defense += 2),
            Self::HotMeals => sheet.max_hp += 4,
            Self::Salves => sheet.surges += 2,
            Self::GoodBoots => (sheet.speed, sheet.initiative) = (sheet.speed + 1, sheet.initiative + 4),
            Self::Blessing => {}
            Self::Padding => *sheet.resist.entry(Against::All).or_default() += 1,
        }
    }
}
