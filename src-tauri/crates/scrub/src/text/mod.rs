//! What every rule needs to know of characters and words.

mod characters;
mod keywords;
mod nearby;
mod randomness;
mod unescaped;
pub(crate) mod vocabulary;
mod words;

pub(crate) use characters::*;
pub(crate) use keywords::*;
pub(crate) use nearby::*;
pub(crate) use randomness::*;
pub(crate) use unescaped::*;
pub(crate) use words::*;
