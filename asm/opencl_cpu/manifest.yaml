version: 1
toolchain: "none: the driver compiles OpenCL C 1.2"
kernels:
  reduce_c32: {recipe: "7e56bd882223a4ee5c2e810763a7921d", object: "7e56bd882223a4ee5c2e810763a7921d8014c5ce104ed9febe934227ad0ec8b6", bytes: 17369, registers: 0, shared_bytes: 2048}
  reduce_c64: {recipe: "535fc2eaf8c6ff42a2a59fdd5c6811c0", object: "535fc2eaf8c6ff42a2a59fdd5c6811c0f3fe8af47a5e64bb2712abe58d962598", bytes: 21304, registers: 0, shared_bytes: 4096}
  reduce_f32: {recipe: cf11cd793ba3af73c965d11859f6c4c5, object: cf11cd793ba3af73c965d11859f6c4c5e07cfe6b3145d07efb4d7295f4958987, bytes: 22870, registers: 0, shared_bytes: 1024}
  reduce_f64: {recipe: c639c1bacf1fff1119d9996b6fb4ba40, object: c639c1bacf1fff1119d9996b6fb4ba40c1247f7604b7cc4f7b5e67b74f9102f8, bytes: 18869, registers: 0, shared_bytes: 2048}
  reduce_i32: {recipe: "9e4daa181c8fb8e1c71e932d6893dded", object: "9e4daa181c8fb8e1c71e932d6893ddedf24d4057085fb70b6e9a12feddd3db00", bytes: 13211, registers: 0, shared_bytes: 1024}
  tiled_bf16_vector_128x96x256_w2x6: {recipe: c6fc37a645ec458e29c1fa81cdb971a1, object: c6fc37a645ec458e29c1fa81cdb971a1b660a2ebca2251e62f066ba5912aa84c, bytes: 67152, registers: 0, shared_bytes: 0}
  tiled_c32_vector_64x96x256_w1x6: {recipe: "4bb0ec5e4fb4885082c963b50229bee1", object: "4bb0ec5e4fb4885082c963b50229bee13ef6dd76199ec9dfb90e9ee1c4a9bc71", bytes: 50513, registers: 0, shared_bytes: 0}
  tiled_c64_vector_64x96x128_w1x6: {recipe: c8a8de1b85c1c763c105642e60146ccd, object: c8a8de1b85c1c763c105642e60146ccd91f55fc6221c3a0532e283d16566f49d, bytes: 48286, registers: 0, shared_bytes: 0}
  tiled_f16_vector_128x96x256_w2x6: {recipe: "06ddb2c444d3f71969ea7f75855225f5", object: "06ddb2c444d3f71969ea7f75855225f5fb3bb32a05e0c14895c61845323399c8", bytes: 64245, registers: 0, shared_bytes: 0}
  tiled_f32_vector_128x192x256_w2x6: {recipe: f3ad0fdaa0392eceee8b5d6b4f26cdf7, object: f3ad0fdaa0392eceee8b5d6b4f26cdf7572ecad2697b493e11e0865dec68f034, bytes: 45911, registers: 0, shared_bytes: 0}
  tiled_f64_vector_64x96x256_w2x6: {recipe: a7449e90040b7eba39236c4c4f394a67, object: a7449e90040b7eba39236c4c4f394a6766c314a2527d64581aa4654429653289, bytes: 48430, registers: 0, shared_bytes: 0}
  tiled_f8e4m3_vector_128x96x256_w2x6: {recipe: "7728658ceee9b58b28cc6ffd384aa39b", object: "7728658ceee9b58b28cc6ffd384aa39b15b83294af01831332c71bc73508a0fd", bytes: 105104, registers: 0, shared_bytes: 0}
  tiled_f8e4m3fnuz_vector_128x96x256_w2x6: {recipe: "3520dc7f846bffb0d4d295745d99c56a", object: "3520dc7f846bffb0d4d295745d99c56a41ef224fe9e79eae7521875f9424c011", bytes: 103926, registers: 0, shared_bytes: 0}
  tiled_f8e5m2_vector_128x96x256_w2x6: {recipe: "1b0089989b31e932fce5b311e98eecbe", object: "1b0089989b31e932fce5b311e98eecbe83b47531e285399cb234f44c5e02a61f", bytes: 82636, registers: 0, shared_bytes: 0}
  tiled_f8e5m2fnuz_vector_128x96x256_w2x6: {recipe: caf137067b75fb400666656e61f4ba68, object: caf137067b75fb400666656e61f4ba6823557a8a925e9168931666a3bc4a060f, bytes: 103926, registers: 0, shared_bytes: 0}
  tiled_i8_vector_128x96x256_w2x6: {recipe: "1d4c4d5733e73deb04b53694045ac545", object: "1d4c4d5733e73deb04b53694045ac545068b3b63036ccd0bcbf3230eb820e4ff", bytes: 53464, registers: 0, shared_bytes: 0}
