//! The objects that a step is about and their events, kept current by watches.

use futures::FutureExt;
use futures::future::{select_all, try_join_all};
use k8s_openapi::api::core::v1::{Event as ApiEvent, Pod};
use kube::runtime::watcher::Config;
use kube::{Api, ResourceExt};

use super::nudge::TWIN;
use super::stage::{Stage, Stop};
use crate::cluster::kinds::Kind;
use crate::cluster::object::Object;
use crate::cluster::watch::Watch;
use crate::error::Result;
use crate::record::events;
use crate::record::normalise::Normaliser;
use crate::record::observe::{Moment, SCHEDULER, Seen};
use crate::record::{Observation, Observations};
use crate::suite::expectation::Expectation;
use crate::suite::step::Expectations;
use crate::suite::target::Target;
use crate::verdict::Miss;

/// What one watch covers. Targets that differ only by name share it.
#[derive(Clone, PartialEq)]
struct Scope {
    kind: Kind,
    namespace: Option<String>,
    labels: Option<String>,
}

pub struct Scene<'a> {
    stage: &'a Stage<'a>,
    /// Each expectation with the index of its scope.
    demands: Vec<(&'a Target, &'a Expectation, usize)>,
    objects: Vec<(Scope, Watch<Object>)>,
    events: Vec<Watch<ApiEvent>>,
}

/// An object that meets its expectation.
pub struct Subject<'a> {
    pub kind: &'a Kind,
    pub object: &'a Object,
    pub expectation: &'a Expectation,
    pub seen: Seen<'a>,
    /// As records name it.
    pub name: String,
}

impl<'a> Scene<'a> {
    /// Sees at least everything that was written before the call.
    pub async fn open(stage: &'a Stage<'a>, expectations: &'a Expectations) -> Result<Self, Stop> {
        let client = &stage.cluster.client;
        // Messages about other objects name pods, and normalising has to know which names are generated.
        let mut scopes =
            vec![Scope { kind: Kind::of::<Pod>(), namespace: Some(stage.namespace.clone()), labels: None }];
        let mut demands = Vec::new();
        for (target, expectation) in expectations {
            let unknown = || Stop::action(format!("the cluster has no kind `{}`", target.kind));
            let kind = stage.cluster.kinds.named(&target.kind).await?.filter(|kind| kind.stored).ok_or_else(unknown)?;
            let namespace =
                kind.namespaced.then(|| target.namespace.clone().unwrap_or_else(|| stage.namespace.clone()));
            let scope = Scope { kind, namespace, labels: target.labels.clone() };
            let index = scopes.iter().position(|known| *known == scope).unwrap_or_else(|| {
                scopes.push(scope);
                scopes.len() - 1
            });
            demands.push((target, expectation, index));
        }
        // Events about objects that have no namespace go to `default`.
        let mut namespaces: Vec<_> =
            demands.iter().map(|(.., index)| scopes[*index].namespace.as_deref().unwrap_or("default")).collect();
        namespaces.sort_unstable();
        namespaces.dedup();

        let objects = scopes.iter().map(|scope| {
            let config = Config { label_selector: scope.labels.clone(), ..Config::default() };
            Watch::open(scope.kind.api(client, scope.namespace.as_deref()), config)
        });
        let events = namespaces.iter().map(|namespace| Watch::all(Api::namespaced(client.clone(), namespace)));
        // The only lists that are refused for good are those that the scenario has worded wrongly.
        let (objects, events) = tokio::try_join!(try_join_all(objects), try_join_all(events))
            .map_err(|error| Stop::action(error.to_string()))?;
        Ok(Self { stage, demands, objects: scopes.into_iter().zip(objects).collect(), events })
    }

    /// Waits for any change. Cancelling this loses nothing.
    pub async fn changed(&mut self) -> Result<()> {
        let objects = self.objects.iter_mut().map(|(_, watch)| watch.next().boxed());
        select_all(objects.chain(self.events.iter_mut().map(|watch| watch.next().boxed()))).await.0
    }

    pub fn normaliser(&self) -> Normaliser {
        let mut normaliser = self.stage.normaliser();
        for (scope, watch) in &self.objects {
            watch.iter().for_each(|object| normaliser.learn(scope.kind.name(), &object.metadata));
        }
        normaliser
    }

    /// The first expectation that is not met.
    pub fn miss(&self) -> Option<Miss> {
        self.subjects(&self.normaliser()).err()
    }

    /// What a step records, if its expectations are met.
    pub fn observe(&self, moment: Moment) -> Result<Observations, Miss> {
        let normaliser = self.normaliser();
        let mut observations = Observations::new();
        for (target, subjects) in self.subjects(&normaliser)? {
            let mut found: Vec<_> =
                subjects.into_iter().map(|one| (one.name, one.seen.observe(one.expectation, moment))).collect();
            if found.is_empty() {
                found.push((target.to_string(), Observation { absent: true, ..Observation::default() }));
            }
            // Generated names are alike once normalised, so the observations themselves give the order.
            found.sort_by_cached_key(|(name, observation)| (name.clone(), format!("{observation:?}")));
            for (name, observation) in found {
                let names = std::iter::once(name.clone()).chain((2..).map(|number| format!("{name} ({number})")));
                let free = names.into_iter().find(|name| !observations.contains_key(name));
                observations.extend(free.map(|name| (name, observation)));
            }
        }
        Ok(observations)
    }

    /// For each target, the objects that meet its expectation.
    pub fn subjects<'s>(&'s self, normaliser: &'s Normaliser) -> Result<Vec<(&'s Target, Vec<Subject<'s>>)>, Miss> {
        let meet = |&(target, expectation, index): &(&'s Target, &'s Expectation, usize)| {
            let (Scope { kind, .. }, watch) = &self.objects[index];
            let candidates = watch.iter().filter(|object| self.is_meant(target, kind, object)).map(|object| {
                let events = events::about(&object.metadata, self.events.iter().flat_map(Watch::iter));
                let mut name = format!("{}/{}", kind.word(), normaliser.text(&object.name_any()));
                name.extend(target.namespace.iter().map(|namespace| format!(" -n {namespace}")));
                Subject {
                    kind,
                    object,
                    expectation,
                    name,
                    seen: Seen::new(kind.name(), &object.json, events, normaliser),
                }
            });
            Ok((target, select(target, expectation, candidates.collect())?))
        };
        self.demands.iter().map(meet).collect()
    }

    fn is_meant(&self, target: &Target, kind: &Kind, object: &Object) -> bool {
        match &target.name {
            Some(name) => object.metadata.name.as_ref() == Some(name),
            None if kind.namespaced => !object.annotations().contains_key(TWIN),
            // Other scenarios' volumes and classes are none of this one's business.
            None => kind.name() == "Node" || self.stage.tenancy.owns(kind, object),
        }
    }
}

fn select<'a>(
    target: &Target,
    expectation: &Expectation,
    candidates: Vec<Subject<'a>>,
) -> Result<Vec<Subject<'a>>, Miss> {
    if expectation.absent {
        return candidates.first().map_or(Ok(Vec::new()), |found| {
            Err(Miss::new(&found.name, "absent", if found.seen.deleting() { "being deleted" } else { "it exists" }))
        });
    }
    let (mut meeting, mut first_miss) = (Vec::new(), None);
    for candidate in candidates {
        match candidate.seen.unmet(expectation) {
            Some(unmet) => drop(first_miss.get_or_insert(Miss { subject: candidate.name, unmet })),
            None => meeting.push(candidate),
        }
    }
    match (expectation.count, first_miss) {
        (Some(count), _) if count == meeting.len() => {}
        (Some(count), Some(miss)) if count > meeting.len() => return Err(miss),
        (Some(count), _) => {
            return Err(Miss::new(target, format!("count: {count}"), format!("count: {}", meeting.len())));
        }
        (None, Some(miss)) => return Err(miss),
        (None, None) if meeting.is_empty() => return Err(Miss::new(target, "it exists", "no such object")),
        (None, None) => {}
    }
    // The scheduler sends its event beside the condition, and the record is to have both.
    match meeting.iter().find(|found| found.seen.verdict().is_some() && !found.seen.has_event_from(SCHEDULER)) {
        Some(early) => Err(Miss::new(&early.name, "the scheduler's event", "only its condition")),
        None => Ok(meeting),
    }
}
