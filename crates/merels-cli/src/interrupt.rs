//! Ctrl-C and its kin as a stop, for work that must tidy up before the process ends.

use merels_bots::Stop;

/// From now on, a signal to end raises the stop and leaves the process running.
#[cfg(unix)]
pub fn catch() -> anyhow::Result<Stop> {
    use std::io::{IsTerminal, stderr, stdout};

    use signal_hook::consts::{SIGHUP, TERM_SIGNALS};

    // `nohup` leaves neither on a terminal, and then a hang-up must go on being ignored.
    let hang_up = (stdout().is_terminal() || stderr().is_terminal()).then_some(&SIGHUP);
    let mut signals = signal_hook::iterator::Signals::new(TERM_SIGNALS.iter().chain(hang_up))?;
    let stop = Stop::new();
    let raised = stop.clone();
    std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| raised.stop()))?;
    Ok(stop)
}

/// From now on, Ctrl-C raises the stop and leaves the process running.
#[cfg(windows)]
pub fn catch() -> anyhow::Result<Stop> {
    let stop = Stop::new();
    let raised = stop.clone();
    ctrlc::set_handler(move || raised.stop())?;
    Ok(stop)
}
