//! Plays jobs on clusters: side by side where they can share, and on as many clusters as the machine has room for.

mod check;
pub mod nudge;
mod queue;
pub mod scene;
pub mod stage;
mod tenancy;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::Instant;

use futures::stream::{self, FuturesUnordered};
use futures::{StreamExt, TryStreamExt};

use self::queue::{Queue, Waiting};
use self::stage::Stage;
use crate::cluster::Cluster;
use crate::cluster::deadline::within;
use crate::cluster::host::Host;
use crate::cluster::snapshot::Snapshot;
use crate::error::{Error, Result};
use crate::plan::Job;
use crate::progress::Activity;
use crate::suite::Suite;
use crate::suite::layout::Layout;
use crate::verdict::{Outcome, Verdict, judge};
use crate::version::Version;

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
            groups.into_iter().map(|(key, jobs)| (key, RefCell::new(Queue::new(self.suite, jobs)))).collect();
        let room = self.host.room().min(self.pace.jobs.unwrap_or(usize::MAX));
        let versions = queues
            .iter()
            .filter(|((layout, _), _)| Some(layout) == queues.first().map(|((first, _), _)| first))
            .count();
        let lanes = queues
            .iter()
            .flat_map(|(key, queue)| std::iter::repeat_n((*key, queue), self.lanes(&queue.borrow(), room / versions)));
        let lanes: Vec<_> = lanes.map(|((layout, version), queue)| self.lane(version, layout, queue)).collect();
        stream::iter(lanes).buffer_unordered(room).try_collect().await
    }

    /// Another cluster pays once enough scenarios would otherwise wait for their turn alone.
    fn lanes(&self, queue: &Queue, room: usize) -> usize {
        let alone = queue.jobs().filter(|job| self.pace.alone || job.scenario.exclusive).count();
        let extra = match (self.host.has_kubelets(), self.pace.real_time) {
            (_, true) => alone / 2,
            (true, false) => alone / 20,
            // An embedded start is mostly waiting, so the first extra one is nearly free.
            (false, false) => usize::from(alone > 2) + alone / 20,
        };
        (1 + extra).min(room).max(1)
    }

    /// Works through `queue` on one cluster, replacing that whenever it cannot be put back as it was.
    async fn lane(&self, version: Version, layout: Layout, queue: &RefCell<Queue<'a>>) -> Result<()> {
        while !queue.borrow().is_empty() {
            let cluster = Cluster::start(self.host, self.suite, version, layout).await?;
            cluster.supervise(self.occupy(&cluster, queue)).await?;
        }
        Ok(())
    }

    /// Returns when the queue is empty or the cluster is spoilt.
    async fn occupy(&self, cluster: &Cluster, queue: &RefCell<Queue<'a>>) -> Result<()> {
        let mut snapshot = None;
        loop {
            let Some(first) = queue.borrow_mut().take_first() else { return Ok(()) };
            let is_clean = if self.pace.alone || first.job.scenario.exclusive {
                self.play_alone(cluster, first.job, queue, &mut snapshot).await?
            } else {
                self.play_together(cluster, first, queue).await?
            };
            if !is_clean {
                return Ok(());
            }
        }
    }

    async fn play_alone(
        &self,
        cluster: &Cluster,
        job: Job<'a>,
        queue: &RefCell<Queue<'a>>,
        snapshot: &mut Option<Snapshot>,
    ) -> Result<bool> {
        cluster.await_rest().await?;
        // Nothing needs putting back after the last job.
        if snapshot.is_none() && !queue.borrow().is_empty() {
            *snapshot = Some(cluster.or_blame(within(60, "a snapshot", Snapshot::take(cluster))).await?);
        }
        let stage = self.play(cluster, job).await?;
        let Some(snapshot) = snapshot.as_ref().filter(|_| !queue.borrow().is_empty()) else { return Ok(false) };
        let restoring = async {
            // What the scenario has set up, such as a webhook, can stand in the way until it is undone.
            let vacated = stage.tenancy.vacate(cluster, self.pace.alone).await;
            snapshot.restore(cluster).await?;
            if vacated.is_err() {
                stage.tenancy.vacate(cluster, self.pace.alone).await?;
            }
            Ok(())
        };
        Ok(self.leaves_clean(job, restoring).await)
    }

    async fn play_together(&self, cluster: &Cluster, first: Waiting<'a>, queue: &RefCell<Queue<'a>>) -> Result<bool> {
        let most = self.pace.jobs.unwrap_or(if self.pace.real_time { 48 } else { 12 });
        let play = async |waiting: Waiting<'a>| {
            let stage = self.play(cluster, waiting.job).await?;
            let is_clean =
                queue.borrow().is_empty() || self.leaves_clean(waiting.job, stage.tenancy.vacate(cluster, false)).await;
            Result::<_>::Ok((waiting.holdings, is_clean))
        };
        let (round, mut held, mut all_clean) = (first.job.round, first.holdings.clone(), true);
        let mut playing = FuturesUnordered::from_iter([play(first)]);
        loop {
            while all_clean && playing.len() < most {
                let Some(next) = queue.borrow_mut().take_company(round, &held) else { break };
                held.extend(next.holdings.iter().cloned());
                playing.push(play(next));
            }
            let Some((freed, is_clean)) = playing.try_next().await? else { return Ok(all_clean) };
            held.retain(|holding| !freed.contains(holding));
            all_clean &= is_clean;
        }
    }

    async fn leaves_clean(&self, job: Job<'a>, teardown: impl Future<Output = Result<()>>) -> bool {
        let result = within(60, "its teardown", teardown).await;
        let replacing =
            |error: &Error| format!("replacing the {} cluster after {}: {error}", job.version, job.scenario.name);
        result.inspect_err(|error| (self.host.store.progress)(Activity::Preparing(replacing(error)))).is_ok()
    }

    async fn play<'c>(&'c self, cluster: &'c Cluster, job: Job<'a>) -> Result<Stage<'c>> {
        let began = Instant::now();
        let mut stage = Stage::enter(cluster, self.suite, job, self.pace.real_time).await?;
        let verdict = (self.work)(&mut stage).await?;
        (self.done)(Outcome { job, verdict, record: std::mem::take(&mut stage.record), elapsed: began.elapsed() });
        Ok(stage)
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
