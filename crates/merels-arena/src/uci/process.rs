//! An outside program, held at arm's length: nothing that it does can block us.

use std::fmt;
use std::io::{self, Write};
use std::process::Stdio;
use std::str::FromStr;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use merels::text::is_space;

use super::lines::{LONGEST_LINE, Line, read_in_background};
use super::tree::Tree;
use crate::Fault;

/// How long a program has to leave of its own accord.
const PARTING: Duration = Duration::from_millis(200);

/// A program and its arguments. Its text is split at spaces, with quotes as in a POSIX shell, but
/// no shell runs it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Command {
    text: String,
    program: String,
    arguments: Vec<String>,
}

/// Text that is no command.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a program and its arguments after uci:, with each quote closed")]
#[non_exhaustive]
pub struct CommandError;

impl FromStr for Command {
    type Err = CommandError;

    fn from_str(text: &str) -> Result<Command, CommandError> {
        let text = text.trim_matches(is_space);
        let mut words = shlex::split(text).ok_or(CommandError)?.into_iter();
        let program = words.next().ok_or(CommandError)?;
        Ok(Command { text: text.to_owned(), program, arguments: words.collect() })
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

pub struct Process {
    tree: Tree,
    to_it: Sender<String>,
    from_it: Receiver<Line>,
}

impl Process {
    /// It shares our standard error, so that its own complaints are seen.
    pub fn start(command: &Command) -> io::Result<Process> {
        let ((its_input, mut our_output), (our_input, its_output)) = (io::pipe()?, io::pipe()?);
        let (to_it, to_write) = mpsc::channel::<String>();
        thread::Builder::new().spawn(move || {
            to_write.iter().try_for_each(|line| our_output.write_all(line.as_bytes()))
        })?;
        let from_it = read_in_background(our_input)?;
        let mut program = std::process::Command::new(&command.program);
        program.args(&command.arguments);
        program.stdin(its_input).stdout(its_output).stderr(Stdio::inherit());
        Ok(Process { tree: Tree::start(program)?, to_it, from_it })
    }

    /// If it has gone, the next read says so.
    pub fn send(&self, line: impl fmt::Display) {
        let _gone = self.to_it.send(format!("{line}\n"));
    }

    /// Its next line, or `None` once `deadline` has passed.
    pub fn read(&mut self, deadline: Instant) -> Result<Option<String>, Fault> {
        let Some(patience) = deadline.checked_duration_since(Instant::now()) else {
            return Ok(None);
        };
        let cause = match self.from_it.recv_timeout(patience) {
            Ok(Line { text, is_cut: false }) => return Ok(Some(text)),
            Err(RecvTimeoutError::Timeout) => return Ok(None),
            Ok(_) => format!("wrote a line of over {LONGEST_LINE} bytes"),
            Err(RecvTimeoutError::Disconnected) => match self.tree.wait_for_root(PARTING) {
                Some(status) => format!("died ({status})"),
                None => "closed its output".to_owned(),
            },
        };
        Err(Fault::Failed(cause))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("quit");
        self.tree.wait_for_root(PARTING);
        self.tree.kill();
        // Only its root can be waited for. The others have gone once its output closes.
        let deadline = Instant::now() + PARTING;
        while matches!(self.read(deadline), Ok(Some(_))) {}
    }
}
