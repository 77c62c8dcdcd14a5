//! From takes to the files of a scenario that brings the same state about every time.

use std::ops::Range;

use kube::ResourceExt;
use serde::Serialize;
use serde_json::{Value, json};

use super::bundle::{Bundle, Phase};
use super::diagnosis::Diagnosis;
use super::finding::{Finding, excerpt};
use super::take::Take;
use crate::cluster::kinds::Kind;
use crate::error::Fault;
use crate::suite::expectation::Expectation;
use crate::suite::layout::Layout;
use crate::suite::manifest::Document;
use crate::suite::scenario::Need;
use crate::suite::step::Expectations;
use crate::suite::target::Target;
use crate::yaml;

#[derive(Serialize)]
struct WrittenScenario {
    title: String,
    why: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<String>,
    cluster: Layout,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    needs: Vec<Need>,
    exclusive: bool,
    steps: Vec<WrittenStep>,
}

#[derive(Clone, PartialEq, Serialize)]
struct WrittenStep {
    #[serde(flatten)]
    action: WrittenAction,
    #[serde(skip_serializing_if = "Option::is_none")]
    refused: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    versions: Option<String>,
}

#[derive(Clone, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum WrittenAction {
    Kubectl(String),
    Apply(String),
    Wait(Expectations),
    Stuck(Expectations),
}

impl From<WrittenAction> for WrittenStep {
    fn from(action: WrittenAction) -> Self {
        Self { action, refused: None, versions: None }
    }
}

pub struct Script<'a> {
    pub name: &'a str,
    pub bundle: &'a Bundle,
    pub takes: &'a [Take],
    pub keep_secrets: bool,
}

impl Script<'_> {
    /// Each file's path in the suite and its contents. The scenario comes last.
    pub fn files(&self, diagnosis: &Diagnosis) -> Result<Vec<(String, String)>, Fault> {
        let explained = diagnosis.versions.iter().rev().flat_map(|account| &account.findings);
        let first = explained.min_by_key(|found| found.explanations.is_empty());
        let first = first.ok_or_else(|| Fault::new("nothing is stuck, so there is no scenario to save"))?;
        if self.takes.iter().any(|take| !take.settled) {
            return Err(Fault::new("the state was still changing, so it cannot be saved").help("raise `--timeout`"));
        }
        let (parts, home) = (self.parts(), self.stated_home());
        let (mut files, mut steps) = (Vec::new(), Vec::new());
        let arguments = self.bundle.clearing.iter().map(|line| shell_words::join(line.arguments()));
        steps.extend(arguments.map(|line| WrittenAction::Kubectl(line).into()));
        for (number, part) in (1..).zip(&parts) {
            let path = match parts.len() {
                1 => format!("{}.yaml", self.name),
                _ => format!("{}/{number:02}.yaml", self.name),
            };
            let objects: Vec<_> = part.clone().map(|index| yaml::to_string(&self.object(index, home))).collect();
            files.push((format!("manifests/{path}"), objects.join("---\n")));
            steps.extend(self.by_version(|take| {
                let refused = take.receipts[part.start].refusal.as_deref().and_then(excerpt);
                Some(WrittenStep { refused, ..WrittenAction::Apply(path.clone()).into() })
            }));
            if number < parts.len() {
                let milestones = |take: &Take| self.expectations(self.milestones(take, part.clone()), home);
                steps.extend(self.by_version(|take| Some(WrittenAction::Wait(milestones(take)?).into())));
            }
        }
        let checks =
            |take: &Take| self.expectations(take.findings.iter().filter_map(|found| found.check.clone()), home);
        steps.extend(self.by_version(|take| Some(WrittenAction::Stuck(checks(take)?).into())));

        let known = first.explanations.first();
        let state = if first.finding.observation.refusal.is_some() { "refused" } else { "stuck" };
        let scenario = WrittenScenario {
            title: format!("{} is {state}", first.finding.owner),
            why: known.map_or_else(|| cause(first.finding), |known| known.why.clone()),
            fix: known.and_then(|known| known.fix.clone()),
            cluster: self.bundle.layout,
            needs: Vec::from_iter((self.bundle.layout != Layout::Simulated).then_some(Need::Kubelet)),
            exclusive: true,
            steps,
        };
        files.push((format!("scenarios/{}.yaml", self.name), yaml::to_string(&scenario)));
        Ok(files)
    }

    /// Cuts the documents wherever the scenario has to stop: around a refusal, and where a race could be lost.
    fn parts(&self) -> Vec<Range<usize>> {
        let documents = &self.bundle.documents;
        let is_refused = |index: usize| self.takes.iter().any(|take| take.receipts[index].refusal.is_some());
        let is_stuck = |index: usize| {
            let subject = documents[index].1.subject();
            self.takes.iter().flat_map(|take| &take.findings).any(|found| found.owner == subject)
        };
        let must_wait =
            |part: Range<usize>| self.takes.iter().any(|take| self.milestones(take, part.clone()).next().is_some());
        let (mut parts, mut start) = (Vec::new(), 0);
        for index in 1..documents.len() {
            let (previous, phase) = (documents[index - 1].0, documents[index].0);
            let could_race = match phase {
                Phase::Workload if previous == phase => is_stuck(index) || is_stuck(index - 1),
                Phase::Claim | Phase::Workload => previous != phase,
                _ => false,
            };
            if is_refused(index) || is_refused(index - 1) || could_race && must_wait(start..index) {
                parts.push(start..index);
                start = index;
            }
        }
        parts.push(start..documents.len());
        parts
    }

    fn milestones(&self, take: &Take, part: Range<usize>) -> impl Iterator<Item = (Target, Expectation)> {
        part.filter_map(move |index| {
            let (document, receipt) = (&self.bundle.documents[index].1, &take.receipts[index]);
            let namespace = receipt.namespaced.then(|| document.namespace_or(&self.bundle.home).to_owned());
            let (kind, name) = (Kind::word_for(document.kind()), Some(document.object.name_any()));
            Some((Target { kind, name, labels: None, namespace }, receipt.milestone.clone()?))
        })
    }

    /// `None` if there are no checks.
    fn expectations(
        &self,
        checks: impl Iterator<Item = (Target, Expectation)>,
        home: Option<&str>,
    ) -> Option<Expectations> {
        let rehome = |target: Target| Target { namespace: self.namespace(target.namespace.as_deref(), home), ..target };
        let expectations: Expectations = checks.map(|(target, expectation)| (rehome(target), expectation)).collect();
        (!expectations.is_empty()).then_some(expectations)
    }

    /// One step for each run of neighbouring versions that agree on it.
    fn by_version(&self, step: impl Fn(&Take) -> Option<WrittenStep>) -> Vec<WrittenStep> {
        let mut runs: Vec<_> = self.takes.iter().map(|take| (take.version, step(take))).collect();
        runs.dedup_by(|later, earlier| later.1 == earlier.1);
        let bounded = runs.iter().enumerate().filter_map(|(index, (first, step))| {
            let lower = (index > 0).then(|| format!(">={first}"));
            let upper = runs.get(index + 1).map(|(next, _)| format!("<{next}"));
            let versions = lower.into_iter().chain(upper).reduce(|lower, upper| format!("{lower}, {upper}"));
            Some(WrittenStep { versions, ..step.clone()? })
        });
        bounded.collect()
    }

    /// What is in `default` moves to the scenario's own namespace, unless something refers to it by name.
    fn stated_home(&self) -> Option<&str> {
        fn mentions(value: &Value) -> bool {
            let names = |key: &str, value: &Value| {
                (key.starts_with("namespace") || key == "kubernetes.io/metadata.name") && value == "default"
            };
            match value {
                Value::Object(map) => map.iter().any(|(key, value)| names(key, value) || mentions(value)),
                Value::Array(items) => items.iter().any(|item| item == "default" || mentions(item)),
                _ => false,
            }
        }
        let refers = |(_, document): &(Phase, Document)| {
            document.subject() == "namespace/default" || mentions(&document.object.data)
        };
        (self.bundle.home != "default" || self.bundle.documents.iter().any(refers)).then_some(&self.bundle.home)
    }

    fn namespace(&self, recorded: Option<&str>, home: Option<&str>) -> Option<String> {
        recorded.filter(|namespace| *namespace != self.bundle.home || home.is_some()).map(str::to_owned)
    }

    fn object(&self, index: usize, home: Option<&str>) -> Value {
        let document = &self.bundle.documents[index].1;
        let is_namespaced = self.takes.iter().any(|take| take.receipts[index].namespaced);
        let mut object = document.object.clone();
        object.metadata.namespace =
            self.namespace(is_namespaced.then(|| document.namespace_or(&self.bundle.home)), home);
        if document.kind() == "Secret" && !self.keep_secrets {
            empty_secret(&mut object);
        }
        json!(object)
    }
}

/// Keeps the keys, since pods and the Secret's type demand them.
fn empty_secret(secret: &mut kube::api::DynamicObject) {
    let given = ["data", "stringData"].into_iter().filter_map(|field| secret.data[field].as_object());
    // Registry credentials have to be JSON.
    let blank = |key: &String| (key.clone(), if key.starts_with(".docker") { "{}" } else { "left-out" }.into());
    let contents: serde_json::Map<_, _> = given.flat_map(|fields| fields.keys()).map(blank).collect();
    secret.data = json!({"type": secret.data["type"].as_str().unwrap_or("Opaque"), "stringData": contents});
    // Deployment tools keep copies of an object in its annotations.
    secret.annotations_mut().retain(|key, _| key == "kubernetes.io/service-account.name");
    secret.metadata.annotations.take_if(|all| all.is_empty());
}

fn cause(finding: &Finding) -> String {
    match (&finding.obstacle, finding.observation.messages().first()) {
        (Some(obstacle), _) => format!("{} waits: {obstacle}.", finding.object),
        (None, Some(message)) => format!("Kubernetes says of {}: {}", finding.object, message.text),
        (None, None) => format!("Kubernetes says nothing of {}.", finding.object),
    }
}
