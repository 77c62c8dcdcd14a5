//! Plays jobs on clusters: side by side where they can share, and on as many clusters as the machine has room for.

mod check;
mod lane;
pub mod nudge;
mod queue;
pub mod scene;
pub mod stage;
mod tenancy;

use std::collections::BTreeMap;

use futures::{StreamExt, TryStreamExt, stream};
use tokio::sync::Semaphore;

use self::lane::Crowding;
use self::queue::Queue;
use self::stage::Stage;
use crate::cluster::host::{self, Host};
use crate::error::{Error, Result};
use crate::plan::Job;
use crate::suite::Suite;
use crate::verdict::{Outcome, Verdict, judge};

/// How a run uses its clusters.
#[derive(Debug, Clone, Copy, Default)]
pub struct Pace {
    /// The most scenarios at once on a cluster, and the most clusters.
    pub jobs: Option<usize>,
    /// No nudges, and holds that outlast a resync.
    pub real_time: bool,
    /// Treats each scenario as exclusive, because a visitor may see or change anything.
    pub alone: bool,
}

pub struct Runner<'a, 'h, Work, Done> {
    pub host: &'h Host,
    pub suite: &'a Suite,
    pub pace: Pace,
    /// Plays one scenario as far as the command needs, and gives its verdict.
    pub work: Work,
    /// Gets each outcome as soon as it is known.
    pub done: Done,
}

/// Why `job` cannot run, if it cannot.
pub fn skip_reason(job: Job, has_kubelets: bool) -> Option<String> {
    let scenario = job.scenario;
    if !scenario.versions.contains(job.version) {
        Some(format!("needs Kubernetes {}", scenario.versions))
    } else if !scenario.runs_on(job.version) {
        Some("none of its checks is for this version".into())
    } else {
        (scenario.needs_kubelet() && !has_kubelets).then(|| "needs a real kubelet, and embedded has none".into())
    }
}

impl<'a, Work: AsyncFn(&mut Stage) -> Result<Verdict>, Done: Fn(Outcome<'a>)> Runner<'a, '_, Work, Done> {
    /// Ends early, with every cluster torn down, if one cannot be set up or dies.
    pub async fn run(&self, jobs: Vec<Job<'a>>) -> Result<()> {
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for job in jobs {
            match skip_reason(job, self.host.has_kubelets()) {
                Some(reason) => (self.done)(Outcome::skipped(job, reason)),
                // The long queues of `single` go first, and the short ones fill in behind them.
                None => groups.entry((job.scenario.cluster, job.version)).or_default().push(job),
            }
        }
        let queues: Vec<_> =
            groups.into_iter().map(|((layout, version), jobs)| Queue::new(self.suite, version, layout, jobs)).collect();
        let room = self.host.room().min(self.pace.jobs.unwrap_or(usize::MAX));
        let lanes = self.lanes(&queues, room);
        let crowding = Crowding {
            most: self.pace.jobs.unwrap_or(if self.pace.real_time { 48 } else { 12 }),
            turns: Semaphore::new(if self.pace.real_time { room } else { host::cores().max(2) }),
        };
        stream::iter(&lanes).map(|queues| self.lane(queues, &crowding)).buffer_unordered(room).try_collect().await
    }

    /// For each lane, the queues that it works through.
    fn lanes<'q>(&self, queues: &'q [Queue<'a>], room: usize) -> Vec<Vec<&'q Queue<'a>>> {
        let versions = queues.iter().filter(|queue| queue.layout == queues[0].layout).count();
        let width = |queue| self.width(queue).min(room / versions).max(1);
        // Where a cluster would have to wait for room, a finished one of its version gets other nodes instead.
        // That takes simulated nodes, and a setup's pods would not survive it.
        let is_chained = queues.iter().map(width).sum::<usize>() > room
            && !self.host.has_kubelets()
            && self.suite.settings.setup.is_empty();
        let mut chains: Vec<Vec<&Queue>> = Vec::new();
        for queue in queues {
            match chains.iter_mut().find(|chain| is_chained && chain[0].version == queue.version) {
                Some(chain) => chain.push(queue),
                None => chains.push(vec![queue]),
            }
        }
        chains
            .iter()
            .flat_map(|chain| vec![chain.clone(); chain.iter().copied().map(width).max().unwrap_or(1)])
            .collect()
    }

    /// How many clusters pay for `queue`. Another does once enough scenarios would wait for their turn alone.
    fn width(&self, queue: &Queue) -> usize {
        let alone = queue.count(|job| self.pace.alone || job.scenario.exclusive);
        match (self.host.has_kubelets(), self.pace.real_time) {
            (_, true) => 1 + alone / 2,
            (true, false) => 1 + alone / 20,
            // An embedded start is mostly waiting, so the second is nearly free. Half of the room fills the cores.
            (false, false) => (1 + usize::from(alone > 2) + alone / 20).min(self.host.room() / 2),
        }
    }
}

/// Plays every step of each job, and compares its record with the golden or blesses it.
pub async fn against_goldens<'a>(
    host: &Host,
    suite: &'a Suite,
    jobs: Vec<Job<'a>>,
    pace: Pace,
    bless: bool,
    done: impl Fn(Outcome<'a>),
) -> Result<()> {
    let compared = jobs.iter().filter(|_| !bless).map(|job| (job.version, job.scenario.name.as_str()));
    let faults = suite.goldens.malformed(compared);
    if !faults.is_empty() {
        return Err(Error::Input(faults));
    }
    let work = async |stage: &mut Stage| match stage.play_to(None).await? {
        Ok(()) => Ok(judge(&suite.goldens, stage.job, &stage.record, bless)?),
        Err(failure) => Ok(Verdict::Failed(failure)),
    };
    Runner { host, suite, pace, work, done }.run(jobs).await
}
