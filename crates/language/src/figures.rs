//! Token counts as both languages write them.

/// `149,669`
pub fn exact(count: u64) -> String {
    let digits = count.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// `812`, `14.1K`, `167K`, `1.05M`
pub fn short(count: u64) -> String {
    let (value, decimals, unit) = match count {
        ..1_000 => return count.to_string(),
        1_000..99_950 => (count as f64 / 1e3, 1, "K"),
        99_950..999_500 => return format!("{:.0}K", count as f64 / 1e3),
        999_500..9_995_000 => (count as f64 / 1e6, 2, "M"),
        _ => return format!("{:.0}M", count as f64 / 1e6),
    };
    format!("{}{unit}", format!("{value:.decimals$}").trim_end_matches('0').trim_end_matches('.'))
}

/// `≈14.1K`
pub fn about(count: u64) -> String {
    format!("≈{}", short(count))
}

/// `812 B`, `14.1 KB`, `2 GB`
pub fn bytes(count: u64) -> String {
    let (size, unit) = [(1e9, "GB"), (1e6, "MB"), (1e3, "KB")]
        .into_iter()
        .find(|(size, _)| count as f64 >= *size)
        .unwrap_or((1.0, "B"));
    format!("{} {unit}", format!("{:.1}", count as f64 / size).trim_end_matches(".0"))
}

/// `76%`, and `<1%` for a part that is small but there.
pub fn percent(part: u64, whole: u64) -> String {
    match (part as f64 * 100.0 / whole.max(1) as f64).round() {
        0.0 if part > 0 => "<1%".to_owned(),
        percent => format!("{percent}%"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_read_well_at_each_boundary() {
        assert_eq!([0, 999, 1_000, 1_234_567].map(exact), ["0", "999", "1,000", "1,234,567"]);
        assert_eq!(
            [999, 1_000, 14_140, 20_000, 99_949, 99_950, 200_000, 999_500, 1_048_576].map(short),
            ["999", "1K", "14.1K", "20K", "99.9K", "100K", "200K", "1M", "1.05M"]
        );
        assert_eq!([(0, 0), (1, 900), (76, 100)].map(|(a, b)| percent(a, b)), ["0%", "<1%", "76%"]);
    }
}
