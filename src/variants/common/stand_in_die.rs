//! The die that replaces a power's first attack roll when the target rolls instead. `miscasts` reads it.

use crate::rules::prelude::*;

pub fn stand_in_die_plugin(app: &mut App) {
    app.add_step::<StandInDie>("stand-in-die");
}

/// The first target has answered, and the answer is about to take effect.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct StandInDie {
    pub roll: RollToHit,
    /// The attacker's die, as the target's own stands in for it. `None` if the answer rolls none.
    pub natural: Option<i32>,
}
