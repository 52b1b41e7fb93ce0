//! Throw-away values never lock anybody out.

use crate::{Handling, Scrubber};

fn is_refused(text: &str) -> bool {
    Scrubber::default().findings(text).iter().any(|found| found.action == Handling::Refuse)
}

#[test]
fn a_throw_away_value_is_at_most_redacted() {
    let mut refused = Vec::new();
    for value in [
        "shopdemo",
        "postgres",
        "root",
        "guest",
        "admin",
        "admin123",
        "minioadmin",
        "changeit",
        "mysecretpassword",
        "testpass",
        "localdev",
        "shop_pass",
        "123456",
        "example1",
        "Demo1234!",
        "Test@123",
        "yourStrong(!)Password",
        "LocalDev2024",
    ] {
        for place in [
            "docker run -e POSTGRES_USER=shop -e POSTGRES_PASSWORD=@@ postgres",
            "MYSQL_ROOT_PASSWORD: @@",
            "postgres://shop:@@@db/shop",
            "Server=db;User ID=shop;Password=@@;",
            "mysql -u shop -p@@",
            "curl -u shop:@@ https://shop.example",
            "- **Password:** `@@`",
        ] {
            refused.push(place.replace("@@", value));
        }
    }
    for (place, value) in [
        ("POSTGRES_USER=@@ POSTGRES_PASSWORD=@@", "walrus"),
        ("DB_PASSWORD=@@\nDB_NAME=@@", "Walrus7"),
        ("amqp://@@:@@@mq", "walrus"),
        ("curl -u @@:@@ https://shop.example", "walrus"),
        ("docker run -e MYSQL_ROOT_PASSWORD=@@ mysql", "walrus"),
        ("image: postgres\nenvironment:\n  POSTGRES_PASSWORD: @@", "walrus123"),
        ("redis://:@@@localhost:6379", "walrus"),
        ("docker run -e MSSQL_SA_PASSWORD=@@ mssql", "Str0ng!Passw0rd"),
        ("Server=localhost;User ID=sa;Password=@@;", "P@ssw0rd"),
    ] {
        refused.push(place.replace("@@", value));
    }
    refused.retain(|text| is_refused(text));
    assert!(refused.is_empty(), "{refused:#?}");
}

#[test]
fn a_real_password_is_refused_in_the_same_places() {
    for value in [format!("Walrus{}!", 2024), super::random_run(16)] {
        for place in
            ["docker run -e POSTGRES_PASSWORD=@@ postgres", "postgres://demo:@@@localhost/demo"]
        {
            assert!(is_refused(&place.replace("@@", &value)), "{place}");
        }
    }
}
