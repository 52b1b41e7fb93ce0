use std::fmt;

/// A kind of thing with an optional name: "service principal `fab-deploy`", or "user account".
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Named {
    pub kind: String,
    pub name: Option<String>,
}

impl Named {
    pub fn new(kind: &str, name: &str) -> Self {
        Self { kind: kind.to_owned(), name: Some(crate::plain(name)) }
    }

    pub fn unnamed(kind: &str) -> Self {
        Self { kind: kind.to_owned(), name: None }
    }

    /// However it was typed: ``tenant `ABC` `` and `Tenant abc` are the same.
    pub fn same_as(&self, other: &Self) -> bool {
        self.to_string().eq_ignore_ascii_case(&other.to_string())
    }
}

impl fmt::Display for Named {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => write!(out, "{} {name}", self.kind),
            None => out.write_str(&self.kind),
        }
    }
}
