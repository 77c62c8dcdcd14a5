//! The jobs that wait for one kind of cluster, and which of them may start next.

use std::cell::RefCell;
use std::collections::VecDeque;

use super::tenancy::{Holding, holdings};
use crate::plan::Job;
use crate::suite::Suite;
use crate::suite::layout::Layout;
use crate::version::Version;

pub struct Waiting<'a> {
    pub job: Job<'a>,
    pub holdings: Vec<Holding>,
}

pub struct Queue<'a> {
    pub version: Version,
    pub layout: Layout,
    waiting: RefCell<VecDeque<Waiting<'a>>>,
}

impl<'a> Queue<'a> {
    pub fn new(suite: &Suite, version: Version, layout: Layout, jobs: Vec<Job<'a>>) -> Self {
        let waiting = jobs.into_iter().map(|job| Waiting { job, holdings: holdings(suite, job.scenario) });
        Self { version, layout, waiting: RefCell::new(waiting.collect()) }
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.borrow().is_empty()
    }

    pub fn count(&self, is_counted: impl Fn(Job) -> bool) -> usize {
        self.waiting.borrow().iter().filter(|waiting| is_counted(waiting.job)).count()
    }

    /// The first job, for a cluster on which nothing runs. Unless that `may_be_shared`, an exclusive one goes ahead.
    pub fn take_first(&self, may_be_shared: bool) -> Option<Waiting<'a>> {
        let mut waiting = self.waiting.borrow_mut();
        let round = waiting.front()?.job.round;
        let mut candidates = waiting.iter().take_while(|next| next.job.round <= round);
        let index = candidates.position(|next| may_be_shared || next.job.scenario.exclusive);
        waiting.remove(index.unwrap_or(0))
    }

    /// A job of `round` that can share a cluster with those that have `held`: a slow one, else the first.
    pub fn take_company(&self, round: usize, held: &[Holding]) -> Option<Waiting<'a>> {
        let fits = |(_, next): &(usize, &Waiting)| {
            !next.job.scenario.exclusive && !next.holdings.iter().any(|holding| held.contains(holding))
        };
        // Pulls and a namespace's deletion take seconds that no nudge removes.
        let is_slow =
            |next: &Waiting| next.job.scenario.needs_kubelet() || next.holdings.iter().any(Holding::is_namespace);
        let mut waiting = self.waiting.borrow_mut();
        let candidates = waiting.iter().take_while(|next| next.job.round <= round).enumerate().filter(fits);
        let (index, _) = candidates.min_by_key(|(_, next)| !is_slow(next))?;
        waiting.remove(index)
    }
}
