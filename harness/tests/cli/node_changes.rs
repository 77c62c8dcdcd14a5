//! No pod is placed while a component that could turn it away has yet to see the change that lets it in.

use crate::fixture::Folder;

const UNTAINT: &str = "
exclusive: true
steps:
  - kubectl: taint node node-1 maintenance=now:NoExecute
  - apply: pods/app.yaml
  - stuck: {pod/app: {conditions: {PodScheduled: false}}}
  - FIX
  - healed: {pod/app: {conditions: {PodScheduled: true}}}
";

/// `signal` defines a shell function of that name, which freezes a component just before `fix` and later thaws it.
fn assert_pod_waits(backend: &str, fix: &str, signal: &str) {
    let suite = Folder::suite(&[("untaint", &UNTAINT.replace("FIX", fix))]);
    suite.write("manifests/node.yaml", "{apiVersion: v1, kind: Node, metadata: {name: node-1}, spec: {taints: []}}");
    // The sleep is not a wait for state. It is the scheduler's chance to do wrong.
    let script = format!(
        r#"[ $STANDSTILL_STEP = stuck ] || exit 0
        cluster=$(cd "${{KUBECONFIG%/*}}/.." && pwd -P)
        {signal}
        cp "$KUBECONFIG" kubeconfig && signal STOP || exit 1
        (sleep 3; kubectl --kubeconfig=kubeconfig get pod app -o 'jsonpath=node: [{{.spec.nodeName}}]' >seen; signal CONT) &"#
    );
    suite.write("script", script);
    suite.run(&format!("exec untaint --backend {backend} --at stuck,healed -- sh script")).exits(0);
    assert_eq!(suite.read("seen"), "node: []", "{fix}");
}

#[test]
fn a_pod_waits_for_the_controller_manager() {
    let signal = r#"
        for process in /proc/[0-9]*; do
          [ $process/cwd -ef "$cluster" ] && grep -q ^kube-controller $process/comm && manager=${process#/proc/}
        done
        signal() { kill -$1 $manager; }"#;
    for fix in ["kubectl: taint node node-1 maintenance-", "apply: node.yaml"] {
        assert_pod_waits("embedded", fix, signal);
    }
}

#[test]
#[ignore = "needs a container engine"]
fn a_pod_waits_for_the_kubelet() {
    let signal = r#"
        node=$(basename "$cluster"/../*.receipt .receipt)-control-plane
        signal() { $KIND_EXPERIMENTAL_PROVIDER exec $node pkill -$1 -x kubelet; }"#;
    assert_pod_waits("kind", "kubectl: taint node node-1 maintenance-", signal);
}
