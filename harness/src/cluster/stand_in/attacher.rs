//! The controller side of a CSI driver that has no disks: it confirms each attachment that it is asked for.

use k8s_openapi::api::storage::v1::VolumeAttachment;
use kube::api::{Patch, PatchParams};
use kube::{Api, Client, ResourceExt};
use serde_json::json;

use super::{Handled, unless_refused};
use crate::cluster::watch::Watch;
use crate::error::Result;

const DRIVER: &str = "disk.standstill.example";

pub async fn run(client: Client) -> Result<()> {
    let api = Api::<VolumeAttachment>::all(client);
    let mut attachments = Watch::all(api.clone()).await?;
    let attached = Patch::Merge(json!({"status": {"attached": true}}));
    let mut handled = Handled::default();
    loop {
        for attachment in attachments.iter() {
            let is_attached = attachment.status.as_ref().is_some_and(|status| status.attached);
            if attachment.spec.attacher == DRIVER && !is_attached && !handled.has(attachment) {
                handled.add(attachment);
                unless_refused(api.patch_status(&attachment.name_any(), &PatchParams::default(), &attached).await)?;
            }
        }
        attachments.next().await?;
    }
}
