//! Times probes of some tables. `scripts/bench solver` builds and runs it.

use std::hint::black_box;
use std::time::Instant;

use merels::Position;
use merels_solver::{Error, Sampling, Tables};

fn microseconds(tables: &Tables, positions: &[Position]) -> Result<f64, Error> {
    let began = Instant::now();
    positions.iter().try_for_each(|position| tables.probe(position).map(|it| _ = black_box(it)))?;
    Ok(began.elapsed().as_secs_f64() * 1e6 / positions.len() as f64)
}

fn main() -> Result<(), Error> {
    let folder = std::env::args().nth(1).expect("usage: probes FOLDER");
    let began = Instant::now();
    let tables = Tables::open(&folder)?;
    println!("Opening takes {:?}.", began.elapsed());
    let sample = tables.sample(Sampling::default(), 1)?.take(10_000);
    let positions = sample.map(|found| Ok(found?.0)).collect::<Result<Vec<_>, Error>>()?;
    let cached = microseconds(&tables, &positions)?;
    let uncached = microseconds(&tables.with_cache(0), &positions)?;
    println!(
        "A probe takes {cached:.2} µs in a cached block (target 2), and {uncached:.1} otherwise (target 100)."
    );
    Ok(())
}
