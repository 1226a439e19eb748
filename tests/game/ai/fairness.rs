//! The AI sees neither hidden creatures nor future dice.

use super::*;
use crate::table::on;

fn first_order(table: &Table, level: Level, seed: u64) -> String {
    Ai::new(level, 0).decide(&mut Fight::new(&table.scenario(), seed)).unwrap().to_string()
}

fn skirmish() -> Table {
    on("R.......g F........ ........o ......... ......k..")
        .rules("line,scatter,sweep")
        .with("kobold", "hp = 1")
}

#[test]
fn where_a_hidden_enemy_stands_makes_no_difference() {
    for level in LEVELS {
        let with_kobold = |square, conditions| {
            let table = skirmish().with("kobold", &format!("at = '{square}', conditions = [{conditions}]"));
            first_order(&table, level, 0)
        };
        let squares = ["G5", "E1", "B2", "H2", "I2"];
        let [unseen, seen] =
            ["'hidden'", ""].map(|conditions| squares.map(|square| with_kobold(square, conditions)));
        assert!(unseen.iter().all(|order| *order == unseen[0]), "{level:?} gave {unseen:?}");
        assert!(seen.iter().any(|order| *order != seen[0]), "in plain sight it should matter");
    }
}

#[test]
fn the_dice_to_come_make_no_difference() {
    for level in LEVELS {
        let orders = [(1, 1), (20, 2), (11, 3)]
            .map(|(face, seed)| first_order(&skirmish().d20(&[face; 40]), level, seed));
        assert!(orders.iter().all(|order| *order == orders[0]), "{level:?} gave {orders:?}");
    }
}

#[test]
fn thinking_changes_nothing() {
    for level in LEVELS {
        let mut fight = Fight::new(&skirmish().being("orc", "hidden").scenario(), 0);
        let before = fight.save();
        Ai::new(level, 0).decide(&mut fight).unwrap();
        assert!(fight.save() == before, "{level:?}");
    }
}
