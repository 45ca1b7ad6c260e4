use std::process::Stdio;

use ctxpane_fixtures::Home;

use crate::run::{command, finish, run};

#[test]
fn with_no_display_the_box_is_printed() {
    let home = Home::default();
    home.save(&mut home.claude("s1", "app", "로그인 버그"));
    let printed = run(&home, &[]).stdout;
    assert_eq!(printed, run(&home, &["show", "s1"]).stdout);
    assert!(
        printed.starts_with("로그인 버그\n")
            && printed.contains("/ 200,000")
            && printed.contains('┃'),
        "{printed}"
    );
    assert!(run(&home, &["--lang", "ko"]).stdout.contains("자동 압축까지"));
}

#[test]
fn colours_are_ours_alone_and_only_for_a_terminal() {
    let home = Home::default();
    home.save(&mut home.claude("s1\x1b[2J", "app\x1b[2J", "\x1b]0;title\x07\x1b[2Jhello\u{9b}"));
    for arguments in [&["sessions"][..], &[]] {
        assert!(!run(&home, arguments).stdout.contains('\x1b'));
        let coloured = finish(command(&home, arguments).env("CLICOLOR_FORCE", "1")).stdout;
        assert!(coloured.contains("\x1b[1m") && coloured.contains("hello"), "{coloured}");
        assert!(
            !["[2J", "]0;", "\u{9b}"].iter().any(|code| coloured.contains(code)),
            "{coloured:?}"
        );
    }
}

#[test]
fn a_secret_in_a_prompt_is_not_in_its_title_or_label() {
    let (home, key) = (Home::default(), "a1B2c3D4".repeat(5));
    home.save(&mut home.claude("s1", "app", &format!("이 키로 배포해: ghp_{key}를 써")));
    for arguments in [&["sessions", "--json"][..], &["show", "s1", "--json"], &["show", "s1"]] {
        let printed = run(&home, arguments).stdout;
        assert!(
            printed.contains("이 키로 배포해: •••를 써") && !printed.contains(&key[..8]),
            "{printed}"
        );
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let home = Home::default();
    home.save(&mut home.claude("s1", "app", "hi"));
    let (_, writer) = std::io::pipe().unwrap();
    let ran = finish(command(&home, &["show", "s1"]).stdout(Stdio::from(writer)));
    assert_eq!((ran.code, ran.stderr.as_str()), (Some(0), ""));
}

#[test]
fn the_demo_needs_nothing_and_leaves_nothing() {
    let home = Home::default();
    let printed = run(&home, &["demo", "--paused"]).stdout;
    for expected in
        ["로그인 버그 수정", "tracker: 24 tools, never called", "auth.py is in the box twice"]
    {
        assert!(printed.contains(expected), "{printed}");
    }
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
}

#[test]
fn the_demo_plays_through_a_compaction() {
    let printed = run(&Home::default(), &["demo"]).stdout;
    let summary = printed.find("Summary").expect("a compaction");
    assert!(printed[..summary].matches("로그인 버그 수정").count() > 1);
}
