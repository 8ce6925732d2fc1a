//! The indexed tables against Tensile's rules written as plain scans, on random tables with many ties and refusals.

use fastrand::Rng;
use static_gemm_core::Problem;
use static_gemm_core::table::Options;

use crate::support::{Tensile, card, compile, f32_nn};

#[derive(Clone, Copy, Debug)]
struct Row {
    key: [u64; 4],
    speed: f64,
    /// The file and the position.
    solution: (usize, usize),
    /// What m and k must be multiples of, and what n must be below.
    needs: [u64; 3],
}

impl Row {
    fn passes(&self, query: &Problem) -> bool {
        query.m.is_multiple_of(self.needs[0]) && query.k.is_multiple_of(self.needs[1]) && query.n < self.needs[2]
    }
}

fn euclidean(rows: &[Row], query: &Problem) -> Option<Row> {
    let key = [query.m, query.n, 0, query.k];
    let distance = |row: &Row| (0..4).map(|at| (row.key[at] as f64 - key[at] as f64).powi(2)).sum::<f64>();
    let least = rows.iter().filter(|row| row.passes(query)).map(distance).min_by(f64::total_cmp)?;
    let (below, above) = rows.split_at(rows.partition_point(|row| row.key < key));
    let kept = above.iter().chain(below.iter().rev()).filter(|row| row.passes(query) && distance(row) == least);
    let takes_lead = |lead: &Row, row: &Row| row.speed > lead.speed && (row.key[1], row.key[3]) != (query.n, query.k);
    kept.copied().reduce(|lead, row| if takes_lead(&lead, &row) { row } else { lead })
}

fn equality(rows: &[Row], query: &Problem) -> Option<Row> {
    rows.iter().copied().find(|row| row.key == [query.m, query.n, query.batch, query.k]).filter(|row| row.passes(query))
}

fn grid(rows: &[Row], query: &Problem) -> Option<Row> {
    let (m, n) = if query.m > query.n { (query.m * query.batch, query.n) } else { (query.m, query.n * query.batch) };
    let score = |row: &Row| {
        let ([big_m, big_n, batch, big_k], [m, n, k]) =
            (row.key.map(|size| size as f64), [m, n, query.k].map(|size| size as f64));
        let [sm, sn] =
            [(m, big_m), (n, big_n)].map(|(size, cell)| if size <= 32768.0 { (size / cell).ceil() } else { 1.0 });
        let base = match m.max(n) <= 32768.0 {
            true => 100.0 * sm * sn / (m * n / (sm * big_m * sn * big_n)).powi(2),
            false => 10000.0 * sm * sn * ((m - big_m).powi(2) + (n - big_n).powi(2)).sqrt(),
        };
        (base.round() + (big_k - k).abs() / (big_k + 8.0 * k)) + (batch - 1.0).abs() / (batch + 8.0)
    };
    let (mut at, mut start) = (0, 0);
    while at < rows.len() {
        let first = (at..).find(|&at| rows[at].key[0] >= m.min(rows.last().unwrap().key[0]))?;
        let largest_n = rows.iter().filter(|row| row.key[0] == rows[first].key[0]).map(|row| row.key[1]).max()?;
        start = (first..).find(|&at| rows[at].key[1] >= n.min(largest_n))?;
        at = start + rows[start..].iter().take_while(|row| row.key[..2] == rows[start].key[..2]).count();
        if let Some(best) =
            rows[start..at].iter().filter(|row| row.passes(query)).min_by(|a, b| score(a).total_cmp(&score(b)))
        {
            return Some(*best);
        }
    }
    rows[..start].iter().rev().copied().find(|row| row.passes(query))
}

fn compare(random: &mut Rng, kind: &'static str, scan: fn(&[Row], &Problem) -> Option<Row>) -> usize {
    // Few distinct values make ties. The largest steps are past what an `f32` holds exactly.
    let (step, values) =
        (*random.choice(&[1, 16, 4096, (1 << 24) + 1]).unwrap(), *random.choice(&[3, 12, 100]).unwrap());
    let size = |random: &mut Rng| random.u64(1..=values) * step;
    let (mut rows, mut files) = (Vec::new(), Vec::new());
    for file in 0..random.usize(1..4) {
        let needs = |random: &mut Rng| {
            [random.u64(1..4), 1 << random.u32(..3), if random.bool() { 1 << 40 } else { size(random) + 1 }]
        };
        let needs: Vec<_> = (0..*random.choice(&[1, 5, 90]).unwrap()).map(|_| needs(random)).collect();
        let mut own = Vec::new();
        for _ in 0..*random.choice(&[0, 1, 9, 40, 400]).unwrap() {
            let (key, at) = ([size(random), size(random), random.u64(1..3), size(random)], random.usize(..needs.len()));
            let speed = f64::from(random.u8(..3));
            own.push((key.map(|size| size as u32), at, speed));
            let key = if kind == "Euclidean" { [key[0], key[1], 0, key[3]] } else { key };
            rows.push(Row {
                key,
                speed: if kind == "GridBased" { 0.0 } else { speed },
                solution: (file, at),
                needs: needs[at],
            });
        }
        let keys = |[m, k, n]: &[u64; 3]| {
            let sizes = format!(
                "AssertFree0ElementMultiple: {m}, AssertSummationElementMultiple: {k}, AssertSizeLessThan: {{1: {}}}",
                if *n == 1 << 40 { -1 } else { *n as i64 }
            );
            sizes + ", BufferLoad: false, BufferStore: false"
        };
        let empty = if kind == "Euclidean" { Tensile::classic(&[], &own) } else { Tensile::lite(kind, &[], &own) };
        files.push((format!("{file}.yaml"), Tensile { solutions: needs.iter().map(keys).collect(), ..empty }.text()));
    }
    rows.sort_by(|a, b| a.key.cmp(&b.key).then(b.speed.total_cmp(&a.speed)));
    let compiled = compile(&files).unwrap();
    let (logic, hardware, mut answered) = (compiled.logic(), card("gfx90a", 1), 0);
    for _ in 0..60 {
        let listed = random.choice(&rows).map_or([1; 4], |row| row.key);
        let [m, n, k] = [0, 1, 3].map(|at| match random.u8(..12) {
            0 => size(random),
            1 => listed[at] + step / 2,
            2 => random.u64(1..=values * step * 3),
            _ => listed[at],
        });
        let query = Problem { batch: random.u64(1..3), ..f32_nn([m, n, k]) };
        let found = logic.select(&hardware, &query);
        let ours = found.map(|found| (logic.solution(found.id).file.to_owned(), found.position as usize));
        let theirs = scan(&rows, &query).map(|row| (format!("{}.yaml", row.solution.0), row.solution.1));
        assert_eq!(ours, theirs, "{kind} {m}x{n}x{k}, batch {}", query.batch);
        assert_eq!(logic.explain(&hardware, &query, &Options::of(&query), &mut |_| {}), found);
        answered += usize::from(found.is_some());
    }
    answered
}

fn agrees(kind: &'static str, scan: fn(&[Row], &Problem) -> Option<Row>) {
    let answered: usize = (0..80).map(|seed| compare(&mut Rng::with_seed(seed), kind, scan)).sum();
    assert!((200..80 * 60).contains(&answered), "{answered} answers leave either answers or refusals untested");
}

#[test]
fn euclidean_tables_agree_with_a_scan() {
    agrees("Euclidean", euclidean);
}

#[test]
fn equality_tables_agree_with_a_scan() {
    agrees("Equality", equality);
}

#[test]
fn grid_tables_agree_with_a_scan() {
    agrees("GridBased", grid);
}
