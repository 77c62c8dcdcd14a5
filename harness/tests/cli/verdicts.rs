//! The harness can fail, says why, and cannot be blessed into a wrong state.

use crate::fixture::Folder;

pub const WAITING_CLAIM: &str = "
steps:
  - apply: claims/data.yaml
  - stuck:
      pvc/data: {event: {reason: WaitForFirstConsumer}}
";

#[test]
fn blessing_rescues_a_missing_golden_and_a_changed_word() {
    let suite = Folder::suite(&[("waiting", WAITING_CLAIM)]);
    let golden = "expected/1.34.3/waiting.yaml";
    suite.run("run").exits(1).says(&format!("the golden {golden} is missing")).says("--bless");
    assert!(!suite.path(golden).exists());

    suite.run("run --bless").exits(0).says("1 passed, 0 failed, 0 skipped");
    let blessed = suite.read(golden);
    suite.write(golden, blessed.replace("first consumer", "last consumer"));
    suite
        .run("run")
        .exits(1)
        .says(&format!("FAIL 1.34.3 waiting: step 2 (stuck) differs from {golden}"))
        .says("- waiting for last consumer")
        .says("+ waiting for first consumer");

    suite.run("run --bless").exits(0);
    assert_eq!(suite.read(golden), blessed);
}

#[test]
fn blessing_rescues_no_wrong_state() {
    let never_stuck = "
timeout: 8s
steps:
  - apply: [claims/data.yaml, pods/consumer.yaml]
  - wait: {pvc/data: {fields: {status.phase: Bound}}}
  - stuck: {pvc/data: {fields: {status.phase: Pending}}}
";
    let heals_by_itself = "
steps:
  - apply: expiring-job.yaml
  - stuck: {job/brief: {conditions: {Complete: true}}}
    hold: 30s
";
    let bad_fix = &format!(
        "timeout: 8s{WAITING_CLAIM}
  - kubectl: label pvc data please=bind
  - healed: {{pvc/data: {{fields: {{status.phase: Bound}}}}}}"
    );
    let not_refused = "steps: [{apply: claims/data.yaml, refused: forbidden}]";
    let suite = Folder::suite(&[
        ("never", never_stuck),
        ("heals", heals_by_itself),
        ("bad-fix", bad_fix),
        ("taken", not_refused),
    ]);
    suite.write(
        "manifests/expiring-job.yaml",
        r#"{apiVersion: batch/v1, kind: Job, metadata: {name: brief}, spec: {ttlSecondsAfterFinished: 5, template: {spec: {
            restartPolicy: Never, containers: [{name: app, image: "busybox:1.37", command: ["true"]}]}}}}"#,
    );
    suite
        .run("run --bless")
        .exits(1)
        .says("never: step 3 (stuck) did not get stuck")
        .says(r#"seen:     status.phase: "Bound""#)
        .says("heals: step 2 (stuck) did not stay stuck")
        .says("bad-fix: step 4 (healed) did not heal: the fix does not work")
        .says("it succeeded, and should have been refused")
        .says("0 passed, 4 failed, 0 skipped");
    assert!(!suite.path("expected").exists());
}

#[test]
fn a_run_in_which_nothing_ran_is_no_success() {
    let suite = Folder::suite(&[("future", &format!("versions: '>=1.99'{WAITING_CLAIM}"))]);
    suite.run("run").exits(1).says("SKIP 1.34.3 future: needs Kubernetes >=1.99").says("nothing ran");
    suite.run("run futur").exits(2).says("no scenario matches `futur`, did you mean `future`?");
}
