//! A home of its own and an emptied environment, for an agent and for `ctxpane`.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

use crate::installed;

pub struct Sandbox {
    /// Holds `home` and `requests`.
    pub capture: PathBuf,
    pub home: PathBuf,
    pub project: PathBuf,
    pub requests: PathBuf,
    scratch: TempDir,
}

impl Sandbox {
    pub fn new(name: &str) -> Self {
        let scratch = TempDir::new().unwrap();
        let parent = env::var_os("CTXPANE_KEEP_CAPTURES")
            .map_or_else(|| scratch.path().to_owned(), PathBuf::from);
        let home = fresh_folder(&parent.join(name).join("home"));
        let capture = home.parent().unwrap().to_owned();
        let programs = fresh_folder(&scratch.path().join("bin"));
        symlink(installed::node(), programs.join("node")).unwrap();
        symlink(installed::ripgrep(), programs.join("rg")).unwrap();
        fresh_folder(&scratch.path().join("tmp"));
        let project = fresh_folder(&home.join("shop"));
        let requests = fresh_folder(&capture.join("requests"));
        Self { capture, home, project, requests, scratch }
    }

    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .current_dir(&self.project)
            .env_clear()
            .env("HOME", &self.home)
            .env("PATH", format!("{}/bin:/usr/bin:/bin", self.scratch.path().display()))
            .env("TMPDIR", self.scratch.path().join("tmp"))
            .env("LANG", "C.UTF-8");
        command
    }

    pub fn put_on_path(&self, program: &Path) {
        let link = self.scratch.path().join("bin").join(program.file_name().unwrap());
        if !link.exists() {
            symlink(program, link).unwrap();
        }
    }

    pub fn write_in_home(&self, path: &str, contents: impl AsRef<[u8]>) {
        write(&self.home.join(path), contents);
    }

    pub fn write_in_project(&self, path: &str, contents: impl AsRef<[u8]>) {
        write(&self.project.join(path), contents);
    }
}

fn write(path: &Path, contents: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
}

/// Returns the real path, which is the one that agents record.
fn fresh_folder(path: &Path) -> PathBuf {
    if path.exists() {
        fs::remove_dir_all(path).unwrap();
    }
    fs::create_dir_all(path).unwrap();
    path.canonicalize().unwrap()
}
