//! From a message that someone has seen to the scenarios that print it.
