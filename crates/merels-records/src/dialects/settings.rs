//! The settings that Sanmill's bug reports have above their moves, one `Name = value` a line.

use merels::text::{Excerpt, is_space};
use merels::{RuleOption, Rules, RulesBuilder};

use crate::token::Token;
use crate::{Error, Problem, Warning};

enum Meaning {
    /// The option takes the same value.
    Same(RuleOption),
    /// The option takes one value if the setting is off, and another if it is on.
    Switch(RuleOption, [&'static str; 2]),
    /// The option takes the same limit, in moves each rather than turns.
    Turns(RuleOption),
    /// Any value but this one needs a rule that we lack.
    Only(&'static str),
    /// How a game ends, by number. One that we lack matters only if the game ends so.
    Ending(&'static [(&'static str, Option<(RuleOption, &'static str)>)]),
}

const BOARD_FULL: &str = "BoardFullAction";

/// All other names set the engine.
const SETTINGS: [(&str, Meaning); 16] = {
    use Meaning::{Ending, Only, Same, Switch, Turns};
    use RuleOption::*;
    [
        ("PiecesCount", Same(Pieces)),
        ("HasDiagonalLines", Switch(Board, ["nine", "twelve"])),
        ("MayFly", Same(Flying)),
        ("FlyPieceCount", Only("3")),
        ("PiecesAtLeastCount", Only("3")),
        ("MayRemoveFromMillsAlways", Switch(Protection, ["unless_all", "none"])),
        ("MayRemoveMultiple", Switch(MaxCaptures, ["1", "2"])),
        ("MayMoveInPlacingPhase", Same(MoveWhilePlacing)),
        ("IsDefenderMoveFirst", Only("false")),
        ("HasBannedLocations", Only("false")),
        ("MayOnlyRemoveUnplacedPieceInPlacingPhase", Only("false")),
        ("NMoveRule", Turns(QuietLimit)),
        ("EndgameNMoveRule", Turns(EndgameLimit)),
        ("ThreefoldRepetitionRule", Switch(Repetition, ["0", "3"])),
        (BOARD_FULL, Ending(&[("4", None)])),
        (
            "StalemateAction",
            Ending(&[("0", Some((Blocked, "loss"))), ("4", Some((Blocked, "draw")))]),
        ),
    ]
};

fn meaning_of(name: &str) -> Option<&'static Meaning> {
    const { &SETTINGS }.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|it| &it.1)
}

pub(crate) fn read<'a>(line: &'a str, tokens: &mut Vec<Token>) -> Option<&'a str> {
    // It may be an item of a list, or of an object in JSON.
    let line = line.trim_start_matches(['-', '*', '"', ' ']);
    let rest = line.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let name = &line[..line.len() - rest.len()];
    let value = rest.trim_matches(|c| is_space(c) || "\"=:,;".contains(c)).to_ascii_lowercase();
    meaning_of(name).map(|_| tokens.push(Token::Setting(Box::new((name.to_owned(), value)))))?;
    Some("")
}

/// `rules` as changed by `settings`, each of which has its line, name and value.
pub(crate) fn apply(
    rules: Rules,
    settings: &[(u64, String, String)],
    warnings: &mut Vec<Warning>,
) -> Result<Rules, Error> {
    let (mut builder, mut lacking) = (rules.to_builder(), Vec::new());
    for (index, (line, name, value)) in settings.iter().enumerate() {
        let earlier = settings[..index].iter().find(|it| it.1.eq_ignore_ascii_case(name));
        let changed = match earlier {
            Some((.., first)) if first == value => continue,
            Some((.., first)) => {
                let [first, second] =
                    [first, value].map(|it| Excerpt::of(format_args!("{name} = {it}")));
                Err(Problem::Conflict { what: "setting", first, second })
            }
            None => change(builder, name, value),
        };
        match changed.map_err(|problem| Error::at(*line, problem))? {
            Some(changed) => builder = changed,
            None => lacking.push((name, value)),
        }
    }
    let last_line = settings.last().map_or(1, |it| it.0);
    let build = |builder: RulesBuilder| {
        builder.build().map_err(|error| Error::at(last_line, merels::Error::from(error)))
    };
    let rules = build(builder)?;
    let can_fill = 2 * usize::from(rules.pieces()) == rules.board().points().len();
    lacking.retain(|(name, _)| can_fill || !name.eq_ignore_ascii_case(BOARD_FULL));
    let warning =
        |(name, value)| Warning::UnknownRules(Excerpt::of(format_args!("{name} = {value}")), rules);
    warnings.extend(lacking.into_iter().map(warning));
    // Sanmill has both limits on by default, though the second then adds nothing.
    let is_idle = (1..=rules.endgame_limit()).contains(&rules.quiet_limit());
    build(if is_idle { builder.endgame_limit(0) } else { builder })
}

/// The rules with one setting made, or `None` if it is an ending that we lack.
fn change(rules: RulesBuilder, name: &str, value: &str) -> Result<Option<RulesBuilder>, Problem> {
    let set = |option, value: &str| Ok(rules.set(option, value).map_err(merels::Error::from)?);
    let expected = |expected| Problem::Syntax { expected, text: Excerpt::of(value) };
    match *meaning_of(name).ok_or_else(|| expected("a setting"))? {
        Meaning::Same(option) => set(option, value),
        Meaning::Switch(option, values) => {
            let is_on: bool = value.parse().map_err(|_| expected("true or false"))?;
            set(option, values[usize::from(is_on)])
        }
        Meaning::Turns(option) => {
            let turns: u32 = value.parse().map_err(|_| expected("a number of turns"))?;
            set(option, &turns.div_ceil(2).to_string())
        }
        Meaning::Only(known) if known == value => Ok(rules),
        Meaning::Only(_) => {
            Err(Problem::UnsupportedSetting(format!("{name} = {}", Excerpt::of(value))))
        }
        Meaning::Ending(known) => match known.iter().find(|it| it.0 == value) {
            Some(&(_, change)) => change.map_or(Ok(rules), |(option, value)| set(option, value)),
            None => return Ok(None),
        },
    }
    .map(Some)
}
