//! The system's file dialog, on a thread of its own.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};

use egui::Context;
use rfd::FileDialog;

/// `T` is what the files are wanted for.
pub struct Picker<T>(Option<(T, Receiver<Vec<PathBuf>>)>);

impl<T> Default for Picker<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Picker<T> {
    pub fn open(&mut self, context: &Context, purpose: T, title: String) {
        self.ask(context, purpose, move || {
            FileDialog::new().set_title(title).pick_files().unwrap_or_default()
        });
    }

    pub fn save(&mut self, context: &Context, purpose: T, name: &'static str) {
        self.ask(context, purpose, move || {
            FileDialog::new().set_file_name(name).save_file().into_iter().collect()
        });
    }

    fn ask(
        &mut self,
        context: &Context,
        purpose: T,
        dialog: impl FnOnce() -> Vec<PathBuf> + Send + 'static,
    ) {
        self.0.get_or_insert_with(|| {
            let ((sender, answer), context) = (mpsc::channel(), context.clone());
            std::thread::spawn(move || sender.send(dialog()).map(|()| context.request_repaint()));
            (purpose, answer)
        });
    }

    pub fn answer(&mut self) -> Option<(T, Vec<PathBuf>)> {
        let paths = self.0.as_ref()?.1.try_recv().ok()?;
        self.0.take().map(|(purpose, _)| (purpose, paths))
    }
}
