//! Deciding who reads what comes next: a dialect, the reader of prose, or PGN's lexer.

use std::io::Read;

use merels::text::is_space;

use super::prose::{self, Prose};
use super::{lexer, tags};
use crate::dialects::{self, goldtoken, position, signs};
use crate::source::Source;
use crate::tag_names::is_tag;
use crate::token::{Comment, Token, Writing};
use crate::{Problem, json};

/// How far below the top of a pasted page its game is looked for, in bytes.
const PAGE: usize = 16_000;

/// What the present game has had so far, which decides how the same text is read.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    pub has_tokens: bool,
    pub has_tags: bool,
    pub has_movetext: bool,
    pub has_result: bool,
    /// How many of its moves name their points by letter.
    pub moves: usize,
    pub depth: usize,
}

pub(super) struct Scanned {
    pub line: u64,
    /// How many lines ended since the token before.
    pub line_ends: u64,
    pub token: Token,
}

#[derive(Default)]
pub(super) struct Scanner {
    /// What has been read ahead, the next token last.
    waiting: Vec<Token>,
    scratch: String,
    /// The line on which the waiting tokens begin, and that on which the last one ended.
    line: u64,
    last_line: u64,
    /// Whether this is the text around the game of a web page.
    is_on_page: bool,
}

impl Scanner {
    /// Begins afresh at the start of a line.
    pub fn reset(&mut self) {
        (self.last_line, self.is_on_page) = (0, false);
        self.waiting.clear();
    }

    /// The next token, or `None` at the end of the text, at a game in JSON or at the byte limit.
    #[inline]
    pub fn next(&mut self, source: &mut Source<impl Read>, context: &Context) -> Option<Scanned> {
        let mut line_ends = 0;
        loop {
            if let Some(token) = self.waiting.pop() {
                return Some(Scanned { line: self.line, line_ends, token });
            }
            line_ends += lexer::skip_gap(source, source.line > self.last_line);
            let (line, is_line_start) = (source.line, source.line > self.last_line);
            if source.is_over_limit() {
                return None;
            }
            // Below tags, a line that goes on from the one before is only wrapped.
            let is_wrapped = context.has_tags && line_ends == 1 && !self.is_on_page;
            if context.has_movetext
                && !context.has_result
                && (!is_line_start || is_wrapped)
                && let Some(token) = lexer::plain_token(source)
            {
                self.last_line = line;
                return Some(Scanned { line, line_ends, token });
            }
            let is_between_games = context.has_result || !context.has_tags && is_line_start;
            if source.peek().is_none() || json::interrupts(source, is_between_games) {
                return None;
            }
            self.read(source, context, is_line_start.then_some(line_ends));
            let is_unclosed = matches!(self.waiting[..], [Token::Bad(_)]);
            (self.line, self.last_line) = (line, if is_unclosed { line } else { source.line });
            self.waiting.extend(source.take_undecodable().then(|| Problem::Undecodable.into()));
            self.waiting.reverse();
        }
    }

    /// Reads one thing. `line_ends` is `None` unless it begins a line.
    fn read(&mut self, source: &mut Source<impl Read>, context: &Context, line_ends: Option<u64>) {
        let is_line_start = line_ends.is_some();
        let is_pgn = match source.ahead(2) {
            _ if is_line_start && self.is_on_page => false,
            [b'[', ..] => context.has_tokens,
            [b'{' | b';' | b')' | b'!' | b'?' | b'$', ..] | [b'*', b' ' | b'\n' | b'\r', ..] => {
                true
            }
            [b'(', next, ..] => {
                !is_line_start && !context.has_result && !matches!(next, b'0'..=b'9' | b' ')
            }
            _ => false,
        };
        let is_read = !is_pgn
            && (line_ends.is_some_and(|line_ends| self.read_line(source, context, line_ends))
                || self.read_dialect(source, &dialects::WORDS)
                || context.has_movetext && self.read_remark(source, context, is_line_start));
        if !is_read {
            lexer::read(source, &mut self.scratch, context.depth > 0, &mut self.waiting);
        }
    }

    /// Reads what can stand only at the start of a line.
    fn read_line(
        &mut self,
        source: &mut Source<impl Read>,
        context: &Context,
        line_ends: u64,
    ) -> bool {
        self.read_page(source, context)
            || self.read_dialect(source, &dialects::LINES)
            || self.read_title(source, context, line_ends)
    }

    fn read_dialect(&mut self, source: &mut Source<impl Read>, readers: &[dialects::Read]) -> bool {
        let line = source.line_ahead();
        let rest = readers.iter().find_map(|read| read(line, &mut self.waiting));
        rest.map(|rest| line.len() - rest.len()).map(|length| source.skip(length)).is_some()
    }

    /// Keeps a line that is no part of any game, whatever it looks like.
    fn read_page(&mut self, source: &mut Source<impl Read>, context: &Context) -> bool {
        if !context.has_tokens && !self.is_on_page && !begins_game(source.line_ahead()) {
            let first = source.text_ahead(PAGE).split(['\n', '\r']).find(|line| begins_game(line));
            self.is_on_page = first.is_some_and(goldtoken::is_first_row);
        }
        let line = source.line_ahead();
        self.is_on_page = self.is_on_page && !begins_game(line) || goldtoken::is_footer(line);
        let is_aside = self.is_on_page || position::is_engine_command(line);
        if is_aside {
            let text = self.take_line(source);
            self.waiting.push(Token::title(text, false));
        }
        is_aside
    }

    /// Keeps a line of prose above a game, below it, or set off within it.
    fn read_title(
        &mut self,
        source: &mut Source<impl Read>,
        context: &Context,
        line_ends: u64,
    ) -> bool {
        let line = source.line_ahead();
        let is_set_off = line_ends > 1 || line.starts_with(['-', '=', '#']);
        let may_be_title =
            !context.has_movetext || context.has_result || is_set_off && context.depth == 0;
        let Some(prose) = may_be_title.then(|| Prose::of(line)).flatten() else { return false };
        let text = self.take_line(source);
        let rules = tags::rules_in_title(&text).filter(|_| !context.has_tags || context.has_result);
        let is_doubtful = rules.is_none() && (prose.has_moves || prose::speaks_of_the_game(&text));
        self.waiting.push(Token::title(text, is_doubtful));
        self.waiting.extend(rules.map(Token::Rules));
        true
    }

    /// Keeps the plain words that follow a move on its line.
    fn read_remark(
        &mut self,
        source: &mut Source<impl Read>,
        context: &Context,
        is_line_start: bool,
    ) -> bool {
        let ends: &[char] =
            if context.depth > 0 { &['{', ';', '[', '(', ')'] } else { &['{', ';', '['] };
        let line = source.line_ahead();
        if line.starts_with(['*', '.', '…']) || line.starts_with('(') && !context.has_result {
            return false;
        }
        let text = line.split(ends).next().unwrap_or_default().trim_end_matches(is_space);
        let scored = text.rsplit_once(is_space).filter(|(_, last)| signs::result(last).is_some());
        let text = scored.map_or(text, |(remark, _)| remark.trim_end());
        let may_be_remark = prose::may_be_remark(text, is_line_start && context.moves > 0);
        let Some(prose) = may_be_remark.then(|| Prose::of(text)).flatten() else { return false };
        // A line of its own may give the score of a match, or head the next game.
        let has_other_score = scored.is_some() && is_line_start && !prose::names_an_ending(text);
        let is_doubtful = prose.has_moves
            || !context.has_result && (has_other_score || prose.has_numbers && context.moves == 0);
        let (length, is_whole_line) = (text.len(), text.len() == line.trim_end().len());
        let mut text = text.to_owned();
        source.skip(length);
        if is_whole_line {
            // It may be longer than what was looked at.
            source.take_while(&mut text, |c| c != '\n');
        }
        let text = text.trim_end_matches(is_space).to_owned();
        self.waiting.push(Token::Comment(Comment { text, writing: Writing::Remark, is_doubtful }));
        true
    }

    /// The rest of the line, up to any tag that begins another game.
    fn take_line(&mut self, source: &mut Source<impl Read>) -> String {
        self.scratch.clear();
        source.take_while(&mut self.scratch, |c| !matches!(c, '\n' | '['));
        while !is_tag(source.line_ahead())
            && let Some(c) = source.next_if(|c| c == '[')
        {
            source.keep(&mut self.scratch, c);
            source.take_while(&mut self.scratch, |c| !matches!(c, '\n' | '['));
        }
        self.scratch.trim_matches(is_space).to_owned()
    }
}

/// Whether `line` has the first tag or move of a game, in any dialect that could not be a page's
/// own text.
fn begins_game(line: &str) -> bool {
    let line = line.trim_start_matches(is_space);
    let first_word = line.split(is_space).next().unwrap_or_default();
    is_tag(line)
        || prose::opens_with_numbered_move(line)
        || goldtoken::is_first_row(line)
        || prose::names_points(first_word)
        || position::is_board(first_word)
}
