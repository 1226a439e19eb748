//! A miss caused by blindness or concealment always strays.

use super::common::*;

pub const FLAIL: HouseRule = HouseRule::new("flail", plugin)
    .summary("A miss caused by blindness or concealment can always hit others.")
    .source(SourceText::Strays)
    .needs(|cast| has_attack(cast, |power| power.range.is_melee_or_ranged()), "a melee or ranged attack")
    .fires_on::<Flailed>();

fn plugin(app: &mut App) {
    require(app, strays_plugin).add_handler(Stage::Adjust, flail_blindly).add_fact::<Flailed>();
}

fn flail_blindly(mut straying: Step<Straying>) {
    if straying.miss.blind {
        straying.carries = true;
        straying.stops_on_hit = false;
        let attacker = straying.miss.strike.attacker;
        straying.note(Flailed { attacker });
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Flailed {
    pub attacker: CreatureId,
}

impl Fact for Flailed {
    const NAME: &'static str = "flail";

    fn tell(&self, cast: &Cast) -> Option<String> {
        Some(format!("{} flails, unable to see.", cast.name(self.attacker)))
    }

    fn tone(&self) -> Tone {
        Tone::Stray
    }

    fn omen(&self, _: &Cast) -> Option<Omen> {
        Some(Omen::new("misses for want of sight, and flails".into()))
    }
}
