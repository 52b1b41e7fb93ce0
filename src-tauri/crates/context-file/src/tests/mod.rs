mod doubts;
mod never;
mod reading;

use jiff::civil::date;
use remit_test_support::{FORMAT_1, TYPED, ways_of_typing};

use super::*;
