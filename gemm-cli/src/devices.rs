//! `static-gemm devices`.

use std::process::ExitCode;

use anyhow::Result;
use static_gemm::opencl::{self, Properties};
use static_gemm::{Api, DeviceId, ENABLED_TARGETS, Library};

use crate::report::{Column, Report};

#[derive(clap::Args)]
pub struct Args {
    /// Print CSV
    #[arg(long)]
    csv: bool,
}

fn row(id: DeviceId) -> [String; 6] {
    let hardware = match id.hardware() {
        Ok(hardware) => hardware,
        Err(error) => return unusable(id, error),
    };
    let (target, supported) = (hardware.target, ENABLED_TARGETS.contains(&hardware.target));
    let note = if supported {
        let (count, feature) = (Library::builtin().kernels(target).count(), target.feature());
        format!("{count} kernels, with the Cargo feature `{feature}`{}", opencl_note(id).unwrap_or_default())
    } else {
        format!("no kernels are built in for {target}; supply yours with `include_library!`")
    };
    let supported = if supported { "yes" } else { "no" };
    [
        id.to_string(),
        target.to_string(),
        hardware.compute_units.to_string(),
        supported.into(),
        hardware.name.into(),
        note,
    ]
}

/// The platform, and what the device allows.
fn opencl_note(id: DeviceId) -> Option<String> {
    let Properties { platform, work_group, local_bytes, allocation_bytes, doubles, .. } =
        opencl::properties(id).ok()?;
    let (local, allocation, lacks) =
        (local_bytes >> 10, allocation_bytes >> 20, if *doubles { "" } else { ", no f64 or c64 (cl_khr_fp64)" });
    Some(format!(
        "; {platform}: work-groups of {work_group}, {local} KiB of local memory, buffers of {allocation} MiB{lacks}"
    ))
}

fn unusable(name: impl ToString, why: impl ToString) -> [String; 6] {
    [name.to_string(), String::new(), String::new(), "no".into(), String::new(), why.to_string()]
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut rows = vec![row(DeviceId::Cpu)];
    for api in Api::ALL {
        match api.devices() {
            Ok(ids) if ids.is_empty() => rows.push(unusable(api.name(), "the driver is installed and finds no device")),
            Ok(ids) => rows.extend(ids.into_iter().map(row)),
            Err(error) => rows.push(unusable(api.name(), error)),
        }
    }
    let width = |at: usize| rows.iter().map(|row| row[at].len()).max().unwrap_or(0);
    let names = ["device", "target", "units", "supported", "name", "note"];
    let columns = names.iter().enumerate().map(|(at, name)| Column::text(name, width(at)));
    let mut report = Report::new(columns.collect(), args.csv)?;
    rows.iter().try_for_each(|row| report.row(row))?;
    Ok(ExitCode::SUCCESS)
}
