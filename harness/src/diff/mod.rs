//! What an upgrade changes, from two versions' goldens.
