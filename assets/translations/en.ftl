# Every message is also in ko.ftl, with the same arguments. The format is Fluent.

## Words used in several places

untitled = Untitled session
dismiss = Dismiss
show = Show
show-more = Show { $count } more
show-fewer = Show fewer
copied = Copied
lines = { $count } { $count ->
        [one] line
       *[other] lines
    }
tools = { $count } { $count ->
        [one] tool
       *[other] tools
    }
age-now = just now
age-minutes = { $count } min ago
age-hours = { $count } h ago
age-days = { $count ->
        [one] yesterday
       *[other] { $count } days ago
    }

## Finding and opening sessions

rail-live = Live
rail-no-project = No project
open = Open…
open-hint = Open a transcript or a log ({ $shortcut }), or drop one on the window
open-title = Open a transcript or a log
opening = Reading the session…
drop-to-open = Drop a log to send, or a transcript, handoff file or project folder to open
picked-up = A new session began in this project, and is shown here.
stalled = Showing the last state that could be read. { $error }
empty-title = No sessions found
empty-body = Start Claude Code, Codex, Gemini CLI or OpenCode, and its session appears here by itself. You can also drop a transcript on this window.
choose-title = Choose a session
choose-body = Pick one on the left, or drop a transcript on this window.
looked-in = Looked in
demo-start = Play the demo
demo-about = An invented session, through a compaction.
demo-leave = Leave demo
demo-offer = To watch an invented session, run: ctxpane demo
no-window = No window could be opened ({ $reason }), so the box is printed here.

## The figures and where they come from

window-session = { $size } window, reported by the agent.
window-table = { $size } window, from the model table.
window-override = { $size } window, from your models.toml.
window-evidence = { $size } window, inferred from this session.
window-assumed = { $size } window, assumed for an unknown model.
basis-reported = The total is the agent’s own figure.
basis-plus-new = The agent reported { $reported }; { $new } came after.
basis-no-request = The total is an estimate until the first request.
basis-compacted = Just compacted: the total is an estimate until the next request.
basis-estimated = The history has changed: the total is an estimate until the next request.
caveat-scaled = Blocks are shrunk by { $share } to fit it.
caveat-rough = Block sizes are rough: this model’s vocabulary is not built in.
moment-now = { $requests } { $requests ->
        [one] request
       *[other] requests
    }
moment-request = Request { $number } of { $requests }
headroom-off = auto-compaction is off
headroom-due = auto-compaction is due
headroom-tokens = { $tokens } until auto-compaction
headroom-requests = { $tokens } until auto-compaction, about { $requests } { $requests ->
        [one] request
       *[other] requests
    }
headroom-turns = { $tokens } until auto-compaction, { $turns ->
        [one] about 1 turn
       *[other] about { $turns } turns
    }

## Blocks

category-system = System
category-tools = Tools
category-instructions = Instructions
category-skills = Skills
category-unattributed = Unattributed
category-summary = Summary
category-user = You
category-agent = Agent
category-results = Tool results
block-system-prompt = System prompt
block-reminder = Reminder: { $name }
block-built-in-tools = Built-in tools
block-deferred-tools = Names of deferred tools
block-skill-listing = List of skills
block-agent-listing = List of agents
block-skill = Skill: { $name }
block-thinking = Thinking
block-call = Call: { $call }
block-result = Tool result
block-summary = Compaction summary
block-cleared = cleared
block-failed = failed
block-image = image
block-size = ≈{ $tokens } · { $share } of the box
smaller-blocks = { $count } smaller blocks
largest-blocks = Largest blocks
explain-unattributed = The part of the agent’s total that its transcript does not account for. This is mostly the system prompt, tool definitions and instruction files, where the agent does not record them, plus any error in our counts.
explain-thinking = The transcript does not hold this thinking. Its size comes from the output that the agent reported.
explain-sealed-summary = This summary is encrypted, and only the model’s maker can read it. Its size is estimated from its length.
explain-hidden = The transcript does not hold this in a form that can be read or counted. Its tokens are in the unattributed block.
explain-image = An image costs tokens by its width and height, whatever the size of its file.
fact-tokens = Tokens
fact-request = Request
fact-file = File
fact-source = Source
arrival-since = Sent since request { $number }
arrival-next = Goes with the next request
source-line = Line { $line } of { $file }
go-to-request = Go to request { $number }
close-block = Close the block
next-block = Next block
previous-block = Previous block

## The map and the list

mode-in-order = In order
mode-by-size = By size
mode-list = List
zoom = Zoom
zoom-hint = Zoom to the used part of the window ({ $shortcut })
find = Find in the box
find-short = Find
filter-hint = Click to filter by this category
nothing-found = No block matches.
clear-filters = Clear the filters
map-name = Map of the blocks
list-name = List of the blocks
free = Free
free-beyond = Free, continuing out of view
compacts-at = Auto-compaction at { $tokens }
compacts-at-short = Compacts at { $tokens }
kept-back = { $tokens } kept back
recall-mark = Past 256K tokens, models tend to recall less of what is in the window.
column-name = Block
column-category = Category
column-request = Request
column-tokens = Tokens
sort-by = Sort by { $column }

## The chart

chart-title = Request by request
chart-name = Request shown
chart-hint = Drag to go back in time
chart-empty = No request has been made yet.
chart-peak = Peak { $tokens }
following = Following
back-to-now = Back to now
compacted = Compacted
request = Request { $number }
request-change = { $change } from the one before
request-after-compaction = { $change } after a compaction
request-output = Output: { $tokens }

## What to move out

advice-title = What to move out
advice-none = Nothing stands out. Select a block to read it here.
copy-command = Copy { $command }
copy-prompt = Copy prompt
advice-oversized = { $name } fills { $share } of the box
advice-oversized-detail = { $tokens } on every request. Have what matters noted in a file, then { $compact }.
advice-oversized-prompt = Write the few lines that matter from the output of “{ $name }” into a notes file. From now on, send long output to a file and read only the part you need.
advice-read-again = { $file } is in the box { $copies ->
        [2] twice
       *[other] { $copies } times
    }
advice-read-again-detail = { $tokens } of it is stale. { $compact } drops the old copies.
advice-edited = { $file } was edited after it was read
advice-edited-detail = { $tokens } shows the old text. { $compact } drops it.
advice-stale-instruction = Keep my rules, our decisions and the open tasks. Leave out old contents of { $file }.
advice-unused = { $server }: { $tools ->
        [one] 1 tool
       *[other] { $tools } tools
    }, never called
advice-unused-detail = { $tokens } on every request, { $requests } so far. Switch the server off for this project.
advice-exploration = { $calls } reads and searches in a row
advice-exploration-detail = A subagent would have kept { $tokens } out and returned only its answer.
advice-exploration-prompt = From now on, leave wide reading and searching to a subagent, and bring back only its conclusion with file names and line numbers.
advice-earlier = Earlier turns fill { $share } of the box
advice-earlier-detail = If the task has changed, have a handoff note written; { $clear } then frees { $tokens }.
advice-earlier-prompt = Write a handoff note to a file: the goal, my rules, the decisions made and why, what is done, and what comes next. I will start a new session from it.

## Subagents

subagent = Subagent
subagents-title = Subagents
subagent-open = Open its box
subagent-back = Back to { $title }
subagent-starting = It has made no request yet.
subagent-holds = Its own box holds { $context }.
subagent-returned = Its own box holds { $context }; it returned { $returned }.
answer-title = What it returned
answer-size = Of the { $total } here, { $returned } reached the parent’s box.
answer-pending = It has not answered yet.
answer-gone = Its answer is not in the parent’s box at this point.

## What went wrong

problem-at = { $problem } (from line { $line })
problems-more = and { $count } more
problem-broken = { $count } broken { $count ->
        [one] record
       *[other] records
    } skipped
problem-not-utf8 = { $count } { $count ->
        [one] record
       *[other] records
    } not in UTF-8, read with “?” for the bad bytes
problem-too-long = { $count } { $count ->
        [one] line
       *[other] lines
    } over 128 MB skipped
problem-unknown = { $count } { $count ->
        [one] record
       *[other] records
    } of the unknown kind “{ $kind }” skipped
error-missing = No such file
error-empty = The file is empty
error-not-a-transcript = Not a transcript of Claude Code, Codex, Gemini CLI or OpenCode
error-damaged = The JSON is cut off or damaged at line { $line }
error-too-large = Larger than the limit of { $megabytes } MB
error-not-a-file = Not a regular file
error-binary = Not text, but a binary file (or UTF-16 without a byte order mark)
error-unreadable = Cannot be read ({ $reason })
error-no-session-in-database = The database holds no such session
error-no-session-here = No session has been recorded in { $folder }
error-unknown-session = “{ $name }” is neither a file nor the id of a session
error-unknown-subagent = “{ $name }” is not the id of one subagent of this session
error-ambiguous-session = { $count } sessions begin with “{ $name }”: { $ids }
error-no-such-request = There is no request { $asked }: this session has { $requests }, numbered from 1
error-model-table = Your model table is ignored. { $path }: { $reason }
error-demo = The demo could not write its temporary files ({ $reason })
error-language = the languages are en and ko
count-unknown-model = “{ $model }” is not in the model table, so the count is an estimate.
count-damaged = { $file }: some bytes are not valid { $encoding }, and were counted as replacement characters.

## The tray

tray-open = Open ctxpane
tray-demo = Play the demo
tray-quit = Quit
tray-no-display = There is no display for a tray icon. Run ctxpane to see the box in this terminal.
tray-no-window = ctxpane, which belongs beside this program, could not be started ({ $reason })

## Command-line help

help-about = See a coding agent’s context window as live token blocks. With no command, opens the window.
help-path = A project folder, a transcript, a handoff file, a log (- for standard input) or a session id [default: the session nearest to this folder]
help-lang = The language to use [default: the system’s]
help-theme = The window’s colours
help-json = Print JSON
help-sessions = List the sessions of all agents, by project
help-sessions-folder = Only those of the project at this folder
help-show = Print a session’s context window
help-session = A transcript, a project folder, an id or the start of one [default: this folder’s newest]
help-at = The box as this request sent it, counting from 1
help-subagent = The box of one of the session’s subagents
help-follow = Print again whenever the session changes
help-text = Include each block’s text, redacted
help-count = Count the tokens in text
help-count-files = Text files [default: standard input]
help-model = The model whose tokens to count, such as claude-opus-4-8 or gpt-5.5
help-demo = Watch an invented session fill its window and compact
help-paused = Hold it still, shortly before the compaction

## The Files view

view-box = Box
view-files = Files
files-about = What the next session will know
files-none = Choose a file on the left, or create one that is missing.
files-no-project = This session’s folder is not on this machine. Drop a project folder or a file here to open it.
group-handoff = Handoff
group-instructions = Instructions
group-topics = Topic files
group-user = All projects
group-missing = Not yet there
group-open = Also open
kind-features = Feature list
kind-decisions = Decisions
kind-progress = Progress notes
kind-memory = Memory index
kind-instructions = Instructions
kind-topic = Topic
kind-rule = Rule
kind-skill = Skill
kind-agent = Agent
kind-command = Command
kind-other = Markdown
file-missing = { $kind }: none yet
create = Create
entries = { $count } { $count ->
        [one] entry
       *[other] entries
    }
summary-features = { $passing } of { $total } pass
summary-decisions = { $active } of { $total } in force
summary-progress = Last entry { $date }
summary-cut-off = { $count } { $count ->
        [one] line
       *[other] lines
    } past the cut-off
summary-invalid = Invalid JSON at line { $line }
unsaved = Unsaved
token-cost = { $tokens } tokens
tab-checklist = Checklist
tab-entries = Entries
tab-timeline = Timeline
tab-source = Source
tab-preview = Preview
editor-name = Source of the file
filter = Filter
open-only = Not passing
no-entries = No entries yet.
no-log = These notes have no dated entries. Read them under Preview; a new entry goes at the end.
no-match = No entry matches.
add = Add
edit = Edit
remove = Remove
apply = Apply
cancel = Cancel
copy = Copy
in-source = Show in source
passes = Passes
next-up = Next up
status-active = In force
status-proposed = Proposed
status-superseded = Superseded
status-dropped = Dropped
supersede = Supersede
tell-agent = To tell an agent that is running:
tell-swap = Drop { $old }; from now on use { $new }.
tell-replace = Drop the decision “{ $old }”; from now on: { $new }
open-topic = Open file
rename-topic = Rename file
extract = Move to a topic file
tidy = Tidy
recount = Update totals
keep-this = Keep this one
keep-other = Keep the other
cut-off-line = The agent loads nothing past this line
memory-text = Text at line { $line }, { $count } { $count ->
        [one] line
       *[other] lines
    }
memory-room = { $lines } / 200 lines · { $units } / 25,000 characters
form-add-feature = New feature
form-edit-feature = Edit the feature
form-add-decision = New decision
form-edit-decision = Edit the decision
form-supersede = Replace “{ $title }”
form-add-progress = New progress entry
form-add-memory = New memory
form-edit-memory = Edit the memory
form-rename = Rename the file, and every link to it
field-id = Id
field-title = Title
field-description = Description
field-category = Category
field-steps = Verification, a step a line
field-verification = Verification
field-decision = Decision
field-why = Why
field-date = Date
field-status = Status
field-supersedes = Supersedes
field-superseded-by = Superseded by
field-happened = What happened
field-next = Next
field-hook = When to read it
field-topic = Topic file
field-section = Section
change-title = Unsaved change
change-recovered = This was not saved last time, and has been brought back.
change-gone = The file has been deleted. Saving creates it again.
save = Save
discard = Discard
saved = Saved { $files }
undone = Reverted { $files }
undo-save = Undo
diff-line = Line { $line }
conflict-title = Changed outside
conflict-body = The file was changed on disk in the same place as here. Choose what to keep.
conflict-mine = Mine
conflict-theirs = On disk
conflict-both = Both
conflict-discard = Drop all my changes
conflict-merge = Merge
checks-title = Checks
checks-none = Nothing found.
check-place = { $file }, line { $line }
check-result = { $findings } { $findings ->
        [one] finding
       *[other] findings
    } in { $files } { $files ->
        [one] file
       *[other] files
    }
versions-title = Version history
versions-none = ctxpane has not saved this file yet.
version-found = As found
version-save = Saved
version-create = Created
version-undo = Undo
version-restore = Restored
version-same = The same as the editor’s text.
restore = Restore in the editor
nothing-changed = Nothing changed.
undid = Undid: { $action }

## Findings in files

tag-duplicate = Duplicate
tag-no-steps = No steps
tag-stale = Stale
tag-conflict = Conflict
tag-disagrees = Disagrees
tag-repeats = Repeats
tag-cut-off = Cut off
tag-dead-link = Dead link
tag-unlisted = Unlisted
tag-body = Body
flaw-duplicate-id = The id { $id } is already used at line { $line }.
flaw-no-verification = Feature { $id } has no verification.
flaw-stale-total = { $key } says { $stored }, but the items give { $actual }.
flaw-conflict = “{ $title }” appears to conflict with “{ $other }” at line { $line }.
flaw-notes-say-done = The notes call { $id } done, but it does not pass in the feature list.
flaw-notes-say-failing = The notes call { $id } unfinished, but it passes in the feature list.
flaw-repeats-verdicts = The notes keep their own list of { $count } verdicts. Leave those to the feature list, and give reasons here.
flaw-repeats-reason = The feature list repeats this note under { $id }. Reasons belong in the notes alone.
flaw-past-cut-off = { $count } { $count ->
        [one] line is
       *[other] lines are
    } past the cut-off and never loaded.
flaw-dead-link = { $target } does not exist.
flaw-unlisted = No entry names { $file }, so the agent will not find it.
flaw-duplicate-entry = { $target } already has an entry at line { $line }.
flaw-body = A body of { $lines } { $lines ->
        [one] line
       *[other] lines
    } and { $characters } characters is written into the index.

## The handoff

handoff-write = Write handoff
handoff-title = Handoff for a fresh session
handoff-designer = Designer
handoff-coder = Coder
handoff-same-agent = Same agent
handoff-note = The note
handoff-redraft = Draft again
handoff-append = Add to the progress notes
handoff-heading = Handoff: { $project }
handoff-goal = Goal
handoff-last-request = Latest request
handoff-decisions = Decisions in force
handoff-files = Files touched
handoff-feature = Next feature, and how to verify it
handoff-open-features = Still to do after that
handoff-stopped = Where it stopped
handoff-next-step = Next step
handoff-build = Build { $id }, then run its verification.
handoff-sources = Read first
handoff-task = Your part
handoff-task-design = Check the plan against these decisions, and write down any that you change.
handoff-task-feature = This one feature, within these decisions. Mark it as passing only when its verification passes.
handoff-task-step = The next step, within these decisions.
handoff-more = and { $count } more
left-out = (left out)

## What can go wrong with files

error-invalid-json = Invalid JSON at line { $line }, column { $column } ({ $reason })
error-no-feature-list = No list of features was found in the JSON
error-no-such-entry = There is no entry “{ $name }”
error-ambiguous-entry = “{ $name }” names several entries, at lines { $lines }; use a title instead
error-entry-gone = That entry has since been changed or removed
error-empty-text = The text must not be empty
error-duplicate-id = The id { $id } is already in use
error-other-group = A feature can be moved only within its group
error-already-superseded = That decision has been superseded already, or is being replaced by itself
error-no-column = The table has no column for that
error-bad-topic-name = “{ $name }” is not a plain .md file in the index’s own folder
error-topic-exists = { $name } exists already
error-no-body = There is no body to move at line { $line }
error-no-such-version = There is no version { $asked }: this file has { $versions }
error-nothing-to-hand-off = There is nothing to hand off: no session and no handoff files were found here
error-nothing-to-undo = There is nothing to undo under this folder
error-database = ctxpane’s own database failed, so no file was changed ({ $reason })
error-newer-database = ctxpane’s database is from a later version. Update ctxpane to save.
error-disk-full = The disk is full, so nothing was changed
error-file = Cannot be read or written ({ $reason })
error-changed = The file has changed since, so it was left as it is
error-read-only = The file is read-only, so it was not changed
error-dangling-link = It is a link to a file that does not exist
error-hard-linked = The file has other hard links, which saving would part it from
error-damaged-encoding = Some bytes are not valid { $encoding }, and saving would change them
error-unwritable = The file is in { $encoding }, which has no “{ $character }”. Remove that, or convert the file to UTF-8

## Help for the file commands

help-files = List a project’s handoff and instruction files
help-features = Read and edit a feature list
help-decisions = Read and edit a log of decisions
help-progress = Read and add to progress notes
help-memory = Read and edit a memory index
help-check = Check a project’s handoff files, and exit 1 on a finding
help-handoff = Draft the note for a fresh session
help-versions = List a file’s saved versions, or restore one
help-undo = Revert the last change made under this folder
help-list = List the entries
help-add = Add an entry in the file’s own style
help-edit = Change the parts of an entry that are given
help-move = Put an entry where another is
help-remove = Remove an entry
help-dry-run = Show the change without making it
help-features-pass = Mark a feature as passing
help-features-fail = Mark a feature as not passing
help-features-recount = Bring the stored totals up to date
help-feature-id = Its id or its title. Where features have no id, its position from 1.
help-step = A verification step; give it once for each
help-decision = What was decided
help-decision-entry = Its id, its title or its position from 1
help-supersede = Replace a decision, linking the two both ways
help-by = An existing entry that replaces it
help-why = The reason
help-happened = What happened; the first line is the entry’s title
help-next = What comes next
help-memory-add = Add an entry, and its topic file if there is none
help-memory-remove = Remove an entry, leaving its topic file
help-memory-rename = Rename an entry’s topic file, and every link to it
help-memory-extract = Move the body at a line into a topic file
help-memory-tidy = Move text into topic files until the index fits
help-memory-entry = Its file, its title or its position from 1
help-topic = The topic file that it links to
help-hook = One line on when to read it
help-form = Whom it is for
help-to = The agent that will read it, if that is another
help-budget = The most tokens that it may take
help-append = Also add it to the progress notes
help-handoff-no-redact = Keep names, hosts and glossary terms in what is printed; secrets are left out all the same
help-restore = Bring back this version

## The Send view

view-send = Send
saving = { $before } → { $after } tokens
send-title = The shortest safe text to paste
send-subtitle = Failures are kept, the rest is left out, and secrets are masked
send-empty-title = Drop a log here
send-empty-body = Or paste with { $shortcut }, pipe into “ctxpane -”, or send a block over from the Box. Nothing leaves this machine.
send-choose = Choose files
send-paste = Paste
send-pasted = Pasted text
send-project = The project whose glossary and placeholders apply. Choose a session to change it.
send-more = drop or paste more anywhere
send-pieces = { $count } pieces
send-share = { $share } of this session’s box
send-copy = Copy masked text
send-save = Save…
send-saved = Saved
send-clear = Clear
send-follow = Follow
send-follow-hint = Keep reading as the file grows
send-remove = Remove { $name }
send-block = To Send
send-block-hint = Trim and mask this text in the Send view
mode-failures = Failures
mode-failures-hint = The lines that explain what went wrong, wherever they are
mode-tail = Tail
mode-tail-hint = The end of the log
mode-selection = Selection
mode-selection-hint = Pin and drop lines by hand on the whole log
budget = Budget
budget-name = Budget in tokens
context-name = One line of context
context-hint = One line of context: what changed?
request-full = Full request
request-goal = Goal
request-goal-hint = The result you want
request-constraints = Constraints
request-constraints-hint = What must stay
request-place = Where
request-place-hint = File and function
request-verification = Verify
request-verification-hint = How to check it
vague-reference = “{ $words }” may point at something that the agent no longer has. Say it again in full.
gap-lines = … { $count } lines left out …
gap-bytes = … { $size } left out …
repeats-alike = last of { $count } alike
repeats-scattered = { $count } alike in the log
reading-log = Reading { $read } of { $total }
reading-stream = Reading: { $read } so far
reading-stopped = Stopped at { $read }
reading-resume = Read on
pins-unplaced = The budget has no room for { $count } of the pinned lines.
selection-find = Find in the log
selection-none-found = none
selection-only-pinned = Pinned only
selection-reset = Reset
selection-hint = Tick a line to pin it, and untick one to drop it. Shift extends.
selection-waits = The whole log is shown once it has been read.
line-number = Line { $number }
minimap = Map of the log
masked-count = { $count ->
        [0] Nothing to mask
        [one] 1 thing masked
       *[other] { $count } things masked
    }
masked-off = sent as it is
masked-about = Keys, passwords, personal data, internal hosts and your glossary’s terms are replaced by placeholders, and listed here.
masked-none = Nothing is masked
masked-hint = Select any text to mask it, or to add it to the glossary.
mask-selected = Mask
glossary-add-selected = Add to glossary…
glossary = Glossary
glossary-count = Glossary ({ $count })
glossary-about = Words that only your company knows. They are kept encrypted, outside { $project }.
glossary-empty = The glossary is empty.
glossary-term = Term
glossary-phrase = Neutral phrase
glossary-phrase-hint = A neutral phrase instead of a placeholder, such as “a display product” (optional)
glossary-import = Import…
glossary-export = Export…
glossary-imported = Terms imported: { $count }
matching-words = Words
matching-words-hint = A name, in any letter case and spacing
matching-pattern = Pattern
matching-pattern-hint = A regular expression, such as ETCH-\d+
matching-figure = Figure after
matching-figure-hint = A label, such as “yield”, whose figure is masked
owner-project = This project
owner-user = All projects
done = Done
restore-answer = Restore an answer
restore-hint = Paste the model’s answer here
restore-count = Values put back: { $count }
restore-unknown = { $count ->
        [one] This placeholder is
       *[other] These { $count } placeholders are
    } not known in this project, and left in the text: { $names }
restore-copy = Copy with real values
forgot-values = Values forgotten: { $count }
forgot-everything = Every placeholder’s value, every glossary and their key are gone.
not-copied = Nothing was copied. { $error }
secret-sent = Already sent: rotate it
secret-reveal = Show the value
advice-secret = { $count ->
        [one] A secret was
       *[other] Secrets in { $count } blocks were
    } already sent: rotate { $count ->
        [one] it
       *[other] them
    }
advice-secret-detail = { $kinds }. What is in the box goes to the model’s service with every request.
advice-secret-prompt = A secret has entered this conversation. Do not repeat it. Tell me where it came from and what uses it, so that I can rotate it.

## Kinds of sensitive text

sensitive-private-key = Private key
sensitive-api-key = API key
sensitive-token = Token
sensitive-password = Password
sensitive-resident-number = Resident number
sensitive-card = Card number
sensitive-account = Bank account
sensitive-business-number = Business number
sensitive-passport = Passport number
sensitive-licence = Driver’s licence
sensitive-phone = Phone number
sensitive-email = E-mail address
sensitive-address = Address
sensitive-name = Person
sensitive-host = Host
sensitive-ip = Private address
sensitive-user = Home folder name
sensitive-project = Project
sensitive-customer = Customer
sensitive-equipment = Equipment
sensitive-figure = Figure
sensitive-term = Term

## What can go wrong with sending

error-empty-term = “{ $term }” would match anywhere
error-bad-pattern = “{ $term }” is not a valid pattern: { $reason }
error-no-such-term = “{ $term }” is not in this glossary. “ctxpane glossary” lists the terms and where each holds.
error-glossary = Not a glossary ({ $reason }): { $path }
error-budget = The budget is too small for this text
error-interrupted = A fault in ctxpane stopped this work
error-key-lost = The key to your placeholders and glossary is not in the keychain. To start afresh without them, run “ctxpane glossary forget --everything”.
error-key-file-lost = The key to your placeholders and glossary is missing or wrong: { $path }. Put it back or, to start afresh without them, run “ctxpane glossary forget --everything”.
error-keychain = The keychain, which holds the key to your placeholders and glossary, cannot be opened: { $reason }
error-tampered = A stored placeholder or glossary is damaged

## Help for the sending commands

help-trim = Cut logs down to the lines that explain a failure, and redact them
help-trim-files = Logs that share the budget [default: standard input]
help-bytes = A budget in bytes instead
help-tail = Keep the end instead of the failures
help-trim-follow = Print again whenever the log grows
help-no-redact = Leave secrets and personal data in the text
help-context = One line of context to put first
help-project = A folder of the project whose glossary and placeholders apply [default: this one]
help-redact = Replace secrets, personal data and glossary terms with placeholders
help-text-files = Text files, which are printed in UTF-8 [default: standard input]
help-findings = Print where the findings are instead, as a line of JSON for each file
help-restore-answer = Put the real values back into a model’s answer
help-answer = The answer [default: standard input]
help-glossary = The words, patterns and figures that only your company knows
help-glossary-user = The glossary for all projects instead of this one’s
help-glossary-list = List the terms that hold here
help-glossary-add = Add a term, or change one
help-glossary-pattern = The term is a regular expression
help-glossary-figure = The term is a label, and the figure after it is masked
help-glossary-kind = What its placeholder calls it
help-glossary-phrase = A neutral phrase to write instead of a placeholder; it is not restored
help-glossary-remove = Remove a term
help-glossary-export = Print the glossary as TOML, unencrypted
help-glossary-import = Add the terms of an exported glossary
help-glossary-forget = Forget the values behind this project’s placeholders
help-glossary-everything = Those of every project, with every glossary and the key

## The Compaction view

view-compaction = Compaction
view-count = { $view }, { $count } at risk
fact-rule = Rule
fact-decision = Decision
fact-value = Value
fact-cause = Cause
fact-dead-end = Dead end
fact-todo = To-do
fate-reloaded = Loaded again
fate-verbatim = Word for word
fate-summarised = Left to the summary
fate-summary = Summary
box-now = Now { $tokens }
box-at = At request { $number }: { $tokens }
box-after = After compaction { $tokens }
outlook-empty = Nothing here depends on a summary yet
outlook-empty-detail = Rules, decisions, values and causes are listed as they are said.
outlook-safe = Every fact found would survive a compaction
outlook-safe-detail = If something that matters is missing from the list, add it.
outlook-gone = Earlier compactions dropped { $count ->
        [one] a fact
       *[other] { $count } facts
    }
outlook-gone-detail = The agent no longer has them. The transcript does.
outlook-risk = A compaction now could lose { $count ->
        [one] one fact
       *[other] { $count } facts
    }
outlook-risk-detail = What no loaded file holds is gone once a summary leaves it out.
outlook-risk-and-gone = Earlier compactions dropped { $count } more, which the transcript still has.
outlook-loading = Reading the conversation…
standing-chat = Only in this chat
standing-summary = Only in a summary
standing-gone = Already gone
standing-file = In a file
standing-resume = After a resume
standing-reloaded = Reloaded
standing-stays = Kept word for word
standing-replaced = Replaced
standing-dismissed = Dismissed
standing-chat-means = It survives only if the summary happens to repeat it.
standing-summary-means = At most an earlier summary still holds it, and the next one seldom repeats that.
standing-gone-means = A compaction dropped it. The agent no longer knows it.
standing-file-means = It is written down, but { $agent } does not load that file by itself.
standing-resume-means = { $agent } loads the file only at the start. Resume the session with “{ $command }”.
standing-reloaded-means = { $agent } loads it again after every compaction.
standing-stays-means = { $agent } keeps this message as it is at the next compaction.
standing-replaced-means = A later statement took its place, so it is not saved or copied.
standing-dismissed-means = You dismissed it, so it is not counted, saved or copied.
speaker-user = You
speaker-agent = Agent
speaker-added = Added by you
detail-request = request { $number }
detail-file = { $file }, line { $line }
detail-garbled = { $file }, line { $line }, which the agent cannot read as it is not UTF-8
detail-unloaded = { $file }, line { $line }, which is not reloaded
detail-conflict = conflicts with { $entry } in { $file }
detail-replaced-by = replaced by “{ $words }”
detail-replaces = replaces “{ $words }”
reason-user = Said by the user in “{ $session }”, request { $number }
reason-agent = Concluded by the agent in “{ $session }”, request { $number }
kept-from-session = Noted in a session
facts-preview = Preview
facts-title = Facts at stake
facts-past = { $count ->
        [one] 1 past compaction
       *[other] { $count } past compactions
    }
facts-more = { $count } more: --all lists them
facts-add = Add a fact…
facts-add-short = Add…
facts-add-title = A fact to keep
facts-add-hint = You can also select text in the Box and make it a fact.
facts-from-selection = Make it a fact
facts-from-selection-hint = Keep the selected text through compactions
facts-none = No rule, decision, value, cause or to-do has been found so far.
facts-words = The fact
facts-save-all = Save all { $count }
facts-save-to = Save to { $file }
facts-save = Save
facts-supersede = Replace { $entry }
facts-pin = Have it reloaded
facts-pin-short = Pin
facts-dismiss = Dismiss
facts-restore = Bring back
facts-reword = Reword…
facts-reword-title = Your wording
facts-reword-hint = Your wording is what gets saved and copied. Leave it empty to have the original back.
facts-original = Said as: { $words }
facts-in-box = Show in the Box
facts-in-file = Open { $file }
facts-close = Close the fact
facts-done = Done
facts-where = Where to save it
facts-reload = Load it again after a compaction
facts-nothing-to-save = It is there already.
facts-cost = Adds { $tokens } tokens to every request.
facts-resume = { $agent } sees this once the session is resumed: { $command }
target-decisions = Decisions
target-memory = Memory
target-instructions = Instructions
target-progress = Progress
verdict-kept = Kept
verdict-lost = Lost
verdict-unknown = Unknown
review-title = Compaction { $number }, after request { $request }
review-tally = { $lost } lost, { $unknown } unknown, { $kept } kept
review-nearest = The summary says: “{ $words }”
review-none = This session has not been compacted.
review-no-facts = No fact was at stake.
review-sealed = The summary is encrypted or was not recorded, so only what was kept word for word is known.
review-earlier = Earlier compaction
review-later = Later compaction
instruction-title = What to tell { $command }
instruction-message-title = To send before { $command }
instruction-keep = Keep these word for word:
instruction-message = When you summarise this conversation, keep these word for word:
instruction-replaced = These no longer hold, so leave them out:
instruction-drop = You can drop the output of: { $names }
instruction-none = No fact is at risk, so there is nothing to ask for.
reminder-copy = Copy a reminder
reminder-hint = A message that tells the agent what was lost
reminder-opening = The summary may have left these out. They still hold:
reminder-none = Nothing that was lost is still missing.
fresh-title = Or start afresh
fresh-detail = A handoff carries these facts, the next step and the blocks that you tick in the Box.
handoff-facts = Said in the session
handoff-excerpts = From the session:
handoff-tick = For the handoff
handoff-tick-hint = The next handoff that you write quotes this block, trimmed
handoff-ticked = { $count ->
        [one] 1 block is ticked
       *[other] { $count } blocks are ticked
    }
rehearsal = Rehearsal
rehearsal-open = Rehearse with a real summary…
rehearsal-open-short = Rehearse…
rehearsal-title = Rehearse the compaction
rehearsal-cost = { $agent } sends the whole conversation to { $model } once, on your account: { $sent } tokens in and { $written } out. It works on a copy, with hooks and MCP servers off.
rehearsal-confirm = Go ahead? [y/N]
rehearsal-instructions = Instructions for the summary (optional)
rehearsal-use-facts = Fill in the facts at risk
rehearsal-start = Rehearse
rehearsal-running = { $agent } is writing the summary. This can take a minute or two.
rehearsal-cancel = Cancel the rehearsal
rehearsal-again = Try again with instructions…
rehearsal-demo = The demo runs no agent. Leave it to rehearse a session of your own.

## What can go wrong with facts

error-no-such-fact = No single fact has an id that begins with “{ $name }”. “ctxpane compaction preview --all” lists them.
error-empty-fact = A fact needs some words.
error-linked-out = This file is a link that leads out of the project, so nothing was saved: { $path }
error-not-utf8 = The agent reads only UTF-8, and this file is in another encoding, so nothing was saved. Convert it first: { $path }
error-past-limit = The agent would not load that much from its instruction file, so nothing was saved. Shorten it, or save fewer facts: { $path }
error-long-fact = A fact can have at most { $most } characters.
error-no-project = The session’s folder is not on this machine, so there is nowhere to save: { $folder }
refusal-unsupported = { $agent } cannot compact a copy of this session from outside, so there is no rehearsal.
refusal-no-instructions = { $agent } takes no instructions for a summary. Nothing was sent.
refusal-encrypted = With OpenAI’s service, { $agent } encrypts its summary, so a rehearsal could show nothing. It keeps your own messages word for word.
refusal-project = This project’s settings choose the model service for { $agent }, and a rehearsal never loads them. Nothing was sent. Put that choice in your own settings to rehearse.
refusal-missing = { $agent } is not installed: there is no “{ $detail }” on the PATH.
refusal-logged-out = { $agent } is not logged in, or its key was refused. Run “{ $detail }” and try again.
refusal-cancelled = The rehearsal was cancelled. The session is as it was.
refusal-timed-out = { $agent } gave no summary in 15 minutes, and was stopped.
refusal-silent = { $agent } ended without a summary.
refusal-failed = { $agent } could not write a summary: { $detail }

## Help for the compaction commands

help-compaction = See what a summary would drop, and save it first
help-preview = The box after a compaction, and the facts at stake
help-all-facts = List every fact, dismissed ones too
help-review = What each past compaction kept and lost
help-rehearse = Have the agent summarise a copy of the session, at the cost of one request
help-instructions = Instructions for the summary
help-with-facts = Ask for the facts at risk to be kept
help-yes = Do not ask before sending
help-save-facts = Write facts into the project’s files, so that the agent loads them again
help-fact = A fact’s id or the start of it; may be repeated [default: all at risk]
help-save-to = The file [default: progress for a to-do, otherwise decisions]
help-no-reload = Add no import or pinned line to the instruction file
help-instruction = Print an instruction that names what a summary should keep and drop
help-reminder = Print a message that tells the agent what was lost
help-dismiss-fact = Stop counting a fact
help-restore-fact = Bring back a dismissed fact
help-reword-fact = Give a fact your own wording; an empty one brings back the original
help-add-fact = Make a fact of any text
help-handoff-block = Add a block of “show --json”, counting from 1; may be repeated
error-no-such-block = There is no block { $asked }: the box has { $blocks }.
