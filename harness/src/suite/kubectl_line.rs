//! The arguments of a `kubectl` step, checked so that they reach only the scenario's cluster and files.

use std::fmt;
use std::str::FromStr;

use crate::text::written_as_text;

const VERBS: &[&str] = &[
    "annotate",
    "api-resources",
    "api-versions",
    "apply",
    "auth",
    "autoscale",
    "certificate",
    "cordon",
    "create",
    "delete",
    "describe",
    "drain",
    "events",
    "exec",
    "explain",
    "expose",
    "get",
    "label",
    "logs",
    "patch",
    "replace",
    "rollout",
    "run",
    "scale",
    "set",
    "taint",
    "uncordon",
    "version",
    "wait",
];

/// Flags that choose the cluster or the identity.
const AIMING: &[&str] = &[
    "as",
    "as-group",
    "as-uid",
    "as-user-extra",
    "certificate-authority",
    "client-certificate",
    "client-key",
    "cluster",
    "context",
    "insecure-skip-tls-verify",
    "kubeconfig",
    "kuberc",
    "password",
    "proxy-url",
    "server",
    "tls-server-name",
    "token",
    "user",
    "username",
];

/// Flags that read or write files of this machine.
const LOCAL: &[&str] = &[
    "cache-dir",
    "cert",
    "from-env-file",
    "from-file",
    "key",
    "kustomize",
    "log-dir",
    "log-file",
    "patch-file",
    "profile",
    "profile-output",
];

/// Common flags that are known to leave the namespace as it is.
const STAYING: &[&str] =
    &["--all", "--force", "--ignore-not-found", "--overwrite", "--replicas", "--type", "--wait", "-l", "-p"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct KubectlLine {
    text: String,
    arguments: Vec<String>,
    manifests: Vec<String>,
}

impl KubectlLine {
    pub fn arguments(&self) -> &[String] {
        &self.arguments
    }

    /// Whether it may make objects that no manifest names.
    pub fn creates(&self) -> bool {
        matches!(verb(&self.arguments), Ok(("create" | "run" | "expose" | "autoscale", _)))
    }

    /// kubectl's word for the one kind that it writes to. `None` if there may be others.
    pub fn written_kind(&self) -> Option<&str> {
        match verb(&self.arguments).ok()? {
            ("taint" | "cordon" | "uncordon", _) => Some("nodes"),
            ("annotate" | "delete" | "label" | "patch" | "scale", [first, others @ ..]) => {
                let kind = first.split('/').next()?;
                // Once the first object is written as KIND/NAME, the others may be of any kind.
                let is_mixed = kind.contains(',') || kind != first && others.iter().any(|other| other.contains('/'));
                (!kind.starts_with('-') && !is_mixed).then_some(kind)
            }
            _ => None,
        }
    }

    /// Whether it has no flag that could lead out of the current namespace.
    pub fn stays_in_namespace(&self) -> bool {
        let mut flags = self.arguments.iter().filter(|argument| argument.starts_with('-'));
        flags.all(|flag| STAYING.contains(&flag.split_once('=').map_or(flag, |(name, _)| name)))
    }

    /// Whether it may change the labels, taints or resources of an object that exists.
    pub fn edits(&self) -> bool {
        matches!(verb(&self.arguments), Ok(("apply" | "label" | "patch" | "taint", _)))
    }

    /// The paths below `manifests/` that `-f` names.
    pub fn manifests(&self) -> &[String] {
        &self.manifests
    }
}

impl FromStr for KubectlLine {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().trim_prefix("kubectl ");
        let arguments = shell_words::split(text).map_err(|error| format!("cannot split the kubectl line: {error}"))?;
        let (verb, _) = verb(&arguments)?;
        let mut manifests = Vec::new();
        for (name, value) in flags(verb, &arguments) {
            let name = name.as_str();
            // In these two verbs `--user` names a subject of RBAC and leaves the identity alone.
            if AIMING.contains(&name) && !(name == "user" && matches!(verb, "create" | "set")) {
                return Err(format!("`--{name}` is not allowed: a step reaches only the scenario's own cluster"));
            }
            let format = value.split('=').next().unwrap_or_default();
            if LOCAL.contains(&name) || (name == "output" && (format.ends_with("file"))) {
                return Err(format!("`--{name}` is not allowed here: a step cannot use files outside `manifests/`"));
            }
            if name == "filename" {
                for path in value.split(',') {
                    let path =
                        path.strip_prefix("manifests/").ok_or("`-f` takes a path that starts with `manifests/`")?;
                    manifests.push(path.to_owned());
                }
            }
        }
        Ok(Self { text: text.to_owned(), arguments, manifests })
    }
}

/// The verb and what follows it. It comes first, or after a namespace. Any other word would run a plugin.
fn verb(arguments: &[String]) -> Result<(&str, &[String]), String> {
    let (verb, rest) = match arguments {
        [flag, _, verb, rest @ ..] if flag == "-n" || flag == "--namespace" => (verb, rest),
        [flag, verb, rest @ ..] if flag.starts_with("-n") || flag.starts_with("--namespace=") => (verb, rest),
        [verb, rest @ ..] => (verb, rest),
        [] => return Err("the kubectl line is empty".into()),
    };
    if VERBS.contains(&verb.as_str()) {
        Ok((verb, rest))
    } else {
        Err(format!("a kubectl step cannot start with `{verb}`; it takes {}", VERBS.join(", ")))
    }
}

/// Everything that kubectl could take for a flag, by its long name, with what would be its value.
fn flags<'a>(verb: &str, arguments: &'a [String]) -> Vec<(String, &'a str)> {
    let switches = if verb == "logs" { "ARwitqhfp" } else { "ARwitqh" };
    let mut flags = Vec::new();
    let mut may_be_a_value = false;
    for (index, argument) in arguments.iter().enumerate() {
        if argument == "--" && !may_be_a_value {
            break;
        }
        let next = arguments.get(index + 1).map_or("", String::as_str);
        may_be_a_value = false;
        if let Some(long) = argument.strip_prefix("--") {
            may_be_a_value = !long.contains('=');
            let (name, value) = long.split_once('=').unwrap_or((long, next));
            flags.push((name.replace('_', "-"), value));
        } else if let Some(cluster) = argument.strip_prefix('-') {
            let mut rest = cluster.trim_start_matches(|letter| switches.contains(letter)).chars();
            let letter = rest.next();
            may_be_a_value = letter.is_some() && rest.as_str().is_empty();
            let value = if may_be_a_value { next } else { rest.as_str().trim_start_matches('=') };
            let names = [('s', "server"), ('f', "filename"), ('k', "kustomize"), ('o', "output")];
            flags.extend(
                names.iter().filter(|(short, _)| Some(*short) == letter).map(|(_, long)| ((*long).to_owned(), value)),
            );
        }
    }
    flags
}

impl fmt::Display for KubectlLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "kubectl {}", self.text)
    }
}

written_as_text!(KubectlLine);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_spelling_of_a_flag_leads_to_another_cluster_or_file() {
        for line in [
            "get pods --server=https://127.0.0.1:1",
            "get pods -s https://127.0.0.1:1",
            "get pods -As127.0.0.1:1",
            "logs app -fs 127.0.0.1:1",
            "get pods --kubeconfig other",
            "get pods --insecure_skip_tls_verify",
            "get pods -l -- --context=production",
            "get pods --as system:admin",
            "--context production get pods",
            "config use-context production",
            "some-plugin",
            "apply -f /etc/passwd",
            "apply -f https://127.0.0.1:1/a.yaml",
            "apply -f manifests/a.yaml,/etc/passwd",
            "apply -k .",
            "get pods -o go-template-file=/etc/passwd",
            "create configmap a --from-file=/etc/passwd",
        ] {
            assert!(line.parse::<KubectlLine>().is_err(), "{line}");
        }
    }

    #[test]
    fn ordinary_lines_pass() {
        for line in [
            "kubectl get pods -ojsonpath={.items}",
            "-n kube-system scale deployment coredns --replicas=0",
            "exec -it app -- wget -s --server-response localhost",
            "logs -f app",
            "create rolebinding read --user=jo --clusterrole=view",
            r#"patch pvc data -p '{"spec": {}}'"#,
        ] {
            assert_eq!(line.parse::<KubectlLine>().map(|line| line.manifests), Ok(vec![]), "{line}");
        }
    }

    #[test]
    fn a_line_is_held_to_one_kind_only_if_it_can_name_no_other() {
        for (line, kind) in [
            ("cordon node-1", Some("nodes")),
            ("label no node-1 example.com/disk=ssd", Some("no")),
            ("-n kube-system scale deployment/coredns --replicas=0", Some("deployment")),
            ("delete pvc/data storageclass/fast", None),
            ("delete pvc,pv --all", None),
            ("label --overwrite node node-1 disk=ssd", None),
            ("delete -f manifests/a.yaml", None),
            ("drain node-1", None),
            ("create configmap a", None),
        ] {
            assert_eq!(line.parse::<KubectlLine>().unwrap().written_kind(), kind, "{line}");
        }
    }

    #[test]
    fn an_unknown_flag_may_leave_the_namespace() {
        for (line, stays) in [
            ("delete pvc data --wait=false", true),
            ("-n default delete pvc data", false),
            ("delete pvc data -ndefault", false),
            ("delete pvc --all -A", false),
            ("delete pvc --all --all-namespaces", false),
        ] {
            assert_eq!(line.parse::<KubectlLine>().unwrap().stays_in_namespace(), stays, "{line}");
        }
    }

    #[test]
    fn manifests_are_collected() {
        let line: KubectlLine = "delete -f manifests/a.yaml --filename=manifests/b/c.yaml".parse().unwrap();
        assert_eq!(line.manifests(), ["a.yaml", "b/c.yaml"]);
    }
}
