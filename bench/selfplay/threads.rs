//! Sharing work among the cores, with a result that does not depend on how many there are.

use std::sync::{LazyLock, Mutex};
use std::thread;

static CORES: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));

/// The result of `work` for each of `jobs`, in their order. Each thread has the tools that `equip` gives it.
pub fn map<Job, Tools, T: Send>(
    jobs: impl Iterator<Item = Job> + Send,
    equip: impl Fn() -> Tools + Sync,
    work: impl Fn(&mut Tools, Job) -> T + Sync,
) -> Vec<T> {
    let jobs = Mutex::new(jobs.enumerate());
    let take = || jobs.lock().expect("no thread panics while taking a job").next();
    let run = || {
        let mut tools = equip();
        std::iter::from_fn(take).map(|(index, job)| (index, work(&mut tools, job))).collect::<Vec<_>>()
    };
    let mut results = thread::scope(|scope| {
        let others: Vec<_> = (1..*CORES).map(|_| scope.spawn(run)).collect();
        let mut results = run();
        results.extend(others.into_iter().flat_map(|other| other.join().expect("the work does not panic")));
        results
    });
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
