//! `explain` finds the scenario behind a message as people paste it.

use serde_json::{Value, json};

use crate::fixture::{Folder, Ran};
use crate::reports::{HOSTILE, as_golden, warning};
use crate::verdicts::WAITING_CLAIM;

fn explain(folder: &Folder, text: &str) -> Ran {
    folder.write("pasted", text);
    Ran::of(&folder.command("explain --json").stdin_path(folder.path("pasted")))
}

fn scenarios(ran: &Ran) -> Vec<String> {
    let answer: Value = serde_json::from_str(&ran.stdout).unwrap();
    answer["findings"].as_array().unwrap().iter().map(|found| found["scenario"].as_str().unwrap().into()).collect()
}

#[test]
fn messages_with_other_names_find_their_scenario() {
    let folder = Folder::empty();
    for (scenario, text) in [
        ("wait-for-first-consumer", "waiting for first consu\nmer to be created\n      before binding"),
        ("wait-for-first-consumer", "WaitForFirstConsumer"),
        ("extended-resource-missing", "0/40 nodes are available: 40 Insufficient acme.io/fpga."),
        ("untolerated-taint", "0/2 nodes are available: 2 node(s) had untolerated taint {team: ledger}."),
        (
            "disk-pressure",
            "0/2 nodes are available: 2 node(s) had untolerated taint {node.kubernetes.io/disk-pressure: }.",
        ),
        ("quota-exceeded", "exceeded quota: shop, requested: limits.cpu=2, used: limits.cpu=9, limited: limits.cpu=10"),
        ("missing-pull-secret", r#"Failed to pull image "acme/shop:3": rpc error: 401 Unauthorized"#),
        ("image-pull-backoff", "shop-0   0/1   ImagePullBackOff   0   3m"),
        ("unschedulable-consumer", "waiting for pod ledger-7d9f8-x2x4z to be scheduled"),
        ("no-default-class", r#"{"msg":"no persistent volumes available for this claim and no storage class is set"}"#),
        (
            "missing-provisioner",
            r#"waiting for a volume to be created, either by external provisioner \"nfs.acme.io\""#,
        ),
    ] {
        assert_eq!(scenarios(explain(&folder, text).exits(0)), [scenario], "{text}");
    }
}

#[test]
fn other_phrasings_find_the_scenario_that_is_named_after_their_subject() {
    let folder = Folder::empty();
    for (scenario, text) in [
        ("too-many-pods", "0/7 nodes are available: 7 Insufficient pods."),
        ("memory-pressure", "0/7 nodes are available: 7 node(s) had memory pressure."),
        ("node-not-ready", "0/7 nodes are available: 7 node(s) were not ready."),
        ("untolerated-taint", "one node had taints which my pod does not tolerate"),
        ("named-volume-too-small", r#"Cannot bind to requested volume "ledger": incompatible accessMode"#),
        ("dead-admission-webhook", r#"failed calling webhook "gate.acme.io": context deadline exceeded"#),
        ("missing-service-account", r#"pods "shop" is forbidden: service account shop/till was not found"#),
        ("class-cannot-provision", "no volume plugin matched"),
    ] {
        assert_eq!(scenarios(explain(&folder, text).exits(0)), [scenario], "{text}");
    }
}

#[test]
fn a_distinctive_phrase_is_enough() {
    let folder = Folder::empty();
    for (scenario, text) in [
        ("pod-security-rejects-pods", r#"our rollout says it violates PodSecurity "baseline:v1.30""#),
        ("immutable-class-and-claim", "sync of ledger stopped: this value is immutable after creation"),
    ] {
        assert_eq!(scenarios(explain(&folder, text).exits(0)), [scenario], "{text}");
    }
}

#[test]
fn a_node_is_explained_by_its_taints_and_conditions() {
    let folder = Folder::empty();
    for (scenario, text) in [
        ("pid-pressure", "Taints: node.kubernetes.io/pid-pressure:NoSchedule"),
        ("cordoned-node", "taints:\n- effect: NoSchedule\n  key: node.kubernetes.io/unschedulable"),
        ("memory-pressure", "DiskPressure False\nMemoryPressure True\nPIDPressure False"),
        ("disk-pressure", "- status: 'True'\n  type: DiskPressure\n- status: 'False'\n  type: MemoryPressure"),
        ("disk-pressure", "- status: 'False'\n  type: MemoryPressure\n- status: 'True'\n  type: DiskPressure"),
        ("node-not-ready", "worker-17   NotReady   <none>   9d"),
    ] {
        assert_eq!(scenarios(explain(&folder, text).exits(0)), [scenario], "{text}");
    }
}

#[test]
fn a_specific_reason_with_unknown_words_is_a_weak_match() {
    let folder = Folder::empty();
    let ran = folder.run("explain Warning FailedAttachVolume 3m the array says LUN 7 is mapped elsewhere");
    ran.exits(0).says("multi-attach").says("Only the reason FailedAttachVolume matches").says("closest:");
    folder.run("explain Warning FailedCreate 3m the array says LUN 7 is mapped elsewhere").exits(1);
}

#[test]
fn the_cause_of_a_failed_pull_comes_before_its_back_off() {
    let folder = Folder::empty();
    for (scenario, text) in [
        ("image-pull-backoff", "ErrImagePull: acme/shop:3: manifest unknown"),
        ("missing-pull-secret", r#"Back-off pulling image "acme/shop:3": ErrImagePull: 401 Unauthorized"#),
        ("missing-pull-secret", r#"Failed to pull image "acme/shop:3": unauthorized"#),
        ("err-image-pull", "Failed to pull image \"shop\": EOF\nNormal BackOff Back-off pulling image \"shop\""),
    ] {
        assert_eq!(scenarios(explain(&folder, text).exits(0))[0], scenario, "{text}");
    }
}

#[test]
fn each_reason_of_a_tally_is_explained_and_its_tail_is_not() {
    let tally = "0/19 nodes are available: 2 Insufficient memory, 3 gremlins, 4 node(s) were
        unschedulable, 10 node(s) didn't match pod anti-affinity rules. preemption: 0/19 nodes are available:
        2 Insufficient cpu, 17 No preemption victims found for incoming pod.";
    let ran = explain(&Folder::empty(), tally);
    assert_eq!(
        scenarios(ran.exits(0).says("3 gremlins")),
        ["insufficient-memory", "cordoned-node", "pod-anti-affinity"]
    );
}

#[test]
fn a_warning_comes_first_and_then_the_latest_event() {
    let events = r#"
  Normal   WaitForFirstConsumer  9m  persistentvolume-controller  waiting for first consumer to be created before binding
  Warning  Failed                2m  kubelet  Failed to pull image "acme/shop:3": pull access denied
  Normal   BackOff               1m  kubelet  Back-off pulling image "acme/shop:3"
"#;
    let found = scenarios(&explain(&Folder::empty(), events));
    assert_eq!(found, ["missing-pull-secret", "image-pull-backoff", "wait-for-first-consumer"]);
}

#[test]
fn the_rule_for_taints_stops_matching_where_their_names_went() {
    Folder::empty()
        .run(r"explain --regex 'untolerated taint \{'")
        .exits(0)
        .says("The pattern stops matching at 1.34.3\n");
}

#[test]
fn annotations_in_a_whole_describe_decide_between_scenarios_that_say_the_same() {
    let describe = "\
Name:          ledger
Status:        Pending
Annotations:   volume.beta.kubernetes.io/storage-provisioner: disk.acme.io
               volume.kubernetes.io/selected-node: worker-17
               volume.kubernetes.io/storage-provisioner: disk.acme.io
Finalizers:    [kubernetes.io/pvc-protection]
Events:
  Type    Reason                Age                From                         Message
  ----    ------                ----               ----                         -------
  Normal  ExternalProvisioning  4s (x41 over 10m)  persistentvolume-controller  Waiting for a volume to be created
either by the external provisioner 'disk.acme.io' or manually by the system administrator. If volume creation is
delayed, please verify that the provisioner is running and correctly registered.
";
    let ran = explain(&Folder::empty(), describe);
    assert_eq!(scenarios(&ran), ["scaled-down-provisioner"]);
    ran.says("missing-provisioner").says("1.34.3").never_says("1.25.3");
}

#[test]
fn unknown_text_is_said_to_be_unknown() {
    let folder = Folder::empty();
    for text in [
        "the printer on the third floor is not available",
        "Readiness probe failed: dial tcp 192.0.2.7:8080: connect: connection refused",
        "Normal SuccessfulAttachVolume 2s attachdetach-controller AttachVolume.Attach succeeded for volume \"logs\"",
        "DiskPressure False KubeletHasNoDiskPressure\nReady True KubeletReady",
        "Tolerations: node.kubernetes.io/not-ready:NoExecute op=Exists for 300s",
        "Ready False ContainersNotReady",
        "the service account for payroll has expired",
        "spec.selector: field is immutable",
        "Internal error occurred: strict decoding error",
        "0/3 nodes are available: 3 node(s) exceed max volume count.",
        "Error from server (NotFound): deployments.apps \"shop\" not found",
        "0/3 nodes are available: 3 gremlins. preemption: 0/3 nodes are available: 3 Preemption is not helpful for scheduling.",
    ] {
        explain(&folder, text).exits(1).says("no scenario says anything like this");
    }
    folder.run("explain").exits(2).says("there is nothing to explain");
}

#[test]
fn a_suite_adds_its_stuck_states_to_the_catalogue() {
    let suite = Folder::suite(&[("licence", &format!("{WAITING_CLAIM}  - healed: {{pvc/data: {{absent: true}}}}"))]);
    let mut record = warning(&format!(r#"licence "gold" has lapsed, so replicas stay frozen {HOSTILE}"#));
    record["healed"] = warning("the licence server smiles upon us")["stuck"].take();
    suite.write("expected/1.34.3/licence.yaml", as_golden(&record));

    let ran = suite.run("explain licence tin has lapsed, so replicas stay frozen");
    ran.exits(0).says("licence: A test").says("To test.").says("versions: 1.34.3").never_says("\x1b");
    suite.run("explain the licence server smiles upon us").exits(1);
    suite.run("explain waiting for first consumer").exits(0).says("wait-for-first-consumer");
}

#[test]
fn a_pattern_gates_only_on_the_named_versions() {
    let folder = Folder::empty();
    let old = "explain --regex 'by external provisioner'";
    folder.run(old).exits(0).says("The pattern stops matching at 1.29.4").says("+ Waiting for a volume");
    folder.run(&format!("{old} --k8s 1.25")).exits(0);
    folder.run(&format!("{old} --k8s 1.25,1.34")).exits(1).says("matches nothing on 1.34.3");
    folder.run(&format!("{old} --k8s all")).exits(1);
    folder.run(&format!("{old} --k8s 1.27")).exits(2).says("has no goldens");
    folder.run("explain --regex gremlins").exits(1).says("matches on no version");
    folder.run("explain --regex '('").exits(2).says("unclosed group");

    let trials: Value = serde_json::from_str(&folder.run(&format!("{old} --json")).stdout).unwrap();
    assert_eq!((&trials[1]["version"], &trials[1]["scenarios"]), (&json!("1.29.4"), &json!([])));
}
