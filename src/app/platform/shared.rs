//! The types in which a desktop and a browser both speak to the rest of the window.

use std::path::PathBuf;

use bevy::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq)]
pub enum FilePurpose {
    OpenScenario,
    SaveScenario,
    OpenSave,
    Import,
}

impl FilePurpose {
    /// What its files are called, and how their names end.
    pub fn filter(self) -> Option<(&'static str, &'static str)> {
        match self {
            Self::OpenScenario | Self::SaveScenario => Some(("Scenarios", "toml")),
            Self::OpenSave => Some(("Saves and replays", "json")),
            Self::Import => None,
        }
    }
}

pub struct InstalledFont {
    pub name: String,
    pub file: Vec<u8>,
    /// Which face of the file it is.
    pub index: u32,
}

/// A place in a browser's history.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Address {
    /// What follows the `#`.
    pub fragment: String,
    /// The autosave of the fight or the gauntlet that is there, so that a reload goes on with it.
    pub file: Option<PathBuf>,
}

/// The user has come to an address: by a link, a reload, Back or Forward.
#[derive(Message)]
pub struct Visit(pub Address);

/// The game has come to another address.
#[derive(Message, Debug, PartialEq)]
pub enum AddressChange {
    /// Back returns to the one before.
    Add(Address),
    Replace(Address),
}

/// Long work. It is plain data, since a browser's worker shares no memory with the page.
pub trait Work: Serialize + DeserializeOwned + Send + 'static {
    type Progress: Serialize + DeserializeOwned + Send + 'static;
    type Output: Serialize + DeserializeOwned + Send + 'static;

    /// `report` returns whether anyone still wants the result.
    fn run(self, report: &(dyn Fn(Self::Progress) -> bool + Sync)) -> Self::Output;
}

#[derive(Serialize, Deserialize)]
pub enum Report<P, O> {
    Progress(P),
    Done(O),
    /// It has panicked.
    Failed,
}

pub type ReportOf<W> = Report<<W as Work>::Progress, <W as Work>::Output>;
