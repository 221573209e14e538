//! The tokens of PGN itself.

use std::io::Read;

use merels::text::{Excerpt, is_cross, is_dash, is_space};
use merels::{GameResult, Move, Point};

use super::escape::unescape;
use super::prose::Prose;
use crate::Problem;
use crate::dialects::signs;
use crate::source::Source;
use crate::tag_names::{is_in_tag_name, is_tag};
use crate::token::{Comment, Token, Writing};

/// The marks that have signs, from number 1 on.
pub(super) const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// Passes over spaces, the signs that people put between moves, and `%` lines. Says how many lines
/// ended on the way.
#[inline]
pub(super) fn skip_gap(source: &mut Source<impl Read>, at_line_start: bool) -> u64 {
    let line = source.line;
    loop {
        source.skip_while(|c| is_space(c) || matches!(c, ',' | '/' | '|' | '\u{1a}'));
        if (at_line_start || source.line > line) && source.next_if(|c| c == '%').is_some() {
            source.skip_while(|c| c != '\n');
        } else {
            return source.line - line;
        }
    }
}

/// Takes a move or a move number that is written as programs write it. Nearly all of a large file
/// is such, and needs no look at the dialects.
#[inline]
pub(super) fn plain_token(source: &mut Source<impl Read>) -> Option<Token> {
    let ahead = source.ahead(16);
    let length = ahead.iter().take(12).position(|byte| b" \n\r)".contains(byte))?;
    let next = ahead[length..].iter().take(3).find(|byte| !byte.is_ascii_whitespace())?;
    let is_apart = next.is_ascii_alphanumeric() || b"(){$*".contains(next);
    let point = |file: u8, rank: u8| Point::at(file.wrapping_sub(b'a'), b'7'.wrapping_sub(rank));
    let token = match ahead[..length] {
        _ if !is_apart => return None,
        [ref digits @ .., b'.'] if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit) => {
            let add = |number: usize, digit: u8| {
                number.checked_mul(10)?.checked_add(usize::from(digit - b'0'))
            };
            Token::Number { number: digits.iter().copied().try_fold(0, add)?, is_black: false }
        }
        [file, rank] => Token::Move(Move::place(point(file, rank)?)),
        [a, b, b'-', c, d] => Token::Move(Move::shift(point(a, b)?, point(c, d)?)),
        ref word => {
            let is_plain = |mv: &Move| mv.to().is_some() && mv.captures().len() < 2;
            Token::Move(str::from_utf8(word).ok()?.parse().ok().filter(is_plain)?)
        }
    };
    source.skip(length);
    Some(token)
}

/// Adds the tokens of what starts here, unless it means nothing. `text` is scratch space.
pub(super) fn read(
    source: &mut Source<impl Read>,
    text: &mut String,
    is_in_variation: bool,
    tokens: &mut Vec<Token>,
) {
    text.clear();
    let Some(first) = source.next() else { return };
    let token = match first {
        '[' => tag(source, text),
        '{' => comment(source, text),
        ';' => Ok(rest_of_line(source, text)),
        '(' => Ok(Token::Open),
        ')' => Ok(Token::Close),
        // Before a letter it is emphasis, and would cut the game in two.
        '*' if !source.peek().is_some_and(char::is_alphabetic) => {
            Ok(Token::Result(GameResult::Unfinished))
        }
        '!' | '?' | '$' => mark(source, text, first),
        '.' | '…' => return,
        _ => {
            text.push(first);
            take_word(source, text);
            return match Token::of_play(text) {
                Ok(play) => tokens.extend(play),
                Err(_) => tokens.extend(other_word(source, text, is_in_variation)),
            };
        }
    };
    tokens.push(token.unwrap_or_else(Token::from));
}

fn rest_of_line(source: &mut Source<impl Read>, text: &mut String) -> Token {
    source.take_while(text, |c| c != '\n');
    let text = text.trim_matches(is_space);
    // People also type a semicolon between moves.
    let is_doubtful = !text.is_empty() && Prose::of(text).is_none();
    Token::Comment(Comment { text: unescape(text), writing: Writing::Marked, is_doubtful })
}

fn mark(source: &mut Source<impl Read>, text: &mut String, first: char) -> Result<Token, Problem> {
    text.push(first);
    source.take_while(text, |c| if first == '$' { c.is_ascii_digit() } else { "!?".contains(c) });
    let signed = MARKS.iter().position(|mark| mark == text).map(|index| index as u8 + 1);
    let mark = signed.or_else(|| text[1..].parse().ok()).map(Token::Mark);
    let expected = "a mark: !, ?, !!, ??, !?, ?! or $0 to $255";
    mark.ok_or_else(|| Problem::Syntax { expected, text: Excerpt::of(text) })
}

fn take_word(source: &mut Source<impl Read>, text: &mut String) {
    loop {
        source.take_while(text, |c| c.is_alphanumeric() || is_cross(c));
        let after_cross =
            text.strip_suffix(is_cross).is_some_and(|rest| !rest.ends_with(char::is_alphabetic));
        if !after_cross && !take_joint(source, text) {
            break;
        }
        // Spaces and line breaks beside a dash or an x are inside a move.
        source.skip_while(is_space);
        let Some(c) = source.next_if(char::is_alphanumeric) else { break };
        source.keep(text, c);
    }
}

/// The token of a word that is no play in our notation.
fn other_word(
    source: &mut Source<impl Read>,
    text: &mut String,
    is_in_variation: bool,
) -> Option<Token> {
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        let number = text.parse().unwrap_or(usize::MAX);
        if source.peek().is_some_and(is_dot) {
            text.clear();
            source.take_while(text, |c| is_dot(c) || c == ' ');
            return Some(Token::Number { number, is_black: text.trim() != "." });
        }
        if !is_in_variation && source.next_if(|c| c == ')').is_some() {
            return Some(Token::Number { number, is_black: false });
        }
    }
    let known = signs::result(text).map(Token::Result);
    // PlayOK's page has a link called TXT, which is pasted along with its games.
    known.or_else(|| (!text.eq_ignore_ascii_case("TXT")).then(|| Token::Word(text.as_str().into())))
}

fn is_dot(c: char) -> bool {
    matches!(c, '.' | '…')
}

/// Takes the dash of a shift, if one comes next. After a space, as in `d6 - d5`, it needs a point
/// behind it, since a dash also sets off a remark.
fn take_joint(source: &mut Source<impl Read>, text: &mut String) -> bool {
    let ahead = source.text_ahead(32);
    let spaced = ahead.trim_start_matches(is_space);
    let Some(rest) = spaced.strip_prefix(is_dash).filter(|_| !signs::is_mark(spaced)) else {
        return false;
    };
    let (is_arrow, is_glued) = (rest.starts_with('>'), spaced.len() == ahead.len());
    let point = rest[usize::from(is_arrow)..].trim_start_matches(is_space);
    let file = point.strip_prefix(|c: char| c.is_ascii_alphabetic());
    if !is_glued && !file.unwrap_or(point).starts_with(|c: char| c.is_ascii_digit()) {
        return false;
    }
    source.skip_while(is_space);
    source.next();
    source.next_if(|_| is_arrow);
    source.keep(text, '-');
    true
}

fn comment(source: &mut Source<impl Read>, text: &mut String) -> Result<Token, Problem> {
    while let Some(c) = source.next() {
        if c == '}' {
            let is_doubtful = text.contains('{') || text.starts_with("\"version\"");
            let text = unescape(text.trim_matches(is_space));
            return Ok(Token::Comment(Comment { text, writing: Writing::Marked, is_doubtful }));
        }
        if c == '\n' && is_tag(source.line_ahead()) {
            break;
        }
        source.keep(text, c);
    }
    Err(Problem::Unclosed("comment"))
}

fn tag(source: &mut Source<impl Read>, text: &mut String) -> Result<Token, Problem> {
    let mut name = String::new();
    source.skip_while(is_space);
    source.take_while(&mut name, is_in_tag_name);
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
