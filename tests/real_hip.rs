//! AMD's own HIP runtime, on a machine with no card.

#![cfg(all(feature = "hip", feature = "cpu", target_os = "linux"))]

use static_gemm::{Api, Device, DeviceId, Error};

fn is_loaded() -> bool {
    std::fs::read_to_string("/proc/self/maps").unwrap().contains("libamdhip64")
}

#[test]
#[ignore = "needs libamdhip64, and no GPU"]
fn with_no_card_there_is_no_device_and_the_cpu_is_best() {
    assert_eq!(is_loaded(), cfg!(feature = "hip-link"), "only `hip-link` loads the runtime with the program");
    assert_eq!(Api::Hip.devices(), Ok(Vec::new()));
    assert!(is_loaded());
    assert_eq!("hip:0".parse::<Device>().unwrap_err(), Error::NoDevice { device: DeviceId::Hip(0), count: 0 });
    assert_eq!(Device::best().unwrap().id(), DeviceId::Cpu);
}
