//! The ctxpane window. It draws what `workbench` sends and sends back what the user asks for;
//! it reads no file and counts nothing itself.

mod app;
mod box_view;
mod clipboard;
mod compaction_view;
mod feed;
mod files_view;
mod input_method;
mod notice;
mod picker;
mod rail;
mod send_view;
mod theme;
mod welcome;
mod widgets;

use std::path::PathBuf;

use ctxpane_language::Language;
use ctxpane_workbench::files::Excerpt;
use ctxpane_workbench::live::Command;
use ctxpane_workbench::{BlockId, Moment};
use egui::{Key, KeyboardShortcut, Modifiers, ThemePreference, ViewportBuilder, vec2};

pub use app::App;
pub use feed::Launch;

/// What a view needs from the app, and what it asks of it.
struct Shell {
    language: Language,
    view: View,
    /// Carried out once the frame is built.
    intents: Vec<Intent>,
    /// The blocks of the session on screen that go into a handoff.
    ticked: Vec<(BlockId, Excerpt)>,
}

#[derive(Clone, Copy, PartialEq)]
enum View {
    Box,
    Compaction,
    Files,
    Send,
}

impl View {
    const ALL: [(Self, &str, KeyboardShortcut); 4] = [
        (Self::Box, "view-box", KeyboardShortcut::new(Modifiers::ALT, Key::Num1)),
        (Self::Compaction, "view-compaction", KeyboardShortcut::new(Modifiers::ALT, Key::Num2)),
        (Self::Files, "view-files", KeyboardShortcut::new(Modifiers::ALT, Key::Num3)),
        (Self::Send, "view-send", KeyboardShortcut::new(Modifiers::ALT, Key::Num4)),
    ];
}

enum Intent {
    Show(View),
    Session(Command),
    Send(ctxpane_workbench::send::Input),
    /// Shows a block in the Box, with these words marked.
    Reveal {
        moment: Moment,
        block: BlockId,
        words: String,
    },
    OpenFile {
        path: PathBuf,
        line: usize,
    },
    AddFact(String),
    Handoff,
    ChooseFile,
    StartDemo,
    LeaveDemo,
}

impl Shell {
    fn ask(&mut self, command: Command) {
        self.intents.push(Intent::Session(command));
    }
}

#[derive(Clone, Copy)]
pub enum Theme {
    System,
    Light,
    Dark,
}

/// Also under Wayland, through XWayland: a native window there is not told of dropped files.
fn uses_x11() -> bool {
    cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_some_and(|name| !name.is_empty())
}

/// Returns when the window is closed.
pub fn run(
    launch: Launch,
    language: Language,
    theme: Theme,
) -> Result<(), Box<dyn std::error::Error>> {
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icons/icon.png"))?;
    let viewport = ViewportBuilder::default()
        .with_title("ctxpane")
        .with_app_id("ctxpane")
        .with_icon(icon)
        .with_inner_size(vec2(1360.0, 860.0))
        .with_min_inner_size(vec2(900.0, 600.0));
    let mut options = eframe::NativeOptions { viewport, ..Default::default() };
    #[cfg(target_os = "linux")]
    if uses_x11() {
        use winit::platform::x11::EventLoopBuilderExtX11;
        options.event_loop_builder = Some(Box::new(|builder| _ = builder.with_x11()));
    }
    // Reading begins while the window is still being opened.
    let app = App::new(launch, language);
    let create = |creation: &eframe::CreationContext<'_>| {
        let context = &creation.egui_ctx;
        install_theme(context);
        match theme {
            Theme::System => theme::follow_system(context),
            Theme::Light => context.set_theme(ThemePreference::Light),
            Theme::Dark => context.set_theme(ThemePreference::Dark),
        }
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    Ok(eframe::run_native("ctxpane", options, Box::new(create))?)
}

pub use theme::install as install_theme;
