use std::process::Stdio;

use super::Step::*;
use super::*;

#[tokio::test]
async fn keeps_the_streams_apart_and_the_exit_code() {
    let steps = [Print("Müller 本番".into()), Complain("oops".into()), Exit(3)];
    let output = finish(job(&steps)).await.unwrap();
    assert_eq!((output.exit, acted(&output.stdout)), (Some(3), "Müller 本番"));
    assert_eq!((&*output.stderr, output.lost_letters()), ("oops", false));
}

/// <https://github.com/Azure/azure-cli/issues/28497>
#[tokio::test]
async fn notices_letters_that_a_code_page_cost() {
    let warning = "WARNING: Unable to encode the output with cp1252 encoding.";
    for (steps, read) in [
        (vec![Print(b"M\xfcller".into())], "M\u{fffd}ller"),
        (vec![Print(b"M\x81ller".into())], "M\u{fffd}ller"),
        (vec![Print("Mller".into()), Complain(warning.into())], "Mller"),
    ] {
        let output = finish(job(&steps)).await.unwrap();
        assert_eq!((acted(&output.stdout), output.lost_letters()), (read, true));
    }
}

#[tokio::test]
async fn gives_no_input_and_a_neutral_folder() {
    let folder = if cfg!(windows) { env::var("SystemRoot").unwrap() } else { "/".into() };
    let output = finish(job(&[EchoLine, PrintFolder])).await.unwrap();
    assert_eq!(acted(&output.stdout).to_lowercase(), format!("no input{folder}").to_lowercase());
}

#[tokio::test]
async fn stops_at_the_output_cap() {
    for flood in [Flood, FloodErrors] {
        assert_eq!(finish(job(&[flood])).await.err(), Some(Failure::TooLarge(1)));
    }
}

#[tokio::test]
async fn stops_at_the_deadline() {
    let job = ChildSpec { deadline: Duration::from_secs(1), ..job(&[Hang]) };
    assert_eq!(finish(job).await.err(), Some(Failure::TimedOut(1)));
}

#[tokio::test]
async fn ends_what_a_finished_child_left_running() {
    let (_folder, file) = scratch_file();
    assert!(finish(job(&[LeaveHolder(file.clone())])).await.unwrap().succeeded());
    assert_holder_ends(&file);
}

#[tokio::test(flavor = "multi_thread")]
async fn cancelling_ends_the_whole_tree() {
    let ((_folder, file), cancel) = (scratch_file(), CancellationToken::new());
    let running = tokio::spawn(child::run(job(&[LeaveHolder(file.clone()), Hang]), cancel.clone()));
    wait_until_held(&file);

    cancel.cancel();

    assert_eq!(running.await.unwrap().err(), Some(Failure::Cancelled));
    assert_holder_ends(&file);
}

#[test]
fn the_whole_tree_ends_when_remit_is_killed() {
    let (_folder, file) = scratch_file();
    let steps = [Run(vec![LeaveHolder(file.clone()), Hang])];
    let mut remit = command(&steps).stdout(Stdio::null()).spawn().unwrap();
    wait_until_held(&file);

    remit.kill().unwrap();

    remit.wait().unwrap();
    assert_holder_ends(&file);
}
