//! Colours as artwork has them: what lies on white paper, and whether anything lies there at all.

/// Red, green and blue over white, and then the opacity. So a white subject still differs from a clear background.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Colour(pub(super) [u8; 4]);

/// Colours that are further apart than this have an edge between them.
pub(super) const EDGE: u32 = 32;

impl Colour {
    pub(super) const CLEAR: Self = Self([255, 255, 255, 0]);

    pub(super) fn grey(value: u8) -> Self {
        Self([value, value, value, 255])
    }

    /// From a pixel that is not premultiplied.
    pub(super) fn over_white([red, green, blue, alpha]: [u8; 4]) -> Self {
        let over = |value: u8| 255 - ((u32::from(255 - value) * u32::from(alpha) + 127) / 255) as u8;
        Self([over(red), over(green), over(blue), alpha])
    }

    pub(super) fn brightness(self) -> u8 {
        let [red, green, blue, _] = self.0.map(u32::from);
        ((299 * red + 587 * green + 114 * blue + 500) / 1000) as u8
    }

    pub(super) fn is_clear(self) -> bool {
        self.0[3] < 128
    }

    /// As brightness, except that what is clear is lighter than white.
    pub(super) fn lightness(self) -> u32 {
        u32::from(self.brightness()) + u32::from(255 - self.0[3])
    }

    /// In steps of brightness, with hue and opacity at about half that weight.
    pub(super) fn distance(self, other: Self) -> u32 {
        let [red, green, blue, alpha] =
            std::array::from_fn(|at| i32::from(self.0[at]) - i32::from(other.0[at]));
        let luma = (77 * red + 150 * green + 29 * blue) / 256;
        let squared = luma.pow(2) + 3 * ((red - luma).pow(2) + (blue - luma).pow(2)) / 10;
        squared.unsigned_abs().isqrt().max(alpha.unsigned_abs() / 2)
    }
}
