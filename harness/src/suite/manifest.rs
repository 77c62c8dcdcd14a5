//! Plain Kubernetes manifests, read as kubectl reads them.

use kube::ResourceExt;
use kube::api::DynamicObject;
use serde::Deserialize;
use serde_json::Value;

use crate::cluster::kinds::Kind;
use crate::error::{Fault, Place};
use crate::text::Text;
use crate::yaml::{self, MAX_OBJECTS};

/// The annotation in which `kubectl apply` keeps a copy of the manifest.
pub const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

#[derive(Debug, Clone)]
pub struct Manifest {
    pub text: Text,
    pub documents: Vec<Document>,
}

/// One object, and where it is written.
#[derive(Debug, Clone)]
pub struct Document {
    pub object: DynamicObject,
    pub place: Place,
}

impl Manifest {
    pub fn parse(text: Text) -> Result<Self, Fault> {
        match Self::parse_part(text)? {
            Self { text, documents } if documents.is_empty() => {
                Err(Fault::new("the manifest holds no objects").at(Place::file(text.name)))
            }
            manifest => Ok(manifest),
        }
    }

    /// Parses one file of several, which may be empty.
    pub fn parse_part(text: Text) -> Result<Self, Fault> {
        let mut manifest = Self { text, documents: Vec::new() };
        let values = values(&manifest.text)?;
        let has_lists = values.iter().any(|(_, value)| value["items"].is_array());
        let mut item_lines = if has_lists { yaml::item_lines(&manifest.text) } else { Default::default() };
        for (line, value) in values {
            manifest.collect(value, line, &item_lines.remove(&line).unwrap_or_default())?;
        }
        Ok(manifest)
    }

    fn collect(&mut self, mut value: Value, line: u64, item_lines: &[u64]) -> Result<(), Fault> {
        let place = &Place::line(&self.text.name, line);
        let fault = |message: String, path: &str| Fault::new(message).at(self.text.locate(place, path));
        if value.is_null() {
            return Ok(());
        }
        if !value.is_object() {
            return Err(fault("a document must be an object with `apiVersion` and `kind`".into(), ""));
        }
        for key in ["apiVersion", "kind"] {
            if value[key].as_str().is_none_or(str::is_empty) {
                return Err(fault(format!("`{key}` is not set"), ""));
            }
        }
        if let Some(kind) = value["kind"].as_str().and_then(|kind| kind.strip_suffix("List")).map(str::to_owned)
            && let Some(items) = value.get_mut("items")
        {
            let items = items.as_array_mut().map_or_default(std::mem::take);
            for (index, mut item) in items.into_iter().enumerate() {
                // In the API's own lists, such as a PodList, only the list states the type.
                if item.is_object() && item["kind"].is_null() {
                    (item["kind"], item["apiVersion"]) = (kind.as_str().into(), value["apiVersion"].clone());
                }
                self.collect(item, item_lines.get(index).copied().unwrap_or(line), &[])?;
            }
            return Ok(());
        }
        check_metadata(&mut value["metadata"], fault)?;
        // The error is not quoted, since it quotes the value.
        let object =
            DynamicObject::deserialize(value).map_err(|_| fault("`metadata` is malformed".into(), "metadata"))?;
        if object.metadata.name.is_none() && object.metadata.generate_name.is_none() {
            return Err(fault("`metadata.name` is not set".into(), ""));
        }
        if self.documents.len() == MAX_OBJECTS {
            return Err(too_many(place.clone()));
        }
        self.documents.push(Document { object, place: place.clone() });
        Ok(())
    }

    /// Parses a manifest that is a part of standstill itself.
    pub fn asset(body: &str) -> Self {
        Self::parse(Text { name: "standstill's own manifest".into(), body: body.into() }).expect("assets are valid")
    }
}

impl Document {
    pub fn kind(&self) -> &str {
        self.object.types.as_ref().map_or("", |types| &types.kind)
    }

    pub fn api_version(&self) -> &str {
        self.object.types.as_ref().map_or("", |types| &types.api_version)
    }

    /// As records name it, such as `pvc/data`.
    pub fn subject(&self) -> String {
        format!("{}/{}", Kind::word_for(self.kind()), self.object.name_any())
    }

    /// Whether this class has the name of the one that every cluster starts with, or is another default.
    pub fn displaces_default_class(&self) -> bool {
        let is_default = |(key, value): (&String, &String)| key.ends_with("/is-default-class") && value == "true";
        self.object.name_any() == "standard" || self.object.annotations().iter().any(is_default)
    }

    pub fn namespace_or<'a>(&'a self, default: &'a str) -> &'a str {
        self.object.metadata.namespace.as_deref().filter(|own| !own.is_empty()).unwrap_or(default)
    }
}

/// The top-level values, each with its first line. JSON objects may follow each other with no `---`.
fn values(text: &Text) -> Result<Vec<(u64, Value)>, Fault> {
    let mut stream = serde_json::Deserializer::from_str(&text.body).into_iter::<Value>();
    let (mut values, mut line, mut offset) = (Vec::new(), 1, 0);
    while let Some(next) = stream.next() {
        match next {
            Ok(value) if value.is_object() => {
                let source = &text.body[offset..stream.byte_offset()];
                let lines = |text: &str| text.matches('\n').count() as u64;
                values.push((line + lines(source) - lines(source.trim_start()), value));
                (line, offset) = (line + lines(source), stream.byte_offset());
            }
            // YAML may start with a JSON object, but never with two.
            Err(error) if values.len() > 1 => {
                return Err(Fault::new(error.to_string()).at(Place::line(&text.name, error.line() as u64)));
            }
            _ => {
                let documents = yaml::parse_as_kubectl(text)?;
                return Ok(documents.into_iter().map(|found| (found.referenced.line(), found.value)).collect());
            }
        }
    }
    Ok(values)
}

pub fn too_many(place: Place) -> Fault {
    Fault::new(format!("there are more objects than the limit of {MAX_OBJECTS}")).at(place)
}

/// The API server never sees these mistakes, since `ObjectMeta` drops the keys that it does not know.
fn check_metadata(metadata: &mut Value, fault: impl Fn(String, &str) -> Fault) -> Result<(), Fault> {
    const KEYS: [&str; 15] = [
        "annotations",
        "creationTimestamp",
        "deletionGracePeriodSeconds",
        "deletionTimestamp",
        "finalizers",
        "generateName",
        "generation",
        "labels",
        "managedFields",
        "name",
        "namespace",
        "ownerReferences",
        "resourceVersion",
        "selfLink",
        "uid",
    ];
    let not_text = |path: String| fault(format!("`{path}` is not a string"), &path).help("put the value in quotes");
    for (key, value) in metadata.as_object_mut().into_iter().flatten() {
        match (key.as_str(), value) {
            ("labels" | "annotations", Value::Object(entries)) => {
                for (name, value) in entries {
                    match value {
                        Value::String(_) => {}
                        // What a template leaves of an unset value.
                        Value::Null => *value = "".into(),
                        _ => return Err(not_text(format!("metadata.{key}.{name}"))),
                    }
                }
            }
            ("name" | "namespace", Value::Bool(_) | Value::Number(_)) => {
                return Err(not_text(format!("metadata.{key}")));
            }
            (known, _) if KEYS.contains(&known) => {}
            _ => {
                let path = format!("metadata.{key}");
                return Err(fault(format!("unknown field `{path}`"), &path).suggest(key, KEYS));
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;

    const CLEAN: &str = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: grüße\nspec: {mode: 256, a: {tty: true}}\n";

    fn read(bytes: &[u8]) -> Result<Vec<Value>, Fault> {
        let manifest = Manifest::parse(Text::read("input".into(), bytes)?)?;
        Ok(manifest.documents.iter().map(|document| json!(document.object)).collect())
    }

    #[test]
    fn every_way_of_saving_gives_the_same_objects() {
        let pod = read(CLEAN.as_bytes()).unwrap().remove(0);
        let bare = json!({"metadata": pod["metadata"], "spec": pod["spec"]});
        let yaml = [
            CLEAN.replace('\n', "\r\n"),
            CLEAN.replace('\n', "  \n"),
            CLEAN.trim_end().into(),
            CLEAN.replace("256", "0400"),
            CLEAN.replace("256", "0o400"),
            CLEAN.replace("true", "yes"),
            CLEAN.replace("mode:", "mode: 1, mode:"),
            CLEAN.replace("{tty: true}", "{<<: {tty: false}, tty: true}"),
            format!("---\n# Source: off.yaml\n---\n{CLEAN}---\n"),
        ];
        let twice = yaml.iter().map(|one| format!("{one}\n---\n{one}")).chain([
            format!("\u{feff}{CLEAN}---\n{CLEAN}"),
            format!("{pod:#}{pod}"),
            json!({"apiVersion": "v1", "kind": "List", "items": [pod, pod]}).to_string(),
            json!({"apiVersion": "v1", "kind": "PodList", "items": [bare, bare]}).to_string(),
        ]);
        let expected = Ok(vec![pod.clone(), pod.clone()]);
        for form in twice {
            let utf16 = "\u{feff}".encode_utf16().chain(form.trim_start_matches('\u{feff}').encode_utf16());
            assert_eq!(read(form.as_bytes()), expected, "{form}");
            assert_eq!(read(&utf16.flat_map(u16::to_le_bytes).collect::<Vec<_>>()), expected, "{form}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_damaged_manifest_is_read_or_refused_with_a_place(
            damage in prop::collection::vec((0..CLEAN.len(), prop::sample::select(b"{}[]&*!|>:-#'\"\t\n 0\0\xff".as_slice())), 1..6),
        ) {
            let mut bytes = CLEAN.as_bytes().to_vec();
            damage.into_iter().for_each(|(index, byte)| bytes[index] = byte);
            prop_assert!(read(&bytes).map_or_else(|fault| fault.place.is_some(), |objects| !objects.is_empty()));
        }
    }
}
