//! Which events a block shows: those that a record would hold. The others come and go with the timing of a run.

use std::collections::{BTreeMap, HashMap};

use k8s_openapi::api::core::v1::Event as ApiEvent;
use kube::api::ListParams;
use kube::{Api, ResourceExt};

use super::table::Table;
use crate::error::Result;
use crate::record::Event;
use crate::record::events::about;
use crate::record::normalise::Normaliser;
use crate::record::observe::{Moment, Seen};
use crate::run::scene::Scene;
use crate::run::stage::{Stage, Stop};
use crate::suite::expectation::Expectation;
use crate::suite::step::{Action, Step};

/// By the name and the kind of the object that they are about.
#[derive(Debug, Default)]
pub struct Settled(pub BTreeMap<(String, String), Vec<Event>>);

impl Settled {
    /// The events that stand after `step`, in `namespace` or else in the whole cluster.
    pub async fn after(
        stage: &Stage<'_>,
        step: &Step,
        namespace: Option<&str>,
        names: &Normaliser,
    ) -> Result<Self, Stop> {
        let expected = expectations(stage, step).await?;
        let moment = if matches!(step.action, Action::Stuck { .. }) { Moment::Stuck } else { Moment::Passing };
        Ok(Self::gather(stage, namespace, names, &expected, moment).await?)
    }

    async fn gather(
        stage: &Stage<'_>,
        namespace: Option<&str>,
        names: &Normaliser,
        expected: &HashMap<Option<String>, Expectation>,
        moment: Moment,
    ) -> Result<Self> {
        let client = &stage.cluster.client;
        let api = namespace.map_or_else(|| Api::all(client.clone()), |name| Api::namespaced(client.clone(), name));
        let events: Vec<ApiEvent> = api.list(&ListParams::default()).await?.items;
        let involved: BTreeMap<_, _> =
            events.iter().map(|event| &event.involved_object).map(|it| (&it.uid, it)).collect();
        let mut settled = Self::default();
        for (uid, reference) in involved {
            let (Some(kind), Some(name)) = (&reference.kind, &reference.name) else { continue };
            let group = reference.api_version.as_deref().unwrap_or("v1");
            let Some(kind) = stage.cluster.kinds.exact(group, kind).await? else { continue };
            let found = kind.api(client, reference.namespace.as_deref()).get_opt(name).await?;
            let Some(object) = found.filter(|object| object.metadata.uid == *uid) else { continue };
            let seen = Seen::new(kind.name(), &object.json, about(&object.metadata, events.iter()), names);
            let observation = seen.observe(expected.get(uid).unwrap_or(&Expectation::default()), moment);
            let key = (name.clone(), kind.name().to_lowercase());
            settled.0.entry(key).or_default().extend(observation.events.unwrap_or_default());
        }
        Ok(settled)
    }

    /// Cuts a table of events down to the settled ones, each once. Any other table stays as it is.
    ///
    /// `described` names the object if the table has no column for that.
    pub fn sift(&self, table: &mut Table, described: Option<&str>) {
        let (Some(reason), Some(message)) = (table.column("Reason"), table.column("Message")) else { return };
        let object = table.column("Object");
        if object.is_none() && described.is_none() {
            return;
        }
        let mut rows = Vec::new();
        for ((name, kind), events) in &self.0 {
            let is_about = |row: &[String]| match object {
                Some(column) => row[column].eq_ignore_ascii_case(&format!("{kind}/{name}")),
                None => described == Some(name),
            };
            for event in events {
                if let Some(row) = table.rows.iter().find(|row| is_about(row) && row[reason] == event.reason) {
                    let mut row = row.clone();
                    // Several rows can have this reason, and the scheduler's can hold an earlier verdict.
                    row[message] = event.message.trim().to_owned();
                    rows.push(row);
                }
            }
        }
        table.rows = rows;
    }
}

/// What `step` expects of each object that it names, by uid.
async fn expectations(stage: &Stage<'_>, step: &Step) -> Result<HashMap<Option<String>, Expectation>, Stop> {
    let Some(expectations) = step.expectations() else { return Ok(HashMap::new()) };
    let scene = Scene::open(stage, expectations).await?;
    let normaliser = scene.normaliser();
    let subjects = scene.subjects(&normaliser).map_err(|miss| {
        Stop::action(format!("the state passed before it could be shown: {} has {}", miss.subject, miss.unmet.seen))
    })?;
    let subjects = subjects.into_iter().flat_map(|(_, subjects)| subjects);
    Ok(subjects.map(|subject| (subject.object.uid(), subject.expectation.clone())).collect())
}
