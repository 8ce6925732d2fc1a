//! A loaded driver, and the cards that it finds.

use std::ffi::{CStr, c_char, c_int};
use std::sync::{Mutex, OnceLock};
use std::{mem, ptr};

use static_gemm_core::{Hardware, Target};

use super::library::SharedLibrary;
use super::symbols::{NO_DEVICE, Symbols};
use super::{Context, lock};
use crate::{Api, Error};

pub(crate) struct Driver {
    pub(super) api: Api,
    pub(super) symbols: Symbols,
    library: SharedLibrary,
    slots: Vec<Slot>,
}

/// What is known of one card. Each is asked only when it is wanted, so a broken one disables no other.
#[derive(Default)]
struct Slot {
    hardware: OnceLock<Hardware<'static>>,
    context: Mutex<Option<&'static Context>>,
}

impl Api {
    /// Of a driver that has loaded. A program without the back end folds this, and so drops the code behind it.
    #[inline(always)]
    pub(super) fn is_cuda(self) -> bool {
        cfg!(feature = "cuda") && self == Self::Cuda
    }
}

impl Driver {
    /// Loads the driver on first use. The outcome stands for the life of the process.
    pub fn get(api: Api) -> Result<&'static Self, Error> {
        static DRIVERS: [OnceLock<Result<Driver, Error>>; Api::ALL.len()] = [const { OnceLock::new() }; _];
        let load = || Self::load(api).map_err(|reason| Error::NoDriver { api, reason: reason.into() });
        DRIVERS[api as usize].get_or_init(load).as_ref().map_err(Error::clone)
    }

    fn load(api: Api) -> Result<Self, String> {
        let library = SharedLibrary::open(api)?;
        let mut driver = Self { api, symbols: Symbols::load(&library, api), library, slots: Vec::new() };
        let mut count = 0;
        // HIP starts itself, and with no card `hipInit` gives different codes in different versions.
        // SAFETY: the flags must be 0, and `count` is writable.
        let counted = unsafe {
            if api.is_cuda() { driver.init(0) } else { Ok(()) }.and_then(|()| driver.count_devices(&mut count))
        };
        match counted {
            Ok(()) => driver.slots.resize_with(count.clamp(0, u16::MAX.into()) as usize, Slot::default),
            Err(Error::Driver(error)) if error.code == NO_DEVICE => {}
            Err(Error::NoDriver { reason, .. }) => return Err(reason.into()),
            Err(error) => return Err(error.to_string()),
        }
        Ok(driver)
    }

    /// HIP's current device.
    pub fn current_index(&self) -> Result<u16, Error> {
        let mut index = 0;
        // SAFETY: it is writable.
        unsafe { self.current_device(&mut index) }.map(|()| index as u16)
    }

    pub fn device_count(&self) -> u16 {
        self.slots.len() as u16
    }

    pub fn card(&'static self, index: u16) -> Result<Card, Error> {
        let missing = Error::NoDevice { device: self.api.device(index), count: self.device_count().into() };
        Ok(Card { driver: self, index, slot: self.slots.get(usize::from(index)).ok_or(missing)? })
    }

    /// The error for a call that gave this status or, with none, that the library lacks.
    #[cold]
    pub(super) fn failure(&self, call: &'static str, status: Option<i32>) -> Error {
        let Some(code) = status else {
            let reason = format!("its library has no function {call}; update the driver");
            return Error::NoDriver { api: self.api, reason: reason.into() };
        };
        let lookups = match self.api {
            Api::Hip => ["hipGetErrorName", "hipGetErrorString"],
            _ => ["cuGetErrorName", "cuGetErrorString"],
        };
        let mut words: Vec<_> = lookups.iter().filter_map(|lookup| self.error_text(lookup, code)).collect();
        words.dedup();
        if let Some(function) = self.library.symbol("hipGetLastError").filter(|_| self.api == Api::Hip) {
            // HIP keeps the error for the thread, where another library's check of its own launch would find it.
            // SAFETY: this is the header's signature.
            unsafe { mem::transmute::<*const _, unsafe extern "system" fn() -> c_int>(function)() };
        }
        Error::driver(call, code, if words.is_empty() { "unknown to the driver".into() } else { words.join(": ") })
    }

    fn error_text(&self, lookup: &str, code: i32) -> Option<String> {
        type Returning = unsafe extern "system" fn(c_int) -> *const c_char;
        type Storing = unsafe extern "system" fn(c_int, *mut *const c_char) -> c_int;
        let (function, mut text) = (self.library.symbol(lookup)?, ptr::null());
        // SAFETY: these are the headers' signatures, and both give a static string or null.
        unsafe {
            match self.api {
                Api::Hip => text = mem::transmute::<*const _, Returning>(function)(code),
                _ => _ = mem::transmute::<*const _, Storing>(function)(code, &mut text),
            }
            (!text.is_null()).then(|| CStr::from_ptr(text).to_string_lossy().into_owned())
        }
    }
}

/// One of a driver's devices, open or not.
pub(crate) struct Card {
    pub(super) driver: &'static Driver,
    pub(super) index: u16,
    slot: &'static Slot,
}

impl Card {
    pub fn hardware(&self) -> Result<Hardware<'static>, Error> {
        #[cfg(feature = "opencl")]
        if self.driver.api == Api::OpenCl {
            return super::opencl::properties(self.index).map(|properties| properties.hardware);
        }
        if let Some(hardware) = self.slot.hardware.get() {
            return Ok(*hardware);
        }
        let (name, hardware) = if self.driver.api.is_cuda() { self.ask_cuda()? } else { self.ask_hip()? };
        Ok(*self.slot.hardware.get_or_init(|| Hardware { name: name.leak(), ..hardware }))
    }

    /// Opens the card, once. A failure is not remembered: memory may be free next time.
    pub fn open(&self) -> Result<&'static Context, Error> {
        let mut open = lock(&self.slot.context);
        match *open {
            Some(context) => Ok(context),
            None => Ok(open.insert(Context::open(self)?)),
        }
    }

    /// The `CUdevice`.
    pub(super) fn cuda_device(&self) -> Result<c_int, Error> {
        let mut device = 0;
        // SAFETY: `device` is writable.
        unsafe { self.driver.get_device(&mut device, self.index.into()) }.map(|()| device)
    }

    fn ask_cuda(&self) -> Result<(String, Hardware<'static>), Error> {
        const MULTIPROCESSOR_COUNT: c_int = 16;
        const INTEGRATED: c_int = 18;
        const CAPABILITY_MAJOR: c_int = 75;
        const CAPABILITY_MINOR: c_int = 76;
        let device = self.cuda_device()?;
        let attribute = |attribute| {
            let mut value = 0;
            // SAFETY: `value` is writable.
            unsafe { self.driver.device_attribute(&mut value, attribute, device) }.map(|()| value)
        };
        let mut name = [0u8; 256];
        // SAFETY: `name` has that many bytes.
        unsafe { self.driver.device_name(name.as_mut_ptr().cast(), name.len() as c_int, device) }?;
        let target = Target::Sm((attribute(CAPABILITY_MAJOR)? * 10 + attribute(CAPABILITY_MINOR)?) as u16);
        let (compute_units, apu) = (attribute(MULTIPROCESSOR_COUNT)? as u32, attribute(INTEGRATED)? != 0);
        Ok((text(&name), Hardware { target, compute_units, apu, name: "" }))
    }

    fn ask_hip(&self) -> Result<(String, Hardware<'static>), Error> {
        /// Room for any version's `hipDeviceProp_t`.
        #[repr(align(8))]
        struct Properties([u8; 4096]);
        let mut properties = Properties([0; _]);
        let (address, device) = (properties.0.as_mut_ptr().cast(), self.index.into());
        // ROCm 6 changed the struct, and kept the old one under the old name. These are the offsets of
        // `gcnArchName`, `multiProcessorCount` and `integrated`; `name` is first in both.
        // SAFETY: the struct fits.
        let [architecture, units, integrated] = unsafe {
            match self.driver.symbols.properties_r0600 {
                Some(_) => self.driver.properties_r0600(address, device).map(|()| [1160, 388, 396]),
                None => self.driver.properties(address, device).map(|()| [396, 336, 652]),
            }
        }?;
        let word = |at: usize| u32::from_ne_bytes(properties.0.as_chunks().0[at / 4]);
        let architecture = text(&properties.0[architecture..]);
        // Our objects suit any setting of the features that follow the name, as in `gfx90a:sramecc+:xnack-`.
        let Ok(target @ Target::Gfx(_)) = Target::parse(architecture.split(':').next().unwrap_or_default()) else {
            let reason = format!("it calls device {device}'s architecture `{architecture}`, which is not an AMD GPU's");
            return Err(Error::NoDriver { api: Api::Hip, reason: reason.into() });
        };
        Ok((text(&properties.0), Hardware { target, compute_units: word(units), apu: word(integrated) != 0, name: "" }))
    }
}

/// The string in a `char[256]`.
fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes[..256].split(|&byte| byte == 0).next().unwrap_or_default()).trim().to_owned()
}
