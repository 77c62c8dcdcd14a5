//! A block's kubectl line, which may only look.

use crate::error::Fault;
use crate::suite::kubectl_line::KubectlLine;

const VERBS: [&str; 8] = ["get", "describe", "events", "logs", "explain", "version", "api-resources", "api-versions"];

/// The flags of those verbs whose value may be the next word.
const VALUED: &str = "-n --namespace -o --output -l --selector -L --label-columns --field-selector --sort-by \
                      --template --subresource --chunk-size --request-timeout";

/// Kinds that are known to have a namespace without asking a cluster. Any other is taken to have none.
const NAMESPACED: &str = "all po pod pvc persistentvolumeclaim ev event deploy deployment rs replicaset sts \
                          statefulset ds daemonset job cj cronjob svc service cm configmap secret sa serviceaccount \
                          quota resourcequota limits limitrange pdb poddisruptionbudget";

#[derive(Debug, Clone)]
pub struct Query {
    pub line: KubectlLine,
    /// Whether it could show other scenarios' objects.
    pub is_cluster_wide: bool,
}

impl Query {
    pub fn parse(text: &str, secrets: bool) -> Result<Self, Fault> {
        let line: KubectlLine = text.parse().map_err(Fault::new)?;
        let (mut words, mut flags) = (Vec::new(), Vec::new());
        let mut arguments = line.arguments().iter().map(String::as_str);
        while let Some(argument) = arguments.next() {
            if VALUED.split(' ').any(|flag| flag == argument) {
                flags.push(format!("{argument}={}", arguments.next().unwrap_or_default()));
            } else if argument.starts_with('-') {
                flags.push(argument.to_owned());
            } else {
                words.push(argument.to_lowercase());
            }
        }
        let has_flag = |names: &[&str]| flags.iter().any(|flag| names.iter().any(|name| flag.starts_with(name)));
        let Some((verb, objects)) = words.split_first().filter(|(verb, _)| VERBS.contains(&verb.as_str())) else {
            return Err(Fault::new(format!("a block's kubectl may only look: it takes {}", VERBS.join(", ")))
                .help("make the change a step of the scenario"));
        };
        if !line.manifests().is_empty() {
            return Err(Fault::new("a block's kubectl cannot take `-f`").help("name the objects"));
        }
        if has_flag(&["-w", "--watch", "--follow", "-f"]) {
            return Err(Fault::new("a block's kubectl must end by itself, so it cannot watch or follow"));
        }
        let typed = objects.iter().enumerate().filter(|(index, word)| *index == 0 || word.contains('/'));
        let kinds: Vec<_> =
            typed.flat_map(|(_, word)| word.split(',')).filter_map(|word| word.split(['/', '.']).next()).collect();
        let is_raw = has_flag(&["--raw"]);
        let prints_fields = is_raw || has_flag(&["-o", "-Ao", "--output", "--template", "-v", "--v"]);
        // `describe` prints a service account's token in full.
        if (prints_fields || verb == "describe")
            && (kinds.iter().any(|kind| matches!(*kind, "secret" | "secrets")) || is_raw && text.contains("secrets"))
        {
            guard_secrets(&format!("`{line}`"), secrets)?;
        }
        let is_namespaced =
            |kind: &&str| NAMESPACED.split(' ').any(|known| known == *kind || Some(known) == kind.strip_suffix('s'));
        let is_cluster_wide = is_raw
            || verb.starts_with("api-")
            || has_flag(&["-A", "--all-namespaces", "-n", "--namespace"])
            || matches!(verb.as_str(), "get" | "describe") && !kinds.iter().all(is_namespaced);
        Ok(Self { line, is_cluster_wide })
    }
}

/// Whether a step's line could spell out a Secret's contents.
pub fn writes_secret(line: &KubectlLine) -> bool {
    let has = |word: &str| line.arguments().iter().any(|argument| argument.to_lowercase().starts_with(word));
    has("secret") && (has("create") || has("patch"))
}

/// Pages get published, so a Secret's contents go into one only if the marker says so.
pub fn guard_secrets(source: &str, allowed: bool) -> Result<(), Fault> {
    let fault = Fault::new(format!("{source} could write a Secret's contents into the page"));
    if allowed { Ok(()) } else { Err(fault.help("if they are made up, add `secrets: true` to the marker")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_queries_that_stay_in_the_namespace_share_a_cluster() {
        for (line, is_cluster_wide) in [
            ("describe pvc data", false),
            ("get -o wide pods,deployments.apps -l app=web", false),
            ("logs app", false),
            ("get pods -A", true),
            ("-n kube-system get pods", true),
            ("get pvc,pv", true),
            ("get pod/app node/node-1", true),
            ("get widgets", true),
        ] {
            assert_eq!(Query::parse(line, false).unwrap().is_cluster_wide, is_cluster_wide, "{line}");
        }
    }

    #[test]
    fn the_contents_of_secrets_must_be_asked_for() {
        for line in
            ["get secret a -oyaml", "get -o json cm,Secrets", "get pod/a secret/a --template x", "describe secrets"]
        {
            assert!(Query::parse(line, false).is_err() && Query::parse(line, true).is_ok(), "{line}");
        }
        assert!(Query::parse("get secrets", false).is_ok());
    }

    #[test]
    fn a_query_changes_nothing_and_ends() {
        for line in ["delete pvc data", "-n get delete pods", "get pods -w", "logs -f app", "get -f manifests/a.yaml"] {
            assert!(Query::parse(line, true).is_err(), "{line}");
        }
    }
}
