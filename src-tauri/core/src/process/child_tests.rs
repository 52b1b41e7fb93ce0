use std::path::Path;

use super::*;

fn script(text: &str) -> Job {
    Job {
        file: "/bin/sh".into(),
        args: vec!["-c".into(), text.into()],
        env: Vec::new(),
        deadline: Duration::from_secs(60),
        output_cap_mib: 1,
    }
}

async fn finish(job: Job) -> Result<Output, Failure> {
    run(job, CancellationToken::new()).await
}

async fn line_in(file: &Path) -> String {
    loop {
        match std::fs::read_to_string(file) {
            Ok(text) if text.ends_with('\n') => return text.trim().to_owned(),
            _ => tokio::time::sleep(Duration::from_millis(10)).await,
        }
    }
}

async fn assert_ends(pid: &str) {
    for _ in 0..200 {
        let state = finish(script(&format!("ps -o stat= -p {pid}"))).await.unwrap();
        assert_eq!(state.stderr, "");
        if state.stdout.trim().is_empty() || state.stdout.trim().starts_with('Z') {
            return;
        }
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
    panic!("process {pid} is still running");
}

#[tokio::test]
async fn keeps_the_streams_apart_and_survives_bad_bytes() {
    let output = finish(script(r"printf 'Z\374rich'; echo oops >&2; exit 3")).await.unwrap();
    assert_eq!(
        (output.exit, &*output.stdout, &*output.stderr),
        (Some(3), "Z\u{fffd}rich", "oops\n")
    );
}

#[tokio::test]
async fn gives_no_input_no_terminal_and_a_neutral_folder() {
    let output = finish(script("cat; pwd; (: </dev/tty) 2>/dev/null || echo no terminal")).await;
    assert_eq!(output.unwrap().stdout, "/\nno terminal\n");
}

#[tokio::test]
async fn stops_at_the_output_cap() {
    assert_eq!(finish(script("yes")).await.err(), Some(Failure::TooLarge(1)));
    assert_eq!(finish(script("yes >&2")).await.err(), Some(Failure::TooLarge(1)));
}

#[tokio::test]
async fn stops_at_the_deadline() {
    let job = Job { deadline: Duration::from_secs(1), ..script("exec sleep 600") };
    assert_eq!(finish(job).await.err(), Some(Failure::TimedOut(1)));
}

#[tokio::test]
async fn ends_what_a_finished_child_left_running() {
    let output = finish(script("sleep 600 & echo $!")).await.unwrap();
    assert_ends(output.stdout.trim()).await;
}

/// <https://github.com/Azure/azure-cli/issues/21848>
#[tokio::test]
async fn cancelling_asks_first_and_then_kills_the_whole_tree() {
    let folder = tempfile::tempdir().unwrap();
    let at = folder.path().display();
    let text = format!(
        r#"trap 'echo asked > {at}/asked; exit' TERM
        sh -c 'trap "" TERM; echo $$ > {at}/stubborn; exec sleep 600' &
        wait"#
    );
    let cancel = CancellationToken::new();
    let running = tokio::spawn(run(script(&text), cancel.clone()));
    let stubborn = line_in(&folder.path().join("stubborn")).await;

    cancel.cancel();

    assert_eq!(running.await.unwrap().err(), Some(Failure::Cancelled));
    assert!(folder.path().join("asked").exists());
    assert_ends(&stubborn).await;
}
