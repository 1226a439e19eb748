//! Synthesizes sounds and plays them. With no sound device the game is silent.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use bevy::prelude::*;
use chirrp::{Recipe, SoundKind};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

pub(super) fn plugin(app: &mut App) {
    let (requests, wanted) = mpsc::channel();
    thread::spawn(move || play_requests(&wanted));
    app.insert_resource(Speaker(requests));
}

#[derive(Resource)]
pub struct Speaker(Sender<(SoundKind, f32)>);

impl Speaker {
    pub fn play(&self, kind: SoundKind, gain: f32) {
        let _ = self.0.send((kind, gain));
    }
}

/// A sound that is playing: its samples, left and right in turn, and how many have been played.
struct Voice {
    samples: Arc<[f32]>,
    played: usize,
    gain: f32,
}

/// Opens the device, and synthesizes each sound the first time that it is requested.
fn play_requests(wanted: &Receiver<(SoundKind, f32)>) -> Option<()> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?.config();
    let (rate, channels) = (config.sample_rate, usize::from(config.channels));
    let ((start, started), mut voices) = (mpsc::channel(), Vec::new());
    let fill = move |out: &mut [f32], _: &_| {
        voices.extend(started.try_iter());
        mix(&mut voices, out, channels);
    };
    let stream = device.build_output_stream(&config, fill, |_| {}, None).ok()?;
    stream.play().ok()?;
    let mut made: HashMap<u8, Arc<[f32]>> = HashMap::new();
    for (kind, gain) in wanted {
        let render = || chirrp::render(&Recipe::new(kind, 1), rate).map(|sound| sound.samples().into());
        let samples = made.entry(kind as u8).or_insert_with(|| render().unwrap_or_default()).clone();
        start.send(Voice { samples, played: 0, gain }).ok()?;
    }
    Some(())
}

fn mix(voices: &mut Vec<Voice>, out: &mut [f32], channels: usize) {
    out.fill(0.0);
    for voice in voices.iter_mut() {
        for (frame, pair) in out.chunks_mut(channels).zip(voice.samples[voice.played..].chunks_exact(2)) {
            for (sum, sample) in frame.iter_mut().zip(pair) {
                *sum = (*sum + sample * voice.gain).clamp(-1.0, 1.0);
            }
            voice.played += 2;
        }
    }
    voices.retain(|voice| voice.played + 1 < voice.samples.len());
}
