//! Cuts a test off from every network but loopback, where the system allows it.

use std::env;
use std::process::Command;

const ALREADY_ISOLATED: &str = "CTXPANE_TEST_ISOLATED";

/// The agent and the server must share the namespace, so the whole test starts again inside it.
pub fn run_offline(test_name: &str, test: fn()) {
    if env::var_os(ALREADY_ISOLATED).is_some() {
        return test();
    }
    if !in_network_namespace().arg("true").output().is_ok_and(|probe| probe.status.success()) {
        println!("No network namespace is available: only the agent's settings keep it offline.");
        return test();
    }
    let output = in_network_namespace()
        .arg(env::current_exe().unwrap())
        .args([test_name, "--exact", "--include-ignored", "--nocapture"])
        .env(ALREADY_ISOLATED, "1")
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    println!("{report}");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(report.contains("1 passed"), "no test is called {test_name}");
}

fn in_network_namespace() -> Command {
    let mut command = Command::new("unshare");
    command.args(["--net", "sh", "-c", r#"ip link set lo up && exec "$@""#, "sh"]);
    command
}
