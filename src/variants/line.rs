//! A missed shot flies on.

use super::common::*;
use crate::rules::prelude::*;

pub struct LinePlugin;

impl Plugin for LinePlugin {
    fn build(&self, app: &mut App) {
        require(app, StraysPlugin).add_handler(Stage::Adjust, carry_shot_on);
    }
}

/// Combat advantage spares nobody here: it is only a swing that it keeps under control.
fn carry_shot_on(mut straying: Step<Straying>) {
    straying.carries |= straying.delivery == Delivery::Ranged;
}
