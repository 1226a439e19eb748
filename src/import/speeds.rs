//! A creature's speeds. The game has one, and a creature either flies or does not.

use super::block::Entry;
use super::no_effect::{MOVEMENT, NAMED_TERRAIN};
use super::pattern;
use crate::model::{Bonus, Criterion, Manner, Party, Standing, Stat, Status, tidy};

#[derive(Debug, Default)]
pub struct Speeds {
    pub land: Option<i32>,
    /// Such as "earth walk".
    pub details: String,
    pub others: Vec<Speed>,
}

#[derive(Debug)]
pub struct Speed {
    /// Such as "fly" or "swim".
    pub mode: String,
    pub squares: i32,
    pub details: String,
}

impl Speed {
    fn is_plain_teleport(&self) -> bool {
        self.mode == "teleport" && self.details.is_empty() && self.squares > 0
    }

    /// Whether it needs walls to climb, deep water or a journey, none of which a board has.
    fn is_for_elsewhere(&self) -> bool {
        ["climb", "swim", "overland flight"].contains(&&*self.mode)
    }
}

fn no_effect_of(detail: &str) -> Option<&'static str> {
    let travel = pattern!(r"^(spider climb|overland flight \d+)$").is_match(detail).then_some(MOVEMENT);
    travel.or(pattern!("^(earth|forest|ice|swamp) walk$").is_match(detail).then_some(NAMED_TERRAIN))
}

impl Speeds {
    /// Its fly speed, if it can fly whenever it likes.
    pub fn fly(&self) -> Option<i32> {
        let is_free =
            pattern!(r"^(hover|clumsy|(maximum )?altitude( limit)? \d+|overland flight \d+|[,; ])*$");
        self.others.iter().find(|it| it.mode == "fly" && is_free.is_match(&it.details)).map(|it| it.squares)
    }

    /// Its fly speed, if that is the one played. A creature that walks faster than it flies only walks.
    pub fn flight(&self) -> Option<i32> {
        self.fly().filter(|&fly| fly >= self.land.unwrap_or(0))
    }

    /// A teleport speed is a move action of its own.
    pub fn teleport(&self) -> Option<Entry> {
        let squares = self.others.iter().find(|it| it.is_plain_teleport())?.squares;
        let body = format!("Effect: It teleports {squares} squares.");
        Some(Entry { name: "Teleport".into(), terms: "move; at-will".into(), body, ..Entry::default() })
    }

    pub fn played(&self) -> Option<i32> {
        let best = self.others.iter().filter(|it| it.mode != "overland flight").map(|it| it.squares).max();
        self.flight().or(self.land.filter(|&land| land > 0)).or(best).or(self.land)
    }

    fn details(&self) -> impl Iterator<Item = &str> {
        let of_flight = self.others.iter().filter(|it| it.mode == "fly").map(|it| &it.details);
        [&self.details]
            .into_iter()
            .chain(of_flight)
            .flat_map(|it| it.split([',', ';']))
            .map(str::trim)
            .filter(|it| !it.is_empty())
    }

    /// "8 while charging"
    fn bonus(&self, detail: &str) -> Option<Status> {
        let found = pattern!(r"^(\d{1,2}) (?:(?:while|when) (?:(charging)|bloodied)|in ([a-z]+) form)$")
            .captures(detail)?;
        let by = found[1].parse::<i32>().ok()? - self.land.filter(|_| self.flight().is_none())?;
        let test = match (found.get(2), found.get(3)) {
            (Some(_), _) => Manner::Charge.into(),
            (_, Some(form)) => Criterion::InForm(tidy(form.as_str()).parse().ok()?).of(Party::User),
            _ => Criterion::from(Standing::Bloodied).of(Party::User),
        };
        Status::Bonus(Bonus { by, stat: Stat::Speed, kind: None }).only_while(&test)
    }

    pub fn bonuses(&self) -> impl Iterator<Item = Status> {
        self.details().filter_map(|detail| self.bonus(detail))
    }

    /// The parts that cannot matter, each after its kind.
    pub fn no_effect(&self) -> Vec<String> {
        let modes = self
            .others
            .iter()
            .filter(|it| it.is_for_elsewhere())
            .map(|it| format!("{MOVEMENT}: {} {}", it.mode, it.squares));
        modes
            .chain(self.details().filter_map(|detail| Some(format!("{}: {detail}", no_effect_of(detail)?))))
            .collect()
    }

    /// The whole Speed line, if it says more than is played.
    pub fn unplayed(&self) -> Option<String> {
        let is_played = |it: &Speed| {
            it.is_for_elsewhere() || it.is_plain_teleport() || (it.mode == "fly" && self.flight().is_some())
        };
        let is_known =
            |detail| detail == "hover" || self.bonus(detail).is_some() || no_effect_of(detail).is_some();
        if self.details().all(is_known) && self.others.iter().all(is_played) {
            return None;
        }
        let with = |speed: String, details: &str| {
            if details.is_empty() { speed } else { format!("{speed} ({details})") }
        };
        let land = with(self.land.unwrap_or(0).to_string(), &self.details);
        let others = self.others.iter().map(|it| with(format!("{} {}", it.mode, it.squares), &it.details));
        Some(format!("Speed {}", [land].into_iter().chain(others).collect::<Vec<_>>().join(", ")))
    }

    pub fn assumed(&self) -> Option<String> {
        let speed = self.played().filter(|&speed| Some(speed) != self.land)?;
        let why = if self.flight().is_some() { "it always flies" } else { "it has no land speed" };
        Some(format!("speed {speed}, since {why}"))
    }
}
