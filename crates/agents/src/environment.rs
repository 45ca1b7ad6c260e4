use std::collections::HashMap;
use std::ffi::OsString;
use std::path::PathBuf;

/// The home folder and variables that tell where the agents keep their files.
#[derive(Clone)]
pub struct Environment {
    pub home: PathBuf,
    variables: HashMap<OsString, OsString>,
}

impl Environment {
    pub fn of_this_process() -> Self {
        let home = std::env::home_dir().unwrap_or_default();
        Self { home, variables: std::env::vars_os().collect() }
    }

    /// A home folder and no variables.
    pub fn isolated(home: impl Into<PathBuf>) -> Self {
        Self { home: home.into(), variables: HashMap::new() }
    }

    pub fn with(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.variables.insert(name.into(), value.into());
        self
    }

    pub(crate) fn variables(&self) -> impl Iterator<Item = (&OsString, &OsString)> {
        self.variables.iter()
    }

    pub fn path(&self, name: &str) -> Option<PathBuf> {
        self.value(name).map(PathBuf::from)
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.value(name)?.to_str()
    }

    fn value(&self, name: &str) -> Option<&OsString> {
        // Windows spells it `Path`, and minds no case.
        let in_any_case = || {
            self.variables
                .iter()
                .find(|(own, _)| cfg!(windows) && own.eq_ignore_ascii_case(name))
                .map(|(_, value)| value)
        };
        self.variables
            .get(&OsString::from(name))
            .or_else(in_any_case)
            .filter(|value| !value.is_empty())
    }
}
