//! A miss that comes of not seeing always strays.

use super::common::*;
use crate::rules::prelude::*;

pub struct FlailPlugin;

impl Plugin for FlailPlugin {
    fn build(&self, app: &mut App) {
        require(app, StraysPlugin).add_handler(Stage::Adjust, flail_blindly);
    }
}

fn flail_blindly(mut straying: Step<Straying>) {
    if straying.miss.blind {
        straying.carries = true;
        straying.stops_on_hit = false;
    }
}
