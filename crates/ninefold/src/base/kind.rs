//! The kinds of error and of note. A front end chooses its advice by these, and never by the words.

use serde::Serialize;

/// What an [`Error`](crate::Error) is about. It serialises as its name in kebab case: `rules-unknown`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum ErrorKind {
    /// The input does not follow its format.
    Malformed,
    /// The input does not follow the format that it was taken for, and may be in another.
    OtherFormat,
    /// The input is not text.
    Binary,
    /// A symbol in a grid is unknown, so its meaning must be given.
    Symbols,
    /// The input can be read in several ways, which the error lists, and one must be chosen.
    Ambiguous,
    /// Clues do not reveal their rules, and none were given.
    RulesUnknown,
    /// The input has other rules than those given.
    RulesDiffer,
    /// Clues were taken for framed ones, and there are too few or too many for that.
    FrameMisfit,
    /// An answer to UVa 10189 has a blank line after its last field, as one to Lanqiao 1096 should.
    BlankLineAfterLast,
    /// An input lacks UVa's `0 0`, and may be meant for a problem that has none.
    OtherProblem,
    /// A layout is needed, and these are clues.
    FoundClues,
    /// Clues are needed, and this is a layout.
    FoundLayout,
    /// A layout needs a first click for this.
    NoStart,
    /// A position needs its total for this.
    NoTotal,
    /// A pictured game needs the click that lost it for this.
    NoFatal,
    /// This needs the whole board, and a picture may show only a part of it.
    CutOff,
    /// A picture shows no game or puzzle.
    NoGrid,
    /// Options for a picture were given without one.
    NoPicture,
    /// A picture's cells are all alike, and so make no puzzle.
    OneColour,
    /// No font of a book has some of its characters.
    MissingCharacters,
    /// A book's paper is too small for a grid or for its words.
    SmallPaper,
    /// Other values or options that do not fit together.
    Invalid,
    /// The grid is past a stated limit.
    TooLarge,
    /// The question presumes a solution, and there is none.
    Impossible,
    /// A generator cannot meet the request.
    Unattainable,
    /// The budget's stop signal came first.
    Stopped,
    /// The work needs more memory than the budget allows.
    OutOfMemory,
    /// A fault in ninefold itself.
    Internal,
    /// The input could not be read.
    Read,
    /// The output could not be written.
    Write,
}

/// What a [`Note`](crate::Note) is about. It serialises as its name in kebab case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum NoteKind {
    /// A title, a comment or other text beside the grid was skipped.
    Skipped,
    /// The input breaks its format in a way that leaves no doubt, such as a missing `0 0`.
    Untidy,
    /// A line could be read in another way, which is clearly less likely than the one taken.
    Ambiguous,
    /// A symbol in a grid was given one of several meanings.
    Symbols,
    /// The total that was given replaces the input's own.
    TotalReplaced,
    /// What was read from a screenshot.
    Screenshot,
    /// A screenshot does not give the total of mines.
    NoTotal,
    /// Cells of a screenshot may have been misread.
    Doubtful,
    /// A screenshot shows marks that cannot all be right.
    WrongMarks,
    /// A contest input was answered under its own rules, and not those that were given.
    OwnRules,
    /// The format has no room for a part of the record.
    Dropped,
    /// The format has no room for the rules, so they must be given when it is read.
    RulesDropped,
    /// The program that the format comes from will not open this.
    Unsupported,
    /// A link was written with no address for the page.
    NoSite,
    /// A picture's cells are all filled, or all empty.
    OneColour,
    /// A large picture got a cell for each pixel.
    Unscaled,
    /// Pixels of a picture were changed to make it a puzzle.
    PixelsChanged,
    /// A puzzle was made at another difficulty than the one asked for.
    DifficultyMissed,
    /// A grid prints too small to be worked on.
    SmallCells,
    /// A book has fewer pages than a print shop will bind.
    FewPages,
    /// A picture lost many of its edges on the way to cells.
    DetailLost,
    /// The font lacks characters of a title.
    MissingCharacters,
    /// A screenshot may show only a part of the board.
    CutOff,
    /// The total that was given does not fit the marks in a screenshot.
    WrongTotal,
}
