//! The equilibrium of a zero-sum game, by the simplex method.

use itertools::Itertools;

/// Smaller coefficients are rounding errors.
const TOLERANCE: f64 = 1e-9;

/// The mixture of rows with the best worst case, where `table[row][column]` is the row's win rate.
/// Equal rows get equal shares.
///
/// ```
/// use stratagem::stats::nash_mixture;
///
/// let pennies = nash_mixture(&[vec![1.0, 0.0], vec![0.0, 0.5]]);
/// assert!((pennies[0] - 1.0 / 3.0).abs() < 1e-6);
/// ```
pub fn nash_mixture(table: &[Vec<f64>]) -> Vec<f64> {
    let weights = Tableau::of(table).maximise();
    let total: f64 = weights.iter().sum();
    let share = |row: &Vec<f64>| {
        let equals = table.iter().positions(|other| other == row).collect_vec();
        equals.iter().map(|at| weights[*at]).sum::<f64>() / total / equals.len() as f64
    };
    table.iter().map(share).collect()
}

/// Maximises the sum of the rows' weights, while their weighted losses against each column, shifted
/// to be positive, stay within 1.
struct Tableau {
    /// A line for each constraint, and then the objective. Each ends in its bound.
    lines: Vec<Vec<f64>>,
    /// The row whose weight each line, and each place in a line, stands for; `None` for a slack.
    basic: Vec<Option<usize>>,
    free: Vec<Option<usize>>,
}

impl Tableau {
    fn of(table: &[Vec<f64>]) -> Self {
        let columns = table.first().map_or(0, Vec::len);
        // Bounds that differ a little keep ties from making the method cycle.
        let bound = |column: usize| 1.0 + TOLERANCE * (column as f64 + 1.0).sqrt().fract();
        let constraint =
            |column| table.iter().map(|row| 2.0 - row[column]).chain([bound(column)]).collect();
        let objective = table.iter().map(|_| -1.0).chain([0.0]).collect();
        Self {
            lines: (0..columns).map(constraint).chain([objective]).collect(),
            basic: vec![None; columns],
            free: (0..table.len()).map(Some).collect(),
        }
    }

    fn maximise(mut self) -> Vec<f64> {
        while let Some((line, place)) = self.next_pivot() {
            self.pivot(line, place);
        }
        let mut weights = vec![0.0; self.free.len()];
        for (line, row) in self.lines.iter().zip(&self.basic) {
            row.inspect(|row| weights[*row] = line[self.free.len()].max(0.0));
        }
        weights
    }

    fn next_pivot(&self) -> Option<(usize, usize)> {
        let ((objective, constraints), bound) = (self.lines.split_last()?, self.free.len());
        let place = objective[..bound].iter().copied().position_min_by(f64::total_cmp)?;
        let limiting = constraints.iter().enumerate().filter(|(_, line)| line[place] > TOLERANCE);
        let limits = limiting.map(|(at, line)| (at, line[bound] / line[place]));
        let (line, _) = limits.min_by(|a, b| a.1.total_cmp(&b.1))?;
        (objective[place] < -TOLERANCE).then_some((line, place))
    }

    fn pivot(&mut self, line: usize, place: usize) {
        let mut chosen = std::mem::take(&mut self.lines[line]);
        let pivot = std::mem::replace(&mut chosen[place], 1.0);
        chosen.iter_mut().for_each(|value| *value /= pivot);
        for other in self.lines.iter_mut().filter(|other| !other.is_empty()) {
            let factor = std::mem::take(&mut other[place]);
            other.iter_mut().zip(&chosen).for_each(|(value, by)| *value -= factor * by);
        }
        self.lines[line] = chosen;
        std::mem::swap(&mut self.basic[line], &mut self.free[place]);
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn nobody_beats_the_mixture_of_a_round_robin() {
        let mut random = crate::seed::stream(0, &[]);
        for players in (1..40).chain([150]) {
            let mut table = vec![vec![0.5; players]; players];
            for (a, b) in (0..players).flat_map(|a| (0..a).map(move |b| (a, b))) {
                // Few values, and so many ties.
                table[a][b] = f64::from(random.random_range(0..=2)) / 2.0;
                table[b][a] = 1.0 - table[a][b];
            }
            let mixture = nash_mixture(&table);
            assert!((mixture.iter().sum::<f64>() - 1.0).abs() < 1e-9);
            for row in &table {
                let against: f64 = row.iter().zip(&mixture).map(|(rate, share)| rate * share).sum();
                assert!(against < 0.5 + 1e-6, "{against} among {players}");
            }
        }
    }
}
