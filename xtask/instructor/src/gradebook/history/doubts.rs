//! What the instructor typed for an earlier run, and may not mean for this one.

use super::record::{Sum, Tested};

/// A correction may make up for a faulty test, and would count twice once that is mended.
pub fn moved_decision(sum: &Sum) -> Option<String> {
    let decision = match sum.decision.r#override {
        Some(mark) => format!("override of {mark}"),
        None => format!("correction of {:+}", sum.decision.correction.value()),
    };
    let shown = |tested: Option<Tested>| match tested {
        Some(Tested { mark, bonus_points }) if bonus_points.value() > 0.0 => {
            format!("{mark}, with {bonus_points} bonus points")
        }
        Some(Tested { mark, .. }) => mark.to_string(),
        None => "nothing".into(),
    };
    (sum.has_a_decision() && sum.decided_on != sum.tested).then(|| {
        format!(
            "The {decision} for {} was made when the tests gave {}. They now give {}. If it still holds, change the row's comment to say so.",
            sum.name,
            shown(sum.decided_on),
            shown(sum.tested)
        )
    })
}

/// An oral of 4 is another mark once it is out of 20. The cells of `sum` that are as they were in
/// `last` learn what they were typed out of.
pub fn rescaled_cells(sum: &mut Sum, last: &Sum) -> Vec<String> {
    let is_confirmed = sum.decision.comment != last.decision.comment;
    let mut doubts = Vec::new();
    for (name, cell) in sum.typed.iter_mut().filter(|_| !is_confirmed) {
        if let Some(&then) = last.typed.get(name)
            && then.value == cell.value
            && then.out_of != cell.out_of
        {
            doubts.push(format!(
                "In adjustments.csv, the `{name}` of {} is {}. It was typed out of {}, and now counts out of {}. Correct it, or change the row's comment to say that it holds.",
                sum.name, cell.value, then.out_of, cell.out_of
            ));
            *cell = then;
        }
    }
    doubts
}

/// An oral or a correction that went with some work is no mark for a student who now has none.
pub fn lost_submission(sum: &Sum, earlier: Option<&String>) -> Option<String> {
    let is_open = sum.submission.is_none() && sum.decision.r#override.is_none();
    let (id, total) = earlier.zip(sum.total).filter(|_| is_open)?;
    Some(format!(
        "{} no longer counts for {id}, and has {total} from what you entered alone. To confirm a mark, give it as an `override`.",
        sum.name
    ))
}
