//! A GIF with one palette, in which each frame holds only what has changed.

use std::collections::HashMap;

use gif::{DisposalMethod, Encoder, Frame, Repeat};

const IN_MEMORY: &str = "a GIF of a sound size can always be written to memory";
/// The palette index of a pixel that has not changed.
const UNCHANGED: u8 = 255;

pub struct GifWriter {
    encoder: Encoder<Vec<u8>>,
    width: usize,
    palette: Vec<[u8; 3]>,
    nearest: HashMap<[u8; 3], u8>,
    /// The last picture, and its palette indices.
    colors: Vec<[u8; 3]>,
    shown: Vec<u8>,
    /// The last frame, which is written once its delay is known.
    pending: Option<Frame<'static>>,
}

impl GifWriter {
    /// The palette is made to suit the sample, and has each of the `exact` colors too.
    pub fn new([width, height]: [usize; 2], sample: &[[u8; 3]], exact: &[[u8; 3]]) -> Self {
        const ROW: usize = 512;
        let rows = (sample.len() / ROW).min(u16::MAX.into());
        let learned = Frame::from_rgb_speed(ROW as u16, rows as u16, sample[..rows * ROW].as_flattened(), 5);
        let mut uses: Vec<(usize, [u8; 3])> =
            learned.palette.unwrap_or_default().as_chunks().0.iter().map(|&color| (0, color)).collect();
        learned.buffer.iter().for_each(|&place| uses[usize::from(place)].0 += 1);
        uses.sort_unstable_by(|a, b| b.cmp(a));
        let palette: Vec<[u8; 3]> =
            exact.iter().copied().chain(uses.into_iter().map(|used| used.1)).take(UNCHANGED.into()).collect();

        let mut table = palette.as_flattened().to_vec();
        table.resize(3 * 256, 0);
        let mut encoder = Encoder::new(Vec::new(), width as u16, height as u16, &table).expect(IN_MEMORY);
        encoder.set_repeat(Repeat::Infinite).expect(IN_MEMORY);
        let (colors, shown) = (vec![[0; 3]; width * height], vec![UNCHANGED; width * height]);
        Self { encoder, width, palette, nearest: HashMap::new(), colors, shown, pending: None }
    }

    fn place_of(&mut self, color: [u8; 3]) -> u8 {
        let distance = |other: &[u8; 3]| {
            let [red, green, blue] =
                [0, 1, 2].map(|part| (i32::from(color[part]) - i32::from(other[part])).pow(2));
            3 * red + 4 * green + 2 * blue
        };
        let nearest =
            || (0..self.palette.len()).min_by_key(|&it| distance(&self.palette[it])).unwrap_or(0) as u8;
        *self.nearest.entry(color).or_insert_with(nearest)
    }

    /// Shows a picture for so many hundredths of a second.
    pub fn add(&mut self, pixels: &[[u8; 3]], delay: u16) {
        let mut changes = Vec::new();
        for (index, &color) in pixels.iter().enumerate() {
            if std::mem::replace(&mut self.colors[index], color) != color || self.shown[index] == UNCHANGED {
                let place = self.place_of(color);
                if std::mem::replace(&mut self.shown[index], place) != place {
                    changes.push((index % self.width, index / self.width, place));
                }
            }
        }
        let (Some(first), Some(last)) = (changes.first(), changes.last()) else { return self.hold(delay) };
        let (left, right) =
            changes.iter().fold((first.0, first.0), |(left, right), &(x, ..)| (left.min(x), right.max(x)));
        let (top, width, height) = (first.1, right + 1 - left, last.1 + 1 - first.1);
        let mut buffer = vec![UNCHANGED; width * height];
        changes.iter().for_each(|&(x, y, place)| buffer[(y - top) * width + x - left] = place);
        let patch = Frame::from_indexed_pixels(width as u16, height as u16, buffer, Some(UNCHANGED));
        self.flush();
        self.pending =
            Some(Frame { left: left as u16, top: top as u16, delay, dispose: DisposalMethod::Keep, ..patch });
    }

    pub fn hold(&mut self, delay: u16) {
        self.pending.iter_mut().for_each(|frame| frame.delay = frame.delay.saturating_add(delay));
    }

    fn flush(&mut self) {
        self.pending.take().into_iter().for_each(|frame| self.encoder.write_frame(&frame).expect(IN_MEMORY));
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.flush();
        self.encoder.into_inner().expect(IN_MEMORY)
    }
}
