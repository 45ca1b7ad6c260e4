//! Passwords that their place gives away: in a URL, on a command line or in SQL.

use std::ops::Range;

use super::value::Value;
use super::{Anchored, Found, shapes};
use crate::Kind;
use crate::around::{Around, REACH, is_digit, is_quote, is_url_safe};
use crate::fold::Folded;

pub(super) const RULES: &[Anchored] = &[
    ("://", in_url),
    ("@tcp(|@unix(", before_address),
    (":thin:|sqlplus ", after_slash),
    (" -u | --user | --user=| --proxy-user | --auth ", with_user),
    ("mysql|mariadb", |text, program| after_option(text, program, " -p")),
    ("sshpass|docker login|podman login|mongo|az login", |text, program| {
        after_option(text, program, " -p ")
    }),
    ("sqlcmd|mosquitto_", |text, program| after_option(text, program, " -P ")),
    (
        "getConnection(|mysqli_connect(|new PDO(|NetworkCredential(|BasicAuth(|auth=(|.login(",
        as_argument,
    ),
    (" -p | -w |SecureString ", |text, option| {
        let range = Value::at(text, option.end)?.range;
        let value = &text[range.clone()];
        (shapes::is_like_password(value)
            && (option.len() > 4 || value.contains(['!', '@', '#', '%', '^', '*'])))
        .then(|| password(text, range))?
    }),
    (":5432:", in_password_file),
    ("redis-cli", |text, program| after_option(text, program, " -a ")),
    ("ldapsearch", |text, program| after_option(text, program, " -w ")),
    ("identified by |_password by ", in_sql),
    ("requirepass |masterauth ", |text, word| password(text, Value::at(text, word.end)?.range)),
];

fn password(text: &str, range: Range<usize>) -> Found {
    let value = &text[range.clone()];
    let is_example = value.is_among("password pass passwd pw pwd secret token the a an its their");
    (!is_example && !shapes::is_stand_in(value)).then_some((Kind::Password, range))
}

fn is_in_url(byte: u8) -> bool {
    byte.is_ascii_graphic() && !is_quote(byte)
}

fn in_url(text: &Folded<'_>, scheme: Range<usize>) -> Found {
    let user_end = text.run(scheme.end, REACH, |byte| is_in_url(byte) && !b":/?[".contains(&byte));
    if text.byte(user_end) != b':' {
        let (user, _) = text[scheme.end..user_end].split_once('@')?;
        let is_token = user.len() >= 20 && user.bytes().all(is_url_safe) && shapes::is_random(user);
        return is_token.then_some((Kind::Token, scheme.end..scheme.end + user.len()));
    }
    let start = user_end + 1;
    let port_end = text.run(start, 5, is_digit);
    if port_end > start && b"/?,".contains(&text.byte(port_end)) {
        return None;
    }
    // People leave `@`, `/` and `#` in a password unescaped.
    let is_escaped = |at: usize| text.is_percent_escaped(at) && !text.is_percent_escaped(user_end);
    let mut end = None;
    for at in start..text.len().min(start + 2 * REACH) {
        match text.byte(at) {
            b'@' if !is_escaped(at) => end = Some(at),
            b'/' | b'?' | b',' if end.is_some_and(|sign| at - sign > 4) && !is_escaped(at) => break,
            byte if byte.is_ascii() && !is_in_url(byte) && !is_escaped(at) => break,
            _ => {}
        }
    }
    password(text, start..end?)
}

/// As in Go's `user:password@tcp(host)`.
fn before_address(text: &Folded<'_>, address: Range<usize>) -> Found {
    let start = text.run_back(address.start, REACH, is_in_url);
    let credentials = text[start..address.start].rsplit("://").next()?;
    let (_, value) = credentials.split_once(':')?;
    password(text, address.start - value.len()..address.start)
}

/// As in Oracle's `user/password@host`.
fn after_slash(text: &Folded<'_>, driver: Range<usize>) -> Found {
    let slash = text.run(driver.end, 40, is_url_safe);
    let start = (slash > driver.end && text.byte(slash) == b'/').then_some(slash + 1)?;
    password(text, start..start + text[start..text.run(start, REACH, is_in_url)].rfind('@')?)
}

fn with_user(text: &Folded<'_>, option: Range<usize>) -> Found {
    let range = Value::at(text, option.end)?.range;
    let (user, value) = text[range.clone()].split_once(':')?;
    let earlier =
        &text[text.ceil_char_boundary(option.start.saturating_sub(2 * REACH))..option.start];
    // Docker takes a user and a group in the same way.
    let is_login = earlier.mentions("curl") || shapes::is_like_password(value);
    (is_login && !value.starts_with("//") && !user.contains(' '))
        .then(|| password(text, range.end - value.len()..range.end))?
}

fn after_option(text: &Folded<'_>, program: Range<usize>, option: &str) -> Found {
    let name_end = text.run(program.end, 8, |byte| byte.is_ascii_lowercase());
    let command = (text.byte(name_end) == b' ').then(|| text.after(name_end, REACH))?;
    let command = command.split(['|', ';']).next()?.split(" && ").next()?;
    let range = Value::at(text, name_end + command.find(option)? + option.len())?.range;
    let is_ports =
        text[range.clone()].split_once(':').is_some_and(|(_, port)| port.bytes().all(is_digit));
    (!is_ports).then(|| password(text, range))?
}

fn in_sql(text: &Folded<'_>, words: Range<usize>) -> Found {
    let value = Value::at(text, words.end)?.range;
    let is_statement = b"'\"".contains(&text.byte(words.end))
        && text.before(words.start, 120).mentions("user grant");
    (is_statement || text[words].ends_with("BY ")).then(|| password(text, value))?
}

/// It comes after the user's name.
fn as_argument(text: &Folded<'_>, call: Range<usize>) -> Found {
    let arguments = text.after(call.end, REACH).split(')').next()?.split(',').map(str::trim);
    let quoted = arguments.skip(1).filter(|argument| is_quote(argument.byte(0)));
    let values = quoted
        .filter_map(|argument| Some(Value::at(text, text.substr_range(argument)?.start)?.range));
    password(text, values.filter(|range| shapes::is_like_password(&text[range.clone()])).last()?)
}

/// A line of PostgreSQL's `.pgpass`: host, port, database, user and password.
fn in_password_file(text: &Folded<'_>, port: Range<usize>) -> Found {
    let fields = &text[port.end..text.run(port.end, REACH, is_in_url)];
    let value = fields.splitn(3, ':').nth(2).filter(|value| value.len() > 3)?;
    password(text, text.substr_range(value)?.into())
}
