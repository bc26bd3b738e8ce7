use std::borrow::Cow;

/// Longer words get no suggestion: comparing them is quadratic.
const MAX_SUGGESTED_BYTES: usize = 256;

/// Text that is safe to print: a tab becomes a space, and other control characters but `\n` become U+FFFD.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return Cow::Borrowed(text);
    }
    let replace = |character| match character {
        '\t' => ' ',
        _ if is_unprintable(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    Cow::Owned(text.chars().map(replace).collect())
}

/// Control characters, and the overrides that reorder the text after them.
pub(super) fn is_unprintable(character: char) -> bool {
    (character.is_control() && character != '\n')
        || matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// The candidate that `word` is most likely a misspelling of. The order of the candidates does not matter.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > MAX_SUGGESTED_BYTES {
        return None;
    }
    let lowered = word.to_lowercase();
    // A shared `mod:` prefix must not make two unrelated names look alike.
    let allowed = without_mod(&lowered).chars().count().div_ceil(3).max(1);
    let score = |candidate: &'a str| {
        let other = candidate.to_lowercase();
        let whole = strsim::osa_distance(&lowered, &other);
        let name = strsim::osa_distance(without_mod(&lowered), without_mod(&other));
        (whole.min(name) <= allowed).then_some((whole.min(name), whole, candidate))
    };
    let others = candidates.into_iter().filter(|other| *other != word && other.len() <= MAX_SUGGESTED_BYTES);
    others.filter_map(score).min().map(|(_, _, candidate)| candidate)
}

fn without_mod(id: &str) -> &str {
    id.split_once(':').map_or(id, |(_, name)| name)
}
