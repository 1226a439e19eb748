//! A sound for each kind of fact.

use bevy::prelude::*;
use chirrp::SoundKind;

use super::playback::Playback;
use crate::app::platform::Speaker;
use crate::content::Settings;
use crate::engine::Fact;
use crate::rules::{
    AttackRolled, Damaged, Died, FightEnded, Healed, Moved, RelentlessFired, RoundBegan, Verdict,
};
use crate::variants::common::{OpeningGiven, ShotLanded, Swept, Wounded};
use crate::variants::miscasts::{Exploded, Miscast};
use crate::variants::player_rolls::{DefenseRolled, Telegraphed};
use crate::variants::scatter::Scattered;

pub(super) fn plugin(app: &mut App) {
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

fn sound<F: Fact>(app: &mut App, kind: fn(&F) -> SoundKind) {
    let play = move |fact: On<F>, speaker: Res<Speaker>, settings: Res<Settings>, playback: Res<Playback>| {
        let volume = settings.general.volume.0 as f32 / 100.0;
        if volume > 0.0 && !playback.is_skipping {
            speaker.play(kind(fact.event()), volume * volume);
        }
    };
    app.add_observer(play);
}
