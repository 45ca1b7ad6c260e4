//! How long a frame takes to build, and how soon a new line is in one. Painting is not included.

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use ctxpane_fixtures::{Home, long_log, long_session};
use ctxpane_language::Language;
use ctxpane_ui::{App, Launch, install_theme};
use ctxpane_workbench::live::Start;
use ctxpane_workbench::{Environment, Workbench};
use egui::{Context, Event, Key, Modifiers, Pos2, RawInput, Rect, pos2};
use serde_json::json;

struct Window {
    app: App,
    context: Context,
    wakes: Receiver<()>,
}

impl Window {
    fn open(home: &Home) -> Self {
        Self::at(home, Start::Near(home.folder("app")))
    }

    fn at(home: &Home, start: Start) -> Self {
        let (context, (wake, wakes)) = (Context::default(), mpsc::channel());
        install_theme(&context);
        context.set_request_repaint_callback(move |request| {
            _ = request.delay.is_zero().then(|| wake.send(()))
        });
        let workbench = Workbench::new(Environment::isolated(home.path()));
        let launch = Launch { workbench, start, demo: None };
        let mut window = Self { app: App::new(launch, Language::English), context, wakes };
        window.until(App::is_settled);
        window
    }

    fn frame(&mut self, events: Vec<Event>) -> Duration {
        let began = Instant::now();
        let screen_rect = Some(Rect::from_min_max(Pos2::ZERO, pos2(1440.0, 900.0)));
        let mut output = self
            .context
            .run_ui(RawInput { screen_rect, events, ..Default::default() }, |ui| self.app.show(ui));
        output.textures_delta.clear();
        std::hint::black_box(self.context.tessellate(output.shapes, output.pixels_per_point));
        began.elapsed()
    }

    /// Builds a frame only when one is asked for, as the real window does.
    fn until(&mut self, holds: impl Fn(&App) -> bool) {
        self.frame(Vec::new());
        while !holds(&self.app) {
            self.wakes.recv().expect("the context is alive");
            self.frame(Vec::new());
        }
    }
}

fn blocks(app: &App) -> usize {
    app.scene().map_or(0, |scene| scene.snapshot.contents.blocks.len())
}

fn report(name: &str, mut times: Vec<Duration>) {
    times.sort();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100];
    println!("{name:<46} median {:>9.2?}   99th percentile {:>9.2?}", at(50), at(99));
}

fn append_latency(
    name: &str,
    home: &Home,
    log: &mut ctxpane_fixtures::ClaudeLog,
    window: &mut Window,
) {
    let append = |_| {
        std::thread::sleep(Duration::from_millis(60));
        log.use_tool("Bash", json!({ "command": "ls" }), "a.py\n");
        let (before, began) = (blocks(&window.app), Instant::now());
        home.save(log);
        window.until(|app| blocks(app) > before);
        began.elapsed()
    };
    report(&format!("append to frame, {name}"), (0..100).map(append).collect());
    let state = |number| {
        std::thread::sleep(Duration::from_millis(60));
        log.prompt(&format!("Never touch table_{number} or its {number} views"));
        let began = Instant::now();
        home.save(log);
        window.until(|app| {
            app.outlook().is_some_and(|outlook| {
                outlook
                    .account
                    .facts
                    .iter()
                    .any(|fact| fact.said.text.ends_with(&format!(" {number} views")))
            })
        });
        began.elapsed()
    };
    report(&format!("new rule to frame, {name}"), (0..30).map(state).collect());
}

fn press(key: Key, modifiers: Modifiers) -> Vec<Event> {
    [true, false]
        .map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
        .into()
}

/// For each input: the slowest of the frames that follow it, and how long until all figures are current.
fn edits(name: &str, window: &mut Window, input: impl Fn() -> Vec<Event>) {
    let edit = |_| {
        let (began, before) = (Instant::now(), window.app.draft().map(|draft| draft.text().len()));
        let mut slowest = window.frame(input());
        while !window.app.is_settled() {
            window.wakes.recv().expect("the context is alive");
            slowest = slowest.max(window.frame(Vec::new()));
        }
        assert_ne!(
            before,
            window.app.draft().map(|draft| draft.text().len()),
            "{name} changed nothing"
        );
        (slowest, began.elapsed())
    };
    let (frames, totals) = (0..100).map(edit).unzip();
    report(&format!("{name}: frame"), frames);
    report(&format!("{name}: figures"), totals);
}

fn editors() {
    let home = Home::default();
    let entry = |number| {
        format!(
            "- [메모 {number}](./note-{number}.md) — `order.sum` rounds differently on path {number}\n"
        )
    };
    let decision = |number| {
        format!("## D-{number}: 부품 {number} is cached\n\n- **Why**: it is read often.\n\n")
    };
    for (name, text) in [
        ("CLAUDE.md", String::from_iter((0..10_000).map(entry))),
        ("MEMORY.md", (0..10_000).map(entry).collect()),
        ("decisions.md", (0..2_500).map(decision).collect()),
    ] {
        let mut window = Window::at(
            &home,
            Start::Named(home.append(format!("{name}.project/{name}"), text).into()),
        );
        window.frame(press(
            if name == "CLAUDE.md" { Key::Num1 } else { Key::Num2 },
            Modifiers::COMMAND,
        ));
        window.frame(Vec::new());
        edits(&format!("key, 10,000 lines of {name}"), &mut window, || {
            vec![Event::Text("가".to_owned())]
        });
    }
    let feature = |number| json!({ "id": format!("f-{number}"), "description": "이메일 인증 토큰", "steps": ["200", "410"], "passes": false });
    let list = format!("{:#}", json!({ "features": Vec::from_iter((0..5_000).map(feature)) }));
    let mut window =
        Window::at(&home, Start::Named(home.append("list/feature_list.json", list).into()));
    window.context.memory_mut(|memory| memory.request_focus(egui::Id::unique("entries")));
    window.frame(Vec::new());
    edits("flip, 5,000 features", &mut window, || press(Key::Space, Modifiers::NONE));
}

/// From dropping a log to the first frame with its end, and the frames while it is surveyed.
fn sending() {
    let home = Home::default();
    let (log, mut window) = (long_log(&home, 2_000_000), Window::open(&home));
    let began = Instant::now();
    window.frame(vec![Event::Paste(log.to_string_lossy().into_owned())]);
    window.until(|app| app.outgoing().is_some_and(|text| !text.is_empty()));
    println!("{:<46} {:>9.2?}", "the end of a 2 GB log", began.elapsed());
    let mut frames = Vec::new();
    while !window.app.is_settled() {
        window.wakes.recv().expect("the context is alive");
        frames.push(window.frame(Vec::new()));
    }
    report("frame while it is surveyed", frames);
}

fn main() {
    sending();
    editors();
    let home = Home::default();
    let mut log = home.claude("crowded", "app", "Many small steps");
    for step in 0..10_000 {
        log.use_tool(
            "Read",
            json!({ "file_path": format!("{step}.py") }),
            &"ok\n".repeat(step % 9),
        );
    }
    home.save(&mut log);
    let mut window = Window::open(&home);
    for (key, mode) in [(Key::Num1, "in order"), (Key::Num2, "by size"), (Key::Num3, "list")] {
        window.frame(press(key, Modifiers::COMMAND));
        let name = format!("frame of {} blocks, {mode}", blocks(&window.app));
        let hover = |step: u16| {
            window.frame(vec![Event::PointerMoved(pos2(300.0 + f32::from(step), 300.0))])
        };
        report(&name, (0..500).map(hover).collect());
    }
    append_latency("20,000 blocks", &home, &mut log, &mut window);
    drop(window);

    for megabytes in [1, 50, 500] {
        let home = Home::default();
        let (mut log, _) = long_session(&home, megabytes);
        append_latency(&format!("{megabytes} MB file"), &home, &mut log, &mut Window::open(&home));
    }
}
