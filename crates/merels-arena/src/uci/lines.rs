//! Reading lines on a thread of their own, so that waiting for one can time out.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use merels::text::is_space;

/// Enough for the moves of the longest game.
pub const LONGEST_LINE: usize = 1_000_000;

pub struct Line {
    pub text: String,
    /// Whether it went past [`LONGEST_LINE`], so that this is only its beginning.
    pub is_cut: bool,
}

impl Line {
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.text.split(is_space).filter(|word| !word.is_empty())
    }
}

/// The lines of `input`. The channel closes when it ends or fails.
pub fn read_in_background(input: impl Read + Send + 'static) -> io::Result<Receiver<Line>> {
    let (sender, receiver) = mpsc::sync_channel(64);
    let mut input = BufReader::new(input);
    thread::Builder::new().spawn(move || -> Option<()> {
        loop {
            let mut line = Vec::new();
            let length = (&mut input).take(LONGEST_LINE as u64).read_until(b'\n', &mut line);
            let length = length.ok().filter(|&length| length > 0)?;
            let is_cut = length == LONGEST_LINE && !line.ends_with(b"\n");
            sender.send(Line { text: String::from_utf8_lossy(&line).into_owned(), is_cut }).ok()?;
            if is_cut {
                input.skip_until(b'\n').ok()?;
            }
        }
    })?;
    Ok(receiver)
}
