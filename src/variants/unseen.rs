//! An attack that a hero does not see coming bypasses hit points.

use super::common::*;

pub const UNSEEN: HouseRule = HouseRule::new("unseen", plugin)
    .summary("A hit from hiding wounds a hero or drops them, whatever their hit points.")
    .source(SourceText::CombatModules)
    .needs(has_heroes_against_monsters, "heroes against monsters")
    .fires_on::<StruckUnseen>();

fn plugin(app: &mut App) {
    require(app, wounds_plugin).add_handler(Stage::Adjust, wound_the_unaware).add_fact::<StruckUnseen>();
}

fn wound_the_unaware(mut step: Step<Affect>, board: Board) {
    let (monster, hero) = (step.origin.user, step.target);
    let unseen = step.origin.cause.is_hit()
        && is_monster_on_hero(&board, monster, hero)
        && is_unaware(&board, hero, monster);
    // A grab or a bull rush does not count.
    let blow = step.origin.power.map(|power| &board.sheet(monster)[power]).filter(|power| !power.common);
    let Some(power) = blow.filter(|_| unseen && !board.is_dead(hero)) else { return };
    step.origin.rolling = Rolling::Bypassed;
    step.note(StruckUnseen { monster, hero });
    match &power.wound {
        Some(wound) => inflict_wound(step.flow(), monster, hero, wound),
        None => step.then(Fell { creature: hero, keeps_temporary: true }),
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct StruckUnseen {
    pub monster: CreatureId,
    pub hero: CreatureId,
}

impl Fact for StruckUnseen {
    const NAME: &'static str = "unseen";

    fn tell(&self, cast: &Cast) -> Option<String> {
        Some(format!("{} never saw it coming.", cast.name(self.hero)))
    }

    fn tone(&self) -> Tone {
        Tone::Stray
    }

    fn secrecy(&self) -> Secrecy {
        Secrecy::Public
    }
}
