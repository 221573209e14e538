//! What `merels.Tables` wraps.

use std::path::PathBuf;

use merels::Turn;
use merels_learn::Actions;
use merels_solver::{Error, Progress, Sampling, Sector, Solver, Stage, Tables, Verdict};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;

use crate::convert::{OrText, seed_or_fresh};
use crate::encoder::turns_of;
use crate::error::{Raised, Result};
use crate::interrupt::{Interrupts, interruptible};
use crate::moves::Move;
use crate::rules::Rules;
use crate::state::State;

/// In an array of action values, an action that is illegal.
const ILLEGAL: i8 = -2;

/// A value and a distance.
type Plain = (&'static str, Option<u16>);

/// Values and distances, with -1 for no distance.
type Arrays<'py> = (Bound<'py, PyArray1<i8>>, Bound<'py, PyArray1<i16>>);

fn arrays<'py>(py: Python<'py>, verdicts: &[Verdict]) -> Arrays<'py> {
    let distances = verdicts.iter().map(|it| it.distance.map_or(-1, |turns| turns as i16));
    (
        PyArray1::from_iter(py, verdicts.iter().map(|it| it.value as i8)),
        PyArray1::from_iter(py, distances),
    )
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

/// Tables whose answers are tuples.
#[pyclass(module = "merels._native", frozen)]
pub struct RawTables(Tables);

impl RawTables {
    fn moves(
        &self,
        turn: &Turn,
        interrupts: &mut Interrupts,
    ) -> PyResult<Vec<(merels::Move, Verdict)>> {
        interrupts.check()?;
        heeding(
            |()| interrupts.check(),
            |goes_on| self.0.probe_completions(turn, &mut || goes_on(())),
        )
    }

    fn verdict(&self, turn: &Turn, interrupts: &mut Interrupts) -> PyResult<Verdict> {
        interrupts.check()?;
        heeding(|()| interrupts.check(), |goes_on| self.0.probe_turn(turn, &mut || goes_on(())))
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

    fn probe(&self, py: Python<'_>, state: &State) -> PyResult<Plain> {
        let verdict = interruptible(py, |interrupts| self.verdict(&state.0, interrupts))?;
        Ok((verdict.value.name(), verdict.distance))
    }

    fn probe_moves(&self, py: Python<'_>, state: &State) -> PyResult<Vec<(Move, Plain)>> {
        let moves = interruptible(py, |interrupts| self.moves(&state.0, interrupts))?;
        Ok(moves.into_iter().map(|(mv, it)| (Move(mv), (it.value.name(), it.distance))).collect())
    }

    fn probe_batch<'py>(&self, states: &Bound<'py, PyAny>) -> PyResult<Arrays<'py>> {
        let turns = turns_of(states)?;
        let verdicts: Vec<_> = interruptible(states.py(), |interrupts| {
            turns.iter().map(|turn| self.verdict(turn, interrupts)).collect()
        })?;
        Ok(arrays(states.py(), &verdicts))
    }

    fn action_values<'py>(&self, states: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray2<i8>>> {
        let (turns, ids) = (turns_of(states)?, Actions::of(self.0.rules().board()));
        let mut values = vec![ILLEGAL; turns.len() * ids.count()];
        interruptible(states.py(), |interrupts| {
            for (turn, row) in turns.iter().zip(values.chunks_mut(ids.count())) {
                for (mv, verdict) in self.moves(turn, interrupts)? {
                    // Either capture of a pair may come first.
                    let leads_there = |step: &merels::Step| {
                        let mut next = *turn;
                        next.play(*step).is_ok_and(|whole| {
                            whole.map_or(next.step_towards(mv).is_some(), |it| it == mv)
                        })
                    };
                    for id in mv.written_steps().filter(leads_there).filter_map(|step| ids.id(step))
                    {
                        row[id] = row[id].max(verdict.value as i8);
                    }
                }
            }
            Ok(())
        })?;
        PyArray1::from_vec(states.py(), values).reshape([turns.len(), ids.count()])
    }

    fn sample<'py>(
        &self,
        py: Python<'py>,
        count: u32,
        seed: Option<u64>,
        sector: Option<(u8, u8)>,
        win_distance: Option<u16>,
    ) -> PyResult<(Vec<State>, Arrays<'py>)> {
        let mut which = Sampling::default();
        (which.sector, which.win_distance) =
            (sector.map(|(mover, opponent)| Sector { mover, opponent }), win_distance);
        let (states, verdicts): (Vec<_>, Vec<_>) = interruptible(py, |interrupts| {
            let drawn = self.0.sample(which, seed_or_fresh(seed)).map_err(Raised::from)?;
            let labelled = drawn.take(count as usize).map(|found| {
                let (position, verdict) = found.map_err(Raised::from)?;
                interrupts.check().map(|()| (State(Turn::new(position)), verdict))
            });
            labelled.collect()
        })?;
        Ok((states, arrays(py, &verdicts)))
    }
}
