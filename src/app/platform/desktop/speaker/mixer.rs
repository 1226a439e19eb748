//! Adds up the sounds that are playing, at whatever rate the output has.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// The frames a second at which sounds are synthesized.
pub const RATE: u32 = 48_000;
/// Two of one sound that start within this many frames are played as one, or a burst would be five times as loud.
const TOGETHER: f64 = 2_400.0;

#[derive(Clone, Default)]
pub struct Mixer(Arc<Mutex<Vec<Voice>>>);

/// A sound that is playing: its samples, left and right in turn, and how many frames have been played.
struct Voice {
    samples: Arc<[f32]>,
    played: f64,
    gain: f32,
}

impl Voice {
    fn frames_left(&self) -> f64 {
        (self.samples.len() / 2) as f64 - self.played
    }
}

impl Mixer {
    fn voices(&self) -> MutexGuard<'_, Vec<Voice>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns how long it is until every sound has ended.
    pub fn start(&self, samples: Arc<[f32]>, gain: f32) -> Duration {
        let mut voices = self.voices();
        if !voices.iter().any(|voice| Arc::ptr_eq(&voice.samples, &samples) && voice.played < TOGETHER) {
            voices.push(Voice { samples, played: 0.0, gain });
        }
        Duration::from_secs_f64(voices.iter().map(Voice::frames_left).fold(0.0, f64::max) / f64::from(RATE))
    }

    /// Calls `write` with each frame of an output, and the left and right samples for it.
    pub fn fill<T>(&self, frames: impl Iterator<Item = T>, rate: u32, mut write: impl FnMut(T, [f32; 2])) {
        let (mut voices, stride) = (self.voices(), f64::from(RATE) / f64::from(rate));
        for frame in frames {
            voices.retain(|voice| voice.frames_left() >= 1.0);
            let mut sum = [0.0; 2];
            for voice in voices.iter_mut() {
                let pair = &voice.samples[2 * voice.played as usize..];
                sum = [0, 1].map(|side| sum[side] + pair[side] * voice.gain);
                voice.played += stride;
            }
            write(frame, sum.map(|sample| sample.clamp(-1.0, 1.0)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sound_lasts_as_long_at_any_rate_and_is_not_doubled() {
        let tenth_of_a_second: Arc<[f32]> = [0.5, -0.25].repeat(RATE as usize / 10).into();
        for rate in [16_000, 44_100, 192_000] {
            let (mixer, mut heard) = (Mixer::default(), Vec::new());
            (0..3).for_each(|_| assert_eq!(mixer.start(tenth_of_a_second.clone(), 0.5).as_millis(), 100));
            mixer.fill(0..rate, rate, |_, pair| heard.extend(Some(pair).filter(|pair| *pair != [0.0; 2])));
            assert!(heard.len().abs_diff(rate as usize / 10) <= 4, "{} at {rate}", heard.len());
            assert!(heard.iter().all(|pair| *pair == [0.25, -0.125]));
        }
    }
}
