//! House rules change the best move. Most of these tests pair a position with its opposite.

use super::*;
use crate::table::on;

#[test]
fn it_does_not_shoot_into_a_friend() {
    for (picture, safe) in [("C.g.R.o..", "orc"), ("..g.R.o.C", "goblin")] {
        let table = armed(on(picture), "ranger goblin orc", "bow")
            .rules("line")
            .being("ranger", "immobilized")
            .first("ranger");
        gives(&table, "", "ranger", &format!("bow on {safe}"));
    }
}

#[test]
fn it_does_not_shoot_where_a_friend_would_catch_the_scatter() {
    for (picture, safe) in [("C...... g..R..o F......", "orc"), ("......C g..R..o ......F", "goblin")] {
        let table = armed(on(picture), "ranger goblin orc", "bow")
            .rules("scatter")
            .being("ranger", "immobilized")
            .first("ranger");
        gives(&table, "", "ranger", &format!("bow on {safe}"));
    }
}

#[test]
fn it_sweeps_toward_the_enemy_first() {
    for (picture, way) in [(".g. RFo", "clockwise"), (".g. oFR", "counterclockwise")] {
        let table =
            on(picture).rules("sweep").options("sweep_stops_on_hit = true").first("fighter").d20(&[2]);
        for played in each_level(&table, "fighter: use sword on goblin", "fighter") {
            played.expect(played.orders == [way]);
        }
    }
}

#[test]
fn it_weighs_a_miss_reaction() {
    for (spiky, meek) in [("goblin", "orc"), ("orc", "goblin")] {
        let table = armed(on("oFg"), "fighter goblin orc", "sword claw")
            .rules("miss-reactions")
            .being("fighter", "immobilized")
            .with(spiky, "miss_reaction = [{ damage = 12 }]")
            .with(meek, "miss_reaction = []");
        gives(&table, "", "fighter", &format!("sword on {meek}"));
    }
}

#[test]
fn it_uses_an_opening() {
    let table = armed(on("Fg"), "fighter", "sword").rules("openings").first("goblin").d20(&[2]);
    gives(&table, "goblin: use claw on fighter", "fighter", "sword on goblin");
}

#[test]
fn it_aims_for_the_head_only_where_that_can_work() {
    let table =
        armed(on("Fg"), "fighter", "sword").rules("overkill").with("goblin", "hp = 60, anatomy = ['head']");
    gives(&table, "", "fighter", "aiming behead");
    never_gives(&table.clone().options("overkill_needs_bloodied = true"), "", "fighter", "aiming behead");
    gives(
        &table.options("overkill_needs_bloodied = true").with("goblin", "wounds = 30"),
        "",
        "fighter",
        "aiming behead",
    );
}

#[test]
fn it_does_not_pay_a_penalty_to_aim_at_what_any_hit_kills() {
    let table = armed(on("Fg"), "fighter", "sword").rules("overkill").options("aim_penalty = 2");
    let table = table.with("goblin", "hp = 60, anatomy = ['head']");
    gives(&table, "", "fighter", "aiming");
    never_gives(&table.with("goblin", "wounds = 55"), "", "fighter", "aiming");
}

#[test]
fn it_counters_a_weak_attack_and_defends_against_a_deadly_one() {
    let table =
        armed(on("Fg"), "fighter", "sword").rules("player-rolls").first("goblin").with("goblin", "hp = 99");
    let claw = "goblin: use claw on fighter";
    gives(&table.clone().power("goblin", "claw", "damage = 1"), claw, "fighter", "counter sword");
    gives(&table.power("goblin", "claw", "damage = 35"), claw, "fighter", "defend");
}

#[test]
fn it_defends_in_the_way_most_likely_to_work() {
    let table = armed(on("F.g"), "fighter", "sword").rules("player-rolls").first("goblin");
    let shot = "goblin: use bow on fighter";
    gives(
        &table.clone().power("goblin", "bow", "defend = { reflex = -4 }"),
        shot,
        "fighter",
        "defend reflex",
    );
    gives(&table.power("goblin", "bow", "defend = { reflex = 4 }"), shot, "fighter", "defend ac");
}

fn seized(captor: &str) -> (Table, String) {
    let table = armed(on("gRo .F. ... ..."), "fighter goblin orc", "sword claw")
        .rules("ongoing")
        .first(&format!("{captor} fighter"))
        .with(captor, "relentless = [{ when = 'turn-start', target = 'grabbed', damage = 1 }]")
        .d20(&[19]);
    (table, format!("{captor}: use grab on ranger; {captor}: end"))
}

#[test]
fn it_goes_for_whoever_has_hold_of_a_friend() {
    for captor in ["goblin", "orc"] {
        let (table, steps) = seized(captor);
        gives(&table, &steps, "fighter", &format!("on {captor}"));
    }
}

#[test]
fn it_shoves_a_captor_off_a_friend() {
    let table = armed(on(".R... .Fg.. ....."), "fighter goblin", "claw")
        .first("goblin fighter")
        .rules("ongoing")
        .with("goblin", "relentless = [{ when = 'turn-start', target = 'grabbed', damage = 4 }]")
        .being("fighter", "immobilized")
        .attack("fighter", "shove", "hit = ['1', 'push 2']")
        .d20(&[19, 19]);
    for played in each_level(&table, "goblin: use grab on ranger; goblin: end", "fighter") {
        played.expect(played.fight.log().any(|line| line == "Ranger is no longer grabbed."));
    }
}

#[test]
fn in_the_movement_phase_it_leaves_a_friend_the_only_square_that_the_friend_can_reach() {
    // The orc can get to only one square beside the fighter, and that is also the nearest for the goblin.
    for picture in ["go.F. ##...", ".F.og ...##"] {
        let table = armed(on(picture), "goblin orc", "claw").rules("movement").first("goblin orc");
        let table = table.with("orc", "speed = 1").without("fighter", "sword");
        for mut played in each_level(&table, "", "goblin") {
            let (square, is_adjacent) = (played.square("goblin"), played.distance("goblin", "fighter") == 1);
            played.expect(is_adjacent && square != "C1");
        }
    }
}

#[test]
fn in_the_movement_phase_it_takes_the_side_that_a_friend_can_then_flank_from() {
    let table =
        armed(on("o..F... ....... ...g..."), "goblin orc", "claw").rules("movement").first("goblin orc");
    let table = table.with("orc", "speed = 2").being("fighter", "immobilized").without("fighter", "sword");
    for mut played in each_level(&table, "", "goblin") {
        let square = played.square("goblin");
        played.expect(square == "E1");
    }
}

#[test]
fn it_stands_clear_of_a_drunk_wizard() {
    let table =
        armed(on("RW.......g .......... .......... .........."), "ranger goblin", "bow").rules("miscasts");
    let table = table.first("ranger").being("wizard", "drunk");
    for mut played in each_level(&table, "", "ranger") {
        let is_clear = played.distance("ranger", "wizard") > 2;
        played.expect(is_clear && played.gave("use bow"));
    }
    let mut at_ease = each_level(&table.rules("classic"), "", "ranger").next().unwrap();
    assert_eq!(at_ease.distance("ranger", "wizard"), 1);
}

#[test]
fn under_movement_a_monster_does_not_spend_a_free_shift_on_leaving_its_reach() {
    let table = armed(on("..Fg.... ...R.... ........"), "goblin", "claw").rules("movement,miss-reactions");
    let table =
        table.with("goblin", "miss_reaction = [{ do = [{ to = 'user', do = ['shift 2'] }] }]").d20(&[2]);
    for mut played in
        each_level(&table.first("fighter goblin"), "goblin: pass;fighter: use sword on goblin", "goblin")
    {
        let is_in_reach =
            played.distance("goblin", "fighter") == 1 || played.distance("goblin", "ranger") == 1;
        played.expect(is_in_reach);
    }
}

#[test]
fn a_hero_with_nothing_else_to_do_rerolls_a_low_initiative() {
    let table =
        armed(on("F..........g"), "fighter", "sword").rules("movement").being("fighter", "immobilized");
    let idle = "goblin: pass;goblin: end";
    gives(&table.first("goblin fighter"), idle, "fighter", "reroll-initiative");
}

#[test]
fn under_unseen_a_lurker_steps_into_the_dark_and_hides_before_it_shoots() {
    let table =
        armed(on("F......g%"), "goblin", "bow").rules("movement,unseen").with("goblin", "role = 'lurker'");
    let table = table.first("goblin").d20(&[20]);
    gives(&table, "", "goblin", "move I1");
    for played in each_level(&table, "goblin: move I1", "goblin") {
        played.expect(played.orders.starts_with(&["hide", "use bow on fighter"].map(String::from)));
    }
}

#[test]
fn a_ghoul_knocks_its_victim_down_before_it_bites() {
    let text = "map = '..'\ncreature = [{ id = 'hero', is = 'fighter', at = 'A1' }, { id = 'ghoul', is = 'ghoul', at = 'B1' }]\n\
                script = { initiative = { ghoul = 2, hero = 1 } }";
    let mut fight = Fight::new(&nearmiss::Scenario::from_toml("ghoul", text).unwrap(), 0);
    for level in LEVELS {
        assert_eq!(Ai::new(level, 0).decide(&mut fight).unwrap().to_string(), "use bowl-over on hero");
    }
}
