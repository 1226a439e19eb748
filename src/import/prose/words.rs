//! Words, numbers and dice: the smallest parts of the grammar.

use std::str::FromStr;

use winnow::combinator::{alt, opt, repeat, separated};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::stream::Stateful;

use super::creature::{Creature, spaced};
use crate::dice::DiceExpr;
use crate::import::pattern;
use crate::model::{Against, DamageType, DamageTypes, MAX_DISTANCE, number};

/// Text as [`spaced`] leaves it, and whose text it is.
pub type Input<'a> = Stateful<&'a str, &'a Creature>;
pub type Parsed<T> = Result<T, EmptyError>;

/// What a part of the grammar makes of a text, if it takes all of it.
pub fn parse<T>(text: &str, creature: &Creature, part: impl Fn(&mut Input) -> Parsed<T>) -> Option<T> {
    let text = spaced(text.trim_end_matches([' ', '.', ';', ',', '\n']));
    let mut input = Input { input: &text, state: creature };
    part(&mut input).ok().filter(|_| input.input.is_empty())
}

/// Takes these words if they come next.
pub fn take(input: &mut Input, words: &str) -> bool {
    let rest = input.input.strip_prefix(words).and_then(|rest| rest.strip_prefix(' '));
    rest.map(|rest| input.input = rest).is_some()
}

/// Takes the longest of some `|`-separated phrases, and returns whether there was one.
pub fn skip(input: &mut Input, phrases: &str) -> bool {
    let fits = |phrase: &&str| take(&mut { *input }, phrase);
    let longest = phrases.split('|').filter(fits).max_by_key(|phrase| phrase.len());
    longest.is_some_and(|phrase| take(input, phrase))
}

/// Like [`skip`], but one of the phrases must be there.
pub fn need(input: &mut Input, phrases: &str) -> Parsed<()> {
    ensure(skip(input, phrases))
}

/// [`need`], to be combined with other parsers.
pub fn say<'a>(phrases: &'static str) -> impl Parser<Input<'a>, (), EmptyError> {
    move |input: &mut Input<'a>| need(input, phrases)
}

/// Fails if one of the phrases comes next.
pub fn not_before<'a>(phrases: &'static str) -> impl Parser<Input<'a>, (), EmptyError> {
    move |input: &mut Input<'a>| ensure(!skip(&mut { *input }, phrases))
}

pub fn ensure(holds: bool) -> Parsed<()> {
    if holds { Ok(()) } else { Err(EmptyError) }
}

/// The meaning of the first of these phrases that comes next.
pub fn look_up<T: Clone>(input: &mut Input, meanings: &[(&str, T)]) -> Parsed<T> {
    meanings.iter().find(|meaning| skip(input, meaning.0)).map(|meaning| meaning.1.clone()).ok_or(EmptyError)
}

pub fn word<'a>(input: &mut Input<'a>) -> Parsed<&'a str> {
    let (word, rest) = input.input.split_once(' ').ok_or(EmptyError)?;
    input.input = rest;
    Ok(word)
}

/// A word of one of the game's vocabularies.
pub fn term<T: FromStr>(input: &mut Input) -> Parsed<T> {
    word(input)?.parse().map_err(|_| EmptyError)
}

/// A number above zero, in digits or in a word.
pub fn amount(input: &mut Input) -> Parsed<u16> {
    let word = word(input)?;
    let names = ["one", "two", "three", "four", "five", "six", "seven", "eight"];
    let named = names.iter().position(|name| *name == word).map(|at| at as u16 + 1);
    named.or_else(|| number(word)).filter(|&amount| amount > 0).ok_or(EmptyError)
}

/// "3 squares"
pub fn distance(input: &mut Input) -> Parsed<u32> {
    let squares = amount(input)?.into();
    skip(input, "square|squares");
    ensure(squares <= MAX_DISTANCE).map(|()| squares)
}

/// "adjacent to" or "within 3 squares of", as a distance.
pub fn nearness(input: &mut Input) -> Parsed<u32> {
    let within = (say("within"), distance, say("of")).map(|found| found.1);
    alt((say("adjacent to").value(1), within)).parse_next(input)
}

pub fn dice(input: &mut Input) -> Parsed<DiceExpr> {
    let part = || word.verify(|word: &str| pattern!(r"^(\d*d)?\d+$").is_match(word));
    let more = repeat::<_, _, (), _, _>(0.., (say("+|-"), part()));
    (part(), more).take().parse_next(input)?.parse().map_err(|_| EmptyError)
}

/// "fire and cold", or nothing.
pub fn damage_types(input: &mut Input) -> Parsed<DamageTypes> {
    let kinds = separated::<_, _, (), _, _, _, _>(1.., term::<DamageType>, say(",|and|, and"));
    opt(kinds.take()).parse_next(input)?.unwrap_or_default().parse().map_err(|_| EmptyError)
}

/// "all damage", "fire"
pub fn against(input: &mut Input) -> Parsed<Against> {
    let against = alt((say("all").value(Against::All), term.map(Against::Type))).parse_next(input)?;
    skip(input, "damage");
    Ok(against)
}
