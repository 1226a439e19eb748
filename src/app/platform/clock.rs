//! Real time. Bevy's clock only advances with frames, so it is behind after the window has slept.

use std::sync::LazyLock;

use web_time::{Duration, Instant};

use crate::table::StoredFile;

pub fn since_start() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

pub fn since_written(item: &StoredFile) -> Duration {
    item.written.elapsed().unwrap_or_default()
}
