//! Merges Tensile's files into tables, in the order that Tensile tries them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use static_gemm_core::table::layout::{
    self, Branch, Child, Conditions, Fork, Row, Signature, Solution, Span, Table, Test,
};
use static_gemm_core::table::{Compared, DataType, Metric, Search};
use static_gemm_core::{Target, Type};

use super::writer::{Writer, append};
use super::{Compiled, SolutionOf, boxes};
use crate::tensile::{Epilogue, Region, SizeRow};
use crate::{Dialect, TensileFile};

/// Files with equal keys make one table, and tables are tried in the order of their keys.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Key<'a> {
    group: u64,
    apu: Reverse<Option<bool>>,
    compute_units: Reverse<Option<u32>>,
    metric: Reverse<Metric>,
    alt: Reverse<[bool; 2]>,
    dialect: Dialect,
    /// The mask, and the bits under it.
    signature: [Signature; 2],
    epilogue: &'a Epilogue,
    search: Search,
}

/// A file, its number in `files`, and the number of its first solution.
type Member<'a> = (&'a TensileFile, u32, u32);

pub fn add(files: &[TensileFile], only: Option<Target>, writer: &mut Writer, compiled: &mut Compiled) {
    let mut tables = BTreeMap::<Key, Vec<Member>>::new();
    let (mut conditions, mut tests) = (Vec::new(), BTreeMap::<&[Test], Span>::new());
    for (at, file) in files.iter().enumerate() {
        let named = file.targets.iter().filter(|&&target| only.is_none_or(|only| only == target));
        let fallback = file.is_fallback() && matches!(only, None | Some(Target::Gfx(_)));
        let targets: Vec<_> = named.copied().map(Some).chain(fallback.then_some(None)).collect();
        if targets.is_empty() {
            continue;
        }
        let (number, first) = (writer.file(&file.name), conditions.len() as u32);
        for (position, solution) in file.solutions.iter().enumerate() {
            let store = || append(&mut writer.sections.tests, solution.tests.iter().map(Test::to_bytes));
            let needs =
                Conditions { tests: *tests.entry(&solution.tests).or_insert_with(store), ..solution.conditions };
            let ([tile_m, tile_n, tile_k], split_k) = (solution.tile, solution.split_k);
            let record = Solution {
                conditions: needs,
                file: number,
                position: position as u32,
                split_k,
                tile_m,
                tile_n,
                tile_k,
            };
            append(&mut writer.sections.solutions, [record.to_bytes()]);
            // Tests may read the tile, so they join a class only with it.
            conditions.push((needs, if solution.tests.is_empty() { [0; 2] } else { [tile_m, tile_n] }));
            compiled.solutions.push(SolutionOf::Tensile { file: at, position });
        }
        for target in targets {
            tables.entry(key(file, target)).or_default().push((file, number, first));
        }
    }
    for (key, members) in tables {
        let solutions = members.iter().flat_map(|(file, ..)| &file.solutions);
        let table = Table {
            group: key.group,
            search: key.search as u8,
            mask: key.signature[0],
            signature: key.signature[1],
            forbids: solutions.fold(u16::MAX, |all, solution| all & solution.conditions.forbids),
            apu: key.apu.0.map_or(0, |apu| 1 + u8::from(apu)),
            compute_units: key.compute_units.0.unwrap_or(0),
            file: members[0].1,
            files: members.len() as u32,
            ..match key.search {
                Search::DecisionTree => trees(&members, writer),
                search => sizes(search, &members, &conditions, writer),
            }
        };
        writer.tables.push(table);
    }
}

fn key(file: &TensileFile, target: Option<Target>) -> Key<'_> {
    let (problem, lite) = (&file.problem_type, file.dialect == Dialect::Lite);
    let options = problem.options;
    let signature = Signature::of_table(Type::F32, problem.ops, problem.batching, &options);
    let mask = Signature::mask(Compared {
        element: false,
        precision: false,
        arithmetic: true,
        conjugation: matches!(options.a, DataType::C32 | DataType::C64),
        input_and_batching: lite,
        stochastic: !lite,
        metric: options.metric != Metric::DeviceEfficiency,
        alt: options.alt,
        alt_round: options.alt_round,
    });
    Key {
        group: signature.group(target),
        apu: Reverse(file.apu),
        compute_units: Reverse(file.compute_units),
        metric: Reverse(options.metric),
        alt: Reverse([options.alt, options.alt_round]),
        dialect: file.dialect,
        signature: [mask, signature.under(&mask)],
        epilogue: &problem.epilogue,
        search: file.search,
    }
}

fn sizes(search: Search, members: &[Member], conditions: &[(Conditions, [u16; 2])], writer: &mut Writer) -> Table {
    let mut rows = Vec::new();
    for &(file, _, first) in members {
        rows.extend(file.rows.iter().map(|&SizeRow { size: [m, n, batch, k], solution, speed }| SizeRow {
            size: [m, n, if search == Search::Euclidean { 0 } else { batch }, k],
            solution: first + solution,
            speed: if search == Search::GridBased { 0.0 } else { speed },
        }));
    }
    // Both sorts are stable, so rows equal in size and speed stay in the order of the files.
    rows.sort_by(|a, b| b.speed.total_cmp(&a.speed));
    let classes = classes(&rows, conditions);
    let runs: Vec<_> = rows.chunk_by(|a, b| a.speed == b.speed).collect();
    let ranked = runs.iter().rev().zip(0..).flat_map(|(run, speed)| run.iter().map(move |row| (row, speed)));
    let ranked = ranked.map(|(&SizeRow { size: [m, n, batch, k], solution, .. }, speed)| Row {
        m,
        n,
        batch,
        k,
        solution,
        detail: Row::detail(
            speed,
            conditions[solution as usize].0.is_settled([m as u64, n as u64, k as u64]),
            classes[&solution],
        ),
    });
    let mut rows: Vec<_> = ranked.collect();
    rows.sort_by_cached_key(|row| (row.size().iter().fold(0, |key, &size| key << 32 | u128::from(size)), !row.speed()));
    let classes = rows.iter().fold(0, |classes, row| classes | 1 << row.class());
    if search != Search::Euclidean {
        return Table { classes, ..writer.rows(&rows) };
    }
    let sections = &mut writer.sections;
    let tree = boxes::build(
        &rows,
        (sections.rows.len() / Row::BYTES) as u32,
        (sections.branches.len() / Branch::BYTES) as u32,
    );
    append(&mut sections.children, tree.children.iter().map(Child::to_bytes));
    Table {
        classes,
        index: append(&mut sections.branches, tree.branches.iter().map(Branch::to_bytes)),
        ..writer.rows(&tree.rows)
    }
}

/// The class of each solution that has rows. The conditions with the most rows get classes of their own.
fn classes<C: Ord>(rows: &[SizeRow], conditions: &[C]) -> BTreeMap<u32, u32> {
    let mut uses = BTreeMap::<u32, usize>::new();
    rows.iter().for_each(|row| *uses.entry(row.solution).or_default() += 1);
    let mut alike = BTreeMap::<&C, Vec<u32>>::new();
    uses.keys().for_each(|&solution| alike.entry(&conditions[solution as usize]).or_default().push(solution));
    let mut alike: Vec<_> = alike.into_values().collect();
    alike.sort_by_cached_key(|solutions| Reverse(solutions.iter().map(|solution| uses[solution]).sum::<usize>()));
    let classes = alike
        .into_iter()
        .zip(0..)
        .flat_map(|(all, class)| all.into_iter().map(move |one| (one, Row::MIXED.min(class))));
    classes.collect()
}

fn trees(members: &[Member], writer: &mut Writer) -> Table {
    let regions = members.iter().flat_map(|&(file, _, first)| file.regions.iter().map(move |region| (region, first)));
    let regions: Vec<_> = regions.map(|(found, first)| region(found, first, writer).to_bytes()).collect();
    Table { index: append(&mut writer.sections.regions, regions), ..Table::default() }
}

fn region(region: &Region, first_solution: u32, writer: &mut Writer) -> layout::Region {
    let features = append(&mut writer.sections.features, region.features.iter().map(|feature| feature.to_bytes()));
    let mut words = Vec::new();
    for (solution, forks) in &region.trees {
        let root = (writer.sections.forks.len() / Fork::BYTES) as u32;
        let next = |next| if next < Fork::YES { root + next } else { next };
        let placed = forks.iter().map(|&Fork { feature, threshold, at_most, above }| {
            Fork { feature: features.start + feature, threshold, at_most: next(at_most), above: next(above) }.to_bytes()
        });
        append(&mut writer.sections.forks, placed);
        words.extend([first_solution + solution, root]);
    }
    layout::Region {
        tests: append(&mut writer.sections.tests, region.tests.iter().map(Test::to_bytes)),
        trees: writer.words(words),
        fallback: region.fallback.map_or(Fork::NO, |solution| first_solution + solution),
    }
}
