//! What a text shows of an object's state, apart from its messages.

use crate::record::Observation;

const STATUSES: [&str; 3] = ["True", "False", "Unknown"];
/// Whose state a reason such as `NodeNotReady` reports. `ContainersNotReady` is about something else.
const REPORTERS: [&str; 2] = ["Node", "Kubelet"];

/// A text, and its words with their capitals, which is how reasons and conditions are told from prose.
pub struct Shown<'a> {
    text: &'a str,
    tokens: Vec<&'a str>,
}

impl<'a> Shown<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, tokens: text.split(|c: char| !c.is_alphanumeric()).filter(|token| !token.is_empty()).collect() }
    }

    /// The part of `seen` that the text shows too, in words for a user.
    pub fn state_of(&self, seen: &Observation) -> Option<String> {
        let text = self.text;
        let waiting = seen.waiting.iter().flat_map(|reasons| reasons.split('/')).find(|reason| text.contains(reason));
        let reason = seen.messages().into_iter().map(|message| message.reason).find(|reason| *reason == text.trim());
        let is_held = seen.deleting && (text.contains("Terminating") || text.contains("deletionTimestamp"));
        let finalizer = seen.finalizers.iter().find(|finalizer| is_held && text.contains(*finalizer));
        let named = waiting.or(reason).filter(|word| !word.is_empty()).map(str::to_owned);
        named
            .or_else(|| finalizer.map(|finalizer| format!("Terminating, held by {finalizer}")))
            .or_else(|| seen.taints.iter().find_map(|taint| self.taint_or_its_condition(taint)))
    }

    /// Whether the text has `reason`, and not as a word that any sentence may start with.
    pub fn has_reason(&self, reason: &str) -> bool {
        is_compound(reason) && self.tokens.contains(&reason)
    }

    /// Kubernetes names a node's taint after the condition that brings it.
    fn taint_or_its_condition(&self, taint: &str) -> Option<String> {
        let key = taint.split(['=', ':']).next()?;
        let (_, name) = key.split_once("kubernetes.io/")?;
        // Healthy pods list the same keys as tolerations.
        if self.text.contains(key) && !self.text.to_lowercase().contains("toleration") {
            return Some(taint.to_owned());
        }
        let condition = name.replace('-', "");
        (0..self.tokens.len()).find(|&at| self.affirms(at, &condition)).map(|_| taint.to_owned())
    }

    fn affirms(&self, at: usize, condition: &str) -> bool {
        let token = self.tokens[at];
        let bare = REPORTERS.iter().find_map(|reporter| token.strip_prefix(reporter)).unwrap_or(token);
        let bare = bare.trim_prefix("Has");
        let is_type = bare == token;
        is_compound(bare)
            && bare.eq_ignore_ascii_case(condition)
            && (!is_type || self.status_of(at).is_none_or(|status| status == "True"))
    }

    fn has_sorted_keys(&self) -> bool {
        let first = |key: &str| self.tokens.iter().position(|token| token.eq_ignore_ascii_case(key));
        self.tokens.iter().position(|token| STATUSES.contains(token)) < first("type")
    }

    /// A table has the status after the type. YAML sorts its keys, and so has it before.
    fn status_of(&self, at: usize) -> Option<&str> {
        let after = self.tokens[at + 1..].iter().find(|token| !token.eq_ignore_ascii_case("status"));
        let before = match &self.tokens[..at] {
            [.., status, key] if key.eq_ignore_ascii_case("type") => Some(status),
            _ => None,
        };
        before
            .filter(|_| self.has_sorted_keys())
            .into_iter()
            .chain(after)
            .copied()
            .find(|token| STATUSES.contains(token))
    }
}

fn is_compound(word: &str) -> bool {
    word.chars().filter(char::is_ascii_uppercase).count() > 1
}
