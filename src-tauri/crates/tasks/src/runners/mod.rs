//! One reader for each file format.

pub(crate) mod just;
pub(crate) mod make;
pub(crate) mod nox;
pub(crate) mod npm;
pub(crate) mod pyproject;
pub(crate) mod taskfile;
pub(crate) mod tox;
