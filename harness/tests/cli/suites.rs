//! Starting and checking a suite of one's own: `init`, `lint`, `list`, `doctor` and `standstill.yaml`.

use crate::fixture::{Folder, Ran, repository};
use crate::verdicts::WAITING_CLAIM;

#[test]
fn init_writes_a_suite_that_passes_and_overwrites_nothing() {
    let folder = Folder::empty();
    folder.write(".git/HEAD", "");
    folder.write("tests/standstill.yaml", "redact: [{pattern: first (\\w+), with: some $1}]");
    folder.run("init --dir tests").exits(0).says("kept  tests/standstill.yaml");
    folder.run("run --dir tests").exits(0).says("1 passed");
    assert!(folder.read("tests/expected/1.34.3/wait-for-first-consumer.yaml").contains("waiting for some consumer"));
    assert!(folder.read(".github/workflows/standstill.yaml").contains(r#"SUITE: "./tests""#));

    folder.write("tests/manifests/claims/data.yaml", "mine");
    folder.run("init --dir tests --from no-default-class").exits(2).says("overwrites nothing");
    assert_eq!(folder.read("tests/manifests/claims/data.yaml"), "mine");
    assert!(!folder.path("tests/scenarios/no-default-class.yaml").exists());
}

#[test]
fn lint_and_run_report_every_fault_at_once() {
    let typos = "steps:\n  - apply: claims/dta.yaml\n  - stuck:\n      pvc/data:\n        evnt: {reasn: A}\n";
    let suite = Folder::suite(&[
        ("typos", typos),
        ("idle", "steps: [{apply: claims/data.yaml}]"),
        ("leaky", "steps: [{stuck: {secret/a: {fields: {data.password: null}}}}]"),
        ("one/twice", WAITING_CLAIM),
        ("other/twice", WAITING_CLAIM),
    ]);
    suite.write("expected/1.34.3/twise.yaml", "{}");
    for command in ["lint", "run"] {
        suite
            .run(command)
            .exits(2)
            .says("unknown key `evnt`, did you mean `event`?\n  ┌─ scenarios/typos.yaml:7:9")
            .says("unknown key `reasn`, did you mean `reason`?")
            .says(
                "there is no manifest `claims/dta.yaml`, did you mean `claims/data.yaml`?\n  ┌─ scenarios/typos.yaml:4",
            )
            .says("the scenario checks nothing")
            .says("secret/a would put its contents into goldens")
            .says("`twice` is also the name of scenarios/one/twice.yaml")
            .says("stale golden: there is no scenario `twise`, did you mean `twice`?")
            .never_says("backend:");
    }
}

#[test]
fn a_broken_golden_is_found_before_a_cluster_starts() {
    let suite = Folder::suite(&[("waiting", WAITING_CLAIM)]);
    suite.write("expected/1.34.3/waiting.yaml", "stuck:\n  pvc/data: {phaze: Pending}\n");
    for command in ["lint", "run"] {
        suite.run(command).exits(2).says("expected/1.34.3/waiting.yaml:2").never_says("is ready");
    }
}

#[test]
fn settings_give_the_cluster_gates_and_a_setup() {
    let gated = "
steps:
  - apply: widget.yaml
  - healed:
      widget/a: {fields: {size: 3}}
      configmap/installed -n default: {}
  - kubectl: >-
      run app --image=busybox:1.37 --overrides='{\"spec\":{\"resources\":{\"limits\":{\"cpu\":\"1\"}}}}'
  - healed: {pod/app: {fields: {spec.resources: null}}}
";
    let suite = Folder::suite(&[("gated", gated)]);
    suite.write("standstill.yaml", "featureGates: {PodLevelResources: false}\nsetup: [setup.yaml]");
    suite.write("manifests/widget.yaml", "{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, size: 3}");
    suite.write(
        "manifests/setup.yaml",
        "{apiVersion: v1, kind: ConfigMap, metadata: {name: installed}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {size: {type: integer}}}}}",
    );
    suite.run("run --bless").exits(0);
}

#[test]
fn without_an_engine_auto_takes_embedded_and_says_why() {
    let folder = Folder::empty();
    let bare = |arguments| {
        Ran::of(&folder.command(arguments).env("PATH", folder.path(".")).env_remove("KIND_EXPERIMENTAL_PROVIDER"))
    };
    let why = "no container engine answers: docker is not installed, podman is not installed";
    bare("run wait-for-first-consumer --backend auto").exits(0).says(&format!("backend: embedded ({why})"));
    bare("run --backend kind").exits(3).says(why).never_says("embedded");
    bare("doctor").exits(0).says("yes embedded").says("install and start Docker or podman");
    bare("doctor --k8s 1.37").exits(3).says("1.37.0 has no pinned packages");
}

#[test]
fn list_names_the_unrecorded_versions_and_colours_nothing_in_a_pipe() {
    let listed = Folder::empty().run("list");
    listed.exits(0).says("unrecorded: 1.26.15 1.27.16 1.28.15 1.35.8 1.36.1 1.37.0").never_says("\u{1b}");
}

#[test]
fn the_published_schemas_are_current() {
    for format in ["scenario", "settings"] {
        let path = format!("docs/schema/{format}.json");
        let published = std::fs::read_to_string(repository().join(&path)).unwrap();
        let current = Folder::empty().run(&format!("schema {format}"));
        assert!(current.stdout == published, "run `cargo xtask schema {format} >{path}`");
    }
}

#[test]
fn the_manuals_first_scenario_works_as_written() {
    let page = std::fs::read_to_string(repository().join("docs/first-scenario.md")).unwrap();
    let (folder, pieces) = (Folder::empty(), page.split("```").collect::<Vec<_>>());
    let mut last = None;
    for [prose, block] in pieces.as_chunks().0 {
        match block.split_once('\n').unwrap() {
            // The sentence before a file ends with its name.
            ("yaml", contents) => folder.write(prose.rsplit('`').nth(1).unwrap(), contents),
            (_, commands) => {
                for arguments in commands.lines().filter_map(|line| line.strip_prefix("standstill ")) {
                    last.insert(folder.run(arguments)).exits(0);
                }
            }
        }
    }
    last.unwrap().says("no new claims to deallocate");
    assert!(folder.path("expected/1.33.4/no-batch-pool.yaml").exists());
}
