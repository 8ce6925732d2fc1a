//! Finding a driver's shared library.

use std::ffi::c_void;

use crate::Api;

/// A shared library that stays loaded: drivers start threads and cannot be unloaded.
pub(super) struct SharedLibrary {
    #[cfg(feature = "gpu")]
    library: Option<std::mem::ManuallyDrop<libloading::Library>>,
}

impl SharedLibrary {
    /// Opens the driver, or says why not.
    pub fn open(api: Api) -> Result<Self, String> {
        let (enabled, example) = match api {
            Api::Hip => (cfg!(feature = "hip"), "gfx1030"),
            Api::Cuda => (cfg!(feature = "cuda"), "sm90"),
            Api::OpenCl => (cfg!(feature = "opencl"), "opencl"),
        };
        if !enabled {
            return Err(format!(
                "this program was built without it; enable your GPU's Cargo feature, such as `{example}`"
            ));
        }
        // A static glibc can load a driver, but crashes when the driver starts a thread. Windows' C runtime can.
        if cfg!(all(target_feature = "crt-static", not(windows))) {
            return Err("a statically linked program cannot load a driver; build without `crt-static`".into());
        }
        if cfg!(not(target_pointer_width = "64")) {
            return Err("its kernels need a 64-bit program".into());
        }
        Self::load(api)
    }
}

#[cfg(feature = "gpu")]
impl SharedLibrary {
    fn load(api: Api) -> Result<Self, String> {
        // On Windows the search below finds the library that is already loaded.
        #[cfg(feature = "hip-link")]
        if api == Api::Hip {
            // A linker drops a library that nothing refers to. Calls still go through our own table, since
            // hip-sys lacks newer functions and its error type cannot hold newer codes.
            std::hint::black_box(hip_sys::hiprt::hipGetDeviceCount as *const c_void);
            #[cfg(unix)]
            return Ok(Self {
                library: Some(std::mem::ManuallyDrop::new(libloading::os::unix::Library::this().into())),
            });
        }
        let (names, package): (&[&str], _) = match (api, cfg!(windows)) {
            (Api::Hip, false) => {
                (&["libamdhip64.so.7", "libamdhip64.so.6", "libamdhip64.so.5", ROCM], "the HIP runtime")
            }
            (Api::Hip, true) => (&["amdhip64_7.dll", "amdhip64_6.dll", "amdhip64.dll"], "AMD's driver"),
            (Api::Cuda, false) => (&["libcuda.so.1"], "NVIDIA's driver"),
            (Api::Cuda, true) => (&["nvcuda.dll"], "NVIDIA's driver"),
            // Its binding opens the library.
            (Api::OpenCl, _) => return Ok(Self { library: None }),
        };
        /// AMD's own packages install here, and do not always tell the loader.
        const ROCM: &str = "/opt/rocm/lib/libamdhip64.so";

        let open = |name: &std::ffi::OsStr| {
            // SAFETY: this is the GPU's driver, or what the user names as such, and its initialisers are trusted.
            let library = unsafe { libloading::Library::new(name) }.map_err(|error| error.to_string())?;
            Ok::<_, String>(Self { library: Some(std::mem::ManuallyDrop::new(library)) })
        };
        let variable = format!("STATIC_GEMM_{api}_LIBRARY");
        if let Some(path) = std::env::var_os(&variable).filter(|path| !path.is_empty()) {
            return open(&path)
                .map_err(|why| format!("{variable} names {}, which did not load ({why})", path.display()));
        }
        let mut failures = Vec::new();
        for name in names {
            match open(name.as_ref()) {
                Ok(library) => return Ok(library),
                // A library that is there but lacks one of its own is worth telling apart from one that is absent.
                Err(why) if cfg!(windows) || why.starts_with(&format!("{name}: cannot open")) => {}
                Err(why) => failures.push(why),
            }
        }
        let cause = if failures.is_empty() { format!("found no {}", names.join(" or ")) } else { failures.join("; ") };
        Err(format!("{cause}; install {package}, or set {variable} to the library's path"))
    }

    pub fn symbol(&self, name: &str) -> Option<*const c_void> {
        // SAFETY: only the address is read.
        unsafe { self.library.as_ref()?.get::<*const c_void>(name.as_bytes()) }.ok().map(|symbol| *symbol)
    }
}

#[cfg(not(feature = "gpu"))]
impl SharedLibrary {
    fn load(_: Api) -> Result<Self, String> {
        unreachable!("each back end's feature enables `gpu`")
    }

    pub fn symbol(&self, _: &str) -> Option<*const c_void> {
        None
    }
}
