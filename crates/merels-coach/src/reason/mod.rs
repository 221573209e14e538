//! Why a move is good or bad: the codes, and their sentences.

pub(crate) mod facts;

use merels::PointSet;
use serde::Serialize;

use self::facts::Fact;
use crate::named::worded_enum;

worded_enum! {
    /// The stable name of a reason. Those from `misses_mill` on are given only for slips.
    ReasonCode as "reason code" {
        ClosesMill = "closes_mill": "It closes the mill on {points}.",
        Intervenes = "intervenes": "It steps between two pieces, and takes {points}.",
        Blockades = "blockades": "It leaves the other side without a move.",
        BlocksMill = "blocks_mill": "It blocks the mill on {points}.",
        RemovesThreat = "removes_threat": "Its capture ends the threat on {points}.",
        TwoThreats = "two_threats": "It makes two threats at once: {points}.",
        ThreatensMill = "threatens_mill": "It threatens to capture by moving to {points}.",
        SetsUpDoubleMill = "sets_up_double_mill": "It sets up a double mill on {points}.",
        BreaksDoubleMill = "breaks_double_mill": "It breaks the double mill on {points}.",
        TrapsPieces = "traps_pieces": "It traps {points}.",
        FreesPieces = "frees_pieces": "It frees {points}.",
        TakesMidpoint = "takes_midpoint": "It takes the midpoint {points}, which has room to move.",
        LetsFly = "lets_fly": "It lets the other side fly.",
        WinsPiece = "wins_piece": "In the expected line, it wins a piece by moving to {points}.",
        MissesMill = "misses_mill": "It misses the mill on {points}.",
        MissesBlock = "misses_block": "It does not block the mill on {points}.",
        MissesBlockade = "misses_blockade": "It misses a blockade.",
        MissesTwoThreats = "misses_two_threats": "It misses two threats at once: {points}.",
        MissesDoubleMill = "misses_double_mill": "It misses a double mill on {points}.",
        MissesPiece = "misses_piece": "It misses a line that wins a piece by moving to {points}.",
        WrongCapture = "wrong_capture": "The capture of {points} was better.",
        AllowsMill = "allows_mill": "It lets the other side close the mill on {points}.",
        AllowsBlockade = "allows_blockade": "The expected line ends in a blockade of {points}.",
        AllowsTwoThreats = "allows_two_threats": "It allows two threats at once: {points}.",
        AllowsDoubleMill = "allows_double_mill": "It allows a double mill on {points}.",
        AllowsTrap = "allows_trap": "It lets the other side trap {points}.",
        LosesPiece = "loses_piece": "In the expected line, it loses a piece to a move to {points}.",
    }
}

/// A checked fact about a move, or about the line that the search expects after it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct MoveReason {
    /// Which fact it is.
    pub code: ReasonCode,
    /// The points to light.
    pub points: PointSet,
    /// The fact as a sentence.
    pub text: String,
}

/// A sentence for each reason: English, but for those that have been replaced.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Words(Vec<(ReasonCode, String)>);

impl Words {
    /// Replaces the sentence of `code`. In it, `{points}` stands for the points to light.
    pub fn set(&mut self, code: ReasonCode, sentence: impl Into<String>) {
        self.0.retain(|(known, _)| *known != code);
        self.0.push((code, sentence.into()));
    }

    /// The sentence of `code`.
    pub fn get(&self, code: ReasonCode) -> &str {
        let replaced = self.0.iter().find(|(known, _)| *known == code);
        replaced.map_or(code.english(), |(_, sentence)| sentence)
    }

    pub(crate) fn tell(&self, facts: Vec<Fact>) -> Vec<MoveReason> {
        let tell = |(code, points): Fact| {
            let listed = points.to_string().replace(' ', ", ");
            MoveReason { code, points, text: self.get(code).replace("{points}", &listed) }
        };
        facts.into_iter().map(tell).collect()
    }
}

impl Serialize for Words {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(ReasonCode::ALL.iter().map(|&code| (code, self.get(code))))
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Words {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "ReasonWords".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({
            "type": "object",
            "description": "Sentences by reason code. In each, `{points}` stands for the points to light.",
            "propertyNames": generator.subschema_for::<ReasonCode>(),
            "additionalProperties": { "type": "string" },
        })
    }
}
