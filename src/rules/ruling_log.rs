//! How the log tells of a ruling.

use super::prelude::*;

impl Fact for Ruling {
    const NAME: &'static str = "ruling";

    fn tell(&self, cast: &Cast) -> Option<String> {
        let name = |creature: &CreatureId| cast.name(*creature);
        let ruled = match self {
            Self::HitPoints { creature, hp } => format!("sets {} at {hp} hit points", name(creature)),
            Self::Condition { creature, condition, lasts: Some(_) } => {
                format!("declares {} {condition}", name(creature))
            }
            Self::Condition { creature, condition, .. } => {
                format!("lifts {condition} from {}", name(creature))
            }
            Self::Effect { creature, effect } => {
                format!("rules that {} {}", name(creature), predicate(effect, "the game master"))
            }
            Self::Lift { creature, status } => format!("lifts {status} from {}", name(creature)),
            Self::Join { creature } => format!("adds {} to the fight", name(creature)),
            Self::ByHand { creature, words } => {
                return Some(full_stop(&format!("{} is played by hand: {words}", name(creature))));
            }
            Self::Rolled { faces, dice } => {
                let total = dice.bonus() + face_sum(faces);
                format!("rolls {dice}: {} = {total}", dice_sum(faces, total))
            }
            Self::Reveal { creature } => format!("shows everyone {}'s stat block", name(creature)),
            Self::Place { creature, at } => format!("puts {} at {at}", name(creature)),
            Self::Narration { words } => return Some(format!("The game master: “{words}”")),
            Self::Aim { hero, words, wound: Some(wound) } => {
                format!("allows {}'s aim, “{words}”. On a hard hit: {}", name(hero), describe(&wound.effects))
            }
            Self::Aim { hero, words, .. } => format!("refuses {}'s aim, “{words}”", name(hero)),
            Self::Defense { hero, words, way: Some((defense, change)) } => {
                let change = if *change == 0 { String::new() } else { format!(", at DC {change:+}") };
                format!("allows {}'s defense, “{words}”, with {defense}{change}", name(hero))
            }
            Self::Defense { hero, words, .. } => format!("refuses {}'s defense, “{words}”", name(hero)),
            Self::Amendment { on, off } => {
                let turned = [("on", on), ("off", off)].into_iter().filter(|turned| !turned.1.is_empty());
                let turned: Vec<_> =
                    turned.map(|(way, rules)| format!("turns {way} {}", listed(rules))).collect();
                if turned.is_empty() {
                    "changes the house rules' options".into()
                } else {
                    turned.join(", and ")
                }
            }
        };
        Some(format!("The game master {ruled}."))
    }

    fn tone(&self) -> Tone {
        Tone::Ruling
    }
}
