//! What a shell command does. Some agents read and search files only this way.

use crate::Action;

const SEARCHERS: [&str; 9] =
    ["rg", "grep", "find", "fd", "ls", "tree", "ag", "Select-String", "Get-ChildItem"];
/// Programs whose next word says what they do.
const DISPATCHERS: [&str; 17] = [
    "git", "cargo", "npm", "npx", "pnpm", "yarn", "bun", "go", "docker", "kubectl", "gh", "uv",
    "make", "mvn", "gradlew", "mix", "mise",
];
const PREAMBLES: [&str; 5] = ["cd", "export", "source", "set", "echo"];

pub(crate) fn action(command: &str) -> Action {
    // The start of a command says what it is; a here-document after it can be huge.
    let line = command.trim_start().lines().next().unwrap_or_default();
    let line = &line[..line.floor_char_boundary(2_000)];
    let steps: Vec<Vec<String>> = line.split("&&").map(words).filter(|w| !w.is_empty()).collect();
    let mut real = steps.iter().filter(|step| !PREAMBLES.contains(&step[0].as_str()));
    let Some(step) = real.next().or(steps.first()) else {
        return Action::Run { program: String::new() };
    };
    let step: Vec<&str> = step.iter().map(String::as_str).collect();
    let program = step[0].rsplit(['/', '\\']).next().unwrap_or_default();
    let stands_alone = real.next().is_none() && command.trim().lines().nth(1).is_none();
    match (program, &step[1..]) {
        ("cat", [path]) | ("nl", ["-ba", path]) | ("Get-Content", [path] | ["-Raw", path])
            if stands_alone && is_one_file(path) =>
        {
            Action::read(path, None, None)
        }
        ("sed", ["-n", range, path]) | ("nl", ["-ba", path, "|", "sed", "-n", range])
            if stands_alone
                && is_one_file(path)
                && let Some(lines) = printed_range(range) =>
        {
            Action::Read { path: (*path).to_owned(), lines: Some(lines) }
        }
        _ if SEARCHERS.contains(&program) => Action::search(program),
        (_, [next, ..]) if DISPATCHERS.contains(&program) && is_plain_word(next) => {
            Action::Run { program: format!("{program} {next}") }
        }
        ("python" | "python3", ["-m", module, ..]) if is_plain_word(module) => {
            Action::Run { program: (*module).to_owned() }
        }
        _ => Action::Run { program: ctxpane_text::one_line(program.trim_end_matches(';'), 24) },
    }
}

/// The words of one step, without the variable assignments that may lead it.
fn words(step: &str) -> Vec<String> {
    shlex::Shlex::new(step).skip_while(|word| word.contains('=')).collect()
}

fn is_one_file(word: &str) -> bool {
    !word.starts_with('-') && !word.contains(['*', '$', '<', '>', ';', '|'])
}

fn is_plain_word(word: &str) -> bool {
    let plain = |c: char| c.is_ascii_lowercase() || c == '-';
    word.len() <= 16 && !word.starts_with('-') && word.chars().all(plain)
}

/// `10,40p`, as given to `sed -n`.
fn printed_range(script: &str) -> Option<(u64, u64)> {
    let (first, last) = script.strip_suffix('p')?.split_once(',')?;
    Some((first.parse().ok()?, last.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_is_named_by_its_program_and_never_by_its_arguments() {
        for (command, program) in [
            ("cd api && API_KEY=hunter2 pytest -x tests/", "pytest"),
            ("cargo test -p auth", "cargo test"),
            ("/usr/bin/curl -H 'Authorization: hunter2' localhost", "curl"),
            ("python3 -m pytest", "pytest"),
            ("export TOKEN=hunter2", "export"),
            ("cat a.txt b.txt", "cat"),
            ("cat a.txt && make", "cat"),
            ("", ""),
        ] {
            assert_eq!(action(command), Action::Run { program: program.to_owned() }, "{command}");
        }
    }

    #[test]
    fn reading_one_file_is_a_read() {
        assert_eq!(action("cat 'src/결제 api.py'"), Action::read("src/결제 api.py", None, None));
        let part = Action::read("a.rs", Some(10), Some(31));
        assert_eq!(action("sed -n '10,40p' a.rs"), part);
        assert_eq!(action("nl -ba a.rs | sed -n '10,40p'"), part);
        assert_eq!(action("rg -n token src"), Action::search("rg"));
    }
}
