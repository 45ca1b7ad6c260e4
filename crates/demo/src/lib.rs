//! An invented project whose session plays back live, in a home folder of its own.
//!
//! The demo writes real transcripts, so it is read by the same code as any other session. Tests
//! build their transcripts with the same writers.

mod claude;
mod codex;
mod filler;
mod gemini;
pub mod log;
mod story;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, SystemTime};

use tempfile::TempDir;

pub use claude::ClaudeLog;
pub use codex::CodexLog;
pub use gemini::GeminiLog;

const BEAT: Duration = Duration::from_millis(1_200);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Playback {
    /// From early in the session, through a compaction, to its end.
    Live,
    /// Held shortly before the compaction.
    Paused,
}

/// Its files are removed when it is dropped.
pub struct Demo {
    player: Option<(Sender<()>, JoinHandle<()>)>,
    project: PathBuf,
    home: TempDir,
}

/// Rows to add to a file.
struct Writing {
    path: PathBuf,
    rows: String,
    /// How long ago the file is to have last changed.
    age: Duration,
}

impl Demo {
    pub fn start(playback: Playback) -> io::Result<Self> {
        let home = tempfile::Builder::new().prefix("ctxpane-demo-").tempdir()?;
        let story = story::tell(home.path());
        fs::create_dir_all(&story.project)?;
        let mut beats = story.beats;
        let to_come =
            beats.split_off(if playback == Playback::Live { story.opening } else { story.pause });
        story.other_files.iter().chain(beats.iter().flatten()).try_for_each(Writing::apply)?;

        let (stop, stopped) = mpsc::channel();
        let play = move || {
            for beat in to_come {
                let goes_on = stopped.recv_timeout(BEAT) == Err(RecvTimeoutError::Timeout);
                if !goes_on || beat.iter().try_for_each(Writing::apply).is_err() {
                    return;
                }
            }
        };
        let player = (playback == Playback::Live).then(|| (stop, std::thread::spawn(play)));
        Ok(Self { player, project: story.project, home })
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    pub fn project(&self) -> &Path {
        &self.project
    }

    pub fn is_playing(&self) -> bool {
        self.player.as_ref().is_some_and(|(_, thread)| !thread.is_finished())
    }
}

impl Drop for Demo {
    /// A beat written after the folder's removal would bring the folder back.
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.player.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

impl Writing {
    fn apply(&self) -> io::Result<()> {
        self.path.parent().map(fs::create_dir_all).transpose()?;
        let mut file = File::options().create(true).append(true).open(&self.path)?;
        file.write_all(self.rows.as_bytes())?;
        file.set_modified(SystemTime::now() - self.age)
    }
}

/// A writer's rows as JSON lines.
fn lines(rows: &mut Vec<serde_json::Value>) -> String {
    rows.drain(..).map(|row| format!("{row}\n")).collect()
}
