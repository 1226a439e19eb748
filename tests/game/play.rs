//! Gives orders in a fight that a [table](crate::table) has set up, and checks the results.

use std::collections::BTreeMap;
use std::thread;

use nearmiss::{Fight, Odds};
use serde_json::Value as Json;

/// One more of each of these is scripted than a test asks for, to catch a roll that it did not expect.
pub const SPARE_DICE: [u16; 6] = [4, 6, 8, 10, 12, 20];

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
    pub fn new(fight: Fight, starting_hp: BTreeMap<String, i64>) -> Self {
        Self { fight, starting_hp, speaker: String::new() }
    }

    fn command(&mut self, step: &str) -> nearmiss::Command {
        let (speaker, order) = step.split_once(':').unwrap_or((&self.speaker, step));
        self.speaker = speaker.trim().to_owned();
        format!("{}: {order}", self.speaker).parse().unwrap()
    }

    /// Gives steps separated by semicolons. A step that names no creature is for the previous one.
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

    /// Ends every turn until this creature's next one.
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

    /// One field of every event of a kind so far: `noted("turn.creature", "fighter, orc")`. To check that there was no
    /// such event, use [`never`](Self::never).
    #[track_caller]
    pub fn noted(&mut self, field: &str, values: &str) -> &mut Self {
        let (name, key) = field.split_once('.').unwrap();
        assert!(!values.is_empty(), "an empty list matches any misspelt event: use `never`");
        let value =
            |event: Json| plain(event.get(key).unwrap_or_else(|| panic!("`{name}` has no key `{key}`")));
        let found = self.events().filter(|event| event["event"] == name).map(value);
        assert_eq!(found.collect::<Vec<_>>().join(", "), values, "{field}");
        self
    }

    /// No event of this kind has happened. The name must be in the manual, or be the example rule's `stumble`.
    #[track_caller]
    pub fn never(&mut self, name: &str) -> &mut Self {
        assert!(
            name == "stumble" || documented_events().any(|known| known == name),
            "no event is named `{name}`"
        );
        assert_eq!(self.events().find(|event| event["event"] == name), None);
        self
    }

    /// The net modifier of each attack roll so far, besides the default +5.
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
        let mut found: Vec<_> =
            state["creatures"][id]["conditions"].as_array().unwrap().iter().map(plain).collect();
        found.sort();
        assert_eq!(found.join(" "), conditions, "conditions of {id}");
        self
    }
}

/// The names in the first column of the manual's table of events.
fn documented_events() -> impl Iterator<Item = &'static str> {
    let table =
        include_str!("../../docs/commands.md").lines().skip_while(|line| !line.starts_with("| event |"));
    let first_cells = table.map_while(|row| row.split('|').nth(1));
    first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2))
}

fn plain(value: &Json) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
