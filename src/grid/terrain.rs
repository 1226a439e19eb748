//! What a square is made of.

use serde::{Deserialize, Serialize};

/// The ground in one square. Each kind is one character of a map's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Terrain {
    /// `.`: plain ground.
    Floor,
    /// `=`: drawn differently from floor, and the same in play.
    Road,
    /// `#`: stops steps, sight and shots.
    Wall,
    /// `:`: costs double to enter.
    Difficult,
    /// `~`: makes whoever stands in it harder to hit.
    LightlyObscured,
    /// `%`: hides whoever stands in it from all but their neighbors.
    HeavilyObscured,
    /// `^`: hurts whoever stands in it.
    Hindering,
}

impl Terrain {
    /// Every kind, in the order of a map's legend.
    pub const ALL: [Terrain; 7] = [
        Self::Floor,
        Self::Road,
        Self::Wall,
        Self::Difficult,
        Self::LightlyObscured,
        Self::HeavilyObscured,
        Self::Hindering,
    ];

    /// Its character in a map's text.
    pub const fn symbol(self) -> char {
        match self {
            Self::Floor => '.',
            Self::Road => '=',
            Self::Wall => '#',
            Self::Difficult => ':',
            Self::LightlyObscured => '~',
            Self::HeavilyObscured => '%',
            Self::Hindering => '^',
        }
    }

    /// The terrain that a character stands for, if any.
    pub fn from_symbol(symbol: char) -> Option<Terrain> {
        Self::ALL.into_iter().find(|terrain| terrain.symbol() == symbol)
    }

    /// What to call it in front of a player, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Road => "road",
            Self::Wall => "wall",
            Self::Difficult => "difficult terrain",
            Self::LightlyObscured => "lightly obscured",
            Self::HeavilyObscured => "heavily obscured",
            Self::Hindering => "hindering terrain",
        }
    }

    /// Whether it is bare ground, with nothing on it to catch a scattered shot.
    pub const fn is_open(self) -> bool {
        matches!(self, Self::Floor | Self::Road)
    }
}
