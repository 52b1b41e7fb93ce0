//! The kinds of MCP server that reach an environment, and how each names it.

use remit_model::is_one_of;

use super::server::Server;

pub(super) enum Reach {
    /// The same as a CLI's. Its target is that of this read, with these flags filled in from the
    /// call's input or the server's settings.
    Cli {
        read: &'static str,
        flags: &'static [(&'static str, &'static str)],
    },
    Dataverse,
    GitHub,
    Database,
    /// A hosting service, whose calls name a target that is an id to nobody else.
    Hosting,
    /// Only the ids that it is handed say where.
    Unknown,
}

const PROJECT: (&str, &str) = ("--project", "project|project_id|projectid|*_project|*_project_id");

/// By the words of the server's name, command and address. The first that fits wins.
static KINDS: &[(&str, Reach)] = &[
    ("sqlite|duckdb|devops|ado|playwright|filesystem|docs|documentation|learn", Reach::Unknown),
    ("dataverse|dynamics|powerapps", Reach::Dataverse),
    ("github|githubcopilot", Reach::GitHub),
    ("firebase", Reach::Cli { read: "firebase apps:list", flags: &[PROJECT] }),
    (
        "bigquery|gcloud|gcp|firestore",
        Reach::Cli { read: "gcloud services list", flags: &[PROJECT] },
    ),
    (
        "postgres*|pg|mysql*|mariadb|mssql*|sql*|mongo*|redis*|dbhub|neon|supabase|planetscale|snowflake|clickhouse|database|db",
        Reach::Database,
    ),
    (
        "kubernetes|k8s|kubectl|helm",
        Reach::Cli { read: "kubectl get pods", flags: &[("--context", "context|k8s_context")] },
    ),
    (
        "azure|azmcp",
        Reach::Cli {
            read: "az group list",
            flags: &[("--subscription", "subscription|*subscription_id|subscriptionid")],
        },
    ),
    (
        "aws|awslabs",
        Reach::Cli {
            read: "aws sts get-caller-identity",
            flags: &[("--profile", "profile|*profile_name")],
        },
    ),
    ("heroku", Reach::Cli { read: "heroku ps", flags: &[("--app", "app|app_name")] }),
    (
        "vercel|netlify|cloudflare|flyctl|railway|render|digitalocean|terraform|pulumi",
        Reach::Hosting,
    ),
];

pub(super) fn of(server: &Server) -> &'static Reach {
    let fits = |(names, _): &&(&str, Reach)| server.words.iter().any(|it| is_one_of(names, it));
    KINDS.iter().find(fits).map_or(&Reach::Unknown, |(_, reach)| reach)
}
