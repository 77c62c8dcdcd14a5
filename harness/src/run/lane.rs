//! A lane: one cluster after another, each used for as long as it can be put back as it was.

use std::time::Instant;

use futures::TryStreamExt;
use futures::stream::FuturesUnordered;
use tokio::sync::Semaphore;

use super::Runner;
use super::queue::{Queue, Waiting};
use super::stage::Stage;
use crate::cluster::Cluster;
use crate::cluster::deadline::within;
use crate::cluster::snapshot::{Reach, Snapshot};
use crate::error::{Error, Result};
use crate::plan::Job;
use crate::progress::Activity;
use crate::verdict::{Outcome, Verdict};

/// Limits on scenarios that share a cluster.
pub struct Crowding {
    /// How many do so at a time.
    pub most: usize,
    /// One for each cluster that is shared. That keeps a core busy, while an exclusive scenario mostly waits for
    /// timers. So the other clusters get on with those meanwhile.
    pub turns: Semaphore,
}

/// Nothing needs putting back after the last job.
fn is_finished(queues: &[&Queue]) -> bool {
    queues.iter().all(|queue| queue.is_empty())
}

impl<'a, Work: AsyncFn(&mut Stage) -> Result<Verdict>, Done: Fn(Outcome<'a>)> Runner<'a, '_, Work, Done> {
    /// Works through `queues`, which are of one version. Other lanes may be taking from them too.
    pub(super) async fn lane(&self, queues: &[&Queue<'a>], crowding: &Crowding) -> Result<()> {
        let mut clean: Option<Cluster> = None;
        while let Some(next) = queues.iter().position(|queue| !queue.is_empty()) {
            let Queue { version, layout, .. } = *queues[next];
            let cluster = match clean.take() {
                Some(cluster) => cluster.rearranged(layout).await?,
                None => Cluster::start(self.host, self.suite, version, layout).await?,
            };
            clean = cluster.supervise(self.occupy(&cluster, &queues[next..], crowding)).await?.then_some(cluster);
        }
        Ok(())
    }

    /// Plays the first of `queues` until it is empty or the cluster is spoilt, and says whether that is still clean.
    async fn occupy(&self, cluster: &Cluster, queues: &[&Queue<'a>], crowding: &Crowding) -> Result<bool> {
        let mut snapshot = None;
        while let Some(first) = queues[0].take_first(crowding.turns.available_permits() > 0) {
            let is_clean = if self.pace.alone || first.job.scenario.exclusive {
                self.play_alone(cluster, first.job, queues, &mut snapshot).await?
            } else {
                let _turn = crowding.turns.acquire().await;
                self.play_together(cluster, first, queues, crowding.most).await?
            };
            if !is_clean {
                return Ok(false);
            }
        }
        Ok(true)
    }

    async fn play_alone(
        &self,
        cluster: &Cluster,
        job: Job<'a>,
        queues: &[&Queue<'a>],
        snapshot: &mut Option<Snapshot>,
    ) -> Result<bool> {
        cluster.await_rest().await?;
        if snapshot.is_none() && !is_finished(queues) {
            *snapshot = Some(cluster.or_blame(within(60, "a snapshot", Snapshot::take(cluster))).await?);
        }
        let stage = self.play(cluster, job).await?;
        let Some(snapshot) = snapshot.as_ref().filter(|_| !is_finished(queues)) else { return Ok(false) };
        let restoring = async {
            // What the scenario has set up, such as a webhook, can stand in the way until it is undone.
            let vacated = stage.tenancy.vacate(cluster, self.pace.alone).await;
            snapshot.restore(cluster, if self.pace.alone { &Reach::Anything } else { &stage.tenancy.reach }).await?;
            if vacated.is_err() {
                stage.tenancy.vacate(cluster, self.pace.alone).await?;
            }
            Ok(())
        };
        Ok(self.leaves_clean(job, restoring).await)
    }

    async fn play_together(
        &self,
        cluster: &Cluster,
        first: Waiting<'a>,
        queues: &[&Queue<'a>],
        most: usize,
    ) -> Result<bool> {
        let play = async |waiting: Waiting<'a>| {
            let stage = self.play(cluster, waiting.job).await?;
            let is_clean =
                is_finished(queues) || self.leaves_clean(waiting.job, stage.tenancy.vacate(cluster, false)).await;
            Result::<_>::Ok((waiting.holdings, is_clean))
        };
        let (round, mut held, mut all_clean) = (first.job.round, first.holdings.clone(), true);
        let mut playing = FuturesUnordered::from_iter([play(first)]);
        loop {
            while all_clean && playing.len() < most {
                let Some(next) = queues[0].take_company(round, &held) else { break };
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
