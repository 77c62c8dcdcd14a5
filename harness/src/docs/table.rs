//! kubectl's tables, taken apart so that cells can change, and aligned again as kubectl aligns them.

use std::sync::LazyLock;

use regex::Regex;

use crate::text::pattern;

/// The two ways in which kubectl lays a table out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Get,
    /// The events of `describe`, which are indented and have their headings underlined.
    Describe,
}

#[derive(Debug, Clone)]
pub struct Table {
    style: Style,
    headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// `None` unless `text` starts with a line of headings.
    pub fn parse(text: &str, style: Style) -> Option<Self> {
        static GET: LazyLock<Regex> = LazyLock::new(|| pattern("^[A-Z][A-Z0-9 ()_/%.-]*$"));
        static HEADING: LazyLock<Regex> = LazyLock::new(|| pattern(r"\S+(?: \S+)*"));
        let mut lines = text.lines();
        let first = lines.next().filter(|first| match style {
            Style::Get => GET.is_match(first),
            Style::Describe => first.split_whitespace().eq(["Type", "Reason", "Age", "From", "Message"]),
        })?;
        let starts: Vec<_> = HEADING.find_iter(first).map(|heading| heading.start()).collect();
        let cells = |line: &str| {
            let ends = starts.iter().skip(1).copied().chain([usize::MAX]);
            let cell = |(start, end): (&usize, usize)| line.chars().take(end).skip(*start).collect::<String>();
            starts.iter().zip(ends).map(cell).map(|cell| cell.trim_end().to_owned()).collect()
        };
        let rows: Vec<_> = lines.skip(usize::from(style == Style::Describe)).collect();
        // A log line in capitals is no table, and cutting what follows into columns would break its words.
        let is_aligned =
            |row: &&str| starts.iter().skip(1).all(|start| row.chars().nth(start - 1).is_none_or(|c| c == ' '));
        let table = Self { style, headings: cells(first), rows: rows.iter().map(|row| cells(row)).collect() };
        (table.column("Reason").is_some() || rows.iter().all(is_aligned)).then_some(table)
    }

    pub fn column(&self, heading: &str) -> Option<usize> {
        self.headings.iter().position(|known| known.eq_ignore_ascii_case(heading))
    }

    pub fn render(&self) -> String {
        let (indent, gap, narrowest) = if self.style == Style::Get { ("", 3, 6) } else { ("  ", 2, 0) };
        // kubectl draws four dashes under `Age`.
        let dashes: Vec<_> = self.headings.iter().map(|heading| "-".repeat(heading.len().max(4))).collect();
        let underline = (self.style == Style::Describe).then_some(&dashes);
        let lines: Vec<_> = [&self.headings].into_iter().chain(underline).chain(&self.rows).collect();
        let width =
            |column: usize| lines.iter().map(|line| line[column].chars().count() + gap).fold(narrowest, usize::max);
        let widths: Vec<_> = (0..self.headings.len()).map(width).collect();
        let mut text = String::new();
        for cells in &lines {
            let mut line = indent.to_owned();
            for (cell, width) in cells.iter().zip(&widths) {
                let margin = format!("\n{}", " ".repeat(line.chars().count()));
                line += &cell.replace('\n', &margin);
                line += &" ".repeat(width - cell.chars().count());
            }
            text.extend([line.trim_end(), "\n"]);
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_untouched_table_comes_out_as_kubectl_wrote_it() {
        let get = "\
NAME   STATUS    VOLUME   ACCESS MODES   AGE
dätä   Pending                           3s
";
        let describe = "  Type    Reason         Age   From                         Message
  ----    ------         ----  ----                         -------
  Normal  FailedBinding  0s    persistentvolume-controller  no  volumes
";
        for (text, style) in [(get, Style::Get), (describe, Style::Describe)] {
            assert_eq!(Table::parse(text, style).unwrap().render(), text);
        }
    }

    #[test]
    fn capitals_alone_make_no_table() {
        assert!(Table::parse("FATAL  ERROR\nsomething broke\n", Style::Get).is_none());
    }
}
