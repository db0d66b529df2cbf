//! The TypeScript types of all that JavaScript sends and gets.

use std::collections::BTreeMap;

use ninefold::generate::{BoardRequest, Deal, Preset};
use ninefold::report::{Advice, Chances, Hinted, Review, Solved, Spent, Story};
use ninefold::{Act, Budget, Difficulty, Level, Rules};
use ninefold_picture::Method;
use serde_json::{Value, json};
use ts_rs::{Config, TS, TypeVisitor};

use crate::pictures::{PictureOrder, PictureReply};
use crate::request::{Order, Reply};
use crate::wire::{Refusal, Told};

/// The answer to each request.
#[derive(TS)]
#[expect(dead_code, reason = "only its type is used")]
pub(crate) struct Reports {
    solve: Told<Solved>,
    odds: Told<Chances>,
    hint: Told<Hinted>,
    guess: Told<Advice>,
    review: Told<Review>,
    explain: Told<Story>,
    autoplay: Told<Autoplay>,
}

#[derive(TS)]
#[ts(type = "GridRecord & { won: boolean, guesses: number, guessed: Array<Candidate> }")]
struct Autoplay;

#[derive(TS)]
#[expect(dead_code, reason = "only its type is used")]
pub(crate) struct Summary {
    games: usize,
    wins: usize,
    lost_by_luck: usize,
    lost_by_mistake: usize,
    unfinished: usize,
    practise: Vec<String>,
    spent: Vec<Spent>,
    #[ts(type = "Array<Record<string, unknown>>")]
    trend: (),
    #[ts(type = "Array<Record<string, unknown>>")]
    rows: (),
}

/// The declarations of some types and of all that they name, by name.
struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + ?Sized + 'static>(&mut self) {
        // Only a type that is declared has a path.
        if T::output_path().is_some() && self.1.insert(T::ident(&self.0), T::decl(&self.0)).is_some() {
            return T::visit_generics(self);
        }
        T::visit_dependencies(self);
        T::visit_generics(self);
    }
}

/// A declaration on one line, without Rust's documentation. Every option of a request has a default.
fn tidied(name: &str, declaration: &str) -> String {
    let line = String::from_iter(
        declaration.lines().filter(|line| !line.starts_with("/**") && !line.starts_with(" *")),
    );
    match line.strip_suffix(';').and_then(|line| line.split_once(" = ")) {
        Some((head, keys))
            if name != "Request"
                && (name.ends_with("Options") || name.ends_with("Request") || name == "Sampling") =>
        {
            format!("export {head} = Partial<{keys}>;\n")
        }
        _ => format!("export {line}\n"),
    }
}

/// The library's lists and sizes, which the page needs before it can ask anything.
fn constants() -> ninefold::Result<[(&'static str, Value); 8]> {
    let mut presets = serde_json::Map::new();
    for &preset in Preset::ALL {
        let mines = BoardRequest::from(preset).record(0, &Budget::default())?.into_layout()?;
        presets.insert(
            preset.to_string(),
            json!({ "rows": mines.rows(), "cols": mines.cols(), "mines": mines.total() }),
        );
    }
    Ok([
        ("ACTS", json!(Act::ALL)),
        ("DEALS", json!(Deal::ALL)),
        ("DIFFICULTIES", json!({ "min": Difficulty::MIN, "max": Difficulty::MAX })),
        ("LEVELS", json!(Level::ALL)),
        ("METHODS", json!(Method::ALL)),
        ("RULE_SETS", json!(Rules::ALL)),
        ("PRESETS", presets.into()),
        ("USUAL", json!({ "preset": Preset::default(), "deal": Deal::default() })),
    ])
}

/// The text of `js/src/types.ts`.
pub fn typescript() -> String {
    let mut all = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
    all.visit::<(Order, Reply, PictureOrder, PictureReply, Refusal)>();
    let types = all.1.iter().map(|(name, declaration)| tidied(name, declaration));
    let constants = constants().into_iter().flatten();
    let text = String::from_iter(
        types.chain(constants.map(|(name, value)| format!("export const {name} = {value} as const;\n"))),
    );
    format!(
        "// Generated from the Rust types by `NINEFOLD_UPDATE=1 cargo test --workspace --test it typescript`.\n{text}"
    )
}
