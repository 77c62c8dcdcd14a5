//! What must be true of records whatever Kubernetes says.

use proptest::prelude::*;

use super::change::changes;
use super::normalise::Normaliser;
use super::{Event, Observation, Record};
use crate::text::Text;
use crate::yaml;

fn normaliser() -> Normaliser {
    Normaliser {
        namespace: "demo-0a1b2c3d".into(),
        hashed: ["app".into()].into(),
        generated: ["report-".into()].into(),
        redactions: vec![],
    }
}

/// Pieces that differ from run to run, each in two spellings that mean the same.
const VOLATILE: [[&str; 2]; 8] = [
    ["app-574f9885f4-w6ld4-cache", "app-69d68dbdc-h6hk5-cache"],
    ["demo-0a1b2c3d/data", "demo/data"],
    ["\"app-574f9885f4-w6ld4\"", "\"app-69d68dbdc-h6hk5\""],
    ["\"app-8496cbc5f8-\"", "\"app-6b978b8bc-\""],
    ["report-s842k", "report-zzzzz"],
    ["pvc-0f8fad5b-d9cb-469f-a165-70867728950e", "pvc-7c9e6679-7425-40de-944b-e07fc1f90ae7"],
    ["2026-03-04T05:06:07Z", "2027-11-12T13:14:15.5Z"],
    ["waiting for pods a,b", "waiting for pods b,a"],
];

/// Pieces that each mean something else, although several look generated or alike.
const MEANINGFUL: [&str; 16] = [
    "web-https",
    "web-grpcs",
    "app-0",
    "app-1",
    "app-backend",
    "report-daily",
    "report-night",
    "other-574f9885f4",
    "other-69d68dbdc",
    "0/1",
    "0/3",
    "512Mi",
    "768Mi",
    "taint(s)",
    "{dedicated: gpu}",
    "127.0.0.1:1",
];

fn record(text: &str) -> Record {
    let event = Event { type_: text.into(), reason: text.into(), component: text.into(), message: text.into() };
    let observation = Observation {
        refusal: Some(text.into()),
        fields: [(text.into(), text.into())].into(),
        annotations: [(text.into(), text.into())].into(),
        events: Some(vec![event]),
        ..Observation::default()
    };
    Record([("stuck".into(), [(text.into(), observation)].into())].into())
}

fn awkward_text() -> impl Strategy<Value = String> {
    let words = [
        "null",
        "~",
        "yes",
        "0400",
        "1e3",
        ".inf",
        "<<",
        "=",
        "---",
        "- a",
        "a: b",
        " #c",
        "\r\n",
        "\u{85}",
        "\u{feff}",
        "2001-01-01",
        "'",
        "\"",
    ];
    let piece = prop_oneof![prop::sample::select(words.to_vec()).prop_map(String::from), "(?s).{0,8}", "[ \t\n]{1,2}"];
    prop::collection::vec(piece, 0..4).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn normalising_is_idempotent(pieces in prop::collection::vec((0..VOLATILE.len(), awkward_text()), 0..4)) {
        let text: String = pieces.iter().flat_map(|(index, glue)| [VOLATILE[*index][0], glue]).collect();
        let once = normaliser().text(&text);
        prop_assert_eq!(normaliser().text(&once), once);
    }

    #[test]
    fn normalising_merges_runs_and_never_meanings(
        pieces in prop::collection::vec((0..VOLATILE.len(), 0..MEANINGFUL.len(), 0..MEANINGFUL.len()), 1..3),
    ) {
        let message = |side: usize| {
            let words = pieces.iter().flat_map(|&(volatile, a, b)| [VOLATILE[volatile][side], MEANINGFUL[[a, b][side]]]);
            normaliser().text(&words.collect::<Vec<_>>().join(" "))
        };
        prop_assert_eq!(message(0) == message(1), pieces.iter().all(|(_, a, b)| a == b));
    }

    #[test]
    fn a_golden_holds_any_text_also_after_a_windows_checkout(text in awkward_text()) {
        let written = yaml::to_string(&record(&text));
        for body in [written.replace('\n', "\r\n"), written] {
            prop_assert_eq!(yaml::parse::<Record>(&Text { name: String::new(), body }), Ok(record(&text)));
        }
    }

    #[test]
    fn records_that_differ_always_show_a_change(a in awkward_text(), b in awkward_text()) {
        prop_assert_eq!(changes(&record(&a), &record(&b)).is_empty(), a == b);
    }
}

#[test]
fn a_runtimes_text_is_cut_to_its_cause() {
    let cut = |tail: &str| normaliser().text(&format!("Failed to pull image \"a:1\": {tail}"));
    assert_eq!(
        cut("rpc error: dial tcp [::1]:1: connect: connection refused"),
        "Failed to pull image \"a:1\": <unreachable>"
    );
    assert_eq!(cut("failed to resolve reference \"a:1\": a:1: not found"), "Failed to pull image \"a:1\": <not found>");
    assert_eq!(cut("unexpected status: 401 Unauthorized"), "Failed to pull image \"a:1\": <unauthorised>");
    assert_eq!(cut("no space left on device"), "Failed to pull image \"a:1\": no space left on device");
}

#[test]
fn a_prefix_that_the_api_server_has_cut_short_is_still_known() {
    let (mut normaliser, job) = (Normaliser::default(), "j".repeat(62));
    normaliser.learn("Job", &kube::api::ObjectMeta { name: Some(job.clone()), ..Default::default() });
    assert_eq!(normaliser.text(&format!("{job:.58}s842k")), format!("{job:.58}xxxxx"));
}
