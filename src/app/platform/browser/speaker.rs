//! Synthesizes sounds, and plays them through Web Audio.

use bevy::prelude::*;
use chirrp::{Recipe, SoundKind};
use wasm_bindgen::prelude::wasm_bindgen;

const RATE: u32 = 44_100;

#[wasm_bindgen(raw_module = "./sound.js")]
extern "C" {
    /// It is false until the first click or key, since a page may make no sound before that.
    #[wasm_bindgen(js_name = needsSound)]
    fn needs_sound(id: u8) -> bool;
    /// Left and right take turns in `samples`.
    #[wasm_bindgen(js_name = addSound)]
    fn add_sound(id: u8, samples: &[f32], rate: u32);
    #[wasm_bindgen(js_name = playSound)]
    fn play_sound(id: u8, gain: f32);
}

#[derive(Resource)]
pub struct Speaker;

impl Speaker {
    /// Each sound is synthesized the first time that it is played.
    pub fn play(&self, kind: SoundKind, gain: f32) {
        if needs_sound(kind as u8)
            && let Ok(sound) = chirrp::render(&Recipe::new(kind, 1), RATE)
        {
            add_sound(kind as u8, sound.samples(), RATE);
        }
        play_sound(kind as u8, gain);
    }
}
