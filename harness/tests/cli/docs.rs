//! `docs`
