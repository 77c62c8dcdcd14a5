//! The jobs that wait for one kind of cluster, and which of them may start next.

use std::collections::VecDeque;

use super::tenancy::{Holding, holdings};
use crate::plan::Job;
use crate::suite::Suite;

pub struct Waiting<'a> {
    pub job: Job<'a>,
    pub holdings: Vec<Holding>,
}

pub struct Queue<'a> {
    waiting: VecDeque<Waiting<'a>>,
}

impl<'a> Queue<'a> {
    pub fn new(suite: &Suite, jobs: Vec<Job<'a>>) -> Self {
        Self { waiting: jobs.into_iter().map(|job| Waiting { job, holdings: holdings(suite, job.scenario) }).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn jobs(&self) -> impl Iterator<Item = Job<'a>> {
        self.waiting.iter().map(|waiting| waiting.job)
    }

    /// The first job, for a cluster on which nothing runs.
    pub fn take_first(&mut self) -> Option<Waiting<'a>> {
        self.waiting.pop_front()
    }

    /// A job of `round` that can share a cluster with those that have `held`: a slow one, else the first.
    pub fn take_company(&mut self, round: usize, held: &[Holding]) -> Option<Waiting<'a>> {
        let fits = |(_, next): &(usize, &Waiting)| {
            !next.job.scenario.exclusive && !next.holdings.iter().any(|holding| held.contains(holding))
        };
        // Pulls and a namespace's deletion take seconds that no nudge removes.
        let is_slow =
            |next: &Waiting| next.job.scenario.needs_kubelet() || next.holdings.iter().any(Holding::is_namespace);
        let candidates = self.waiting.iter().take_while(|next| next.job.round <= round).enumerate().filter(fits);
        let (index, _) = candidates.min_by_key(|(_, next)| !is_slow(next))?;
        self.waiting.remove(index)
    }
}
