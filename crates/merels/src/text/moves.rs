//! The text of boards, points, lines, steps, moves and results.

use core::fmt::{self, Write};
use core::str::FromStr;

use arrayvec::ArrayString;

use crate::syntax::{
    Excerpt, debug_as_text, is_cross, is_dash, is_space, read_by_name, serde_as_text, trim,
};
use crate::{Board, GameResult, Line, Move, Point, PointSet, Step, SyntaxError};

const PASS: &str = "pass";

/// Reads the parts of a move from left to right, passing over spaces.
struct Scanner<'a> {
    whole: &'a str,
    rest: &'a str,
}

impl<'a> Scanner<'a> {
    #[inline]
    fn new(text: &'a str) -> Self {
        let text = trim(text);
        Scanner { whole: text, rest: text }
    }

    #[inline]
    fn sign(&mut self, is_sign: fn(char) -> bool) -> bool {
        let rest = self.rest.strip_prefix(is_sign);
        self.rest = rest.map_or(self.rest, |rest| rest.trim_start_matches(is_space));
        rest.is_some()
    }

    #[inline]
    fn point(&mut self) -> Result<Point, SyntaxError> {
        let [file, rank, after @ ..] = self.rest.as_bytes() else { return Err(self.not_a_move()) };
        if !file.is_ascii_alphabetic()
            || !rank.is_ascii_digit()
            || after.first().is_some_and(u8::is_ascii_digit)
        {
            return Err(self.not_a_move());
        }
        let (name, rest) = self.rest.split_at(2);
        self.rest = rest.trim_start_matches(is_space);
        Point::at(file.to_ascii_lowercase() - b'a', b'7'.wrapping_sub(*rank))
            .ok_or_else(|| SyntaxError::Point(Excerpt::of(name)))
    }

    fn not_a_move(&self) -> SyntaxError {
        SyntaxError::Move(Excerpt::of(self.whole))
    }
}

impl FromStr for Point {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Point, SyntaxError> {
        let mut scanner = Scanner::new(text);
        let point = scanner.point().ok().filter(|_| scanner.rest.is_empty());
        point.ok_or_else(|| SyntaxError::Point(Excerpt::of(scanner.whole)))
    }
}

impl FromStr for Move {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Move, SyntaxError> {
        let mut scanner = Scanner::new(text);
        if scanner.rest.eq_ignore_ascii_case(PASS) {
            return Ok(Move::PASS);
        }
        if scanner.sign(is_cross) {
            let removal = Move::removal(scanner.point()?);
            return if scanner.rest.is_empty() { Ok(removal) } else { Err(scanner.not_a_move()) };
        }
        let first = scanner.point()?;
        let mv = if scanner.rest.is_empty() || scanner.rest.starts_with(is_cross) {
            Move::place(first)
        } else {
            scanner.sign(is_dash);
            Move::shift(first, scanner.point()?)
        };
        let mut captures = PointSet::EMPTY;
        while scanner.sign(is_cross) {
            let point = scanner.point()?;
            if captures.len() == 2 || captures.contains(point) {
                let expected = "a move with at most two captures, of different points";
                return Err(SyntaxError::Unexpected { expected, text: Excerpt::of(scanner.whole) });
            }
            captures.insert(point);
        }
        if scanner.rest.is_empty() {
            Ok(mv.with_captures(captures))
        } else {
            Err(scanner.not_a_move())
        }
    }
}

impl FromStr for Step {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Step, SyntaxError> {
        if let Some(point) = trim(text).strip_prefix(is_cross) {
            return point.parse().map(Step::Capture);
        }
        let mv: Move = text.parse()?;
        if mv.is_capture() {
            let expected = "one step, such as d6, d6-d5, xa1 or pass";
            return Err(SyntaxError::Unexpected { expected, text: Excerpt::of(text) });
        }
        Ok(mv.first_step())
    }
}

impl FromStr for Line {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Line, SyntaxError> {
        let points = text.split(is_dash).map(str::parse).collect::<Result<PointSet, _>>();
        points.ok().and_then(Line::through).ok_or_else(|| SyntaxError::Unexpected {
            expected: "a line, such as a7-d7-g7",
            text: Excerpt::of(text),
        })
    }
}

impl FromStr for GameResult {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<GameResult, SyntaxError> {
        let text = trim(text);
        match text.split_once(is_dash).map(|(white, black)| (trim(white), trim(black))) {
            Some(("1", "0")) => Ok(GameResult::WhiteWins),
            Some(("0", "1")) => Ok(GameResult::BlackWins),
            Some(("1/2", "1/2") | ("½", "½")) => Ok(GameResult::Draw),
            None if text == "*" => Ok(GameResult::Unfinished),
            _ => {
                let expected = &["1-0", "0-1", "1/2-1/2", "*"];
                Err(SyntaxError::Name { kind: "result", text: Excerpt::of(text), expected })
            }
        }
    }
}

fn join(f: &mut fmt::Formatter<'_>, points: PointSet, joint: &str) -> fmt::Result {
    let mut text = ArrayString::<75>::new();
    for point in points.alphabetical() {
        write!(text, "{}{point}", if text.is_empty() { "" } else { joint })?;
    }
    f.pad(&text)
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for PointSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        join(f, *self, " ")
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        join(f, self.to_set(), "-")
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = ArrayString::<11>::new();
        if *self == Move::PASS {
            text.push_str(PASS);
        }
        if let Some(from) = self.from() {
            text.push_str(from.name());
            text.push('-');
        }
        text.push_str(self.to().map_or("", Point::name));
        for point in self.captures().alphabetical() {
            text.push('x');
            text.push_str(point.name());
        }
        f.pad(&text)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_move().fmt(f)
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

read_by_name!(Board, "board");
debug_as_text!(Line, Move);
serde_as_text!(Point, "point");
serde_as_text!(Line, "line");
serde_as_text!(Step, "step");
serde_as_text!(Move, "move");
serde_as_text!(GameResult, "result");
