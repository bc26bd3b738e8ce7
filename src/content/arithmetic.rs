//! `Add` and `Mul`, with the results that a designer works out on paper.

use serde_json::Value;

use super::MAX_INTEGER;

/// `None` if the result is past 2^53.
pub(super) fn add(value: &Value, amount: f64) -> Option<Value> {
    let sum = value.as_f64()? + amount;
    match value.as_i64().filter(|_| amount.fract() == 0.0) {
        // The sum of two doubles would round 2^53 + 1 back into range.
        Some(whole) => {
            whole.checked_add(amount as i64).filter(|sum| sum.unsigned_abs() <= MAX_INTEGER as u64).map(Value::from)
        }
        None => {
            let places = decimal_places(value.as_f64()?).max(decimal_places(amount));
            like(value, format!("{sum:.places$}").parse().unwrap_or(sum))
        }
    }
}

/// Rounds half away from zero if the field is an integer. `None` if the result is past 2^53.
pub(super) fn multiply(value: &Value, factor: f64, is_integer: bool) -> Option<Value> {
    let product = decimal(value.as_f64()? * factor);
    like(value, if is_integer { product.round() } else { product })
}

fn decimal_places(number: f64) -> usize {
    number.to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len())
}

/// Drops the error of binary fractions, by which 45 × 0.7 is 31.499999999999996.
fn decimal(number: f64) -> f64 {
    if number.fract() == 0.0 { number } else { format!("{number:.14e}").parse().unwrap_or(number) }
}

/// Keeps an integer an integer while it is whole.
fn like(original: &Value, result: f64) -> Option<Value> {
    let is_whole = original.is_i64() && result.fract() == 0.0;
    // Adding zero turns -0 into 0.
    (result.abs() <= MAX_INTEGER as f64).then(|| if is_whole { (result as i64).into() } else { (result + 0.0).into() })
}
