//! What `merels.Tables` wraps.

use std::path::PathBuf;

use merels::Turn;
use merels_learn::Actions;
use merels_solver::{Error, History, Progress, Sampling, Sector, Solver, Stage, Tables, Verdict};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::exceptions::{PyMemoryError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::convert::{OrText, seed_or_fresh};
use crate::episode::Episode;
use crate::error::{Raised, Result};
use crate::game::Game;
use crate::interrupt::{Interrupts, interruptible};
use crate::moves::Move;
use crate::position::Position;
use crate::rules::Rules;
use crate::state::State;

/// In an array of action values, an action that is illegal.
const ILLEGAL: i8 = -2;

/// In an array of distances, none.
const NO_DISTANCE: i16 = -1;

fn distance(verdict: Verdict) -> i16 {
    verdict.distance.map_or(NO_DISTANCE, |turns| turns as i16)
}

/// A value and a distance.
type Plain = (&'static str, Option<u16>);

/// Values and distances, with -1 for no distance.
type Arrays<'py> = (Bound<'py, PyArray1<i8>>, Bound<'py, PyArray1<i16>>);

fn arrays<'py>(py: Python<'py>, verdicts: &[Verdict]) -> Result<Arrays<'py>> {
    let (mut values, mut distances) = (Vec::new(), Vec::new());
    reserve(&mut values, verdicts.len()).and_then(|()| reserve(&mut distances, verdicts.len()))?;
    values.extend(verdicts.iter().map(|it| it.value as i8));
    distances.extend(verdicts.iter().copied().map(distance));
    Ok((PyArray1::from_vec(py, values), PyArray1::from_vec(py, distances)))
}

/// Runs `work`, which is stopped by the first exception from `check`.
fn heeding<A, T>(
    mut check: impl FnMut(A) -> PyResult<()>,
    work: impl FnOnce(&mut dyn FnMut(A) -> bool) -> std::result::Result<T, Error>,
) -> PyResult<T> {
    let mut raised = Ok(());
    let result = work(&mut |news| {
        raised = check(news);
        raised.is_ok()
    });
    raised.and(result.map_err(|error| Raised::from(error).into()))
}

fn follow(report: &Py<PyAny>) -> impl FnMut(Progress) -> PyResult<()> {
    move |Progress { stage, done, total, .. }| {
        let doing = match stage {
            Stage::Solving(_) => "solving",
            Stage::Verifying(_) => "verifying",
            _ => "openings",
        };
        Python::attach(|py| {
            py.check_signals().and_then(|()| report.call1(py, (doing, done, total)).map(drop))
        })
    }
}

/// A position, a state, an episode or a game, as the tables are asked about it.
struct Subject(Turn, History);

impl FromPyObject<'_, '_> for Subject {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Subject> {
        if let Ok(state) = object.cast::<State>() {
            Ok(Subject(state.get().0, History::default()))
        } else if let Ok(position) = object.cast::<Position>() {
            Ok(Subject(Turn::new(position.get().0), History::default()))
        } else if let Ok(game) = object.cast::<Game>() {
            let game = &game.try_borrow()?.0;
            Ok(Subject(Turn::new(*game.position()), History::of(game)))
        } else if let Ok(episode) = object.cast::<Episode>() {
            let episode = &episode.try_borrow()?.0;
            Ok(Subject(*episode.turn(), History::of(&episode.history())))
        } else {
            let found = object.get_type().name()?;
            Err(PyTypeError::new_err(format!(
                "expected a Position, a State, an Episode or a Game, not {found}"
            )))
        }
    }
}

fn subjects(many: &Bound<'_, PyAny>) -> PyResult<Vec<Subject>> {
    let mut all = Vec::new();
    for one in many.try_iter()? {
        reserve(&mut all, 1)?;
        all.push(one?.extract()?);
    }
    Ok(all)
}

fn out_of_memory() -> Raised {
    Raised::new("TablesError", "out_of_memory", "there is not enough memory for so many positions")
}

fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    items.try_reserve(more).map_err(|_| out_of_memory())
}

/// Tables whose answers are tuples.
#[pyclass(module = "merels._native", frozen)]
pub struct RawTables(Tables);

impl RawTables {
    fn moves(
        &self,
        Subject(turn, history): &mut Subject,
        interrupts: &mut Interrupts,
    ) -> PyResult<Vec<(merels::Move, Verdict)>> {
        interrupts.check()?;
        heeding(
            |()| interrupts.check(),
            |goes_on| self.0.probe_completions(turn, history, &mut || goes_on(())),
        )
    }

    /// A row for each state, with what `number` makes of the best move that each action leads to.
    fn by_action<'py, T: numpy::Element + Copy>(
        &self,
        states: &Bound<'py, PyAny>,
        illegal: T,
        number: fn(Verdict) -> T,
    ) -> PyResult<Bound<'py, PyArray2<T>>> {
        let (subjects, ids) = (subjects(states)?, Actions::of(self.0.rules().board()));
        let (rows, mut numbers) = (subjects.len(), Vec::new());
        reserve(&mut numbers, rows * ids.count())?;
        numbers.resize(rows * ids.count(), illegal);
        interruptible(states.py(), |interrupts| {
            for (mut subject, row) in subjects.into_iter().zip(numbers.chunks_mut(ids.count())) {
                // The best comes first, and so is written last.
                for (mv, verdict) in self.moves(&mut subject, interrupts)?.into_iter().rev() {
                    // Either capture of a pair may come first.
                    let leads_there = |step: &merels::Step| {
                        let mut next = subject.0;
                        next.play(*step).is_ok_and(|whole| {
                            whole.map_or(next.step_towards(mv).is_some(), |it| it == mv)
                        })
                    };
                    for id in mv.written_steps().filter(leads_there).filter_map(|step| ids.id(step))
                    {
                        row[id] = number(verdict);
                    }
                }
            }
            Ok(())
        })?;
        PyArray1::from_vec(states.py(), numbers).reshape([rows, ids.count()])
    }

    fn verdict(
        &self,
        Subject(turn, history): &mut Subject,
        interrupts: &mut Interrupts,
    ) -> PyResult<Verdict> {
        interrupts.check()?;
        heeding(
            |()| interrupts.check(),
            |goes_on| self.0.probe_turn(turn, history, &mut || goes_on(())),
        )
    }
}

#[pymethods]
impl RawTables {
    #[new]
    fn new(
        py: Python<'_>,
        folder: Option<PathBuf>,
        rules: Option<OrText<merels::Rules>>,
        cache: usize,
    ) -> Result<RawTables> {
        let rules = rules.map(|rules| rules.0);
        let tables = py.detach(|| {
            folder
                .map_or_else(|| Tables::solve_on_the_spot(rules.unwrap_or_default()), Tables::open)
        })?;
        rules.map_or(Ok(()), |rules| tables.check_rules(rules))?;
        Ok(RawTables(tables.with_cache(cache)))
    }

    #[staticmethod]
    fn solve(
        py: Python<'_>,
        folder: PathBuf,
        rules: OrText<merels::Rules>,
        max_pieces: Option<u8>,
        openings: bool,
        report: Py<PyAny>,
    ) -> Result<()> {
        let solver =
            Solver::new(rules.0)?.max_pieces(max_pieces.unwrap_or(u8::MAX)).openings(openings);
        Ok(py.detach(|| {
            heeding(follow(&report), |goes_on| solver.solve(folder, goes_on).map(drop))
        })?)
    }

    fn verify(&self, py: Python<'_>, samples: u32, report: Py<PyAny>) -> PyResult<u64> {
        py.detach(|| {
            heeding(follow(&report), |goes_on| {
                Ok(self.0.verify(samples.into(), goes_on)?.positions)
            })
        })
    }

    fn describe(&self) -> (Rules, PathBuf, bool, Vec<(u8, u8)>) {
        let sectors = self.0.sectors().map(|it| (it.mover, it.opponent)).collect();
        (Rules(self.0.rules()), self.0.folder().to_owned(), self.0.is_temporary(), sectors)
    }

    fn totals(&self, mover: u8, opponent: u8) -> Result<(u64, u64, u64, u16)> {
        let totals = self.0.totals(Sector { mover, opponent })?;
        Ok((totals.wins, totals.draws, totals.losses, totals.longest_win))
    }

    #[pyo3(signature = (subject) -> "tuple[Any, int | None]")]
    fn probe(&self, py: Python<'_>, mut subject: Subject) -> PyResult<Plain> {
        let verdict = interruptible(py, |interrupts| self.verdict(&mut subject, interrupts))?;
        Ok((verdict.value.name(), verdict.distance))
    }

    #[pyo3(signature = (subject) -> "list[tuple[Move, tuple[Any, int | None]]]")]
    fn probe_moves(&self, py: Python<'_>, mut subject: Subject) -> PyResult<Vec<(Move, Plain)>> {
        let moves = interruptible(py, |interrupts| self.moves(&mut subject, interrupts))?;
        Ok(moves.into_iter().map(|(mv, it)| (Move(mv), (it.value.name(), it.distance))).collect())
    }

    fn probe_batch<'py>(&self, states: &Bound<'py, PyAny>) -> PyResult<Arrays<'py>> {
        let subjects = subjects(states)?;
        let verdicts: Vec<_> = interruptible(states.py(), |interrupts| {
            subjects.into_iter().map(|mut it| self.verdict(&mut it, interrupts)).collect()
        })?;
        Ok(arrays(states.py(), &verdicts)?)
    }

    #[pyo3(signature = (states) -> "NDArray[np.int8]")]
    fn action_values<'py>(&self, states: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray2<i8>>> {
        self.by_action(states, ILLEGAL, |verdict| verdict.value as i8)
    }

    #[pyo3(signature = (states) -> "NDArray[np.int16]")]
    fn action_distances<'py>(
        &self,
        states: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyArray2<i16>>> {
        self.by_action(states, NO_DISTANCE, distance)
    }

    fn sample<'py>(
        &self,
        py: Python<'py>,
        count: usize,
        seed: Option<u64>,
        sector: Option<(u8, u8)>,
        win_distance: Option<u16>,
    ) -> PyResult<(Bound<'py, PyList>, Arrays<'py>)> {
        let mut which = Sampling::default();
        (which.sector, which.win_distance) =
            (sector.map(|(mover, opponent)| Sector { mover, opponent }), win_distance);
        let (mut positions, mut verdicts) = (Vec::new(), Vec::new());
        reserve(&mut positions, count).and_then(|()| reserve(&mut verdicts, count))?;
        interruptible(py, |interrupts| {
            for found in
                self.0.sample(which, seed_or_fresh(seed)).map_err(Raised::from)?.take(count)
            {
                let (position, verdict) = found.map_err(Raised::from)?;
                positions.push(position);
                verdicts.push(verdict);
                interrupts.check()?;
            }
            Ok(())
        })?;
        let (arrays, states) = (arrays(py, &verdicts)?, PyList::empty(py));
        match positions
            .into_iter()
            .try_for_each(|position| states.append(State(Turn::new(position))))
        {
            Err(error) if error.is_instance_of::<PyMemoryError>(py) => {
                drop(states);
                Err(out_of_memory().into())
            }
            made => made.map(|()| (states, arrays)),
        }
    }
}
