//! The one place that knows how saves and replays were once written. The rest reads today's format alone.

use serde_json::Value;

/// The first takes format 1 to format 2, and so on. A change to what is stored adds one.
const UPGRADES: [fn(&mut Value); 1] = [name_the_phases];

/// The format that is written.
pub const FORMAT: u64 = UPGRADES.len() as u64 + 1;

/// Brings a save or a replay from its own format up to today's.
pub fn upgrade(format: u64, body: &mut Value) {
    (1..).zip(UPGRADES).filter(|(from, _)| *from >= format).for_each(|(_, upgrade)| upgrade(body));
}

/// Format 1 gives the phase that a step waits for by its place in this list.
fn name_the_phases(body: &mut Value) {
    const PHASES: [&str; 9] =
        ["stray", "land", "secondary", "effect", "backlash", "reveal", "retort", "openings", "reactions"];
    let stack = body.pointer_mut("/state/stack").and_then(Value::as_array_mut);
    for phase in stack.into_iter().flatten().filter_map(|frame| frame.pointer_mut("/2/0")) {
        if let Some(&name) = phase.as_u64().and_then(|place| PHASES.get(place as usize)) {
            *phase = name.into();
        }
    }
}
