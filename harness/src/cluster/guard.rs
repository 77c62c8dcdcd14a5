//! The only changes that are made to users' objects: those that keep them from reaching out of the cluster.

use std::net::IpAddr;

use serde_json::{Value, json};

use super::OWN_NAMESPACE;

/// Refuses every connection at once.
const NOWHERE: &str = "https://127.0.0.1:1/";

#[derive(Debug, Clone, Copy)]
pub struct Guard {
    /// No pod runs, so a webhook that answered could only be someone's real one.
    pub no_containers: bool,
    /// The controller manager sees this machine's own files.
    pub on_host: bool,
}

impl Guard {
    pub fn apply_to(self, object: &mut Value) {
        match object["kind"].as_str().unwrap_or_default() {
            "MutatingWebhookConfiguration" | "ValidatingWebhookConfiguration" => {
                for webhook in object["webhooks"].as_array_mut().into_iter().flatten() {
                    spare_probes(webhook);
                    self.confine(webhook.get_mut("clientConfig"));
                }
            }
            "ValidatingAdmissionPolicyBinding" | "MutatingAdmissionPolicyBinding" if object["spec"].is_object() => {
                spare_probes(&mut object["spec"]["matchResources"]);
            }
            "CustomResourceDefinition" => self.confine(object.pointer_mut("/spec/conversion/webhook/clientConfig")),
            // Without a service the API server takes the group for one of its own, and calls nobody.
            "APIService" if self.no_containers => {
                if let Some(spec) = object["spec"].as_object_mut() {
                    spec.retain(|key, _| !["service", "caBundle", "insecureSkipTLSVerify"].contains(&key.as_str()));
                }
            }
            // To reclaim a hostPath volume under any `/tmp/`, the controller manager deletes that folder.
            // Nothing can exist at the new path.
            "PersistentVolume" if self.on_host => {
                if let Some(Value::String(path)) = object.pointer_mut("/spec/hostPath/path")
                    && path.contains("/tmp/")
                {
                    *path = format!("/proc/standstill/{}", path.trim_start_matches('/'));
                }
            }
            _ => {}
        }
    }

    fn confine(self, client: Option<&mut Value>) {
        let Some(client) = client.filter(|_| self.no_containers) else { return };
        let url = client.get("url").and_then(Value::as_str).and_then(|url| url.parse::<http::Uri>().ok());
        let address = url.as_ref().and_then(|url| url.host()?.trim_matches(['[', ']']).parse::<IpAddr>().ok());
        if !address.is_some_and(|address| address.is_loopback()) {
            *client = json!({"url": NOWHERE});
        }
    }
}

/// The probes must get through whatever a scenario sets up to refuse pods.
fn spare_probes(rule: &mut Value) {
    let mut slot = rule;
    for key in ["namespaceSelector", "matchExpressions"] {
        if !(slot.is_object() || slot.is_null()) {
            return;
        }
        slot = &mut slot[key];
    }
    let spared = json!({"key": "kubernetes.io/metadata.name", "operator": "NotIn", "values": [OWN_NAMESPACE]});
    match slot {
        Value::Array(expressions) => expressions.push(spared),
        Value::Null => *slot = json!([spared]),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STRICT: Guard = Guard { no_containers: true, on_host: true };

    #[test]
    fn only_webhooks_on_loopback_keep_their_address() {
        for (client, kept) in [
            (json!({"url": "https://127.0.0.1:8443/a"}), true),
            (json!({"url": "https://[::1]/a"}), true),
            (json!({"url": "https://hooks.example.com/a"}), false),
            (json!({"url": "https://127.0.0.1.example.com/"}), false),
            (json!({"url": "https://127.0.0.1@example.com/"}), false),
            (json!({"service": {"namespace": "a", "name": "b"}}), false),
        ] {
            let expected = if kept { client.clone() } else { json!({"url": NOWHERE}) };
            let mut hooks = json!({"kind": "MutatingWebhookConfiguration", "webhooks": [{"clientConfig": client}]});
            let mut definition = json!({"kind": "CustomResourceDefinition", "spec": {"conversion": {"webhook": {"clientConfig": client}}}});
            STRICT.apply_to(&mut hooks);
            STRICT.apply_to(&mut definition);
            assert_eq!(hooks["webhooks"][0]["clientConfig"], expected);
            assert_eq!(definition["spec"]["conversion"]["webhook"]["clientConfig"], expected);
        }
    }

    #[test]
    fn an_aggregated_api_loses_its_service() {
        let mut api = json!({"kind": "APIService", "spec": {"group": "a.example", "service": {"name": "b"}}});
        STRICT.apply_to(&mut api);
        assert_eq!(api["spec"], json!({"group": "a.example"}));
    }
}
