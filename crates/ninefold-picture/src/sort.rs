//! Sorting and ranking by numbers. All callers share one copy of each algorithm, since every copy is slow to compile.

/// The items by rising key. Those with equal keys keep their order.
pub(crate) fn sorted<T, K: Into<f64>>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<T> {
    let mut items = Vec::from_iter(items.into_iter().map(Some));
    let mut keys = Vec::from_iter(items.iter().flatten().map(|item| key(item).into()).zip(0..));
    sort_keys(&mut keys);
    keys.iter().filter_map(|&(_, index)| items[index].take()).collect()
}

fn sort_keys(keys: &mut [(f64, usize)]) {
    keys.sort_by(|a, b| a.0.total_cmp(&b.0));
}

/// The value that this share of the others lie below, or 0 if there are none.
pub(crate) fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> f32 {
    select(Vec::from_iter(values), share)
}

fn select(mut values: Vec<f32>, share: f32) -> f32 {
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    let rank = last.min((share * values.len() as f32) as usize);
    *values.select_nth_unstable_by(rank, f32::total_cmp).1
}
