//! Foundry's roll formulas, such as `@powBase + @strMod`.

use serde_json::Value;

use super::json::{list, number_at, system, text};
use super::value_with_bonuses;
use crate::dice::DiceExpr;
use crate::import::block::abilities;
use crate::import::{integer, pattern};
use crate::model::Damage;

/// The values of the variables that an actor's formulas may use.
#[derive(Clone)]
pub struct Formulas(Vec<(String, String)>);

/// The modifier of an ability, by its first three letters.
pub fn modifier(data: &Value, ability: &str) -> Option<i32> {
    Some(number_at(data, &format!("/abilities/{ability}/value"))?.div_euclid(2) - 5)
}

impl Formulas {
    pub fn of(actor: &Value) -> Self {
        let data = system(actor);
        let level = number_at(data, "/details/level").unwrap_or(1);
        let global = |name: &str| value_with_bonuses(&data["modifiers"][name]);
        let mut known = vec![
            ("lv".to_owned(), level),
            ("lvhalf".into(), level / 2),
            ("tier".into(), (level + 9) / 10),
            ("atkMod".into(), global("attack")),
            ("dmgMod".into(), global("damage")),
        ];
        for (_, short) in abilities() {
            let names = [format!("{short}Mod"), format!("abilities.{short}.mod")];
            known.extend(names.into_iter().filter_map(|name| Some((name, modifier(data, &short)?))));
        }
        if list(actor, "/items").all(|item| text(item, "/type") != "weapon") {
            known.extend(["wepAttack", "wepDamage", "wepCritBonus"].map(|name| (name.into(), 0)));
        }
        Self(known.into_iter().map(|(name, value)| (name, value.to_string())).collect())
    }

    /// With the variables of one power as well.
    pub fn for_power(&self, data: &Value) -> Self {
        let (count, die) = (text(data, "/hit/baseQuantity"), text(data, "/hit/baseDiceType"));
        let base = if die == "flat" { count } else { count + &die }.parse::<DiceExpr>().ok();
        let ability = text(data, "/attack/ability");
        let power_mod =
            self.get(&format!("{ability}Mod")).or(["", "form"].contains(&&*ability).then_some("0"));
        let own = [
            ("powBase", base.as_ref().map(ToString::to_string)),
            ("powMax", base.map(|base| base.maximum().to_string())),
            ("powerMod", power_mod.map(String::from)),
        ];
        let own = own.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
        Self(self.0.iter().cloned().chain(own).collect())
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|known| known.0 == name).map(|known| known.1.as_str())
    }

    /// A sum of dice, numbers, products of two numbers and known variables.
    pub fn value(&self, formula: &str) -> Option<DiceExpr> {
        let filled = pattern!(r"@([\w.]+)")
            .replace_all(formula, |found: &regex::Captures| self.get(&found[1]).unwrap_or("?").to_owned());
        let sum = filled.replace(' ', "").replace("+-", "-").replace("--", "+");
        let product = |found: &regex::Captures| {
            let product = integer(&found[1]).zip(integer(&found[2])).and_then(|(a, b)| a.checked_mul(b));
            product.map_or("?".into(), |product| product.to_string())
        };
        pattern!(r"\b(\d+)\*(\d+)\b").replace_all(&sum, product).parse().ok()
    }

    /// A formula may end with its types in square brackets, which outrank `types`.
    pub fn damage(&self, formula: &str, types: &str) -> Option<Damage> {
        let (formula, types) =
            formula.strip_suffix(']').and_then(|rest| rest.split_once('[')).unwrap_or((formula, types));
        Some(Damage { dice: self.value(formula)?, types: types.replace("physical", "").parse().ok()? })
    }
}
