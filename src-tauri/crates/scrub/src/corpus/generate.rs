//! Fills a case's marks with random parts, so that no file holds a usable secret.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use fastrand::Rng;

const LOWER: &str = "abcdefghijklmnopqrstuvwxyz";
const UPPER: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const DIGIT: &str = "0123456789";

pub(super) fn expand(case: &str, rng: &mut Rng) -> String {
    let case = case.replace('⏎', "\n");
    let mut parts = case.split('‹');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (mark, rest) = part.split_once('›').expect("the mark is closed");
        text += &fill(mark, rng);
        text += rest;
    }
    text
}

fn fill(mark: &str, rng: &mut Rng) -> String {
    match mark {
        "guid" => expand("‹hex 8›-‹hex 4›-4‹hex 3›-a‹hex 3›-‹hex 12›", rng),
        "GUID" => fill("guid", rng).to_uppercase(),
        "basic" => STANDARD.encode(expand("‹word›:‹alnum 8-20›", rng)),
        "jwt" => {
            let header = URL_SAFE_NO_PAD.encode(r#"{"alg":"RS256","typ":"JWT"}"#);
            let claims = URL_SAFE_NO_PAD.encode(expand(r#"{"sub":"‹guid›"}"#, rng));
            format!("{header}.{claims}.{}", fill("b64url 43-342", rng))
        }
        "word" => {
            let lines = include_str!("words.txt").lines().filter(|line| !line.starts_with("%%"));
            let words: Vec<_> = lines.flat_map(|line| line.split(' ')).collect();
            words[rng.usize(..words.len())].to_owned()
        }
        "Word" => {
            let word = fill("word", rng);
            word[..1].to_uppercase() + &word[1..]
        }
        _ => {
            let (class, lengths) = mark.rsplit_once(' ').expect("a class and a length");
            let (least, most) = lengths.split_once('-').unwrap_or((lengths, lengths));
            let length = rng.usize(least.parse::<usize>().unwrap()..=most.parse().unwrap());
            let alphabet: Vec<char> = alphabet(class).chars().collect();
            (0..length).map(|_| alphabet[rng.usize(..alphabet.len())]).collect()
        }
    }
}

fn alphabet(class: &str) -> String {
    match class {
        "hex" => [DIGIT, &LOWER[..6]].concat(),
        "HEX" => [DIGIT, &UPPER[..6]].concat(),
        "digit" => DIGIT.to_owned(),
        "lower" => LOWER.to_owned(),
        "upper" => UPPER.to_owned(),
        "alpha" => [LOWER, UPPER].concat(),
        "upnum" => [UPPER, DIGIT].concat(),
        "lownum" => [LOWER, DIGIT].concat(),
        "b32" => [UPPER, "234567"].concat(),
        "b64" => alphabet("alnum+/"),
        "b64url" => alphabet("alnum-_"),
        _ => [LOWER, UPPER, DIGIT, class.strip_prefix("alnum").expect("a known class")].concat(),
    }
}
