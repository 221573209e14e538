//! Reading files that are not UTF-8.

use std::io::{self, BufRead, Read};
use std::str::FromStr;

use encoding_rs::DecoderResult;
use merels::text::Excerpt;

use crate::{Error, Problem, Reader};

/// A text encoding, parsed from a label of the web's Encoding Standard such as `windows-1252`, or
/// from what Python and Windows call it. The default is UTF-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Default for Encoding {
    fn default() -> Encoding {
        Encoding(encoding_rs::UTF_8)
    }
}

/// Other spellings, by their letters and digits.
const ALIASES: [(&str, &str); 13] = [
    ("latin1", "latin1"),
    ("utf8", "utf-8"),
    ("utf8sig", "utf-8"),
    ("utf16", "utf-16"),
    ("utf16le", "utf-16le"),
    ("utf16be", "utf-16be"),
    ("macroman", "macintosh"),
    ("iso2022jp", "iso-2022-jp"),
    ("cp874", "windows-874"),
    ("cp932", "shift_jis"),
    ("cp936", "gbk"),
    ("cp949", "euc-kr"),
    ("cp950", "big5"),
];

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Encoding, Error> {
        let dashed = label.to_ascii_lowercase().replace('_', "-");
        let plain = dashed.replace('-', "");
        let alias = ALIASES.iter().find(|(alias, _)| *alias == plain);
        let known = alias.map_or(&*dashed, |(_, label)| label);
        let encoding = encoding_rs::Encoding::for_label_no_replacement(known.as_bytes());
        Ok(encoding.map(Encoding).ok_or_else(|| Problem::UnknownEncoding(Excerpt::of(label)))?)
    }
}

/// The input of a [`Reader::decoding`], as UTF-8.
pub struct Decoded<R> {
    input: R,
    /// `None` once the input has ended.
    decoder: Option<encoding_rs::Decoder>,
    decoded: io::Cursor<Vec<u8>>,
}

impl<R: BufRead> Reader<Decoded<R>> {
    /// Reads a file in `encoding`, or in the one that its byte-order mark names.
    pub fn decoding(input: R, encoding: Encoding) -> Self {
        let decoder = Some(encoding.0.new_decoder());
        Reader::new(Decoded { input, decoder, decoded: io::Cursor::default() })
    }
}

impl<R: BufRead> Read for Decoded<R> {
    fn read(&mut self, output: &mut [u8]) -> io::Result<usize> {
        while self.decoded.fill_buf()?.is_empty()
            && let Some(decoder) = &mut self.decoder
        {
            let (bytes, mut text) = (self.input.fill_buf()?, String::with_capacity(1 << 14));
            let is_last = bytes.is_empty();
            let (result, read) =
                decoder.decode_to_string_without_replacement(bytes, &mut text, is_last);
            self.input.consume(read);
            match result {
                // The reader reports a NUL as undecodable, against the game that holds it.
                DecoderResult::Malformed(..) => text.push('\0'),
                DecoderResult::InputEmpty if is_last => self.decoder = None,
                _ => {}
            }
            self.decoded = io::Cursor::new(text.into_bytes());
        }
        self.decoded.read(output)
    }
}
