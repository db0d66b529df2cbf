//! Choosing where dark ends and light begins.
//!
//! Otsu's method takes the cut that leaves the two sides as far apart as can be, weighted by their sizes.
//! It is applied to the cells, so a line that scaling has made faint still stands out from the paper. It
//! would split mere noise just as eagerly, so the pixels themselves must first show some contrast.

use super::scale::{Tone, tone};

/// Pixels whose dark and light sides are closer than this are one flat colour.
const LEAST_CONTRAST: u8 = 12;

/// Cells with a tone below the result are dark.
pub(super) fn automatic(pixels: &[u8], cells: &[Tone]) -> Tone {
    otsu(pixels.iter().map(|&pixel| tone(pixel)))
        .filter(|split| split.contrast >= tone(LEAST_CONTRAST))
        .and_then(|_| otsu(cells.iter().copied()))
        .map_or(tone(128), |split| split.cut)
}

/// A brightness that parts `cells` as `cut` does, if any does: the middle of the gap that `cut` lies in.
pub(super) fn whole(cut: Tone, cells: &[Tone]) -> u8 {
    let dark = cells.iter().filter(|&&cell| cell < cut).max();
    let light = cells.iter().filter(|&&cell| cell >= cut).min();
    let brightness = |tone: Tone| tone.to_be_bytes()[0];
    match (dark, light) {
        (Some(&dark), Some(&light)) => brightness(dark).saturating_add(1).midpoint(brightness(light)),
        _ => brightness(cut),
    }
}

struct Split {
    cut: Tone,
    /// The distance between the means of the two sides.
    contrast: Tone,
}

/// `None` if all tones are equal.
fn otsu(tones: impl Iterator<Item = Tone>) -> Option<Split> {
    let mut histogram = vec![0_u64; 1 << Tone::BITS];
    tones.for_each(|tone| histogram[usize::from(tone)] += 1);
    let present = || (0_u64..).zip(&histogram).filter(|&(_, &count)| count > 0);
    let (all, all_sum) = present().fold((0, 0), |(n, sum), (tone, count)| (n + count, sum + tone * count));
    let (mut dark, mut dark_sum) = (0, 0);
    let splits = present().filter_map(|(tone, count)| {
        (dark, dark_sum) = (dark + count, dark_sum + tone * count);
        let contrast = (all_sum - dark_sum).checked_div(all - dark)? - dark_sum / dark;
        let spread = u128::from(dark * (all - dark)) * u128::from(contrast * contrast);
        Some((spread, Split { cut: tone as Tone + 1, contrast: contrast as Tone }))
    });
    splits.max_by_key(|&(spread, _)| spread).map(|(_, split)| split)
}
