//! Reading lines on a thread of their own, so that waiting for one can time out.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::mpsc::{self, Receiver};
use std::thread;

/// Enough for the moves of the longest game.
pub const LONGEST_LINE: usize = 1_000_000;

/// A line past [`LONGEST_LINE`].
pub struct TooLong;

pub type Line = Result<String, TooLong>;

/// The lines of `input`. The channel closes when it ends or fails.
pub fn read_in_background(input: impl Read + Send + 'static) -> io::Result<Receiver<Line>> {
    let (sender, receiver) = mpsc::sync_channel(64);
    let mut input = BufReader::new(input);
    thread::Builder::new().spawn(move || -> Option<()> {
        loop {
            let mut line = Vec::new();
            let length = (&mut input).take(LONGEST_LINE as u64).read_until(b'\n', &mut line);
            match length.ok()? {
                0 => return None,
                LONGEST_LINE if !line.ends_with(b"\n") => {
                    sender.send(Err(TooLong)).ok()?;
                    input.skip_until(b'\n').ok()?;
                }
                _ => sender.send(Ok(String::from_utf8_lossy(&line).into_owned())).ok()?,
            }
        }
    })?;
    Ok(receiver)
}
