//! The host in a connection string. Nothing else of it is kept, since it may hold a password.

use percent_encoding::percent_decode_str;
use remit_model::is_one_of;
use remit_shell::UNKNOWN;

use crate::tools::KnownTarget;
use crate::tools::target::{COMPUTED, Target, UnknownTarget, with_host, with_name};

const AMBIGUOUS: UnknownTarget = UnknownTarget("its connection string can be read in two ways");
const IN_A_FILE: &str = "sqlite*|file|duckdb|h2|hsqldb|derby|pglite|unix|*+unix|*+socket";
const HOST_KEYS: &str = "host|hostaddr|hostname|server|servername|source|datasource|addr|address|socket|unix_socket|accountendpoint";
const LOCAL_SERVERS: &str = ".|.\\*|.,*|(local)*|(localdb)*|lpc:*|np:\\\\.\\*|/*|./*|../*|?:\\*|:memory:|*.db|*.sqlite|*.sqlite3|*.duckdb|*.mdf";

/// `None` for a database on this computer. It takes a URL, JDBC, ADO.NET, libpq's keywords, Go's
/// `user@tcp(host)/db` or a bare host. The members of a replica set are ids of one target.
pub(crate) fn host(connection: &str) -> Option<Target> {
    let text = connection.trim().trim_matches(['"', '\'']).to_lowercase();
    let text = text.strip_prefix("jdbc:").unwrap_or(&text);
    let (scheme, rest) = text.split_once(':').unwrap_or_default();
    if is_one_of(IN_A_FILE, scheme) && !rest.starts_with("tcp:") {
        return None;
    }
    let is_scheme = !scheme.contains(['=', '@', ' ']);
    let hosts = if let Some((_, address)) = text.rsplit_once("@tcp(") {
        Vec::from_iter(address.split(')').next())
    } else if text.contains("@unix(") || (text.contains("@/") && !text.contains("//")) {
        Vec::new()
    } else if let Some((_, rest)) = text.split_once("://").filter(|_| is_scheme) {
        let Some(hosts) = in_url(rest) else { return Some(Err(AMBIGUOUS)) };
        hosts
    } else if text.split([',', '=']).next().is_some_and(|key| text[key.len()..].starts_with('=')) {
        let hosts = values_of(HOST_KEYS, text);
        if hosts.is_empty() && !values_of("dsn|service|name", text).is_empty() {
            return Some(Err(UnknownTarget("it names a saved connection")));
        }
        // `Password=$P` hides no host, but `dbname=shop $REST` may.
        let is_computed = text.split([';', ' ']).any(|pair| pair.starts_with(UNKNOWN));
        if hosts.is_empty() && is_computed {
            return Some(Err(COMPUTED));
        }
        hosts
    } else {
        // Oracle's `user/password@//host:1521/service`.
        vec![text.rsplit_once('@').map_or(text, |it| it.1.trim_start_matches("//"))]
    };

    let mut target = KnownTarget::default();
    for host in hosts.iter().flat_map(|list| members(list)) {
        let host = percent_decode_str(host).decode_utf8_lossy();
        if let Some(instance) = host.strip_prefix("/cloudsql/") {
            return Some(with_name(instance.rsplit(':').next().unwrap_or(instance)));
        }
        if !host.is_empty() && !is_one_of(LOCAL_SERVERS, &host) {
            match with_host(&host) {
                Some(Ok(known)) => target.ids.extend(known.ids),
                Some(unknown) => return Some(unknown),
                None => {}
            }
        }
    }
    add_other_names(&mut target.ids, text);
    (!target.ids.is_empty()).then_some(Ok(target))
}

/// For what follows `://`. A password may hold `/`, `?` or `@`, and a query's `user` may hold `@`.
/// `None` if what seems to be the host may be part of a password.
fn in_url(rest: &str) -> Option<Vec<&str>> {
    let is_before_options = |at: &usize| {
        let options = rest[..*at].split_once(['?', ';']).map_or("", |it| it.1);
        !options.contains('=')
    };
    let ats = rest.match_indices('@').map(|(at, _)| at).take(8);
    let address = &rest[ats.take_while(is_before_options).last().map_or(0, |at| at + 1)..];
    let options = address.split_once(['?', ';']).map_or("", |it| it.1);
    let in_logins = values_of("user*|uid|password|pwd|appname", options).concat();
    if address.matches('@').count() > in_logins.matches('@').count() {
        return None;
    }
    Some(match values_of(HOST_KEYS, options) {
        hosts if hosts.is_empty() => Vec::from_iter(address.split(['/', '?', ';']).next()),
        hosts => hosts,
    })
}

/// In `a=1;b=2`, `a=1 b=2` or `a=1&b=2`. Of a key such as `Data Source`, the last word counts.
fn values_of<'a>(keys: &str, text: &'a str) -> Vec<&'a str> {
    let value_at = |(at, _): (usize, &str)| {
        let key = text[..at].trim_end().rsplit([';', ' ', '&', ':', '=']).next()?;
        let value = text[at + 1..].trim_start().trim_start_matches(['"', '\'']);
        is_one_of(keys, key).then(|| value.split([';', ' ', '&', '"', '\'']).next())?
    };
    text.match_indices('=').filter_map(value_at).collect()
}

/// `a:1,b:2` is two hosts, but SQL Server's `a,1433` and Redis's `a,ssl=true` are one.
fn members(list: &str) -> impl Iterator<Item = &str> {
    let mut parts = list.split(',').take_while(|part| !part.contains('='));
    let first = parts.next();
    first.into_iter().chain(parts.filter(|part| part.contains(char::is_alphabetic)))
}

/// A pooler leads to the same database as its direct host. Supabase's serves many projects, and
/// the user's name says which.
fn add_other_names(ids: &mut Vec<String>, text: &str) {
    let Some(first) = ids.first().cloned() else { return };
    if first.ends_with(".pooler.supabase.com") {
        let project =
            text.split_once("postgres.").and_then(|it| it.1.split([':', '@', ';', ' ']).next());
        let project = project.filter(|it| it.chars().all(|c| c.is_ascii_alphanumeric()));
        ids.splice(0..0, project.map(|project| format!("db.{project}.supabase.co")));
    } else if first.ends_with(".neon.tech")
        && let Some((endpoint, region)) = first.split_once('.')
    {
        ids.push(match endpoint.strip_suffix("-pooler") {
            Some(direct) => format!("{direct}.{region}"),
            None => format!("{endpoint}-pooler.{region}"),
        });
    }
    let project = ids[0].strip_prefix("db.").and_then(|it| it.strip_suffix(".supabase.co"));
    ids.extend(project.map(str::to_owned));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_gives_the_host_alone() {
        for text in [
            "DB.example.com",
            "tcp:db.example.com,1433",
            "postgresql+psycopg://ann:a/b@c?d@db.example.com:5432/shop?user=a@b",
            "postgres://ann:\u{fffc}@db.example.com/\u{fffc}",
            "postgres://localhost/shop?host=db.example.com",
            "mongodb://localhost:1,db.example.com:2/shop",
            "jdbc:sqlserver://db.example.com:1433;user=a@b;databaseName=shop",
            "jdbc:oracle:thin:@//db.example.com:1521/shop",
            "Server=tcp:db.example.com,1433;User ID=a@b",
            "Initial Catalog=shop; Data Source = db.example.com\\SQL",
            "dbname=shop host='db.example.com' port=5432",
            "mysql://ann@tcp(db.example.com:3306)/shop",
            "db.example.com:6380,ssl=true",
        ] {
            assert_eq!(host(text).unwrap().unwrap().ids, ["db.example.com"], "{text}");
        }
        let pooled = host("postgres://postgres.abc@eu.pooler.supabase.com/postgres");
        assert_eq!(pooled.unwrap().unwrap().ids[0], "db.abc.supabase.co");
    }

    #[test]
    fn this_computer_is_no_target() {
        for text in [
            "",
            "postgres:///shop",
            "postgres://ann@/shop?host=/var/run/postgresql",
            "postgres://%2Ftmp/shop",
            "redis://[::1]:6379",
            "file:./dev.db",
            "sqlite:///a.db",
            "jdbc:h2:mem:a",
            "Data Source=app.db",
            "Server=(localdb)\\MSSQLLocalDB;Database=a",
            "Server=.;Database=a",
            "dbname=shop",
            "root@/shop",
        ] {
            assert_eq!(host(text), None, "{text}");
        }
        for text in [
            "\u{fffc}",
            "postgres://\u{fffc}/a",
            "Server=${HOST}",
            "service=live",
            "postgres://a:b@c;d=1@db.example.com/a",
            "postgres://a:b?c=d@db.example.com",
        ] {
            assert!(host(text).unwrap().is_err(), "{text}");
        }
    }
}
