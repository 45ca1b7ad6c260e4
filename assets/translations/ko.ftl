# Every message is also in en.ftl, with the same arguments. The format is Fluent.
# No particle follows an argument, as its form would depend on the argument's last sound.

## Words used in several places

untitled = 제목 없는 세션
dismiss = 닫기
show = 보기
show-more = { $count }개 더 보기
show-fewer = 접기
copied = 복사됨
lines = { $count }줄
tools = 도구 { $count }개
age-now = 방금
age-minutes = { $count }분 전
age-hours = { $count }시간 전
age-days = { $count }일 전

## Finding and opening sessions

rail-live = 진행 중
rail-no-project = 프로젝트 없음
open = 열기…
open-hint = 대화 기록 열기({ $shortcut }). 창에 끌어다 놓아도 됩니다
open-title = 대화 기록 열기
opening = 세션을 읽는 중…
drop-to-open = 대화 기록, 인수인계 파일, 프로젝트 폴더를 놓으면 열립니다
picked-up = 이 프로젝트에서 새 세션이 시작되어 그 세션으로 전환했습니다.
stalled = 마지막으로 읽은 상태를 표시합니다. { $error }
empty-title = 세션을 찾지 못했습니다
empty-body = Claude Code, Codex, Gemini CLI, OpenCode 중 하나를 실행하면 세션이 여기에 자동으로 나타납니다. 대화 기록 파일을 이 창에 끌어다 놓아도 됩니다.
choose-title = 세션을 선택하세요
choose-body = 왼쪽에서 고르거나 대화 기록 파일을 이 창에 끌어다 놓으세요.
looked-in = 찾아본 위치
demo-start = 데모 재생
demo-about = 가상의 세션이 압축되기까지를 보여 줍니다.
demo-leave = 데모 종료
demo-offer = 가상의 세션으로 둘러보려면: ctxpane demo
no-window = 창을 열 수 없어({ $reason }) 터미널에 출력합니다.

## The figures and where they come from

window-session = 윈도우 { $size }(에이전트가 보고한 값).
window-table = 윈도우 { $size }(모델 표 기준).
window-override = 윈도우 { $size }(내 models.toml 기준).
window-evidence = 윈도우 { $size }(이 세션에서 추정).
window-assumed = 윈도우 { $size }(모르는 모델이라 가정한 값).
basis-reported = 합계는 에이전트가 보고한 값입니다.
basis-plus-new = 에이전트가 보고한 { $reported }에 그 뒤 { $new } 추가.
basis-no-request = 첫 요청 전이라 합계는 추정치입니다.
basis-compacted = 방금 압축되어 다음 요청까지 합계는 추정치입니다.
basis-estimated = 대화 내역이 바뀌어 다음 요청까지 합계는 추정치입니다.
caveat-scaled = 합계에 맞춰 블록을 { $share } 줄였습니다.
caveat-rough = 이 모델의 토크나이저가 없어 블록 크기는 어림값입니다.
moment-now = 요청 { $requests }회
moment-request = 요청 { $number } / { $requests }
headroom-off = 자동 압축 꺼짐
headroom-due = 곧 자동 압축
headroom-tokens = 자동 압축까지 { $tokens }
headroom-turns = 자동 압축까지 { $tokens }, 약 { $turns }턴
headroom-requests = 자동 압축까지 { $tokens }, 요청 약 { $requests }회

## Blocks

category-system = 시스템
category-tools = 도구 정의
category-instructions = 지침
category-skills = 스킬
category-unattributed = 출처 미상
category-summary = 요약
category-user = 나
category-agent = 에이전트
category-results = 도구 결과
block-system-prompt = 시스템 프롬프트
block-reminder = 리마인더: { $name }
block-built-in-tools = 기본 도구
block-deferred-tools = 지연 로드 도구 이름
block-skill-listing = 스킬 목록
block-agent-listing = 에이전트 목록
block-skill = 스킬: { $name }
block-thinking = 추론
block-call = 호출: { $call }
block-result = 도구 결과
block-summary = 압축 요약
block-cleared = 비워짐
block-failed = 실패
block-image = 이미지
block-size = ≈{ $tokens } · 박스의 { $share }
smaller-blocks = 작은 블록 { $count }개
largest-blocks = 가장 큰 블록
explain-unattributed = 에이전트가 보고한 합계 중 대화 기록으로 설명되지 않는 부분입니다. 대부분은 에이전트가 기록하지 않은 시스템 프롬프트, 도구 정의, 지침 파일이고 토큰 계산 오차도 여기에 들어갑니다.
explain-thinking = 이 추론의 내용은 대화 기록에 없습니다. 크기는 에이전트가 보고한 출력 토큰에서 구했습니다.
explain-sealed-summary = 암호화된 요약이라 모델 제공사만 읽을 수 있습니다. 크기는 길이로 추정했습니다.
explain-hidden = 대화 기록에 읽거나 셀 수 있는 형태로 남아 있지 않습니다. 이 토큰은 출처 미상 블록에 들어 있습니다.
explain-image = 이미지의 토큰 수는 파일 크기가 아니라 가로세로 픽셀로 정해집니다.
fact-tokens = 토큰
fact-request = 요청
fact-file = 파일
fact-source = 출처
arrival-since = { $number }번째 요청부터 전송
arrival-next = 다음 요청에 포함
source-line = { $line }번째 줄 · { $file }
go-to-request = { $number }번째 요청으로 이동
close-block = 블록 닫기
next-block = 다음 블록
previous-block = 이전 블록

## The map and the list

mode-in-order = 순서대로
mode-by-size = 크기별
mode-list = 목록
zoom = 확대
zoom-hint = 사용 중인 부분만 확대({ $shortcut })
find = 박스에서 찾기
find-short = 찾기
filter-hint = 클릭하면 이 분류로 필터링합니다
nothing-found = 일치하는 블록이 없습니다.
clear-filters = 필터 지우기
map-name = 블록 지도
list-name = 블록 목록
free = 여유 공간
free-beyond = 여유 공간(화면 밖까지)
compacts-at = { $tokens }에서 자동 압축
kept-back = 예약 공간 { $tokens }
recall-mark = 256K 토큰을 넘으면 모델이 윈도우 안의 내용을 놓치기 쉽습니다.
column-name = 블록
column-category = 분류
column-request = 요청
column-tokens = 토큰
sort-by = { $column } 기준 정렬

## The chart

chart-title = 요청별 변화
chart-name = 표시 중인 요청
chart-hint = 드래그해서 이전 시점 보기
chart-empty = 아직 요청이 없습니다.
chart-peak = 최대 { $tokens }
following = 실시간
back-to-now = 현재로 돌아가기
compacted = 압축
request = { $number }번째 요청
request-change = 직전 요청 대비 { $change }
request-after-compaction = 압축 후 { $change }
request-output = 출력 { $tokens }

## What to move out

advice-title = 덜어 낼 것
advice-none = 눈에 띄는 것이 없습니다. 블록을 선택하면 여기에서 읽을 수 있습니다.
copy-command = { $command } 복사
copy-prompt = 프롬프트 복사
advice-oversized = { $name }: 박스의 { $share } 차지
advice-oversized-detail = 요청마다 { $tokens }씩 보냅니다. 핵심만 파일에 적게 한 뒤 { $compact } 하세요.
advice-oversized-prompt = “{ $name }” 출력에서 중요한 몇 줄만 메모 파일에 적어 줘. 앞으로 긴 출력은 파일로 보내고 필요한 부분만 읽어.
advice-read-again = { $file }: 박스에 { $copies }번 들어 있음
advice-read-again-detail = 낡은 사본이 { $tokens }입니다. { $compact } 하면 빠집니다.
advice-edited = { $file }: 읽은 뒤에 수정됨
advice-edited-detail = 수정 전 내용이 { $tokens }입니다. { $compact } 하면 빠집니다.
advice-stale-instruction = 내가 정한 규칙, 결정 사항, 남은 작업은 유지하고 { $file }의 예전 내용은 빼 줘.
advice-unused = { $server }: 도구 { $tools }개, 호출 없음
advice-unused-detail = 요청마다 { $tokens }씩 보내지만 { $requests }회 동안 쓰지 않았습니다. 이 프로젝트에서는 서버를 끄세요.
advice-exploration = 읽기·검색 연속 { $calls }회
advice-exploration-detail = 서브에이전트에 맡겼다면 { $tokens } 대신 결론만 들어왔습니다.
advice-exploration-prompt = 앞으로 넓게 읽고 검색하는 일은 서브에이전트에 맡기고, 결론만 파일 이름과 줄 번호와 함께 가져와.
advice-earlier = 지난 턴이 박스의 { $share } 차지
advice-earlier-detail = 다른 작업으로 넘어갔다면 인수인계 메모를 쓰게 한 뒤 { $clear } 하세요. { $tokens }만큼 비워집니다.
advice-earlier-prompt = 인수인계 메모를 파일로 써 줘. 목표, 내가 정한 규칙, 결정 사항과 이유, 끝낸 일, 다음에 할 일을 담아. 그 메모로 새 세션을 시작할 거야.

## Subagents

subagent = 서브에이전트
subagents-title = 서브에이전트
subagent-open = 박스 열기
subagent-back = 돌아가기: { $title }
subagent-starting = 아직 요청이 없습니다.
subagent-holds = 자체 박스는 { $context }입니다.
subagent-returned = 자체 박스는 { $context }, 돌려준 것은 { $returned }입니다.
answer-title = 돌려준 내용
answer-size = 이 박스의 { $total } 중 { $returned }만 상위 박스에 들어갔습니다.
answer-pending = 아직 답하지 않았습니다.
answer-gone = 이 시점의 상위 박스에는 답이 들어 있지 않습니다.

## What went wrong

problem-at = { $problem }({ $line }번째 줄부터)
problems-more = 외 { $count }건
problem-broken = 손상된 레코드 { $count }개를 건너뜀
problem-not-utf8 = UTF-8이 아닌 레코드 { $count }개에서 잘못된 바이트를 “?”로 읽음
problem-too-long = 128MB가 넘는 줄 { $count }개를 건너뜀
problem-unknown = 모르는 종류(“{ $kind }”)의 레코드 { $count }개를 건너뜀
error-missing = 파일이 없습니다
error-empty = 빈 파일입니다
error-not-a-transcript = Claude Code, Codex, Gemini CLI, OpenCode의 대화 기록이 아닙니다
error-damaged = JSON이 { $line }번째 줄에서 끊겼거나 손상되었습니다
error-too-large = 크기 제한({ $megabytes }MB)을 넘습니다
error-not-a-file = 일반 파일이 아닙니다
error-binary = NUL 바이트가 있어 텍스트로 읽을 수 없습니다
error-unreadable = 읽을 수 없습니다({ $reason })
error-no-session-in-database = 데이터베이스에 그런 세션이 없습니다
error-no-session-here = 이 폴더에서 기록된 세션이 없습니다: { $folder }
error-unknown-session = 그런 파일도, 그런 ID의 세션도 없습니다: { $name }
error-unknown-subagent = 이 세션의 서브에이전트 하나를 가리키는 ID가 아닙니다: { $name }
error-ambiguous-session = ID 앞부분이 “{ $name }”인 세션이 { $count }개입니다: { $ids }
error-no-such-request = { $asked }번째 요청은 없습니다. 이 세션의 요청은 { $requests }회이고 1부터 셉니다
error-model-table = 모델 표를 적용하지 않았습니다. { $path }: { $reason }
error-demo = 데모용 임시 파일을 쓰지 못했습니다({ $reason })
error-language = 언어는 en 또는 ko입니다
count-unknown-model = 모델 표에 없는 모델({ $model })이라 토큰 수는 추정치입니다.
count-damaged = { $file }: { $encoding } 인코딩에 맞지 않는 바이트를 대체 문자로 셌습니다.

## The tray

tray-open = ctxpane 열기
tray-demo = 데모 재생
tray-quit = 종료
tray-no-display = 트레이 아이콘을 띄울 디스플레이가 없습니다. 터미널에서 보려면 ctxpane을 실행하세요.
tray-no-window = 이 프로그램과 같은 폴더에 있어야 할 ctxpane을 실행하지 못했습니다({ $reason })

## Command-line help

help-about = 코딩 에이전트의 컨텍스트 윈도우를 실시간 토큰 블록으로 보여 줍니다. 명령 없이 실행하면 창을 엽니다.
help-path = 프로젝트 폴더, 대화 기록, 인수인계 파일 또는 세션 ID [기본값: 현재 폴더에 가장 가까운 세션]
help-lang = 사용할 언어 [기본값: 시스템 언어]
help-theme = 창의 색 테마
help-json = JSON으로 출력
help-sessions = 모든 에이전트의 세션을 프로젝트별로 나열
help-sessions-folder = 이 폴더가 속한 프로젝트의 세션만
help-show = 세션의 컨텍스트 윈도우를 출력
help-session = 대화 기록, 프로젝트 폴더, ID 또는 ID 앞부분 [기본값: 현재 폴더의 최신 세션]
help-at = 이 요청을 보낸 시점의 박스(1부터 셈)
help-subagent = 이 세션에 속한 서브에이전트의 박스
help-follow = 세션이 바뀔 때마다 다시 출력
help-text = 각 블록의 텍스트를 전송된 그대로 포함
help-count = 텍스트의 토큰 수 세기
help-count-files = 텍스트 파일 [기본값: 표준 입력]
help-model = 토큰을 셀 모델(예: claude-opus-4-8, gpt-5.5)
help-demo = 가상의 세션이 윈도우를 채우고 압축되는 과정 보기
help-paused = 압축 직전에서 멈춘 채로 보기

## The Files view

view-box = 박스
view-files = 파일
files-about = 다음 세션이 알게 될 내용
files-none = 왼쪽에서 파일을 고르거나 없는 파일을 만드세요.
files-no-project = 이 세션의 폴더가 이 컴퓨터에 없습니다. 프로젝트 폴더나 파일을 끌어다 놓으면 열립니다.
group-handoff = 인수인계
group-instructions = 지침
group-topics = 주제 파일
group-user = 모든 프로젝트 공통
group-missing = 아직 없는 파일
group-open = 그 밖에 연 파일
kind-features = 기능 목록
kind-decisions = 결정 기록
kind-progress = 진행 기록
kind-memory = 메모리 인덱스
kind-instructions = 지침
kind-topic = 주제 파일
kind-rule = 규칙
kind-skill = 스킬
kind-agent = 에이전트
kind-command = 명령
kind-other = 마크다운
file-missing = { $kind }: 아직 없음
create = 만들기
entries = 항목 { $count }개
summary-features = { $total }개 중 { $passing }개 통과
summary-decisions = { $total }개 중 { $active }개 유효
summary-progress = 마지막 기록 { $date }
summary-cut-off = { $count }줄이 로드되지 않음
summary-invalid = { $line }번째 줄에 JSON 오류
unsaved = 저장 안 됨
token-cost = { $tokens } 토큰
tab-checklist = 체크리스트
tab-entries = 항목
tab-timeline = 타임라인
tab-source = 소스
tab-preview = 미리보기
editor-name = 파일 소스
filter = 필터
open-only = 미통과만
no-entries = 아직 항목이 없습니다.
no-log = 날짜가 붙은 기록이 없습니다. 내용은 미리보기에서 볼 수 있고, 새 기록은 끝에 추가됩니다.
no-match = 일치하는 항목이 없습니다.
add = 추가
edit = 수정
remove = 삭제
apply = 적용
cancel = 취소
copy = 복사
in-source = 소스에서 보기
passes = 통과
next-up = 다음 차례
status-active = 유효
status-proposed = 제안
status-superseded = 대체됨
status-dropped = 폐기
supersede = 대체하기
tell-agent = 실행 중인 에이전트에게 전할 말:
tell-swap = { $old } 결정은 폐기야. 지금부터는 { $new } 기준으로 작업해.
tell-replace = “{ $old }” 결정은 폐기야. 지금부터는 이렇게 해: { $new }
open-topic = 파일 열기
rename-topic = 파일 이름 변경
extract = 주제 파일로 옮기기
tidy = 정리
recount = 합계 갱신
keep-this = 이 결정 유지
keep-other = 다른 결정 유지
cut-off-line = 이 아래는 에이전트가 읽지 않습니다
memory-text = { $line }번째 줄부터 본문 { $count }줄
memory-room = { $lines } / 200줄 · { $units } / 25,000자
form-add-feature = 새 기능
form-edit-feature = 기능 수정
form-add-decision = 새 결정
form-edit-decision = 결정 수정
form-supersede = 대체할 결정: { $title }
form-add-progress = 새 진행 기록
form-add-memory = 새 메모리
form-edit-memory = 메모리 수정
form-rename = 파일 이름과 그 링크를 모두 변경
field-id = ID
field-title = 제목
field-description = 설명
field-category = 분류
field-steps = 검증 방법(한 줄에 하나)
field-verification = 검증
field-decision = 결정
field-why = 이유
field-date = 날짜
field-status = 상태
field-supersedes = 대체한 결정
field-superseded-by = 이 결정을 대체한 결정
field-happened = 한 일
field-next = 다음
field-hook = 언제 읽어야 하는지
field-topic = 주제 파일
field-section = 섹션
change-title = 저장하지 않은 변경
change-recovered = 지난번에 저장하지 않은 내용을 복구했습니다.
change-gone = 파일이 삭제되었습니다. 저장하면 다시 만듭니다.
save = 저장
discard = 버리기
saved = 저장함: { $files }
undone = 되돌림: { $files }
undo-save = 되돌리기
diff-line = { $line }번째 줄
conflict-title = 밖에서 바뀐 파일
conflict-body = 같은 부분을 다른 곳에서도 고쳤습니다. 어느 쪽을 남길지 고르세요.
conflict-mine = 내 것
conflict-theirs = 디스크
conflict-both = 둘 다
conflict-discard = 내 변경 모두 버리기
conflict-merge = 병합
checks-title = 점검
checks-none = 발견된 문제가 없습니다.
check-place = { $file } { $line }번째 줄
check-result = 파일 { $files }개에서 { $findings }건 발견
versions-title = 버전 기록
versions-none = ctxpane으로 이 파일을 저장한 적이 없습니다.
version-found = 수정 전 상태
version-save = 저장
version-create = 생성
version-undo = 되돌리기
version-restore = 복원
version-same = 편집기의 내용과 같습니다.
restore = 편집기로 불러오기
nothing-changed = 바뀐 것이 없습니다.
undid = 되돌림: { $action }

## Findings in files

tag-duplicate = 중복
tag-no-steps = 검증 없음
tag-stale = 낡은 값
tag-conflict = 충돌
tag-disagrees = 불일치
tag-repeats = 반복
tag-cut-off = 잘림
tag-dead-link = 깨진 링크
tag-unlisted = 목록에 없음
tag-body = 본문
flaw-duplicate-id = { $line }번째 줄에서 이미 쓴 ID입니다: { $id }
flaw-no-verification = 검증 방법이 없는 기능입니다: { $id }
flaw-stale-total = { $key } 값은 { $stored }인데 항목을 세면 { $actual }입니다.
flaw-conflict = “{ $title }” 결정이 { $line }번째 줄의 “{ $other }” 결정과 충돌하는 것 같습니다.
flaw-notes-say-done = { $id }: 진행 기록에는 완료인데 기능 목록에서는 통과하지 않았습니다.
flaw-notes-say-failing = { $id }: 진행 기록에는 미완료인데 기능 목록에서는 통과입니다.
flaw-repeats-verdicts = 진행 기록에 통과 여부 { $count }건을 따로 적어 두었습니다. 판정은 기능 목록에 맡기고 여기에는 이유를 적으세요.
flaw-repeats-reason = 기능 목록의 { $id } 항목에 같은 설명이 있습니다. 이유는 진행 기록에만 적으세요.
flaw-past-cut-off = { $count }줄이 한도를 넘어 로드되지 않습니다.
flaw-dead-link = 링크한 파일이 없습니다: { $target }
flaw-unlisted = 인덱스에 없어 에이전트가 찾지 못하는 파일입니다: { $file }
flaw-duplicate-entry = { $line }번째 줄에 이미 있는 파일입니다: { $target }
flaw-body = 본문 { $lines }줄({ $characters }자)이 인덱스에 직접 적혀 있습니다.

## The handoff

handoff-write = 인수인계 쓰기
handoff-title = 새 세션을 위한 인수인계
handoff-designer = 설계용
handoff-coder = 구현용
handoff-same-agent = 같은 에이전트
handoff-note = 인수인계 내용
handoff-redraft = 다시 작성
handoff-append = 진행 기록에 추가
handoff-heading = 인수인계: { $project }
handoff-goal = 목표
handoff-last-request = 마지막 요청
handoff-decisions = 유효한 결정
handoff-files = 수정한 파일
handoff-feature = 다음 기능과 검증 방법
handoff-open-features = 그다음에 남은 기능
handoff-stopped = 중단한 지점
handoff-next-step = 다음 단계
handoff-build = { $id } 기능을 구현하고 검증을 실행한다.
handoff-sources = 먼저 읽을 파일
handoff-task = 맡을 일
handoff-task-design = 계획이 위 결정과 맞는지 살피고, 결정을 바꾸면 기록한다.
handoff-task-feature = 위 결정 안에서 이 기능 하나만 구현한다. 검증을 통과해야만 통과로 표시한다.
handoff-task-step = 위 결정 안에서 다음 단계만 진행한다.
handoff-more = 외 { $count }개
left-out = (생략)

## What can go wrong with files

error-invalid-json = { $line }번째 줄 { $column }번째 칸에 JSON 오류가 있습니다({ $reason })
error-no-feature-list = JSON에서 기능 목록을 찾지 못했습니다
error-no-such-entry = “{ $name }” 항목이 없습니다
error-ambiguous-entry = “{ $name }” 항목이 여러 개({ $lines }번째 줄)입니다. 제목으로 지정하세요
error-entry-gone = 그 항목은 그사이에 바뀌었거나 삭제되었습니다
error-empty-text = 내용을 입력해야 합니다
error-duplicate-id = 이미 쓰고 있는 ID입니다({ $id })
error-other-group = 기능은 같은 그룹 안에서만 옮길 수 있습니다
error-already-superseded = 이미 대체된 결정이거나 자기 자신으로 대체하려고 했습니다
error-no-column = 표에 해당하는 열이 없습니다
error-bad-topic-name = 인덱스와 같은 폴더의 일반 .md 파일이 아닙니다({ $name })
error-topic-exists = 이미 있는 파일입니다({ $name })
error-no-body = { $line }번째 줄에는 옮길 본문이 없습니다
error-no-such-version = { $asked }번 버전은 없습니다. 이 파일의 버전은 { $versions }개입니다
error-nothing-to-hand-off = 인수인계할 내용이 없습니다. 세션도 인수인계 파일도 찾지 못했습니다
error-nothing-to-undo = 이 폴더에는 되돌릴 작업이 없습니다
error-database = ctxpane의 데이터베이스에 문제가 있어 파일을 바꾸지 않았습니다({ $reason })
error-newer-database = 더 새로운 버전의 ctxpane이 만든 데이터베이스입니다. 저장하려면 업데이트하세요.
error-disk-full = 디스크가 가득 차서 아무것도 바꾸지 않았습니다
error-file = 읽거나 쓸 수 없습니다({ $reason })
error-changed = 그사이에 파일이 바뀌어 그대로 두었습니다
error-read-only = 읽기 전용 파일이라 바꾸지 않았습니다
error-dangling-link = 없는 파일을 가리키는 링크입니다
error-hard-linked = 하드 링크가 있는 파일이라 저장하면 연결이 끊어집니다
error-damaged-encoding = { $encoding } 인코딩에 맞지 않는 바이트가 있어 저장하면 손상됩니다
error-unwritable = 파일 인코딩({ $encoding })에 없는 문자입니다(“{ $character }”). 그 문자를 지우거나 파일을 UTF-8로 바꾸세요

## Help for the file commands

help-files = 프로젝트의 인수인계 파일과 지침 파일 나열
help-features = 기능 목록 읽기와 수정
help-decisions = 결정 기록 읽기와 수정
help-progress = 진행 기록 읽기와 추가
help-memory = 메모리 인덱스 읽기와 수정
help-check = 인수인계 파일을 점검하고 문제가 있으면 1로 종료
help-handoff = 새 세션에 넘길 인수인계 작성
help-versions = 파일의 저장된 버전 나열 또는 복원
help-undo = 이 폴더에서 한 마지막 변경 되돌리기
help-list = 항목 나열
help-add = 파일의 형식에 맞춰 항목 추가
help-edit = 항목에서 지정한 부분만 수정
help-move = 항목을 다른 항목의 자리로 이동
help-remove = 항목 삭제
help-dry-run = 실제로 바꾸지 않고 변경 내용만 보기
help-features-pass = 기능을 통과로 표시
help-features-fail = 기능을 미통과로 표시
help-features-recount = 저장된 합계 갱신
help-feature-id = ID 또는 제목. ID가 없는 파일에서는 1부터 센 순서.
help-step = 검증 단계(여러 번 지정 가능)
help-decision = 결정한 내용
help-decision-entry = ID, 제목 또는 1부터 센 순서
help-supersede = 결정을 대체하고 양쪽에 서로 링크
help-by = 이 결정을 대체하는 기존 항목
help-why = 이유
help-happened = 한 일(첫 줄이 제목)
help-next = 다음에 할 일
help-memory-add = 항목을 추가하고 주제 파일이 없으면 생성
help-memory-remove = 항목 삭제(주제 파일은 유지)
help-memory-rename = 주제 파일의 이름과 그 링크를 모두 변경
help-memory-extract = 그 줄의 본문을 주제 파일로 이동
help-memory-tidy = 인덱스가 한도에 들어갈 때까지 본문을 주제 파일로 이동
help-memory-entry = 파일, 제목 또는 1부터 센 순서
help-topic = 링크할 주제 파일
help-hook = 언제 읽어야 하는지 한 줄로
help-form = 누가 읽을지
help-to = 다른 에이전트로 넘길 때 그 에이전트
help-budget = 최대 토큰 수
help-append = 진행 기록에도 추가
help-restore = 이 버전으로 복원
