use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use ctxpane_fixtures::{Home, fake_key};

use crate::run::{Ran, column, command, list, run, show};

fn piped(home: &Home, arguments: &[&str], input: impl AsRef<[u8]>) -> Ran {
    let path = home.path().join("piped");
    std::fs::write(&path, input).unwrap();
    crate::run::finish(command(home, arguments).stdin(std::fs::File::open(path).unwrap()))
}

#[track_caller]
fn printed(ran: Ran) -> String {
    assert_eq!(ran.code, Some(0), "{}", ran.stderr);
    ran.stdout
}

/// `routine` lines on each side of one failure.
fn log(routine: usize) -> String {
    let lines: String = (0..routine)
        .map(|n| format!("10:00:00 INFO 주문 {n} 처리\n10:00:00 INFO batch {n} stored\n"))
        .collect();
    format!(
        "{lines}ERROR 결제 실패: 담당자 010-0000-0000, key {}\n  at pay (pay.js:7)\n{lines}종료 코드 1\n",
        fake_key()
    )
}

#[test]
fn a_log_is_trimmed_alike_however_it_was_saved() {
    let (home, text) = (Home::default(), log(2_000));
    home.append("plain.log", &text);
    let wanted = printed(run(&home, &["trim", "plain.log", "--bytes", "600"]));
    assert!(
        wanted
            .contains("ERROR 결제 실패: 담당자 [PHONE_1], key [API_KEY_1]\n  at pay (pay.js:7)\n"),
        "{wanted}"
    );
    assert!(
        wanted.contains("lines left out")
            && wanted.ends_with("종료 코드 1\n")
            && wanted.len() <= 600
    );

    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(text.as_bytes()).unwrap();
    let with_bom = format!("\u{feff}{text}");
    let spellings = [
        gzip.finish().unwrap(),
        with_bom.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        with_bom.into_bytes(),
        encoding_rs::EUC_KR.encode(&text).0.into_owned(),
        ctxpane_text::decomposed(&text).into_bytes(),
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.replace("ERROR", "50%\r\x1b[31mERROR\x1b[0m").into_bytes(),
    ];
    for (nth, bytes) in spellings.iter().enumerate() {
        home.append(nth.to_string(), bytes);
        assert_eq!(
            printed(run(&home, &["trim", &nth.to_string(), "--bytes", "600"])),
            wanted,
            "{nth}"
        );
        assert_eq!(printed(piped(&home, &["trim", "--bytes", "600"], bytes)), wanted, "{nth}");
    }
}

#[test]
fn a_failure_is_found_in_a_log_too_long_to_read_closely() {
    let home = Home::default();
    home.append("long.log", log(70_000));
    let kept = printed(run(&home, &["trim", "long.log", "--bytes", "600"]));
    assert!(kept.contains("[API_KEY_1]\n  at pay (pay.js:7)\n"), "{kept}");
    let tail = printed(run(&home, &["trim", "long.log", "--tail", "--bytes", "120"]));
    assert!(
        tail.starts_with("… 9.")
            && tail.contains(" MB left out …\n")
            && tail.ends_with("종료 코드 1\n"),
        "{tail}"
    );
}

#[test]
fn short_input_is_left_alone() {
    let text = "first\n\n  again  \n  again  \nlast\n";
    assert_eq!(printed(piped(&Home::default(), &["trim"], text)), text);
}

#[test]
fn what_cannot_be_sent_is_refused_by_name() {
    let home = Home::default();
    home.append("photo.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01");
    home.append("cut.gz", b"\x1f\x8b\x08\0\0\0\0\0\0\x03\x01");
    for name in ["trim", "redact", "restore"] {
        run(&home, &[name, "photo.png"])
            .assert_refused("binary file (or UTF-16 without a byte order mark): photo.png");
        run(&home, &[name, "cut.gz"]).assert_refused("cut.gz");
    }
    piped(&home, &["trim", "--bytes", "3"], log(9)).assert_refused("budget is too small");
}

#[test]
fn a_request_and_its_pieces_share_the_budget() {
    let home = Home::default();
    home.append("long.log", log(2_000));
    home.append("note.txt", "```\nshort\n");
    let context = "이전에 말한 방식으로 010-0000-0000";
    let ran = run(
        &home,
        &[
            "trim",
            "long.log",
            "note.txt",
            "--bytes",
            "500",
            "--context",
            context,
            "--verify",
            "npm test",
        ],
    );
    assert!(ran.stderr.contains("“이전에 말한 방식으로”"), "{}", ran.stderr);
    let text = printed(ran);
    assert!(
        text.starts_with("이전에 말한 방식으로 [PHONE_1]\nVerify: npm test\n\nlong.log:\n```\n"),
        "{text}"
    );
    assert!(
        text.contains("결제 실패")
            && text.ends_with("note.txt:\n````\n```\nshort\n````\n")
            && text.len() <= 500
    );
}

#[test]
fn a_value_keeps_its_placeholder_and_only_in_its_project() {
    let home = Home::default();
    let (one, other) = (home.folder("one"), home.folder("other"));
    let at = |project: &std::path::Path, name: &str, text: &str| {
        piped(&home, &[name, "--project", project.to_str().unwrap()], text)
    };
    let text = format!("\u{feff}{}를 쓰는 [API_KEY_1]\r\n", fake_key());
    let masked = printed(at(&one, "redact", &text));
    assert_eq!(masked, "\u{feff}[API_KEY_1]를 쓰는 [~API_KEY_1]\r\n");
    assert_eq!(printed(at(&other, "redact", &fake_key())), "[API_KEY_2]");
    assert_eq!(printed(at(&one, "redact", &fake_key())), "[API_KEY_1]");
    assert_eq!(printed(at(&one, "restore", &masked)), text);

    let foreign = at(&other, "restore", "use [API_KEY_1]");
    assert_eq!((foreign.code, &foreign.stdout[..]), (Some(1), "use [API_KEY_1]"));
    assert!(
        foreign.stderr.contains("not known in this project, and left in the text: [API_KEY_1]")
    );
}

#[test]
fn nothing_is_stored_in_the_clear_and_without_the_key_nothing_comes_out() {
    let home = Home::default();
    printed(run(&home, &["glossary", "add", "Kestrel"]));
    printed(piped(&home, &["redact"], fake_key()));
    for name in ["ctxpane.db", "vault.key"] {
        let path = home.path().join(name);
        let stored = String::from_utf8_lossy(&std::fs::read(&path).unwrap()).into_owned();
        assert!(!stored.contains(&fake_key()) && !stored.contains("Kestrel"));
        #[cfg(unix)]
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o777, 0o600);
    }
    std::fs::remove_file(home.path().join("vault.key")).unwrap();
    for name in ["redact", "trim"] {
        piped(&home, &[name], format!("Kestrel {}", fake_key())).assert_refused("vault.key");
    }
    printed(run(&home, &["glossary", "forget", "--everything"]));
    assert_eq!(printed(piped(&home, &["redact"], fake_key())), "[API_KEY_2]");
}

#[test]
fn the_glossary_holds_for_a_project_or_for_all_and_can_be_exported() {
    let home = Home::default();
    let other = home.folder("other");
    for term in [
        &["Pixel ABC", "--kind", "project", "--user"][..],
        &[r"ETCH-\d+", "--pattern", "--phrase", "식각 설비"],
        &["수율", "--figure"],
    ] {
        printed(run(&home, &[&["glossary", "add"], term].concat()));
    }
    run(&home, &["glossary", "add", "(", "--pattern"]).assert_refused("not a valid pattern");
    let (text, wanted) =
        ("pixel_abc의 ETCH-07 수율 72.3%", "[PROJECT_1]의 식각 설비 수율 [FIGURE_1]");
    assert_eq!(printed(piped(&home, &["redact"], text)), wanted);
    let elsewhere = ["--project", other.to_str().unwrap()];
    assert_eq!(
        printed(piped(&home, &["redact", elsewhere[0], elsewhere[1]], text)),
        "[PROJECT_2]의 ETCH-07 수율 72.3%"
    );

    home.append("terms.toml", printed(run(&home, &["glossary", "export"])));
    printed(run(&home, &["glossary", "import", "terms.toml", elsewhere[0], elsewhere[1]]));
    printed(run(&home, &["glossary", "remove", "수율", elsewhere[0], elsewhere[1]]));
    let listed = run(&home, &["glossary", "--json", elsewhere[0], elsewhere[1]]).json();
    assert_eq!(column(&listed["terms"], "term"), [r"ETCH-\d+", "Pixel ABC"]);
}

#[test]
fn a_password_marked_in_one_place_is_masked_in_every_other() {
    let (password, routine) =
        (["Tulip", "92", "!"].concat(), "10:00:00 INFO routine work\n".repeat(200_000));
    let (marked, bare) =
        (format!("DB_PASSWORD={password}\n"), format!("ERROR login rejected for {password}\n"));
    let commands: [&[&str]; 4] = [
        &["trim", "bare", "marked"],
        &["redact", "marked", "bare"],
        &["trim", "marked", "--context", &bare],
        &["trim", "long"],
    ];
    for arguments in commands {
        let home = Home::default();
        for (name, text) in [
            ("marked", &marked),
            ("bare", &bare),
            ("long", &format!("{routine}{marked}{routine}{bare}")),
        ] {
            home.append(name, text);
        }
        assert!(
            printed(run(&home, arguments)).contains("rejected for [PASSWORD_1]"),
            "{arguments:?}"
        );
        assert!(printed(run(&home, &["redact", "bare"])).contains("rejected for [PASSWORD_1]"));
    }
}

#[test]
fn a_glossary_holds_below_its_folder_and_for_its_files() {
    let home = Home::default();
    home.append("app/logs/x.log", "Kestrel");
    printed(run(&home, &["glossary", "add", "Kestrel", "--project", "app"]));
    assert_eq!(printed(piped(&home, &["redact", "--project", "app/logs"], "Kestrel")), "[TERM_1]");
    assert_eq!(printed(run(&home, &["trim", "app/logs/x.log"])), "[TERM_2]\n");
}

#[test]
fn redact_answers_a_line_before_the_next_has_come() {
    let home = Home::default();
    let mut child =
        command(&home, &["redact"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(child.stdin.as_mut().unwrap(), "key {}", fake_key()).unwrap();
    let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(line, "key [API_KEY_1]");
    assert!(child.wait().unwrap().success());
}

#[test]
fn findings_are_byte_ranges() {
    let found =
        piped(&Home::default(), &["redact", "--findings"], format!("키 {}", fake_key())).json();
    assert_eq!(
        found,
        serde_json::json!({ "file": "-", "findings": [{ "start": 4, "end": 44, "kind": "api_key" }] })
    );
}

#[test]
fn a_secret_in_the_box_is_flagged_and_not_exported() {
    let home = Home::default();
    let path = home.save(&mut home.claude("one", "app", &format!("Deploy with {}", fake_key())));
    let shown = show(&home, &path, &[]);
    assert_eq!(shown["advice"][0]["remedy"], "rotate");
    assert_eq!(
        list(&shown["blocks"]).iter().filter(|block| block["secret"] == "api_key").count(),
        1
    );
    let exported = printed(run(&home, &["show", "--json", "--text", path.to_str().unwrap()]));
    assert!(exported.contains("Deploy with [API_KEY_1]") && !exported.contains(&fake_key()));
}

/// Against a real Secret Service, on a session bus of its own.
#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs dbus-run-session and gnome-keyring-daemon"]
fn the_key_goes_into_a_keychain_where_there_is_one() {
    let home = Home::default();
    home.append("text", fake_key());
    let script = r#"printf pw | gnome-keyring-daemon --unlock --components=secrets >/dev/null; "$0" redact text | "$0" restore"#;
    let mut session = std::process::Command::new("dbus-run-session");
    session
        .args(["--", "sh", "-c", script, env!("CARGO_BIN_EXE_ctxpane")])
        .current_dir(home.path())
        .env_clear()
        .env("PATH", "/usr/bin:/bin");
    session.envs(["HOME", "XDG_RUNTIME_DIR", "CTXPANE_HOME"].map(|name| (name, home.path())));
    assert_eq!(printed(crate::run::finish(&mut session)), fake_key());
    assert!(!home.path().join("vault.key").exists());
    run(&home, &["redact", "text"]).assert_refused("keychain");
}
