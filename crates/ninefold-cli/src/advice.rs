//! What to type next. The library gives the kind of an error or a note, and only the command knows its flags.

use std::path::Path;

use ninefold::{ErrorKind, Note, NoteKind};

pub(crate) fn on_error(kind: ErrorKind) -> Option<&'static str> {
    Some(match kind {
        ErrorKind::OtherFormat => {
            "if the input is in another format, name it with --from, as in --from exercism"
        }
        ErrorKind::Binary => {
            "a screenshot goes to `ninefold odds`, `guess` or `explain`, and a drawing to `generate puzzle --picture`"
        }
        ErrorKind::Symbols => {
            "say what a symbol means with --symbol S=MEANING: blank, filled, empty or a digit"
        }
        ErrorKind::Ambiguous => "take one with --reading N",
        ErrorKind::NoGrid => "to hide a drawing in a puzzle, use `ninefold generate puzzle --picture`",
        ErrorKind::NoPicture => "name one with --picture",
        ErrorKind::OneColour => "try another --threshold or --sample",
        ErrorKind::MissingCharacters => "name a font that has them with --font FILE",
        ErrorKind::SmallPaper => "choose a larger --paper",
        ErrorKind::RulesUnknown => "give --rules mosaic, mines or framed",
        ErrorKind::RulesDiffer => "leave --rules out",
        ErrorKind::FrameMisfit => "other clue grids need --rules",
        ErrorKind::BlankLineAfterLast => "for that judge, give --problem lanqiao",
        ErrorKind::OtherProblem => "name the statement with --problem",
        ErrorKind::FoundClues => "`ninefold solve` reads clues, and finds their layout",
        ErrorKind::FoundLayout => {
            "`ninefold count` finds a layout's clues, and `ninefold convert --position` what a player sees of it"
        }
        ErrorKind::NoStart => {
            "give --start ROW,COL, which `ninefold convert` takes too, or ask `ninefold count` for its numbers"
        }
        ErrorKind::NoTotal => "give the total with --mines N, which `ninefold convert` takes too",
        ErrorKind::NoFatal => {
            "name it with --fatal ROW,COL; a game in play goes to `ninefold odds` or `guess`"
        }
        ErrorKind::CutOff => {
            "if it shows the whole board, give --whole; `ninefold odds` gives what is certain either way"
        }
        ErrorKind::Stopped => "the time limit ran out; raise it with --time-limit",
        ErrorKind::OutOfMemory => "for a search or a drawing, raise it with --memory-limit",
        ErrorKind::Internal => "please report this, with the input",
        _ => return None,
    })
}

/// For a command line that was refused because of `word`, one of `words`.
pub(crate) fn on_usage(word: &str, words: &[&str]) -> Option<&'static str> {
    let is_input = Path::new(word).exists() || word.contains(['.', '/', ':']);
    Some(match words {
        ["hint" | "next", ..] => {
            "`ninefold explain --next FILE` gives a hint, and `ninefold guess FILE` the best Minesweeper click"
        }
        ["play", ..] => {
            "play in a browser, on the page that `web/serve` builds; `ninefold autoplay` plays boards by itself"
        }
        ["grade", ..] => "`ninefold explain --grade FILE` gives a puzzle's level and difficulty",
        _ if !is_input || word.starts_with('-') => return None,
        [first, ..] if *first == word => {
            "say what to do with it: `ninefold solve FILE` for clues, `count` for a layout, `odds` or `guess` for \
             a game or its screenshot, `generate puzzle --picture` for a drawing"
        }
        ["generate", ..] => "to hide a drawing in a puzzle, use `ninefold generate puzzle --picture FILE`",
        _ => return None,
    })
}

pub(crate) fn on_note(note: &Note) -> Option<String> {
    if let Some(meaning) = &note.other_meaning {
        return Some(format!("for another reading, give --symbol '{meaning}'"));
    }
    Some(String::from(match note.kind {
        NoteKind::OneColour => "try another --threshold or --sample",
        NoteKind::Unscaled => "--size 40 would scale it",
        NoteKind::PixelsChanged => "--exact keeps every pixel",
        NoteKind::SmallCells => "choose a larger --paper, or a smaller grid",
        NoteKind::CutOff => "if the picture shows all of it, give --whole",
        NoteKind::NoTotal => "--mines N is needed",
        NoteKind::NoSite => "give the address of yours with --site",
        NoteKind::RulesDropped => "read it with --rules",
        _ => return None,
    }))
}
