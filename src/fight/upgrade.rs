//! The one place that knows how saves and replays were once written. The rest reads today's format alone.

use serde_json::{Value, json};

/// The first takes format 1 to format 2, and so on. A change to what is stored adds one.
const UPGRADES: [fn(&mut Value); 2] = [name_the_phases, add_movement_phase_components];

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

/// Format 2 keeps only the round in which a monster last moved early, and the phase's order only on the stack.
fn add_movement_phase_components(body: &mut Value) {
    let frames = body["state"]["stack"].as_array().into_iter().flatten().rev().map(|frame| &frame[0]);
    let is_in_phase = frames.clone().any(|step| step["name"] == "close-phase");
    let active = body["state"]["resources"]["clock"]["active"].clone();
    let waiting = frames.filter(|step| step["name"] == "step-up").map(|step| step["data"].clone());
    let movers: Vec<Value> = is_in_phase.then_some(active).into_iter().chain(waiting).collect();
    let entities = body.pointer_mut("/state/entities").and_then(Value::as_array_mut);
    for parts in entities.into_iter().flatten().filter_map(|entity| entity.get_mut(1)?.as_object_mut()) {
        if let Some(round) = parts.remove("moved-early") {
            parts.insert("phase-plan".into(), json!({ "round": round, "path": [] }));
        }
        if let Some(place) = movers.iter().position(|mover| parts.get("creature") == Some(mover)) {
            parts.insert("phase-place".into(), place.into());
        }
    }
}
