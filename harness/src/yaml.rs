//! YAML in and out, within stated limits.

use std::collections::HashMap;

use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};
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
        // Templates quote every value.
        coerce_quoted_scalars: true,
        budget: serde_saphyr::budget! {
            max_depth: MAX_DEPTH,
            max_nodes: MAX_NODES,
            max_events: 2 * MAX_NODES,
            // Helm leaves an empty document for each template that is switched off.
            max_documents: 2 * MAX_OBJECTS,
            // The defaults are below what generated files have.
            max_buffered_comment_events: MAX_NODES,
            max_aliases: MAX_NODES_FROM_ALIASES,
            max_merge_keys: MAX_NODES_FROM_ALIASES,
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
    serde_saphyr::from_str_multiple_with_options(&text.body, as_kubectl()).map_err(|error| fault(text, &error))
}

/// The first lines of each document's `items`, by the document's own first line. Empty if they cannot be told.
pub fn item_lines(text: &Text) -> HashMap<u64, Vec<u64>> {
    #[derive(serde::Deserialize)]
    struct List {
        items: Option<Vec<Spanned<IgnoredAny>>>,
    }
    let lists: Result<Vec<Spanned<List>>, _> = serde_saphyr::from_str_multiple_with_options(&text.body, as_kubectl());
    let lines = |list: List| list.items.iter().flatten().map(|item| item.referenced.line()).collect();
    lists.into_iter().flatten().map(|list| (list.referenced.line(), lines(list.value))).collect()
}

fn as_kubectl() -> Options {
    let mut options = limited();
    options.legacy_octal_numbers = true;
    options.duplicate_keys = DuplicateKeyPolicy::LastWins;
    options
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
    use serde_saphyr::budget::BudgetBreach;
    use serde_saphyr::{Error, MessageFormatter, UserMessageFormatter};
    let fault = match error.original_error() {
        Error::SerdeUnknownField { field, expected, .. } => Fault::new(format!("unknown key `{field}`"))
            .suggest(field, expected)
            .help(format!("the keys here are {}", expected.join(", "))),
        Error::Budget { breach: BudgetBreach::Depth { .. }, .. } => {
            Fault::new(format!("the nesting is deeper than the limit of {MAX_DEPTH} levels"))
        }
        Error::Budget { breach: BudgetBreach::Nodes { .. } | BudgetBreach::Events { .. }, .. } => {
            Fault::new(format!("there are more keys and values than the limit of {MAX_NODES}"))
        }
        Error::AliasReplayLimitExceeded { .. } => {
            Fault::new(format!("aliases expand to more than the limit of {MAX_NODES_FROM_ALIASES} values"))
        }
        Error::UnknownAnchor { .. } => {
            Fault::new("the alias names an unknown anchor").help("an anchor reaches only to the end of its document")
        }
        // The library's message quotes the value, which may be a Secret's.
        Error::NonFiniteFloat { .. } => {
            Fault::new("the value reads as a number without bounds").help("put it in quotes")
        }
        other => Fault::new(UserMessageFormatter.format_message(other)),
    };
    let Some(location) = error.location() else { return fault.at(Place::file(&text.name)) };
    let mut nearby = text.body.lines().skip((location.line() as usize).saturating_sub(2)).take(2);
    let fault = fault.at(place(text, location));
    // What pasting from a web page leaves behind is hard to see, and the parser stumbles only after it.
    if text.body.trim_start().starts_with("```") {
        fault.help("remove the Markdown fence around the YAML")
    } else if nearby.any(|line| line.contains('\u{a0}')) {
        fault.help("there is a no-break space on this line or the one before: type a plain space")
    } else {
        fault
    }
}
