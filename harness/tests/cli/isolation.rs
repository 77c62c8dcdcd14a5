//! The user's things stay untouched, and so do other scenarios'.

use std::net::TcpListener;

use crate::fixture::{Folder, Ran};
use crate::live::Cache;
use crate::verdicts::WAITING_CLAIM;

#[test]
fn a_decoy_in_the_kubeconfig_and_the_proxy_variables_gets_no_request() {
    let decoy = TcpListener::bind("127.0.0.1:0").unwrap();
    decoy.set_nonblocking(true).unwrap();
    let url = format!("http://{}", decoy.local_addr().unwrap());
    let kubeconfig = format!(
        "{{apiVersion: v1, kind: Config, current-context: a, users: [{{name: a, user: {{token: a}}}}],
          contexts: [{{name: a, context: {{cluster: a, user: a}}}}], clusters: [{{name: a, cluster: {{server: '{url}'}}}}]}}"
    );
    let (home, cache) = (Folder::empty(), Cache::warm());
    home.write(".kube/config", &kubeconfig);
    let among_decoys = |arguments| {
        let command = home.command(arguments).env("HOME", home.path(".")).env("KUBECONFIG", home.path(".kube/config"));
        let proxies = ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "http_proxy", "https_proxy", "all_proxy"];
        Ran::of(&cache.used_by(&proxies.iter().fold(command, |command, name| command.env(name, &url))))
    };
    among_decoys("run missing-provisioner").exits(0);
    among_decoys("exec wait-for-first-consumer -- kubectl get pvc").exits(0).says("Pending");

    assert_eq!(decoy.accept().unwrap_err().kind(), std::io::ErrorKind::WouldBlock);
    assert_eq!(home.read(".kube/config"), kubeconfig);
    assert_eq!(walkdir::WalkDir::new(home.path(".")).min_depth(1).into_iter().count(), 2);
    cache.assert_nothing_is_left();
}

#[test]
fn another_local_user_gets_no_answer() {
    let script = r#"
        cluster=$(dirname "$(dirname "$KUBECONFIG")")
        echo "mode $(stat -c %a "$cluster"), sockets $(find "$cluster" -type s | wc -l)"
        kubectl --token=guess get pods
        kubectl config unset users.admin.token >/dev/null
        kubectl --username=a --password=b get --raw /version"#;
    let folder = Folder::empty();
    folder.write("script", script);
    let ran = folder.run("exec wait-for-first-consumer -- sh script");
    ran.exits(1).says("mode 700, sockets 2").never_says("gitVersion");
    assert_eq!(ran.stderr.matches("You must be logged in").count(), 2, "{}", ran.stderr);
}

#[test]
fn reclaiming_a_volume_deletes_nothing_on_this_machine() {
    let precious = tempfile::tempdir_in("/tmp").unwrap();
    let reclaim = "
steps:
  - apply: volume.yaml
  - wait: {pvc/data: {fields: {status.phase: Bound}}}
  - kubectl: delete pvc data
  - healed: {pv/bound: {absent: true}}
";
    let suite = Folder::suite(&[("reclaim", reclaim)]);
    let volume = suite.read("manifests/volumes/bound.yaml").replace("Retain", "Delete");
    suite.write("manifests/volume.yaml", volume.replace("/var/volumes/bound", precious.path().to_str().unwrap()));
    suite.run("run --bless").exits(0);
    assert!(precious.path().exists());
}

#[test]
fn paths_and_flags_cannot_lead_outside_the_suite() {
    let outside = Folder::empty();
    outside.write("secret.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}");
    let step = |step: &str| format!("steps: [{{{step}}}, {{stuck: {{pods: {{}}}}}}]");
    let suite = Folder::suite(&[
        ("dots", &step("apply: ../scenarios/dots.yaml")),
        ("absolute", &step(&format!("apply: {}", outside.path("secret.yaml").display()))),
        ("linked", &step("apply: link.yaml")),
        ("aimed", &step("kubectl: get pods --server=https://127.0.0.1:1")),
        ("$(name)", &step("apply: claims/data.yaml")),
    ]);
    std::os::unix::fs::symlink(outside.path("secret.yaml"), suite.path("manifests/link.yaml")).unwrap();
    let ran = suite.run("run");
    ran.exits(2).says("`--server` is not allowed").says("`$(name)` cannot be a name").never_says("backend:");
    assert_eq!(ran.stderr.matches("leads outside the suite").count(), 3, "{}", ran.stderr);
}

#[test]
fn a_forgotten_exclusive_is_a_clear_error() {
    let with = |step: &str| format!("steps: [{{{step}}}, {{stuck: {{node/node-1: {{}}}}}}]");
    let suite = Folder::suite(&[
        ("node", &with("kubectl: label node node-1 disk=ssd")),
        ("disguised", &with("kubectl: delete storageclass standard, refused: forbidden")),
        (
            "ending",
            &with(
                "apply: namespaces/retired.yaml}, {kubectl: delete ns retired --wait=false}, {kubectl: cordon node-1",
            ),
        ),
        ("elsewhere", &with("kubectl: delete serviceaccount default -n kube-system")),
        ("webhook", &with("apply: policies/dead-webhook.yaml")),
        ("default", &with("apply: classes/second-default.yaml")),
    ]);
    let ran = suite.run("run --bless");
    ran.exits(1).says("0 passed, 6 failed");
    assert_eq!(ran.stdout.matches("add `exclusive: true`").count(), 6, "{}", ran.stdout);
}

#[test]
fn a_scenario_that_fails_in_a_mess_does_not_affect_the_next() {
    let mess = "
exclusive: true
steps:
  - apply: [pods/with-finalizer.yaml, namespaces/retired.yaml, classes/second-default.yaml]
  - kubectl: create deployment stray --image=busybox:1.37
  - kubectl: create configmap stray -n default
  - kubectl: delete storageclass standard
  - kubectl: -n local-path-storage scale deployment local-path-provisioner --replicas=0
  - kubectl: taint node node-1 mess=true:NoSchedule
  - node: {fault: disk-pressure}
  - apply: webhook.yaml
  - kubectl: delete pod app
  - stuck: {pod/app: {}}
";
    let next = "
exclusive: true
steps:
  - apply: [claims/data.yaml, pods/consumer.yaml]
  - healed:
      pod/app: {fields: {status.phase: Running}}
      pvc/data: {fields: {spec.storageClassName: standard}}
      node/node-1: {taints: []}
      configmap/stray -n default: {absent: true}
      namespace/retired: {absent: true}
";
    let suite = Folder::suite(&[("a-mess", mess), ("b-next", next)]);
    let webhook = suite.read("manifests/policies/dead-webhook.yaml").replace("[CREATE]", "['*']");
    suite.write("manifests/webhook.yaml", webhook.replace("matchLabels:\n        app: app", "{}"));
    let ran = suite.run("run --bless -j1");
    ran.exits(1).says("a-mess: step 9 (kubectl-6) failed").says("failed calling webhook").says("PASS 1.34.3 b-next");
    ran.never_says("replacing");
}

#[test]
fn each_way_of_writing_is_undone_on_its_own() {
    let check = "
  - healed:
      node/node-1: {taints: [], fields: {spec.unschedulable: null}}
      storageclass/standard: {}
      configmap/stray -n default: {absent: true}
      pvc -n default: {absent: true}
      pv/bound: {absent: true}";
    let messes = [
        "kubectl: cordon node-1",
        "kubectl: delete sc standard",
        "kubectl: delete storageclass/standard node/node-1",
        "kubectl: create configmap stray -n default",
        "apply: stray.yaml",
        "kubectl: apply -n default -f manifests/volumes/bound.yaml",
        "kubectl: version",
    ];
    let suite = Folder::suite(&[]);
    suite.write(
        "manifests/stray.yaml",
        "{apiVersion: v1, kind: ConfigMap, metadata: {name: stray, namespace: default}}",
    );
    for (index, mess) in messes.iter().enumerate() {
        let scenario =
            format!("title: A test\nwhy: To test.\nexclusive: true\ntimeout: 20s\nsteps:{check}\n  - {mess}");
        suite.write(format!("scenarios/{index}.yaml"), scenario);
    }
    suite.run("run --bless -j1").exits(0).says("7 passed").never_says("replacing");
}

#[test]
fn a_failed_pod_of_the_provisioner_is_gone_before_the_next_scenario() {
    let folder = Folder::empty();
    let script = r#"
        KUBECTL="kubectl -n local-path-storage"
        $KUBECTL get pods
        $KUBECTL patch $($KUBECTL get pods -o name) --subresource=status -p '{"status": {"phase": "Failed"}}'
        until $KUBECTL get pods --field-selector status.phase=Running -o name | grep -q .; do :; done"#;
    folder.write("script", script);
    let ran = folder.run("exec wait-for-first-consumer missing-provisioner -- sh -e script");
    assert_eq!(ran.exits(0).stdout.matches("\nlocal-path-provisioner-").count(), 2, "{}", ran.stdout);
}

#[test]
fn a_cluster_that_cannot_be_put_back_is_replaced() {
    let spoil = format!("exclusive: true{WAITING_CLAIM}  - kubectl: delete namespace local-path-storage --wait=false");
    let next = "steps: [{apply: [claims/data.yaml, pods/consumer.yaml]}, {healed: {pvc/data: {fields: {status.phase: Bound}}}}]";
    let suite = Folder::suite(&[("a-spoil", &spoil), ("b-next", next)]);
    suite.run("run --bless -j1").exits(0).says("replacing the 1.34.3 cluster after a-spoil");
}

#[test]
fn a_cluster_that_is_given_other_nodes_says_what_a_fresh_one_does() {
    let ran = Folder::empty().run("run node-not-ready mixed-node-tally volume-zone-conflict -j1");
    ran.exits(0).says("3 passed").says("single is ready").never_says("zones is ready");
}
