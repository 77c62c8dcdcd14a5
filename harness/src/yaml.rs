//! YAML in and out, within stated limits.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_saphyr::{DuplicateKeyPolicy, Location, Options, Spanned};

use crate::error::{Fault, Place};
use crate::text::Text;

/// The most objects that one manifest may hold.
pub const MAX_OBJECTS: usize = 10_000;
const MAX_DEPTH: usize = 100;
const MAX_NODES: usize = 3_000_000;
const MAX_NODES_FROM_ALIASES: usize = 500_000;

fn limited() -> Options {
    serde_saphyr::options! {
        with_snippet: false,
        budget: serde_saphyr::budget! {
            max_depth: MAX_DEPTH,
            max_nodes: MAX_NODES,
            max_events: 2 * MAX_NODES,
            // Helm leaves an empty document for each template that is switched off.
            max_documents: 2 * MAX_OBJECTS,
            enforce_alias_anchor_ratio: false,
        },
        alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: MAX_NODES_FROM_ALIASES },
    }
}

/// Reads one of standstill's own files, where a repeated key is a mistake.
pub fn parse<T: DeserializeOwned>(text: &Text) -> Result<T, Fault> {
    serde_saphyr::from_str_with_options(&text.body, limited()).map_err(|error| fault(text, &error))
}

/// Reads a stream of documents by kubectl's rules: `0400` is octal, and the last of a repeated key wins.
pub fn parse_as_kubectl(text: &Text) -> Result<Vec<Spanned<serde_json::Value>>, Fault> {
    let mut options = limited();
    options.legacy_octal_numbers = true;
    options.duplicate_keys = DuplicateKeyPolicy::LastWins;
    serde_saphyr::from_str_multiple_with_options(&text.body, options).map_err(|error| fault(text, &error))
}

/// Writes long text on one line, so that `grep` finds a message and a diff shows it whole.
pub fn to_string(value: &impl Serialize) -> String {
    let options = serde_saphyr::ser_options! { prefer_block_scalars: false, compact_list_indent: false };
    serde_saphyr::to_string_with_options(value, options).expect("plain data always serialises")
}

pub fn place(text: &Text, location: Location) -> Place {
    Place { column: Some(location.column()), ..Place::line(&text.name, location.line()) }
}

fn fault(text: &Text, error: &serde_saphyr::Error) -> Fault {
    use serde_saphyr::{Error, MessageFormatter, UserMessageFormatter};
    let fault = match error.original_error() {
        Error::SerdeUnknownField { field, expected, .. } => Fault::new(format!("unknown key `{field}`"))
            .suggest(field, expected)
            .help(format!("the keys here are {}", expected.join(", "))),
        other => Fault::new(UserMessageFormatter.format_message(other)),
    };
    fault.at(error.location().map_or_else(|| Place::file(&text.name), |location| place(text, location)))
}
