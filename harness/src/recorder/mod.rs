//! What is stuck in manifests that have no scenario.
