//! The API's events, as records hold them.

use k8s_openapi::api::core::v1::Event as ApiEvent;
use kube::ResourceExt;
use kube::api::ObjectMeta;

use super::Event;
use super::normalise::is_noise;

impl From<&ApiEvent> for Event {
    fn from(event: &ApiEvent) -> Self {
        let text = |field: &Option<String>| field.clone().unwrap_or_default();
        let source = event.source.as_ref().and_then(|source| source.component.clone());
        Self {
            type_: text(&event.type_),
            reason: text(&event.reason),
            component: source.unwrap_or_else(|| text(&event.reporting_component)),
            message: text(&event.message),
        }
    }
}

/// An object's events in the order in which they were last said, each with its rank by when it was first said.
pub fn about<'a>(object: &ObjectMeta, all: impl Iterator<Item = &'a ApiEvent>) -> Vec<(usize, Event)> {
    let mut events: Vec<_> = all.filter(|event| event.involved_object.uid == object.uid).collect();
    // An event's name ends in the nanosecond at which it was first said. Timestamps count only seconds.
    events.sort_by_key(|event| &event.metadata.name);
    let mut events: Vec<_> = events.into_iter().enumerate().collect();
    events.sort_by_key(|(_, event)| match &event.event_time {
        // The newer recorder, which the scheduler has, writes in parallel but keeps microseconds.
        Some(time) => {
            (Some(event.series.as_ref().and_then(|series| series.last_observed_time.as_ref()).unwrap_or(time).0), None)
        }
        None => (None, event.resource_version().and_then(|revision| revision.parse::<u64>().ok())),
    });
    events.into_iter().map(|(rank, event)| (rank, event.into())).collect()
}

/// How many times a verdict was given. A controller that reports a lost write has yet to give its own.
pub fn verdicts<'a>(events: impl Iterator<Item = &'a ApiEvent>) -> i32 {
    events.filter(|event| !is_noise(&Event::from(*event))).map(|event| event.count.unwrap_or(1)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lost_write_is_no_verdict() {
        let said = |message: &str, count| ApiEvent { message: Some(message.into()), count, ..ApiEvent::default() };
        let events = [said("waiting", Some(2)), said("Error saving claim: the object has been modified", None)];
        assert_eq!(verdicts(events.iter()), 2);
    }
}
