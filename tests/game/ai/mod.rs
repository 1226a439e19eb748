//! What the AI does in small positions. Each test holds for every level above `random`.

mod fairness;
mod goals;
mod house_rules;
mod ladder;
mod powers;
mod tactics;

use nearmiss::{Ai, Fight, Level};

use crate::table::Table;

const LEVELS: [Level; 3] = [Level::Quick, Level::Smart, Level::Deep];

/// Removes the default attacks that are not in `kept` from these creatures.
fn armed(table: Table, ids: &str, kept: &str) -> Table {
    let strip = |table: Table, id| {
        let lost = ["sword", "claw", "bow", "bolt"]
            .into_iter()
            .filter(|power| !kept.split(' ').any(|own| own == *power));
        lost.fold(table, |table, power| table.without(id, power))
    };
    ids.split(' ').fold(table, strip)
}

/// One level's play of a position.
struct Played {
    level: Level,
    orders: Vec<String>,
    fight: Fight,
}

/// Plays `steps`, then lets each level give orders for as long as `id` is asked.
fn each_level(table: &Table, steps: &str, id: &str) -> impl Iterator<Item = Played> {
    let scenario = table.scenario();
    LEVELS.into_iter().map(move |level| {
        let (mut fight, mut ai, mut orders) = (Fight::new(&scenario, 0), Ai::new(level, 0), Vec::new());
        steps.split_terminator(';').for_each(|step| fight.obey(&step.parse().unwrap()).unwrap());
        let creature = fight.cast().find(id).unwrap();
        let topic = fight.question().unwrap().topic.clone();
        assert_eq!(fight.question().unwrap().creature, creature, "{id} is not asked");
        while fight.question().is_some_and(|ask| ask.creature == creature) {
            let order = ai.decide(&mut fight).unwrap();
            fight.give(&order).unwrap();
            orders.push(order.to_string());
            if orders.last().is_some_and(|order| order == "end") || !["turn", "opening"].contains(&&*topic) {
                break;
            }
        }
        Played { level, orders, fight }
    })
}

impl Played {
    fn gave(&self, words: &str) -> bool {
        self.orders.iter().any(|order| order.contains(words))
    }

    #[track_caller]
    fn expect(&self, holds: bool) {
        assert!(holds, "{:?} gave {:?}", self.level, self.orders);
    }

    fn distance(&mut self, a: &str, b: &str) -> u32 {
        let [a, b] = [a, b].map(|id| self.fight.cast().find(id).unwrap());
        self.fight.board().distance(a, b)
    }

    fn square(&mut self, id: &str) -> String {
        self.fight.state()["creatures"][id]["at"].as_str().unwrap().to_owned()
    }
}

/// Every level gives an order with these words in it.
#[track_caller]
fn gives(table: &Table, steps: &str, id: &str, words: &str) {
    for played in each_level(table, steps, id) {
        played.expect(played.gave(words));
    }
}

#[track_caller]
fn never_gives(table: &Table, steps: &str, id: &str, words: &str) {
    for played in each_level(table, steps, id) {
        played.expect(!played.gave(words));
    }
}
