//! What is on the screen. Tests find the board by looking for it, as a player does.

use std::collections::HashSet;

/// What lies round the board.
const BACKDROP: [u8; 3] = [22, 25, 33];

pub struct Picture {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

/// The board's place on the screen, and its size in squares.
pub struct Mat {
    corner: (usize, usize),
    size: (usize, usize),
    squares: (usize, usize),
}

impl Picture {
    pub fn from_ppm(bytes: &[u8]) -> Self {
        let mut parts = bytes.splitn(5, u8::is_ascii_whitespace);
        let width = String::from_utf8_lossy(parts.nth(1).unwrap()).parse().unwrap();
        Self { width, pixels: parts.last().unwrap().as_chunks().0.to_vec() }
    }

    pub fn colors(&self) -> usize {
        self.pixels.iter().collect::<HashSet<_>>().len()
    }

    fn is_backdrop(&self, x: usize, y: usize) -> bool {
        self.pixels[y * self.width + x].iter().zip(BACKDROP).all(|(seen, wanted)| seen.abs_diff(wanted) <= 1)
    }

    /// Goes out each way from a point on the board until the backdrop begins.
    pub fn find_mat(&self, (x, y): (usize, usize), squares: (usize, usize)) -> Mat {
        let height = self.pixels.len() / self.width;
        let off_in_row = |x: &usize| self.is_backdrop(*x, y);
        let off_in_column = |y: &usize| self.is_backdrop(x, *y);
        let edges = [
            (0..x).rfind(off_in_row),
            (x..self.width).find(off_in_row),
            (0..y).rfind(off_in_column),
            (y..height).find(off_in_column),
        ];
        let [left, right, top, bottom] = edges.map(|edge| edge.expect("the board has no edge"));
        assert!(right - left > 200 && bottom - top > 100, "there is no board on the screen");
        Mat { corner: (left, top), size: (right - left, bottom - top), squares }
    }
}

impl Mat {
    /// The middle of a square such as `C2`.
    pub fn at(&self, square: &str) -> (usize, usize) {
        let (column, row) =
            (usize::from(square.as_bytes()[0] - b'A'), square[1..].parse::<usize>().unwrap() - 1);
        let middle =
            |corner, size: usize, index: usize, count: usize| corner + size * (2 * index + 1) / (2 * count);
        (
            middle(self.corner.0, self.size.0, column, self.squares.0),
            middle(self.corner.1, self.size.1, row, self.squares.1),
        )
    }
}
