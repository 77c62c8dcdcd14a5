//! The part of an output that a block keeps.

use regex::Regex;

use crate::error::Fault;

#[derive(Debug, Clone)]
pub struct Excerpt {
    /// Keys at the left margin, each with what is indented below it.
    sections: Vec<String>,
    pattern: Option<Regex>,
}

impl Excerpt {
    pub fn new(sections: Vec<String>, pattern: Option<&str>) -> Result<Self, Fault> {
        let pattern = pattern.map(Regex::new).transpose();
        let pattern = pattern.map_err(|error| Fault::new(format!("`pattern` is not valid: {error}")))?;
        Ok(Self { sections: sections.iter().map(|name| format!("{}:", name.trim_end_matches(':'))).collect(), pattern })
    }

    /// Finding nothing is a failure: the page would no longer show what its text speaks of.
    pub fn of(&self, output: &str) -> Result<String, String> {
        let mut lines: Vec<_> = output.lines().collect();
        if let Some(name) = self.sections.iter().find(|name| !lines.iter().any(|line| line.starts_with(*name))) {
            return Err(format!("the output has no section `{}`", name.trim_end_matches(':')));
        }
        let mut is_inside = false;
        lines.retain(|line| {
            if !line.starts_with([' ', '-']) {
                is_inside = self.sections.iter().any(|name| line.starts_with(name));
            }
            is_inside || self.sections.is_empty()
        });
        if let Some(pattern) = &self.pattern {
            lines.retain(|line| pattern.is_match(line));
            if lines.is_empty() {
                return Err(format!("no line of the output matches `{pattern}`"));
            }
        }
        Ok(lines.into_iter().flat_map(|line| [line, "\n"]).collect())
    }
}
