//! A stream of characters with line numbers and a little lookahead.

use std::io::{self, Read};
use std::str;

use crate::{Error, MAX_BYTES};

const CHUNK: usize = 1 << 16;

/// UTF-8 from a reader, in constant memory. Every kind of line end comes out as `\n`.
pub(crate) struct Source<R> {
    input: R,
    buffer: Vec<u8>,
    at: usize,
    /// How many bytes came before the buffer.
    dropped: u64,
    ended: bool,
    /// Where the present game began, or `None` once it has been refused.
    game_start: Option<u64>,
    pub line: u64,
    /// Whether a byte that is not text has been taken since this was last asked.
    is_undecodable: bool,
    /// The last byte that has been read from the input.
    last_byte: u8,
    /// A failed read, after which the input has ended.
    pub failure: Option<Error>,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Self {
        let buffer = Vec::new();
        Source {
            input,
            buffer,
            at: 0,
            dropped: 0,
            ended: false,
            game_start: Some(0),
            line: 1,
            is_undecodable: false,
            last_byte: 0,
            failure: None,
        }
    }

    /// The bytes ahead: at least `wanted` of them, unless the input ends first.
    #[inline]
    pub fn ahead(&mut self, wanted: usize) -> &[u8] {
        if self.buffer.len() - self.at < wanted && !self.ended {
            self.refill();
        }
        &self.buffer[self.at..]
    }

    #[cold]
    fn refill(&mut self) {
        self.buffer.drain(..self.at);
        self.dropped += std::mem::take(&mut self.at) as u64;
        let read: io::Result<usize> =
            self.input.by_ref().take(CHUNK as u64).read_to_end(&mut self.buffer);
        self.ended = !matches!(read, Ok(CHUNK));
        self.last_byte = self.buffer.last().copied().unwrap_or(self.last_byte);
        if let Err(error) = read {
            self.failure = Some(Error::at(self.line, error));
        }
    }

    /// The next character and its length in bytes, where `None` is a byte that is not text.
    #[inline]
    fn decode(&mut self) -> Option<(Option<char>, usize)> {
        let ahead = self.ahead(4);
        Some(match *ahead {
            [] => return None,
            [b'\r', b'\n', ..] => (Some('\n'), 2),
            [b'\r', ..] => (Some('\n'), 1),
            [byte @ 1..0x80, ..] => (Some(byte.into()), 1),
            // No text file holds a NUL, but UTF-16 that is read as UTF-8 is full of them.
            [0, ..] => (None, 1),
            _ => {
                let first =
                    ahead[..ahead.len().min(4)].utf8_chunks().next()?.valid().chars().next();
                (first, first.map_or(1, char::len_utf8))
            }
        })
    }

    #[inline]
    pub fn peek(&mut self) -> Option<char> {
        self.decode().map(|(c, _)| c.unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    /// Takes the next character if `wanted` says so.
    #[inline]
    pub fn next_if(&mut self, wanted: impl FnOnce(char) -> bool) -> Option<char> {
        let (decoded, length) = self.decode()?;
        let c = decoded.unwrap_or(char::REPLACEMENT_CHARACTER);
        if !wanted(c) || self.is_over_limit() {
            return None;
        }
        self.is_undecodable |= decoded.is_none();
        self.at += length;
        self.line += u64::from(c == '\n');
        Some(c)
    }

    #[inline]
    pub fn next(&mut self) -> Option<char> {
        self.next_if(|_| true)
    }

    /// Takes characters while `wanted` says so, and adds them to `text` unless the game has been
    /// refused, in which case a few are enough to find its end.
    #[inline]
    pub fn take_while(&mut self, text: &mut String, wanted: impl Fn(char) -> bool) {
        while let Some(c) = self.next_if(&wanted) {
            self.keep(text, c);
        }
    }

    #[inline]
    pub fn keep(&self, text: &mut String, c: char) {
        if self.game_start.is_some() || text.len() < 64 {
            text.push(c);
        }
    }

    pub fn skip_while(&mut self, wanted: impl Fn(char) -> bool) {
        while self.next_if(&wanted).is_some() {}
    }

    /// The text ahead, without taking it: up to `most` bytes, and none from the first bad one on.
    pub fn text_ahead(&mut self, most: usize) -> &str {
        self.ahead_until(most, |byte| byte == 0)
    }

    /// The same for the start of the rest of this line.
    pub fn line_ahead(&mut self) -> &str {
        self.ahead_until(400, |byte| matches!(byte, 0 | b'\r' | b'\n'))
    }

    #[inline]
    fn ahead_until(&mut self, most: usize, is_end: impl Fn(u8) -> bool) -> &str {
        let ahead = self.ahead(most);
        let ahead = &ahead[..ahead.len().min(most)];
        let ahead = ahead.split(|&byte| is_end(byte)).next().unwrap_or_default();
        let valid = |error: str::Utf8Error| str::from_utf8(&ahead[..error.valid_up_to()]);
        str::from_utf8(ahead).or_else(valid).unwrap_or_default()
    }

    /// Takes the first `bytes` of the line ahead.
    #[inline]
    pub fn skip(&mut self, bytes: usize) {
        self.at += bytes;
    }

    /// Whether a byte that is not text has been taken since this was last asked.
    pub fn take_undecodable(&mut self) -> bool {
        std::mem::take(&mut self.is_undecodable)
    }

    /// Whether the input, once it has ended, stops with no space after its last word.
    pub fn ends_in_a_word(&self) -> bool {
        self.last_byte.is_ascii_alphanumeric()
    }

    /// Starts counting towards [`MAX_BYTES`].
    pub fn begin_game(&mut self) {
        self.game_start = Some(self.dropped + self.at as u64);
    }

    /// Stops counting and keeping, so that the rest of a refused game can be passed over.
    pub fn refuse_game(&mut self) {
        self.game_start = None;
    }

    /// Whether the game has used up its bytes. If so, no more characters can be taken.
    #[inline]
    pub fn is_over_limit(&self) -> bool {
        self.game_start
            .is_some_and(|start| self.dropped + self.at as u64 - start > MAX_BYTES as u64)
    }
}
