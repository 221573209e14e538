//! Runs the Rust examples of the manual, and of each release's manual, as doctests.

macro_rules! pages {
    ($($name:ident: $path:literal,)+) => {$(
        #[cfg(doctest)]
        #[doc = include_str!($path)]
        struct $name;
    )+};
}

pages! {
    Readme: "../../README.md",
    Bots: "../bots.md",
    Embedding: "../embedding.md",
    Lessons: "../lessons.md",
    Scoring: "../scoring.md",

    FirstReadme: "../../testdata/releases/0.1.0/manual/README.md",
    FirstBots: "../../testdata/releases/0.1.0/manual/bots.md",
    FirstEmbedding: "../../testdata/releases/0.1.0/manual/embedding.md",

    SecondReadme: "../../testdata/releases/0.2.0/manual/README.md",
    SecondBots: "../../testdata/releases/0.2.0/manual/bots.md",
    SecondEmbedding: "../../testdata/releases/0.2.0/manual/embedding.md",
    SecondLessons: "../../testdata/releases/0.2.0/manual/lessons.md",
    SecondScoring: "../../testdata/releases/0.2.0/manual/scoring.md",
}
