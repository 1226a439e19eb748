//! The game's systems are so short that handing them to other threads takes longer than running them.

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy::render::RenderApp;

/// Leaves one thread to the game and one to its renderer. Call it once every system has been added.
pub fn use_few_threads(app: &mut App) {
    run_systems_in_turn(app.world_mut());
    // On macOS, only the other executor can hand the renderer's work on its window to the main thread.
    if let Some(renderer) = app.get_sub_app_mut(RenderApp).filter(|_| !cfg!(target_os = "macos")) {
        run_systems_in_turn(renderer.world_mut());
    }
}

pub fn run_systems_in_turn(world: &mut World) {
    for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}
