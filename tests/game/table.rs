//! A fight on a tiny map, with every die and every order written out.
//!
//! A letter on the map is a creature: capitals are heroes and the rest monsters. Each has 30 hit points, defenses
//! of 15 and three attacks at +5, so a 10 just hits: `sword` (6) or `claw` (4), `bow` (7) and the spell `bolt`
//! (8). Heroes go first, then monsters, each in reading order.

use std::{collections::BTreeMap, thread};

use nearmiss::{Fight, Odds, Scenario};
use serde_json::Value as Json;
use toml::{Table as Keys, Value};

const NAMES: [&str; 10] =
    ["Fighter", "Ranger", "Cleric", "Wizard", "goblin", "orc", "kobold", "zombie", "imp", "troll"];
/// One more of each of these is scripted than a test asks for, to catch a roll that it did not expect.
const SPARE_DICE: [u16; 6] = [4, 6, 8, 10, 12, 20];

/// Keys and values as they stand between the braces of a TOML table.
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

/// Rows are parted by spaces. The `t` is the top-left square of a large troll.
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
        let start = |creature: &Keys| {
            let number = |key| creature.get(key).and_then(Value::as_integer).unwrap_or(0);
            let minion = creature.get("rank").and_then(Value::as_str) == Some("minion");
            (creature["id"].as_str().unwrap().to_owned(), if minion { 1 } else { number("hp") - number("wounds") })
        };
        let starting_hp = self.creatures.iter().map(start).collect();
        let scenario = SPARE_DICE.iter().fold(self, |table, &sides| table.dice(sides, &[2])).scenario();
        let fight = Fight::new(&scenario, 0);
        Game { fight, starting_hp, speaker: String::new() }
    }

    pub fn play(self, steps: &str) -> Game {
        let mut game = self.start();
        game.then(steps);
        game
    }
}

/// A fight in progress. When it is dropped, exactly the scripted dice must have been rolled.
pub struct Game {
    pub fight: Fight,
    starting_hp: BTreeMap<String, i64>,
    speaker: String,
}

impl Drop for Game {
    fn drop(&mut self) {
        let left = self.fight.state()["unused_dice"].as_i64().unwrap() - SPARE_DICE.len() as i64;
        if thread::panicking() || left != 0 {
            self.fight.log().for_each(|line| eprintln!("{line}"));
        }
        assert!(left == 0 || thread::panicking(), "{left} more dice were scripted than rolled");
    }
}

impl Game {
    fn command(&mut self, step: &str) -> nearmiss::Command {
        let (speaker, order) = step.split_once(':').unwrap_or((&self.speaker, step));
        self.speaker = speaker.trim().to_owned();
        format!("{}: {order}", self.speaker).parse().unwrap()
    }

    /// Gives steps parted by semicolons. One that names nobody is from whoever gave the last.
    #[track_caller]
    pub fn then(&mut self, steps: &str) -> &mut Self {
        for step in steps.split(';') {
            let command = self.command(step);
            if let Err(illegal) = self.fight.obey(&command) {
                panic!("{illegal}");
            }
        }
        self
    }

    /// Ends this turn, and every other until that creature's next.
    #[track_caller]
    pub fn until(&mut self, id: &str) -> &mut Self {
        loop {
            let asked = self.waiting();
            self.then(&asked.replace(": turn", ": end").replace(": movement-phase", ": pass"));
            if self.waiting() == format!("{id}: turn") {
                self.speaker = id.to_owned();
                return self;
            }
        }
    }

    /// The step is refused, for a reason with these words in it, and changes nothing.
    #[track_caller]
    pub fn refuses(&mut self, step: &str, why: &str) -> &mut Self {
        let (command, before) = (self.command(step), self.fight.save());
        let illegal = self.fight.obey(&command).expect_err("the order was accepted").to_string();
        assert!(illegal.contains(why), "{illegal}");
        assert!(self.fight.save() == before, "the refused order changed the fight");
        self
    }

    pub fn odds(&mut self, step: &str) -> Odds {
        let command = self.command(step);
        self.fight.odds(&command).unwrap()
    }

    pub fn events(&self) -> impl Iterator<Item = Json> {
        self.fight.journal().iter().map(|entry| entry.to_json(self.fight.cast()))
    }

    fn waiting(&self) -> String {
        let ask = self.fight.question();
        ask.map_or("nobody".into(), |ask| format!("{}: {}", self.fight.cast()[ask.creature].id, ask.topic))
    }

    /// Who is asked what: `orc: turn`, or `nobody`.
    #[track_caller]
    pub fn asks(&mut self, question: &str) -> &mut Self {
        assert_eq!(self.waiting(), question);
        self
    }

    /// Every attack roll, defense roll, scatter and miscast so far.
    #[track_caller]
    pub fn rolled(&mut self, rolls: &str) -> &mut Self {
        let tell = |event: Json| {
            let [attacker, target, defender, outcome, roll] =
                ["attacker", "target", "defender", "outcome", "roll"].map(|key| plain(&event[key]));
            Some(match event["event"].as_str()? {
                "attack_roll" if event["stray"] == true => format!("stray>{target} {outcome}"),
                "attack_roll" => format!("{attacker}>{target} {outcome}"),
                "defense_roll" => format!("{defender} {outcome}"),
                name @ ("scatter" | "miscast") => format!("{name} {roll}"),
                _ => return None,
            })
        };
        assert_eq!(self.events().filter_map(tell).collect::<Vec<_>>().join(", "), rolls);
        self
    }

    /// One field of every event of a kind so far: `noted("turn.creature", "fighter, orc")`.
    #[track_caller]
    pub fn noted(&mut self, field: &str, values: &str) -> &mut Self {
        let (name, key) = field.split_once('.').unwrap();
        let found = self.events().filter(|event| event["event"] == name).map(|event| plain(&event[key]));
        assert_eq!(found.collect::<Vec<_>>().join(", "), values, "{field}");
        self
    }

    /// What each attack roll so far gained or lost, beside the die and the usual +5.
    #[track_caller]
    pub fn modifiers(&mut self, expected: &[i64]) -> &mut Self {
        let rolls = self.events().filter(|event| event["event"] == "attack_roll");
        let net = rolls.map(|roll| roll["total"].as_i64().unwrap() - roll["natural"].as_i64().unwrap() - 5);
        assert_eq!(net.collect::<Vec<_>>(), expected);
        self
    }

    /// Everyone whose hit points have changed, in alphabetical order: `goblin dead, orc 23`.
    #[track_caller]
    pub fn hp(&mut self, expected: &str) -> &mut Self {
        let state = self.fight.state();
        let changed = self.starting_hp.iter().filter_map(|(id, &start)| match &state["creatures"][id] {
            now if now["dead"] == true => Some(format!("{id} dead")),
            now => (now["hp"] != start).then(|| format!("{id} {}", now["hp"])),
        });
        assert_eq!(changed.collect::<Vec<_>>().join(", "), expected);
        self
    }

    /// One key of a creature's state.
    #[track_caller]
    pub fn shows(&mut self, id: &str, key: &str, value: &str) -> &mut Self {
        assert_eq!(plain(&self.fight.state()["creatures"][id][key]), value, "{key} of {id}");
        self
    }

    #[track_caller]
    pub fn at(&mut self, id: &str, square: &str) -> &mut Self {
        self.shows(id, "at", square)
    }

    /// All of a creature's conditions, in alphabetical order.
    #[track_caller]
    pub fn is(&mut self, id: &str, conditions: &str) -> &mut Self {
        let state = self.fight.state();
        let mut held: Vec<_> = state["creatures"][id]["conditions"].as_array().unwrap().iter().map(plain).collect();
        held.sort();
        assert_eq!(held.join(" "), conditions, "conditions of {id}");
        self
    }
}

fn plain(value: &Json) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
