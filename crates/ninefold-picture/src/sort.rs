//! Sorting and ranking by numbers. All callers share one copy of each algorithm, since every copy is slow to compile.

/// The items by rising key. Those with equal keys keep their order.
pub(crate) fn sorted<T, K: Into<f64>>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    for (place, other) in swaps(items.len(), &|at| key(&items[at]).into()).into_iter().enumerate() {
        items.swap(place, other);
    }
    items
}

/// For each place in turn, the one to swap it with.
fn swaps(len: usize, key: &dyn Fn(usize) -> f64) -> Vec<usize> {
    let mut keys = Vec::from_iter((0..len).map(|at| (key(at), at)));
    keys.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut swaps = Vec::with_capacity(len);
    for (_, mut at) in keys {
        // An item that stood in an earlier place has been swapped away from there.
        while let Some(&moved) = swaps.get(at) {
            at = moved;
        }
        swaps.push(at);
    }
    swaps
}

/// The value that this share of the others lie below, or 0 if there are none.
pub(crate) fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> f32 {
    // Collecting would compile several functions more for each caller.
    let mut all = Vec::with_capacity(64);
    values.into_iter().for_each(|value| all.push(value));
    select(all, share)
}

fn select(mut values: Vec<f32>, share: f32) -> f32 {
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    let rank = last.min((share * values.len() as f32) as usize);
    *values.select_nth_unstable_by(rank, f32::total_cmp).1
}
