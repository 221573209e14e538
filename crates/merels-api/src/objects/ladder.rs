//! The calls of a [`Ladder`]. A `title` is an id, and the Mill's if it is left out.

use merels::{Award, Ladder, Match, Ranking, Stored, Title};

use crate::call::{Json, calls};

fn or_mill(title: &Option<String>) -> &str {
    title.as_deref().unwrap_or(Title::MILL)
}

calls! {
    for ladder: Ladder;

    /// Everything, in its stored form.
    "save" {} -> Json => Json(ladder.to_json()?);
    /// Its titles, by id.
    "titles" {} -> Vec<Title> => ladder.titles().cloned().collect();
    /// Adds a `title`, or changes what the one with its id pays from now on.
    "add_title" { title: Title } -> () => ladder.add_title(title)?;
    /// Settles the `match` with this `id` between the players `white` and `black`, and gives what
    /// to announce. The same match again pays nothing.
    "record" { id: String, white: String, black: String, r#match: Match, title: Option<String> }
        -> Vec<Award> => ladder.record(&id, or_mill(&title), &white, &black, r#match)?;
    /// Where `player` stands. One who has never played has a newcomer's standing.
    "standing" { player: String, title: Option<String> } -> merels::Standing
        => ladder.standing(or_mill(&title), &player)?;
    /// Gives `player` a `standing` from elsewhere. Its rating holds for all titles.
    "set_standing" { player: String, standing: merels::Standing, title: Option<String> }
        -> () => ladder.set_standing(or_mill(&title), &player, standing)?;
    /// The best `limit` players, or all, with their standings: `by` rating unless it says points.
    "leaderboard" { title: Option<String>, by: Option<Ranking>, limit: Option<usize> }
        -> Vec<(String, merels::Standing)> => {
            let (by, limit) = (by.unwrap_or(Ranking::Rating), limit.unwrap_or(usize::MAX));
            let rows = ladder.leaderboard(or_mill(&title), by, limit)?;
            rows.into_iter().map(|(player, standing)| (player.to_owned(), standing)).collect()
        };
}
