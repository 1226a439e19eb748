//! The medals that a fight earns, and the file that keeps them.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::{Chapter, chapters};
use crate::content::FileError;
use crate::fight::{Contents, Envelope, Fight, Summary};
use crate::model::{Id, Outcome, vocabulary};
use crate::rules::Ruling;
use crate::table::{DataFolder, Game};

const FILE: &str = "medals.json";

vocabulary! {
    /// Each needs a win.
    Medal, "medal" { Win, Clean, Feat }
}

impl Chapter {
    /// What a finished fight of this chapter is worth.
    pub fn medals_for(&self, fight: &Fight) -> BTreeSet<Medal> {
        let (cast, journal) = (fight.cast(), fight.journal());
        if fight.outcome() != Some(Outcome::Won(cast.home_team())) {
            return BTreeSet::new();
        }
        let records = Summary::of(journal, cast).records;
        let is_earned = |medal: &Medal| match medal {
            Medal::Win => true,
            Medal::Clean => cast
                .sheets
                .iter()
                .zip(&records)
                .all(|(sheet, record)| sheet.team != cast.home_team() || !record.fell),
            Medal::Feat => self.feat.is_met_by(self.feat.count(journal, cast)),
        };
        Medal::ALL.iter().copied().filter(is_earned).collect()
    }

    /// Why a game of this chapter can earn no medals, if it cannot.
    pub fn disqualifies(&self, game: &Game) -> Option<&'static str> {
        let (fight, cast) = (&game.fight, game.fight.cast());
        let is_fair = |ruling: &Ruling| {
            matches!(ruling, Ruling::Narration { .. } | Ruling::Aim { .. } | Ruling::Defense { .. })
        };
        if !self.is_played_in(fight.scenario()) {
            Some("the rules or the creatures were changed")
        } else if !game.table.is_human(cast, cast.home_team()) {
            Some("the AI played all the heroes")
        } else if !fight.journal().iter().filter_map(|entry| entry.get()).all(is_fair) {
            Some("the game master changed the fight")
        } else {
            None
        }
    }

    /// The chapter for which a game can earn medals.
    pub fn played_in(game: &Game) -> Option<&'static Self> {
        Self::named(&game.fight.scenario().name).filter(|chapter| chapter.disqualifies(game).is_none())
    }
}

/// By chapter. Those of a chapter that this version lacks are kept too.
#[derive(Clone, Default)]
pub struct Medals(BTreeMap<Id, BTreeSet<Medal>>);

impl Medals {
    pub fn load(data: &DataFolder) -> Result<Self, FileError> {
        Self::unpack(data.read(FILE)?.as_ref())
    }

    pub fn unpack(stored: Option<&Envelope>) -> Result<Self, FileError> {
        let Some(stored) = stored else { return Ok(Self::default()) };
        stored.expect(&[Contents::Medals])?;
        stored.part("medals").map(Self)
    }

    /// Adds to the file. One that cannot be read is left as it is.
    pub fn award(data: &DataFolder, chapter: &Chapter, earned: &BTreeSet<Medal>) -> Result<(), FileError> {
        if earned.is_empty() {
            return Ok(());
        }
        data.update(FILE, |stored| {
            let Self(mut all) = Self::unpack(stored.as_ref())?;
            all.entry(chapter.id.clone()).or_default().extend(earned);
            Ok(Envelope::seal(Contents::Medals, json!({ "medals": all })))
        })
    }

    pub fn has(&self, chapter: &Chapter, medal: Medal) -> bool {
        self.0.get(&chapter.id).is_some_and(|medals| medals.contains(&medal))
    }

    pub fn of(&self, chapter: &Chapter) -> impl Iterator<Item = Medal> {
        Medal::ALL.iter().copied().filter(move |&medal| self.has(chapter, medal))
    }

    pub fn count(&self) -> usize {
        chapters().iter().map(|chapter| self.of(chapter).count()).sum()
    }

    /// The first chapter that has not been won.
    pub fn next(&self) -> Option<&'static Chapter> {
        chapters().iter().find(|chapter| !self.has(chapter, Medal::Win))
    }
}
