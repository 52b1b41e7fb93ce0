//! What SQL text would do, and where a connection string leads. Both are for any database, since
//! a caller seldom knows which one it is. No I/O.

mod connection;
mod statement;
mod tokens;

pub(crate) use connection::host;
pub(crate) use statement::actions;
