//! One scenario on one cluster: its namespace, its steps, and the record so far.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use k8s_openapi::api::core::v1::Namespace;
use kube::Api;
use kube::api::PostParams;
use serde_json::json;
use tokio::time::{Instant, timeout_at};

use super::tenancy::{ADVICE, Tenancy};
use crate::cluster::access::Kubectl;
use crate::cluster::apply::Refusal;
use crate::cluster::deadline::within;
use crate::cluster::kinds::Kind;
use crate::cluster::object::typed;
use crate::cluster::{Cluster, process};
use crate::error::{Error, Result};
use crate::plan::Job;
use crate::record::normalise::{NAMESPACE, Normaliser};
use crate::record::{Observation, Record};
use crate::suite::Suite;
use crate::suite::kubectl_line::KubectlLine;
use crate::suite::manifest::Document;
use crate::suite::scenario::Need;
use crate::suite::step::{Action, Step};
use crate::verdict::{Failure, Problem, StepFailure};

const TIMEOUT: Duration = Duration::from_secs(60);
/// Left alone, the scheduler may not look at a pod again for five minutes.
const REAL_TIME_TIMEOUT: Duration = Duration::from_secs(400);
/// Beyond a step's own deadline, for requests that a frozen component leaves hanging.
const GRACE: Duration = Duration::from_secs(25);

pub struct Stage<'a> {
    pub cluster: &'a Cluster,
    pub suite: &'a Suite,
    pub job: Job<'a>,
    pub namespace: String,
    pub record: Record,
    pub tenancy: Tenancy,
    pub(super) real_time: bool,
    /// By namespace, kind and name.
    pub(super) nudged: Mutex<HashMap<(String, String, String), Kind>>,
    unseen: Unseen,
}

/// What has been written since the controllers last caught up.
#[derive(PartialEq)]
enum Unseen {
    Nothing,
    Only(Kind),
    Anything,
}

/// Why a step ended early.
pub enum Stop {
    /// The scenario has failed.
    Problem(Box<Problem>),
    /// The cluster has.
    Error(Error),
}

impl Stop {
    pub fn action(message: impl Into<String>) -> Self {
        Problem::Action { message: message.into() }.into()
    }
}

impl From<Problem> for Stop {
    fn from(problem: Problem) -> Self {
        Self::Problem(Box::new(problem))
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl<'a> Stage<'a> {
    pub async fn enter(cluster: &'a Cluster, suite: &'a Suite, job: Job<'a>, real_time: bool) -> Result<Self> {
        // A tool under test must not be able to read the answer from the name.
        let namespace = format!("{NAMESPACE}-{:08x}", fastrand::u32(..));
        let entering = async {
            let namespaces = Api::<Namespace>::all(cluster.client.clone());
            namespaces.create(&PostParams::default(), &typed(json!({"metadata": {"name": namespace}}))).await?;
            cluster.open_account(&namespace).await?;
            if job.scenario.needs.contains(&Need::Registry) {
                cluster.await_registry().await?;
            }
            Ok(())
        };
        cluster.or_blame(within(60, "the scenario's namespace and needs", entering)).await?;
        let tenancy = Tenancy::new(&namespace, suite, job.scenario);
        Ok(Self {
            cluster,
            suite,
            job,
            namespace,
            record: Record::default(),
            tenancy,
            real_time,
            nudged: Mutex::default(),
            unseen: Unseen::Nothing,
        })
    }

    /// Plays the steps of this version, up to and including `last`.
    pub async fn play_to(&mut self, last: Option<&Step>) -> Result<Result<(), Failure>> {
        for step in self
            .job
            .scenario
            .steps_on(self.job.version)
            .take_while(|step| last.is_none_or(|last| step.number <= last.number))
        {
            if let Err(failure) = self.play(step).await? {
                return Ok(Err(failure));
            }
        }
        Ok(Ok(()))
    }

    pub async fn play(&mut self, step: &Step) -> Result<Result<(), Failure>> {
        let timeout = self.job.scenario.timeout.unwrap_or(TIMEOUT).max(if self.real_time {
            REAL_TIME_TIMEOUT
        } else {
            Duration::ZERO
        });
        let deadline = Instant::now() + timeout;
        let hold = if let Action::Stuck { hold, .. } = step.action { hold.unwrap_or_default() } else { Duration::ZERO };
        let slack = if step.expectations().is_some() { hold + GRACE } else { Duration::ZERO };
        let problem = match timeout_at(deadline + slack, self.perform(step, deadline)).await {
            Ok(Ok(())) => return Ok(Ok(())),
            Ok(Err(Stop::Error(error))) => return Err(error),
            Ok(Err(Stop::Problem(problem))) => *problem,
            Err(_) => Problem::Action { message: format!("the step did not end within {} s", timeout.as_secs()) },
        };
        // A scenario is at fault only if the cluster is not.
        self.cluster.probe().await?;
        self.cluster.probe_kubelets().await?;
        Ok(Err(self.failure(step, problem)))
    }

    pub fn failure(&self, step: &Step, problem: Problem) -> Failure {
        let place = self.job.scenario.place(step);
        Failure::Step(Box::new(StepFailure { number: step.number, label: step.label.clone(), place, problem }))
    }

    async fn perform(&mut self, step: &Step, deadline: Instant) -> Result<(), Stop> {
        let observations = match &step.action {
            Action::Wait(expectations) => {
                return self.wait(expectations, deadline, Problem::NeverHappened).await.map(drop);
            }
            Action::Stuck { expectations, hold } => self.stuck(expectations, *hold, deadline).await?,
            Action::Healed(expectations) => self.healed(expectations, deadline).await?,
            Action::Node(change) => {
                self.unseen = Unseen::Anything;
                return Ok(self.cluster.set_fault(&change.name, change.fault).await?);
            }
            Action::Apply(paths) => {
                let refusal = self.apply_manifests(paths).await?;
                return self.settle(step, refusal);
            }
            Action::Kubectl(line) => {
                let refusal = self.run_kubectl(line).await?;
                return self.settle(step, refusal);
            }
        };
        self.record.0.insert(step.label.clone(), observations);
        Ok(())
    }

    /// Holds an action's result against what the step expects of it.
    fn settle(&mut self, step: &Step, refusal: Option<(String, Refusal)>) -> Result<(), Stop> {
        let refusal = refusal.map(|(subject, Refusal(text))| (subject, self.normaliser().text(&text)));
        match (refusal, &step.refused) {
            (None, None) => Ok(()),
            (None, Some(expected)) => {
                Err(Stop::action(format!("it succeeded, and should have been refused with: {expected}")))
            }
            (Some((subject, text)), Some(expected)) if text.contains(expected) => {
                let observation = Observation { refusal: Some(text), ..Observation::default() };
                self.record.0.insert(step.label.clone(), [(subject, observation)].into());
                Ok(())
            }
            (Some((_, text)), Some(expected)) => Err(Stop::action(format!("the refusal lacks `{expected}`: {text}"))),
            (Some((subject, text)), None) => Err(Stop::action(format!("{subject} was refused: {text}"))),
        }
    }

    /// Stops at the first object that is refused, and returns that.
    async fn apply_manifests(&mut self, paths: &[String]) -> Result<Option<(String, Refusal)>, Stop> {
        for document in paths.iter().flat_map(|path| &self.suite.manifest(path).documents) {
            if let Err(refusal) = self.apply(document).await? {
                return Ok(Some((document.subject(), refusal)));
            }
        }
        Ok(None)
    }

    async fn apply(&mut self, document: &Document) -> Result<Result<(), Refusal>, Stop> {
        let kind = match self.cluster.kind_of(document).await? {
            Ok(kind) => kind,
            Err(refusal) => return Ok(Err(refusal)),
        };
        self.tenancy.admit(&kind, document).map_err(Stop::action)?;
        // Caches are not ordered between kinds. A pod that the scheduler sees before its claim or its
        // node's taint, or a claim that admission sees before its class, would get a passing verdict.
        let spec = &document.object.data["spec"];
        let is_judged = matches!(kind.name(), "Pod" | "PersistentVolumeClaim") || spec.get("template").is_some();
        let only_this = Unseen::Only(kind.clone());
        let is_mixed = self.unseen != Unseen::Nothing && self.unseen != only_this;
        if is_mixed && is_judged {
            self.cluster.probe().await?;
        }
        self.unseen = if is_mixed && !is_judged { Unseen::Anything } else { only_this };
        let applying = self.cluster.apply(document, &kind, &self.namespace);
        Ok(self.in_order(kind.name() == "Node", applying).await?)
    }

    async fn in_order<T>(&self, may_change_nodes: bool, write: impl Future<Output = Result<T>>) -> Result<T> {
        // One that shares the cluster has no right to change them.
        if may_change_nodes && self.job.scenario.exclusive {
            self.cluster.changing_nodes(write).await?
        } else {
            write.await
        }
    }

    async fn run_kubectl(&mut self, line: &KubectlLine) -> Result<Option<(String, Refusal)>, Stop> {
        self.unseen = Unseen::Anything;
        let printed = self.kubectl(line).await?;
        Ok((!printed.success).then(|| (line.to_string(), Refusal(printed.stderr.trim().to_owned()))))
    }

    /// Runs a kubectl line with the scenario's rights and manifests.
    pub async fn kubectl(&mut self, line: &KubectlLine) -> Result<process::Printed, Stop> {
        let written = match line.written_kind() {
            Some(word) => self.cluster.kinds.named(word).await?,
            None => None,
        };
        self.tenancy.reach.add(written.as_ref());
        let user = self.tenancy.grant(self.cluster, line, written.as_ref()).await?;
        let kubectl = self.cluster.access.kubectl(&self.namespace, user.as_deref())?;
        for path in line.manifests() {
            let documents = &self.suite.manifest(path).documents;
            for document in documents {
                if let Ok(kind) = self.cluster.kind_of(document).await? {
                    self.tenancy.admit(&kind, document).map_err(Stop::action)?;
                }
            }
            let objects: String = documents.iter().map(|document| self.cluster.guarded(document).to_string()).collect();
            let copy = kubectl.folder().join("manifests").join(path);
            let write = || fs_err::create_dir_all(copy.with_file_name("")).and_then(|()| fs_err::write(&copy, objects));
            write().map_err(Error::from)?;
        }
        let may_change_nodes = line.edits() && written.is_none_or(|kind| kind.name() == "Node");
        let printed = self.in_order(may_change_nodes, process::output(&kubectl.command(line.arguments()))).await?;
        match user.and_then(|user| printed.stderr.split_once(&format!("User \"{user}\" cannot "))) {
            Some((_, deed)) => {
                Err(Stop::action(format!("it would {}, {ADVICE}", deed.lines().next().unwrap_or_default())))
            }
            None => Ok(printed),
        }
    }

    /// Readies the cluster for someone else's eyes, and gives them a kubectl with every right.
    pub async fn welcome(&self) -> Result<Kubectl> {
        within(60, "the traces of nudges to be removed", self.tidy()).await?;
        self.cluster.access.kubectl(&self.namespace, None)
    }

    /// Knows the namespace and the suite's rules, but no generated names yet.
    pub fn normaliser(&self) -> Normaliser {
        Normaliser {
            namespace: self.namespace.clone(),
            redactions: self.suite.settings.redact.clone(),
            ..Normaliser::default()
        }
    }
}
