//! A synthesized sound for each kind of fact. With no sound device the game is simply silent.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
    thread,
};

use chirrp::{Recipe, SoundKind};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::{playback::Playback, prelude::*};
use crate::variants::{
    common::{OpeningGiven, ShotLanded, Swept, Wounded},
    miscasts::{Exploded, Miscast},
    player_rolls::{DefenseRolled, Telegraphed},
    scatter::Scattered,
};

pub(super) fn plugin(app: &mut App) {
    let (requests, wanted) = mpsc::channel();
    thread::spawn(move || perform(&wanted));
    app.insert_resource(Speaker(requests));
    sound::<RoundBegan>(app, |_| SoundKind::Ring);
    sound::<Moved>(app, |_| SoundKind::Footstep);
    sound::<AttackRolled>(app, |roll| {
        if roll.outcome == Verdict::Miss { SoundKind::Whoosh } else { SoundKind::Swing }
    });
    sound::<DefenseRolled>(app, |_| SoundKind::Dodge);
    sound::<Damaged>(app, |_| SoundKind::MeleeHit);
    sound::<Healed>(app, |_| SoundKind::HealthPickup);
    sound::<Died>(app, |_| SoundKind::Drop);
    sound::<ShotLanded>(app, |_| SoundKind::Tap);
    sound::<Scattered>(app, |_| SoundKind::Ricochet);
    sound::<Swept>(app, |_| SoundKind::Slide);
    sound::<OpeningGiven>(app, |_| SoundKind::UiConfirm);
    sound::<Wounded>(app, |_| SoundKind::Tear);
    sound::<RelentlessFired>(app, |_| SoundKind::Squish);
    sound::<Telegraphed>(app, |_| SoundKind::Rattle);
    sound::<Miscast>(app, |_| SoundKind::ArcZap);
    sound::<Exploded>(app, |_| SoundKind::Explosion);
    sound::<FightEnded>(app, |_| SoundKind::ChoirInterval);
}

/// Takes a sound, and how loud it is to be.
#[derive(Resource)]
struct Speaker(Sender<(SoundKind, f32)>);

fn sound<F: Fact>(app: &mut App, kind: fn(&F) -> SoundKind) {
    app.add_observer(
        move |fact: On<F>, speaker: Res<Speaker>, settings: Res<Settings>, playback: Res<Playback>| {
            let volume = settings.general.volume.0 as f32 / 100.0;
            if volume > 0.0 && !playback.is_skipping() {
                let _ = speaker.0.send((kind(fact.event()), volume * volume));
            }
        },
    );
}

/// A sound that is playing: its samples, left and right in turn, and how many have been played.
struct Voice {
    samples: Arc<[f32]>,
    played: usize,
    gain: f32,
}

/// Opens the device, and then makes each sound when it is first wanted.
fn perform(wanted: &Receiver<(SoundKind, f32)>) -> Option<()> {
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
        let make = || {
            chirrp::render(&Recipe::new(kind, 1), rate)
                .map(|sound| sound.samples().into())
                .unwrap_or_default()
        };
        start
            .send(Voice { samples: made.entry(kind as u8).or_insert_with(make).clone(), played: 0, gain })
            .ok()?;
    }
    Some(())
}

fn mix(voices: &mut Vec<Voice>, out: &mut [f32], channels: usize) {
    out.fill(0.0);
    for voice in voices.iter_mut() {
        for (frame, pair) in out.chunks_mut(channels).zip(voice.samples[voice.played..].chunks_exact(2)) {
            frame
                .iter_mut()
                .zip(pair)
                .for_each(|(sum, sample)| *sum = (*sum + sample * voice.gain).clamp(-1.0, 1.0));
            voice.played += 2;
        }
    }
    voices.retain(|voice| voice.played + 1 < voice.samples.len());
}
