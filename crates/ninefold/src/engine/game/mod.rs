//! Minesweeper in play. This is the one place where cells are opened, and where a game is won or lost.

mod board;

use std::time::Duration;

use crate::base::{Act, Action, Board, Clues, Error, Grid, Layout, Marks, Pos, Puzzle, Result, Rules};

/// Whether a [`Game`] goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum GameStatus {
    /// Some safe cell is still covered.
    Playing,
    /// Every safe cell is open. Flags do not matter.
    Won,
    /// The mine at this place was opened.
    Lost(Pos),
}

impl GameStatus {
    /// `playing`, `won` or `lost`.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// A game of Minesweeper: the mines, and the player's actions. Everything else is a view of those.
///
/// An action that changes nothing, such as opening a flagged cell, is kept, since it cost a click.
///
/// ```
/// use ninefold::{Board, Game, GameStatus, Layout, Pos};
///
/// let mut game = Game::new(&Board::new(Layout::from_rows(["..X.", "...."])?, Pos::new(0, 0))?);
/// assert_eq!(game.clues().to_rows(), ["01..", "01.."]);
///
/// game.open(Pos::new(0, 2))?;
/// assert_eq!(game.status(), GameStatus::Lost(Pos::new(0, 2)));
/// game.undo();
///
/// game.flag(Pos::new(0, 2))?;
/// assert_eq!(game.chord(Pos::new(1, 1))?, [Pos::new(1, 2)]);
/// game.chord(Pos::new(1, 2))?;
/// assert_eq!(game.status(), GameStatus::Won);
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// Every cell's number, with none on a mine.
    numbers: Clues,
    shown: Clues,
    flagged: Grid<bool>,
    mines: usize,
    has_firm_flags: bool,
    /// What the clock showed when play stopped, if that was after the last action.
    stopped: Option<Duration>,
    actions: Vec<Action>,
    /// The cells that were opened on purpose, the start first.
    clicks: Vec<Pos>,
    /// Every open cell, in the order of opening. A mine can only be the last.
    opened: Vec<Pos>,
    /// Every flag that was planted or lifted, in order.
    toggled: Vec<Pos>,
    /// For each action that changed something and can be undone, how long those four lists were before it.
    moves: Vec<[usize; 4]>,
}

impl Game {
    /// The game on `board`, with its start opened for good.
    pub fn new(board: &Board) -> Self {
        let mut game = Self::covered(board.layout());
        game.actions.push(Act::Open.at(board.start()));
        game.click(board.start());
        game
    }

    /// The game on these mines before any click. The first cell opened becomes its start.
    pub fn covered(layout: &Layout) -> Self {
        let numbers = crate::engine::count(layout, Rules::Mines);
        Self {
            shown: numbers.map(|_| None),
            flagged: numbers.map(|_| false),
            numbers,
            mines: layout.total(),
            has_firm_flags: false,
            stopped: None,
            actions: Vec::new(),
            clicks: Vec::new(),
            opened: Vec::new(),
            toggled: Vec::new(),
            moves: Vec::new(),
        }
    }

    /// The game on these mines after these actions, the first click among them.
    ///
    /// # Errors
    /// [`Error::Invalid`] names the first action that is off the grid or comes after the game's end.
    pub fn replay(layout: &Layout, actions: &[Action]) -> Result<Self> {
        Self::covered(layout).after(actions)
    }

    /// This game after some more actions.
    pub(crate) fn after(mut self, actions: &[Action]) -> Result<Self> {
        for (number, &action) in (1..).zip(actions) {
            self.act(action).map_err(|error| Error::Invalid(format!("action {number}: {error}")))?;
        }
        Ok(self)
    }

    /// Whether an opening stops at a flag, as in the classic game. By default it lifts the flag. Choose before the
    /// first action.
    pub(crate) fn with_firm_flags(self, has_firm_flags: bool) -> Self {
        Self { has_firm_flags, ..self }
    }

    /// The same mines and rules before any click.
    pub(crate) fn rewound(&self) -> Self {
        Self::covered(&self.layout()).with_firm_flags(self.has_firm_flags)
    }

    /// Says what the clock showed when play stopped. That holds until the game changes.
    pub(crate) fn with_stop_time(self, stopped: Option<Duration>) -> Self {
        Self { stopped, ..self }
    }

    /// Takes an action, and returns all that it opened.
    ///
    /// # Errors
    /// As [`open`](Self::open).
    pub fn act(&mut self, action: Action) -> Result<&[Pos]> {
        let (cell, before @ [_, _, opened, _]) = (action.at, self.lengths());
        self.allow(cell)?;
        match action.act {
            Act::Open => self.click(cell),
            Act::Flag if self.shown[cell].is_none() => self.toggle(cell),
            Act::Flag => {}
            Act::Chord => self.open_around(cell),
        }
        if self.lengths() != before {
            self.moves.push(before);
        }
        self.actions.push(action);
        self.stopped = None;
        Ok(&self.opened[opened..])
    }

    /// Opens a cell, unless it is flagged. A zero opens its neighbours in turn, and lifts any flag from
    /// them unless [flags are firm](crate::format::Record::firm_flags). Returns all that was opened, which is the mine alone if the game is lost.
    ///
    /// # Errors
    /// [`Error::Invalid`] for a cell off the grid, or after the game's end.
    pub fn open(&mut self, cell: Pos) -> Result<&[Pos]> {
        self.act(Act::Open.at(cell))
    }

    /// Plants a flag on a covered cell, or lifts the one there. Returns whether the cell is now flagged.
    ///
    /// # Errors
    /// As [`open`](Self::open).
    pub fn flag(&mut self, cell: Pos) -> Result<bool> {
        self.act(Act::Flag.at(cell))?;
        Ok(self.flagged[cell])
    }

    /// On a number with as many flags around it, opens its other neighbours. If a flag is wrong, only the
    /// first mine among them is opened, so that the board shows what the player knew. Returns all that was
    /// opened.
    ///
    /// # Errors
    /// As [`open`](Self::open).
    pub fn chord(&mut self, cell: Pos) -> Result<&[Pos]> {
        self.act(Act::Chord.at(cell))
    }

    /// Takes back the last action that changed anything, even one that ended the game. False if there is none.
    pub fn undo(&mut self) -> bool {
        let Some([actions, clicks, opened, toggled]) = self.moves.pop() else { return false };
        self.actions.truncate(actions);
        self.stopped = None;
        self.clicks.truncate(clicks);
        self.opened.drain(opened..).for_each(|cell| self.shown[cell] = None);
        self.toggled.drain(toggled..).for_each(|cell| self.flagged[cell] ^= true);
        true
    }

    /// Whether the game goes on, or how it ended.
    pub fn status(&self) -> GameStatus {
        match self.opened.last() {
            Some(&last) if self.is_mine(last) => GameStatus::Lost(last),
            _ if self.opened.len() + self.mines == self.numbers.cells().len() => GameStatus::Won,
            _ => GameStatus::Playing,
        }
    }

    /// The numbers that are open.
    pub fn clues(&self) -> &Clues {
        &self.shown
    }

    /// The flags, as marks for [`position`](Self::position).
    pub fn flags(&self) -> Marks {
        self.flagged.map(|&flagged| flagged.then_some(true))
    }

    /// What a mine counter shows: the mines less the flags.
    pub fn mines_left(&self) -> isize {
        self.mines as isize - self.flagged.total() as isize
    }

    /// What the player knows: the open numbers and the total. Flags may be wrong, so they are left out, and
    /// so is the mine that lost the game.
    ///
    /// # Errors
    /// [`Error::TooLarge`], and [`Error::Invalid`] for a grid with no cells.
    pub fn position(&self) -> Result<Puzzle> {
        Ok(Puzzle::new(Rules::Mines, self.shown.clone())?.with_total(self.mines))
    }

    /// That [position](Self::position) with the player's flags, right or wrong.
    ///
    /// # Errors
    /// As [`position`](Self::position).
    pub fn flagged_position(&self) -> Result<Puzzle> {
        self.position()?.with_marks(self.flags())
    }

    /// Where the mines are.
    pub fn layout(&self) -> Layout {
        self.numbers.map(Option::is_none)
    }

    /// What the player did, in order, the first click included.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// The first cell opened.
    pub fn start(&self) -> Option<Pos> {
        self.clicks.first().copied()
    }

    /// The cells opened on purpose after the start, by a click or a chord. They give the same
    /// position, but for its flags.
    pub fn clicks(&self) -> &[Pos] {
        self.clicks.get(1..).unwrap_or_default()
    }

    /// What the clock showed at the end, if times were kept.
    pub(crate) fn time(&self) -> Option<Duration> {
        self.stopped.or_else(|| self.actions.last()?.time)
    }

    /// The cells that the last action opened, with their numbers.
    pub(crate) fn latest_numbers(&self) -> impl Iterator<Item = (Pos, u8)> {
        let last = self.moves.last().filter(|[actions, ..]| actions + 1 == self.actions.len());
        let opened = last.map_or(&[][..], |&[_, _, opened, _]| &self.opened[opened..]);
        opened.iter().filter_map(|&cell| Some((cell, self.shown[cell]?)))
    }

    pub(crate) fn stop_time(&self) -> Option<Duration> {
        self.stopped
    }

    pub(crate) fn has_firm_flags(&self) -> bool {
        self.has_firm_flags
    }

    pub(crate) fn is_flagged(&self, cell: Pos) -> bool {
        self.flagged[cell]
    }

    fn is_mine(&self, cell: Pos) -> bool {
        self.numbers[cell].is_none()
    }

    fn allow(&self, cell: Pos) -> Result<()> {
        let (rows, cols) = (self.shown.rows(), self.shown.cols());
        let fault = match self.status() {
            _ if self.shown.get(cell).is_none() => {
                format!("is off the grid of {rows} rows and {cols} columns")
            }
            GameStatus::Won => "comes after the game's end: it was already won".into(),
            GameStatus::Lost(mine) => format!("comes after the game's end: it was lost at {mine}"),
            GameStatus::Playing => return Ok(()),
        };
        Err(Error::Invalid(format!("{cell} {fault}")))
    }

    fn lengths(&self) -> [usize; 4] {
        [self.actions.len(), self.clicks.len(), self.opened.len(), self.toggled.len()]
    }

    fn open_around(&mut self, cell: Pos) {
        let flags = self.shown.block(cell).filter(|&near| self.flagged[near]).count();
        if self.shown[cell].map(usize::from) != Some(flags) {
            return;
        }
        let unflagged: Vec<Pos> = self.shown.block(cell).filter(|&near| !self.flagged[near]).collect();
        match unflagged.iter().find(|&&near| self.is_mine(near)) {
            Some(&mine) => self.click(mine),
            None => unflagged.into_iter().for_each(|near| self.click(near)),
        }
    }

    fn toggle(&mut self, cell: Pos) {
        self.flagged[cell] ^= true;
        self.toggled.push(cell);
    }

    /// Opens a cell that is covered and unflagged.
    fn click(&mut self, cell: Pos) {
        if self.shown[cell].is_some() || self.flagged[cell] {
            return;
        }
        self.clicks.push(cell);
        let (mut next, mut waiting) = (Some(cell), Vec::new());
        while let Some(cell) = next {
            if self.shown[cell].is_none() && !(self.has_firm_flags && self.flagged[cell]) {
                self.shown[cell] = self.numbers[cell];
                self.opened.push(cell);
                if self.flagged[cell] {
                    self.toggle(cell);
                }
                if self.numbers[cell] == Some(0) {
                    let covered = self.shown.block(cell).filter(|&near| self.shown[near].is_none());
                    covered.for_each(|near| waiting.push(near));
                }
            }
            next = waiting.pop();
        }
    }
}
