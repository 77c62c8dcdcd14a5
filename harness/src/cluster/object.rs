//! An object of any kind, for the code that cannot know kinds in advance.

use std::borrow::Cow;

use kube::api::{ApiResource, ObjectMeta};
use kube::core::DynamicResourceScope;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

/// Unlike kube's `DynamicObject`, it keeps the JSON whole, so that a path can reach any field.
#[derive(Debug, Clone)]
pub struct Object {
    pub metadata: ObjectMeta,
    pub json: Value,
}

impl Object {
    /// The object as its own type. Of another kind, it comes out empty.
    pub fn to<K: DeserializeOwned + Default>(&self) -> K {
        K::deserialize(&self.json).unwrap_or_default()
    }
}

impl<'de> Deserialize<'de> for Object {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let json = Value::deserialize(input)?;
        Ok(Self { metadata: ObjectMeta::deserialize(&json["metadata"]).map_err(serde::de::Error::custom)?, json })
    }
}

impl serde::Serialize for Object {
    fn serialize<S: serde::Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        self.json.serialize(output)
    }
}

impl kube::Resource for Object {
    type DynamicType = ApiResource;
    type Scope = DynamicResourceScope;

    fn kind(resource: &ApiResource) -> Cow<'_, str> {
        resource.kind.as_str().into()
    }

    fn group(resource: &ApiResource) -> Cow<'_, str> {
        resource.group.as_str().into()
    }

    fn version(resource: &ApiResource) -> Cow<'_, str> {
        resource.version.as_str().into()
    }

    fn plural(resource: &ApiResource) -> Cow<'_, str> {
        resource.plural.as_str().into()
    }

    fn meta(&self) -> &ObjectMeta {
        &self.metadata
    }

    fn meta_mut(&mut self) -> &mut ObjectMeta {
        &mut self.metadata
    }
}

/// Turns "not found" into `None`.
pub fn unless_gone<T>(result: kube::Result<T>) -> kube::Result<Option<T>> {
    match result {
        Err(kube::Error::Api(status)) if status.code == 404 => Ok(None),
        other => other.map(Some),
    }
}

/// Turns "already exists" into `None`.
pub fn unless_there<T>(result: kube::Result<T>) -> kube::Result<Option<T>> {
    match result {
        Err(kube::Error::Api(status)) if status.is_already_exists() => Ok(None),
        other => other.map(Some),
    }
}

/// Builds a typed object from a literal, which reads better than nested options.
pub fn typed<K: DeserializeOwned>(literal: Value) -> K {
    serde_json::from_value(literal).expect("the literal has the type's shape")
}
