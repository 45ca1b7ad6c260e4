//! A long log with one failure in it, and the things that should not leave with it.

use std::fmt::Write;

/// The words of the glossary that goes with it.
pub const PROJECT_NAME: &str = "Pixel ABC";
pub const EQUIPMENT_PATTERN: &str = r"ETCH-\d+";
pub const FIGURE_LABEL: &str = "수율";

pub fn failing_log() -> String {
    let password = ["Tulip", "92", "!"].concat();
    let failure = format!(
        "INFO connecting to postgres://etl:{password}@db1.plant.corp:5432/mes
INFO loading batch for {PROJECT_NAME} on ETCH-07
{}Traceback (most recent call last):
  File \"/home/dev01/etl/run.py\", line 12, in <module>
    from module_y import load_lots
ImportError: cannot import name 'load_lots' from 'module_y'
ERROR 알림 발송 실패: 010-0000-0000로 {FIGURE_LABEL} 72.3% 보고
",
        "WARN retrying upload\n".repeat(412)
    );
    let mut log = String::new();
    for line in 0..29_579 {
        log.push_str(if line == 17_982 { &failure } else { "" });
        let step = [
            "read",
            "validated and normalised",
            "joined with its recipe and its chamber",
            "written",
        ][line / 7 % 4];
        let _ = writeln!(
            log,
            "{:02}:{:02}:{:02} INFO lot {line:05} {step}",
            9 + line / 3_600,
            line / 60 % 60,
            line % 60
        );
    }
    log + "1 failed, 214 passed in 48.2s\nProcess exited with code 1\n"
}
