//! `docs` keeps pages true, touches nothing else, and the guide covers the catalogue.

use crate::fixture::{Folder, repository};
use crate::verdicts::WAITING_CLAIM;

fn page(markers: &[&str]) -> String {
    markers.iter().map(|keys| format!("Text.\n\n<!-- standstill {keys} -->\n<!-- /standstill -->\n\n")).collect()
}

#[test]
fn a_second_run_changes_nothing_and_one_changed_word_fails_the_check() {
    let folder = Folder::empty();
    let markers = [
        "scenario: unschedulable-consumer, kubectl: describe pod app",
        "scenario: unschedulable-consumer, kubectl: [get events, get pvc data -o yaml]",
        "scenario: missing-provisioner, kubectl: describe pvc data, section: Events",
        "scenario: completed-pod-holds-claim, kubectl: describe pvc data, pattern: ^(Status|Used By)",
        "scenario: completed-pod-holds-claim, kubectl: get pvc data, at: healed, refused: NotFound",
    ];
    folder.write("runbook.md", page(&markers));
    folder.run("docs").exits(0).says("0 up to date, 5 rewritten");
    let written = folder.read("runbook.md");
    for text in ["$ kubectl describe pod app", "namespace: demo\n", "Terminating (lasts 45s)", "<sub>Kubernetes 1.34.3"]
    {
        assert!(written.contains(text), "`{text}` is not in:\n{written}");
    }
    assert!(!written.contains("standstill.example"), "{written}");

    // As if the other backend had written the page.
    let recaptioned = written.replace("; nodes and provisioner simulated.", " on kind.");
    folder.write("runbook.md", &recaptioned);
    folder.run("docs").exits(0).says("5 up to date, 0 rewritten");
    assert_eq!(folder.read("runbook.md"), recaptioned);

    let stale = written.replace("Terminating", "Leaving");
    folder.write("runbook.md", &stale);
    folder.run("docs --check").exits(1).says("-Status:        Leaving").says("4 up to date, 1 out of date");
    assert_eq!(folder.read("runbook.md"), stale);
}

#[test]
fn cluster_wide_queries_show_nothing_of_other_scenarios() {
    let bound = "steps: [{apply: [claims/data.yaml, pods/consumer.yaml]}, {healed: {pvc/data: {fields: {status.phase: Bound}}}}]";
    let suite = Folder::suite(&[("a", bound), ("b", bound), ("waiting", WAITING_CLAIM)]);
    let markers = ["scenario: a, kubectl: get pvc", "scenario: b, kubectl: get pv"];
    suite.write("others.md", page(&markers));
    suite.write("page.md", page(&["scenario: waiting, kubectl: [get pvc -A, get pv, get namespaces]"]));
    suite.run("docs").exits(0);
    let written = suite.read("page.md");
    assert!(written.contains("No resources found") && !written.contains("Bound"), "{written}");
    assert_eq!(written.matches("\ndemo").count(), 2, "{written}");
}

#[test]
fn a_block_that_cannot_be_made_is_left_and_reported() {
    let suite = Folder::suite(&[("waiting", WAITING_CLAIM), ("future", &format!("versions: '>=1.99'{WAITING_CLAIM}"))]);
    let markers = [
        "scenario: future, kubectl: get pvc",
        "scenario: waiting, kubectl: get pvc dtaa",
        "scenario: waiting, kubectl: describe pvc data, section: Evnets",
    ];
    let old = page(&markers).replace("-->\n<!--", "-->\nold\n<!--");
    suite.write("page.md", &old);
    suite
        .run("docs")
        .exits(1)
        .says("SKIP page.md:3: needs Kubernetes >=1.99")
        .says("FAIL page.md:9: `kubectl get pvc dtaa` failed")
        .says("FAIL page.md:15: the output has no section `Evnets`");
    assert_eq!(suite.read("page.md"), old);
}

#[test]
fn a_version_that_embedded_lacks_is_left_and_reported() {
    let folder = Folder::empty();
    let markers =
        ["scenario: no-default-class, kubectl: get pvc, k8s: 1.37", "scenario: no-default-class, show: cause"];
    folder.write("page.md", page(&markers));
    folder.run("docs --backend embedded").exits(0).says("SKIP page.md:3: Kubernetes 1.37.0").says("1 rewritten");
}

#[test]
fn hostile_text_stays_text() {
    let hostile = r#""<script>|```\n```\n<!-- /standstill -->\n\e[31m""#;
    let steps = format!(
        "fix: {hostile}
steps:
  - apply: hostile.yaml
  - stuck: {{cm/note: {{}}}}
  - apply: rule.yaml
    refused: script"
    );
    let suite = Folder::suite(&[("hostile", &steps)]);
    let object =
        |metadata: &str| format!("{{apiVersion: v1, kind: ConfigMap, metadata: {metadata}, data: {{a: {hostile}}}}}");
    suite.write("manifests/hostile.yaml", object("{name: note}"));
    suite.write("manifests/rule.yaml", object(&format!("{{name: rule, labels: {{a: {hostile}}}}}")));
    suite.run("run --bless").exits(0);
    let shown = [
        "show: cause",
        "show: manifests",
        "show: refusal",
        "show: wording",
        "kubectl: 'get cm note -o jsonpath={.data.a}'",
    ];
    suite.write("page.md", shown.map(|keys| page(&[&format!("scenario: hostile, {keys}")])).concat());
    suite.run("docs").exits(0).says("5 rewritten");
    suite.run("docs --check").exits(0).says("5 up to date");

    let written = suite.read("page.md");
    assert!(!written.contains('\x1b'));
    let shows_script = |event| match event {
        pulldown_cmark::Event::Html(html) | pulldown_cmark::Event::InlineHtml(html) => html.contains("script"),
        _ => false,
    };
    assert!(written.contains("<script>") && !pulldown_cmark::Parser::new(&written).any(shows_script), "{written}");
}

#[test]
fn every_faulty_marker_is_named_before_anything_runs() {
    let suite = Folder::suite(&[("waiting", WAITING_CLAIM), ("login", &WAITING_CLAIM.replace("claims/data", "login"))]);
    suite
        .write("manifests/login.yaml", "{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {a: hunter2}}");
    let markers = [
        "scenario: waiting, shwo: cause",
        "scenario: wating, show: cause",
        "scenario: waiting, kubectl: get pvc, at: stuk",
        "scenario: waiting, kubectl: get pvc, at: apply",
        "scenario: waiting, kubectl: delete pvc data",
        "scenario: waiting, show: cause, section: Events",
        "scenario: login, show: manifests",
    ];
    suite.write("page.md", page(&markers));
    suite
        .run("docs")
        .exits(2)
        .says("unknown key `shwo`, did you mean `show`?\n  ┌─ page.md:3")
        .says("did you mean `waiting`?\n  ┌─ page.md:8")
        .says("has no step `stuk`, did you mean `stuck`?")
        .says("nothing has settled")
        .says("may only look")
        .says("`section` has no effect")
        .says("could write a Secret's contents")
        .never_says("hunter2")
        .never_says("backend:");
    assert_eq!(suite.read("page.md"), page(&markers));
}

#[test]
fn pages_keep_their_encoding_and_need_no_cluster_to_quote_the_suite() {
    let folder = Folder::empty();
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let old = format!("Café\n\n{}", page(&["scenario: missing-provisioner, show: commands, after: stuck"]));
    for (index, encode) in encodings.iter().enumerate() {
        folder.write(format!("{index}.md"), encode(&old));
    }
    for foreign in [".hidden/a.md", "target/a.md", "node_modules/a/a.md"] {
        folder.write(foreign, "<!-- standstill broken -->");
    }
    folder.write("latin-1.md", b"caf\xe9");
    folder.run("docs").exits(0).says("4 rewritten").never_says("backend:");
    let new = folder.read("0.md");
    assert!(new.contains("```sh\nkubectl delete pvc/data storageclass/fast\nkubectl apply -f"), "{new}");
    for (index, encode) in encodings.iter().enumerate() {
        assert_eq!(std::fs::read(folder.path(format!("{index}.md"))).unwrap(), encode(&new));
    }
}

#[test]
fn the_guide_has_a_section_for_every_scenario_and_triage_leads_to_it() {
    let read = |name: &str| fs_err::read_to_string(repository().join(format!("docs/guide/{name}.md"))).unwrap();
    let files = walkdir::WalkDir::new(repository().join("scenarios")).min_depth(2).into_iter().map(Result::unwrap);
    let (triage, files) = (read("README"), files.map(walkdir::DirEntry::into_path).collect::<Vec<_>>());
    assert!(!files.is_empty());
    for file in &files {
        let [group, name] = [file.parent().unwrap(), file].map(|path| path.file_stem().unwrap().to_str().unwrap());
        let page = read(group);
        let section = page.split("\n## ").find(|section| section.lines().next() == Some(name));
        let section = section.unwrap_or_else(|| panic!("docs/guide/{group}.md has no section `## {name}`"));
        for shown in ["cause", "commands", "wording"] {
            assert!(section.contains(&format!("scenario: {name}, show: {shown}")), "{name} lacks `show: {shown}`");
        }
        assert!(triage.contains(&format!("({group}.md#{name})")), "docs/guide/README.md does not lead to {name}");
    }
}
