//! The threads of a batch.

use std::process;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{Error, memory};

const MAX_THREADS: usize = 256;
const THREAD_STACK: usize = 2 << 20;
/// The addresses that glibc needs to give a thread a heap. Without them, each box takes a page.
const THREAD_HEAP: usize = 128 << 20;
const BOXES_IN_A_PAGE: usize = 32;

#[derive(Debug)]
pub(super) struct Workers {
    pub threads: usize,
    /// The threads beside the caller's own, and the process that they run in.
    pool: Option<(ThreadPool, u32)>,
}

impl Workers {
    pub fn new(threads: usize) -> Result<Workers, Error> {
        Error::check_range("the number of threads", threads, 1, MAX_THREADS)?;
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads - 1).build());
        let pool = pool.transpose().or_else(|error| {
            // The system gives the same error for too many threads and for no room for their stacks.
            memory::check_room(threads * THREAD_STACK).and(Err(Error::Threads(error.to_string())))
        })?;
        Ok(Workers { threads, pool: pool.map(|pool| (pool, process::id())) })
    }

    /// How many of `games` go to one thread.
    pub fn share_of(&self, games: usize) -> usize {
        games.div_ceil(self.threads)
    }

    /// Fails unless the threads could take `bytes` between them, in small pieces.
    pub fn check_room(&self, bytes: usize) -> Result<(), Error> {
        let heaps = THREAD_HEAP.saturating_mul(self.threads - 1);
        memory::check_room(bytes.saturating_add(heaps.min(bytes.saturating_mul(BOXES_IN_A_PAGE))))
    }

    pub fn run<J: Send>(&self, mut jobs: impl Iterator<Item = J>, work: impl Fn(J) + Sync) {
        match &self.pool {
            // A forked process has the pool but not its threads, and would wait for ever.
            Some((pool, owner)) if *owner == process::id() => pool.in_place_scope(|scope| {
                let (own, work) = (jobs.next(), &work);
                jobs.for_each(|job| scope.spawn(move |_| work(job)));
                own.into_iter().for_each(work);
            }),
            _ => jobs.for_each(work),
        }
    }
}
