//! One recording: the bundle applied to one fresh cluster, and what came of it.

use std::time::Duration;

use futures::{StreamExt, TryStreamExt, stream};
use kube::ResourceExt;
use serde::Serialize;
use serde_json::Value;
use tokio::time::timeout;

use super::bundle::{Bundle, Phase};
use super::finding::Finding;
use super::note::{Liberty, Notes};
use super::settle::{rest, settle};
use super::standing::{Standing, has_reacted};
use super::world::{Item, World};
use crate::cluster::Cluster;
use crate::cluster::apply::Refusal;
use crate::cluster::deadline::within;
use crate::error::{Error, Result};
use crate::plan::Job;
use crate::record::observe::{items, taints};
use crate::record::{Observation, Record};
use crate::run::stage::{Stage, Stop};
use crate::suite::Suite;
use crate::suite::expectation::Expectation;
use crate::suite::manifest::Document;
use crate::suite::scenario::Scenario;
use crate::text::Text;
use crate::version::Version;

/// For one request, which a webhook may hold up for 30 s.
const REQUEST_SECONDS: u64 = 60;
/// For a controller's first move. Past it, the next object is applied all the same.
const REACTION: Duration = Duration::from_secs(20);

#[derive(Debug, Clone, Serialize)]
pub struct Take {
    pub version: Version,
    #[serde(skip)]
    pub findings: Vec<Finding>,
    /// The pods that got a node and have no finding.
    pub placed: usize,
    /// Whether it was proven that nothing changes any more. If not, time ran out.
    pub settled: bool,
    /// What some component still owed a move when time ran out.
    pub moving: Vec<String>,
    /// One for each of the bundle's documents.
    #[serde(skip)]
    pub receipts: Vec<Receipt>,
    #[serde(skip)]
    pub notes: Notes,
}

/// What came of applying one document.
#[derive(Debug, Clone, Default)]
pub struct Receipt {
    pub refusal: Option<String>,
    pub namespaced: bool,
    /// What was true of the object before the next phase or workload was applied.
    pub milestone: Option<Expectation>,
}

impl Take {
    pub async fn on(
        cluster: &Cluster,
        suite: &Suite,
        version: Version,
        bundle: &Bundle,
        patience: Duration,
    ) -> Result<Self> {
        // On a stage, objects are nudged exactly as a saved scenario's will be.
        let body = "{title: record, why: record, exclusive: true, steps: []}".into();
        let scenario = Scenario::parse("record.yaml", &Text { name: "record".into(), body })?;
        let mut stage = Stage::enter(cluster, suite, Job { scenario: &scenario, version, round: 0 }, false).await?;
        let normaliser = stage.normaliser();
        stage.namespace.clone_from(&bundle.home);
        for line in &bundle.clearing {
            within(REQUEST_SECONDS, "kubectl", async { stage.kubectl(line).await.map_err(cause) }).await?;
        }
        let mut world = within(REQUEST_SECONDS, "the first lists", World::open(cluster)).await?;

        let documents = &bundle.documents;
        let (basic, rest) = documents.split_at(documents.partition_point(|(phase, _)| *phase <= Phase::Admission));
        let (ordinary, custom) = rest.split_at(rest.partition_point(|(phase, _)| *phase < Phase::Custom));
        let mut receipts = apply_in_order(&stage, &mut world, basic, bundle).await?;
        let settling = async {
            let receipts = apply_in_order(&stage, &mut world, ordinary, bundle).await?;
            let settled = timeout(patience, settle(&stage, &mut world)).await.ok().transpose()?;
            Ok((receipts, settled.is_some()))
        };
        let ((ordinary, settled), custom) = tokio::try_join!(settling, apply_together(cluster, custom, &bundle.home))?;
        receipts.extend(ordinary.into_iter().chain(custom));
        // A component that has died must not pass for a slow one.
        if !settled {
            cluster.probe().await?;
        }
        cluster.probe_kubelets().await?;

        let view = world.view();
        let normaliser = view.normaliser(normaliser);
        let (mut findings, mut notes) = (Vec::new(), Notes::default());
        for ((_, document), receipt) in documents.iter().zip(&mut receipts) {
            receipt.refusal = receipt.refusal.as_deref().map(|text| normaliser.text(text));
            findings.extend(refused(document, receipt, &bundle.home));
            confinement(cluster, document).into_iter().for_each(|liberty| notes.add(liberty, document.subject()));
        }
        for (item, finding) in view.findings(&normaliser) {
            let root = view.root(item);
            let source = documents.iter().rfind(|(_, document)| is_source_of(document, root, &bundle.home));
            findings.push(Finding { place: source.map(|(_, document)| document.place.clone()), ..finding });
        }
        let is_placed = |item: &&Item| item.is("Pod") && view.standing(**item) == Standing::Clear;
        let moving = view.moving().map(|item| format!("{}/{}", item.kind.word(), item.name())).collect();
        Ok(Self {
            version,
            findings,
            placed: view.items.iter().filter(is_placed).count(),
            settled,
            moving,
            receipts,
            notes,
        })
    }

    /// The findings in the form in which versions are compared.
    pub fn record(&self, home: &str) -> Record {
        let entry = |finding: &Finding| {
            let mut observation = finding.observation.clone();
            observation.fields.extend((finding.count > 1).then(|| ("count".into(), finding.count.into())));
            observation
                .fields
                .extend(finding.obstacle.iter().map(|found| ("obstacle".into(), found.to_string().into())));
            (finding.subject(home), observation)
        };
        Record([("stuck".into(), self.findings.iter().map(entry).collect())].into())
    }
}

/// Lets each controller make its first move before the next object arrives, so that the input's order
/// and not a race decides who gets the last room, port or quota.
async fn apply_in_order(
    stage: &Stage<'_>,
    world: &mut World,
    documents: &[(Phase, Document)],
    bundle: &Bundle,
) -> Result<Vec<Receipt>> {
    let mut receipts: Vec<Receipt> = Vec::new();
    for batch in documents.chunk_by(|a, b| a.0 == b.0) {
        let (phase, first) = (batch[0].0, receipts.len());
        // The scheduler and the controllers must have seen what the claims and the pods depend on.
        if matches!(phase, Phase::Claim | Phase::Workload) {
            stage.cluster.probe().await?;
        }
        for (_, document) in batch {
            let receipt = apply(stage.cluster, document, &bundle.home).await?;
            if receipt.refusal.is_none() && world.watches(document) {
                timeout(REACTION, reaction(world, document, &bundle.home)).await.ok().transpose()?;
            }
            receipts.push(receipt);
        }
        match phase {
            // Pods that wait together for a claim are tried again in any order.
            Phase::Claim if bundle.has("PersistentVolume") => {
                timeout(REACTION, settle(stage, world)).await.ok().transpose()?;
            }
            Phase::Claim => drop(timeout(REACTION, rest(stage, world)).await.ok().transpose()?),
            Phase::Admission => stage.cluster.probe().await?,
            _ => {}
        }
        for ((_, document), receipt) in batch.iter().zip(&mut receipts[first..]) {
            receipt.milestone = find(world, document, &bundle.home).and_then(milestone);
        }
    }
    Ok(receipts)
}

/// The API server holds each of a new kind's objects back for two seconds, so they go side by side.
async fn apply_together(cluster: &Cluster, documents: &[(Phase, Document)], home: &str) -> Result<Vec<Receipt>> {
    stream::iter(documents).map(|(_, document)| apply(cluster, document, home)).buffered(64).try_collect().await
}

async fn apply(cluster: &Cluster, document: &Document, home: &str) -> Result<Receipt> {
    let applying = async {
        let (applied, namespaced) = match cluster.kind_of(document).await? {
            Ok(kind) => (cluster.apply(document, &kind, home).await?, kind.namespaced),
            Err(refusal) => (Err(refusal), false),
        };
        Ok(Receipt { refusal: applied.err().map(|Refusal(text)| text), namespaced, milestone: None })
    };
    within(REQUEST_SECONDS, &document.subject(), applying).await
}

/// Looks after every single change, since the object may be gone again after the next.
async fn reaction(world: &mut World, document: &Document, home: &str) -> Result<()> {
    while !find(world, document, home).is_some_and(|item| has_reacted(world, item)) {
        world.next().await?;
    }
    Ok(())
}

fn find<'a>(world: &'a World, document: &Document, home: &str) -> Option<Item<'a>> {
    world.get(document.kind(), document.namespace_or(home), &document.object.name_any())
}

fn is_source_of(document: &Document, item: Item, home: &str) -> bool {
    item.is(document.kind())
        && document.object.metadata.name == item.object.metadata.name
        && ["", document.namespace_or(home)].contains(&item.namespace())
}

/// A controller's first move, in a form that a scenario can wait for.
fn milestone(item: Item) -> Option<Expectation> {
    let field = match item.kind.name() {
        "Node" => return Some(Expectation { taints: Some(taints(&item.object.json)), ..Expectation::default() }),
        "PersistentVolumeClaim" if item.phase() == "Bound" => "phase",
        "ResourceQuota" => "hard",
        "Deployment" => "replicas",
        "ReplicaSet" | "ReplicationController" | "StatefulSet" | "DaemonSet" => "observedGeneration",
        _ => return None,
    };
    let path = format!("status.{field}").parse().expect("a valid path");
    Some(Expectation { fields: [(path, item.status().get(field)?.clone())].into(), ..Expectation::default() })
}

fn refused(document: &Document, receipt: &Receipt, home: &str) -> Option<Finding> {
    Some(Finding {
        object: document.subject(),
        namespace: receipt.namespaced.then(|| document.namespace_or(home).to_owned()),
        count: 1,
        owner: document.subject(),
        place: Some(document.place.clone()),
        observation: Observation { refusal: Some(receipt.refusal.clone()?), ..Observation::default() },
        obstacle: None,
        check: None,
    })
}

/// What the cluster's guard has changed about the document.
fn confinement(cluster: &Cluster, document: &Document) -> Option<Liberty> {
    let (liberty, addresses): (_, fn(&Value) -> Vec<&Value>) = match document.kind() {
        "MutatingWebhookConfiguration" | "ValidatingWebhookConfiguration" => {
            (Liberty::CalloutConfined, |object| items(&object["webhooks"]).map(|hook| &hook["clientConfig"]).collect())
        }
        "CustomResourceDefinition" => (Liberty::CalloutConfined, |object| vec![&object["spec"]["conversion"]]),
        "APIService" => (Liberty::CalloutConfined, |object| vec![&object["spec"]["service"]]),
        "PersistentVolume" => (Liberty::HostPathMoved, |object| vec![&object["spec"]["hostPath"]]),
        _ => return None,
    };
    (addresses(&cluster.guarded(document)) != addresses(&document.object.data)).then_some(liberty)
}

fn cause(stop: Stop) -> Error {
    match stop {
        Stop::Error(error) => error,
        Stop::Problem(problem) => Error::setup(format!("the input could not be applied: {problem:?}")),
    }
}
