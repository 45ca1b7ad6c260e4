//! What Claude Code keeps at a compaction, and loads again after it.

use std::path::Path;

use crate::{Environment, Limit, Loaded, Loading, Outline, Quota, Retention, Verbatim, file};

pub(super) fn retention(outline: &Outline) -> Retention {
    let verbatim =
        if outline.is_from([2, 1, 170]) { Verbatim::LastResponse } else { Verbatim::Nothing };
    // 2.1.358 only names the files. Which version began that is not known.
    let files = (!outline.is_from([2, 1, 300])).then_some(Quota { count: 5, tokens_each: 5_000 });
    Retention {
        verbatim,
        summary_tokens: 3_300,
        files,
        skills: Some(Quota { count: 5, tokens_each: 5_000 }),
    }
}

pub(super) fn loading(
    folder: &Path,
    project: &Path,
    outline: &Outline,
    environment: &Environment,
) -> Loading {
    const OWN: [&str; 3] = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"];
    const SHARED: [&str; 2] = ["AGENTS.md", ".claude/AGENTS.md"];
    let home = super::home(environment);
    let named = |names: &[&str], at: &Path| {
        Vec::from_iter(
            names.iter().map(|name| at.join(name)).filter(|path| !path.starts_with(&home)),
        )
    };
    let exists = |names: &[&str]| {
        folder.ancestors().flat_map(|at| named(names, at)).any(|path| path.is_file())
    };
    // A new CLAUDE.md would switch such a project's AGENTS.md off.
    let is_shared = outline.is_from([2, 1, 277]) && !exists(&OWN) && exists(&SHARED);
    let names = if is_shared { &SHARED[..] } else { &OWN[..] };
    let mut files = Vec::new();
    for at in Vec::from_iter(folder.ancestors()).into_iter().rev() {
        files.extend(named(names, at).into_iter().map(|path| Limit::None.on(path)));
        files.extend(named(&[".claude"], at).iter().flat_map(|own| rules(own)));
    }
    let memory = super::memory::is_on(project, environment).then(|| {
        Limit::MemoryIndex.on(super::memory::folder(project, environment).join("MEMORY.md"))
    });
    let user = [Limit::None.on(home.join("CLAUDE.md"))]
        .into_iter()
        .chain(rules(&home))
        .chain(memory)
        .collect();
    Loading {
        import_depth: 4,
        is_read_again: true,
        ..Loading::new(user, files, Limit::None.on(folder.join(names[0])))
    }
}

fn rules(own: &Path) -> Vec<Loaded> {
    let files = file::files_under(&own.join("rules"), 4).into_iter();
    files
        .filter(|path| file::has_extension(path, "md"))
        .map(|path| Limit::Unscoped.on(path))
        .collect()
}
