//! Times commands that take turns, so that each meets the same load on the machine.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use ctxpane_fixtures::Home;

pub struct Tool<'a> {
    pub name: &'a str,
    pub program: PathBuf,
    pub arguments: Vec<&'a str>,
}

struct Run {
    wall: Duration,
    cpu_seconds: f64,
    megabytes: f64,
}

/// Each run has a new home folder, and so no cache.
fn measure(tool: &Tool<'_>, variables: &[(&str, &Path)]) -> Run {
    let home = Home::default();
    let mut command = Command::new("time");
    command
        .args(["--quiet", "--format", "%U %S %M"])
        .arg(&tool.program)
        .args(&tool.arguments)
        .env_clear();
    command
        .env("PATH", std::env::var_os("PATH").unwrap_or_default())
        .env("HOME", home.path())
        .envs(variables.iter().copied());
    let began = Instant::now();
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("GNU time is installed");
    let printed = std::io::copy(&mut child.stdout.take().expect("a pipe"), &mut std::io::sink())
        .expect("its output");
    let output = child.wait_with_output().expect("it ends");
    let (wall, notes) = (began.elapsed(), String::from_utf8_lossy(&output.stderr));
    // Kingfisher prints only a summary if it finds nothing, and exits with 200 if it finds something.
    let has_worked = if tool.program.ends_with("kingfisher") {
        matches!(output.status.code(), Some(0 | 200)) && printed > 200
    } else {
        output.status.success() && printed > 500
    };
    assert!(has_worked, "{} read nothing: {notes}", tool.name);
    let figures = notes.lines().next_back().unwrap_or_default().split(' ').flat_map(str::parse);
    let [user, system, kilobytes] = Vec::<f64>::from_iter(figures)[..] else {
        panic!("no figures in {notes}")
    };
    Run { wall, cpu_seconds: user + system, megabytes: kilobytes / 1e3 }
}

/// Prints each tool's median run, and its wall time as a multiple of the first tool's.
pub fn compare(tools: &[Tool<'_>], variables: &[(&str, &Path)], rounds: usize) {
    let round = |_| Vec::from_iter(tools.iter().map(|tool| measure(tool, variables)));
    let (mut runs, mut first) = (Vec::from_iter((0..rounds).map(round)), None);
    for (place, Tool { name, .. }) in tools.iter().enumerate() {
        runs.sort_by_key(|round| round[place].wall);
        let Run { wall, cpu_seconds, megabytes } = runs[rounds / 2][place];
        let multiple = wall.div_duration_f64(*first.get_or_insert(wall));
        println!(
            "  {name:<24} {wall:>9.1?} {multiple:>6.1}× {cpu_seconds:>7.2} s CPU {megabytes:>7.1} MB"
        );
    }
}
