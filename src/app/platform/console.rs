//! Standard output and standard error. Errors are ignored, so that a closed pipe does not stop the game.

use std::fmt::Display;
use std::io::{self, Write};

use bevy::prelude::*;

pub fn print(line: impl Display) {
    let _ = writeln!(io::stdout(), "{line}");
}

/// Prints how many frames have been drawn, once the first is surely on the screen and then each second.
pub fn print_frame_count(time: Res<Time<Real>>, mut frames: Local<u32>, mut due: Local<f32>) {
    *frames += 1;
    if *frames >= 3 && time.elapsed_secs() >= *due {
        let _ = writeln!(io::stderr(), "{} frames in {:.3} s", *frames, time.elapsed_secs());
        *due = time.elapsed_secs() + 1.0;
    }
}
