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

/// What a reading supposes, and the words that say so. `{}` stands for a line's number.
pub(super) struct Habit {
    pub(super) cost: Cost,
    pub(super) words: &'static str,
}

macro_rules! habits {
    ($($(#[$doc:meta])* $name:ident = $cost:literal $(, $words:literal)?;)*) => {
        $($(#[$doc])* pub(super) const $name: &Habit = &Habit { cost: $cost, words: concat!("" $(, $words)?) };)*
    };
}

habits! {
    // Lines that are no rows.
    TEXT = 12;
    /// Signs such as `#1` right above a header.
    ORNAMENT = 0;
    DASHES = 4, "line {} as a border";
    /// A line of cells that has no role, or a table that is not of the size that its header states.
    SLIP = 20;
    /// On top of `TEXT` or `DASHES`, for a line that is much like the rows beside it. It is then a slip.
    LIKE_A_ROW = 8;
    BLANK_ROW_SKIPPED = 6;
    REMARK = 4, "the end of line {} as a remark";
    REMARK_AFTER_NUMBER = 10, "the words on line {} as a remark beside a row";
    /// For each token in a line of words that is unknown, and new to its table.
    WORD_IN_ROW = 10;

    // Headers and totals. That numbers state the size of what follows is too much for chance.
    /// It counts twice above rows that have more than numbers.
    SIZE = -4;
    /// A header with spare spaces, above rows in which spaces are cells; and one with spare tabs.
    LOOSE_HEADER = 12;
    SIZE_IN_SHEET = 8, "line {} as the size, and not as a row";
    /// A lone number is the side only if the separator that ends each row is no column.
    SIDE_OF_WIDER_SHEET = 14;
    WIDTH_FIRST = 8, "the header on line {} as the width, then the height";
    SIDE_AND_TOTAL = 8, "the header on line {} as the side, then the total";
    TOTAL_BEFORE_SIZE = 8, "the header on line {} as the total, then the size";
    NUMBER_BEFORE_SIZE = 8, "the header on line {} as the size, and skipped the number before it";
    NUMBERS_BEFORE_SIZE = 8, "the header on line {} as the size, and skipped the two numbers before it";
    NUMBERS_AFTER_SIZE = 8, "the header on line {} as the size, and skipped the two numbers after it";
    LONE_TOTAL = 8, "line {} as the total";
    NUMBER_OF_GRIDS = 8, "line {} as the number of grids";
    TEXT_UNDER_HEADER = 4;
    /// A header states the width of rows that have blanks, and another height.
    WRONG_HEIGHT = 6;
    NO_HEADER_THOUGH_ASKED = 12;
    STATED_TOTAL = 0, "the total on line {}";
    DOUBTFUL_TOTAL = 2, "the number on line {} as the total";
    DOUBTFUL_TOTAL_SKIPPED = 4, "the number on line {} as no total";

    // Labels. No solvable puzzle has clues that count along an edge, as a corner's block lies within its neighbour's.
    LABELS = -4, "what counts along the edge on line {} as labels";
    LABELS_AGAIN = 0, "what counts along the edge on line {} as labels";
    FEW_LABELS = 8, "what counts along the edge on line {} as labels";
    /// On top of that.
    ONLY_TWO_LABELS = 8;
    FEW_COLUMN_LABELS = 12, "what counts along the edge on line {} as labels";
    LABELS_ON_TWO_EDGES = -12, "what counts along the edge on line {} as labels";
    BULLETS = 0, "the sign before each row, from line {} on, as labels";

    // Ways to cut rows into cells.
    GROUPED = 6;
    REGROUPED = 16;
    UNEVEN_GAPS = 8;
    CLOSING_SEPARATOR = 4, "the separator that ends line {} as no column";
    UNLIKELY_CUT = 8;
    SPACES_AS_CELLS = 0, "the spaces in the rows as cells";
    WIDE_STEP = 2;
    /// For every four symbols that stand in step by chance.
    IN_STEP_BY_CHANCE = 2;
    TRIMMED_ROWS = 4, "what is missing at the end of line {} as gaps";
    /// On top of that, where other rows still end in gaps.
    SOME_ROWS_TRIMMED = 6;

    // Empty rows and columns.
    EMPTY_LINE_AS_ROW = 4, "the empty line {} as a row";
    EMPTY_LINE_AS_SHEET_ROW = 6, "the empty line {} as a row";
    EMPTY_EDGE = 0, "the empty rows or empty column at the edge as part of the grid";
    /// Gaps at the left or under a title, or the only gaps of a grid.
    MARGIN_AS_CELLS = 2, "the gaps at the edge as cells";
    MARGIN_AS_PADDING = 0, "the gaps at the edge as padding";
    EDGE_LEFT_OUT = 7, "the empty rows or columns at the edge as no part of the grid";
    /// That a puzzle has one solution without its empty edge, and several with it, makes that edge a question.
    UNIQUE_WITHOUT_EDGE = -7;

    // Parts of a table that are no cells.
    /// One sign down the left or all round, and nowhere else.
    SIGN_AT_EDGE = 4, "the sign along the edge as no part of the grid";
    /// The same with a sign that is no blank.
    FLAGS_AT_EDGE = 2, "the sign along the edge as no part of the grid";
    /// Its second half is a layout that meets the clues of the first.
    SOLUTION_BESIDE = -4, "the second half of the table as the solution";
    /// The same where there are few clues.
    SOLUTION_BY_CHANCE = 0, "the second half of the table as the solution";

    // One grid or several.
    JOINED = 4, "the rows from line {} on as more of the same grid";
    /// On top of that, where an empty line could be a row.
    JOINED_OVER_GAPS = 4;
    JOINED_OVER_TEXT = 8, "the rows from line {} on as more of the same grid";
    PARTED = 4, "the rows from line {} on as another grid";
    PARTED_BY_REMARK = 6, "the rows from line {} on as another grid";
    JOINED_AND_PARTED = 12;
    EQUAL_SQUARES = -4;
    /// A table is cut in another way than the one before.
    OTHER_CUT = 6;
    ONE_ROW_AMONG_GRIDS = 30;
    /// Some grids of a batch have a header, a total or labels, and others none.
    UNLIKE_GRIDS = 12;
    OTHER_DATA = 8;
    /// A table of two or three columns of numbers may list places or clues, and be no grid.
    PAIRS_IN_SOURCE = 2;
    TRIPLES_IN_SOURCE = 6;
    PAIRS_OR_TRIPLES = 10;
    /// A single row has as many cells as a square has, or as its first two say.
    ROWS_ON_ONE_LINE = 10;

    // Symbols together.
    SECOND_BLANK = 12;
    SECOND_PLAIN_BLANK = 8;
    QUESTION_AS_SECOND_BLANK = 6;
    /// On top of those.
    GAP_AS_SECOND_BLANK = 4;
    /// Gaps that stand only after a separator at the end of each row, among other symbols than ours.
    CLOSING_GAP_AS_CELL = 8;
    SPACE_AS_BLANK = 2;
    /// On top of that.
    SPACE_BESIDE_SPELT_ZERO = 4;
    SECOND_ZERO = 12;
    SECOND_FLAG = 4;
    /// An open zero opens its neighbours.
    ZERO_BESIDE_COVERED = 8;
    BLANK_NEVER_BESIDE_COVERED = 4;
    ZERO_WITH_NOTHING_COVERED = 4;
    NOTHING_BLANK = 8;
    NO_PLACE_FOR_MINES = 6;
    RULES_GUESSED = 4;
    /// For each symbol that has no meaning, as a slip.
    RARE_UNKNOWN = 10;
    FREQUENT_UNKNOWN = 14;
    UNKNOWN_AMONG_SPACES = 8;

    // Clues that cannot be met. A puzzle with no solution has at least one.
    WRONG_CLUE = 3;
    FURTHER_WRONG_CLUE = 5;
    MOST_FOR_WRONG_CLUES = 16;
    /// Any lines at all can be read with their spaces as cells.
    MOST_WITH_SPACES = 28;
    /// What we write ourselves must read back, even if it has no solution.
    MOST_IN_OWN_SYMBOLS = 8;
}

impl Habit {
    /// Its cost if it is supposed.
    pub(super) fn when(&self, is_supposed: bool) -> Cost {
        if is_supposed { self.cost } else { 0 }
    }
}
