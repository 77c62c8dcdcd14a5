//! Input that is refused before any cluster starts, and the limits.

use crate::fixture::{BINARY, Folder, Ran};

const HEAD: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\n";

#[test]
fn malformed_files_are_refused_with_place_and_cause() {
    for (body, place, cause) in [
        (String::new(), "input.yaml", "no objects"),
        ("# switched off\n".into(), "input.yaml", "no objects"),
        (format!("{HEAD}  labels:\n    app: true\n"), "input.yaml:6", "`metadata.labels.app` is not a string"),
        (format!("{HEAD}  lables: {{}}\n"), "input.yaml:5", "did you mean `labels`?"),
        (format!("{HEAD}data:\n\tkey: hunter2\n"), "input.yaml:6", "tab"),
        (format!("{HEAD}data: &a {{}}\n---\n{HEAD}data: *a\n"), "input.yaml:11", "anchor"),
        (format!("{HEAD}---\napiVersion: v1\nstringData: {{key: hunter2}}\n"), "input.yaml:6", "`kind` is not set"),
        ("apiVersion: v1\nkind: List\nitems:\n- null\n- kind: Pod\n".into(), "input.yaml:5", "`apiVersion` is not set"),
        (format!("```yaml\n{HEAD}```\n"), "input.yaml:", "Markdown fence"),
        (HEAD.replace("kind: ", "kind:\u{a0}"), "input.yaml:", "no-break space"),
        (format!("{HEAD}  annotations: hunter2\n"), "input.yaml:3", "`metadata` is malformed"),
    ] {
        let folder = Folder::empty();
        folder.write("input.yaml", body);
        folder.run("record -f input.yaml").exits(2).says(place).says(cause).never_says("hunter2");
    }
}

#[test]
fn every_bad_file_of_a_folder_is_reported() {
    let folder = Folder::empty();
    folder.write("app/a.yaml", "kind: Pod");
    folder.write("app/README.md", "kind: Pod");
    folder.write("app/base/kustomization.yaml", "resources: []");
    folder.run("record -f app").exits(2).says("app/a.yaml:1").never_says("README").never_says("kustomize");
    folder.run("record -R -f app").exits(2).says("app/a.yaml:1").says("kubectl kustomize");
}

/// Has a suite read `manifest`, with 1 GiB of address space and a minute of CPU time.
fn read_under_caps(manifest: &str) -> Ran {
    let folder = Folder::suite(&[("big", "steps: [{apply: big.yaml}, {stuck: {pods: {}}}]")]);
    folder.write("manifests/big.yaml", manifest);
    Ran::of(&folder.inside(&duct::cmd!("sh", "-c", "ulimit -v 1048576; ulimit -t 60; exec \"$0\" list", BINARY)))
}

#[test]
fn input_past_a_limit_is_refused_within_bounded_memory() {
    let doubling: String = (1..40).map(|level| format!("a{level}: &a{level} [*a{0}, *a{0}]\n", level - 1)).collect();
    let wide = format!("a: &a {}\nb: [{}]", "x".repeat(1 << 20), "*a,".repeat(5000));
    for (manifest, cause) in [
        ("#".repeat((64 << 20) + 1), "limit of 64 MiB"),
        (format!("{HEAD}data: {}{}", "[".repeat(200), "]".repeat(200)), "limit of 100 levels"),
        (format!("a0: &a0 [x]\n{doubling}"), "limit"),
        (wide, "too large"),
        (format!("{HEAD}---\n").repeat(10_001), "limit of 10000"),
    ] {
        read_under_caps(&manifest).exits(2).says("big.yaml").says(cause);
    }
}

#[test]
fn a_large_chart_is_within_the_limits() {
    let fields: String = (0..20_000).map(|n| format!("  f{n}: {{type: string, description: one of many}}\n")).collect();
    let comments = "  # values that are switched off\n".repeat(500);
    read_under_caps(&(format!("{HEAD}---\n").repeat(2000) + HEAD + "spec:\n" + &comments + &fields)).exits(0);
}
