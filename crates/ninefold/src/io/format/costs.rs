//! How surprising each habit of writing is. A reading of a grid costs the sum of the habits that it supposes, and of
//! the meanings in `symbols/conventions.rs`.
//!
//! The scale is set by three costs. A rival within `MARGIN` of the best reading is a question. One wrong clue costs
//! less than that, so it never decides between two readings. And no rival of a plain grid costs less than a wrong clue
//! and the margin together, so a plain grid with a typo keeps its conflict.

pub(super) type Cost = i32;

pub(super) const MARGIN: Cost = 4;
/// A guess that leaves the puzzle no solution is a question if a reading with one costs less than this much more.
pub(super) const SOLVABLE_MARGIN: Cost = 12;
/// A reading that costs this much more than the best cannot matter, whatever solving shows.
pub(super) const REACH: Cost = SOLVABLE_MARGIN + Habit::WrongClue.cost();

macro_rules! habits {
    ($($(#[$doc:meta])* $name:ident = $cost:literal $(, $words:literal)?;)*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(super) enum Habit { $($(#[$doc])* $name,)* }
        const HABITS: &[(Cost, &str)] = &[$(($cost, concat!("" $(, $words)?)),)*];
    };
}

// Each has its cost, and the words of its note if it needs one. `{}` stands for a line's number.
habits! {
    Usual = 0;

    // Lines that are no rows.
    Prose = 12;
    Border = 4, "line {} as a border";
    /// A line of cells that has no role, or a table that is not of the size that its header states.
    Slip = 20;
    /// On top of `Prose` or `Border`, for a line that is much like the rows beside it. It is then a slip.
    LikeARow = 8;
    BlankRowSkipped = 6;
    Remark = 4, "the end of line {} as a remark";
    RemarkAfterNumber = 10, "the words on line {} as a remark beside a row";
    WordsAsCells = 8;

    // Headers and totals.
    /// That numbers state the size of what follows is too much for chance, the more so if that is more than numbers.
    Size = -4;
    SizeAboveSigns = -8;
    /// A header with spare spaces or tabs, where those may be cells.
    LooseHeader = 12;
    SizeInSheet = 8, "line {} as the size, and not as a row";
    /// A lone number is the side only if the separator that ends each row is no column.
    SideOfWiderSheet = 14, "line {} as the side, and the empty column as no part of the grid";
    WidthFirst = 8, "the header on line {} as the width, then the height";
    SideAndTotal = 8, "the header on line {} as the side, then the total";
    TotalBeforeSize = 8, "the header on line {} as the total, then the size";
    NumberBeforeSize = 8, "the header on line {} as the size, and skipped the number before it";
    NumbersBeforeSize = 8, "the header on line {} as the size, and skipped the two numbers before it";
    NumbersAfterSize = 8, "the header on line {} as the size, and skipped the two numbers after it";
    LoneTotal = 8, "line {} as the total";
    NumberOfGrids = 8, "line {} as the number of grids";
    /// A header states the width of rows that have blanks, and another height.
    WrongHeight = 6;
    WrongWidth = 19;
    NoHeaderThoughAsked = 12;
    StatedTotal = 0, "the total on line {}";
    DoubtfulTotal = 2, "the number on line {} as the total";
    DoubtfulTotalSkipped = 4, "the number on line {} as no total";

    // Labels. No solvable puzzle has clues that count along an edge, as a corner's block lies within its neighbour's.
    Labelled = -4, "what counts along the edge on line {} as labels";
    /// Those that count on from elsewhere earn nothing, or it would pay to cut a labelled table in two.
    LabelsThatGoOn = 0, "what counts along the edge on line {} as labels";
    /// Too few to be sure, or counting down on the right alone.
    FewLabels = 8, "what counts along the edge on line {} as labels";
    TwoLabels = 16, "what counts along the edge on line {} as labels";
    LabelsOnTwoEdges = -14, "what counts along the edge on line {} as labels";
    Bullets = 0, "the sign before each row, from line {} on, as labels";

    // Ways to cut rows into cells.
    InGroups = 6;
    Regrouped = 16;
    UnevenGaps = 8;
    ClosingSeparator = 4, "the separator that ends line {} as no column";
    UnlikelyCut = 8;
    SpacesAsCells = 0, "the spaces in the rows as cells";
    WideStep = 2;
    /// They stand in the same places in every row, as those do that only group the cells.
    GapsInLine = 4;
    /// For every four symbols that stand in step by chance.
    InStepByChance = 2;
    TrimmedRows = 4, "what is missing at the end of line {} as gaps";
    /// On top of that, where other rows still end in gaps.
    SomeRowsTrimmed = 6;

    // Empty rows and columns.
    EmptyLineAsRow = 4, "the empty line {} as a row";
    EmptyEdge = 0, "the empty rows or empty column at the edge as part of the grid";
    BlankUnderTitle = 4, "the gaps at the edge as cells";
    /// Gaps at the left, or the only gaps of a grid. In a sheet they cost twice as much.
    MarginAsCells = 2, "the gaps at the edge as cells";
    MarginAsPadding = 0, "the gaps at the edge as padding";
    EdgeLeftOut = 7, "the empty rows or columns at the edge as no part of the grid";
    /// That a puzzle has one solution without its empty edge, and several with it, makes that edge a question.
    UniqueWithoutEdge = -7;

    // Parts of a table that are no cells.
    /// One sign down the left or all round, and nowhere else.
    SignAtEdge = 4, "the sign along the edge as no part of the grid";
    /// The same with a sign that is no blank.
    FlagsAtEdge = 2, "the sign along the edge as no part of the grid";
    /// Its second half is a layout that meets the clues of the first.
    SolutionBeside = -4, "the second half of the table as the solution";
    /// The same where there are few clues.
    SolutionByChance = 0, "the second half of the table as the solution";

    // One grid or several.
    Joined = 4, "the rows from line {} on as more of the same grid";
    DoubleSpaced = 4;
    /// On top of those, where an empty line could be a row.
    JoinedOverGaps = 6;
    JoinedOverText = 12, "the rows from line {} on as more of the same grid";
    Parted = 4, "the rows from line {} on as another grid";
    PartedByRemark = 6, "the rows from line {} on as another grid";
    EqualSquares = -4;
    OneRowAmongGrids = 30;
    /// Some grids of a batch have a header, a total or labels, and others none.
    UnlikeGrids = 12;
    OtherData = 8;
    /// A table of two or three columns of numbers may list places or clues, and be no grid.
    PairsInSource = 2;
    TriplesInSource = 6;
    PairsOrTriples = 10;
    /// A single row has as many cells as a square has, or as its first two say.
    RowsOnOneLine = 10;

    // Symbols together.
    SecondBlank = 12;
    SecondPlainBlank = 8;
    QuestionAsSecondBlank = 6;
    /// On top of those.
    GapAsSecondBlank = 4;
    /// Gaps stand only after a separator at the end of each row. That is dear among other symbols than ours.
    ClosingGap = 0;
    ClosingGapAsCell = 8;
    SpaceAsBlank = 2;
    /// On top of that.
    SpaceBesideSpeltZero = 4;
    SecondZero = 12;
    SecondFlag = 4;
    /// An open zero opens its neighbours.
    ZeroBesideCovered = 8;
    BlankNeverBesideCovered = 4;
    ZeroWithNothingCovered = 4;
    NothingBlank = 8;
    NoPlaceForMines = 6;
    RulesGuessed = 4;
    /// For each symbol that has no meaning, as a slip.
    RareUnknown = 10;
    FrequentUnknown = 14;
    UnknownAmongSpaces = 8;

    // Clues that cannot be met. A puzzle with no solution has at least one.
    WrongClue = 3;
    FurtherWrongClue = 5;
    MostForWrongClues = 16;
    /// Any lines at all can be read with their spaces or tabs as gaps.
    MostWithGaps = 28;
    /// What we write ourselves must read back, even if it has no solution.
    MostInOwnSymbols = 8;
}

impl Habit {
    pub(super) const fn cost(self) -> Cost {
        HABITS[self as usize].0
    }

    pub(super) fn words(self) -> &'static str {
        HABITS[self as usize].1
    }

    /// Its cost if it is supposed.
    pub(super) fn when(self, is_supposed: bool) -> Cost {
        if is_supposed { self.cost() } else { 0 }
    }
}

/// What a reading costs, and the habits that it supposes, each with the part of the text where it first shows.
#[derive(Clone, Default)]
pub(super) struct Bill<'a> {
    pub(super) cost: Cost,
    pub(super) habits: Vec<(Habit, &'a str)>,
}

impl<'a> Bill<'a> {
    /// A habit is paid for once, however often it shows.
    pub(super) fn suppose(&mut self, habit: Habit, place: &'a str, is_needed: bool) {
        if is_needed && !self.has(habit) {
            self.cost += habit.cost();
            self.habits.push((habit, place));
        }
    }

    pub(super) fn has(&self, habit: Habit) -> bool {
        self.habits.iter().any(|known| known.0 == habit)
    }
}
