//! `record`, on real control planes.

use serde_json::Value;

use crate::fixture::{Folder, Ran};

const SHOP: &str = include_str!("../data/record/shop.yaml");
const EXPORT: &str = include_str!("../data/record/export.yaml");

fn folder_with(manifest: &str) -> Folder {
    let folder = Folder::empty();
    folder.write("input.yaml", manifest);
    folder
}

#[test]
fn stuck_states_are_found_and_saved_as_a_scenario_that_passes() {
    let folder = folder_with(SHOP);
    let ran = folder.run("record -f input.yaml --k8s 1.34 --save shop");
    ran.exits(0);
    for words in [
        "STUCK pod/web-xxxxxxxxxx-xxxxx  Pending, 2 of them, of deployment/web, input.yaml:19",
        "didn't match pod anti-affinity rules",
        "must specify requests.cpu",
        "may only be absent from the test cluster: the StorageClass `gp3`",
        "no PriorityClass with name critical",
        "standstill sees that it needs the ConfigMap `schema`",
        r#"RuntimeClass "sandbox" not found"#,
        "the scheduler `gang`, which is not running",
        "STUCK pod/second",
        "REFUSED monitor/web",
        "namespace/capped: created",
        "Container start was not observed",
    ] {
        ran.says(words);
    }
    ran.never_says("STUCK pod/first").never_says("widget/blue").never_says("never-applied").never_says("hunter2");

    for entry in walkdir::WalkDir::new(folder.path("")).min_depth(2).into_iter().flatten() {
        let contents = std::fs::read_to_string(entry.path()).unwrap_or_default();
        assert!(!contents.contains("hunter2") && !contents.contains("aHVudGVyMg"), "{}", entry.path().display());
    }
    folder.run("run-scenarios").exits(0).says("1 passed");
    folder.run("record -f input.yaml --save shop").exits(2).says("the name `shop` is taken");
}

#[test]
fn an_export_from_standard_input_makes_the_cluster_resemble_its_own() {
    let command = Folder::empty();
    let output = command.command("record -f - --json --k8s 1.34").stdin_bytes(EXPORT);
    let ran = Ran::from(output.stdout_capture().stderr_capture().unchecked().run().unwrap());
    ran.exits(0).never_says("hunter2");
    let report: Value = serde_json::from_str(&ran.stdout).unwrap();
    let findings = report["versions"][0]["findings"].as_array().unwrap();
    let objects: Vec<_> = findings.iter().map(|finding| finding["object"].as_str().unwrap()).collect();
    assert_eq!(objects, ["secret/login", "pvc/home", "pod/notebook", "pod/trainer"]);

    let [secret, claim, notebook, trainer] = &findings[..] else { unreachable!() };
    assert!(secret["refusal"].as_str().unwrap().contains("https://127.0.0.1:1/"), "{secret}");
    assert_eq!(report["notes"]["callout-confined"][0], "validatingwebhookconfiguration/policy");
    assert_eq!(claim["events"][0]["reason"], "ExternalProvisioning");
    assert_eq!(notebook["obstacle"]["kind"], "provisioning");
    let verdict = trainer["conditions"]["PodScheduled"]["message"].as_str().unwrap();
    assert!(verdict.starts_with("0/1 nodes are available: 1 node(s) had untolerated taint"), "{verdict}");
    assert_eq!(trainer["maybeAbsent"], Value::Null);
}

#[test]
fn a_field_that_an_old_version_lacks_is_a_finding() {
    let gated = "{apiVersion: v1, kind: Pod, metadata: {name: app},
        spec: {schedulingGates: [{name: checks}], containers: [{name: app, image: 'busybox:1.37'}]}}";
    let ran = folder_with(gated).run("record -f input.yaml --k8s 1.25,1.34");
    ran.exits(0).says("REFUSED pod/app").says("SchedulingGated").says("From 1.25.3 to 1.34.3");
}

#[test]
fn what_no_version_would_take_is_refused_with_its_line() {
    let malformed = "apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec:
  storageClasName: fast
---
apiVersion: apps/v1
kind: Pod
metadata: {name: app}
---
apiVersion: v1
kind: Secret
metadata: {name: login}
stringData: {pin: 86420975}
";
    let ran = folder_with(malformed).run("record -f input.yaml --k8s 1.34");
    ran.exits(2).says(r#"unknown field "spec.storageClasName""#).says("input.yaml:5");
    ran.says(r#"no matches for kind "Pod" in version "apps/v1""#).says("input.yaml:7");
    ran.says("secret/login is malformed").never_says("86420975");
}
