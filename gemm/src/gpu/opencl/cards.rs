//! The devices of every platform.

use std::sync::OnceLock;

use cl3::device::{self, get_device_data};
use cl3::error_codes::CL_PLATFORM_NOT_FOUND_KHR;
use cl3::platform::{CL_PLATFORM_NAME, get_platform_data, get_platform_ids};
use static_gemm_core::{Hardware, Limits, Target, Type};

use super::{failed, number, text};
use crate::gpu::symbols::Handle;
use crate::{Api, DeviceId, Error};

/// What the driver says of an OpenCL device.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Properties {
    /// The name of its platform.
    pub platform: String,
    /// The most work-items in a group of one dimension.
    pub work_group: u64,
    /// The local memory of a group.
    pub local_bytes: u64,
    /// The size of the largest buffer.
    pub allocation_bytes: u64,
    /// Whether it has `cl_khr_fp64`, which f64 and c64 need.
    pub doubles: bool,
    /// Whether it computes with subnormal f32 values. If not, it takes them as zero.
    pub subnormals: bool,
    pub(crate) limits: Limits,
    pub(crate) hardware: Hardware<'static>,
}

impl Properties {
    pub(crate) fn check_type(&self, input: Type) -> Result<(), Error> {
        if matches!(input, Type::F64 | Type::C64) && !self.doubles {
            return Err(Error::Unsupported("f64 and c64 need the extension cl_khr_fp64, which the device lacks"));
        }
        Ok(())
    }
}

pub(super) struct Card {
    pub platform: Handle,
    pub device: Handle,
    /// A device that cannot be used keeps its number, and disables no other.
    properties: Result<Properties, Error>,
}

fn unavailable(reason: String) -> Error {
    Error::NoDriver { api: Api::OpenCl, reason: reason.into() }
}

/// In the order of the platforms, and then of their devices.
pub(super) fn all() -> Result<&'static [Card], Error> {
    static CARDS: OnceLock<Result<Vec<Card>, Error>> = OnceLock::new();
    CARDS.get_or_init(find).as_deref().map_err(Error::clone)
}

fn find() -> Result<Vec<Card>, Error> {
    if let Err(why) = cl3::load_library() {
        let cure = "install an OpenCL loader and your device's driver, or set OPENCL_DYLIB_PATH to the loader's path";
        return Err(unavailable(format!("its loader did not open ({why}); {cure}")));
    }
    let platforms = match get_platform_ids() {
        Err(CL_PLATFORM_NOT_FOUND_KHR) => {
            return Err(unavailable("its loader finds no platform; install your device's OpenCL driver".into()));
        }
        other => other.map_err(failed("clGetPlatformIDs"))?,
    };
    let (mut cards, mut failure) = (Vec::new(), None);
    for platform in platforms.into_iter().map(Handle) {
        match device::get_device_ids(platform.0, device::CL_DEVICE_TYPE_ALL) {
            Ok(devices) => cards.extend(devices.into_iter().map(Handle).map(|device| Card {
                platform,
                device,
                properties: ask(platform, device),
            })),
            Err(code) => failure = Some(failed("clGetDeviceIDs")(code)),
        }
    }
    failure.filter(|_| cards.is_empty()).map_or(Ok(cards), Err)
}

fn ask(platform: Handle, device: Handle) -> Result<Properties, Error> {
    let number = |key| number(get_device_data(device.0, key), "clGetDeviceInfo");
    let words = |key| text(get_device_data(device.0, key), "clGetDeviceInfo");
    let (name, version) = (words(device::CL_DEVICE_NAME)?, words(device::CL_DEVICE_VERSION)?);
    let extensions = words(device::CL_DEVICE_EXTENSIONS)?;
    let has = |extension| extensions.split_whitespace().any(|word| word == extension);
    let needs = [
        (!version.starts_with("OpenCL 1.0") && !version.starts_with("OpenCL 1.1"), "OpenCL 1.2 or later"),
        (number(device::CL_DEVICE_COMPILER_AVAILABLE)? != 0, "a compiler"),
        (number(device::CL_DEVICE_ENDIAN_LITTLE)? != 0, "little-endian memory"),
        (words(device::CL_DEVICE_PROFILE)? == "FULL_PROFILE" || has("cles_khr_int64"), "the extension cles_khr_int64"),
    ];
    if let Some((_, need)) = needs.iter().find(|(met, _)| !met) {
        return Err(unavailable(format!("the kernels need {need}, which {name} ({version}) lacks")));
    }
    // The second is an array, of which only the first dimension counts.
    let work_group = number(device::CL_DEVICE_MAX_WORK_GROUP_SIZE)?.min(number(device::CL_DEVICE_MAX_WORK_ITEM_SIZES)?);
    let local_bytes = number(device::CL_DEVICE_LOCAL_MEM_SIZE)?;
    let is_cpu = number(device::CL_DEVICE_TYPE)? & device::CL_DEVICE_TYPE_CPU != 0;
    Ok(Properties {
        platform: text(get_platform_data(platform.0, CL_PLATFORM_NAME), "clGetPlatformInfo")?,
        work_group,
        local_bytes,
        allocation_bytes: number(device::CL_DEVICE_MAX_MEM_ALLOC_SIZE)?.min(super::memory::MAX_BYTES),
        doubles: has("cl_khr_fp64"),
        subnormals: number(device::CL_DEVICE_SINGLE_FP_CONFIG)? & device::CL_FP_DENORM != 0,
        limits: Limits::new(work_group, local_bytes),
        hardware: Hardware {
            target: if is_cpu { Target::OpenClCpu } else { Target::OpenCl },
            compute_units: number(device::CL_DEVICE_MAX_COMPUTE_UNITS)? as u32,
            // OpenCL 2.0 deprecated the question.
            apu: number(device::CL_DEVICE_HOST_UNIFIED_MEMORY).is_ok_and(|unified| unified != 0),
            name: name.leak(),
        },
    })
}

pub(crate) fn properties(index: u16) -> Result<&'static Properties, Error> {
    let cards = all()?;
    let missing = || Error::NoDevice { device: DeviceId::OpenCl(index), count: cards.len() as u32 };
    cards.get(usize::from(index)).ok_or_else(missing)?.properties.as_ref().map_err(Error::clone)
}

/// The number of a device, or of the one that it is a part of.
pub(super) fn index_of(mut device: Handle) -> Result<u16, Error> {
    while device != Handle::NULL {
        if let Some(index) = all()?.iter().position(|card| card.device == device) {
            return Ok(index as u16);
        }
        device = Handle::at(number(get_device_data(device.0, device::CL_DEVICE_PARENT_DEVICE), "clGetDeviceInfo")?);
    }
    Err(Error::Unsupported("the queue's device is not one that the OpenCL loader lists"))
}
