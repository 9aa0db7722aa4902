//! Which names stand for a secret.

/// For masking a parameter or setting, where too much does no harm.
pub fn may_be_secret(name: &str) -> bool {
    const WORDS: [&str; 8] =
        ["password", "passwd", "pwd", "passphrase", "secret", "credential", "apikey", "privatekey"];
    let name = name.to_ascii_lowercase().replace(['-', '_'], "");
    WORDS.iter().any(|word| name.contains(word))
        || name.ends_with("token")
        || (name.ends_with("pass") && !name.ends_with("bypass"))
}

/// For a verdict or a payload. Those are full of names such as `secretary` and `pageToken`, so only whole words count.
pub fn is_secret(name: &str) -> bool {
    let words = heck::AsSnakeCase(name.rsplit(':').next().unwrap_or_default()).to_string();
    let words = Vec::from_iter(words.split('_').map(|word| word.trim_end_matches(char::is_numeric)));
    let says_so = |word: &&str| {
        ["password", "passwd", "passphrase"].iter().any(|it| word.contains(it))
            || ["pwd", "credential", "credentials", "apikey"].contains(word)
            || word.ends_with("secret")
    };
    words.iter().any(says_so)
        || matches!(
            words[..],
            ["pass" | "token"]
                | [.., "api" | "private", "key"]
                | [.., "admin" | "db" | "user" | "store" | "keystore" | "truststore", "pass"]
                | [
                    ..,
                    "access" | "api" | "auth" | "bearer" | "oauth" | "refresh" | "security" | "session",
                    "token"
                ]
        )
}
