//! Naming and finding devices, without opening them.

use std::fmt;
use std::str::FromStr;

use static_gemm_core::Hardware;

use crate::gpu::Driver;
use crate::{Device, Error};

/// A kind of GPU driver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Api {
    /// AMD's HIP runtime.
    Hip,
    /// NVIDIA's CUDA driver.
    Cuda,
    /// Every OpenCL platform that the loader finds.
    OpenCl,
}

impl Api {
    /// Every kind.
    pub const ALL: &'static [Self] = &[Self::Hip, Self::Cuda, Self::OpenCl];

    /// The name of its Cargo feature, which also begins the names of its devices.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Hip => "hip",
            Self::Cuda => "cuda",
            Self::OpenCl => "opencl",
        }
    }

    /// Its devices, or why its driver cannot be used. This opens none of them.
    pub fn devices(self) -> Result<Vec<DeviceId>, Error> {
        Ok((0..Driver::get(self)?.device_count()).map(|index| self.device(index)).collect())
    }

    pub(crate) const fn device(self, index: u16) -> DeviceId {
        match self {
            Self::Hip => DeviceId::Hip(index),
            Self::Cuda => DeviceId::Cuda(index),
            Self::OpenCl => DeviceId::OpenCl(index),
        }
    }
}

impl fmt::Display for Api {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Hip => "HIP",
            Self::Cuda => "CUDA",
            Self::OpenCl => "OpenCL",
        })
    }
}

/// The name of a device: `cpu`, `hip:N`, `cuda:N` or `opencl:N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DeviceId {
    /// The host.
    Cpu,
    /// An AMD GPU, as HIP numbers them.
    Hip(u16),
    /// An NVIDIA GPU, as CUDA numbers them.
    Cuda(u16),
    /// An OpenCL device, counted through all the platforms in the loader's order.
    OpenCl(u16),
}

impl DeviceId {
    /// The AMD GPU that `hipSetDevice` has made this thread's current one.
    pub fn current_hip() -> Result<Self, Error> {
        Driver::get(Api::Hip)?.current_index().map(Self::Hip)
    }

    /// What the device is, without the cost of opening it.
    pub fn hardware(self) -> Result<Hardware<'static>, Error> {
        match self.gpu() {
            Some((api, index)) => Driver::get(api)?.card(index)?.hardware(),
            None => Ok(Device::cpu().hardware()),
        }
    }

    pub(crate) fn gpu(self) -> Option<(Api, u16)> {
        match self {
            Self::Cpu => None,
            Self::Hip(index) => Some((Api::Hip, index)),
            Self::Cuda(index) => Some((Api::Cuda, index)),
            Self::OpenCl(index) => Some((Api::OpenCl, index)),
        }
    }
}

impl fmt::Display for DeviceId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.gpu() {
            Some((api, index)) => f.pad(&format!("{}:{index}", api.name())),
            None => f.pad("cpu"),
        }
    }
}

impl FromStr for DeviceId {
    type Err = Error;

    /// `hip`, `cuda` and `opencl` alone mean the first such device.
    fn from_str(name: &str) -> Result<Self, Error> {
        if name.eq_ignore_ascii_case("cpu") {
            return Ok(Self::Cpu);
        }
        let (kind, index) = name.split_once(':').unwrap_or((name, "0"));
        match (Api::ALL.iter().find(|api| api.name().eq_ignore_ascii_case(kind)), index.parse()) {
            (Some(api), Ok(index)) => Ok(api.device(index)),
            _ => Err(Error::DeviceName { name: name.into() }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_survive_parsing() {
        for name in ["cpu", "hip:0", "cuda:12", "opencl:3"] {
            assert_eq!(name.parse::<DeviceId>().unwrap().to_string(), name);
        }
        assert_eq!("CUDA".parse(), Ok(DeviceId::Cuda(0)));
    }

    #[test]
    fn other_words_are_refused_with_the_forms_to_use() {
        for name in ["", "gpu", "cpu:0", "hip:", "hip:-1", "cuda:0:0", "cuda:99999999999"] {
            assert!(
                name.parse::<DeviceId>().unwrap_err().to_string().contains("write cpu, hip:N, cuda:N or opencl:N"),
                "{name}"
            );
        }
    }
}
