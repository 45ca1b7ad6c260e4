use std::io::Read;
use std::path::Path;

use ctxpane_tokens::Accuracy;

use crate::{Error, Workbench};

const LARGEST_MEGABYTES: u64 = 512;

pub struct Counted {
    pub tokens: u64,
    pub accuracy: Accuracy,
    /// The encoding that the text was read in, if some of its bytes did not fit it.
    pub damaged_in: Option<&'static str>,
}

impl Workbench {
    /// The tokens of a file's text, without message framing. `None` is standard input.
    pub fn count(&self, model: &str, file: Option<&Path>) -> Result<Counted, Error> {
        let path = file.unwrap_or(Path::new("-"));
        let bytes = read(file).map_err(Error::at(path))?;
        let decoded = ctxpane_text::decode(&bytes);
        if decoded.text.contains('\0') {
            return Err(Error::Binary { path: path.to_owned() });
        }
        let counter = self.models.lookup(model).counter;
        Ok(Counted {
            tokens: counter.count(&decoded.text),
            accuracy: counter.accuracy(),
            damaged_in: decoded.damaged.then_some(decoded.encoding.name()),
        })
    }

    pub fn knows_model(&self, model: &str) -> bool {
        self.models.lookup(model).known
    }
}

fn read(file: Option<&Path>) -> Result<Vec<u8>, ctxpane_agents::Error> {
    let too_large = ctxpane_agents::Error::TooLarge { megabytes: LARGEST_MEGABYTES };
    let limit = LARGEST_MEGABYTES << 20;
    let reader: Box<dyn Read> = match file {
        Some(path) if path.metadata()?.len() > limit => return Err(too_large),
        Some(path) => Box::new(std::fs::File::open(path)?),
        None => Box::new(std::io::stdin()),
    };
    let mut bytes = Vec::new();
    reader.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit { Err(too_large) } else { Ok(bytes) }
}
