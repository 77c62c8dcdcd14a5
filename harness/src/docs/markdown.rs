//! Where a page's blocks are, and how they are replaced without touching any other byte.

use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use regex::Regex;

use crate::error::{Fault, Place};
use crate::text::{Text, pattern};

/// The start of either marker. The end marker has the slash.
pub static MARKER: LazyLock<Regex> = LazyLock::new(|| pattern(r"<!--\s*(/?)standstill(?:[\s:]|-->)"));

const NEWLINES: [char; 2] = ['\n', '\r'];

#[derive(Debug, Clone)]
pub struct Block {
    /// What the marker holds after the word `standstill`.
    pub keys: String,
    pub place: Place,
    /// The lines between the markers.
    span: Range<usize>,
    /// What keeps a line inside the block's list item or quote.
    indent: String,
    newline: &'static str,
}

impl Block {
    /// The lines between the markers, as they would be outside any list or quote.
    pub fn contents(&self, page: &str) -> String {
        let lines = page[self.span.clone()].split_terminator(self.newline);
        let bare = lines.map(|line| line.strip_prefix(&self.indent).or(line.strip_prefix(self.indent.trim_end())));
        bare.flat_map(|line| [line.unwrap_or_default(), "\n"]).collect()
    }

    fn indented(&self, contents: &str) -> String {
        let indent = |line: &str| if line.is_empty() { self.indent.trim_end() } else { &self.indent };
        contents.lines().flat_map(|line| [indent(line), line, self.newline]).collect()
    }
}

/// `page` with new contents in some of its blocks, which come in the page's order.
pub fn splice<'a>(page: &str, replacements: impl IntoIterator<Item = (&'a Block, String)>) -> String {
    let (mut spliced, mut done) = (String::new(), 0);
    for (block, contents) in replacements {
        spliced += &page[done..block.span.start];
        spliced += &block.indented(&contents);
        done = block.span.end;
    }
    spliced + &page[done..]
}

pub fn blocks(page: &Text) -> Result<Vec<Block>, Fault> {
    let unclosed = |start: Marker| {
        Fault::new("this marker has no end")
            .at(start.place)
            .help("close it with `<!-- /standstill -->` on a line of its own, in the same list item or quote")
    };
    let mut markers = markers(page)?.into_iter();
    let mut blocks = Vec::new();
    while let Some(mut start) = markers.next() {
        let Some(keys) = start.keys.take() else {
            return Err(Fault::new("this end marker closes nothing").at(start.place));
        };
        let Some(end) = markers.next().filter(|end| end.keys.is_none() && end.container == start.container) else {
            return Err(unclosed(start));
        };
        let after = &page.body[start.span.end..];
        let rest = &after[after.find(NEWLINES).unwrap_or(after.len())..];
        let newline = ["\r\n", "\r"].into_iter().find(|newline| rest.starts_with(newline)).unwrap_or("\n");
        let first = page.body.len() - rest.len() + newline.len();
        let last = page.body[..end.span.start].rfind(NEWLINES).map_or(0, |index| index + 1);
        if first > last {
            return Err(unclosed(start));
        }
        let mut indent = page.body[last..end.span.start].to_owned();
        // A quote takes one space for itself, which would otherwise be the output's own.
        indent.extend(indent.ends_with('>').then_some(' '));
        blocks.push(Block { keys, place: start.place, span: first..last, indent, newline });
    }
    Ok(blocks)
}

struct Marker {
    /// `None` for an end marker.
    keys: Option<String>,
    /// From `<!--` to `-->`.
    span: Range<usize>,
    place: Place,
    /// Where the list item or quote that holds it starts.
    container: Option<usize>,
}

/// Markers in code are not HTML to the parser, so they never show up here.
fn markers(page: &Text) -> Result<Vec<Marker>, Fault> {
    // The parser does not end a line of HTML at a lone carriage return. This copy has the same offsets.
    let body = page.body.split("\r\n").map(|part| part.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n");
    let newlines: Vec<_> = body.match_indices('\n').map(|(index, _)| index).collect();
    let place = |offset| Place::line(&page.name, newlines.partition_point(|index| *index < offset) as u64 + 1);
    let misplaced = |offset| {
        Fault::new("a marker needs its lines to itself")
            .at(place(offset))
            .help("put nothing before or after it, and an empty line between it and other HTML")
    };
    let (mut markers, mut containers, mut html) = (Vec::new(), Vec::new(), String::new());
    for (event, span) in Parser::new(&body).into_offset_iter() {
        match event {
            Event::Start(Tag::Item | Tag::BlockQuote(_)) => containers.push(span.start),
            Event::End(TagEnd::Item | TagEnd::BlockQuote(_)) => drop(containers.pop()),
            Event::InlineHtml(text) if MARKER.find(&text).is_some_and(|found| found.start() == 0) => {
                return Err(misplaced(span.start));
            }
            Event::Html(line) => html += &line,
            Event::End(TagEnd::HtmlBlock) => {
                let html = std::mem::take(&mut html);
                let html = html.trim();
                let Some(found) = MARKER.captures(html).filter(|_| !html.starts_with("<pre")) else { continue };
                let (slash, source) = (found.get(1).expect("it always takes part"), &body[span.clone()]);
                let start = span.start + MARKER.find(source).map_or(0, |found| found.start());
                let inside = html[slash.end() + "standstill".len()..].strip_suffix("-->");
                let (Some(inside), Some(end)) = (inside, source.rfind("-->")) else { return Err(misplaced(start)) };
                if found.get_match().start() > 0 || inside.contains("-->") {
                    return Err(misplaced(start));
                }
                markers.push(Marker {
                    keys: slash.is_empty().then(|| inside.trim_start_matches(':').to_owned()),
                    span: start..span.start + end,
                    place: place(start),
                    container: containers.last().copied(),
                });
            }
            _ => {}
        }
    }
    Ok(markers)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::report::markdown::fence;

    fn find(body: &str) -> Result<Vec<Block>, Fault> {
        blocks(&Text { name: "page.md".into(), body: body.into() })
    }

    /// Any mixture of what means something to Markdown or to the markers.
    fn soup() -> impl Strategy<Value = String> {
        let piece = "<!-- standstill a -->|<!-- /standstill -->|<!--|-->|standstill|```|~~~|> |- |  |\t|\n|\n|\r|<p>|.";
        prop::collection::vec(piece, 0..24).prop_map(|pieces| pieces.concat())
    }

    #[test]
    fn markers_in_code_are_not_markers() {
        let block = "<!-- standstill a -->\n<!-- /standstill -->\n";
        for page in [
            format!("```\n{block}```\n"),
            format!("~~~~md\n```\n{block}~~~~\n"),
            format!("<pre>\n{block}</pre>\n"),
            "    <!-- standstill a -->\n".into(),
            "Write `<!-- standstill a -->`.\n".into(),
            "<!-- standstills -->\n".into(),
        ] {
            assert!(find(&page).unwrap().is_empty(), "{page}");
        }
    }

    #[test]
    fn misplaced_markers_are_refused_with_their_line() {
        for (page, message, line) in [
            ("\n<!-- standstill a -->\n", "has no end", 2),
            ("<!-- standstill a -->\n<!-- standstill b -->\n<!-- /standstill -->\n", "has no end", 1),
            ("- <!-- standstill a -->\n- <!-- /standstill -->\n", "has no end", 1),
            ("\n\n<!-- /standstill -->\n", "closes nothing", 3),
            ("See <!-- standstill a -->\n", "to itself", 1),
            ("<!-- standstill a --><!-- /standstill -->\n", "to itself", 1),
            ("<details>\n<!-- standstill a -->\n<!-- /standstill -->\n", "to itself", 2),
        ] {
            let fault = find(page).unwrap_err();
            assert!(fault.message.contains(message), "{page}: {fault}");
            assert_eq!(fault.place.unwrap().line, Some(line), "{page}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn every_byte_outside_a_block_stays(
            before in "[^<`~]{0,40}",
            after in "[^<]{0,40}",
            (first, indent) in prop::sample::select(vec![("", ""), ("> ", "> "), ("1. ", "   "), ("> - ", ">   ")]),
            newline in prop::sample::select(vec!["\n", "\r\n", "\r"]),
            output in soup(),
        ) {
            let head = format!("{before}{newline}{newline}# Title{newline}{first}<!-- standstill a --> {newline}");
            let tail = format!("{indent}<!-- /standstill -->{newline}{after}");
            let page = format!("{head}{indent}old{newline}{tail}");
            let contents = fence("text", &output);

            let new = splice(&page, [(&find(&page).unwrap()[0], contents.clone())]);
            prop_assert!(new.starts_with(&head) && new.ends_with(&tail));
            let found = find(&new).unwrap();
            prop_assert_eq!(found.len(), 1);
            prop_assert_eq!(&found[0].contents(&new), &contents);
            prop_assert_eq!(splice(&new, [(&found[0], contents)]), new);
        }

        #[test]
        fn any_page_is_refused_or_keeps_its_markers(lines in prop::collection::vec(soup(), 0..4), inside in soup()) {
            let page = format!("{}\n<!-- standstill a -->\n{inside}\n<!-- /standstill -->", lines.join("\n"));
            if let Ok(found) = find(&page) {
                let emptied = splice(&page, found.iter().map(|block| (block, String::new())));
                prop_assert_eq!(find(&emptied).unwrap().len(), found.len());
            }
        }
    }
}
