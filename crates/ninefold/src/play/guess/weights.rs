//! Written by `bench/run fit`.

use super::terms::Term;

/// In the opening, the middle game and the ending: for the first pass, and for the second.
pub(super) fn weights(term: Term) -> [[f64; 3]; 2] {
    match term {
        Term::InFiftyFifty => [[0.5176, 0.6388, 0.4584], [0.3323, 0.6667, 0.4614]],
        Term::WallOfFiftyFifty => [[0.2508, 0.3555, 0.4208], [0.3040, 0.3954, 0.4574]],
        Term::OffFrontier => [[0.0041, -0.0082, -0.0104], [0.0024, -0.0084, -0.0093]],
        Term::MineNeighbours => [[0.0633, 0.0089, 0.0338], [0.0528, 0.0057, 0.0313]],
        Term::Uncertainty => [[-0.0394, -0.0735, -0.0243], [-0.0359, -0.0366, -0.0152]],
        Term::Onward => [[0.0331, 0.0131, 0.0051], [0.0197, 0.0106, 0.0055]],
        Term::FewSafe => [[-0.0653, -0.0650, -0.0543], [-0.0132, -0.0440, -0.0453]],
        Term::StuckLoss => [[-0.6572, -0.8633, -0.7951], [0.2559, 0.1355, 0.1313]],
        Term::OnwardLoss => [[-0.7266, -0.6355, -0.4921], [0.0308, -0.0500, -0.0607]],
        Term::SearchedStuck => [[0.0000, 0.0000, 0.0000], [-1.2114, -1.2267, -1.1672]],
        Term::SearchedOnward => [[0.0000, 0.0000, 0.0000], [-1.3207, -1.1180, -0.8050]],
    }
}
