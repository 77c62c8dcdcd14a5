//! Tells a manifest that no cluster would take from one that this cluster or this version turns down.

use k8s_openapi::api::{apps, autoscaling, batch, core, networking, policy, storage};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::input::Input;
use crate::error::Fault;
use crate::suite::expectation::FieldPath;
use crate::suite::manifest::Document;

/// The fault in `document`, if `refusal` is about how it is written.
pub fn fault(input: &Input, document: &Document, refusal: &str) -> Option<Fault> {
    let fault = |path| {
        Fault::new(format!("{} is malformed: {refusal}", document.subject())).at(input.locate(&document.place, path))
    };
    if refusal.starts_with("no matches for kind") {
        // Groups with a dot and versions before `v1` come and go. The others have always had the same kinds.
        let is_timeless = ![".", "alpha", "beta"].iter().any(|mark| document.api_version().contains(mark));
        return is_timeless.then(|| fault("apiVersion").help("check `apiVersion` and `kind`"));
    }
    if !refusal.contains("cannot be handled as a") {
        return None;
    }
    let mut unknown = refusal.split("unknown field \"").skip(1).filter_map(|rest| rest.split('"').next()).peekable();
    if unknown.peek().is_some() {
        return unknown.find(|path| !is_in_later_release(document, path)).map(fault);
    }
    let mistyped = refusal.split_once("Go struct field ").and_then(|(_, rest)| rest.split(' ').next()?.split_once('.'));
    Some(fault(mistyped.map_or("", |(_, path)| path)))
}

/// Whether the field survives a round trip through the types that standstill is built with.
fn is_in_later_release(document: &Document, path: &str) -> bool {
    fn through<K: k8s_openapi::Resource + Serialize + DeserializeOwned>(object: &Value) -> Option<Value> {
        (object["kind"] == K::KIND).then(|| K::deserialize(object).ok().map(|typed| json!(typed)))?
    }
    let round_trips = [
        through::<core::v1::Pod>,
        through::<core::v1::PodTemplate>,
        through::<core::v1::ReplicationController>,
        through::<core::v1::PersistentVolume>,
        through::<core::v1::PersistentVolumeClaim>,
        through::<core::v1::Service>,
        through::<core::v1::Node>,
        through::<apps::v1::Deployment>,
        through::<apps::v1::ReplicaSet>,
        through::<apps::v1::StatefulSet>,
        through::<apps::v1::DaemonSet>,
        through::<batch::v1::Job>,
        through::<batch::v1::CronJob>,
        through::<autoscaling::v2::HorizontalPodAutoscaler>,
        through::<networking::v1::Ingress>,
        through::<policy::v1::PodDisruptionBudget>,
        through::<storage::v1::CSIDriver>,
        through::<k8s_openapi::api::admissionregistration::v1::MutatingWebhookConfiguration>,
        through::<k8s_openapi::api::admissionregistration::v1::ValidatingWebhookConfiguration>,
    ];
    let object = json!(document.object);
    let kept = round_trips.iter().find_map(|round_trip| round_trip(&object));
    kept.zip(path.parse::<FieldPath>().ok()).is_some_and(|(kept, path)| !path.find(&kept).is_null())
}
