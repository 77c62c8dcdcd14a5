//! What a finding may only lack on the test cluster, while the user's own cluster has it.

use std::sync::LazyLock;

use regex::Regex;

use super::finding::Finding;
use super::standing::Obstacle;
use crate::text::pattern;

const NODES: &str = "nodes like yours; add them with `kubectl get nodes -o yaml`";

/// A part of a message, and the thing that it misses.
const RULES: [(&str, &str); 13] = [
    (r#"storageclass.storage.k8s.io "(.+?)" not found"#, "the StorageClass `$1`"),
    (r#"external provisioner ["'](.+?)["']"#, "a provisioner `$1` that serves this claim"),
    ("no persistent volumes available|didn't find available persistent volumes", "a PersistentVolume that fits"),
    ("has lost its PersistentVolume", "the claim's PersistentVolume"),
    (r#"persistentvolumeclaim "(.+?)" not found"#, "the claim `$1`"),
    (r#"serviceaccount "(.+?)" not found"#, "the ServiceAccount `$1`"),
    (r"no PriorityClass with name (\S+)", "the PriorityClass `$1`"),
    (r#"RuntimeClass "(.+?)" not found"#, "the RuntimeClass `$1`"),
    (r#"failed calling webhook "(.+?)""#, "the server of the webhook `$1`"),
    ("conversion webhook for", "the server of the conversion webhook"),
    (r#"no matches for kind "(.+?)" in version "[^"/]+\.[^"]+""#, "the definition of `$1`"),
    ("did not have enough free storage", "the CSI driver's reports of its capacity"),
    ("non-empty scheduling gates", "the controller that lifts the gate"),
];

/// Verdicts that other nodes, or more of them, could change.
const ABOUT_NODES: &str = "Insufficient|Too many pods|affinity|free ports|topology spread|volume zone";

/// `has_own_nodes` says that the input brought the nodes, so that they are as the user's.
pub fn maybe_absent(finding: &Finding, has_own_nodes: bool) -> Option<String> {
    static PATTERNS: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
        let rules = RULES.into_iter().chain([(ABOUT_NODES, NODES)]);
        rules.map(|(source, thing)| (pattern(source), thing)).collect()
    });
    let named = |thing: &str, name: &str| Some(format!("the {thing} `{name}`"));
    let thing = match &finding.obstacle {
        Some(Obstacle::NoScheduler(name)) => named("scheduler", name),
        Some(Obstacle::NoNode(name)) => named("node", name),
        Some(Obstacle::NoConfigMap(name)) => named("ConfigMap", name),
        Some(Obstacle::NoSecret(name)) => named("Secret", name),
        Some(Obstacle::NoVolume(name)) => named("PersistentVolume", name),
        Some(Obstacle::CsiDriver(name)) => named("CSI driver", name),
        Some(Obstacle::NoEligibleNode) => Some(NODES.into()),
        Some(Obstacle::NodeNotReady(_) | Obstacle::UnboundClaim(_) | Obstacle::Provisioning(_)) => None,
        None => finding.observation.messages().iter().find_map(|message| {
            PATTERNS.iter().find_map(|(pattern, template)| {
                let mut thing = String::new();
                pattern.captures(message.text)?.expand(template, &mut thing);
                Some(thing)
            })
        }),
    };
    thing.filter(|thing| !(has_own_nodes && thing == NODES))
}
