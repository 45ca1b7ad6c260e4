//! E-mail addresses, internal hosts, private addresses and the names of home folders.

use std::net::{Ipv4Addr, Ipv6Addr};
use std::ops::Range;

use super::{Anchored, Found, shapes};
use crate::Kind;
use crate::around::{Around, is_alphanumeric, is_digit, is_quote, is_url_safe};
use crate::fold::Folded;

pub(super) const RULES: &[Anchored] = &[
    ("@", email),
    (".internal|.corp|.local|.lan|.intra|.home.arpa|.svc", host),
    ("10.|172.|192.168.|100.", ip_address),
    ("ip-10-|ip-172-|ip-192-168-", cloud_host),
    ("fd", ip6_address),
    ("/home/|/Users/|\\Users\\|/사용자/|\\사용자\\|/-home-|/-Users-|--Users-", home_folder),
];

const DOMAINS: &str = "com net org edu gov mil int info biz dev app cloud tech xyz site online store shop team email mail \
    name pro live studio company co io ai kr jp cn example internal corp local lan";

fn is_in_host(byte: u8) -> bool {
    is_alphanumeric(byte) || matches!(byte, b'.' | b'-')
}

/// Without the full stop of the sentence that it ends.
fn host_end(text: &str, from: usize) -> usize {
    text.run_back(text.run(from, 128, is_in_host), 8, |byte| matches!(byte, b'.' | b'-')).max(from)
}

pub(super) fn email(text: &Folded<'_>, sign: Range<usize>) -> Found {
    let end = host_end(text, sign.end);
    let (name, ending) = text[sign.end..end].rsplit_once('.')?;
    let is_country = ending.len() == 2
        && ending.bytes().all(|byte| byte.is_ascii_lowercase())
        && !ending.is_among("js ts py rs md sh gz xz rb go so el ex hs cs kt");
    let start = text.run_back(sign.start, 64, |byte| is_url_safe(byte) || b".+".contains(&byte));
    let start = start
        + usize::from(
            start < sign.start
                && text.byte_before(start) == b'\\'
                && b"nrt".contains(&text.byte(start)),
        );
    let start = text.run(start, sign.start - start, |byte| !is_alphanumeric(byte));
    let user = &text[start..sign.start];
    let is_in_url = text
        .before(start, 80)
        .rsplit_once("://")
        .is_some_and(|(_, login)| !login.contains(['/', ' ', '"', '?']));
    let is_nobody = user.is_among("git noreply no-reply")
        || name.is_among("example")
        || ["openssh.com", "libssh.org"].contains(&&text[sign.end..end]);
    ((is_country || ending.is_among(DOMAINS)) && !user.is_empty() && !is_in_url && !is_nobody)
        .then_some((Kind::Email, start..end))
}

fn host(text: &Folded<'_>, suffix: Range<usize>) -> Found {
    const NOT_HOSTS: &str = "com org net io java javax jdk sun kotlin scala android androidx self this env config settings \
        localhost docker google metadata kubernetes threading options opts args props state";
    const ROLES: &str = "db api git gitlab vault redis mysql postgres kafka jenkins nexus registry wiki jira mail ldap nas proxy auth mes erp";
    let range = text.run_back(suffix.start, 128, is_in_host)..host_end(text, suffix.end);
    let (name, rest) = (&text[range.start..suffix.start], &text[suffix.start + 1..range.end]);
    let is_last = rest.is_among(
        "internal corp local lan intra intranet localdomain home.arpa svc svc.cluster.local",
    );
    let is_inside = !rest.contains(char::is_uppercase)
        && rest
            .split_once('.')
            .is_some_and(|(own, _)| own.is_among("internal corp intra intranet"))
        && rest.rsplit('.').next().is_some_and(|ending| ending.is_among(DOMAINS));
    if !(is_last || is_inside)
        || !is_alphanumeric(name.byte(0))
        || matches!(text.byte(range.end), b'(' | b'_' | b'[') && !is_digit(text.byte(range.end + 1))
        || text.byte_before(range.start) == b'_'
    {
        return None;
    }
    let before = text.before(range.start, 24);
    let is_addressed = before.ends_with("//")
        || before.ends_with('@')
        || text.byte(range.end) == b':' && is_digit(text.byte(range.end + 1));
    let is_told = before.mentions("host server ssh ping connect resolve 서버 호스트");
    let (first, last) = (name.split('.').next()?, name.rsplit('.').next()?);
    let is_like_one = name.bytes().any(|byte| is_digit(byte) || byte == b'-')
        || first.is_among(ROLES)
        || rest.is_among("corp lan intranet")
        || is_inside
        || name.contains('.') && !name.contains(char::is_uppercase) && rest != "svc";
    let is_well_known = first.is_among(NOT_HOSTS)
        && (!is_addressed || first.is_among("localhost metadata kubernetes"))
        || last.is_among("docker env");
    let is_file = before.ends_with('/') && !is_addressed && !name.contains('.');
    (!is_well_known && !is_file && (is_addressed || is_told || is_like_one))
        .then_some((Kind::Host, range))
}

fn ip_address(text: &Folded<'_>, start: Range<usize>) -> Found {
    let start = start.start;
    if !text.starts_word(start)
        || text.byte_before(start) == b'.' && is_digit(text.byte(start.wrapping_sub(2)))
    {
        return None;
    }
    let end =
        text.run_back(text.run(start, 17, |byte| is_digit(byte) || byte == b'.'), 3, |byte| {
            byte == b'.'
        });
    let address: Ipv4Addr = text[start..end].parse().ok()?;
    let is_shared = matches!(address.octets(), [100, 64..=127, ..]);
    let is_whole_range = matches!(
        address.octets(),
        [10, 0, 0, 0] | [172, 16, 0, 0] | [192, 168, 0, 0] | [100, 64, 0, 0]
    );
    let is_version =
        matches!(address.octets(), [10 | 100, ..]) && is_placed_as_version(text, start..end);
    ((address.is_private() || is_shared) && !is_whole_range && !is_version)
        .then_some((Kind::IpAddress, start..end))
}

fn is_placed_as_version(text: &str, range: Range<usize>) -> bool {
    let (before, after) = (text.before(range.start, 20), text.after(range.end, 4));
    let label = before
        .trim_end_matches([' ', ':', '=', '"', '\'', '('])
        .rsplit([' ', '"', ','])
        .next()
        .unwrap_or_default();
    let is_packaged = matches!(
        after.as_bytes(),
        [b'-' | b'.' | b'+' | b'_', b'a'..=b'z', ..] | [b'a'..=b'z', ..]
    );
    let follows_product = before
        .strip_suffix(['/', '-'])
        .is_some_and(|name| name.ends_with(|c: char| c.is_ascii_alphabetic()))
        && !after.starts_with(':')
        && !label.contains('.')
        && !label.starts_with('/');
    is_packaged
        || follows_product
        || before.ends_with("==")
        || label.mentions("version 버전")
        || after.starts_with("버")
        || after.starts_with(" 버")
        || label.is_among("ver release tag build sdk driver")
}

fn cloud_host(text: &Folded<'_>, start: Range<usize>) -> Found {
    let end = text.run(start.end, 12, |byte| is_digit(byte) || byte == b'-');
    (text.starts_word(start.start) && text[start.start..end].matches('-').count() == 4)
        .then_some((Kind::Host, start.start..end))
}

fn ip6_address(text: &Folded<'_>, start: Range<usize>) -> Found {
    if text.byte(start.end + 2) != b':' || !text.starts_word(start.start) {
        return None;
    }
    let range =
        start.start..text.run(start.start, 39, |byte| byte.is_ascii_hexdigit() || byte == b':');
    (range.len() > 6 && text[range.clone()].parse::<Ipv6Addr>().is_ok())
        .then_some((Kind::IpAddress, range))
}

fn home_folder(text: &Folded<'_>, folder: Range<usize>) -> Found {
    /// The accounts of machines and of examples.
    const NOBODY: &str = "runner travis ubuntu user username node circleci jenkins vsts vagrant admin administrator runneradmin public \
        shared default linuxbrew docker app appuser git gitlab-runner ec2-user www build builder gradle vscode codespace jovyan \
        appveyor distiller me you name foo test dev deploy pi agent sandbox";
    let (written, before) = (&text[folder.clone()], text.before(folder.start, 64));
    // In a URL or deep in a project, these are the names of pages.
    let path = before
        .rsplit(|c: char| c.is_ascii() && !is_in_host(c as u8) && !"/_".contains(c))
        .next()?;
    let is_at_root = !path.ends_with(|c: char| c.is_ascii_alphanumeric() || c == '.')
        || path.len() <= 2
        || path.starts_with("/mnt")
        || path.is_among("/var /usr /export /data /System/Volumes/Data")
        || written.contains(['-', '\\']);
    if !is_at_root || written == "/users/" || written == "/Home/" || written == "/HOME/" {
        return None;
    }
    let is_flattened = written.ends_with('-');
    let is_in_name = |byte: u8| {
        !byte.is_ascii()
            || is_alphanumeric(byte)
            || matches!(byte, b'.' | b'_')
            || byte == b'-' && !is_flattened
    };
    let mut end = text.run(folder.end, 64, is_in_name);
    let second_end = text.run((end + 1).min(text.len()), 32, is_in_name);
    if text.byte(end) == b' ' && written.contains("Users") && matches!(text.byte(second_end), b'\\')
    {
        end = second_end;
    } else if !matches!(text.byte(end), b'/' | b'\\')
        && !is_quote(text.byte(end))
        && text.byte(folder.end).is_ascii()
    {
        end = text
            .run_back(text.run(folder.end, end - folder.end, |byte| byte.is_ascii()), 3, |byte| {
                byte == b'.'
            })
            .max(folder.end);
    }
    let name = &text[folder.end..end];
    (name.len() > 1 && !name.starts_with('.') && !name.is_among(NOBODY) && !shapes::is_dummy(name))
        .then_some((Kind::UserName, folder.end..end))
}
