//! Keeps the marked blocks of Markdown files true to a suite and to what its clusters say.
//!
//! A page's markers become requests. Some are answered from the suite's files and the rest by a visit
//! to a cluster. The answers are then spliced into the page.

mod caption;
mod events;
mod excerpt;
mod markdown;
mod marker;
pub mod page;
mod placeholders;
mod query;
mod quote;
mod steady;
mod table;
pub mod visit;
mod wording;

use self::caption::Caption;

/// What is to become of a block.
#[derive(Debug, Clone)]
pub enum Answer {
    Fresh {
        /// Markdown, ending in a newline.
        body: String,
        caption: Option<Caption>,
    },
    /// This version or backend cannot run the block, for the reason given.
    Left(String),
    Failed(String),
}
