//! Reading many files on several cores.

use std::num::NonZero;
use std::{panic, thread};

/// A thread is not worth starting for fewer.
const MIN_FILES_PER_THREAD: usize = 256;
/// The agent's own work needs the machine too.
const MAX_THREADS: usize = 4;

/// What `read` makes of each of the `files`, in their order.
pub fn read_each<F: Sync, T: Send>(files: &[F], read: impl Fn(&F) -> T + Sync) -> Vec<T> {
    let read_all = |share: &[F]| share.iter().map(&read).collect::<Vec<_>>();
    let wanted = (files.len() / MIN_FILES_PER_THREAD).min(MAX_THREADS);
    if wanted < 2 {
        return read_all(files);
    }
    let threads = thread::available_parallelism().map_or(1, NonZero::get).min(wanted);
    let (own, others) = files.split_at(files.len() / threads);
    thread::scope(|scope| {
        let start = |share| {
            thread::Builder::new().spawn_scoped(scope, move || read_all(share)).or(Err(share))
        };
        let started: Vec<_> = others.chunks(files.len().div_ceil(threads)).map(start).collect();
        let mut results = read_all(own);
        for thread in started {
            results.extend(match thread {
                Ok(thread) => thread.join().unwrap_or_else(|it| panic::resume_unwind(it)),
                // A sandbox may allow no more threads.
                Err(share) => read_all(share),
            });
        }
        results
    })
}

#[test]
fn every_file_is_read_once_and_in_order() {
    for count in [0, 1, 511, 512, 513, 1023, 1025, 4099] {
        let files = Vec::from_iter(0..count);
        assert_eq!(read_each(&files, |file| *file), files);
    }
}
