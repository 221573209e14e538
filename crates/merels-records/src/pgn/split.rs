//! Finding where each game begins and ends, and holding it to the limits.

use std::io::Read;

use merels::Position;
use merels::text::Excerpt;

use super::scanner::{Context, Scanned, Scanner};
use super::{layout, lexer, movetext, numbering, tags, turns};
use crate::dialects::playok;
use crate::draft::Draft;
use crate::source::Source;
use crate::tag_names::MOST_RESERVED;
use crate::token::{Token, Tokens};
use crate::{Error, MAX_DEPTH, MAX_MOVES, MAX_NOTES, Problem, Warning};

/// A move may come with its number and two captures as words of their own, and each variation has
/// its closing bracket.
const MAX_WORDS: usize = 4 * MAX_MOVES + MAX_NOTES;

/// Gathers the tokens of one game at a time.
#[derive(Default)]
pub(crate) struct Splitter {
    scanner: Scanner,
    /// They are reused from game to game.
    tokens: Tokens,
    /// What turned out to open the next game.
    held: Tokens,
    /// How far a game had got when a limit refused it.
    refused: Option<Progress>,
    /// Whether a game of this file has ended in a result, so that the others should too.
    has_results: bool,
}

/// What the present game has had so far.
#[derive(Default)]
struct Progress {
    context: Context,
    first_tag: Option<String>,
    has_position: bool,
    has_numbers: bool,
    words: usize,
    numeric_words: usize,
    notes: usize,
    /// Among the comments since its last move, the first after a blank line, and the first title.
    set_off: Option<usize>,
    title: Option<usize>,
}

impl Progress {
    /// Whether the token belongs to another game.
    fn is_ended_by(&self, Scanned { token, line_ends, .. }: &Scanned) -> bool {
        let Context { has_movetext, has_result, moves, depth, .. } = self.context;
        let is_set_off = *line_ends > 1 || self.set_off.is_some();
        match token {
            Token::Result(_) => false,
            _ if token.is_aside() => false,
            _ if has_result => true,
            Token::Tag(tag) => {
                has_movetext || is_set_off && self.first_tag.as_ref() == Some(&tag.0)
            }
            Token::Setting(_) | Token::Rules(_) | Token::UnknownRules(_) => has_movetext,
            Token::Position(_) => self.has_position || has_movetext && is_set_off,
            Token::Number { number: 1, is_black: false } => {
                *line_ends > 0 && depth == 0 && moves + self.numeric_words > 1
            }
            _ => self.is_interrupted(),
        }
    }

    /// Whether a title has come between moves that have no numbers to say if they go on.
    fn is_interrupted(&self) -> bool {
        self.title.is_some() && !self.has_numbers && !self.context.has_result
    }

    /// Takes in the token at `index`.
    #[inline]
    fn note(&mut self, token: &Token, index: usize, line_ends: u64) {
        let context = &mut self.context;
        context.has_tokens = true;
        if token.is_aside() {
            self.notes += 1;
            let may_lead = (context.has_movetext || self.has_position) && context.depth == 0;
            self.set_off = self.set_off.or((may_lead && line_ends > 1).then_some(index));
            self.title = self.title.or((may_lead && token.is_title()).then_some(index));
            return;
        }
        (self.set_off, self.title) = (None, None);
        match token {
            Token::Move(_) => context.moves += 1,
            Token::Number { .. } => self.has_numbers = true,
            Token::Word(word) => {
                self.numeric_words += usize::from(word.starts_with(|c: char| c.is_ascii_digit()));
            }
            Token::Open => context.depth += 1,
            Token::Close => context.depth = context.depth.saturating_sub(1),
            Token::Result(_) => context.has_result = context.depth == 0,
            Token::Position(_) => self.has_position = true,
            Token::Tag(tag) => {
                context.has_tags = true;
                self.first_tag.get_or_insert_with(|| tag.0.clone());
            }
            Token::Bad(problem) => {
                context.has_result |= matches!(**problem, Problem::Unclosed("comment"))
            }
            _ => {}
        }
        match token {
            Token::Move(_) => context.has_movetext = true,
            Token::Open | Token::Mark(_) => {
                (context.has_movetext, self.notes) = (true, self.notes + 1)
            }
            Token::Number { .. }
            | Token::Word(_)
            | Token::Captures(_)
            | Token::Close
            | Token::Result(_) => {
                (context.has_movetext, self.words) = (true, self.words + 1);
            }
            // What is bad is most often a tag, which the rest of its game's tags may follow.
            _ => self.notes += 1,
        }
    }

    #[inline]
    fn broken_limit(&self) -> Option<Problem> {
        match self {
            _ if self.context.moves > MAX_MOVES || self.words > MAX_WORDS => {
                Some(Problem::TooManyMoves)
            }
            _ if self.notes > MAX_NOTES + MOST_RESERVED => Some(Problem::TooManyNotes),
            _ => (self.context.depth > MAX_DEPTH).then_some(Problem::TooDeep),
        }
    }
}

/// What comes after a game.
#[derive(Clone, Copy, PartialEq)]
enum Sequel {
    Nothing,
    /// Another game, after a blank line.
    SetOff,
    /// Another game, after a title that may as well be a remark within this one.
    Doubtful(u64),
    Close,
}

impl Splitter {
    /// Whether it has read nothing of the next game.
    pub fn is_between_games(&self) -> bool {
        self.held.is_empty() && self.refused.is_none()
    }

    pub fn next_game(
        &mut self,
        source: &mut Source<impl Read>,
        fallback: &Position,
    ) -> Option<Result<Draft, Error>> {
        if let Some(progress) = self.refused.take() {
            self.skip_rest(source, progress);
        }
        source.begin_game();
        self.tokens.clear();
        self.tokens.append(&mut self.held);
        let mut progress = Progress::default();
        self.tokens.iter().enumerate().for_each(|(at, (_, token))| progress.note(token, at, 0));
        let sequel = match self.gather(source, &mut progress) {
            Ok(sequel) => sequel,
            Err(problem) => {
                self.refused = Some(progress);
                return Some(Err(Error::at(source.line, problem)));
            }
        };
        let touches_the_end = sequel == Sequel::Nothing && source.ends_in_a_word();
        (!self.tokens.is_empty())
            .then(|| self.interpret(&progress, sequel, touches_the_end, fallback))
    }

    fn gather(
        &mut self,
        source: &mut Source<impl Read>,
        progress: &mut Progress,
    ) -> Result<Sequel, Problem> {
        loop {
            let scanned = self.scanner.next(source, &progress.context);
            if let Some(next) = scanned.as_ref().filter(|next| progress.is_ended_by(next)) {
                let set_off =
                    progress.set_off.or((next.line_ends > 1).then_some(self.tokens.len()));
                let is_doubtful = progress.is_interrupted()
                    && matches!(next.token, Token::Move(_) | Token::Word(_));
                let end = set_off.or(progress.title).unwrap_or(self.tokens.len());
                self.held
                    .extend(self.tokens.drain(end..).chain(scanned.map(|it| (it.line, it.token))));
                return Ok(match set_off {
                    _ if is_doubtful => Sequel::Doubtful(self.held[0].0),
                    Some(_) => Sequel::SetOff,
                    None => Sequel::Close,
                });
            }
            if source.is_over_limit() {
                return Err(Problem::TooLong);
            }
            let Some(Scanned { line, line_ends, token }) = scanned else {
                return Ok(if source.peek().is_some() { Sequel::Close } else { Sequel::Nothing });
            };
            progress.note(&token, self.tokens.len(), line_ends);
            progress.broken_limit().map_or(Ok(()), Err)?;
            self.tokens.push((line, token));
        }
    }

    fn interpret(
        &mut self,
        progress: &Progress,
        sequel: Sequel,
        touches_the_end: bool,
        fallback: &Position,
    ) -> Result<Draft, Error> {
        let (Context { has_tags, has_movetext, has_result, .. }, tokens) =
            (progress.context, &mut self.tokens);
        let should_have_result =
            self.has_results && has_movetext || has_tags && sequel != Sequel::SetOff;
        self.has_results |= has_result;
        let (line, mut warnings) = (first_line(tokens), Vec::new());
        if let Sequel::Doubtful(line) = sequel {
            warnings.push(Warning::DoubtfulTitle(line));
        }
        let mut is_cut = !has_result && (should_have_result || has_tags && !has_movetext);
        if let Some(word) = playok::open_ended(tokens).filter(|_| touches_the_end) {
            tokens.truncate(tokens.len() - usize::from(is_cut));
            warnings.push(Warning::OpenEnded { word, is_left_out: is_cut });
        }
        let is_no_game = !(has_tags || has_movetext || progress.has_position);
        let stray = tokens.first().filter(|_| is_no_game).map(|(_, token)| Excerpt::of(token));
        let mut header = tags::read(tokens, fallback, &mut warnings)?;
        if let Some(text) = stray {
            return Err(Error::at(line, Problem::OnlyProse(text)));
        }
        let is_playok = playok::read(tokens)?;
        is_cut |= numbering::drop_trailing_numbers(tokens);
        let skipped = numbering::read_opener(tokens, &mut header);
        let omits_last_passes = !numbering::ends_in_a_number(tokens);
        if header.start.rules().is_regional() {
            turns::part(tokens, &header.start)?;
        }
        numbering::check(tokens, &header.start, skipped, &mut warnings)?;
        layout::check(tokens)?;
        let misordered = header.misordered.take();
        let (record, move_lines) = movetext::read(header, tokens, &mut warnings)?;
        Ok(Draft {
            record,
            line,
            move_lines,
            is_playok,
            is_cut,
            omits_last_passes,
            misordered,
            warnings,
        })
    }

    /// Passes over the rest of a game that a limit has refused.
    fn skip_rest(&mut self, source: &mut Source<impl Read>, mut progress: Progress) {
        let was_cut = source.is_over_limit();
        source.refuse_game();
        if was_cut {
            skip_to_next_game(source);
            source.take_undecodable();
            return self.scanner.reset();
        }
        while let Some(next) = self.scanner.next(source, &progress.context) {
            if progress.is_ended_by(&next) {
                return self.held.push((next.line, next.token));
            }
            progress.note(&next.token, 0, next.line_ends);
        }
    }
}

/// The line on which the game itself begins, below any title.
fn first_line(tokens: &Tokens) -> u64 {
    tokens.iter().find(|(_, token)| !token.is_title()).or(tokens.first()).map_or(1, |it| it.0)
}

/// Finds the next game by its layout, since the cut may have fallen inside a comment or a tag.
fn skip_to_next_game(source: &mut Source<impl Read>) {
    while source.peek().is_some() {
        source.skip_while(|c| c != '\n');
        let is_set_off = lexer::skip_gap(source, false) > 1;
        let line = source.line_ahead();
        let is_first_move = line.starts_with("1.") && !line.starts_with("1..");
        if is_set_off && (line.starts_with('[') || is_first_move)
            || line.starts_with("{\"version\"")
        {
            return;
        }
    }
}
