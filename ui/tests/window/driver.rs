use std::ops::Deref;
use std::time::{Duration, Instant};

use ctxpane_fixtures::{GIVE_UP_AFTER, Home};
use ctxpane_language::Language;
use ctxpane_ui::{App, Launch, install_theme};
use ctxpane_workbench::live::{Scene, Start};
use ctxpane_workbench::{Demo, Environment, Playback, Workbench};
use egui::{Theme, Vec2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

pub const LARGE: Vec2 = vec2(1360.0, 860.0);
pub const SMALL: Vec2 = vec2(900.0, 600.0);

pub struct Window(pub Harness<'static, App>);

impl Window {
    pub fn open(
        home: &Home,
        demo: Option<Playback>,
        language: Language,
        theme: Theme,
        size: Vec2,
    ) -> Self {
        let launch = Launch {
            workbench: Workbench::new(Environment::isolated(home.path())),
            start: Start::Near(home.path().join("app")),
            demo: demo.map(|playback| Demo::start(playback).unwrap()),
        };
        let builder =
            Harness::builder().with_size(size).with_theme(theme).with_render_cursor(false);
        let harness = builder
            .with_context_setup(install_theme)
            .build_ui_state(|ui, app: &mut App| app.show(ui), App::new(launch, language));
        let mut window = Self(harness);
        window.settle();
        window
    }

    pub fn on(home: &Home) -> Self {
        Self::open(home, None, Language::English, Theme::Light, LARGE)
    }

    pub fn demo() -> Self {
        Self::open(&Home::default(), Some(Playback::Paused), Language::English, Theme::Light, LARGE)
    }

    /// Draws frames until the workbench's threads have brought that about.
    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        self.0.step();
        while !holds(self) {
            assert!(began.elapsed() < GIVE_UP_AFTER, "{:#?}", self.root());
            std::thread::sleep(Duration::from_millis(5));
            self.0.step();
        }
        self.0.run_steps(3);
    }

    #[track_caller]
    pub fn settle(&mut self) {
        self.until(|window| window.state().is_settled());
    }

    pub fn shows(&self, words: &str) -> bool {
        self.query_all_by_label_contains(words).next().is_some()
    }

    #[track_caller]
    pub fn wait_for(&mut self, words: &str) {
        self.until(|window| window.shows(words));
    }

    /// Clicks the first control whose name holds these words.
    #[track_caller]
    pub fn click(&mut self, words: &str) {
        self.wait_for(words);
        self.get_all_by_label_contains(words).next().unwrap().click();
        self.0.run_steps(3);
    }

    #[track_caller]
    pub fn type_into(&mut self, field: &str, text: &str) {
        self.wait_for(field);
        self.get_by_label(field).focus();
        self.0.step();
        self.event(egui::Event::Text(text.to_owned()));
        self.0.run_steps(2);
        self.settle();
    }

    /// What the last frame put on the clipboard.
    pub fn clipboard(&self) -> Option<String> {
        self.output().platform_output.commands.iter().find_map(|command| {
            if let egui::OutputCommand::CopyText(text) = command {
                Some(text.clone())
            } else {
                None
            }
        })
    }

    #[track_caller]
    pub fn next_copy(&mut self) -> String {
        let copied = std::cell::OnceCell::new();
        self.until(|window| window.clipboard().is_some_and(|text| copied.set(text).is_ok()));
        copied.into_inner().unwrap()
    }

    #[track_caller]
    pub fn copied_by(&mut self, button: &str) -> String {
        self.wait_for(button);
        self.settle();
        self.get_by_label(button).click_accesskit();
        self.next_copy()
    }

    pub fn scene(&self) -> &Scene {
        self.state().scene().unwrap()
    }
}

impl Deref for Window {
    type Target = Harness<'static, App>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
