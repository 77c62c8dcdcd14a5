//! Every rule that makes two runs of a scenario say the same thing. Goldens are then compared exactly.
//!
//! Placeholders keep the shape of what they replace, so that an alert rule's pattern matches a golden
//! as it would match the real message.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use kube::api::ObjectMeta;
use regex::{Captures, Regex};

use crate::suite::manifest::LAST_APPLIED;
use crate::suite::settings::Redaction;
use crate::text::pattern;

/// What records call the scenario's namespace.
pub const NAMESPACE: &str = "demo";
pub const UID: &str = "00000000-0000-0000-0000-000000000000";
const HASH: &str = "xxxxxxxxxx";
pub const SUFFIX: &str = "xxxxx";
/// The annotation whose changes make a controller look again.
pub const NUDGE: &str = "standstill.example/nudge";

pub static UIDS: LazyLock<Regex> = LazyLock::new(|| pattern("[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"));

/// The names that only this run has.
#[derive(Debug, Clone, Default)]
pub struct Normaliser {
    pub namespace: String,
    /// Deployments, whose ReplicaSets add a hash of the pod template. It differs between versions.
    pub hashed: BTreeSet<String>,
    /// Prefixes to which the API server adds five random characters.
    pub generated: BTreeSet<String>,
    pub redactions: Vec<Redaction>,
}

impl Normaliser {
    /// Notes which names may be derived from an object's, or its own from another's.
    pub fn learn(&mut self, kind: &str, object: &ObjectMeta) {
        let name = object.name.as_deref().unwrap_or_default();
        let hash = object.labels.as_ref().and_then(|labels| labels.get("pod-template-hash"));
        // The API server cuts a prefix short so that the name fits in 63 characters.
        let cut = |prefix: &String| format!("{prefix:.58}");
        match (hash.and_then(|hash| name.rsplit_once(&format!("-{hash}"))), kind) {
            (Some((deployment, _)), _) => self.hashed.extend([deployment.to_owned()]),
            (None, "Deployment") => self.hashed.extend([name.to_owned()]),
            (None, "ReplicaSet" | "ReplicationController" | "DaemonSet" | "Job") => {
                self.generated.extend([cut(&format!("{name}-"))])
            }
            (None, _) => self.generated.extend(object.generate_name.as_ref().map(cut)),
        }
    }

    pub fn text(&self, text: &str) -> String {
        static TIMES: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"[0-9]{4}-[0-9]{2}-[0-9]{2}([T ])[0-9]{2}:[0-9]{2}:[0-9]{2}(?:\.[0-9]+)?"));
        static NAMES: LazyLock<Regex> = LazyLock::new(|| pattern("[a-z0-9]+(?:[-.][a-z0-9]+)*-?"));

        let redact = |text: String, rule: &Redaction| rule.pattern.replace_all(&text, &rule.with).into_owned();
        // After ten events that differ only in their text, the recorder marks the next ones so.
        let text = text.trim_start_matches("(combined from similar events): ");
        // The Go library that prints differences in refusals picks one of two kinds of space at random.
        let mut text = self.redactions.iter().fold(text.replace('\u{a0}', " "), redact);
        if !self.namespace.is_empty() {
            text = text.replace(&self.namespace, NAMESPACE);
        }
        let text = UIDS.replace_all(&text, UID);
        let text = TIMES.replace_all(&text, "2000-01-01${1}00:00:00");
        let text = NAMES.replace_all(&text, |name: &Captures| self.name(&name[0]));
        pull_failure(&sort_lists(&text))
    }

    /// Only names that derive from an object in view are touched: `web-https` looks generated, and is not.
    fn name(&self, name: &str) -> String {
        /// The piece up to the next dash, if it is a run of `alphabet` of such a length, and what follows.
        fn piece<'a>(text: &'a str, alphabet: &str, length: std::ops::RangeInclusive<usize>) -> Option<&'a str> {
            let (piece, tail) = text.split_at(text.find('-').unwrap_or(text.len()));
            (length.contains(&piece.len()) && piece.chars().all(|c| alphabet.contains(c))).then_some(tail)
        }
        // The claim of a generic ephemeral volume is named after its pod, so a suffix may have a tail.
        let with_suffix = |prefix: &str, rest| {
            Some(format!("{prefix}{SUFFIX}{}", piece(rest, "bcdfghjklmnpqrstvwxz2456789", 5..=5)?))
        };
        let dashes = || name.match_indices('-').map(|(index, _)| index);
        let mut owners = dashes().map(|dash| name.split_at(dash)).filter(|(owner, _)| self.hashed.contains(*owner));
        let hashed = owners.find_map(|(owner, rest)| {
            let tail = piece(&rest[1..], "456789bcdf", 5..=10)?;
            let pod = tail.strip_prefix('-').and_then(|rest| with_suffix(&format!("{owner}-{HASH}-"), rest));
            pod.or_else(|| Some(format!("{owner}-{HASH}{tail}")))
        });
        let cuts = dashes().chain([name.len()]).filter_map(|end| Some(name.split_at(end.checked_sub(SUFFIX.len())?)));
        let mut prefixes = cuts.filter(|(prefix, _)| self.generated.contains(*prefix));
        let generated = || prefixes.find_map(|(prefix, rest)| with_suffix(prefix, rest));
        hashed.or_else(generated).unwrap_or_else(|| name.to_owned())
    }
}

/// These lists come out of Go maps, in any order.
fn sort_lists(text: &str) -> String {
    static PODS: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(waiting for pods |already used by pod\(s\) )([a-z0-9.-]+(?:, ?[a-z0-9.-]+)+)"));
    let sort = |found: &Captures| {
        let separator = if found[2].contains(", ") { ", " } else { "," };
        let mut names: Vec<_> = found[2].split(',').map(str::trim).collect();
        names.sort_unstable();
        format!("{}{}", &found[1], names.join(separator))
    };
    PODS.replace_all(text, sort).into_owned()
}

/// After the kubelet's own words comes the container runtime's text, which differs between node images.
/// Only its cause is kept. Text with no known cause stays whole.
fn pull_failure(text: &str) -> String {
    const CAUSES: [(&str, &[&str]); 3] = [
        (
            "unauthorised",
            &[
                "401 Unauthorized",
                "unauthorized:",
                "403 Forbidden",
                "pull access denied",
                "authorization failed",
                "no basic auth",
            ],
        ),
        (
            "unreachable",
            &["connection refused", "no such host", "i/o timeout", "network is unreachable", "no route to host"],
        ),
        ("not found", &[": not found", "404 Not Found", "manifest unknown"]),
    ];
    static PULL: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?s)^(Failed to pull image "[^"]*": )(.*)$"#));
    let cut = PULL.captures(text).and_then(|found| {
        let (cause, _) = CAUSES.iter().find(|(_, signs)| signs.iter().any(|sign| found[2].contains(sign)))?;
        Some(format!("{}<{cause}>", &found[1]))
    });
    cut.unwrap_or_else(|| text.to_owned())
}

/// The kubelet alternates between the two for as long as a pull fails.
pub fn waiting_reason(reason: &str) -> &str {
    match reason {
        "ErrImagePull" | "ImagePullBackOff" => "ErrImagePull/ImagePullBackOff",
        other => other,
    }
}

/// Annotations and finalizers that say nothing about the state.
pub fn is_bookkeeping(key: &str) -> bool {
    [
        NUDGE,
        // A copy of the manifest, which may hold a Secret's contents.
        LAST_APPLIED,
        // Revision counters and tracking marks, written or removed a moment after the state that matters.
        "deployment.kubernetes.io/",
        "batch.kubernetes.io/job-tracking",
        // The real provisioner's marks, which its stand-in does not make.
        "local.path.provisioner/",
        "external-provisioner.volume.kubernetes.io/",
    ]
    .iter()
    .any(|prefix| key.starts_with(prefix))
}

/// Events that depend on the backend or on who won a race.
pub fn is_noise(event: &super::Event) -> bool {
    // The provisioner is not Kubernetes, and its stand-in says nothing.
    event.component.starts_with("rancher.io/local-path")
        // A controller that loses a write to a nudge or to another controller just tries again.
        || event.message.contains("the object has been modified")
}

/// The node controller adds a `NoExecute` twin of these on a timer, and only while other nodes are healthy.
pub fn is_timed_taint(taint: &str) -> bool {
    matches!(taint, "node.kubernetes.io/not-ready:NoExecute" | "node.kubernetes.io/unreachable:NoExecute")
}
