//! Plain Kubernetes manifests, read as kubectl reads them.

use kube::api::DynamicObject;
use serde::Deserialize;
use serde_json::Value;

use crate::error::{Fault, Place};
use crate::text::Text;
use crate::yaml::{self, MAX_OBJECTS};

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
        let mut documents = Vec::new();
        for (line, value) in values(&text)? {
            collect(value, &Place::line(&text.name, line), &mut documents)?;
        }
        match documents.len() {
            0 => Err(Fault::new("the manifest holds no objects").at(Place::file(text.name))),
            count if count > MAX_OBJECTS => {
                let message = format!("the manifest holds {count} objects, and the limit is {MAX_OBJECTS}");
                Err(Fault::new(message).at(Place::file(text.name)))
            }
            _ => Ok(Self { text, documents }),
        }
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

fn collect(mut value: Value, place: &Place, documents: &mut Vec<Document>) -> Result<(), Fault> {
    let fault = |message: String| Fault::new(message).at(place.clone());
    if value.is_null() {
        return Ok(());
    }
    if !value.is_object() {
        return Err(fault("a document must be an object with `apiVersion` and `kind`".into()));
    }
    for key in ["apiVersion", "kind"] {
        if value[key].as_str().is_none_or(str::is_empty) {
            return Err(fault(format!("`{key}` is not set")));
        }
    }
    if value["kind"].as_str().is_some_and(|kind| kind.ends_with("List"))
        && let Some(items) = value.get_mut("items")
    {
        let items = items.as_array_mut().map(std::mem::take).unwrap_or_default();
        return items.into_iter().try_for_each(|item| collect(item, place, documents));
    }
    let object = DynamicObject::deserialize(value).map_err(|error| {
        fault(format!("`metadata` is malformed: {error}"))
            .help("names, labels and annotations are strings: quote the value")
    })?;
    if object.metadata.name.is_none() && object.metadata.generate_name.is_none() {
        return Err(fault("`metadata.name` is not set".into()));
    }
    documents.push(Document { object, place: place.clone() });
    Ok(())
}
