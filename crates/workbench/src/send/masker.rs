//! A project's redaction: its glossary, and its one placeholder for each value.

use std::collections::BTreeSet;
use std::path::Path;

use ctxpane_redact::{Detector, Finding, Kind, Placeholder, Span, Term};
use ctxpane_store::{Store, Vault};
use foldhash::{HashMap, HashSet};

use super::Entry;
use crate::{Error, Project, Workbench};

/// Bounds the memory that a log of endlessly varied values takes.
const MOST_REMEMBERED: usize = 200_000;

pub struct Masker {
    pub(super) workbench: Workbench,
    pub project: Project,
    vault: Option<Vault>,
    /// As it was when this was made. The project's terms come first, and win over the user's.
    pub glossary: Vec<Entry>,
    /// The glossaries' terms, then those that hold for this occasion only.
    pub(super) terms: Vec<Term>,
    pub(super) detector: Detector,
    issued: HashMap<String, Placeholder>,
}

impl Workbench {
    /// For the project that `folder` belongs to. Nothing is stored until there is something to hide.
    pub fn masker(&self, folder: &Path) -> Result<Masker, Error> {
        self.masker_for(folder, [], &[])
    }

    /// The glossaries of the projects that the files are in apply as well, and so do the terms
    /// `for_now`, which are not stored.
    pub fn masker_for<'a>(
        &self,
        folder: &'a Path,
        files: impl IntoIterator<Item = &'a Path>,
        for_now: &[Term],
    ) -> Result<Masker, Error> {
        let mut masker = Masker {
            workbench: self.clone(),
            project: self.project_of(folder),
            vault: None,
            glossary: Vec::new(),
            terms: Vec::new(),
            detector: Detector::default(),
            issued: HashMap::default(),
        };
        let store = self.existing_store()?;
        if let Some(store) = &store {
            let folders: BTreeSet<_> = files
                .into_iter()
                .filter_map(Path::parent)
                .filter(|folder| folder.is_dir())
                .chain([folder])
                .collect();
            masker.read_glossaries(store, &Vec::from_iter(folders))?;
        }
        masker.terms.extend_from_slice(for_now);
        masker.detector = Detector::new(&masker.terms).map_err(Error::BadTerm)?;
        if let Some(store) = &store {
            masker.recall_secrets(store)?;
        }
        Ok(masker)
    }

    /// How many values there were.
    pub fn forget_values(&self, folder: &Path) -> Result<usize, Error> {
        let project = self.project_of(folder).root;
        Ok(self
            .existing_store()?
            .map_or(Ok(0), |store| store.forget_values(&project.to_string_lossy()))?)
    }

    pub fn forget_vault(&self) -> Result<(), Error> {
        Ok(self.existing_store()?.map_or(Ok(()), |store| store.forget_vault())?)
    }

    /// An emptied environment, as a sandbox has, is not given the user's keychain.
    fn has_keychain(&self) -> bool {
        let sign = cfg_select! {
            windows => "USERNAME",
            target_os = "macos" => "USER",
            _ => "DBUS_SESSION_BUS_ADDRESS",
        };
        self.environment.path(sign).is_some()
    }
}

impl Masker {
    pub(super) fn project_name(&self) -> String {
        self.project.root.to_string_lossy().into_owned()
    }

    pub(super) fn vault(&mut self) -> Result<&mut Vault, Error> {
        let vault = match self.vault.take() {
            Some(vault) => vault,
            None => self.workbench.store()?.into_vault(self.workbench.has_keychain())?,
        };
        Ok(self.vault.insert(vault))
    }

    /// A secret that has been masked in this project is one still, where nothing marks it.
    fn recall_secrets(&mut self, store: &Store) -> Result<(), Error> {
        const MOST_OF_A_KIND: u32 = 100;
        let (project, mut secrets) = (self.project_name(), Vec::new());
        for kind in [Kind::Password, Kind::Token, Kind::ApiKey] {
            for number in store.newest(&project, kind.label(), MOST_OF_A_KIND)? {
                secrets.extend(
                    self.vault()?.value(&project, kind.label(), number)?.map(|value| (kind, value)),
                );
            }
        }
        self.detector.known.learn(secrets.iter().map(|(kind, value)| (*kind, &value[..])));
        Ok(())
    }

    fn phrase(&self, finding: &Finding) -> Option<&str> {
        self.terms[finding.term?].phrase.as_deref()
    }

    /// Stores the values that are new. Only then may their placeholders be given out.
    pub(super) fn issue<'a>(
        &mut self,
        found: impl IntoIterator<Item = (&'a Finding, &'a str)>,
    ) -> Result<(), Error> {
        if self.issued.len() > MOST_REMEMBERED {
            self.issued.clear();
        }
        let mut seen = HashSet::default();
        let new = found.into_iter().filter(|(finding, value)| {
            self.phrase(finding).is_none()
                && !self.issued.contains_key(*value)
                && seen.insert(*value)
        });
        let new: Vec<_> = new.map(|(finding, value)| (finding.kind.label(), value)).collect();
        if new.is_empty() {
            return Ok(());
        }
        let project = self.project_name();
        for ((label, number), (_, value)) in
            self.vault()?.issue(&project, &new)?.into_iter().zip(new)
        {
            let kind = Kind::named(&label).ok_or(ctxpane_store::Error::NewerDatabase)?;
            self.issued.insert(value.to_owned(), Placeholder { kind, number });
        }
        Ok(())
    }

    /// For a value that has not been issued, a placeholder that is only good for its size.
    pub(super) fn stand_in(&self, finding: &Finding, value: &str) -> String {
        let placeholder = || {
            self.issued.get(value).copied().unwrap_or(Placeholder { kind: finding.kind, number: 0 })
        };
        self.phrase(finding).map_or_else(|| placeholder().to_string(), str::to_owned)
    }

    pub fn redact(&mut self, text: &str) -> Result<String, Error> {
        let findings = self.detector.find(text);
        self.detector.known.learn_from(text, &findings);
        self.replace(text, &findings)
    }

    pub(super) fn replace(&mut self, text: &str, findings: &[Finding]) -> Result<String, Error> {
        self.issue(findings.iter().map(|finding| (finding, &text[finding.range.clone()])))?;
        let mut masked = String::with_capacity(text.len() + text.len() / 16);
        ctxpane_redact::mask(text, findings, &mut masked, |finding, masked| {
            masked.push_str(&self.stand_in(finding, &text[finding.range.clone()]));
        });
        Ok(masked)
    }

    pub fn restore(&mut self, text: &str) -> Result<(String, Vec<Span>), Error> {
        let (project, mut values) = (self.project_name(), HashMap::default());
        let wanted: HashSet<Placeholder> = ctxpane_redact::placeholders(text).collect();
        if !wanted.is_empty()
            && (self.vault.is_some() || self.workbench.existing_store()?.is_some())
        {
            for placeholder in wanted {
                let value =
                    self.vault()?.value(&project, placeholder.kind.label(), placeholder.number)?;
                values.extend(value.map(|value| (placeholder, value)));
            }
        }
        Ok(ctxpane_redact::restore(text, |placeholder| {
            values.get(&placeholder).map(String::as_str)
        }))
    }
}
