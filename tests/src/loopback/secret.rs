//! Made-up credentials, built at run time so that the source holds none.

use std::iter::repeat_with;

pub(super) fn random_secret(length: usize) -> String {
    repeat_with(fastrand::alphanumeric).take(length).collect()
}
