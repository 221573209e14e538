//! Long work that lets other threads run, and stops on Ctrl-C.

use std::time::{Duration, Instant};

use pyo3::prelude::*;

const PATIENCE: Duration = Duration::from_millis(50);

/// Asks Python for pending signals, though seldom enough not to fight for the GIL.
pub struct Interrupts(Instant);

impl Interrupts {
    pub fn new() -> Interrupts {
        Interrupts(Instant::now())
    }

    pub fn check(&mut self) -> PyResult<()> {
        if self.0.elapsed() > PATIENCE {
            Python::attach(|py| py.check_signals())?;
            self.0 = Instant::now();
        }
        Ok(())
    }
}

/// Runs `work` without the GIL. It should call [`Interrupts::check`] often.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&mut Interrupts) -> PyResult<T> + Send,
) -> PyResult<T> {
    py.detach(|| work(&mut Interrupts::new()))
}
