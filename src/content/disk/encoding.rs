//! Between bytes and text. A file is UTF-8, unless a byte order mark says that it is UTF-16.

use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::content::FileError;

/// `name` is the file name in errors.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String, FileError> {
    let mut decoder = UTF_8.new_decoder();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(room.expect("no file that is read is that long"));
    let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    if text.contains('\0') || text.starts_with("{\\rtf") {
        let why =
            "it is not plain text, or is UTF-16 with no byte order mark; save it as a text file in UTF-8";
        return Err(FileError::about(name, why));
    }
    if result != DecoderResult::InputEmpty {
        let encoding = decoder.encoding().name();
        let why = format!(
            "the character here is not {encoding}, so it is damaged or the file is in another encoding, such as \
             Windows-1252; retype it, or save the file as UTF-8"
        );
        let text = with_plain_line_ends(&text);
        return Err(FileError::about(name, why).at(&text, text.len()..text.len()));
    }
    Ok(text)
}

/// The text in the encoding of this file, with its byte order mark if it has one.
pub fn encode_like(file: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(file).unwrap_or((UTF_8, 0));
    // `encoding_rs` reads UTF-16, but does not write it.
    let encoded = if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        Vec::from(text)
    };
    [&file[..mark], &encoded].concat()
}

pub fn with_plain_line_ends(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}
