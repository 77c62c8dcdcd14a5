//! JSON for other programs.

use serde::Serialize;

/// JSON may hold DEL and the C1 controls as they are, but a terminal that shows it would obey them.
pub fn to_string(value: &impl Serialize) -> String {
    let json = serde_json::to_string_pretty(value).expect("plain data always serialises");
    let escape = |c: char| if c.is_control() && c != '\n' { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    json.chars().map(escape).chain(["\n".into()]).collect()
}
