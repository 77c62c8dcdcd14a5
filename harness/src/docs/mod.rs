//! Markdown blocks that are rewritten with real output.
