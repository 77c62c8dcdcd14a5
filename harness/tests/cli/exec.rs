//! `exec`, and the same from Rust.

use standstill::Reproduction;
use standstill::k8s_openapi::api::core::v1::PersistentVolumeClaim;
use standstill::kube::{Api, ResourceExt};

use crate::fixture::Folder;

#[test]
fn the_command_gets_the_cluster_and_the_answer_key_at_each_step() {
    let folder = Folder::empty();
    folder.write(
        "check",
        r#"echo "$STANDSTILL_SCENARIO $STANDSTILL_VERSION $STANDSTILL_STEP: $(kubectl get pvc -A -o 'jsonpath={.items[*].status.phase}')."
           echo "$STANDSTILL_RECORD"
           kubectl get pods,pvc,events -A -o yaml | grep -E 'nudge|twin|probe'
           kubectl create configmap left-behind -n default
           [ $STANDSTILL_SCENARIO != missing-provisioner ] || exit 7"#,
    );
    folder
        .run("exec missing-provisioner unschedulable-consumer claim-not-found --at stuck,healed -- sh check")
        .exits(7)
        .says("missing-provisioner 1.34.3 stuck: Pending.")
        .says("unschedulable-consumer 1.34.3 stuck: Pending.")
        .says("unschedulable-consumer 1.34.3 healed: Bound.")
        .says("claim-not-found 1.34.3 stuck: .")
        .says(r#""reason":"WaitForPodScheduled""#)
        .says("the command exited with 7")
        .says("2 passed, 1 failed, 0 skipped")
        .never_says("standstill.example")
        .never_says("standstill-twin");
}

#[test]
fn typos_are_caught_before_a_cluster_starts() {
    let folder = Folder::empty();
    folder.run("exec no-default-class --at heald").exits(2).says("did you mean `healed`?").never_says("backend:");
    folder.run("exec no-default-class -- no-such-program").exits(2).says("no program").never_says("backend:");
}

#[tokio::test]
async fn a_test_gets_a_client_on_a_stuck_cluster_and_a_panic_tears_it_down() {
    let stuck = Reproduction::of("no-default-class").k8s("1.34").start().await.unwrap();
    let claim = Api::<PersistentVolumeClaim>::default_namespaced(stuck.client()).get("data").await.unwrap();
    assert!(claim.annotations().keys().all(|key| !key.contains("nudge")));
    assert_eq!(claim.status.unwrap().phase.unwrap(), "Pending");
    assert_eq!(stuck.record()["stuck"]["pvc/data"]["events"][0]["reason"], "FailedBinding");
    assert_eq!(stuck.version(), "1.34.3");

    let run = stuck.kubeconfig().ancestors().nth(3).unwrap().to_owned();
    let panicking = std::panic::AssertUnwindSafe(move || {
        let _held = stuck;
        panic!("on purpose");
    });
    std::panic::catch_unwind(panicking).unwrap_err();
    assert!(!run.exists());
    #[cfg(target_os = "linux")]
    assert_eq!(crate::live::processes_in(&run), []);
}
