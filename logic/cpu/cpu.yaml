# Every type has the same four kernels. `tile` is the block of m, n and k that stays in the caches.
#   small:   reads A where it lies, for matrices that fit the caches anyway
#   stream:  reads a few columns of a large A at a time, for a D with few columns
#   dot:     vectors along k, for a thin D whose operands are both stored along k
#   blocked: packs A, for everything else
version: 1
target: cpu
source: modelled
kernels:
  f32_small: {family: direct, type: f32, tile: [128, 1536, 256], rates: {launch_ns: 20, step_ps: 121}}
  f32_stream: {family: direct, type: f32, tile: [4096, 48, 16], rates: {launch_ns: 21, step_ps: 121}}
  f32_dot: {family: direct, type: f32, step: dot, tile: [1024, 48, 4096], rates: {launch_ns: 22, step_ps: 121}}
  f32_blocked: {family: blocked, type: f32, tile: [128, 1536, 512], rates: {launch_ns: 40, step_ps: 121}}
  f64_small: {family: direct, type: f64, tile: [64, 1536, 256], rates: {launch_ns: 20, step_ps: 121}}
  f64_stream: {family: direct, type: f64, tile: [2048, 48, 16], rates: {launch_ns: 21, step_ps: 121}}
  f64_dot: {family: direct, type: f64, step: dot, tile: [1024, 48, 2048], rates: {launch_ns: 22, step_ps: 121}}
  f64_blocked: {family: blocked, type: f64, tile: [64, 1536, 512], rates: {launch_ns: 40, step_ps: 121}}
  c32_small: {family: direct, type: c32, tile: [64, 1536, 256], rates: {launch_ns: 20, step_ps: 121}}
  c32_stream: {family: direct, type: c32, tile: [2048, 48, 16], rates: {launch_ns: 21, step_ps: 121}}
  c32_dot: {family: direct, type: c32, step: dot, tile: [1024, 48, 2048], rates: {launch_ns: 22, step_ps: 121}}
  c32_blocked: {family: blocked, type: c32, tile: [64, 1536, 512], rates: {launch_ns: 40, step_ps: 121}}
  c64_small: {family: direct, type: c64, tile: [32, 1536, 256], rates: {launch_ns: 20, step_ps: 121}}
  c64_stream: {family: direct, type: c64, tile: [1024, 48, 16], rates: {launch_ns: 21, step_ps: 121}}
  c64_dot: {family: direct, type: c64, step: dot, tile: [1024, 48, 1024], rates: {launch_ns: 22, step_ps: 121}}
  c64_blocked: {family: blocked, type: c64, tile: [32, 1536, 384], rates: {launch_ns: 40, step_ps: 121}}
  f16_stream: {family: direct, type: f16, tile: [512, 48, 16], rates: {launch_ns: 21, step_ps: 121}}
  f16_dot: {family: direct, type: f16, step: dot, tile: [32, 48, 512], rates: {launch_ns: 22, step_ps: 121}}
  f16_blocked: {family: blocked, type: f16, tile: [128, 1536, 512], rates: {launch_ns: 40, step_ps: 121}}
  bf16_stream: {family: direct, type: bf16, tile: [512, 48, 16], rates: {launch_ns: 21, step_ps: 121}}
  bf16_dot: {family: direct, type: bf16, step: dot, tile: [32, 48, 512], rates: {launch_ns: 22, step_ps: 121}}
  bf16_blocked: {family: blocked, type: bf16, tile: [128, 1536, 512], rates: {launch_ns: 40, step_ps: 121}}
  i8_stream: {family: direct, type: i8, tile: [512, 48, 16], rates: {launch_ns: 21, step_ps: 121}}
  i8_dot: {family: direct, type: i8, step: dot, tile: [32, 48, 512], rates: {launch_ns: 22, step_ps: 121}}
  i8_blocked: {family: blocked, type: i8, tile: [128, 1536, 512], rates: {launch_ns: 40, step_ps: 121}}
  f8e4m3_stream: {family: direct, type: f8e4m3, tile: [512, 48, 16], rates: {launch_ns: 21, step_ps: 121}}
  f8e4m3_dot: {family: direct, type: f8e4m3, step: dot, tile: [32, 48, 512], rates: {launch_ns: 22, step_ps: 121}}
  f8e4m3_blocked: {family: blocked, type: f8e4m3, tile: [128, 1536, 512], rates: {launch_ns: 40, step_ps: 121}}
  f8e5m2_stream: {family: direct, type: f8e5m2, tile: [512, 48, 16], rates: {launch_ns: 21, step_ps: 121}}
  f8e5m2_dot: {family: direct, type: f8e5m2, step: dot, tile: [32, 48, 512], rates: {launch_ns: 22, step_ps: 121}}
  f8e5m2_blocked: {family: blocked, type: f8e5m2, tile: [128, 1536, 512], rates: {launch_ns: 40, step_ps: 121}}
  f8e4m3fnuz_stream: {family: direct, type: f8e4m3fnuz, tile: [512, 48, 16], rates: {launch_ns: 21, step_ps: 121}}
  f8e4m3fnuz_dot: {family: direct, type: f8e4m3fnuz, step: dot, tile: [32, 48, 512], rates: {launch_ns: 22, step_ps: 121}}
  f8e4m3fnuz_blocked: {family: blocked, type: f8e4m3fnuz, tile: [128, 1536, 512], rates: {launch_ns: 40, step_ps: 121}}
  f8e5m2fnuz_stream: {family: direct, type: f8e5m2fnuz, tile: [512, 48, 16], rates: {launch_ns: 21, step_ps: 121}}
  f8e5m2fnuz_dot: {family: direct, type: f8e5m2fnuz, step: dot, tile: [32, 48, 512], rates: {launch_ns: 22, step_ps: 121}}
  f8e5m2fnuz_blocked: {family: blocked, type: f8e5m2fnuz, tile: [128, 1536, 512], rates: {launch_ns: 40, step_ps: 121}}
