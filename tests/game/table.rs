//! A fight on a tiny map, with every die and every order written out.
//!
//! A letter on the map is a creature: capitals are heroes and the rest monsters. Each has 30 hit points, defenses
//! of 15 and three attacks at +5, so a 10 just hits: `sword` (6) or `claw` (4), `bow` (7) and the spell `bolt`
//! (8). Heroes go first, then monsters, each in reading order.

use std::collections::BTreeMap;

use nearmiss::{Fight, Scenario};
use toml::{Table as Keys, Value};

pub use crate::play::Game;
use crate::play::SPARE_DICE;

const NAMES: [&str; 10] =
    ["Fighter", "Ranger", "Cleric", "Wizard", "goblin", "orc", "kobold", "zombie", "imp", "troll"];

/// Parses the contents of an inline TOML table.
fn keys(text: &str) -> Keys {
    let table: Value = format!("{{ {text} }}").parse().unwrap_or_else(|error| panic!("{error}"));
    table.try_into().unwrap()
}

/// A scenario being laid out.
#[derive(Clone)]
pub struct Table {
    file: Keys,
    /// In initiative order.
    creatures: Vec<Keys>,
    dice: BTreeMap<u16, Vec<u16>>,
}

/// Rows are separated by spaces. The `t` is the top-left square of a large troll.
pub fn on(picture: &str) -> Table {
    let mut table = Table { file: Keys::new(), creatures: Vec::new(), dice: BTreeMap::new() };
    for (row, squares) in (1..).zip(picture.split_whitespace()) {
        for (column, letter) in ('A'..).zip(squares.chars()).filter(|square| square.1.is_alphabetic()) {
            let id = NAMES.iter().find(|name| name.starts_with(letter)).unwrap().to_lowercase();
            let (kind, melee, damage) =
                if letter.is_uppercase() { ("hero", "sword", 6) } else { ("monster", "claw", 4) };
            let size = if letter == 't' { "large" } else { "medium" };
            table.creatures.push(keys(&format!(
                "id = '{id}', kind = '{kind}', at = '{column}{row}', size = '{size}', hp = 30, ac = 15, power = []"
            )));
            table = table
                .attack(&id, melee, &format!("basic = true, keywords = ['slashing'], damage = {damage}"))
                .attack(&id, "bow", "range = 'ranged 10/20', keywords = ['piercing'], damage = 7")
                .attack(&id, "bolt", "range = 'ranged 10', keywords = ['spell'], damage = 8");
        }
    }
    table.creatures.sort_by_key(|creature| creature["kind"].as_str() != Some("hero"));
    let map = picture.split_whitespace().collect::<Vec<_>>().join("\n").replace(char::is_alphabetic, ".");
    table.file.insert("map".into(), map.into());
    table
}

impl Table {
    fn place(&self, id: &str) -> usize {
        let place = self.creatures.iter().position(|creature| creature["id"].as_str() == Some(id));
        place.unwrap_or_else(|| panic!("{id} is not on the map"))
    }

    /// A preset or a comma list of switches.
    pub fn rules(self, rules: &str) -> Self {
        self.file(&format!("rules = '{rules}'"))
    }

    pub fn options(self, options: &str) -> Self {
        self.file(&format!("options = {{ {options} }}"))
    }

    /// Sets keys of the scenario itself.
    pub fn file(mut self, text: &str) -> Self {
        self.file.extend(keys(text));
        self
    }

    /// Sets keys of a creature.
    pub fn with(mut self, id: &str, text: &str) -> Self {
        let place = self.place(id);
        self.creatures[place].extend(keys(text));
        self
    }

    /// Starts a creature with these conditions.
    pub fn being(self, id: &str, conditions: &str) -> Self {
        self.with(id, &format!("conditions = {:?}", conditions.split(' ').collect::<Vec<_>>()))
    }

    /// Gives a creature a power, or sets keys of one that it has.
    pub fn power(mut self, id: &str, power: &str, text: &str) -> Self {
        let place = self.place(id);
        let powers = self.creatures[place]["power"].as_array_mut().unwrap();
        match powers.iter_mut().find(|own| own["id"].as_str() == Some(power)) {
            Some(own) => own.as_table_mut().unwrap().extend(keys(text)),
            None => powers.push(keys(&format!("id = '{power}', {text}")).into()),
        }
        self
    }

    /// Takes a power away from a creature, if it has it.
    pub fn without(mut self, id: &str, power: &str) -> Self {
        let place = self.place(id);
        self.creatures[place]["power"]
            .as_array_mut()
            .unwrap()
            .retain(|own| own["id"].as_str() != Some(power));
        self
    }

    /// A new power that is a melee attack at +5 against AC, unless it says otherwise.
    pub fn attack(self, id: &str, power: &str, text: &str) -> Self {
        self.power(id, power, "range = 'melee 1', attack = '+5 vs AC'").power(id, power, text)
    }

    /// Puts these at the head of the initiative order. The first has 20, the next 19, and so on.
    pub fn first(mut self, ids: &str) -> Self {
        for id in ids.split(' ').rev() {
            let creature = self.creatures.remove(self.place(id));
            self.creatures.insert(0, creature);
        }
        self
    }

    pub fn dice(mut self, sides: u16, faces: &[u16]) -> Self {
        self.dice.entry(sides).or_default().extend(faces);
        self
    }

    pub fn d20(self, faces: &[u16]) -> Self {
        self.dice(20, faces)
    }

    /// The scenario's text. A `script` key of the test's own decides who rolls for initiative.
    pub fn text(&self) -> String {
        let mut file = self.file.clone();
        let ids = self.creatures.iter().map(|creature| creature["id"].as_str().unwrap().to_owned());
        let initiative: Keys = ids.zip((0..=20).rev().map(Value::from)).collect();
        let dice: Keys = (self.dice.iter().map(|(sides, faces)| (format!("d{sides}"), faces.clone())))
            .map(|(die, faces)| (die, faces.into_iter().map(i64::from).collect::<Vec<_>>().into()))
            .collect();
        let script = file.entry("script").or_insert(Keys::new().into()).as_table_mut().unwrap();
        script.entry("initiative").or_insert(initiative.into());
        script.insert("dice".into(), dice.into());
        file.insert("creature".into(), self.creatures.clone().into());
        file.to_string()
    }

    pub fn scenario(&self) -> Scenario {
        Scenario::from_toml("table", &self.text()).unwrap_or_else(|error| panic!("{error}"))
    }

    /// Plays up to the first question.
    pub fn start(self) -> Game {
        self.start_with(|scenario| Fight::new(&scenario, 0))
    }

    /// The same, but `begin` creates the fight.
    pub fn start_with(self, begin: impl FnOnce(Scenario) -> Fight) -> Game {
        let start = |creature: &Keys| {
            let number = |key| creature.get(key).and_then(Value::as_integer).unwrap_or(0);
            let minion = creature.get("rank").and_then(Value::as_str) == Some("minion");
            (
                creature["id"].as_str().unwrap().to_owned(),
                if minion { 1 } else { number("hp") - number("wounds") },
            )
        };
        let starting_hp = self.creatures.iter().map(start).collect();
        let scenario = SPARE_DICE.iter().fold(self, |table, &sides| table.dice(sides, &[2])).scenario();
        Game::new(begin(scenario), starting_hp)
    }

    pub fn play(self, steps: &str) -> Game {
        let mut game = self.start();
        game.then(steps);
        game
    }
}
