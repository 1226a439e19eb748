//! Wounds: injuries that ignore hit points.

use crate::rules::prelude::*;

pub fn wounds_plugin(app: &mut App) {
    app.add_fact::<Wounded>();
}

pub fn inflict_wound(flow: &mut Flow, attacker: CreatureId, creature: CreatureId, wound: &Wound) {
    flow.note(Wounded { attacker, creature, wound: wound.name.clone() });
    flow.then(Affect::new(Origin::of(attacker, Cause::Wound), creature, wound.effects.clone()));
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Wounded {
    pub attacker: CreatureId,
    pub creature: CreatureId,
    pub wound: Label,
}

impl Fact for Wounded {
    const NAME: &'static str = "wound";

    fn tell(&self, cast: &Cast) -> Option<String> {
        Some(format!("{} leaves {} {}!", cast.name(self.attacker), cast.name(self.creature), self.wound))
    }

    fn tone(&self) -> Tone {
        Tone::Stray
    }

    fn omen(&self, cast: &Cast) -> Option<Omen> {
        Some(Omen::new(format!("leaves {} {}", cast.name(self.creature), self.wound)))
    }
}
