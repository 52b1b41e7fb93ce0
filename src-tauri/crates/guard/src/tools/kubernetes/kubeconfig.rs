//! The names and server addresses in a kubeconfig. Its users, with their keys and tokens, are
//! passed over, and no error repeats any of its text.

use std::path::PathBuf;

use serde::Deserialize;

use crate::tools::target::{UNREADABLE, UnknownTarget};
use crate::tools::{ToolCall, files};

const MOST_FILES: usize = 32;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct File {
    current_context: Option<String>,
    contexts: Option<Vec<Item>>,
    clusters: Option<Vec<Item>>,
}

/// A context, which names its cluster, or a cluster, which names its server.
#[derive(Deserialize)]
struct Item {
    name: String,
    #[serde(alias = "context")]
    cluster: Option<Link>,
}

#[derive(Deserialize)]
struct Link {
    #[serde(alias = "cluster")]
    server: Option<String>,
}

/// Of several files, the first that gives a value wins.
#[derive(Default)]
pub(super) struct Kubeconfig(Vec<File>);

impl Kubeconfig {
    /// `flag` is the value of `--kubeconfig`.
    pub(super) fn paths(
        call: &ToolCall,
        flag: Option<&str>,
    ) -> Result<Vec<PathBuf>, UnknownTarget> {
        if let Some(file) = flag {
            return Ok(vec![call.path(file)?]);
        }
        let Some(list) = call.variable("KUBECONFIG")? else {
            return Ok(vec![call.home()?.join(".kube/config")]);
        };
        std::env::split_paths(&list).map(|file| call.path(&file.to_string_lossy())).collect()
    }

    pub(super) fn read(paths: &[PathBuf]) -> Result<Self, UnknownTarget> {
        if paths.len() > MOST_FILES {
            return Err(UNREADABLE);
        }
        let mut all = Vec::new();
        for path in paths.iter().filter(|path| !path.is_dir()) {
            if let Some(text) = files::text(path)?.filter(|text| !text.trim().is_empty()) {
                all.push(serde_saphyr::from_str(&text).map_err(|_| UNREADABLE)?);
            }
        }
        Ok(Self(all))
    }

    pub(super) fn current_context(&self) -> Option<&str> {
        self.0.iter().filter_map(|it| it.current_context.as_deref()).find(|it| !it.is_empty())
    }

    /// Each context's name, with its cluster's.
    pub(super) fn contexts(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().flat_map(|file| file.contexts.iter().flatten()).filter_map(Item::pair)
    }

    pub(super) fn cluster_of(&self, context: &str) -> Option<&str> {
        self.contexts().find(|(name, _)| *name == context).map(|(_, cluster)| cluster)
    }

    pub(super) fn server_of(&self, cluster: &str) -> Option<&str> {
        let clusters = self.0.iter().flat_map(|file| file.clusters.iter().flatten());
        clusters.filter_map(Item::pair).find(|(name, _)| *name == cluster).map(|(_, server)| server)
    }
}

impl Item {
    fn pair(&self) -> Option<(&str, &str)> {
        Some((&self.name, self.cluster.as_ref()?.server.as_deref()?))
    }
}
