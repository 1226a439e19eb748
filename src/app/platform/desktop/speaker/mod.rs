//! Synthesizes sounds and plays them. With no sound device the game is silent.

mod mixer;
#[cfg_attr(target_os = "linux", path = "pulse.rs")]
#[cfg_attr(not(target_os = "linux"), path = "device.rs")]
mod output;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use bevy::prelude::*;
use chirrp::{Recipe, SoundKind};

use self::mixer::{Mixer, RATE};
use self::output::Output;

/// After this much silence the stream is closed, so that an idle game uses no CPU. The next sound opens it again, on
/// whatever device is the default by then.
const LONGEST_SILENCE: Duration = Duration::from_secs(2);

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

/// Each sound is synthesized the first time that it is played.
fn play_requests(wanted: &Receiver<(SoundKind, f32)>) {
    let (mut output, mut made) = (Output::default(), HashMap::<u8, Arc<[f32]>>::new());
    for first in wanted {
        let mixer = Mixer::default();
        let Some(_stream) = output.open(mixer.clone()) else { continue };
        let mut next = Some(first);
        while let Some((kind, gain)) = next {
            let render = || chirrp::render(&Recipe::new(kind, 1), RATE).map(|sound| sound.samples().into());
            let samples = made.entry(kind as u8).or_insert_with(|| render().unwrap_or_default());
            next = wanted.recv_timeout(mixer.start(samples.clone(), gain) + LONGEST_SILENCE).ok();
        }
    }
}
