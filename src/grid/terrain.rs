//! Kinds of terrain.

/// The ground in one square. Each kind is one character of a map's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Terrain {
    /// `.`: plain ground.
    Floor,
    /// `=`: drawn differently from floor, and the same in play.
    Road,
    /// `#`: stops steps, sight and shots.
    Wall,
    /// `:`: costs double to enter.
    Difficult,
    /// `~`: gives partial concealment.
    LightlyObscured,
    /// `%`: gives total concealment, or partial against adjacent creatures.
    HeavilyObscured,
    /// `^`: damages creatures in it.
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

    pub fn from_symbol(symbol: char) -> Option<Terrain> {
        Self::ALL.into_iter().find(|terrain| terrain.symbol() == symbol)
    }

    /// The name that players see, in lower case.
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

    /// Whether the terrain is bare ground, which does not stop a scattered shot.
    pub const fn is_open(self) -> bool {
        matches!(self, Self::Floor | Self::Road)
    }
}
