//! The words that announce a secret, and how strongly.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};

use super::letters::looks_issued;
use super::nearby::shortly_before;
use super::vocabulary::{Before, Role, pieces, role, role_before_key, starts_hump};

/// From the strongest to the weakest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Class {
    /// People choose these, so the value may look like anything.
    Password,
    /// A password's label that has other meanings too: "second pass", "password policy".
    PasswordOrNot,
    Pin,
    Bearer,
    /// Machines issue these, so the value looks random.
    Secret,
    /// `sig` or `code` in a URL.
    Signature,
    /// Often no secret: "key", "cookie".
    Weak,
    Basic,
    /// A password may follow the account's name.
    Login,
}

/// The class, whether the word may be the end of a longer one, and the words.
const WORDS: &[(Class, bool, &str)] = &[
    (
        Class::Password,
        true,
        "password,passwd,passphrase,pass phrase,passcode,pwd,passwort,kennwort,mot de passe,\
        contraseña,contrasena,CONTRASEÑA,wachtwoord,lösenord,losenord,passord,adgangskode,\
        kodeord,salasana,hasło,haslo,jelszó,şifre,Şifre,пароль,Пароль,パスワード,密码,密碼,\
        비밀번호,storepass,keypass,sshpass,bindpw,rootpw,requirepass,palavra-passe",
    ),
    (Class::Password, false, "pass,pw,psw,pswd,pword,p/w,mdp,senha,heslo,parola,psk,clave"),
    (Class::Pin, false, "pin,otp"),
    (Class::Bearer, false, "bearer,oauth,ssws"),
    (
        Class::Secret,
        true,
        "secret,token,credential,apikey,accesskey,accountkey,secretkey,privatekey,masterkey,\
        authkey,appkey,authorization,geheimnis,schlüssel,schluessel,zugangsdaten,secreto,segredo,\
        jeton,токен,トークン,シークレット,密钥,令牌",
    ),
    (Class::Secret, false, "pat,sas,cred,totp,hmac,_auth"),
    (Class::Signature, false, "sig,signature,code"),
    (Class::Weak, false, "key,auth,cookie,session,seed,salt,pepper,clé,cle,chave,sleutel,ключ"),
    (Class::Basic, false, "basic"),
    (Class::Login, false, "login,logon,log in,sign in,sign-in,user,username,admin,account,root"),
];
static FINDER: LazyLock<(AhoCorasick, Vec<(Class, bool)>)> = LazyLock::new(|| {
    let each = WORDS.iter().flat_map(|&(class, is_suffix, words)| {
        words.split(',').map(move |word| (word, (class, is_suffix)))
    });
    let (words, classes): (Vec<_>, _) = each.unzip();
    let finder = AhoCorasick::builder()
        .ascii_case_insensitive(true)
        .match_kind(MatchKind::LeftmostLongest)
        .kind(Some(AhoCorasickKind::DFA))
        .build(words);
    (finder.expect("the labels are few and short"), classes)
});

pub(super) struct Label {
    pub(super) class: Class,
    pub(super) start: usize,
    /// Past the rest of its identifier, as in `PASSWORD_PROD`.
    pub(super) end: usize,
    /// The secret's property follows, and not the secret.
    pub(super) is_property: bool,
}

impl Label {
    /// The `Pw` that ends a hash in base64 labels nothing.
    pub(super) fn is_accidental(&self, text: &str) -> bool {
        let is_base64 = |it: &u8| it.is_ascii_alphanumeric() || b"+/".contains(it);
        let length = shortly_before(text, self.start).bytes().rev().take_while(is_base64).count();
        length >= 16 && looks_issued(&text[self.start - length..self.start])
    }
}

pub(super) fn find(text: &str) -> impl Iterator<Item = Label> {
    let (finder, classes) = &*FINDER;
    finder.find_iter(text).filter_map(|word| {
        let (class, is_suffix) = classes[word.pattern().as_usize()];
        read(text, word.range(), class, is_suffix)
    })
}

fn read(text: &str, word: Range<usize>, class: Class, is_suffix: bool) -> Option<Label> {
    let bytes = text.as_bytes();
    let is_edge = |at: usize| {
        at == 0
            || !bytes[at - 1].is_ascii_alphabetic()
            || !bytes.get(at).is_some_and(u8::is_ascii_alphabetic)
            || starts_hump(bytes, at)
    };
    let is_plural = !is_edge(word.end) && bytes[word.end] | 32 == b's';
    let word_end = word.end + usize::from(is_plural);
    // `dbpass=`, but not `bypass=`.
    let is_compound = || {
        class == Class::Password
            && bytes.get(word.end) == Some(&b'=')
            && role(previous_word(text, word.start)) == Some(Role::Topic)
    };
    if !(is_suffix || is_edge(word.start) || is_compound()) || !is_edge(word_end) {
        return None;
    }
    let is_in_name = |it: &&u8| it.is_ascii_alphanumeric() || b"_-".contains(it);
    let tail = bytes[word_end..].iter().take(25).take_while(is_in_name).count();
    if tail > 24 {
        return None;
    }
    let tail = text[word_end..word_end + tail].trim_end_matches(['_', '-']);
    let end = word_end + tail.len();
    let mut label = Label { class, start: word.start, end, is_property: false };
    if text[..word.start].ends_with("://") {
        return None;
    }
    if class >= Class::Basic {
        return Some(label);
    }
    if text[end..].starts_with(" hidden]") {
        return None;
    }

    let is_property = |word| matches!(role(word), Some(Role::Property | Role::Id));
    let next = text[end..]
        .strip_prefix(' ')
        .map(|it| &it[..it.bytes().take(24).take_while(u8::is_ascii_alphabetic).count()]);
    label.is_property = pieces(tail).any(is_property) || next.is_some_and(is_property);
    let name = &text[word.clone()];
    let is = |other: &str| name.eq_ignore_ascii_case(other);
    let is_stage = matches!(
        tail.trim_start_matches(['_', '-']).to_ascii_lowercase().as_str(),
        "dev" | "test" | "uat" | "prod"
    );
    let joint = word.start.checked_sub(1).map(|at| bytes[at]);
    label.class = match class {
        // `passwordInput`, `password-less`
        Class::Password
            if label.is_property
                || is_plural
                || (tail.contains(char::is_lowercase) && !is_stage) =>
        {
            Class::PasswordOrNot
        }
        Class::Password if is("pass") || is("clave") || is("parola") => {
            let has_sign =
                text[end..].trim_start_matches(['*', '`', '"', '\'', ' ']).starts_with([':', '=']);
            let is_in_prose = joint == Some(b'-')
                || (joint == Some(b' ') && !previous_word(text, word.start).is_empty());
            let is_in_name = joint.is_some_and(|it| it == b'_' || it.is_ascii_lowercase());
            let is_a_result = name.starts_with('P') && !is_in_name && !text[end..].starts_with('=');
            let is_option = is_in_option(text, word.start) && !text[..word.start].ends_with("ask-");
            if (has_sign && !is_in_prose && !is_a_result) || is_option {
                class
            } else {
                Class::PasswordOrNot
            }
        }
        Class::Signature if matches!(joint, Some(b'?' | b'&' | b';' | b'-')) || is("sig") => class,
        Class::Signature | Class::Weak | Class::Secret
            if is("key") || is("token") || is("code") =>
        {
            match role_before_key(previous_word(text, word.start)) {
                Some(Before::Open) => return None,
                _ if text[..word.start].ends_with("PublicKey") => return None,
                Some(Before::Secret) if !is("code") || joint == Some(b' ') => Class::Secret,
                _ if is("token") || (is("key") && joint == Some(b'_')) => Class::Secret,
                _ => Class::Weak,
            }
        }
        Class::Signature => Class::Weak,
        _ => class,
    };
    Some(label)
}

/// Whether the name that goes on here started with `-`, or with a `/` that is no part of a path.
pub(super) fn is_in_option(text: &str, at: usize) -> bool {
    let before = shortly_before(text, at);
    let lead = before.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '-');
    // "POST /password" is a route.
    let is_route = ["GET /", "POST /", "PUT /", "PATCH /"].iter().any(|verb| lead.ends_with(verb));
    before[lead.len()..].starts_with('-') || (lead.ends_with(" /") && !is_route)
}

/// The word that ends here, or just before one space, `_` or `-`.
pub(super) fn previous_word(text: &str, at: usize) -> &str {
    let bytes = text.as_bytes();
    let end = at - usize::from(matches!(bytes[..at], [.., b' ' | b'_' | b'-']));
    let mut start = end;
    while start > 0 && end - start < 24 && bytes[start - 1].is_ascii_alphabetic() {
        start -= 1;
        if start > 0 && starts_hump(bytes, start) {
            break;
        }
    }
    &text[start..end]
}
