//! The options whose values are names.

use crate::syntax::named_enum;

named_enum! {
    /// When a mill keeps its pieces from being captured.
    #[non_exhaustive]
    pub enum Protection as "protection" {
        /// While their side has any piece on the board outside a mill.
        UnlessAll = "unless_all",
        /// Never: any enemy piece may be taken.
        None = "none",
        /// Always, so a mill may find nothing to capture.
        Always = "always",
    }
}

named_enum! {
    /// What becomes of a side that has no legal move.
    #[non_exhaustive]
    pub enum Blocked as "result of a blockade" {
        /// It loses.
        Loss = "loss",
        /// The game is drawn.
        Draw = "draw",
        /// It passes.
        Pass = "pass",
        /// It removes an enemy piece next to one of its own, protected or not.
        Remove = "remove",
        /// It removes such a piece, and then moves.
        RemoveAndMove = "remove_and_move",
    }
}

named_enum! {
    /// What mills do while pieces are being placed.
    #[non_exhaustive]
    pub enum PlacingMill as "effect of a mill" {
        /// They capture, as they do later.
        Capture = "capture",
        /// They capture, and nothing may go on the emptied point until placing ends.
        Mark = "mark",
        /// A placement's mills take from the enemy's hand first.
        Hand = "hand",
        /// A placement's mills take nothing. All mills are counted when placing ends.
        Count = "count",
    }
}

named_enum! {
    /// What happens when no point is empty.
    #[non_exhaustive]
    pub enum BoardFull as "result of a full board" {
        /// The game is drawn.
        Draw = "draw",
        /// The side to move loses.
        Loss = "loss",
        /// The side to move removes a piece.
        Remove = "remove",
        /// The side to move removes a piece, and then so does the other.
        BothRemove = "both_remove",
    }
}
