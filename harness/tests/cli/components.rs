//! A component that is dead or frozen never passes for one that has nothing to say.

use rustix::process::Signal;

use crate::fixture::Folder;
use crate::live::{Cache, LONG_HOLD, Live, signal};

#[test]
fn the_death_of_any_component_ends_the_run_with_its_last_lines() {
    let suite = Folder::suite(&[("long", LONG_HOLD)]);
    for component in ["etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler"] {
        let cache = Cache::warm();
        let run = Live::start(&cache.used_by(&suite.command("run"))).until_it_says("is ready");
        signal(cache.component(component), Signal::KILL);
        run.ends_within(20).exits(3).says(&format!("{component} died. Its last lines:\n  | "));
        cache.assert_nothing_is_left();
    }
}

#[test]
fn silence_does_not_pass_while_a_component_is_frozen() {
    let silent = "
steps:
  - apply: pods/for-absent-scheduler.yaml
  - stuck: {pod/app: {events: []}}
    hold: 5s
";
    std::thread::scope(|threads| {
        for component in ["kube-scheduler", "kube-controller-manager", "etcd"] {
            threads.spawn(move || {
                let (suite, cache) = (Folder::suite(&[("silent", &format!("timeout: 30s{silent}"))]), Cache::warm());
                let run = Live::start(&cache.used_by(&suite.command("run --bless"))).until_it_says("is ready");
                signal(cache.component(component), Signal::STOP);
                run.ends_within(150).exits(3).says(&format!("{component} has not answered"));
                assert!(!suite.path("expected").exists());
                cache.assert_nothing_is_left();
            });
        }
    });
}

#[test]
fn a_pod_whose_fix_has_not_been_noticed_yet_is_not_stuck() {
    // For up to a second after the edit, the pod's own condition still gives the old verdict.
    let stale = r#"
exclusive: true
steps:
  - kubectl: taint node node-1 dedicated=gpu:NoSchedule
  - apply: pods/app.yaml
  - wait: {pod/app: {conditions: {PodScheduled: false}}}
  - kubectl: taint node node-1 dedicated-
  - stuck: {pod/app: {conditions: {PodScheduled: false}}}
"#;
    let suite = Folder::suite(&[("stale", &format!("timeout: 10s{stale}"))]);
    suite.run("run --bless --k8s 1.31").exits(1).says("step 5 (stuck) did not");
}
