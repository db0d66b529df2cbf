//! From clean rows of cells to lines of numbers.

use fearless_simd::{Level as Isa, dispatch};

use super::sheet::Sheet;
use crate::Rules;
use crate::format::dialect::Style;
use crate::scan::{Alphabet, Digits, Window};
use crate::text::{Taken, take_clean_rows};

pub(super) struct Counter {
    isa: Isa,
    window: Window,
    cols: usize,
    /// A window is sized only when its first row has arrived.
    started: bool,
    style: Style,
    digits: Digits,
    pub(super) sheet: Sheet,
}

impl Counter {
    pub(super) fn new(isa: Isa, rules: Rules, style: Style) -> Self {
        let (window, sheet) = (Window::new(rules), Sheet::default());
        Self { isa, window, cols: 0, started: false, style, digits: style.digits(), sheet }
    }

    pub(super) fn style(&self) -> Style {
        self.style
    }

    #[inline]
    pub(super) fn show_mines_as(&mut self, symbol: u8) {
        if self.style.mine != symbol {
            self.style.mine = symbol;
            self.digits = self.style.digits();
        }
    }

    /// Prints whatever comes before field `number`, and starts it.
    pub(super) fn open(&mut self, number: u64, rows: u64, cols: usize) {
        self.style.open(number, rows, cols, |text| self.sheet.push(text));
        self.start(cols);
    }

    pub(super) fn start(&mut self, cols: usize) {
        (self.cols, self.started) = (cols, false);
    }

    /// Counts up to `limit` clean rows. The numbers of the last stay back until the next row is known.
    pub(super) fn feed(&mut self, text: &[u8], alphabet: Alphabet, limit: u64) -> Taken {
        if !std::mem::replace(&mut self.started, true) {
            self.window.start(self.cols);
        }
        let Self { window, digits, sheet, .. } = self;
        let (row_len, line_len) = (alphabet.row_len(self.cols), window.line_len(digits));
        dispatch!(self.isa, simd => take_clean_rows(text, row_len, limit, #[inline(always)] |row| {
            let clean = window.push_text(simd, row, alphabet);
            if clean {
                sheet.len += window.print(simd, digits, sheet.room(line_len));
            }
            clean
        }))
    }

    /// Prints the numbers that stayed back, and whatever follows a field.
    pub(super) fn close(&mut self) {
        let Self { window, digits, sheet, .. } = self;
        if self.started {
            dispatch!(self.isa, simd => for _ in 0..window.closing_rows() {
                window.push_cells(&[]);
                sheet.len += window.print(simd, digits, sheet.room(window.line_len(digits)));
            });
        }
        sheet.push(self.style.close());
    }
}
