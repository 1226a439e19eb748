//! Real time. Bevy's clock only advances with frames, so it is behind after the window has slept.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::table::Item;

pub fn since_start() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

pub fn since_written(item: &Item) -> Duration {
    item.written.elapsed().unwrap_or_default()
}
