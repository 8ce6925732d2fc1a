# Every sm90 kernel of release 0.1.0, as its `tune` wrote them. Only the first two keep their rates.
version: 1
target: sm90
source: measured
measured_on: "NVIDIA H100 80GB HBM3 (sm90, 132 compute units)"
machine: {bytes_per_ns: 3725, helper_ns: 1596, part_ps: 2198, pack_ns: 1390, cluster_ns: 1890, helper_percent: 93, pack_percent: 117}
kernels:
  bf16_hopper_128x256_c2x1: {family: hopper, type: bf16, layout: any, step: matrix, tile: [128, 256, 64], waves: [2, 1], stages: 4, cluster: [2, 1], lanes: 1, rates: {launch_ns: 2015, tile_ns: 1762, step_ps: 559328, latency_ps: 146005, traffic_percent: 110, unaligned_step_percent: 115, unaligned_tile_percent: 129, unaligned_latency_percent: 208, unaligned_traffic_percent: 158, a_along_k_percent: 100, b_along_k_percent: 97, along_k_traffic_percent: 120, store_percent: 96, beta_tile_percent: 218, empty_step_percent: 159, empty_tile_percent: 75, latency_overlap_percent: 6, traffic_overlap_percent: 51}}
  bf16_hopper_128x256: {family: hopper, type: bf16, layout: any, step: matrix, tile: [128, 256, 64], waves: [2, 1], stages: 4, cluster: [1, 1], lanes: 1, rates: {launch_ns: 1898, tile_ns: 2109, step_ps: 613424, latency_ps: 150801, traffic_percent: 98, unaligned_step_percent: 115, unaligned_tile_percent: 129, unaligned_latency_percent: 208, unaligned_traffic_percent: 158, a_along_k_percent: 100, b_along_k_percent: 97, along_k_traffic_percent: 113, store_percent: 65, beta_tile_percent: 205, empty_step_percent: 115, empty_tile_percent: 68, latency_overlap_percent: 6, traffic_overlap_percent: 65}}
  bf16_hopper_128x208_c2x1: {family: hopper, type: bf16, layout: any, step: matrix, tile: [128, 208, 64], waves: [2, 1], stages: 4, cluster: [2, 1], lanes: 1}
  bf16_hopper_128x192_c2x1: {family: hopper, type: bf16, layout: any, step: matrix, tile: [128, 192, 64], waves: [2, 1], stages: 4, cluster: [2, 1], lanes: 1}
  bf16_hopper_128x128_c2x1: {family: hopper, type: bf16, layout: any, step: matrix, tile: [128, 128, 64], waves: [2, 1], stages: 6, cluster: [2, 1], lanes: 1}
  bf16_hopper_128x128: {family: hopper, type: bf16, layout: any, step: matrix, tile: [128, 128, 64], waves: [2, 1], stages: 6, cluster: [1, 1], lanes: 1}
  bf16_hopper_128x64: {family: hopper, type: bf16, layout: any, step: matrix, tile: [128, 64, 64], waves: [2, 1], stages: 8, cluster: [1, 1], lanes: 1}
  bf16_hopper_128x64_c1x2: {family: hopper, type: bf16, layout: any, step: matrix, tile: [128, 64, 64], waves: [2, 1], stages: 8, cluster: [1, 2], lanes: 1}
  bf16_hopper_64x128: {family: hopper, type: bf16, layout: any, step: matrix, tile: [64, 128, 64], waves: [1, 1], stages: 8, cluster: [1, 1], lanes: 1}
  bf16_hopper_64x64: {family: hopper, type: bf16, layout: any, step: matrix, tile: [64, 64, 64], waves: [1, 1], stages: 6, cluster: [1, 1], lanes: 1}
  bf16_hopper_64x64_deep: {family: hopper, type: bf16, layout: any, step: matrix, tile: [64, 64, 64], waves: [1, 1], stages: 12, cluster: [1, 1], lanes: 1}
  bf16_hopper_64x32: {family: hopper, type: bf16, layout: any, step: matrix, tile: [64, 32, 64], waves: [1, 1], stages: 13, cluster: [1, 1], lanes: 1}
  bf16_hopper_64x32_tn: {family: hopper, type: bf16, layout: TN, step: matrix, tile: [64, 32, 64], waves: [1, 1], stages: 8, cluster: [1, 1], lanes: 1}
  bf16_hopper_64x16_tn: {family: hopper, type: bf16, layout: TN, step: matrix, tile: [64, 16, 64], waves: [1, 1], stages: 10, cluster: [1, 1], lanes: 1}
  bf16_hopper_128x16_tn: {family: hopper, type: bf16, layout: TN, step: matrix, tile: [128, 16, 64], waves: [1, 1], stages: 6, cluster: [1, 1], lanes: 1}
  bf16_tiled_128x128x32: {family: tiled, type: bf16, layout: any, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2, cluster: [1, 1], lanes: 1}
  bf16_tiled_64x64x32: {family: tiled, type: bf16, layout: any, step: matrix, tile: [64, 64, 32], waves: [2, 2], stages: 2, cluster: [1, 1], lanes: 1}
  bf16_streamed_4x4x8: {family: streamed, type: bf16, layout: any, step: fma, tile: [4, 4, 8], waves: [1, 1], stages: 1, cluster: [1, 1], lanes: 1}
  bf16_streamed_2x1x16_l32: {family: streamed, type: bf16, layout: any, step: fma, tile: [2, 1, 16], waves: [1, 1], stages: 1, cluster: [1, 1], lanes: 32}
  f16_hopper_128x256_c2x1: {family: hopper, type: f16, layout: any, step: matrix, tile: [128, 256, 64], waves: [2, 1], stages: 4, cluster: [2, 1], lanes: 1}
  f16_hopper_128x256: {family: hopper, type: f16, layout: any, step: matrix, tile: [128, 256, 64], waves: [2, 1], stages: 4, cluster: [1, 1], lanes: 1}
  f16_hopper_128x208_c2x1: {family: hopper, type: f16, layout: any, step: matrix, tile: [128, 208, 64], waves: [2, 1], stages: 4, cluster: [2, 1], lanes: 1}
  f16_hopper_128x192_c2x1: {family: hopper, type: f16, layout: any, step: matrix, tile: [128, 192, 64], waves: [2, 1], stages: 4, cluster: [2, 1], lanes: 1}
  f16_hopper_128x128_c2x1: {family: hopper, type: f16, layout: any, step: matrix, tile: [128, 128, 64], waves: [2, 1], stages: 6, cluster: [2, 1], lanes: 1}
  f16_hopper_128x128: {family: hopper, type: f16, layout: any, step: matrix, tile: [128, 128, 64], waves: [2, 1], stages: 6, cluster: [1, 1], lanes: 1}
  f16_hopper_128x64: {family: hopper, type: f16, layout: any, step: matrix, tile: [128, 64, 64], waves: [2, 1], stages: 8, cluster: [1, 1], lanes: 1}
  f16_hopper_128x64_c1x2: {family: hopper, type: f16, layout: any, step: matrix, tile: [128, 64, 64], waves: [2, 1], stages: 8, cluster: [1, 2], lanes: 1}
  f16_hopper_64x128: {family: hopper, type: f16, layout: any, step: matrix, tile: [64, 128, 64], waves: [1, 1], stages: 8, cluster: [1, 1], lanes: 1}
  f16_hopper_64x64: {family: hopper, type: f16, layout: any, step: matrix, tile: [64, 64, 64], waves: [1, 1], stages: 6, cluster: [1, 1], lanes: 1}
  f16_hopper_64x64_deep: {family: hopper, type: f16, layout: any, step: matrix, tile: [64, 64, 64], waves: [1, 1], stages: 12, cluster: [1, 1], lanes: 1}
  f16_hopper_64x32: {family: hopper, type: f16, layout: any, step: matrix, tile: [64, 32, 64], waves: [1, 1], stages: 13, cluster: [1, 1], lanes: 1}
  f16_hopper_64x32_tn: {family: hopper, type: f16, layout: TN, step: matrix, tile: [64, 32, 64], waves: [1, 1], stages: 8, cluster: [1, 1], lanes: 1}
  f16_hopper_64x16_tn: {family: hopper, type: f16, layout: TN, step: matrix, tile: [64, 16, 64], waves: [1, 1], stages: 10, cluster: [1, 1], lanes: 1}
  f16_hopper_128x16_tn: {family: hopper, type: f16, layout: TN, step: matrix, tile: [128, 16, 64], waves: [1, 1], stages: 6, cluster: [1, 1], lanes: 1}
  f16_tiled_128x128x32: {family: tiled, type: f16, layout: any, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2, cluster: [1, 1], lanes: 1}
  f16_tiled_64x64x32: {family: tiled, type: f16, layout: any, step: matrix, tile: [64, 64, 32], waves: [2, 2], stages: 2, cluster: [1, 1], lanes: 1}
  f16_streamed_4x4x8: {family: streamed, type: f16, layout: any, step: fma, tile: [4, 4, 8], waves: [1, 1], stages: 1, cluster: [1, 1], lanes: 1}
  f16_streamed_2x1x16_l32: {family: streamed, type: f16, layout: any, step: fma, tile: [2, 1, 16], waves: [1, 1], stages: 1, cluster: [1, 1], lanes: 32}
  i8_hopper_128x256_c2x1: {family: hopper, type: i8, layout: TN, step: matrix, tile: [128, 256, 128], waves: [2, 1], stages: 4, cluster: [2, 1], lanes: 1}
  i8_hopper_128x128: {family: hopper, type: i8, layout: TN, step: matrix, tile: [128, 128, 128], waves: [2, 1], stages: 6, cluster: [1, 1], lanes: 1}
  i8_hopper_64x64: {family: hopper, type: i8, layout: TN, step: matrix, tile: [64, 64, 128], waves: [1, 1], stages: 6, cluster: [1, 1], lanes: 1}
  i8_tiled_128x128x64: {family: tiled, type: i8, layout: any, step: matrix, tile: [128, 128, 64], waves: [2, 4], stages: 2, cluster: [1, 1], lanes: 1}
  i8_streamed_4x4x4: {family: streamed, type: i8, layout: any, step: fma, tile: [4, 4, 4], waves: [1, 1], stages: 1, cluster: [1, 1], lanes: 1}
  f8e4m3_hopper_128x192_c2x1: {family: hopper, type: f8e4m3, layout: TN, step: matrix, tile: [128, 192, 128], waves: [2, 1], stages: 4, cluster: [2, 1], lanes: 1}
  f8e4m3_hopper_128x128: {family: hopper, type: f8e4m3, layout: TN, step: matrix, tile: [128, 128, 128], waves: [2, 1], stages: 6, cluster: [1, 1], lanes: 1}
  f8e4m3_hopper_64x64: {family: hopper, type: f8e4m3, layout: TN, step: matrix, tile: [64, 64, 128], waves: [1, 1], stages: 6, cluster: [1, 1], lanes: 1}
  f8e4m3_hopper_64x16: {family: hopper, type: f8e4m3, layout: TN, step: matrix, tile: [64, 16, 128], waves: [1, 1], stages: 10, cluster: [1, 1], lanes: 1}
  f8e4m3_tiled_128x128x32: {family: tiled, type: f8e4m3, layout: any, step: matrix, tile: [128, 128, 32], waves: [2, 4], stages: 2, cluster: [1, 1], lanes: 1}
  f32_hopper_128x128_c2x1: {family: hopper, type: f32, layout: any, step: matrix, tile: [128, 128, 64], waves: [2, 1], stages: 2, cluster: [2, 1], lanes: 1}
  f32_hopper_128x128: {family: hopper, type: f32, layout: any, step: matrix, tile: [128, 128, 64], waves: [2, 1], stages: 2, cluster: [1, 1], lanes: 1}
  f32_hopper_128x64: {family: hopper, type: f32, layout: any, step: matrix, tile: [128, 64, 64], waves: [2, 1], stages: 3, cluster: [1, 1], lanes: 1}
  f32_hopper_64x64: {family: hopper, type: f32, layout: any, step: matrix, tile: [64, 64, 64], waves: [1, 1], stages: 2, cluster: [1, 1], lanes: 1}
  f32_tiled_128x128x8: {family: tiled, type: f32, layout: any, step: fma, tile: [128, 128, 8], waves: [2, 4], stages: 2, cluster: [1, 1], lanes: 1}
  f32_tiled_64x64x16: {family: tiled, type: f32, layout: any, step: fma, tile: [64, 64, 16], waves: [2, 2], stages: 2, cluster: [1, 1], lanes: 1}
  f32_tiled_32x32x32: {family: tiled, type: f32, layout: any, step: fma, tile: [32, 32, 32], waves: [1, 2], stages: 2, cluster: [1, 1], lanes: 1}
  f32_streamed_4x2x8: {family: streamed, type: f32, layout: any, step: fma, tile: [4, 2, 8], waves: [1, 1], stages: 1, cluster: [1, 1], lanes: 1}
  f32_streamed_4x4x8: {family: streamed, type: f32, layout: any, step: fma, tile: [4, 4, 8], waves: [1, 1], stages: 1, cluster: [1, 1], lanes: 1}
  f32_streamed_4x8x4: {family: streamed, type: f32, layout: any, step: fma, tile: [4, 8, 4], waves: [1, 1], stages: 1, cluster: [1, 1], lanes: 1}
  f32_streamed_1x1x4: {family: streamed, type: f32, layout: any, step: fma, tile: [1, 1, 4], waves: [1, 1], stages: 1, cluster: [1, 1], lanes: 1}
  f32_streamed_4x8x4_l32: {family: streamed, type: f32, layout: any, step: fma, tile: [4, 8, 4], waves: [1, 1], stages: 1, cluster: [1, 1], lanes: 32}
  f32_streamed_4x4x4_l32: {family: streamed, type: f32, layout: any, step: fma, tile: [4, 4, 4], waves: [1, 1], stages: 1, cluster: [1, 1], lanes: 32}
  f32_streamed_2x1x8_l32: {family: streamed, type: f32, layout: any, step: fma, tile: [2, 1, 8], waves: [1, 1], stages: 1, cluster: [1, 1], lanes: 32}
  c32_hopper_64x128_c2x1: {family: hopper, type: c32, layout: any, step: matrix, tile: [64, 128, 32], waves: [2, 1], stages: 2, cluster: [2, 1], lanes: 1}
  c32_hopper_64x64: {family: hopper, type: c32, layout: any, step: matrix, tile: [64, 64, 32], waves: [2, 1], stages: 3, cluster: [1, 1], lanes: 1}
  c32_hopper_32x64: {family: hopper, type: c32, layout: any, step: matrix, tile: [32, 64, 32], waves: [1, 1], stages: 2, cluster: [1, 1], lanes: 1}
  c32_tiled_64x64x8: {family: tiled, type: c32, layout: any, step: fma, tile: [64, 64, 8], waves: [2, 4], stages: 2, cluster: [1, 1], lanes: 1}
  c32_tiled_32x32x16: {family: tiled, type: c32, layout: any, step: fma, tile: [32, 32, 16], waves: [2, 2], stages: 2, cluster: [1, 1], lanes: 1}
  c32_streamed_2x2x8: {family: streamed, type: c32, layout: any, step: fma, tile: [2, 2, 8], waves: [1, 1], stages: 1, cluster: [1, 1], lanes: 1}
  c32_streamed_4x4x2_l32: {family: streamed, type: c32, layout: any, step: fma, tile: [4, 4, 2], waves: [1, 1], stages: 1, cluster: [1, 1], lanes: 32}
  f64_hopper_128x128: {family: hopper, type: f64, layout: any, step: matrix, tile: [128, 128, 16], waves: [2, 1], stages: 6, cluster: [1, 1], lanes: 1}
  f64_hopper_128x96: {family: hopper, type: f64, layout: any, step: matrix, tile: [128, 96, 16], waves: [2, 1], stages: 6, cluster: [1, 1], lanes: 1}
  f64_hopper_128x64: {family: hopper, type: f64, layout: any, step: matrix, tile: [128, 64, 16], waves: [2, 1], stages: 8, cluster: [1, 1], lanes: 1}
  f64_hopper_64x64: {family: hopper, type: f64, layout: any, step: matrix, tile: [64, 64, 16], waves: [1, 1], stages: 6, cluster: [1, 1], lanes: 1}
  f64_hopper_64x32: {family: hopper, type: f64, layout: any, step: matrix, tile: [64, 32, 16], waves: [1, 1], stages: 8, cluster: [1, 1], lanes: 1}
  f64_tiled_64x64x16: {family: tiled, type: f64, layout: any, step: matrix, tile: [64, 64, 16], waves: [2, 2], stages: 2, cluster: [1, 1], lanes: 1}
  f64_streamed_2x4x4: {family: streamed, type: f64, layout: any, step: fma, tile: [2, 4, 4], waves: [1, 1], stages: 1, cluster: [1, 1], lanes: 1}
  f64_streamed_2x8x4: {family: streamed, type: f64, layout: any, step: fma, tile: [2, 8, 4], waves: [1, 1], stages: 1, cluster: [1, 1], lanes: 1}
  f64_streamed_4x4x2_l32: {family: streamed, type: f64, layout: any, step: fma, tile: [4, 4, 2], waves: [1, 1], stages: 1, cluster: [1, 1], lanes: 32}
  f64_streamed_2x1x4_l32: {family: streamed, type: f64, layout: any, step: fma, tile: [2, 1, 4], waves: [1, 1], stages: 1, cluster: [1, 1], lanes: 32}
  c64_hopper_64x128: {family: hopper, type: c64, layout: any, step: matrix, tile: [64, 128, 8], waves: [2, 1], stages: 8, cluster: [1, 1], lanes: 1}
  c64_hopper_32x64: {family: hopper, type: c64, layout: any, step: matrix, tile: [32, 64, 8], waves: [1, 1], stages: 8, cluster: [1, 1], lanes: 1}
  c64_tiled_32x32x8: {family: tiled, type: c64, layout: any, step: matrix, tile: [32, 32, 8], waves: [2, 2], stages: 2, cluster: [1, 1], lanes: 1}
  c64_streamed_1x1x4: {family: streamed, type: c64, layout: any, step: fma, tile: [1, 1, 4], waves: [1, 1], stages: 1, cluster: [1, 1], lanes: 1}
  c64_streamed_2x2x2: {family: streamed, type: c64, layout: any, step: fma, tile: [2, 2, 2], waves: [1, 1], stages: 1, cluster: [1, 1], lanes: 1}
  c64_streamed_4x2x2_l32: {family: streamed, type: c64, layout: any, step: fma, tile: [4, 2, 2], waves: [1, 1], stages: 1, cluster: [1, 1], lanes: 32}
  f8e5m2_hopper_128x192_c2x1: {family: hopper, type: f8e5m2, layout: TN, step: matrix, tile: [128, 192, 128], waves: [2, 1], stages: 4, cluster: [2, 1], lanes: 1}
  f8e5m2_hopper_128x128: {family: hopper, type: f8e5m2, layout: TN, step: matrix, tile: [128, 128, 128], waves: [2, 1], stages: 6, cluster: [1, 1], lanes: 1}
  f8e5m2_hopper_64x64: {family: hopper, type: f8e5m2, layout: TN, step: matrix, tile: [64, 64, 128], waves: [1, 1], stages: 6, cluster: [1, 1], lanes: 1}
  f8e5m2_hopper_64x16: {family: hopper, type: f8e5m2, layout: TN, step: matrix, tile: [64, 16, 128], waves: [1, 1], stages: 10, cluster: [1, 1], lanes: 1}
  f8e5m2_tiled_128x128x32: {family: tiled, type: f8e5m2, layout: any, step: matrix, tile: [128, 128, 32], waves: [2, 4], stages: 2, cluster: [1, 1], lanes: 1}
  f8e4m3fnuz_tiled_128x128x32: {family: tiled, type: f8e4m3fnuz, layout: any, step: matrix, tile: [128, 128, 32], waves: [2, 4], stages: 2, cluster: [1, 1], lanes: 1}
  f8e5m2fnuz_tiled_128x128x32: {family: tiled, type: f8e5m2fnuz, layout: any, step: matrix, tile: [128, 128, 32], waves: [2, 4], stages: 2, cluster: [1, 1], lanes: 1}
sizes:
  - {kernel: f32_streamed_4x2x8, op: NN, size: [8, 8, 8], batch: 65535, us: 19.738}
  - {kernel: f32_hopper_128x128, op: NN, size: [8192, 8192, 8192], us: 9261.824}
  - {kernel: f32_streamed_4x4x4_l32, op: TN, size: [4096, 8, 4096], us: 28.256}
