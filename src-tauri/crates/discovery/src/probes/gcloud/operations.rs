//! What one permission does, and in which service.

use crate::probes::verbs;
use crate::probes::verbs::Effect;

/// These only serve reading, though their verbs do not say so.
const QUIET_READS: &[&str] = &[
    "bigquery.jobs.create",
    "bigquery.readsessions.",
    "bigquery.tables.createSnapshot",
    "bigquery.tables.replicateData",
    "bigtable.tables.generateConsistencyToken",
    "cloudaicompanion.topics.create",
    "cloudasset.assets.",
    "cloudsql.instances.createBackupDrBackup",
    "cloudtrace.tasks.create",
    "compute.advice.capacity",
    "container.clusters.connect",
    "container.selfSubject",
    "container.tokenReviews.create",
    "eventarc.messageBuses.use",
    "eventarc.multiProjectSources.collectGoogleApiEvents",
    "financialservices.v1models.copyFrom",
    "geminicloudassist.investigations.create",
    "gkemulticloud.attachedClusters.generateInstallManifest",
    "logging.fields.access",
    "logging.queries.usePrivate",
    "logging.views.access",
    "observability.views.access",
    "pubsub.schemas.attach",
    "secretmanager.versions.access",
    "serviceusage.services.use",
    "serviceusage.values.test",
    "spanner.databases.useDataBoost",
    "spanner.sessions.",
];
/// Records that readers keep, such as their client's metrics. They make none of them a writer.
const HOUSEKEEPING: &[&str] = &[
    "chronicle.preferenceSets.",
    "chronicle.savedColumnSets.",
    "chronicle.searchQueries.",
    "dataform.compilationResults.",
    "discoveryengine.notebooks.removeSelf",
    "earthengine.computations.",
    "monitoring.timeSeries.",
];
/// With one of these, a login can do whatever some service account can.
const IMPERSONATES: &[&str] = &[
    "iam.serviceAccounts.getAccessToken",
    "iam.serviceAccounts.getOpenIdToken",
    "iam.serviceAccounts.implicitDelegation",
    "iam.serviceAccounts.signBlob",
    "iam.serviceAccounts.signJwt",
];
/// Any other service goes by its id.
const SERVICE_NAMES: &[(&str, &str)] = &[
    ("artifactregistry", "Artifact Registry"),
    ("bigquery", "BigQuery"),
    ("cloudkms", "Cloud KMS"),
    ("cloudsql", "Cloud SQL"),
    ("compute", "Compute Engine"),
    ("container", "Kubernetes Engine"),
    ("firebaseauth", "Firebase Authentication"),
    ("iam", "IAM"),
    ("logging", "Logging"),
    ("monitoring", "Monitoring"),
    ("pubsub", "Pub/Sub"),
    ("resourcemanager", "Resource Manager"),
    ("run", "Cloud Run"),
    ("secretmanager", "Secret Manager"),
    ("storage", "Cloud Storage"),
];

pub(super) fn verb(permission: &str) -> &str {
    permission.rsplit('.').next().unwrap_or_default()
}

pub(super) fn service(permission: &str) -> &str {
    if IMPERSONATES.contains(&permission) {
        return "whatever its service accounts reach";
    }
    let id = permission.split('.').next().unwrap_or_default();
    SERVICE_NAMES.iter().find(|(known, _)| *known == id).map_or(id, |(_, name)| name)
}

pub(super) fn effect(permission: &str) -> Effect {
    if QUIET_READS.iter().any(|start| permission.starts_with(start)) {
        return Effect::Read;
    }
    let is_housekeeping = HOUSEKEEPING.iter().any(|start| permission.starts_with(start));
    let most = if is_housekeeping { Effect::Unrated } else { Effect::Change };
    verbs::effect(verb(permission)).min(most)
}
