pub fn is_guid(value: &str) -> bool {
    value.split('-').map(str::len).eq([8, 4, 4, 4, 12])
        && value.chars().all(|c| c == '-' || c.is_ascii_hexdigit())
}

/// The host, in lower case, and the rest of a URL. The scheme may be absent.
pub fn host_and_path(url: &str) -> (String, &str) {
    let rest =
        url.split_once("://").filter(|(scheme, _)| !scheme.contains('/')).map_or(url, |it| it.1);
    let (authority, path) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
    let host = authority.rsplit('@').next().unwrap_or(authority);
    (host.split(':').next().unwrap_or(host).to_lowercase(), path)
}
