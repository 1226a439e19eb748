//! What lasts in the movement phase and in relentless effects can be queried.

use nearmiss::rule::bevy_ecs::prelude::Component;
use nearmiss::rule::{PhasePlace, PhasePlan, RelentlessEffect, RelentlessVictims};
use nearmiss::{CreatureId, Fight};

use crate::table::on;

/// Each creature that has a component, and what `read` makes of it.
fn each<C: Component, T: Ord>(fight: &mut Fight, read: fn(&C) -> T) -> Vec<(T, String)> {
    let (cast, world) = (fight.cast().clone(), fight.world());
    let Some(mut query) = world.try_query::<(&CreatureId, &C)>() else { return Vec::new() };
    let mut found: Vec<_> = query.iter(world).map(|(&id, it)| (read(it), cast[id].id.to_string())).collect();
    found.sort();
    found
}

#[test]
fn monsters_have_a_place_while_the_phase_lasts_and_a_plan_once_they_move() {
    let mut game = on("F...go").rules("movement").start();
    let places = |fight: &mut Fight| each(fight, |place: &PhasePlace| place.0);
    assert_eq!(places(&mut game.fight), [(0, "goblin".into()), (1, "orc".into())]);
    game.then("goblin: move C1");
    game.fight = Fight::restore(&game.fight.save()).unwrap();
    assert_eq!(places(&mut game.fight).len(), 2);
    game.then("orc: pass");
    assert_eq!(places(&mut game.fight), []);
    let plans = each(&mut game.fight, |plan: &PhasePlan| (plan.round, plan.path.clone()));
    assert_eq!(plans, [((1, vec!["D1".parse().unwrap(), "C1".parse().unwrap()]), "goblin".into())]);
}

#[test]
fn a_relentless_effect_knows_its_source_and_its_victims() {
    let stench = "relentless = [{ when = 'turn-start', target = 'adjacent-enemies', damage = '2' }]";
    let mut game = on("F.g").with("goblin", stench).start();
    let [fighter, goblin] = ["fighter", "goblin"].map(|id| game.fight.cast().find(id).unwrap());
    let effects = |fight: &mut Fight| {
        let world = fight.world();
        let mut query = world.try_query::<(&RelentlessEffect, &RelentlessVictims)>().unwrap();
        query.iter(world).map(|(effect, victims)| (effect.source, victims.0.clone())).collect::<Vec<_>>()
    };
    assert_eq!(effects(&mut game.fight), [(goblin, vec![])]);
    assert_eq!(effects(&mut game.then("fighter: move B1").fight), [(goblin, vec![fighter])]);
}
