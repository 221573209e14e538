//! Writing PGN.

use merels::{Game, Move, Side};

use super::escape::{escape_comment, escape_tag};
use super::lexer::MARKS;
use super::tags;
use crate::record::move_number;
use crate::{Node, Record, Variation, passes};

const LINE_WIDTH: usize = 79;

/// `game` is the main line of `record`.
pub(crate) fn write(record: &Record, game: &Game) -> String {
    let mut text = String::new();
    let fields = tags::of_fields(record);
    let ordinary = record.tags.iter().map(|(name, value)| (name.as_str(), value));
    for (name, value) in ordinary.chain(fields.iter().map(|(name, value)| (*name, value))) {
        text.extend(["[", name, " \"", &escape_tag(value), "\"]\n"]);
    }
    text.push('\n');
    let mut writer =
        Writer { line_start: text.len(), text, first: record.start.side_to_move(), opener: "" };
    writer.moves(&record.main_line, 0);
    if passes::due_after(game) > 0 {
        // A number without its move keeps a reader from making the pass.
        writer.word(writer.number(game.moves().len(), true).trim_end());
    }
    writer.word(record.result.name());
    writer.comments(&record.main_line.comments_after);
    writer.text + "\n\n"
}

/// Which of `moves` are not written. Sanmill reads no further than a `pass`, so those that a reader
/// makes by itself are left out: the ones between two other moves, about which nothing is said.
fn left_out(moves: &[Node]) -> Vec<bool> {
    let (mut left_out, mut is_implied) = (vec![false; moves.len()], false);
    let first = moves.iter().take_while(|node| node.mv == Move::PASS).count();
    for (node, is_left_out) in moves.iter().zip(&mut left_out).skip(first).rev() {
        *is_left_out = is_implied && *node == Node::from(Move::PASS);
        is_implied = *is_left_out || node.mv != Move::PASS;
    }
    left_out
}

struct Writer {
    text: String,
    line_start: usize,
    first: Side,
    /// A bracket that waits for its first word, so that no line ends with one.
    opener: &'static str,
}

impl Writer {
    fn word(&mut self, word: &str) {
        let word = [std::mem::take(&mut self.opener), word].concat();
        let width = self.text.len() - self.line_start;
        if width > 0 && width + 1 + word.len() > LINE_WIDTH {
            self.text.push('\n');
            self.line_start = self.text.len();
        } else if width > 0 && word != ")" {
            self.text.push(' ');
        }
        self.text.push_str(&word);
    }

    fn comments(&mut self, comments: &[String]) {
        for comment in comments {
            self.word(&format!("{{{}}}", escape_comment(comment)));
        }
    }

    /// What stands before the move that follows `turns` others.
    fn number(&self, turns: usize, was_interrupted: bool) -> String {
        match turns.is_multiple_of(2) == (self.first == Side::Black) {
            false => format!("{}. ", move_number(turns, false)),
            true if was_interrupted => format!("{}... ", move_number(turns, true)),
            true => String::new(),
        }
    }

    /// Writes a line of play that follows `turns` moves, but for the comments after it.
    fn moves(&mut self, line: &Variation, turns: usize) {
        self.comments(&line.comments_before);
        let mut was_interrupted = true;
        for ((turns, node), is_left_out) in (turns..).zip(&line.moves).zip(left_out(&line.moves)) {
            if is_left_out {
                was_interrupted = true;
                continue;
            }
            let number = self.number(turns, was_interrupted);
            let sign =
                node.marks.first().and_then(|&mark| MARKS.get(usize::from(mark).wrapping_sub(1)));
            self.word(&format!("{number}{}{}", node.mv, sign.unwrap_or(&"")));
            for mark in &node.marks[usize::from(sign.is_some())..] {
                self.word(&format!("${mark}"));
            }
            self.comments(&node.comments);
            for variation in &node.variations {
                self.opener = "(";
                self.moves(variation, turns);
                self.word(")");
                self.comments(&variation.comments_after);
            }
            was_interrupted = !node.comments.is_empty() || !node.variations.is_empty();
        }
    }
}
