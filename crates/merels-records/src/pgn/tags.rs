//! The tags that state a game's rules, start, result and ending.

use std::fmt::Display;

use merels::text::Excerpt;
use merels::{GameResult, Position, Preset, Rules, Side};

use crate::dialects::{settings, signs};
use crate::passes::without_limits;
use crate::tag_names::{RESERVED, TERMINATIONS, ending_of, is_alike, is_reserved};
use crate::token::{Token, Tokens};
use crate::{Error, Problem, Record, Variation, Warning, fen};

/// The presets that Sanmill has, with its name and its id for each.
const VARIANTS: [(Preset, &str, &str); 13] = [
    (Preset::Standard, "Nine Men's Morris", "standard_9mm"),
    (Preset::Lasker, "Lasker Morris", "lasker_morris"),
    (Preset::Twelve, "Twelve Men's Morris", "twelve_mens_morris"),
    (Preset::Morabaraba, "Morabaraba", "morabaraba"),
    (Preset::OneTime, "Russian Mill", "russian_mill"),
    (Preset::ChengSanQi, "Cheng San Qi", "cheng_san_qi"),
    (Preset::ElFilja, "El Filja", "el_filja"),
    (Preset::Dooz, "Dooz", "dooz"),
    (Preset::Nerenchi, "Nerenchi", "nerenchi"),
    (Preset::MulMulan, "Mul-Mulan", "mul_mulan"),
    (Preset::ChamGonu, "Cham Gonu", "cham_gonu"),
    (Preset::ZhiQi, "Zhi Qi", "zhi_qi"),
    (Preset::DaSanQi, "Da San Qi", "da_san_qi"),
];

/// The usual names of the other presets. They are read, and not written.
const OTHER_NAMES: [(Preset, &str); 3] = [
    (Preset::Six, "Six Men's Morris"),
    (Preset::Three, "Three Men's Morris"),
    (Preset::Tabletop, "Tabletop Mill"),
];

/// What the tags say.
pub(super) struct Header {
    tags: Vec<(String, String)>,
    pub start: Position,
    /// Whether a tag gave the start, and with it the side that moves first.
    pub is_set_up: bool,
    pub result: GameResult,
    /// A setting by which the sides thin a full board in the other order than under our rules.
    pub misordered: Option<String>,
}

impl Header {
    pub fn into_record(mut self, mut main_line: Variation) -> Record {
        let Header { start, result, .. } = self;
        let ending = self.tags.iter().find_map(|tag| ending_of(tag, result));
        for tag in self.tags.extract_if(.., |tag| ending_of(tag, result).is_some()) {
            if ending_of(&tag, result) != ending {
                main_line.comments_after.push(format!("{}: {}", tag.0, tag.1));
            }
        }
        Record { tags: self.tags, start, main_line, result, ending }
    }
}

/// The value of each reserved tag, with its line.
type Reserved = [Option<(u64, String)>; RESERVED.len()];

fn reserve(reserved: &mut Reserved, name: &str, line: u64, value: String) -> Result<(), Error> {
    let Some(index) = RESERVED.iter().position(|known| known.eq_ignore_ascii_case(name)) else {
        return Ok(());
    };
    match &reserved[index] {
        _ if matches!(value.trim(), "" | "?") => {}
        Some((_, first)) if *first != value => {
            return Err(conflict(line, RESERVED[index], first, value));
        }
        _ => reserved[index] = Some((line, value)),
    }
    Ok(())
}

fn conflict(line: u64, what: &'static str, first: impl Display, second: impl Display) -> Error {
    Error::at(
        line,
        Problem::Conflict { what, first: Excerpt::of(first), second: Excerpt::of(second) },
    )
}

/// Takes out of `tokens` all that states a fact about the game.
pub(super) fn read(
    tokens: &mut Tokens,
    fallback: &Position,
    warnings: &mut Vec<Warning>,
) -> Result<Header, Error> {
    // Bytes that are not text explain whatever else seems wrong.
    let is_undecodable =
        |(_, token): &&(u64, Token)| matches!(token, Token::Bad(_)) && token.is_aside();
    if let Some((line, _)) = tokens.iter().find(is_undecodable) {
        return Err(Error::at(*line, Problem::Undecodable));
    }
    let (mut tags, mut given_settings, mut reserved) =
        (Vec::new(), Vec::new(), Reserved::default());
    let (mut has_moves, mut titled) = (false, None);
    let is_fact = |(_, token): &mut (u64, Token)| {
        has_moves |= matches!(token, Token::Move(_) | Token::Word(_));
        // Below the moves, a position shows where they have led.
        matches!(token, Token::Tag(_) | Token::Setting(_) | Token::Rules(_) | Token::Bad(_))
            || !has_moves && matches!(token, Token::Position(_))
    };
    for (line, token) in tokens.extract_if(.., is_fact) {
        match token {
            Token::Tag(tag) if !is_reserved(&tag.0) => tags.push(*tag),
            Token::Tag(tag) => reserve(&mut reserved, &tag.0, line, tag.1)?,
            Token::Position(text) => reserve(&mut reserved, "FEN", line, text)?,
            Token::Setting(setting) => given_settings.push((line, setting.0, setting.1)),
            Token::Rules(rules) => titled = Some(rules),
            Token::Bad(problem) => return Err(Error::at(line, *problem)),
            _ => {}
        }
    }

    let [variant, rules, set_up, fen, position, result] = reserved;
    let preset = parse(&variant, preset_of)?;
    let mut named = parse(&rules, |text| Ok(text.parse::<Rules>()?))?
        .or(preset.flatten().map(Preset::rules))
        .or(titled);
    if !given_settings.is_empty() {
        named = Some(settings::apply(named.unwrap_or_default(), &given_settings)?);
    }
    let rules = named.unwrap_or(fallback.rules());
    let misordered = settings::misordered(rules, &given_settings);
    warnings.extend(misordered.iter().map(|it| Warning::UnknownRules(Excerpt::of(it), rules)));
    if named.is_none() && preset.is_some() {
        warnings.push(Warning::CustomVariant(rules));
    }
    warnings.extend(tokens.iter().find_map(|(_, token)| match token {
        Token::UnknownRules(text) => Some(Warning::UnknownRules(Excerpt::of(text), rules)),
        _ => None,
    }));
    let given = given_start(rules, &position, &fen)?;
    if let (None, Some((line, _))) = (given, set_up.filter(|(_, value)| value.trim() == "1")) {
        let (expected, text) = ("a FEN tag with the position", Excerpt::of("[SetUp \"1\"] alone"));
        return Err(Error::at(line, Problem::Syntax { expected, text }));
    }
    let start = given.or(named.map(Position::new)).unwrap_or(*fallback);
    let result = parse(&result, |text| Ok(signs::result(text).map_or_else(|| text.parse(), Ok)?))?;
    let is_set_up = given.is_some() || start != Position::new(rules);
    Ok(Header { tags, start, is_set_up, result: result.unwrap_or_default(), misordered })
}

/// The first position, on whose pieces and side to move the two tags must agree.
fn given_start(
    rules: Rules,
    position: &Option<(u64, String)>,
    fen: &Option<(u64, String)>,
) -> Result<Option<Position>, Error> {
    let read = |tag| parse(tag, |text| fen::read_either(rules, text).map_err(|it| it.problem));
    let shown = |it: Position| (Side::BOTH.map(|side| it.pieces(side)), it.side_to_move());
    match (read(position)?, read(fen)?, fen) {
        (Some(ours), Some(theirs), Some((line, _))) if shown(ours) != shown(theirs) => {
            Err(conflict(*line, "first position", ours, theirs))
        }
        (ours, theirs, _) => Ok(ours.or(theirs)),
    }
}

fn parse<T>(
    tag: &Option<(u64, String)>,
    parse: impl Fn(&str) -> Result<T, Problem>,
) -> Result<Option<T>, Error> {
    tag.as_ref()
        .map(|(line, value)| parse(value).map_err(|problem| Error::at(*line, problem)))
        .transpose()
}

/// The preset that a `Variant` names, or `None` for `Custom`.
fn preset_of(name: &str) -> Result<Option<Preset>, Problem> {
    let sanmills =
        VARIANTS.iter().find(|(_, known, id)| is_alike(known, name) || is_alike(id, name));
    let others = OTHER_NAMES.iter().find(|(_, known)| is_alike(known, name)).map(|it| it.0);
    match sanmills.map(|&(preset, ..)| preset).or(others).or(name.parse().ok()) {
        None if !is_alike(name, "Custom") => Err(Problem::UnsupportedVariant(Excerpt::of(name))),
        preset => Ok(preset),
    }
}

/// The rules that a title consists of, as in `# Morabaraba` or `Rules: tabletop,flying=false`. The
/// standard game's name says no more than that this is the Mill.
pub(super) fn rules_in_title(title: &str) -> Option<Rules> {
    let labelled =
        title.split_once(':').filter(|it| is_alike(it.0, "Rules") || is_alike(it.0, "Variant"));
    let name =
        labelled.map_or(title, |(_, name)| name).trim_matches(|c: char| !c.is_alphanumeric());
    let rules = name.parse().ok().or_else(|| Some(preset_of(name).ok()??.rules()))?;
    (labelled.is_some() || rules != Rules::STANDARD).then_some(rules)
}

/// Whether `text`, which is in lower case, has the name of one of Sanmill's regional games.
pub(super) fn mentions_a_regional_game(text: &str) -> bool {
    let mut regional = VARIANTS.iter().filter(|(preset, ..)| preset.is_regional());
    regional.any(|(_, name, id)| text.contains(&name.to_ascii_lowercase()) || text.contains(id))
}

/// The tags for the fields of `record`.
pub(super) fn of_fields(record: &Record) -> Vec<(&'static str, String)> {
    let (start, rules) = (record.start, record.start.rules());
    // Sanmill's draws are not quite ours anyway, so other limits do not make another variant.
    let variant = VARIANTS
        .iter()
        .find(|(preset, ..)| without_limits(preset.rules()) == without_limits(rules));

    let mut tags = vec![("Result", record.result.to_string())];
    let termination = TERMINATIONS.iter().find(|&&(_, reason)| Some(reason) == record.ending);
    tags.extend(termination.map(|(name, _)| ("Termination", name.to_string())));
    tags.push(("Variant", variant.map_or("Custom", |(_, name, _)| name).to_owned()));
    if variant.is_none_or(|(preset, ..)| preset.rules() != rules) {
        tags.push(("Rules", rules.to_string()));
    }
    if start != Position::new(rules) {
        tags.push(("SetUp", "1".to_owned()));
        tags.push(
            fen::write(&start).map_or_else(|_| ("Position", start.to_string()), |fen| ("FEN", fen)),
        );
    }
    tags
}
