# Kernels that a release has had built in, so that users' logic may name them with no folder of kernels.
# The built-in library never selects them, and a program embeds only those that its own logic names.
version: 1
target: sm90
source: modelled
kernels:
  bf16_hopper_128x256_c2x1: {family: hopper, type: bf16, step: matrix, tile: [128, 256, 64], waves: [2, 1], stages: 4, cluster: [2, 1]}
  bf16_hopper_128x256: {family: hopper, type: bf16, step: matrix, tile: [128, 256, 64], waves: [2, 1], stages: 4}
  bf16_hopper_128x208_c2x1: {family: hopper, type: bf16, step: matrix, tile: [128, 208, 64], waves: [2, 1], stages: 4, cluster: [2, 1]}
  bf16_hopper_128x192_c2x1: {family: hopper, type: bf16, step: matrix, tile: [128, 192, 64], waves: [2, 1], stages: 4, cluster: [2, 1]}
  bf16_hopper_128x128_c2x1: {family: hopper, type: bf16, step: matrix, tile: [128, 128, 64], waves: [2, 1], stages: 6, cluster: [2, 1]}
  bf16_hopper_128x128: {family: hopper, type: bf16, step: matrix, tile: [128, 128, 64], waves: [2, 1], stages: 6}
  bf16_hopper_128x64: {family: hopper, type: bf16, step: matrix, tile: [128, 64, 64], waves: [2, 1], stages: 8}
  bf16_hopper_128x64_c1x2: {family: hopper, type: bf16, step: matrix, tile: [128, 64, 64], waves: [2, 1], stages: 8, cluster: [1, 2]}
  bf16_hopper_64x128: {family: hopper, type: bf16, step: matrix, tile: [64, 128, 64], stages: 8}
  bf16_hopper_64x64: {family: hopper, type: bf16, step: matrix, tile: [64, 64, 64], stages: 6}
  bf16_hopper_64x64_deep: {family: hopper, type: bf16, step: matrix, tile: [64, 64, 64], stages: 12}
  bf16_hopper_64x32: {family: hopper, type: bf16, step: matrix, tile: [64, 32, 64], stages: 13}
  bf16_hopper_64x32_tn: {family: hopper, type: bf16, layout: TN, step: matrix, tile: [64, 32, 64], stages: 8}
  f16_hopper_128x256_c2x1: {family: hopper, type: f16, step: matrix, tile: [128, 256, 64], waves: [2, 1], stages: 4, cluster: [2, 1]}
  f16_hopper_128x256: {family: hopper, type: f16, step: matrix, tile: [128, 256, 64], waves: [2, 1], stages: 4}
  f16_hopper_128x208_c2x1: {family: hopper, type: f16, step: matrix, tile: [128, 208, 64], waves: [2, 1], stages: 4, cluster: [2, 1]}
  f16_hopper_128x192_c2x1: {family: hopper, type: f16, step: matrix, tile: [128, 192, 64], waves: [2, 1], stages: 4, cluster: [2, 1]}
  f16_hopper_128x128_c2x1: {family: hopper, type: f16, step: matrix, tile: [128, 128, 64], waves: [2, 1], stages: 6, cluster: [2, 1]}
  f16_hopper_128x128: {family: hopper, type: f16, step: matrix, tile: [128, 128, 64], waves: [2, 1], stages: 6}
  f16_hopper_128x64: {family: hopper, type: f16, step: matrix, tile: [128, 64, 64], waves: [2, 1], stages: 8}
  f16_hopper_128x64_c1x2: {family: hopper, type: f16, step: matrix, tile: [128, 64, 64], waves: [2, 1], stages: 8, cluster: [1, 2]}
  f16_hopper_64x128: {family: hopper, type: f16, step: matrix, tile: [64, 128, 64], stages: 8}
  f16_hopper_64x64: {family: hopper, type: f16, step: matrix, tile: [64, 64, 64], stages: 6}
  f16_hopper_64x64_deep: {family: hopper, type: f16, step: matrix, tile: [64, 64, 64], stages: 12}
  f16_hopper_64x32: {family: hopper, type: f16, step: matrix, tile: [64, 32, 64], stages: 13}
  f16_hopper_64x32_tn: {family: hopper, type: f16, layout: TN, step: matrix, tile: [64, 32, 64], stages: 8}
  i8_hopper_128x256_c2x1: {family: hopper, type: i8, layout: TN, step: matrix, tile: [128, 256, 128], waves: [2, 1], stages: 4, cluster: [2, 1]}
  i8_hopper_128x128: {family: hopper, type: i8, layout: TN, step: matrix, tile: [128, 128, 128], waves: [2, 1], stages: 6}
  i8_hopper_64x64: {family: hopper, type: i8, layout: TN, step: matrix, tile: [64, 64, 128], stages: 6}
  f8e4m3_hopper_128x192_c2x1: {family: hopper, type: f8e4m3, layout: TN, step: matrix, tile: [128, 192, 128], waves: [2, 1], stages: 4, cluster: [2, 1]}
  f8e4m3_hopper_128x128: {family: hopper, type: f8e4m3, layout: TN, step: matrix, tile: [128, 128, 128], waves: [2, 1], stages: 6}
  f8e4m3_hopper_64x64: {family: hopper, type: f8e4m3, layout: TN, step: matrix, tile: [64, 64, 128], stages: 6}
  f8e4m3_hopper_64x16: {family: hopper, type: f8e4m3, layout: TN, step: matrix, tile: [64, 16, 128], stages: 10}
  f32_hopper_128x128_c2x1: {family: hopper, type: f32, step: matrix, tile: [128, 128, 64], waves: [2, 1], stages: 2, cluster: [2, 1]}
  f32_hopper_128x128: {family: hopper, type: f32, step: matrix, tile: [128, 128, 64], waves: [2, 1], stages: 2}
  f32_hopper_128x64: {family: hopper, type: f32, step: matrix, tile: [128, 64, 64], waves: [2, 1], stages: 3}
  f32_hopper_64x64: {family: hopper, type: f32, step: matrix, tile: [64, 64, 64], stages: 2}
  c32_hopper_64x128_c2x1: {family: hopper, type: c32, step: matrix, tile: [64, 128, 32], waves: [2, 1], stages: 2, cluster: [2, 1]}
  c32_hopper_64x64: {family: hopper, type: c32, step: matrix, tile: [64, 64, 32], waves: [2, 1], stages: 3}
  c32_hopper_32x64: {family: hopper, type: c32, step: matrix, tile: [32, 64, 32], stages: 2}
  f64_hopper_128x128: {family: hopper, type: f64, step: matrix, tile: [128, 128, 16], waves: [2, 1], stages: 6}
  f64_hopper_128x96: {family: hopper, type: f64, step: matrix, tile: [128, 96, 16], waves: [2, 1], stages: 6}
  f64_hopper_128x64: {family: hopper, type: f64, step: matrix, tile: [128, 64, 16], waves: [2, 1], stages: 8}
  f64_hopper_64x64: {family: hopper, type: f64, step: matrix, tile: [64, 64, 16], stages: 6}
  f64_hopper_64x32: {family: hopper, type: f64, step: matrix, tile: [64, 32, 16], stages: 8}
  c64_hopper_64x128: {family: hopper, type: c64, step: matrix, tile: [64, 128, 8], waves: [2, 1], stages: 8}
  c64_hopper_32x64: {family: hopper, type: c64, step: matrix, tile: [32, 64, 8], stages: 8}
  f8e5m2_hopper_128x192_c2x1: {family: hopper, type: f8e5m2, layout: TN, step: matrix, tile: [128, 192, 128], waves: [2, 1], stages: 4, cluster: [2, 1]}
  f8e5m2_hopper_128x128: {family: hopper, type: f8e5m2, layout: TN, step: matrix, tile: [128, 128, 128], waves: [2, 1], stages: 6}
  f8e5m2_hopper_64x64: {family: hopper, type: f8e5m2, layout: TN, step: matrix, tile: [64, 64, 128], stages: 6}
  f8e5m2_hopper_64x16: {family: hopper, type: f8e5m2, layout: TN, step: matrix, tile: [64, 16, 128], stages: 10}
