pub fn profile_name(header: &str) -> Option<String> {
    if header == "default" {
        return Some(header.to_owned());
    }
    // To shlex, but not to aws, a `#` starts a comment.
    let words = shlex::split(&header.replace(" #", r" \#"))?;
    let [kind, name] = <[String; 2]>::try_from(words).ok()?;
    kind.starts_with("profile").then_some(name)
}
