use tokio::io::{AsyncReadExt, AsyncWriteExt};

use super::Step::*;
use super::*;
use crate::service::run;
use crate::{Consent, LANGUAGE_SERVERS, Pipes, Service, service};

fn service(steps: &[Step]) -> Service {
    let ChildSpec { file, args, env, deadline, output_cap_mib } = job(steps);
    let own = env.into_iter().filter_map(|(name, value)| Some((name, value?)));
    let scratch = remit_store::PrivateFolder::for_language_server(&std::env::temp_dir()).unwrap();
    Service {
        file,
        args,
        env: service::inherited().chain(own).collect(),
        tools: None,
        folder: scratch.path().into(),
        scratch,
        deadline,
        output_cap_mib,
    }
}

async fn say_hello(mut pipes: Pipes) -> String {
    let mut heard = String::new();
    let _ = pipes.input.write_all(b"hello\n").await;
    pipes.output.read_to_string(&mut heard).await.unwrap();
    heard
}

#[tokio::test]
async fn talks_until_the_child_exits_whatever_it_left_running() {
    let (_folder, file) = scratch_file();
    let service = service(&[EchoLine, Complain("oops".into()), LeaveHolder(file.clone()), Exit(3)]);
    let folder = service.folder.clone();
    let ended = run(service, CancellationToken::new(), say_hello).await.unwrap();
    assert!(acted(&ended.outcome).starts_with("hello"), "{}", ended.outcome);
    assert_eq!((&*ended.stderr, ended.exit), ("oops", Some(3)));
    assert_holder_ends(&file);
    assert!(!folder.exists());
}

#[tokio::test]
async fn stops_at_the_deadline_and_the_output_cap() {
    let slow = Service { deadline: Duration::from_secs(1), ..service(&[Hang]) };
    let cases = [
        (slow, Failure::TimedOut(1)),
        (service(&[Flood]), Failure::TooLarge(1)),
        (service(&[FloodErrors]), Failure::TooLarge(1)),
    ];
    for (service, failure) in cases {
        assert_eq!(run(service, CancellationToken::new(), say_hello).await.err(), Some(failure));
    }
}

#[tokio::test]
async fn needs_its_own_consent_and_a_program_outside_the_project() {
    let program = env::current_exe().unwrap();
    let cases = [
        ("az", Path::new("/elsewhere"), Failure::NoConsent),
        (LANGUAGE_SERVERS, program.parent().unwrap(), Failure::InsideProject),
    ];
    for (tick, project, failure) in cases {
        let (machine, consent) = (Machine::bare(), Consent::given_for([tick]));
        let ended = machine.converse(&consent, project, service(&[]), say_hello).await;
        assert_eq!(ended.err(), Some(failure));
    }
}
