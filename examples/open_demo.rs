//! Opens the gallery at one demo: `cargo run --example open_demo -- sweep`. A path works too.

use nearmiss::{Demo, window};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let name = std::env::args().nth(1).unwrap_or("line".into());
    // Loading runs both scripts through the rules, so a faulty demo is reported before any window opens.
    let demo = Demo::load(name)?;
    Ok(window::show(demo)?)
}
