//! One page with no scripts and no outside assets.

use minijinja::value::Serde;
use minijinja::{Environment, Value};
use serde::Serialize;

use super::grid::Grid;
use super::{Run, Tally};
use crate::suite::goldens::Goldens;
use crate::text::printable;

#[derive(Serialize)]
struct Page<'a> {
    style: &'static str,
    backend: Option<&'a str>,
    tally: Tally,
    seconds: u64,
    trouble: Option<String>,
    #[serde(flatten)]
    grid: Grid<'a>,
}

/// `flags` are those that a rerun needs again.
pub fn render(run: &Run, goldens: Option<&Goldens>, flags: &str) -> String {
    let page = Page {
        style: include_str!("../../assets/report/page.css"),
        backend: run.backend.as_deref(),
        tally: run.tally(),
        seconds: run.elapsed.as_secs(),
        trouble: run.trouble(),
        grid: Grid::new(run, goldens, flags),
    };
    // The ending of the name is what turns escaping on.
    let (name, template) = ("page.html", include_str!("../../assets/report/page.html"));
    let html = Environment::new().render_named_str(name, template, Value::from(Serde(&page)));
    printable(&html.expect("the compiled-in template is valid")).into_owned()
}
