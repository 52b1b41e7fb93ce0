//! From each program's arguments to its requests.

use remit_model::is_one_of;
use remit_shell::{Arguments, ListedSyntax, Syntax, UNKNOWN};

use super::request::Request;
use crate::tools::ToolCall;

const CURL_VALUED: &str = "-A|-b|-c|-C|-d|-D|-e|-E|-F|-H|-K|-m|-o|-P|-Q|-r|-t|-T|-u|-U|-w|-x|-X|-y|-Y|-z|--*-socket|--alt-svc|--aws-sigv4|--cacert|--capath|--cert|--*-type|--*ciphers|--config|--*-timeout*|--connect-to|--continue-at|--cookie*|--*file|--data*|--dns-*|--doh-url|--*header|--etag-*|--form|--form-string|--interface|--json|--*-time|--key|--limit-rate|--local-port|--mail-*|--max-*|--noproxy|--oauth2-bearer|--output*|--pass|--pinnedpubkey|--proto*|--proxy|--proxy-user|--quote|--range|--rate|--referer|--request*|--resolve|--retry|--retry-delay|--socks4|--socks5|--speed-limit|--stderr|--time-cond|--tls-max|--trace|--trace-ascii|--url*|--user*|--variable|--write-out";
const CURL_SIGN_IN: &str = "-u|--user|-b|--cookie|-E|--cert|-n|--netrc*|--oauth2-bearer|--aws-sigv4|--negotiate|--ntlm|-K|--config";
const WGET_VALUED: &str = "-O|-o|-a|-P|-t|-T|-w|-U|-i|-e|-l|-A|-R|-D|--method|--header|--post-*|--body-*|--*user|--*password|--output-*|--*timeout|--tries|--user-agent|--*-cookies|--*certificate|--directory-prefix";
const HTTPIE_VALUED: &str = "-a|--auth|-A|--auth-type|-p|--print|-o|--output|-s|--style|--pretty|--session*|--verify|--cert*|--timeout|--proxy|--raw|--bearer|--max-*|--default-scheme";
const CMDLET_SWITCHES: &str = "-useb*|-used*|-skip*|-allow*|-disable*|-no*|-pass*|-pres*|-resume|-follow*|-verbose|-debug|-proxyuse*";
const METHODS: &str = "get|head|options|post|put|patch|delete";

/// None if the call is of no such program.
pub(super) fn requests(call: &ToolCall) -> Vec<Request> {
    let words: Vec<&str> = call.arguments().iter().map(|word| word.text.as_str()).collect();
    // In Windows PowerShell, `curl` and `wget` are names of Invoke-WebRequest.
    let has_parameter = (words.iter())
        .any(|it| is_one_of("-uri|-method|-headers|-body|-usebasicparsing", &it.to_lowercase()));
    let mut requests = match call.shell_call().program().unwrap_or_default().as_str() {
        "invoke-restmethod" | "invoke-webrequest" | "irm" | "iwr" => cmdlet(call),
        "curl" | "wget" if has_parameter => cmdlet(call),
        "curl" => words.split(|it| is_one_of("--next|-:", it)).flat_map(curl).collect(),
        "wget" => wget(&words),
        "http" | "https" | "xh" | "xhs" => httpie(&words, call.input().is_some()),
        _ => Vec::new(),
    };
    requests.retain(|request| !request.url.is_empty() && !request.url.starts_with("file:"));
    for request in &mut requests {
        let mut headers = request.headers.iter().filter_map(|header| header.split_once(':'));
        let meant = headers.find(|(name, _)| is_one_of("x-*method*", &name.to_lowercase()));
        request.method = meant.map_or(&*request.method, |it| it.1).trim().to_lowercase();
    }
    requests
}

fn parse<'a>(words: &[&'a str], valued_flags: &str) -> Arguments<'a> {
    let syntax = ListedSyntax { valued_flags, long_with_one_dash: false, stops_at_operand: false };
    Arguments::parse_listed(words, &syntax)
}

fn owned(texts: Vec<&str>) -> Vec<String> {
    texts.into_iter().map(str::to_owned).collect()
}

/// Beside a real URL, any other operand is the value of an unfamiliar flag or, if it is computed,
/// more flags: `curl $AUTH https://…`.
fn to_each(operands: Vec<&str>, mut request: Request) -> Vec<Request> {
    let is_url = |text: &&str| text.contains("://") || is_one_of("localhost*|127.*", text);
    let (urls, others): (Vec<&str>, Vec<&str>) = operands.into_iter().partition(is_url);
    request.signs_in |= !urls.is_empty() && others.iter().any(|it| it.starts_with(UNKNOWN));
    let urls = if urls.is_empty() { others } else { urls };
    // Each gets a copy of the body.
    if urls.len() > 64 {
        return vec![Request { url: UNKNOWN.into(), ..request }];
    }
    urls.into_iter().map(|url| Request { url: url.to_owned(), ..request.clone() }).collect()
}

fn curl(words: &[&str]) -> Vec<Request> {
    let arguments = parse(words, CURL_VALUED);
    if arguments.has("-h|--help|-V|--version|--*unix-socket") {
        return Vec::new();
    }
    let body = arguments.values("-d|--data*|--json|-F|--form|--form-string");
    let usual_method = match () {
        () if arguments.has("-T|--upload-file") => "put",
        () if body.is_empty() || arguments.has("-G|--get") => "get",
        () => "post",
    };
    let request = Request {
        method: arguments.values("-X|--request").pop().unwrap_or(usual_method).to_owned(),
        headers: owned(arguments.values("-H|--header")),
        signs_in: arguments.has(CURL_SIGN_IN),
        body: body.join("&"),
        prints_headers: arguments.has("-v|--verbose|--trace*|--libcurl"),
        ..Request::default()
    };
    let urls = [arguments.command(), arguments.values("--url")].concat();
    // Its whole request is in that file.
    if urls.is_empty() && arguments.has("-K|--config") {
        return vec![Request { url: UNKNOWN.into(), method: UNKNOWN.into(), ..request }];
    }
    to_each(urls, request)
}

fn wget(words: &[&str]) -> Vec<Request> {
    let arguments = parse(words, WGET_VALUED);
    let usual_method = if arguments.has("--post-*") { "post" } else { "get" };
    let file = arguments.values("--post-file|--body-file").pop().map(|file| format!("@{file}"));
    let request = Request {
        method: arguments.values("--method").pop().unwrap_or(usual_method).to_owned(),
        headers: owned(arguments.values("--header")),
        signs_in: arguments.has("--*user|--*password|--load-cookies|--certificate"),
        body: file.unwrap_or_else(|| arguments.values("--post-data|--body-data").join("&")),
        prints_headers: arguments.has("-d|--debug"),
        ..Request::default()
    };
    to_each(arguments.command(), request)
}

/// `http [METHOD] URL Header:value query==value field=value`
fn httpie(words: &[&str], has_input: bool) -> Vec<Request> {
    let arguments = parse(words, HTTPIE_VALUED);
    let operands = arguments.command();
    let (method, url, items) = match &operands[..] {
        _ if arguments.has("--offline|--help") => return Vec::new(),
        [method, url, items @ ..] if is_one_of(METHODS, &method.to_lowercase()) => {
            (Some(*method), url, items)
        }
        [url, items @ ..] => (None, url, items),
        [] => return Vec::new(),
    };
    let mut request = Request {
        url: if url.starts_with(':') { format!("localhost{url}") } else { (*url).to_owned() },
        signs_in: arguments.has("-a|--auth|--bearer|--session*|--cert"),
        prints_headers: arguments.has("-v|--verbose|-p|--print"),
        ..Request::default()
    };
    let mut body = arguments.values("--raw");
    for item in items {
        match &item[item.find([':', '=', '@']).unwrap_or(0)..] {
            rest if rest.starts_with("==") => request.url += &format!("?&{item}"),
            rest if rest.starts_with([':', UNKNOWN]) && !rest.starts_with(":=") => {
                request.headers.push((*item).to_owned());
            }
            _ => body.push(item),
        }
    }
    if has_input && body.is_empty() {
        body.push("@-");
    }
    request.method = method.unwrap_or(if body.is_empty() { "get" } else { "post" }).to_owned();
    request.body = body.join("&");
    vec![request]
}

/// A table of headers reaches here as one unknown word, which is taken to hold credentials.
fn cmdlet(call: &ToolCall) -> Vec<Request> {
    let mut words = Vec::new();
    for word in call.arguments() {
        match word.text.split_once(':').filter(|_| word.text.starts_with('-')) {
            Some((name, value)) => words.push(format!("{}={value}", name.to_lowercase())),
            None if word.text.starts_with('-') => words.push(word.text.to_lowercase()),
            None => words.push(word.text.clone()),
        }
    }
    let words: Vec<_> = words.into_iter().map(remit_shell::Word::new).collect();
    let syntax = Syntax { switches: CMDLET_SWITCHES, takes_lists: false, long_with_one_dash: true };
    let arguments = Arguments::parse(&words, &syntax);
    let named_urls = arguments.values("-ur|-uri");
    // A splatted table that cannot be read may give the method.
    let is_splatted = arguments.operands.len() + named_urls.len() > 1
        && arguments.operands.iter().any(|it| it.starts_with(UNKNOWN));
    let usual_method = if is_splatted { &UNKNOWN.to_string() } else { "get" };
    let file = arguments.values("-inf*").pop().map(|file| format!("@{file}"));
    let request = Request {
        method: arguments.values("-me*|-custommethod|-cm").pop().unwrap_or(usual_method).to_owned(),
        headers: owned(arguments.values("-h|-he*")),
        signs_in: arguments.has("-cred*|-token|-auth*|-cert*|-websession|-used*"),
        body: file.unwrap_or_else(|| arguments.values("-b|-bo*|-form").join("&")),
        prints_headers: arguments.has("-debug"),
        ..Request::default()
    };
    to_each([named_urls, arguments.operands.clone()].concat(), request)
}
