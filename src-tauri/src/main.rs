//! The tray icon. The window is a separate executable, so that it needs no web view.
#![windows_subsystem = "windows"]

use std::io;
use std::process::{Command, ExitCode};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use ctxpane_language::{Language, say};
use tauri::menu::MenuBuilder;
use tauri::tray::TrayIconBuilder;
use tauri::{App, AppHandle};

const OPEN: &str = "tray-open";
const DEMO: &str = "tray-demo";
const QUIT: &str = "tray-quit";

fn main() -> ExitCode {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    // Tauri panics where there is no display.
    let outcome = if cfg!(target_os = "linux") && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") {
        Err(say!(Language::preferred(), "tray-no-display"))
    } else {
        let app = tauri::Builder::default().setup(|app| Ok(show_tray(app)?));
        app.run(tauri::generate_context!()).map_err(|error| error.to_string())
    };
    outcome
        .inspect_err(|error| eprintln!("ctxpane-desktop: {error}"))
        .map_or(ExitCode::from(2), |()| ExitCode::SUCCESS)
}

fn show_tray(app: &App) -> tauri::Result<()> {
    let label = |key| say!(Language::preferred(), key);
    let menu = MenuBuilder::new(app)
        .text(OPEN, label(OPEN))
        .text(DEMO, label(DEMO))
        .separator()
        .text(QUIT, label(QUIT))
        .build()?;
    let (window, demo) = (Window::with(&[]), Window::with(&["demo"]));
    // On a desktop without a tray, this is the only way in.
    window.open();
    let act = move |app: &AppHandle, event: tauri::menu::MenuEvent| match event.id.as_ref() {
        OPEN => window.open(),
        DEMO => demo.open(),
        _ => app.exit(0),
    };
    let tray = TrayIconBuilder::new().tooltip("ctxpane").menu(&menu).on_menu_event(act);
    app.default_window_icon()
        .into_iter()
        .fold(tray, |tray, icon| tray.icon(icon.clone()))
        .build(app)?;
    Ok(())
}

/// A `ctxpane` process, of which there is one at a time.
struct Window {
    arguments: &'static [&'static str],
    is_open: Arc<AtomicBool>,
}

impl Window {
    fn with(arguments: &'static [&'static str]) -> Self {
        Self { arguments, is_open: Arc::default() }
    }

    fn open(&self) {
        if self.is_open.swap(true, Ordering::SeqCst) {
            return;
        }
        let (arguments, is_open) = (self.arguments, self.is_open.clone());
        std::thread::spawn(move || {
            if let Err(error) = run_ctxpane(arguments) {
                eprintln!(
                    "ctxpane-desktop: {}",
                    say!(Language::preferred(), "tray-no-window", reason = error.to_string())
                );
            }
            is_open.store(false, Ordering::SeqCst);
        });
    }
}

fn run_ctxpane(arguments: &[&str]) -> io::Result<()> {
    let beside =
        std::env::current_exe()?.with_file_name(format!("ctxpane{}", std::env::consts::EXE_SUFFIX));
    Command::new(beside).args(arguments).status().map(drop)
}
