//! The blocks that need a cluster. Each scenario is played once for each version, however many blocks show it.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use k8s_openapi::api::apps::v1::ReplicaSet;
use k8s_openapi::api::batch::v1::Job as ApiJob;
use k8s_openapi::api::core::v1::{Pod, Service};
use kube::ResourceExt;
use kube::api::ListParams;

use super::Answer;
use super::caption::Caption;
use super::events::Settled;
use super::excerpt::Excerpt;
use super::placeholders::Placeholders;
use super::query::{Query, writes_secret};
use super::steady::Steadier;
use crate::cluster::deadline::within;
use crate::cluster::host::{Backend, Choice, Host};
use crate::cluster::kinds::Kind;
use crate::cluster::process;
use crate::error::{Error, Result};
use crate::plan::Job;
use crate::progress::Progress;
use crate::report::markdown::fence;
use crate::run::stage::{Stage, Stop};
use crate::run::{Pace, Runner};
use crate::suite::Suite;
use crate::suite::scenario::Scenario;
use crate::suite::step::{Action, Step};
use crate::verdict::{Outcome, Problem, Verdict};
use crate::version::Version;

pub struct Visit<'a> {
    pub(super) scenario: &'a Scenario,
    pub(super) version: Version,
    pub(super) pinned: bool,
    pub(super) step: &'a Step,
    pub(super) look: Look,
    pub(super) excerpt: Excerpt,
}

pub(super) enum Look {
    /// What the step itself was refused with.
    Refusal,
    Queries {
        queries: Vec<Query>,
        /// Text with which they must fail.
        refused: Option<String>,
    },
}

/// The answer to each of `visits`. `done` gets the outcome of each scenario.
pub async fn answer(
    suite: &Suite,
    visits: &[&Visit<'_>],
    choice: Choice,
    progress: Progress,
    done: impl Fn(&Outcome),
) -> Result<Vec<Answer>> {
    let mut scenarios = BTreeMap::new();
    for visit in visits {
        let scenario = scenarios.entry((visit.version, &visit.scenario.name)).or_insert_with(|| visit.scenario.clone());
        scenario.exclusive |= visit.is_cluster_wide();
    }
    let mut jobs: Vec<_> =
        scenarios.iter().map(|(&(version, _), scenario)| Job { scenario, version, round: 0 }).collect();
    // A cluster is put back only after an exclusive scenario, so those go first and find nothing of others.
    jobs.sort_by_key(|job| !job.scenario.exclusive);

    let answers = RefCell::new(vec![None; visits.len()]);
    let of = |job: Job| {
        let is_of = |visit: &Visit| visit.version == job.version && visit.scenario.name == job.scenario.name;
        (0..visits.len()).filter(|index| is_of(visits[*index])).collect::<Vec<_>>()
    };
    let answer_rest = |job: Job, answer: Answer| {
        for index in of(job) {
            answers.borrow_mut()[index].get_or_insert_with(|| answer.clone());
        }
    };
    let work = async |stage: &mut Stage| {
        let own = of(stage.job);
        let last = own.iter().map(|index| visits[*index].step.number).max();
        for step in stage.job.scenario.steps_on(stage.job.version).take_while(|step| Some(step.number) <= last) {
            if let Err(failure) = stage.play(step).await? {
                return Ok(Verdict::Failed(failure));
            }
            for &index in own.iter().filter(|index| visits[**index].step.number == step.number) {
                let answer =
                    stage.cluster.or_blame(within(90, "a block's output", visits[index].answer(stage))).await?;
                answers.borrow_mut()[index] = Some(answer);
            }
        }
        Ok(Verdict::Passed)
    };
    let done = |outcome: Outcome| {
        match &outcome.verdict {
            Verdict::Skipped(reason) => answer_rest(outcome.job, Answer::Left(reason.clone())),
            _ => answer_rest(outcome.job, Answer::Failed("its scenario failed".into())),
        }
        done(&outcome);
    };
    let leave = |job: Job, reason: &str| answer_rest(job, Answer::Left(reason.into()));
    if let Some(host) = prepare(suite, &mut jobs, choice, progress, leave).await? {
        Runner { host: &host, suite, pace: Pace::default(), work, done }.run(jobs).await?;
    }
    Ok(answers.take().into_iter().map(|answer| answer.expect("every job has an outcome")).collect())
}

/// A host for `jobs`, if any remain. Where published images cannot run, the versions that exist only
/// as those are taken out and given to `leave`.
async fn prepare(
    suite: &Suite,
    jobs: &mut Vec<Job<'_>>,
    choice: Choice,
    progress: Progress,
    leave: impl Fn(Job, &str),
) -> Result<Option<Host>> {
    let host_for = async |jobs: &[Job]| {
        if jobs.is_empty() {
            return Ok(None);
        }
        Host::for_jobs(choice, suite, jobs, progress.clone()).await.map(Some)
    };
    let needs_image = |job: &Job| suite.pin(job.version).is_some_and(|pin| pin.packages.is_none());
    match host_for(jobs).await {
        Err(Error::Setup(_))
            if jobs.iter().any(needs_image) && !(choice.backend == Backend::Kind && jobs.iter().all(needs_image)) =>
        {
            for job in jobs.extract_if(.., |job| needs_image(job)) {
                leave(job, &format!("Kubernetes {} runs only on kind, with its published image", job.version));
            }
            host_for(jobs).await
        }
        other => other,
    }
}

impl Visit<'_> {
    fn is_cluster_wide(&self) -> bool {
        matches!(&self.look, Look::Queries { queries, .. } if queries.iter().any(|query| query.is_cluster_wide))
    }

    async fn answer(&self, stage: &Stage<'_>) -> Result<Answer> {
        let transcript = match &self.look {
            Look::Refusal => self.refusal(stage),
            Look::Queries { queries, refused } => self.ask(stage, queries, refused.as_deref()).await,
        };
        match transcript {
            Ok(text) => Ok(Answer::Fresh {
                body: fence("console", &text),
                caption: Some(Caption::new(stage.cluster, self.version, self.pinned)),
            }),
            Err(Stop::Error(error)) => Err(error),
            Err(Stop::Problem(problem)) => Ok(Answer::Failed(match *problem {
                Problem::Action { message } => message,
                _ => "its scenario failed".into(),
            })),
        }
    }

    fn refusal(&self, stage: &Stage) -> Result<String, Stop> {
        let mut observations = stage.record.observations().filter(|(label, ..)| *label == self.step.label);
        let refusal = observations.find_map(|(.., observation)| observation.refusal.as_deref()).unwrap_or_default();
        let refusal = self.excerpt.of(&Placeholders::default().apply(refusal)).map_err(Stop::action)?;
        Ok(match &self.step.action {
            Action::Kubectl(line) if !writes_secret(line) => format!("$ {line}\n{refusal}"),
            _ => refusal,
        })
    }

    async fn ask(&self, stage: &Stage<'_>, queries: &[Query], refused: Option<&str>) -> Result<String, Stop> {
        let namespace = (!self.is_cluster_wide()).then_some(stage.namespace.as_str());
        let placeholders = survey(stage, namespace).await?;
        // These are fixed first, so that kubectl is sure to find each of them.
        let events = Settled::after(stage, self.step, namespace, &placeholders.names).await?;
        let (mut steadier, kubectl) = (Steadier { events: &events, placeholders }, stage.welcome().await?);
        let mut transcript = String::new();
        for Query { line, .. } in queries {
            let printed = process::output(&kubectl.command(line.arguments())).await?;
            let complaint = steadier.placeholders.apply(printed.stderr.trim_end());
            match refused {
                None if !printed.success => return Err(Stop::action(format!("`{line}` failed: {complaint}"))),
                Some(text) if printed.success || !complaint.contains(text) => {
                    return Err(Stop::action(format!("`{line}` should have been refused with: {text}")));
                }
                _ => {}
            }
            let output = [steadier.output(&printed.stdout).trim_end(), &complaint].join("\n");
            let output = self.excerpt.of(output.trim_matches('\n')).map_err(Stop::action)?;
            transcript += &format!("$ {line}\n{output}");
        }
        Ok(transcript)
    }
}

/// Finds out which names and addresses only this run has, in `namespace` or else in the whole cluster.
async fn survey(stage: &Stage<'_>, namespace: Option<&str>) -> Result<Placeholders> {
    let (mut names, mut addresses) = (stage.normaliser(), BTreeSet::new());
    names.generated.insert("kube-api-access-".into());
    for kind in [Kind::of::<Pod>(), Kind::of::<ReplicaSet>(), Kind::of::<ApiJob>(), Kind::of::<Service>()] {
        for mut object in kind.api(&stage.cluster.client, namespace).list(&ListParams::default()).await? {
            // A block has one version, on which a template's hash is always the same, so the real one stays.
            object.labels_mut().remove("pod-template-hash");
            names.learn(kind.name(), &object.metadata);
            let found = ["/status/podIP", "/status/hostIP", "/spec/clusterIP"].map(|path| object.json.pointer(path));
            addresses.extend(found.into_iter().filter_map(|address| address?.as_str()).map(str::to_owned));
        }
    }
    Ok(Placeholders::new(names, addresses))
}
