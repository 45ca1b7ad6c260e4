use std::collections::BTreeMap;

use ctxpane_context::Session;

use crate::{Moment, Shares};

/// A chart has no room for more bars than this, so longer sessions are sampled.
const MOST_SAMPLES: usize = 1024;

/// What the box was made of, request by request, as far as that has been worked out.
#[derive(Clone, Debug, Default)]
pub struct Trend(BTreeMap<usize, Shares>);

impl Trend {
    /// The sample that stands for `request`, in a session of that many requests.
    pub fn near(&self, request: usize, requests: usize) -> Option<&Shares> {
        let earliest = request - request % stride(requests);
        self.0.range(earliest..=request).next_back().map(|(_, shares)| shares)
    }

    pub fn is_complete(&self, requests: usize) -> bool {
        self.next(requests).is_none()
    }

    /// The newest request that is still to be sampled.
    pub(super) fn next(&self, requests: usize) -> Option<usize> {
        let wanted = (0..requests).step_by(stride(requests)).chain(requests.checked_sub(1));
        wanted.rev().find(|request| !self.0.contains_key(request))
    }

    pub(super) fn sample(&mut self, session: &mut Session, request: usize) {
        self.0.insert(request, session.box_at(Moment::Request(request)).shares());
    }

    /// After an undo, these numbers will belong to other requests.
    pub(super) fn forget_from(&mut self, request: usize) {
        self.0.split_off(&request);
    }
}

/// A power of two, so that samples stay in use as the session grows.
fn stride(requests: usize) -> usize {
    requests.div_ceil(MOST_SAMPLES).next_power_of_two()
}
