//! The vault's key: in the system keychain or, without one, in a file that only the user can read.

use std::io::{ErrorKind, Write};
use std::path::Path;

use aes_gcm_siv::Aes256GcmSiv;
use aes_gcm_siv::aead::{Generate, Key};
use keyring::Entry;

use crate::{Error, io_at};

const SERVICE: &str = "ctxpane";
const FILE: &str = "vault.key";

pub(crate) struct Place {
    pub is_keychain: bool,
    /// Of its entry. Each folder of ctxpane's has a key of its own.
    pub name: String,
}

fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// As text, which every keychain can hold.
pub(crate) fn create(folder: &Path, may_use_keychain: bool) -> Result<(Place, String), Error> {
    let random = || hexadecimal(&Key::<Aes256GcmSiv>::generate());
    let (key, name) = (random(), format!("vault-{}", &random()[..16]));
    let is_keychain = may_use_keychain
        && Entry::new(SERVICE, &name).and_then(|entry| entry.set_password(&key)).is_ok();
    if !is_keychain {
        let path = folder.join(FILE);
        // A temporary file is made for its owner alone.
        let mut file = tempfile::NamedTempFile::new_in(folder).map_err(io_at(&path))?;
        file.write_all(key.as_bytes())
            .and_then(|()| file.as_file().sync_all())
            .map_err(io_at(&path))?;
        file.persist(&path).map_err(|failure| io_at(&path)(failure.error))?;
    }
    Ok((Place { is_keychain, name }, key))
}

impl Place {
    pub fn read(&self, folder: &Path) -> Result<String, Error> {
        if self.is_keychain {
            return Entry::new(SERVICE, &self.name).and_then(|entry| entry.get_password()).map_err(
                |error| match error {
                    keyring::Error::NoEntry => self.lost(folder),
                    other => Error::Keychain(other.to_string()),
                },
            );
        }
        let path = folder.join(FILE);
        std::fs::read_to_string(&path).map_err(|error| match error.kind() {
            ErrorKind::NotFound | ErrorKind::InvalidData => self.lost(folder),
            _ => io_at(&path)(error),
        })
    }

    pub fn lost(&self, folder: &Path) -> Error {
        Error::KeyLost { place: (!self.is_keychain).then(|| folder.join(FILE)) }
    }

    /// It may be gone already, which is a reason to forget it.
    pub fn remove(&self, folder: &Path) {
        if self.is_keychain {
            let _ = Entry::new(SERVICE, &self.name).and_then(|entry| entry.delete_credential());
        } else {
            let _ = std::fs::remove_file(folder.join(FILE));
        }
    }
}
