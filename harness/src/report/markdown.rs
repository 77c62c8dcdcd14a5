//! Text that stays text in Markdown.

use crate::text::printable;

/// For a heading, a paragraph or a table's cell.
pub fn inline(text: &str) -> String {
    let escape = |c: char| match c {
        '&' => "&amp;".into(),
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '\n' => "<br>".into(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' => format!("\\{c}"),
        other => other.to_string(),
    };
    printable(text).chars().map(escape).collect()
}

/// A code block whose fence is longer than any run of backticks inside it.
pub fn block(language: &str, text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}\n", printable(text.trim_end()))
}
