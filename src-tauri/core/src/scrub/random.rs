//! Long runs that read like no name a person would choose.

use std::sync::LazyLock;

use regex::Regex;

use super::{Hit, Kind, pattern, shortly_before};

const SHORTEST: usize = 32;
/// A dot may stand inside a run too.
const RUN_CHARS: &str = r"A-Za-z0-9+/_~\-";

static RUN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!("[{RUN_CHARS}][{RUN_CHARS}.]{{{},}}[{RUN_CHARS}]=*", SHORTEST - 2))
});
static GUID: LazyLock<Regex> =
    LazyLock::new(|| pattern("[0-9A-Fa-f]{8}(?:-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}"));
/// A piece of a naming scheme: `weu`, `PRD`, `app01`, `001`.
static ABBREVIATION: LazyLock<Regex> =
    LazyLock::new(|| pattern("^(?:(?:[A-Z]?[a-z]{1,6}|[A-Z]{1,6})[0-9]{0,4}|[0-9]{1,14})$"));
static HUMP: LazyLock<Regex> = LazyLock::new(|| pattern("[A-Z]?[a-z]+|[A-Z]{2,}$"));
/// What may stand just before a hash or an id, including the bracket after an entry's name.
static ID_LABEL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?:(?i-u:sha-?[0-9]*|md5|hash|commits?|digest|checksum|thumbprint|fingerprint|revision|etag|tenant|subscriptions?|guid|uuid|(?:\b|_)id)|[a-z]Id|\*\* \()(?: is)?[^A-Za-z0-9\n]{0,8}$",
    )
});

/// The letters that commonly follow a, b, c and so on in English and in technical names.
const FOLLOWERS: [&str; 26] = [
    "bcdgiklmnprstuvxyz",
    "aeilorsuy",
    "acehiklortuy",
    "abdegimorsuy",
    "abcdefglmnpqrstvwxy",
    "aefilortu",
    "aehilnorsu",
    "aeiotu",
    "abcdefglmnoprstvz",
    "eo",
    "eisu",
    "adeilostuy",
    "abeimopsu",
    "acdefgiklnostuvy",
    "abcdfgiklmnoprstuvw",
    "aehiloprstu",
    "lu",
    "acdegikmnoprstuvy",
    "acehikmopqstuy",
    "acehilorstuwy",
    "abcdegilmnprst",
    "aeio",
    "aehinors",
    "ept",
    "emnops",
    "aeou",
];

pub(super) fn find(text: &str) -> impl Iterator<Item = Hit> {
    RUN.find_iter(text).filter_map(|run| {
        let mut at = run.start();
        // A path or a name can carry a secret as one of its parts.
        let mut long_parts = run.as_str().split(['/', '-', '_', '.']).filter_map(|part| {
            let start = at;
            at += part.len() + 1;
            (part.len() >= SHORTEST).then_some((start, part))
        });
        let is_hash = |start: usize, part: &str| {
            is_hex(part) && ID_LABEL.is_match(shortly_before(text, start))
        };
        let suspect = match long_parts.find(|(_, part)| is_hex(part) || is_random(part)) {
            Some((start, part)) => !is_hash(start, part),
            None => GUID.replace_all(run.as_str(), "").len() >= SHORTEST && is_random(run.as_str()),
        };
        let is_integrity_hash =
            ["sha256-", "sha384-", "sha512-"].iter().any(|name| run.as_str().starts_with(name))
                || text[..run.start()].ends_with("SHA256:");
        (suspect && !is_integrity_hash).then(|| (run.range(), Kind::RandomRun))
    })
}

fn is_hex(part: &str) -> bool {
    part.chars().all(|c| c.is_ascii_hexdigit()) && part.contains(|c: char| c.is_ascii_digit())
}

pub(super) fn is_guid(value: &str) -> bool {
    GUID.find(value).is_some_and(|guid| guid.len() == value.len())
}

/// Less than half of it is words or the abbreviations of a naming scheme.
pub(super) fn is_random(run: &str) -> bool {
    let run = GUID.replace_all(run, "");
    let (mut total, mut wordy) = (0, 0);
    let mut used = 0_u128;
    for part in run.split(|c: char| !c.is_ascii_alphanumeric()) {
        total += part.len();
        used |= part.bytes().fold(0, |set, byte| set | 1 << byte);
        wordy += if ABBREVIATION.is_match(part) {
            part.len()
        } else {
            HUMP.find_iter(part).filter(|hump| is_word(hump.as_str())).map(|hump| hump.len()).sum()
        };
    }
    // A row of one or two characters is a ruler or a mask.
    used.count_ones() > 4 && wordy * 2 < total
}

fn is_word(letters: &str) -> bool {
    let letters = letters.to_ascii_lowercase().into_bytes();
    let common =
        |pair: &&[u8]| FOLLOWERS[usize::from(pair[0] - b'a')].as_bytes().contains(&pair[1]);
    let pairs = letters.len() - 1;
    pairs >= 2 && letters.windows(2).filter(common).count() * 4 >= pairs * 3
}
