//! Finding where each game begins and ends, and holding it to the limits.

use std::io::Read;

use merels::Position;
use merels::text::Excerpt;

use super::lexer::{self, Token};
use super::title::as_title;
use super::{movetext, tags};
use crate::check::Draft;
use crate::source::Source;
use crate::{Error, MAX_DEPTH, MAX_MOVES, Problem, Warning};

/// A move may come with its number and two captures as words of their own.
const MAX_WORDS: usize = 4 * MAX_MOVES;

/// Gathers the tokens of one game at a time.
#[derive(Default)]
pub(crate) struct Splitter {
    /// Each with its line. They are reused from game to game.
    tokens: Vec<(u64, Token)>,
    scratch: String,
    /// A token that turned out to open the next game.
    held: Option<(u64, Token)>,
    /// The line on which the last token ended.
    last_line: u64,
    /// How far a game had got when a limit refused it.
    refused: Option<Progress>,
    warnings: Vec<Warning>,
}

/// What the present game has had so far.
#[derive(Default)]
struct Progress {
    first_tag: Option<String>,
    has_movetext: bool,
    has_result: bool,
    moves: usize,
    words: usize,
    numeric_words: usize,
    has_numbers: bool,
    depth: usize,
}

impl Progress {
    fn has_begun(&self) -> bool {
        self.first_tag.is_some() || self.has_movetext
    }

    /// Whether `token`, which follows `line_ends` line breaks, belongs to another game.
    fn is_ended_by(&self, token: &Token, line_ends: u64) -> bool {
        match token {
            Token::Comment { .. } => self.has_result && line_ends > 1,
            _ if self.has_result => true,
            Token::Tag(tag) => {
                self.has_movetext || line_ends > 1 && self.first_tag.as_ref() == Some(&tag.0)
            }
            Token::Number { number: 1, is_black: false } => {
                line_ends > 0 && self.depth == 0 && self.moves + self.numeric_words > 1
            }
            _ => false,
        }
    }

    fn note(&mut self, token: &Token) {
        match token {
            Token::Tag(tag) => drop(self.first_tag.get_or_insert_with(|| tag.0.clone())),
            Token::Open => self.depth += 1,
            Token::Close => self.depth = self.depth.saturating_sub(1),
            Token::Result(_) => self.has_result = self.depth == 0,
            Token::Move(_) => self.moves += 1,
            Token::Word(word) => {
                self.words += 1;
                self.numeric_words += usize::from(word.starts_with(|c: char| c.is_ascii_digit()));
            }
            Token::Number { .. } => self.has_numbers = true,
            Token::Bad(problem) if matches!(**problem, Problem::Unclosed("comment")) => {
                self.has_result = true
            }
            _ => {}
        }
        match token {
            Token::Comment { .. } | Token::Tag(_) => {}
            // Most often a broken tag, which the rest of its game's tags may follow.
            Token::Bad(_) => drop(self.first_tag.get_or_insert_default()),
            _ => self.has_movetext = true,
        }
    }

    fn broken_limit(&self) -> Option<Problem> {
        if self.moves > MAX_MOVES || self.words > MAX_WORDS {
            return Some(Problem::TooManyMoves);
        }
        (self.depth > MAX_DEPTH).then_some(Problem::TooDeep)
    }
}

impl Splitter {
    pub fn next_game(
        &mut self,
        source: &mut Source<impl Read>,
        fallback: &Position,
    ) -> Option<Result<Draft, Error>> {
        if let Some(mut progress) = self.refused.take() {
            let was_cut = source.is_over_limit();
            source.refuse_game();
            if was_cut {
                skip_to_next_game(source);
                self.last_line = 0;
            } else {
                while self.next_token(source, &mut progress).is_some() {}
            }
            source.fault.take_if(|fault| matches!(fault.problem, Problem::Undecodable));
        }
        self.tokens.clear();
        self.warnings.clear();
        source.begin_game();
        let mut progress = Progress::default();
        loop {
            let token = self.next_token(source, &mut progress);
            let too_long = source.is_over_limit().then_some(Problem::TooLong);
            if let Some(problem) = too_long.or(progress.broken_limit()) {
                self.refused = Some(progress);
                return Some(Err(Error::at(source.line, problem)));
            }
            let Some(token) = token else { break };
            self.tokens.push(token);
        }
        progress.has_begun().then(|| self.interpret(fallback))
    }

    fn interpret(&mut self, fallback: &Position) -> Result<Draft, Error> {
        let mut warnings = std::mem::take(&mut self.warnings);
        let header = tags::read(&mut self.tokens, fallback, &mut warnings)?;
        movetext::read(header, &mut self.tokens, warnings)
    }

    /// The next token of the game that has made `progress`, or `None` at its end.
    fn next_token(
        &mut self,
        source: &mut Source<impl Read>,
        progress: &mut Progress,
    ) -> Option<(u64, Token)> {
        let (line, token) = loop {
            if let Some(held) = self.held.take() {
                break held;
            }
            let line_ends = lexer::skip_gap(source, source.line > self.last_line);
            let (line, next) = (source.line, source.peek()?);
            if source.is_over_limit() {
                return None;
            }
            if progress.has_result && !matches!(next, '{' | ';') {
                // Words such as "White resigns" may follow a result on its line.
                let is_remark = line == self.last_line && as_title(&source.line_ahead()).is_some();
                break (line, is_remark.then(|| lexer::rest_of_line(source, &mut self.scratch))?);
            }
            let is_set_off = line_ends > 1 || matches!(next, '-' | '=' | '#');
            if line > self.last_line && (!progress.has_movetext || is_set_off) {
                match self.pass_titles(source, progress) {
                    Some(Ok(())) if progress.has_movetext => return None,
                    Some(Ok(())) => continue,
                    Some(Err(problem)) => break (line, Token::Bad(Box::new(problem))),
                    None => {}
                }
            }
            let token = lexer::token(source, &mut self.scratch);
            let is_unclosed = matches!(&token, Some(Token::Bad(_)));
            self.last_line = if is_unclosed { line } else { source.line };
            match token {
                Some(token) if progress.is_ended_by(&token, line_ends) => {
                    self.held = Some((line, token));
                    return None;
                }
                Some(token) => break (line, token),
                None => {}
            }
        };
        progress.note(&token);
        Some((line, token))
    }

    /// Passes over lines of prose, if any come next. After a game without a result they may be
    /// the next game's title, unless the moves that follow are numbered on from that game's.
    fn pass_titles(
        &mut self,
        source: &mut Source<impl Read>,
        progress: &Progress,
    ) -> Option<Result<(), Problem>> {
        let (first_line, mut first, mut is_doubtful) = (source.line, None, false);
        while source.peek() != Some('[')
            && !source.is_over_limit()
            && let line = source.line_ahead()
            && let Some(title) = as_title(&line)
        {
            first.get_or_insert(Excerpt::of(line));
            is_doubtful |= title.is_doubtful;
            source.skip_while(|c| c != '\n');
            lexer::skip_gap(source, false);
        }
        let text = first?;
        let may_interrupt = progress.has_movetext && !game_or_end_follows(source);
        if may_interrupt && progress.has_numbers {
            return Some(Err(Problem::Syntax { expected: "a move", text }));
        }
        if (is_doubtful || may_interrupt) && self.warnings.is_empty() {
            self.warnings.push(Warning::DoubtfulTitle(first_line));
        }
        Some(Ok(()))
    }
}

fn game_or_end_follows(source: &mut Source<impl Read>) -> bool {
    let line = source.line_ahead();
    line.is_empty() || line.starts_with('[') || line.starts_with("1.") && !line.starts_with("1..")
}

/// Finds the next game by its layout, since the cut may have fallen inside a comment or a tag.
fn skip_to_next_game(source: &mut Source<impl Read>) {
    while source.peek().is_some() {
        source.skip_while(|c| c != '\n');
        if lexer::skip_gap(source, false) > 1 && game_or_end_follows(source) {
            return;
        }
    }
}
