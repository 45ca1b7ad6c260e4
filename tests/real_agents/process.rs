//! Runs a program to its end, within a time limit.

use std::fs::File;
use std::io::{self, Seek};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

const TIME_LIMIT: Duration = Duration::from_secs(120);

/// Panics with everything the program printed unless it succeeds in time.
pub fn stdout_of(command: &mut Command) -> String {
    // Files, because a pipe stays open for as long as any grandchild lives.
    let (stdout, stderr) = (tempfile::tempfile().unwrap(), tempfile::tempfile().unwrap());
    let name = format!("{:?} {:?}", command.get_program(), command.get_args().collect::<Vec<_>>());
    let mut child = command
        .stdin(Stdio::null())
        .stdout(stdout.try_clone().unwrap())
        .stderr(stderr.try_clone().unwrap())
        .process_group(0)
        .spawn()
        .unwrap_or_else(|error| panic!("{name} did not start: {error}"));
    let failure = match wait_or_kill(&mut child) {
        Some(status) if status.success() => return contents(stdout),
        Some(status) => format!("ended with {status}"),
        None => format!("did not end within {TIME_LIMIT:?}"),
    };
    panic!("{name} {failure}\n{}\n{}", contents(stdout), contents(stderr));
}

fn wait_or_kill(child: &mut Child) -> Option<ExitStatus> {
    let started = Instant::now();
    while started.elapsed() < TIME_LIMIT {
        if let Some(status) = child.try_wait().unwrap() {
            return Some(status);
        }
        thread::sleep(Duration::from_millis(10));
    }
    // The whole group, since some agents are a launcher with the real program beneath it.
    Command::new("sh").args(["-c", &format!("kill -KILL -{}", child.id())]).status().unwrap();
    child.wait().unwrap();
    None
}

fn contents(mut file: File) -> String {
    file.rewind().unwrap();
    io::read_to_string(file).unwrap()
}
