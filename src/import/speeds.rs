//! A creature's speeds. The game has one, and a creature either flies or does not.

use super::pattern;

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

    pub fn played(&self) -> Option<i32> {
        let best = self.others.iter().filter(|it| it.mode != "overland flight").map(|it| it.squares).max();
        self.flight().or(self.land.filter(|&land| land > 0)).or(best).or(self.land)
    }

    /// The whole Speed line, if it says more than is played.
    pub fn unplayed(&self) -> Option<String> {
        let is_played =
            |it: &Speed| it.mode == "fly" && self.flight().is_some() && ["", "hover"].contains(&&*it.details);
        if self.details.is_empty() && self.others.iter().all(is_played) {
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
