//! Sound on Windows and macOS, through the default device.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{Device, FromSample, SampleFormat, SizedSample, Stream, StreamConfig};

use super::mixer::Mixer;

#[derive(Default)]
pub struct Output {}

impl Output {
    /// It plays until it is dropped.
    pub fn open(&mut self, mixer: Mixer) -> Option<Stream> {
        let device = cpal::default_host().default_output_device()?;
        let supported = device.default_output_config().ok()?;
        let build = match supported.sample_format() {
            SampleFormat::U8 => build::<u8>,
            SampleFormat::I16 => build::<i16>,
            SampleFormat::U16 => build::<u16>,
            SampleFormat::I24 => build::<cpal::I24>,
            SampleFormat::I32 => build::<i32>,
            SampleFormat::F64 => build::<f64>,
            _ => build::<f32>,
        };
        build(&device, &supported.config(), mixer).filter(|stream| stream.play().is_ok())
    }
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &Device,
    config: &StreamConfig,
    mixer: Mixer,
) -> Option<Stream> {
    let (rate, channels) = (config.sample_rate, usize::from(config.channels));
    let fill = move |out: &mut [T], _: &_| {
        out.fill(T::EQUILIBRIUM);
        mixer.fill(out.chunks_mut(channels), rate, |frame, pair| {
            frame.iter_mut().zip(pair).for_each(|(out, sample)| *out = T::from_sample(sample));
        });
    };
    device.build_output_stream(config, fill, |_| {}, None).ok()
}
