//! Bytes as short text that is safe in an address: zlib, and then base 64. Links and a browser's storage hold this.

use std::io::{self, ErrorKind, Read};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};

pub fn pack(bytes: &[u8]) -> String {
    let mut compressed = Vec::new();
    ZlibEncoder::new(bytes, Compression::default())
        .read_to_end(&mut compressed)
        .expect("it is all in memory");
    URL_SAFE_NO_PAD.encode(compressed)
}

/// It stops after `most` bytes, since a short text can stand for a great many.
pub fn unpack(text: &str, most: u64) -> io::Result<Vec<u8>> {
    let (compressed, mut bytes) = (URL_SAFE_NO_PAD.decode(text).or(Err(ErrorKind::InvalidData))?, Vec::new());
    ZlibDecoder::new(&compressed[..]).take(most).read_to_end(&mut bytes).map(|_| bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_that_is_cut_short_anywhere_is_refused() {
        let text = pack(b"Every miss goes somewhere.");
        assert_eq!(unpack(&text, 99).unwrap(), b"Every miss goes somewhere.");
        assert!((0..text.len()).all(|kept| unpack(&text[..kept], 99).is_err()));
    }
}
