//! What takes the place of a power's first attack roll when its target answers instead.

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
