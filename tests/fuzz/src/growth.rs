//! Repeats a piece of the input, to find work that grows faster than the text, or a stack that does.

use std::time::{Duration, Instant};

use fastrand::Rng;

/// A long text costs as much as hundreds of short ones.
const ONE_IN: u32 = 512;
const SHORT: usize = 16 * 1024;
/// Linear work takes 8 times as long, and quadratic work 64 times.
const WORST_RATIO: u32 = 28;
/// Anything quicker is noise.
const WORTH_COMPARING: Duration = Duration::from_millis(250);

pub(crate) fn check_now_and_then(text: &str, rng: &mut Rng, work: fn(&str)) {
    if text.is_empty() || rng.u32(..ONE_IN) > 0 {
        return;
    }
    let start = text.floor_char_boundary(rng.usize(..text.len()));
    let longest = [3, 16, 200][rng.usize(..3)];
    let end = text.ceil_char_boundary(start + rng.usize(1..=longest));
    let (before, piece, after) = (&text[..start], &text[start..end], &text[end..]);
    // An even number, so that a quote is open at the end of both texts or of neither.
    let repeats = (SHORT / piece.len()).next_multiple_of(2);
    let time = |factor: usize| {
        let text = [before, &piece.repeat(factor * repeats), after].concat();
        let started = Instant::now();
        work(&text);
        started.elapsed()
    };
    // A busy computer can slow one try, but hardly all.
    let is_too_slow = |_| {
        let long = time(8);
        long > WORTH_COMPARING && long > WORST_RATIO * time(1)
    };
    assert!(!(0..4).all(is_too_slow), "the cost is not linear in {piece:?}, at byte {start}");
}
