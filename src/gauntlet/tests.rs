use super::*;
use crate::ai::Ai;
use crate::model::{Rank, Usage, describe};
use crate::rules::{Ruling, legal};
use crate::skirmish::default_party;

fn at_first_fight(seed: u64) -> Gauntlet {
    let mut gauntlet = Gauntlet::new(seed, &default_party()).unwrap();
    [Choice::Take(0); 2].into_iter().for_each(|choice| gauntlet.choose(choice).unwrap());
    gauntlet
}

/// Wins the fight by decree, with the first heroes left at these hit points.
fn win_with(gauntlet: &mut Gauntlet, hit_points: &[i32]) {
    let mut game = gauntlet.game().unwrap().unwrap();
    let heroes = hit_points.iter().copied().enumerate();
    let monsters = (gauntlet.party.len()..game.fight.cast().sheets.len()).map(|place| (place, 0));
    let mut rulings: Vec<_> = heroes.chain(monsters).collect();
    while game.fight.outcome().is_none() {
        rulings.retain(|&(place, hp)| {
            let hp = hp.max(game.fight.cast().sheets[place].death_threshold());
            game.fight.apply_ruling(Ruling::HitPoints { creature: CreatureId::new(place), hp }).is_err()
        });
        if let Some(ask) = game.fight.question() {
            let order = ask.offer.decline().or_else(|| Ai::new(Level::Quick, 0).decide(&mut game.fight));
            game.fight.give(&order.unwrap()).unwrap();
        }
    }
    gauntlet.follow(&mut game);
}

fn go_to_next_fight(gauntlet: &mut Gauntlet) {
    while gauntlet.choose(Choice::Take(0)).is_ok() {}
}

#[test]
fn a_loss_brings_no_level() {
    let mut gauntlet = at_first_fight(1);
    win_with(&mut gauntlet, &[-99; 4]);
    assert_eq!((gauntlet.is_over(), gauntlet.fights_won(), gauntlet.level()), (true, 0, 1));
}

#[test]
fn a_short_rest_spends_the_surges_that_heal_in_full_and_wakes_a_hero_who_has_none() {
    let mut fighter = Gauntlet::new(0, &default_party()).unwrap().party.remove(0);
    fighter.wounds = 17;
    fighter.take_short_rest();
    assert_eq!((fighter.sheet.surge_value(), fighter.wounds, fighter.surges()), (7, 3, 8));
    (0..8).for_each(|_| fighter.spend_surge());
    fighter.wounds = fighter.sheet.max_hp;
    fighter.take_short_rest();
    assert_eq!(fighter.hp(), 1);
}

#[test]
fn what_a_fight_used_up_is_missing_from_the_next_until_the_extended_rest() {
    let mut gauntlet = at_first_fight(1);
    play_fight(&mut gauntlet, [Level::Quick, Level::Random]).unwrap();
    gauntlet.choose(Choice::Take(0)).unwrap();
    let as_the_fight_begins = |gauntlet: &Gauntlet| {
        let Stage::Pick(encounters) = &gauntlet.stage else { panic!("no fights are on offer") };
        let mut fight = Fight::at_table(&gauntlet.scenario(&encounters[0]), 0, true);
        let board = fight.board();
        let state = |hero| {
            let dailies = board.sheet(hero).powers().filter(|(_, power)| power.usage == Usage::Daily);
            let unused =
                dailies.filter(|&(power, _)| legal::uses_left(&board, hero, power) == Some(1)).count();
            (board.hp(hero), board.health(hero).surges, unused, board.actions(hero).action_points)
        };
        (0..PARTY_SIZE).map(CreatureId::new).map(state).collect::<Vec<_>>()
    };
    let between_fights = |hero: &Hero| {
        (hero.hp(), hero.surges(), hero.dailies().filter(|daily| daily.1).count(), hero.action_points)
    };
    let tired = as_the_fight_begins(&gauntlet);
    assert_eq!(tired, gauntlet.party.iter().map(between_fights).collect::<Vec<_>>());
    assert!(tired.iter().any(|hero| hero.2 == 0) && tired.iter().any(|hero| hero.3 == 0), "{tired:?}");

    gauntlet.choose(Choice::ExtendedRest).unwrap();
    let fresh = gauntlet.party.iter().map(|hero| (hero.sheet.max_hp, hero.sheet.surges, 1, 1));
    assert_eq!(as_the_fight_begins(&gauntlet), fresh.collect::<Vec<_>>());
    gauntlet.party[0].wounds = 5;
    assert!(gauntlet.choose(Choice::ExtendedRest).is_err());
}

#[test]
fn every_second_fight_gives_an_action_point_and_a_fight_allows_only_one() {
    let mut gauntlet = at_first_fight(2);
    for expected in [1, 2, 2, 3] {
        win_with(&mut gauntlet, &[]);
        go_to_next_fight(&mut gauntlet);
        assert_eq!(gauntlet.party[0].action_points, expected);
        assert_eq!(
            gauntlet.game().unwrap().unwrap().fight.board().actions(CreatureId::new(0)).action_points,
            1
        );
    }
}

#[test]
fn the_dead_stay_dead_and_a_recruit_takes_their_seat() {
    let mut gauntlet = at_first_fight(3);
    gauntlet.party[0].seat = Seat::Ai(Level::Deep);
    win_with(&mut gauntlet, &[-99]);
    let Stage::Recruit(recruits) = &gauntlet.stage else { panic!("no recruit is on offer") };
    assert!(recruits.iter().all(|recruit| !default_party().contains(&recruit.sheet.id)));
    go_to_next_fight(&mut gauntlet);
    let (recruit, game) = (&gauntlet.party[3], gauntlet.game().unwrap().unwrap());
    assert_eq!((recruit.sheet.level, game.table.seats[3]), (2, Seat::Ai(Level::Deep)));
    assert!(game.fight.cast().find("fighter").is_err());
    assert!(gauntlet.reports[0].tell().contains("Fighter died."));
}

#[test]
fn a_whole_run_goes_from_level_1_to_a_solo_at_level_5_with_a_new_rule_each_time() {
    let (mut gauntlet, mut levels) = (at_first_fight(4), Vec::new());
    while let Some(game) = gauntlet.game() {
        let scenario = game.unwrap().fight.scenario().clone();
        levels.push(scenario.cast.sheets[0].level);
        assert_eq!(scenario.rules.switches.len(), levels.len());
        assert_eq!(scenario.cast.sheets.iter().any(|sheet| sheet.rank == Rank::Solo), levels.len() == FIGHTS);
        win_with(&mut gauntlet, &[]);
        go_to_next_fight(&mut gauntlet);
    }
    assert_eq!(levels, [1, 2, 2, 3, 4, 4, 5]);
    assert!(gauntlet.is_won() && gauntlet.score() >= 2_800 + 2_000);
}

#[test]
fn a_rule_that_helps_brings_monsters_and_any_other_brings_a_boon() {
    let cards = (0..40).flat_map(|seed| Gauntlet::new(seed, &default_party()).unwrap().deal_cards());
    let cards: Vec<Card> = cards.collect();
    assert!(cards.iter().all(|card| (card.more_monsters > 0) == card.boons.is_empty()));
    let card = |name: &str| cards.iter().find(|card| card.rule.name == name).unwrap();
    assert!(card("player-rolls").more_monsters > 20 && card("initiative-slip").more_monsters == 0);
}

#[test]
fn a_boon_does_what_it_says() {
    let plain = Gauntlet::new(0, &default_party()).unwrap().party.remove(0).sheet;
    let mut sheet = plain.clone();
    Boon::ALL.iter().for_each(|boon| boon.improve(&mut sheet));
    let sword = &sheet.powers[0];
    assert_eq!((sword.attack.unwrap().bonus, describe(&sword.hit)), (9, "1d8+5 damage".into()));
    assert_eq!((sheet.defenses, sheet.max_hp, sheet.surges, sheet.speed), ([20, 18, 15, 14], 35, 12, 6));
    assert_eq!(Gauntlet::new(0, &default_party()).unwrap().party[0].sheet, plain);
}

#[test]
fn a_run_that_is_saved_and_loaded_at_every_step_goes_as_one_that_is_not() {
    let reloaded = |it: &Gauntlet| Gauntlet::unpack(&Envelope::read("run", &it.to_json()).unwrap()).unwrap();
    let mut straight = Gauntlet::new(5, &default_party()).unwrap();
    let mut interrupted = straight.clone();
    while straight.reports.len() < 2 && !straight.is_over() {
        go_to_next_fight(&mut straight);
        play_fight(&mut straight, [Level::Quick; 2]).unwrap();
        while interrupted.choose(Choice::Take(0)).is_ok() {
            interrupted = reloaded(&interrupted);
        }
        while let Some(game) = interrupted.game() {
            let (mut game, mut ai) = (game.unwrap(), Ai::new(Level::Quick, 0));
            for _ in 0..25 {
                ai.decide(&mut game.fight).iter().for_each(|order| game.follow(order).unwrap());
            }
            interrupted.follow(&mut game);
            interrupted = reloaded(&interrupted);
        }
    }
    assert_eq!(interrupted.to_json(), straight.to_json());
}
