//! Everything that is shown about a session at one moment.

use ctxpane_agents::{Locator, Moment, Outline};
use ctxpane_context::{Session, advise};

use crate::compaction::Dossier;
use crate::subagents::Subagents;
use crate::{
    Advice, BlockId, ContextBox, Error, Headroom, Project, SubagentRun, Window, Workbench,
};

#[derive(Clone, Debug)]
pub struct Snapshot {
    pub locator: Locator,
    pub outline: Outline,
    pub project: Option<Project>,
    pub contents: ContextBox,
    pub window: Window,
    pub headroom: Option<Headroom>,
    pub advice: Vec<Advice>,
    pub subagents: Vec<SubagentRun>,
}

pub struct OpenSession {
    pub(crate) session: Session,
    pub(crate) workbench: Workbench,
    pub(crate) dossier: Dossier,
    subagents: Subagents,
}

impl Workbench {
    /// Enough to tell where a session ran, and on which model.
    pub fn glance(&self, locator: &Locator) -> Result<Outline, Error> {
        Ok(locator.agent.glance(locator).map_err(Error::at(&locator.path))?.0)
    }

    pub fn open(&self, locator: &Locator) -> Result<OpenSession, Error> {
        // The search for secrets is set up while the file is read.
        rayon::spawn(|| drop(ctxpane_redact::secrets("")));
        let session =
            Session::open(locator, self.models.clone()).map_err(Error::at(&locator.path))?;
        Ok(OpenSession {
            session,
            workbench: self.clone(),
            dossier: Dossier::default(),
            subagents: Subagents::default(),
        })
    }
}

impl OpenSession {
    /// The moment of a request as users number them, from 1.
    pub fn request(&self, number: usize) -> Result<Moment, Error> {
        let requests = self.session.outline().requests.len();
        let moment = (1..=requests).contains(&number).then(|| Moment::Request(number - 1));
        moment.ok_or(Error::NoSuchRequest { asked: number, requests })
    }

    /// The subagent with this id, or with the only id that begins so.
    pub fn subagent(&self, name: &str) -> Result<Locator, Error> {
        let mut found = self.session.subagents();
        let is_exact = found.iter().any(|subagent| subagent.id == name);
        found.retain(
            |subagent| if is_exact { subagent.id == name } else { subagent.id.starts_with(name) },
        );
        match &found[..] {
            [only] => Ok(only.locator.clone()),
            _ => Err(Error::UnknownSubagent { name: name.to_owned() }),
        }
    }

    /// A request that the session no longer has stands for now.
    pub fn snapshot(&mut self, moment: Moment) -> Snapshot {
        let Self { session, workbench, subagents, .. } = self;
        let exists = session.requests_by(moment) <= session.outline().requests.len();
        let contents = session.box_at(if exists { moment } else { Moment::Now });
        let window = session.window(&contents, &workbench.environment);
        let outline = session.outline();
        Snapshot {
            locator: session.locator.clone(),
            project: outline.folder.as_deref().map(|folder| workbench.project_of(folder)),
            headroom: session.headroom(&contents, window),
            advice: advise(&contents, window, outline, session.requests_by(contents.moment)),
            subagents: subagents.runs(session.subagents(), &contents.blocks),
            outline: outline.clone(),
            window,
            contents,
        }
    }

    /// A block's text as it was sent. Empty for one that has none.
    pub fn text(&self, block: BlockId) -> String {
        let BlockId::Piece(record, index) = block else { return String::new() };
        let pieces = self.session.pieces(record);
        pieces
            .get(index as usize)
            .map(|piece| piece.body.readable().into_owned())
            .unwrap_or_default()
    }
}
