//! Exported files. Each ends in a checksum, so that the game can tell whether it is safe to overwrite.

use super::output::{Existing, OutputKind};
use super::read::SizeLimit;

const DIGITS: usize = 10;
const GIF_TRAILER: &[u8] = b";";

#[derive(Clone, Copy)]
pub enum Export<'a> {
    /// The creature file or the scenario that has this text.
    Import(&'a str),
    /// A scenario that has been balanced.
    Balanced,
    /// A CSV file with these columns, and then `checksum`, which only its last row fills.
    Csv(&'a [&'a str]),
    Html,
    Gif,
}

impl Export<'_> {
    /// The file's original ending, and the text before and after the checksum's digits.
    fn endings(self) -> [&'static [u8]; 3] {
        match self {
            Self::Import(_) | Self::Balanced => [b"", b"\n# nearmiss checksum ", b"\n"],
            Self::Csv(_) => [b",\n", b",", b"\n"],
            Self::Html => [b"", b"<!-- nearmiss checksum ", b" -->\n"],
            // A comment extension, with one block of 28 bytes.
            Self::Gif => [GIF_TRAILER, b"\x21\xfe\x1cnearmiss checksum ", b"\0;"],
        }
    }

    pub fn with_checksum(self, bytes: &[u8]) -> Vec<u8> {
        let [plain, before, after] = self.endings();
        let body = bytes.strip_suffix(plain).unwrap_or(bytes);
        [body, before, digits(body).as_bytes(), after].concat()
    }

    pub fn text_with_checksum(self, text: &str) -> String {
        String::from_utf8_lossy(&self.with_checksum(text.as_bytes())).into()
    }

    fn has_valid_checksum(self, bytes: &[u8]) -> bool {
        let [_, before, after] = self.endings();
        let split = bytes.strip_suffix(after).and_then(|rest| rest.split_last_chunk::<DIGITS>());
        split.is_some_and(|(rest, found)| {
            rest.strip_suffix(before).is_some_and(|body| digits(body).as_bytes() == found)
        })
    }

    fn had_checksum(self, bytes: &[u8]) -> bool {
        match self {
            Self::Csv(columns) => bytes.starts_with(format!("{},checksum", columns.join(",")).as_bytes()),
            _ => contains(bytes, self.endings()[1]),
        }
    }

    /// Whether a file with no checksum looks like one that the game wrote.
    fn looks_generated(self, bytes: &[u8]) -> bool {
        match self {
            Self::Import(text) => {
                // The first quoted words are the first creature's id, or the map's name.
                let opening: String = text.split_inclusive('"').take(2).collect();
                bytes.starts_with(opening.as_bytes())
            }
            Self::Balanced => false,
            Self::Csv(columns) => bytes.starts_with(format!("{}\n", columns.join(",")).as_bytes()),
            Self::Html => bytes.starts_with(b"<!DOCTYPE") && contains(bytes, b": a Near Miss report</title>"),
            Self::Gif => {
                const FIRST_COLORS: &[u8] = b"\xec\xe2\xcb\xac\xa6\x98\x6c\x69\x65";
                const PALETTE: usize = 13;
                bytes.starts_with(b"GIF89a")
                    && bytes.get(PALETTE..).is_some_and(|it| it.starts_with(FIRST_COLORS))
            }
        }
    }
}

impl OutputKind for Export<'_> {
    fn noun(&self) -> &'static str {
        match self {
            Self::Import(_) => "an import",
            Self::Balanced => "a balanced scenario",
            Self::Csv(_) => "a CSV report",
            Self::Html => "an HTML report",
            Self::Gif => "a recording",
        }
    }

    fn recognize(&self, existing: &[u8]) -> Existing {
        // Git may change the line ends of a text that nobody has edited.
        let is_kept = |byte: &u8| *byte != b'\r' || matches!(self, Self::Gif);
        let bytes: Vec<u8> = existing.iter().copied().filter(is_kept).collect();
        if self.has_valid_checksum(&bytes) || matches!(self, Self::Import(text) if text.as_bytes() == bytes) {
            Existing::Unedited
        } else if self.had_checksum(&bytes) {
            Existing::Edited
        } else if self.looks_generated(&bytes) {
            Existing::WorthKeeping
        } else {
            Existing::Unrelated
        }
    }

    fn size_limit(&self) -> SizeLimit {
        if matches!(self, Self::Import(_) | Self::Balanced) { SizeLimit::CONTENT } else { SizeLimit::FIGHT }
    }
}

fn digits(body: &[u8]) -> String {
    format!("{:0DIGITS$}", crc32fast::hash(body))
}

fn contains(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_to_any_byte_is_noticed() {
        for (kind, plain) in [
            (Export::Import("id = \"eel\"\n"), &b"id = \"eel\"\n"[..]),
            (Export::Csv(&["a"]), b"a,checksum\n1,\n2,\n"),
            (Export::Html, b"<!DOCTYPE html>\n"),
            (Export::Gif, b"GIF89a\r\0;"),
        ] {
            let written = kind.with_checksum(plain);
            assert_eq!(kind.recognize(&written), Existing::Unedited, "{}", kind.noun());
            for place in 0..written.len() {
                let mut changed = written.clone();
                changed[place] ^= 1;
                assert_ne!(kind.recognize(&changed), Existing::Unedited, "{}, byte {place}", kind.noun());
            }
        }
    }

    #[test]
    fn a_recording_with_no_checksum_is_told_from_another_gif() {
        let gif =
            |palette: &[u8]| Export::Gif.recognize(&[b"GIF89a\x88\x03\xc4\x01\xf7\0\0", palette].concat());
        assert_eq!(gif(&[236, 226, 203, 172, 166, 152, 108, 105, 101, 218]), Existing::WorthKeeping);
        assert_eq!(gif(&[0; 10]), Existing::Unrelated);
    }
}
