//! The settings that Sanmill's bug reports have above their moves, one `Name = value` a line.

use merels::text::{Excerpt, is_space};
use merels::{BoardFull, PlacingMill, RuleOption, Rules, RulesBuilder};

use crate::token::Token;
use crate::{Error, Problem};

enum Meaning {
    /// The option takes the same value.
    Same(RuleOption),
    /// The option takes one value if the setting is off, and another if it is on.
    Switch(RuleOption, [&'static str; 2]),
    /// The option takes the same limit, in moves each rather than turns.
    Turns(RuleOption),
    /// The option takes one of these values, by number from the one given. We lack any others.
    Numbered(RuleOption, usize, &'static [&'static str]),
    /// Mills do this while pieces are placed, if the setting is on. Only one such may be.
    Placing(PlacingMill),
    /// The same, as later versions number it.
    PlacingByNumber,
    /// Any value but this one needs a rule that we lack.
    Only(&'static str),
}

/// A setting's line, name and value.
type Setting = (u64, String, String);

const BOARD_FULL: &str = "BoardFullAction";

/// All other names set the engine.
const SETTINGS: [(&str, Meaning); 22] = {
    use Meaning::{Numbered, Only, Placing, PlacingByNumber, Same, Switch, Turns};
    use RuleOption::*;
    [
        ("PiecesCount", Same(Pieces)),
        ("HasDiagonalLines", Switch(Board, ["nine", "twelve"])),
        ("MayFly", Same(Flying)),
        ("FlyPieceCount", Numbered(FlyAt, 3, &["3", "4"])),
        ("PiecesAtLeastCount", Only("3")),
        ("MayRemoveFromMillsAlways", Switch(Protection, ["unless_all", "none"])),
        ("MayRemoveMultiple", Switch(MaxCaptures, ["1", "3"])),
        ("MayMoveInPlacingPhase", Same(MoveWhilePlacing)),
        ("IsDefenderMoveFirst", Same(LastPlacerStarts)),
        ("HasBannedLocations", Placing(merels::PlacingMill::Mark)),
        ("MayOnlyRemoveUnplacedPieceInPlacingPhase", Placing(merels::PlacingMill::Hand)),
        ("MillFormationActionInPlacingPhase", PlacingByNumber),
        ("OneTimeUseMill", Same(DifferentMills)),
        ("RestrictRepeatedMillsFormation", Same(NoSwing)),
        ("InterventionCaptureEnabled", Same(Intervention)),
        ("CustodianCaptureEnabled", Only("false")),
        ("LeapCaptureEnabled", Only("false")),
        ("NMoveRule", Turns(QuietLimit)),
        ("EndgameNMoveRule", Turns(EndgameLimit)),
        ("ThreefoldRepetitionRule", Switch(Repetition, ["0", "3"])),
        (
            BOARD_FULL,
            Numbered(BoardFull, 0, &["loss", "both_remove", "both_remove", "remove", "draw"]),
        ),
        (
            "StalemateAction",
            Numbered(Blocked, 0, &["loss", "pass", "remove_and_move", "remove", "draw"]),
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

/// `rules` as changed by `settings`.
pub(crate) fn apply(rules: Rules, settings: &[Setting]) -> Result<Rules, Error> {
    let (mut builder, mut placing) = (rules.to_builder(), rules.placing_mill());
    for (index, (line, name, value)) in settings.iter().enumerate() {
        let earlier = settings[..index].iter().find(|it| it.1.eq_ignore_ascii_case(name));
        let changed = match earlier {
            Some((.., first)) if first == value => continue,
            Some((.., first)) => {
                let [first, second] =
                    [first, value].map(|it| Excerpt::of(format_args!("{name} = {it}")));
                Err(Problem::Conflict { what: "setting", first, second })
            }
            None => change(builder, &mut placing, name, value),
        };
        builder = changed.map_err(|problem| Error::at(*line, problem))?;
    }
    let last_line = settings.last().map_or(1, |it| it.0);
    let build = |builder: RulesBuilder| {
        builder.build().map_err(|error| Error::at(last_line, merels::Error::from(error)))
    };
    builder = builder.placing_mill(placing);
    let changed = build(builder)?;
    // Sanmill's defaults have two rules that then add nothing, and would only rename the game.
    if 2 * usize::from(changed.pieces()) < changed.board().points().len() {
        builder = builder.board_full(rules.board_full());
    }
    let is_idle = (1..=changed.endgame_limit()).contains(&changed.quiet_limit());
    build(if is_idle { builder.endgame_limit(0) } else { builder })
}

/// The setting that has the wrong side remove first from a full board, if there is one. Sanmill
/// names a colour, where under `rules` it is the side that starts after placing.
pub(crate) fn misordered(rules: Rules, settings: &[Setting]) -> Option<String> {
    let (_, name, value) = settings.iter().find(|it| it.1.eq_ignore_ascii_case(BOARD_FULL))?;
    let is_black_first = value == "2";
    (rules.board_full() == BoardFull::BothRemove && is_black_first != rules.last_placer_starts())
        .then(|| format!("{name} = {value}"))
}

/// The rules with one setting made. What mills do while pieces are placed is kept in `placing`.
fn change(
    rules: RulesBuilder,
    placing: &mut PlacingMill,
    name: &str,
    value: &str,
) -> Result<RulesBuilder, Problem> {
    let set = |option, value: &str| Ok(rules.set(option, value).map_err(merels::Error::from)?);
    let expected = |expected| Problem::Syntax { expected, text: Excerpt::of(value) };
    let is_on = || value.parse::<bool>().map_err(|_| expected("true or false"));
    let lacking = || Problem::UnsupportedSetting(format!("{name} = {}", Excerpt::of(value)));
    match *meaning_of(name).ok_or_else(|| expected("a setting"))? {
        Meaning::Same(option) => set(option, value),
        Meaning::Switch(option, values) => set(option, values[usize::from(is_on()?)]),
        Meaning::Turns(option) => {
            let turns: u32 = value.parse().map_err(|_| expected("a number of turns"))?;
            set(option, &turns.div_ceil(2).to_string())
        }
        Meaning::Numbered(option, first, values) => {
            let index = value.parse::<usize>().ok().and_then(|number| number.checked_sub(first));
            set(option, index.and_then(|index| values.get(index)).ok_or_else(lacking)?)
        }
        Meaning::Placing(effect) => {
            let is_free = [effect, PlacingMill::Capture].contains(placing);
            match (is_on()?, is_free) {
                (true, true) => *placing = effect,
                (false, true) => *placing = PlacingMill::Capture,
                (true, false) => return Err(lacking()),
                (false, false) => {}
            }
            Ok(rules)
        }
        Meaning::PlacingByNumber => {
            *placing = match value {
                "0" => PlacingMill::Capture,
                "1" => PlacingMill::Hand,
                "4" => PlacingMill::Mark,
                "5" => PlacingMill::Count,
                _ => return Err(lacking()),
            };
            Ok(rules)
        }
        Meaning::Only(known) if known == value => Ok(rules),
        Meaning::Only(_) => Err(lacking()),
    }
}
