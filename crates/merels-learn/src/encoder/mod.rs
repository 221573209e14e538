//! Observations as arrays.

mod write;

use merels::{Point, PointSet, Position, Rules, Side, Symmetry, Turn};

use crate::features::{Name, Owner, Seen, global_features, point_features};
use crate::{Actions, Element, Error};

const GRID: usize = 7;
const CELLS: usize = GRID * GRID;

/// How an observation is arranged. Points are always in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// One vector: each point feature for all points, and then the global features.
    #[default]
    Flat,
    /// A row for each point, with its features and a copy of the global ones, for graph networks.
    Points,
    /// A 7 × 7 plane for each feature, and a last one that marks the points, for convolutions.
    Planes,
}

/// Turns the states of one rule set into observations.
///
/// An observation is seen from one side, and is complete: states with different futures never
/// look alike, apart from their history of repetitions. Of that, version 2 has how often the
/// position has stood.
#[derive(Clone, Debug)]
pub struct Encoder {
    rules: Rules,
    layout: Layout,
    actions: &'static Actions,
    /// The bit of the point in each cell of a feature, or none for a gap in the grid.
    cells: [u32; CELLS],
    points: usize,
    point_features: usize,
    features: usize,
    version: u32,
}

impl Encoder {
    /// The version of what observations contain, unless another is asked for. None ever changes.
    pub const VERSION: u32 = 1;

    /// The highest version.
    pub const NEWEST_VERSION: u32 = 2;

    /// The encoder for `rules`.
    pub fn new(rules: Rules, layout: Layout) -> Encoder {
        let (turn, mut per_point, mut global) = (Turn::new(Position::new(rules)), 0, 0);
        point_features(rules, Seen::of(&turn, Side::White), |_, _| per_point += 1);
        global_features(rules, Seen::of(&turn, Side::White), |_, _, _| global += 1);
        let (actions, points) = (Actions::of(rules.board()), rules.board().points().len());
        let mut cells = [0; CELLS];
        for point in rules.board().points() {
            let cell = if layout == Layout::Planes { cell_of(point) } else { actions.place(point) };
            cells[cell] = PointSet::from(point).bits();
        }
        Encoder {
            rules,
            layout,
            actions,
            cells,
            points,
            point_features: per_point,
            features: per_point + global,
            version: Encoder::VERSION,
        }
    }

    /// The encoder of a version, if there is such a version. Under rules with repetition, version
    /// 2 has one more global feature, which comes last: `occurrences`.
    pub fn with_version(rules: Rules, layout: Layout, version: u32) -> Option<Encoder> {
        let mut encoder = Encoder { version, ..Encoder::new(rules, layout) };
        encoder.features += usize::from(encoder.has_occurrences());
        (1..=Encoder::NEWEST_VERSION).contains(&version).then_some(encoder)
    }

    /// The version of what its observations contain.
    pub fn version(&self) -> u32 {
        self.version
    }

    #[inline]
    pub(crate) fn has_occurrences(&self) -> bool {
        self.version >= 2 && self.rules.repetition() != 0
    }

    /// The rules that it encodes.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The shape of one observation.
    pub fn shape(&self) -> Vec<usize> {
        match self.layout {
            Layout::Flat => vec![self.size()],
            Layout::Points => vec![self.points, self.features],
            Layout::Planes => vec![self.features + 1, GRID, GRID],
        }
    }

    /// How many elements one observation has.
    #[inline]
    pub fn size(&self) -> usize {
        match self.layout {
            Layout::Flat => self.point_features * (self.points - 1) + self.features,
            Layout::Points => self.points * self.features,
            Layout::Planes => (self.features + 1) * CELLS,
        }
    }

    /// The names of the point features, and those of the global ones, in order.
    pub fn feature_names(&self) -> (Vec<String>, Vec<String>) {
        let mut names: Vec<String> = self.names().iter().map(Name::to_string).collect();
        let global = names.split_off(self.point_features);
        (names, global)
    }

    /// Writes what `viewer` sees of `turn`, as if it stood for the first time.
    ///
    /// # Errors
    /// If `turn` has other rules, or the array has the wrong length.
    pub fn encode<T: Element>(
        &self,
        turn: &Turn,
        viewer: Side,
        out: &mut [T],
    ) -> Result<(), Error> {
        Error::check_rules(self.rules, turn.position().rules())?;
        Error::check_length("the observation", self.size(), out.len())?;
        self.write(Seen::of(turn, viewer), out);
        self.write_occurrences([1], out);
        Ok(())
    }

    /// Tells some observations, one after another in `out`, how often each one's position has
    /// stood, as [`Episode::occurrences`](crate::Episode::occurrences) gives it. It does nothing if
    /// they lack that feature.
    #[doc(hidden)]
    pub fn write_occurrences<T: Element>(
        &self,
        counts: impl IntoIterator<Item = u8>,
        out: &mut [T],
    ) {
        if self.has_occurrences() {
            for (count, out) in counts.into_iter().zip(out.chunks_exact_mut(self.size())) {
                self.paint_global(self.features - 1, T::count(count, self.rules.repetition()), out);
            }
        }
    }

    /// Writes which actions are legal in `turn`.
    ///
    /// # Errors
    /// If `turn` has other rules, or `mask` has the wrong length.
    pub fn encode_mask(&self, turn: &Turn, mask: &mut [bool]) -> Result<(), Error> {
        Error::check_rules(self.rules, turn.position().rules())?;
        self.actions.write_mask(turn, mask)
    }

    /// Indexing a flattened observation by this gives that of the state which `symmetry` has
    /// turned.
    pub fn permutation(&self, symmetry: Symmetry) -> Vec<usize> {
        let (board, names) = (self.rules.board(), self.names());
        let mut permutation: Vec<usize> = (0..self.size()).collect();
        for (feature, &Name(owner, what, line)) in names.iter().enumerate() {
            let turned = Name(owner, what, line.map(|line| line.transformed(board, symmetry)));
            let image = names.iter().take_while(|&&name| name != turned).count();
            for point in board.points() {
                permutation[self.slot(image, point.transformed(board, symmetry))] =
                    self.slot(feature, point);
            }
        }
        permutation
    }

    /// Where the value of a feature at a point is.
    #[inline]
    fn slot(&self, feature: usize, point: Point) -> usize {
        match self.layout {
            Layout::Flat if feature < self.point_features => {
                feature * self.points + self.actions.place(point)
            }
            Layout::Flat => self.point_features * (self.points - 1) + feature,
            Layout::Points => self.actions.place(point) * self.features + feature,
            Layout::Planes => feature * CELLS + cell_of(point),
        }
    }

    fn names(&self) -> Vec<Name> {
        let (turn, mut names) = (Turn::new(Position::new(self.rules)), Vec::new());
        point_features(self.rules, Seen::of(&turn, Side::White), |name, _| names.push(name));
        global_features(self.rules, Seen::of(&turn, Side::White), |name, _, _| names.push(name));
        names.extend(self.has_occurrences().then_some(Name(Owner::Nobody, "occurrences", None)));
        names
    }
}

fn cell_of(point: Point) -> usize {
    let (x, y) = point.coordinates();
    usize::from(y) * GRID + usize::from(x)
}
