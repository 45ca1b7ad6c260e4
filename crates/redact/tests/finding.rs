use ctxpane_redact::{
    Detector, Finding, Kind, Matching, Placeholder, Scanner, Term, blank, leave_out, mask, restore,
    settled_for_restoring,
};
use proptest::prelude::*;

/// Stands for a random string, so that no key is written out here.
fn random(length: usize) -> String {
    let alphabet: Vec<char> = ('0'..='9').chain('A'..='Z').chain('a'..='z').collect();
    (0..length).map(|nth| alphabet[(nth * nth * 7 + nth * 23 + 11) % alphabet.len()]).collect()
}

fn private_key() -> String {
    let lines = vec![random(64); 6].join("\n");
    format!("-----BEGIN {0} KEY-----\n«{lines}\nQx7==»\n-----END {0} KEY-----\n", "PRIVATE")
}

/// What is to be found stands between `«` and `»`.
fn cases() -> Vec<String> {
    let (token, resident) = (random(40), ["900101", "1234567"].join("-"));
    let card = ["4111"; 1].into_iter().chain(["1111"; 3]).collect::<Vec<_>>().join(" ");
    let mut cases = vec![
        format!("«sk-ant-{token}»를 쓰면 401, «ghp_{token}»도 안 돼요."),
        format!("키는 «AKIA{}»인데", "Q7".repeat(8)),
        format!("GET /v1?key=«AIza{token}»&page=2"),
        format!("id_token=«eyJ{token}.{token}.{token}»."),
        format!("curl -H 'Authorization: Bearer «{token}»' -u 'deploy:«Tulip-9»'"),
        format!("Cookie: theme=dark; sid=«{token}»"),
        format!("Cookie: {}u=«{token}»", "seen=1; ".repeat(1_500)),
        format!("+  client_secret: «{token}»"),
        format!("api_key: Some(\"«{token}»\")"),
        format!("주민번호 «{resident}»로, 카드 «{card}»가 거절"),
        private_key(),
    ];
    let plain = [
        "postgres://app:«p@ss/w0rd»@«db1.plant.corp»:5432/mes",
        "Server=«10.2.3.4»;Password=«Lilac7&»;Encrypt=True",
        "DB_PASSWORD=«sunflower» make",
        "- name: DB_PASSWORD\n  value: «sunflower»",
        "<password>«sunflower»</password>",
        "mysql -uroot -p«Tulip-9» shop",
        "CREATE USER app IDENTIFIED BY '«sunflower»';",
        "비밀번호는 «Tulip92!»입니다. 다시: «Tulip92!» 맞죠?",
        "The password for staging is «Tulip92!» since May.",
        "«김민준» 책임님께 «010-0000-0000»으로, «+82-10-0000-0001»로",
        "담당자: «박서연», «최지호»",
        "Author: «Ada Quill» <«ada@inkwell.co.kr»>",
        "신한은행 «110-000-000000»에 12,000원, 사업자번호 «0000000000»",
        "여권번호는«M000A0000»이고 면허 «11-00-000000-00»",
        "택배는 «경기도 성남시 분당구 판교역로 1, 101동 101호»로",
        "Ship it to «12 Maple Street, Austin, TX 78701».",
        "File \"/home/«aquill»/etl.py\" and C:\\Users\\«nquill»\\app.js",
        "name,phone\n«Tove Inkwell»,«010-0000-0000»\n«Odo Brightwater»,«010-0000-0001»\n",
        "id,full_name,password\n1,«Tove Inkwell»,«Tulip92!»\n2,«이도윤»,«sunflower»\n",
        "id,full_name,password\n1,«Tove Inkwell»,«Tulip92!»\n2,«이도윤»,«Lilac77x»\n",
    ];
    cases.extend(plain.map(str::to_owned));
    cases
}

fn marked(detector: &Detector, text: &str) -> String {
    let (mut result, mut copied) = (String::new(), 0);
    for Finding { range, .. } in detector.find(text) {
        result.extend([&text[copied..range.start], "«", &text[range.clone()], "»"]);
        copied = range.end;
    }
    result + &text[copied..]
}

fn assert_found(detector: &Detector, case: &str) {
    assert_eq!(marked(detector, &case.replace(['«', '»'], "")), case);
}

#[test]
fn values_are_found_however_the_text_is_spelt() {
    let in_json = |text: &str| serde_json::json!({ "log": text }).to_string();
    let as_ascii = |text: &str| {
        let escape = |c: char| if c > '»' { format!("\\u{:04x}", c as u32) } else { c.into() };
        in_json(text).chars().map(escape).collect::<String>()
    };
    let full_width = |text: &str| {
        let widen = |c: char| {
            if c.is_ascii_digit() { char::from_u32(c as u32 + 0xfee0).unwrap() } else { c }
        };
        text.chars().map(widen).collect::<String>()
    };
    for case in cases() {
        let coloured = case.replace('«', "\x1b[1m«").replace('»', "»\x1b[0m");
        let mut spellings = vec![
            ctxpane_text::decomposed(&case),
            case.replace('\n', "\r\n"),
            full_width(&case),
            coloured,
        ];
        // A table's header has to start its line.
        let nested = format!("\n{case}\n");
        spellings.extend([in_json(&nested), in_json(&in_json(&nested)), as_ascii(&nested), case]);
        spellings.iter().for_each(|spelling| assert_found(&Detector::default(), spelling));
    }
}

#[test]
fn code_references_and_ordinary_words_stay() {
    for text in [
        "password = settings.db_password",
        "const apiKey = loadKey(name);",
        "pub const SET_PW: u32 = 1109422304;",
        "    password: String,",
        "password: ${DB_PASSWORD}\ntoken: \"<your-token>\"\nMAX_TOKENS=4096",
        "\"sessionId\": \"343629ac-d1e2-4f3a-9b7c-0d1e2f3a4b5c\"",
        "arn:aws:secretsmanager:*:*:secret:Reports-2024*",
        "--- PASS: TestLogin2 (0.01s)",
        "The password is too short. 비밀번호는 8자 이상, 비밀번호는 bcrypt로 저장",
        "commit 3f2a9c1d3f2a9c1d3f2a9c1d3f2a9c1d3f2a9c1d at 1767225600000, version 10.2.3.4",
        "git@github.com:acme/app.git on 127.0.0.1, .env.local, jdk.internal.reflect.Method",
        "/home/runner/work and GET /api/users/17",
        "정상화 이후 조회수가 늘었고 이미지가 깨집니다. 다시 수동으로 3번",
    ] {
        assert_found(&Detector::default(), text);
    }
}

#[test]
fn half_of_a_private_key_is_found_too() {
    let key = private_key();
    let (start, end) = (key.find('«').unwrap(), key.find('»').unwrap());
    assert_found(&Detector::default(), &key[start..]);
    assert_found(&Detector::default(), &format!("{}»", &key[..end - "\nQx7==".len()]));
}

#[test]
fn text_for_a_projects_files_keeps_its_paths_and_names() {
    let text = "김민준 책임, /home/aquill/app, 010-0000-0000, DB_PASSWORD=sunflower";
    assert_eq!(leave_out(text, "…"), "김민준 책임, /home/aquill/app, …, DB_PASSWORD=…");
}

fn term(text: &str, matching: Matching) -> Term {
    Term { text: text.to_owned(), matching, kind: Kind::Term, phrase: None }
}

#[test]
fn the_glossary_finds_words_patterns_and_labelled_figures() {
    let words = ["Pixel", "Pixel ABC", "한빛 전자", "Müller Werke"]
        .map(|words| term(words, Matching::Words));
    let detector = Detector::new(
        &[&words[..], &[term(r"\bETCH-\d+\b", Matching::Pattern), term("수율", Matching::Figure)]]
            .concat(),
    )
    .unwrap();
    for case in [
        "«Pixel ABC»는 «pixel_abc»_v2, load«PixelAbc»(), «Pixel» ABCD, pixels",
        "«한빛전자»의 «ETCH-07»에서 수율이 «72.3%»에서 «75%»로, CPU는 72.3%",
        "수율은 3월에 «81.5%»",
        "수율 2차 측정 «72.3%»(전주 «70.1%»), 수율 Q3 (2026-03-01) «72%» CPU 50%",
        "수율:\n  «72.3%»",
        "라인,수율(%),가동\nA,«72.3»,24\nB,«70.1»,20\n",
        "«MÜLLER WERKE», «müller-werke»",
    ] {
        assert_found(&detector, case);
        assert_found(&detector, &ctxpane_text::decomposed(case));
    }
    for bad in
        [term("(", Matching::Pattern), term("a*", Matching::Pattern), term(" - ", Matching::Words)]
    {
        assert!(Detector::new(&[bad]).is_err());
    }
}

#[test]
fn a_placeholder_comes_back_through_markdown_and_an_unknown_one_is_told() {
    let (text, spans) =
        restore(r"\[API\_KEY\_1\] C:\[API_KEY_1] [HOST_2] [~HOST_2] [ARRAY_1]", |placeholder| {
            (placeholder.number == 1).then_some("v")
        });
    assert_eq!(text, r"v C:\v [HOST_2] [HOST_2] [ARRAY_1]");
    assert_eq!(spans.iter().map(|span| span.is_known).collect::<Vec<_>>(), [true, true, false]);
}

fn any_text() -> impl Strategy<Value = String> {
    let cases = cases().into_iter().map(|case| case.replace(['«', '»'], ""));
    let words = cases.flat_map(|case| {
        case.split_inclusive([' ', ':', '=', '@']).map(str::to_owned).collect::<Vec<_>>()
    });
    let marks = [
        "[EMAIL_1]",
        "[~IP_2]",
        r"\[IP\_1\]",
        "[",
        "]",
        "\\",
        "\"",
        "\n",
        "%40",
        "\\u001b",
        "\x1b[",
        "\u{1161}",
        "０",
        "😀",
    ];
    let piece = prop_oneof![3 => prop::sample::select(words.collect::<Vec<_>>()), 1 => prop::sample::select(marks.map(str::to_owned).to_vec())];
    prop::collection::vec(piece, 0..40).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ctxpane_fixtures::seeded())]

    #[test]
    fn a_known_value_is_found_wherever_it_stands(before in "[a가 ]{0,9}", after in "[a가 ]{0,9}") {
        let mut detector = Detector::default();
        detector.known.learn([(Kind::Password, "Tulip9")]);
        assert_found(&detector, &format!("{before}«Tulip9»{after}"));
    }

    #[test]
    fn restoring_what_was_redacted_gives_the_original(text in any_text(), cut: prop::sample::Index) {
        let (mut masked, mut values) = (String::new(), Vec::new());
        mask(&text, &Detector::default().find(&text), &mut masked, |finding, masked| {
            values.push(&text[finding.range.clone()]);
            masked.push_str(&Placeholder { kind: finding.kind, number: values.len() as u32 }.to_string());
        });
        let restored = |part: &str| restore(part, |placeholder| values.get(placeholder.number as usize - 1).copied()).0;
        let (first, second) = masked.split_at(settled_for_restoring(&masked[..masked.floor_char_boundary(cut.index(masked.len() + 1))]));
        prop_assert_eq!(restored(first) + &restored(second), text);
    }

    #[test]
    fn a_stream_cut_anywhere_hides_what_the_whole_text_does(cases in Just(cases()).prop_shuffle(), size in 1_usize..200) {
        let (case, detector, mut scanner) = (cases[..3].join("\n\n"), Detector::default(), Scanner::new(&Detector::default()));
        let characters: Vec<char> = case.replace(['«', '»'], "").chars().collect();
        let pieces = characters.chunks(size).map(|piece| (String::from_iter(piece), false)).chain([(String::new(), true)]);
        let hidden: String = pieces.map(|(piece, is_last)| {
            let (text, findings) = scanner.scan(&detector, &piece, is_last);
            blank(text, &findings, "•")
        }).collect();
        let wanted: Vec<_> = case.split(['«', '»']).step_by(2).collect();
        prop_assert_eq!(hidden, wanted.join("•"));
    }
}
