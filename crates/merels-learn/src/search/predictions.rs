//! What a network is asked, and what it answers.

use merels::Turn;

use crate::{Actions, Error, memory};

/// Keeps every legal action within the search's reach, and logarithms finite.
const LEAST_PRIOR: f32 = 1e-12;
/// A difference of two probabilities may be rounded to just past 1, more so in 16 bits.
const LARGEST_VALUE: f32 = 1.01;

/// Judges many states in one call. A closure that does so is one.
pub trait Network {
    /// How it fails. A search gives this back as it is.
    type Error: From<Error>;

    /// Its predictions for `turns`.
    ///
    /// # Errors
    /// An error ends the search.
    fn predict(&mut self, turns: &[Turn]) -> Result<Predictions, Self::Error>;

    /// The same, for a network that also sees how often each position has stood. This is the one
    /// that a search calls.
    ///
    /// # Errors
    /// An error ends the search.
    fn predict_with_occurrences(
        &mut self,
        turns: &[Turn],
        _occurrences: &[u8],
    ) -> Result<Predictions, Self::Error> {
        self.predict(turns)
    }
}

impl<E: From<Error>, F: FnMut(&[Turn]) -> Result<Predictions, E>> Network for F {
    type Error = E;

    fn predict(&mut self, turns: &[Turn]) -> Result<Predictions, E> {
        self(turns)
    }
}

/// A network's priors and values for some states, checked.
#[derive(Clone, Debug)]
pub struct Predictions {
    /// The legal ids of all the states in a row, with their priors.
    priors: Vec<(u16, f32)>,
    /// For each state, where its priors end, and its value.
    states: Vec<(usize, f32)>,
}

impl Predictions {
    /// `priors` has a row for each turn, with a weight from 0 up for each action id. Those of the
    /// legal actions are scaled to add up to 1, and count as equal if all are 0. `values` run
    /// from -1 to 1, for the player who acts.
    ///
    /// # Errors
    /// If a length is wrong, or a number is out of its range.
    pub fn new(turns: &[Turn], priors: &[f32], values: &[f32]) -> Result<Predictions, Error> {
        let ids = Actions::of(turns.first().map(|it| it.position().board()).unwrap_or_default());
        Error::check_length("the priors", turns.len() * ids.count(), priors.len())?;
        Error::check_length("the values", turns.len(), values.len())?;
        let mut all = Predictions { priors: Vec::new(), states: Vec::new() };
        memory::reserve(&mut all.priors, 24 * turns.len() + ids.count())?;
        memory::reserve(&mut all.states, turns.len())?;
        for (row, (turn, weights)) in turns.iter().zip(priors.chunks(ids.count())).enumerate() {
            Error::check_rules(turns[0].position().rules(), turn.position().rules())?;
            check(row, weights, values[row])?;
            memory::reserve(&mut all.priors, ids.count())?;
            let first = all.priors.len();
            turn.legal_steps().for_each(|step| {
                let id = ids.id_on_board(step);
                all.priors.push((id as u16, weights[id]));
            });
            normalise(&mut all.priors[first..]);
            all.states.push((all.priors.len(), values[row].clamp(-1.0, 1.0)));
        }
        Ok(all)
    }

    pub(super) fn len(&self) -> usize {
        self.states.len()
    }

    /// The legal ids of one state with their priors, and its value.
    pub(super) fn of(&self, row: usize) -> (&[(u16, f32)], f32) {
        let first = row.checked_sub(1).map_or(0, |earlier| self.states[earlier].0);
        let (end, value) = self.states[row];
        (&self.priors[first..end], value)
    }
}

#[macro_rules_attribute::apply(merels::multiversioned)]
fn check(row: usize, weights: &[f32], value: f32) -> Result<(), Error> {
    // As bits, every weight but -0 is below infinity, and the greatest is found many at a time.
    if weights.iter().fold(0, |most, weight| weight.to_bits().max(most)) >= f32::INFINITY.to_bits()
        && let Some(action) =
            weights.iter().position(|weight| !(0.0..f32::INFINITY).contains(weight))
    {
        return Err(Error::BadPrior { row, action, found: weights[action] });
    }
    if value.abs() <= LARGEST_VALUE { Ok(()) } else { Err(Error::BadValue { row, found: value }) }
}

fn normalise(priors: &mut [(u16, f32)]) {
    let total: f64 = priors.iter().map(|&(_, weight)| f64::from(weight)).sum();
    let (scale, least) =
        if total > 0.0 { (1.0 / total, LEAST_PRIOR) } else { (0.0, 1.0 / priors.len() as f32) };
    for (_, weight) in priors {
        *weight = ((f64::from(*weight) * scale) as f32).max(least);
    }
}
