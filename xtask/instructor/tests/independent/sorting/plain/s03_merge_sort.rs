pub fn merge<T: Ord>(left: Vec<T>, right: Vec<T>) -> Vec<T> {
    let mut left = left;
    let mut right = right;
    let mut result = Vec::new();
    left.reverse();
    right.reverse();
    while !left.is_empty() && !right.is_empty() {
        if left[left.len() - 1] <= right[right.len() - 1] {
            result.push(left.pop().unwrap());
        } else {
            result.push(right.pop().unwrap());
        }
    }
    while let Some(x) = left.pop() {
        result.push(x);
    }
    while let Some(x) = right.pop() {
        result.push(x);
    }
    result
}
pub fn merge_sort<T: Ord>(items: Vec<T>) -> Vec<T> {
    let mut items = items;
    if items.len() < 2 {
        return items;
    }
    let middle = items.len() / 2;
    let right = items.split_off(middle);
    let left = merge_sort(items);
    let right = merge_sort(right);
    merge(left, right)
}
