//! The tokens of PGN.

use std::io::Read;

use merels::text::{Excerpt, is_cross, is_dash, is_space};
use merels::{GameResult, Move};

use super::MARKS;
use super::escape::unescape;
use super::title::as_title;
use crate::Problem;
use crate::source::Source;

pub(super) enum Token {
    Tag(Box<(String, String)>),
    /// It is doubtful if it looks as if it has swallowed moves.
    Comment {
        text: String,
        is_doubtful: bool,
    },
    Open,
    Close,
    Mark(u8),
    /// `7.`, or `7...` before Black's move.
    Number {
        number: usize,
        is_black: bool,
    },
    Result(GameResult),
    Move(Move),
    /// Anything else: a capture by itself, one of PlayOK's moves, or a mistake.
    Word(Box<str>),
    Bad(Box<Problem>),
}

/// Passes over spaces and `%` lines, and says how many lines ended on the way.
pub(super) fn skip_gap(source: &mut Source<impl Read>, at_line_start: bool) -> u64 {
    let line = source.line;
    loop {
        source.skip_while(|c| is_space(c) || matches!(c, ',' | '\u{1a}'));
        if (at_line_start || source.line > line) && source.next_if(|c| c == '%').is_some() {
            source.skip_while(|c| c != '\n');
        } else {
            return source.line - line;
        }
    }
}

/// The token that starts here, or `None` for one that means nothing. `text` is scratch space.
pub(super) fn token(source: &mut Source<impl Read>, text: &mut String) -> Option<Token> {
    text.clear();
    let first = source.next()?;
    let token = match first {
        '[' => tag(source, text),
        '{' => comment(source, text),
        ';' => Ok(rest_of_line(source, text)),
        '(' => Ok(Token::Open),
        ')' => Ok(Token::Close),
        '*' => Ok(Token::Result(GameResult::Unfinished)),
        '!' | '?' | '$' => mark(source, text, first),
        '.' | '…' => return None,
        _ => {
            text.push(first);
            return word(source, text);
        }
    };
    Some(token.unwrap_or_else(|problem| Token::Bad(Box::new(problem))))
}

/// The rest of the line as a comment.
pub(super) fn rest_of_line(source: &mut Source<impl Read>, text: &mut String) -> Token {
    text.clear();
    source.take_while(text, |c| c != '\n');
    let text = text.trim_matches(is_space);
    // People also type a semicolon between moves.
    Token::Comment {
        text: unescape(text),
        is_doubtful: !text.is_empty() && as_title(text).is_none(),
    }
}

fn mark(source: &mut Source<impl Read>, text: &mut String, first: char) -> Result<Token, Problem> {
    text.push(first);
    source.take_while(text, |c| if first == '$' { c.is_ascii_digit() } else { "!?".contains(c) });
    let signed = MARKS.iter().position(|mark| mark == text).map(|index| index as u8 + 1);
    let mark = signed.or_else(|| text[1..].parse().ok()).map(Token::Mark);
    let expected = "a mark: !, ?, !!, ??, !?, ?! or $0 to $255";
    mark.ok_or_else(|| Problem::Syntax { expected, text: Excerpt::of(text) })
}

#[inline]
fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || !is_space(c) && !"[{;()*!?$.…,\u{1a}".contains(c)
}

fn word(source: &mut Source<impl Read>, text: &mut String) -> Option<Token> {
    // Spaces and line breaks beside a dash or an x are inside a move.
    loop {
        source.take_while(text, is_in_word);
        if text.ends_with(is_dash)
            || text.strip_suffix(is_cross).is_some_and(|rest| !rest.ends_with(char::is_alphabetic))
        {
            source.skip_while(is_space);
        } else if !joint_follows(source) {
            break;
        }
        let Some(c) = source.next_if(is_in_word) else { break };
        source.keep(text, c);
    }
    if text.bytes().all(|byte| byte.is_ascii_digit()) && source.peek().is_some_and(is_dot) {
        let number = text.parse().unwrap_or(usize::MAX);
        text.clear();
        source.take_while(text, |c| is_dot(c) || c == ' ');
        return Some(Token::Number { number, is_black: text.trim() != "." });
    }
    if text.starts_with(|c: char| c.is_ascii_alphabetic()) {
        if let Ok(mv) = text.parse() {
            return Some(Token::Move(mv));
        }
    } else if let Some(result) = text.contains(is_dash).then(|| text.parse().ok()).flatten() {
        return Some(Token::Result(result));
    }
    // PlayOK's page has a link called TXT, which is pasted along with its games.
    (!text.eq_ignore_ascii_case("TXT")).then(|| Token::Word(text.as_str().into()))
}

fn is_dot(c: char) -> bool {
    matches!(c, '.' | '…')
}

/// Passes over spaces if one dash follows them, as in `d6 - d5`.
#[inline]
fn joint_follows(source: &mut Source<impl Read>) -> bool {
    let ahead = source.ahead(32);
    let ahead = &ahead[..ahead.len().min(32)];
    let next = ahead.iter().find(|byte| !byte.is_ascii_whitespace());
    if next.is_none_or(|&byte| byte.is_ascii() && byte != b'-') {
        return false;
    }
    let ahead = String::from_utf8_lossy(ahead);
    let after_dash = ahead.trim_start_matches(is_space).strip_prefix(is_dash);
    let follows = after_dash.is_some_and(|rest| !rest.starts_with(is_dash));
    if follows {
        source.skip_while(is_space);
    }
    follows
}

/// Whether the line ahead is a tag. An unclosed comment stops there, to spare the next game.
fn tag_follows(source: &mut Source<impl Read>) -> bool {
    let line = source.line_ahead();
    let name_and_value = line.strip_prefix('[').and_then(|tag| tag.split_once(" \""));
    name_and_value.is_some_and(|(name, _)| name.chars().all(super::tags::is_in_name))
}

fn comment(source: &mut Source<impl Read>, text: &mut String) -> Result<Token, Problem> {
    while let Some(c) = source.next() {
        if c == '}' {
            let is_doubtful = text.contains('{') || text.starts_with("\"version\"");
            return Ok(Token::Comment { text: unescape(text.trim_matches(is_space)), is_doubtful });
        }
        if c == '\n' && source.peek() == Some('[') && tag_follows(source) {
            break;
        }
        source.keep(text, c);
    }
    Err(Problem::Unclosed("comment"))
}

fn tag(source: &mut Source<impl Read>, text: &mut String) -> Result<Token, Problem> {
    let mut name = String::new();
    source.skip_while(is_space);
    source.take_while(&mut name, super::tags::is_in_name);
    source.skip_while(is_space);
    let Some(opener) = source.next_if(|c| !name.is_empty() && "\"“”„".contains(c)) else {
        source.take_while(text, |c| c != '\n');
        let text = Excerpt::of(format_args!("[{name} {text}"));
        return Err(Problem::Syntax { expected: "a tag, such as [White \"Ada\"]", text });
    };
    while let Some(c) = source.next() {
        match c {
            '\\' => {
                let escaped = source.next_if(|c| matches!(c, '"' | '\\'));
                source.keep(text, escaped.unwrap_or(c));
            }
            '\n' if source.peek().is_none_or(|c| matches!(c, '[' | '\n')) => break,
            // A quote that no bracket follows is part of the value: programs forget to escape.
            _ if c == '"' || opener != '"' && "“”".contains(c) => {
                let value_length = text.len();
                source.keep(text, c);
                source.take_while(text, |c| is_space(c) && c != '\n');
                if source.next_if(|c| c == ']').is_some() {
                    return Ok(Token::Tag(Box::new((name, unescape(&text[..value_length])))));
                }
            }
            _ => source.keep(text, c),
        }
    }
    Err(Problem::Unclosed("tag"))
}
