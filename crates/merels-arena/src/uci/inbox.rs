//! A driver's lines, which are read ahead during a search so that the urgent ones are seen.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::mpsc::{Receiver, TryRecvError};

use super::lines::{Line, read_in_background};

/// How many bytes of lines can wait for a search to end before no more are read.
const MOST_WAITING: usize = 64 << 20;
/// How many lines are read at a look, so that a flood of them cannot hold up the search.
const MOST_AT_ONCE: usize = 1000;

/// What a search is to do next.
pub enum Order {
    GoOn,
    SayReady,
    Stop,
}

pub struct Inbox {
    input: Receiver<Line>,
    /// Nothing is read past a `stop` or a `quit`, so only the last of these can be one.
    waiting: VecDeque<Line>,
    waiting_bytes: usize,
    waiting_searches: usize,
}

fn bytes(line: &Line) -> usize {
    size_of::<Line>() + line.text.len()
}

fn is(line: &Line, command: &str) -> bool {
    line.words().next() == Some(command)
}

impl Inbox {
    pub fn new(input: impl Read + Send + 'static) -> io::Result<Inbox> {
        let input = read_in_background(input)?;
        Ok(Inbox { input, waiting: VecDeque::new(), waiting_bytes: 0, waiting_searches: 0 })
    }

    /// The next line to obey, or `None` at the end of the input.
    pub fn take(&mut self) -> Option<Line> {
        let Some(line) = self.waiting.pop_front() else { return self.input.recv().ok() };
        self.waiting_bytes -= bytes(&line);
        self.waiting_searches -= usize::from(is(&line, "go"));
        Some(line)
    }

    /// Reads ahead. A `stop` or a `quit` ends every search before it. An infinite one also ends
    /// when another is asked for, or when no `stop` can come.
    pub fn look(&mut self, is_infinite: bool, may_block: bool) -> Order {
        let no_more = if is_infinite { Order::Stop } else { Order::GoOn };
        for _ in 0..MOST_AT_ONCE {
            if self.waiting.back().is_some_and(|line| is(line, "stop") || is(line, "quit")) {
                return Order::Stop;
            }
            if self.waiting_bytes >= MOST_WAITING || is_infinite && self.waiting_searches > 0 {
                return no_more;
            }
            let line = match may_block {
                true => self.input.recv().map_err(TryRecvError::from),
                false => self.input.try_recv(),
            };
            match line {
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return no_more,
                Ok(line) if is(&line, "isready") => return Order::SayReady,
                Ok(line) => {
                    self.waiting_bytes += bytes(&line);
                    self.waiting_searches += usize::from(is(&line, "go"));
                    self.waiting.push_back(line);
                }
            }
        }
        Order::GoOn
    }
}
