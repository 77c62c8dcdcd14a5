//! What stands in for the parts of a cluster that are not Kubernetes' control plane.
//!
//! A stand-in does the least that real controllers need of it. It never writes an event or a message.

pub mod agent;
pub mod attacher;
pub mod node;
pub mod provisioner;

use std::collections::HashMap;

use kube::{Resource, ResourceExt};

/// The revisions that a stand-in has acted on, so that it acts once while its watch catches up.
#[derive(Default)]
struct Handled(HashMap<Option<String>, Option<String>>);

impl Handled {
    fn has(&self, object: &impl Resource) -> bool {
        self.0.get(&object.meta().uid) == Some(&object.meta().resource_version)
    }

    fn add(&mut self, object: &impl Resource) {
        self.0.insert(object.uid(), object.resource_version());
    }
}

/// A refusal is about one object, which has changed or gone; its next revision gets another try.
fn unless_refused<T>(result: kube::Result<T>) -> kube::Result<()> {
    match result {
        Ok(_) | Err(kube::Error::Api(_)) => Ok(()),
        Err(error) => Err(error),
    }
}
