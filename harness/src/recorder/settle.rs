//! Waits until nothing changes, and proves it: nobody owes a move, and those who were asked again said the same.

use std::time::Duration;

use futures::{StreamExt, TryStreamExt, stream};
use k8s_openapi::api::core::v1::Pod;
use kube::ResourceExt;
use tokio::time::{sleep, timeout};

use super::finding::Finding;
use super::standing::Standing;
use super::world::{Item, View, World};
use crate::cluster::kinds::Kind;
use crate::cluster::object::Object;
use crate::cluster::pod;
use crate::error::Result;
use crate::record::normalise::Normaliser;
use crate::record::observe::CLAIM_CONTROLLER;
use crate::run::nudge::{QUIET, pauses};
use crate::run::stage::Stage;

/// If the scheduler has not come back to a pod after its longest back-off, it will not for five minutes.
const LONGEST_BACK_OFF: Duration = Duration::from_secs(11);
const AT_ONCE: usize = 16;

/// All that has to stay the same while the proof is made.
#[derive(PartialEq)]
struct Picture {
    findings: Vec<Finding>,
    objects: usize,
    is_moving: bool,
}

impl Picture {
    fn of(view: &View) -> Self {
        let findings = view.findings(&view.normaliser(Normaliser::default()));
        let findings = findings.into_iter().map(|(_, finding)| finding).collect();
        Self { findings, objects: view.items.len(), is_moving: view.moving().next().is_some() }
    }
}

/// Has no deadline of its own.
pub async fn settle(stage: &Stage<'_>, world: &mut World) -> Result<()> {
    loop {
        rest(stage, world).await?;
        let view = world.view();
        let (before, (claims, pods)) = (Picture::of(&view), questions(&view));
        let has_changed = |world: &World| Picture::of(&world.view()) != before;
        let any_binds = |world: &World| !claims.iter().all(|(kind, claim)| is_pending(world, kind, claim));

        let answers = stream::iter(&claims).map(|(kind, claim)| stage.await_answer(kind, claim));
        let answers = answers.buffer_unordered(AT_ONCE).try_collect::<()>();
        // A nudged claim may bind, and then it gives no answer.
        tokio::select! {
            answered = async { tokio::join!(answers, sleep(QUIET)).0 } => answered?,
            bound = world.until(any_binds) => bound?,
        }
        world.catch_up()?;
        if has_changed(world) {
            continue;
        }
        // These are never cancelled, since a twin that is left behind takes up room.
        let twins = stream::iter(&pods).map(|pod| is_verdict_current(stage, pod)).buffer_unordered(AT_ONCE);
        let are_current = twins.try_fold(true, async |all, one| Ok(all && one)).await?;
        stage.cluster.probe().await?;
        let patience = if are_current { Duration::ZERO } else { LONGEST_BACK_OFF };
        match timeout(patience, world.until(has_changed)).await {
            Ok(changed) => changed?,
            Err(_) => return Ok(()),
        }
    }
}

/// Waits until nothing is moving, and nudges the claims that would otherwise wait for a resync.
pub async fn rest(stage: &Stage<'_>, world: &mut World) -> Result<()> {
    for pause in pauses().skip(1) {
        if let Ok(rested) = timeout(pause, world.until(|world| world.view().moving().next().is_none())).await {
            return rested;
        }
        let view = world.view();
        // The scheduler writes only to claims that name no volume, and would report a lost write as an event.
        let is_waiting = |item: &Item| item.is("PersistentVolumeClaim") && !item.spec()["volumeName"].is_null();
        for claim in view.moving().filter(is_waiting) {
            stage.nudge(claim.kind.clone(), claim.namespace(), claim.object.name_any()).await?;
        }
    }
    Ok(())
}

fn is_pending(world: &World, kind: &Kind, claim: &Object) -> bool {
    let now = world.get(kind.name(), &claim.namespace().unwrap_or_default(), &claim.name_any());
    now.is_some_and(|claim| claim.phase() == "Pending")
}

/// The claims whose controller repeats itself when it is nudged, and one pod for each verdict of the scheduler.
fn questions(view: &View) -> (Vec<(Kind, Object)>, Vec<Pod>) {
    let normaliser = view.normaliser(Normaliser::default());
    let is_answered = |item: &&Item| {
        item.is("PersistentVolumeClaim")
            && item.phase() == "Pending"
            && view.standing(**item) == Standing::Stuck(None)
            && view.seen(**item, &normaliser).has_event_from(CLAIM_CONTROLLER)
    };
    let claims = view.items.iter().filter(is_answered).map(|claim| (claim.kind.clone(), claim.object.clone()));
    let stuck = view.findings(&normaliser).into_iter().map(|(item, _)| item);
    let pods = stuck.filter(|item| view.seen(*item, &normaliser).verdict().is_some());
    (claims.collect(), pods.map(|pod| pod.object.to()).collect())
}

async fn is_verdict_current(stage: &Stage<'_>, original: &Pod) -> Result<bool> {
    Ok(stage.judge_twin(original).await?.is_none_or(|twin| pod::verdict(&twin) == pod::verdict(original)))
}
