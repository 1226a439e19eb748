//! Sound on Linux, through PulseAudio or PipeWire.

use bevy::tasks::block_on;
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource, Client, PlaybackStream};

use super::mixer::{Mixer, RATE};

const FRAME_BYTES: usize = 8;
/// The server's default buffer is two seconds long, and every sound would come that late.
const BUFFERED_FRAMES: u32 = RATE / 20;

#[derive(Default)]
pub struct Output(Option<Client>);

impl Output {
    /// It plays until it is dropped.
    pub fn open(&mut self, mixer: Mixer) -> Option<PlaybackStream> {
        let client = self.0.take().or_else(|| Client::from_env(c"Near Miss").ok())?;
        let params = PlaybackStreamParams {
            sample_spec: SampleSpec { format: SampleFormat::Float32Le, channels: 2, sample_rate: RATE },
            channel_map: ChannelMap::stereo(),
            buffer_attr: BufferAttr {
                target_length: BUFFERED_FRAMES * FRAME_BYTES as u32,
                ..Default::default()
            },
            flags: StreamFlags { adjust_latency: true, ..Default::default() },
            ..Default::default()
        };
        let fill = move |bytes: &mut [u8]| {
            let frames = bytes.as_chunks_mut::<FRAME_BYTES>().0;
            mixer.fill(frames.iter_mut(), RATE, |frame, pair| {
                frame.copy_from_slice(pair.map(f32::to_le_bytes).as_flattened())
            });
            frames.len() * FRAME_BYTES
        };
        let stream = block_on(client.create_playback_stream(params, fill.as_playback_source())).ok()?;
        // A client that has failed is not kept, since the server may have been restarted.
        self.0 = Some(client);
        Some(stream)
    }
}
