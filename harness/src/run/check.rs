//! The three checks: `wait`, `healed`, and `stuck` with its proof that the state holds.

use std::time::Duration;

use futures::future::try_join_all;
use k8s_openapi::api::core::v1::Pod;
use tokio::time::{Instant, sleep, timeout_at};

use super::nudge::{QUIET, pauses};
use super::scene::{Scene, Subject};
use super::stage::{Stage, Stop};
use crate::cluster::kinds::Kind;
use crate::cluster::object::Object;
use crate::cluster::pod;
use crate::error::Result;
use crate::record::Observations;
use crate::record::normalise::Normaliser;
use crate::record::observe::{CLAIM_CONTROLLER, Moment};
use crate::suite::step::Expectations;
use crate::verdict::{Miss, Problem};

/// Longer than the claim controller's resync and the scheduler's longest back-off.
const REAL_TIME_HOLD: Duration = Duration::from_secs(16);

/// How one object's state is shown to be current.
enum Proof {
    /// Its controller gives its verdict again.
    Answer(Kind, Box<Object>),
    /// The scheduler gives a copy of the pod the same verdict.
    Twin(Box<Pod>, String),
    /// Nothing happens, although the controllers are awake.
    Quiet,
}

impl Stage<'_> {
    /// Waits until the expectations are true. If they are not by `deadline`, the miss becomes `problem`.
    pub(super) async fn wait<'s>(
        &'s self,
        expectations: &'s Expectations,
        deadline: Instant,
        problem: fn(Miss) -> Problem,
    ) -> Result<Scene<'s>, Stop> {
        let late = |_| Stop::action("the step ran out of time");
        let mut scene = timeout_at(deadline, Scene::open(self, expectations)).await.map_err(late)??;
        let watching = async {
            while scene.miss().is_some() {
                scene.changed().await?;
            }
            Ok(())
        };
        let nudging = async {
            for pause in pauses().take_while(|_| !self.real_time) {
                sleep(pause).await;
                self.nudge_all().await?;
            }
            std::future::pending::<Result<()>>().await
        };
        let waiting = async {
            tokio::select! {
                done = watching => done,
                failed = nudging => failed,
            }
        };
        match timeout_at(deadline, waiting).await {
            Ok(done) => Ok(done.map(|()| scene)?),
            Err(elapsed) => Err(scene.miss().map_or_else(|| late(elapsed), |miss| problem(miss).into())),
        }
    }

    pub(super) async fn healed(&self, expectations: &Expectations, deadline: Instant) -> Result<Observations, Stop> {
        loop {
            self.wait(expectations, deadline, Problem::NotHealed).await?;
            // One watch can run ahead of another, so what is recorded is a new look.
            if let Ok(observations) = Scene::open(self, expectations).await?.observe(Moment::Passing) {
                return Ok(observations);
            }
        }
    }

    pub(super) async fn stuck(
        &self,
        expectations: &Expectations,
        hold: Option<Duration>,
        deadline: Instant,
    ) -> Result<Observations, Stop> {
        let mut scene = self.wait(expectations, deadline, Problem::NeverStuck).await?;
        let mut hold = hold.max(self.real_time.then_some(REAL_TIME_HOLD)).unwrap_or_default();
        let deadline = deadline + hold;
        loop {
            let before = scene.observe(Moment::Stuck).map_err(Problem::DidNotHold)?;
            let normaliser = scene.normaliser();
            let subjects = scene.subjects(&normaliser).map_err(Problem::DidNotHold)?;
            let mut proofs = Vec::new();
            for (_, subjects) in subjects {
                proofs.extend(subjects.is_empty().then_some(Proof::Quiet));
                proofs.extend(subjects.iter().map(|subject| self.proof_for(subject)));
            }
            let lapse = async {
                loop {
                    scene.changed().await?;
                    scene.miss().map_or(Ok(()), |miss| Err(Stop::from(Problem::DidNotHold(miss))))?;
                }
            };
            let holding = async {
                tokio::select! {
                    proven = self.prove(proofs, hold, &normaliser) => proven,
                    lapsed = lapse => lapsed,
                }
            };
            let unanswered = || {
                Stop::action("the state was reached, but its controller did not give the same verdict again in time")
            };
            let stale = timeout_at(deadline, holding).await.map_err(|_| unanswered())??;

            scene = Scene::open(self, expectations).await?;
            let after = scene.observe(Moment::Stuck).map_err(Problem::DidNotHold)?;
            match stale {
                None if after == before => return Ok(after),
                // The scheduler has yet to come back to the original, which it does when its back-off ends.
                Some(miss) if after == before => {
                    timeout_at(deadline, scene.changed()).await.map_err(|_| Problem::DidNotHold(miss))??
                }
                // Something that the expectations leave open was still moving.
                _ => hold = Duration::ZERO,
            }
        }
    }

    fn proof_for(&self, subject: &Subject) -> Proof {
        let Subject { kind, object, seen, expectation, name } = subject;
        let repeats_itself = match kind.name() {
            _ if expectation.events.as_ref().is_some_and(Vec::is_empty) => false,
            // A claim that names a volume which does not exist is the one kind that waits in silence.
            "PersistentVolumeClaim" => {
                object.json["status"]["phase"] == "Pending"
                    && (object.json["spec"]["volumeName"].is_null() || seen.has_event_from(CLAIM_CONTROLLER))
            }
            "ReplicaSet" => !self.real_time && seen.last_words().iter().any(|event| event.reason == "FailedCreate"),
            _ => false,
        };
        if repeats_itself {
            Proof::Answer((*kind).clone(), Box::new((*object).clone()))
        } else if seen.verdict().is_some() && !self.real_time {
            Proof::Twin(object.to(), name.clone())
        } else {
            Proof::Quiet
        }
    }

    /// Returns a verdict on a pod that the scheduler would no longer give, if there is one.
    async fn prove(&self, proofs: Vec<Proof>, hold: Duration, normaliser: &Normaliser) -> Result<Option<Miss>, Stop> {
        let began = Instant::now();
        let prove_one = async |proof| {
            match proof {
                Proof::Answer(kind, object) => return Ok(self.await_answer(&kind, &object).await.map(|()| None)?),
                Proof::Twin(original, name) => {
                    if let Some(twin) = self.judge_twin(&original).await? {
                        let [was, is] = [&*original, &twin].map(|found| normaliser.text(pod::verdict(found)));
                        if pod::node(&twin).is_some() {
                            return Err(
                                Problem::DidNotHold(Miss::new(name, was, "a copy of the pod was scheduled")).into()
                            );
                        }
                        return Ok((was != is).then(|| Miss::new(name, was, format!("a copy of the pod gets: {is}"))));
                    }
                }
                Proof::Quiet => {}
            }
            tokio::time::sleep_until(began + QUIET).await;
            Ok::<_, Stop>(None)
        };
        let stale = try_join_all(proofs.into_iter().map(prove_one)).await?.into_iter().flatten().next();
        tokio::time::sleep_until(began + hold).await;
        self.cluster.probe().await?;
        if self.job.scenario.needs_kubelet() {
            self.cluster.probe_kubelets().await?;
        }
        Ok(stale)
    }
}
