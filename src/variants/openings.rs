//! A monster's miss gives the heroes who threaten it a standard action.

use super::common::*;

pub const OPENINGS: HouseRule = HouseRule::new("openings", plugin)
    .summary("When a monster misses, heroes within reach of it may act at once.")
    .source(SourceText::CombatModules)
    .needs(has_heroes_against_monsters, "heroes against monsters")
    .fires_on::<OpeningGiven>();

fn plugin(app: &mut App) {
    require(app, opening_plugin).add_handler(Stage::Follow, offer_openings_on_a_miss);
}

fn offer_openings_on_a_miss(mut step: Step<RollsDone>, board: Board) {
    let attack = step.attack();
    let monster = attack.user;
    if attack.all_missed && attack.fate != Fate::Void && attack.secondary.is_none() && !board.is_hero(monster)
    {
        for hero in board.enemies(monster).filter(|&enemy| board.is_hero(enemy)) {
            OfferOpening { hero, monster, needs_threat: true }.queue(&mut step, &board);
        }
    }
}
