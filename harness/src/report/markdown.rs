//! Puts any text into Markdown so that it stays text.

use crate::text::printable;

/// A code block whose fence is longer than any run of backticks in it.
pub fn fence(language: &str, text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat(longest.max(2) + 1);
    let text = text.replace("\r\n", "\n");
    // Editors strip spaces from the ends of lines, and that must not put a page out of date.
    let lines: String = printable(text.trim_end()).lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
    format!("{fence}{language}\n{lines}{fence}\n")
}

/// Text for a table's cell, or for anywhere in a line but its start.
pub fn inline(text: &str) -> String {
    let mut escaped = String::new();
    for c in printable(text).chars() {
        match c {
            '\n' => escaped += "<br>",
            // Some renderers take no backslash before these.
            '<' => escaped += "&lt;",
            '&' => escaped += "&amp;",
            '|' => escaped += "&#124;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '~' | '$' => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// A scenario's own sentences on one line. Backticks mark code there, and nothing else has a meaning.
pub fn prose(text: &str) -> String {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if text.matches('`').count() % 2 == 1 || text.contains("``") {
        return inline(&text);
    }
    let piece = |(index, piece)| if index % 2 == 0 { inline(piece) } else { format!("`{}`", printable(piece)) };
    text.split('`').enumerate().map(piece).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use pulldown_cmark::{Event, Options, Parser, Tag};

    use super::*;

    /// What a reader sees. Panics on any markup but paragraphs, tables, code and line breaks.
    fn rendered(markdown: &str) -> String {
        let shown = |event| match event {
            Event::Text(text) | Event::Code(text) => text.into_string(),
            Event::InlineHtml(html) if &*html == "<br>" => "\n".into(),
            Event::Start(Tag::Paragraph | Tag::Table(_) | Tag::TableHead | Tag::TableCell) | Event::End(_) => "".into(),
            other => panic!("{other:?} in {markdown}"),
        };
        Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH).map(shown).collect()
    }

    const HOSTILE: &str = r"a(<script>|<!-- /standstill -->|\]\]>|&lt;|\[a\]\(b\)|[|`*_~\\\n\x1b a]){0,12}a";

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_cell_shows_exactly_its_text(text in HOSTILE) {
            prop_assert_eq!(rendered(&format!("| {} |\n| --- |\n", inline(&text))), printable(&text));
        }

        #[test]
        fn prose_has_no_markup_but_code(text in HOSTILE) {
            let letters = |text: &str| text.replace(['`', ' ', '\n'], "");
            prop_assert_eq!(letters(&rendered(&prose(&text))), letters(&printable(&text)));
        }
    }
}
