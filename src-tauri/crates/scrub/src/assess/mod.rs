//! Decides whether a value is a secret, from its label, its shape and the distance between them.
//!
//! A refusal has no override, so it needs a clear case. A doubtful one is redacted instead.

mod key;
mod passphrase;
mod password;
mod scales;
mod throwaway;

use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
pub(crate) use password::looks_like_password;
pub(crate) use scales::Distance;
use scales::Distance::*;
use scales::Suspicion::{self, Doubtful, Harmless, Secret};

use crate::finding::{Hit, Kind};
use crate::labels::LabelKind::{
    self, Basic, Bearer, Login, Password, PasswordOrNot, Pin, Signature, Weak,
};
use crate::text::{Characters, is_all_digits, is_hex, is_jumbled};
use crate::value::ids::{is_called_an_id, is_public};
use crate::value::names::is_product;
use crate::value::pointers::is_doubtful_pointer;
use crate::value::{Shape, Value, is_strong};

/// After "Password:", `Summer2024` is a password, `sql-west-7` is a possible secret, and `$PW` is
/// nothing. Later in a sentence about a password, `Summer2024` is only a possible secret.
pub(crate) fn assess(value: &Value, label: LabelKind, distance: Distance) -> Option<Hit> {
    if value.text.len() < shortest_secret(value, label, distance) {
        return None;
    }
    let labelled = LabelledValue { value, shape: value.shape(), label, distance };
    let mut range = value.range.clone();
    match labelled.suspicion(&mut range) {
        Secret if !throwaway::is_throwaway(value.source, &range) => Some((range, labelled.kind())),
        Secret | Doubtful => Some((range, Kind::PossibleSecret)),
        Harmless => None,
    }
}

/// In bytes.
fn shortest_secret(value: &Value, label: LabelKind, distance: Distance) -> usize {
    let is_vague = label == Weak || (label == LabelKind::Secret && distance > Said);
    match label {
        Password | Pin => 2,
        // Here only symbols or length can give a value away.
        _ if is_vague && !Characters::of(value.text).has_symbol => 14,
        _ => 6,
    }
}

struct LabelledValue<'a> {
    value: &'a Value<'a>,
    shape: Shape,
    label: LabelKind,
    distance: Distance,
}

impl LabelledValue<'_> {
    /// The first rule that fits decides. A passphrase may widen `range`.
    fn suspicion(&self, range: &mut Range<usize>) -> Suspicion {
        let Self { value, shape, label, distance } = *self;
        let length = value.text.len();
        let is_close = distance <= Adjacent;
        match (label, shape) {
            (Password, _) if self.only_seems_a_placeholder() => Doubtful,
            _ if self.is_explained() => Harmless,
            (Password, Shape::Words) if is_close => passphrase::assess(value, distance, range),
            (Password, _) => password::assess(value, shape, distance),
            (PasswordOrNot, _) => password::after_ambiguous_label(value, shape, distance),
            (Pin, Shape::Number) if length >= 4 && is_all_digits(value.text) => {
                Suspicion::of(distance <= Field, is_close)
            }
            (Bearer, _) if self.is_bearer_token() => Secret,
            (Bearer, Shape::Guid) => Harmless,
            (LabelKind::Secret | Bearer, _) => key::assess(value, shape, distance),
            (Signature, Shape::Random) if distance == Assigned && length >= 16 => Secret,
            (Basic, _) if is_close && is_name_and_password(value.text) => Secret,
            (Basic, Shape::Random) if distance == Adjacent && length >= 16 => Secret,
            (Weak, Shape::Random) if length >= 20 || (is_close && length >= 16) => Doubtful,
            (Weak | Login | Basic, Shape::Symbols) if is_strong(value.text) => Doubtful,
            (Login, _) => password::after_login(value, shape, distance),
            _ => Harmless,
        }
    }

    /// What it is, if it is a secret.
    fn kind(&self) -> Kind {
        match self.label {
            Password | PasswordOrNot | Pin | Login => Kind::Password,
            Bearer if self.is_bearer_token() => Kind::BearerToken,
            Bearer | LabelKind::Secret | Weak => Kind::LabelledSecret,
            Signature => Kind::SignedUrl,
            Basic => Kind::BasicCredentials,
        }
    }

    /// `Password: Secret:Otter7` and `…;Pwd={FabrikamPassword}`.
    fn only_seems_a_placeholder(&self) -> bool {
        let Self { value, shape, distance, .. } = *self;
        let is_assigned_placeholder = shape == Shape::Placeholder && distance == Assigned;
        (distance <= Said && is_doubtful_pointer(value.text))
            || (is_assigned_placeholder && passphrase::is_made_up_literal(value))
    }

    /// Whether it is a placeholder, an id, a product's name or something public.
    fn is_explained(&self) -> bool {
        let Self { value, shape, label, .. } = *self;
        shape == Shape::Placeholder
            || ((shape == Shape::Guid || is_hex(value.text))
                && is_called_an_id(value.source, &value.range))
            || (is_product(value.text) && !self.is_offered_as_secret())
            || (shape == Shape::Random && label != Password && is_public(value.text))
    }

    /// Even a product's name can be a password: "set the password to Windows2019".
    fn is_offered_as_secret(&self) -> bool {
        let Self { value, label, distance, .. } = *self;
        let before = value.before().trim_end_matches(['`', '"', '*']);
        let after = value.after().trim_start_matches(['`', '"', '*']);
        match label {
            Password => {
                distance <= Adjacent
                    || [" to ", " is ", ": "].iter().any(|it| before.ends_with(it))
                    || (before.to_ascii_lowercase().ends_with("use ") && after.starts_with(" as "))
            }
            // "Sign in as admin with …"
            Login => before.contains("in as ") && before.ends_with(" with "),
            _ => distance == Assigned || (distance == Field && value.ends_clause()),
        }
    }

    /// A GUID counts only right after "Bearer". After "OAuth" it is an app's id.
    fn is_bearer_token(&self) -> bool {
        let before = &self.value.source[..self.value.range.start];
        match self.shape {
            Shape::Random => self.distance <= Adjacent,
            Shape::Mixed => self.distance <= Adjacent && is_jumbled(self.value.text),
            Shape::Guid => before.trim_end_matches(' ').ends_with("earer"),
            _ => false,
        }
    }
}

/// Whether it is `name:password` in base64.
fn is_name_and_password(encoded: &str) -> bool {
    let decoded = STANDARD_NO_PAD.decode(encoded.trim_end_matches('=')).unwrap_or_default();
    str::from_utf8(&decoded)
        .is_ok_and(|text| text.len() > 3 && text.contains(':') && !text.contains(char::is_control))
}
