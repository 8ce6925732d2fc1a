version: 1
toolchain: "none: the driver compiles OpenCL C 1.2"
kernels:
  reduce_c32: {recipe: "3632aadb1c47d5de9685d3e11627dd93", object: "3632aadb1c47d5de9685d3e11627dd9352f42c0dec8f1979a3219c45cb27c8d8", bytes: 17324, registers: 0, shared_bytes: 2048}
  reduce_c64: {recipe: "6c50eb7d72327a69966251570034ff70", object: "6c50eb7d72327a69966251570034ff7046cc65e426b0ecbd2f0b8fcead1c662b", bytes: 21259, registers: 0, shared_bytes: 4096}
  reduce_f32: {recipe: b6b079e36dbcc8d594c4aaea9b2b4756, object: b6b079e36dbcc8d594c4aaea9b2b4756fe4bc751bebd719c1461c3a73fa44995, bytes: 22777, registers: 0, shared_bytes: 1024}
  reduce_f64: {recipe: e1d719452eea6398044687f4aa6e8d66, object: e1d719452eea6398044687f4aa6e8d66914886eab8b7e44396da549137edcf23, bytes: 18824, registers: 0, shared_bytes: 2048}
  reduce_i32: {recipe: "75fe65febe4ef34070204178b30c36c8", object: "75fe65febe4ef34070204178b30c36c8a5c325c46fa5b65b41e4c230fa29cc24", bytes: 13166, registers: 0, shared_bytes: 1024}
  tiled_bf16_vector_128x96x256_w2x6: {recipe: "8d6ec193765b2cfdd8158397e79b3541", object: "8d6ec193765b2cfdd8158397e79b3541b85f3e53add5b5b7217d2b37517e1beb", bytes: 66903, registers: 0, shared_bytes: 0}
  tiled_c32_vector_64x96x256_w1x6: {recipe: "0950f51ab4be7a64e8153e0f87c9b66d", object: "0950f51ab4be7a64e8153e0f87c9b66d0bd155db86af767b9063f5215eff95d8", bytes: 50395, registers: 0, shared_bytes: 0}
  tiled_c64_vector_64x96x128_w1x6: {recipe: f3e8c3d3a465556e384685576a1d98e0, object: f3e8c3d3a465556e384685576a1d98e037311f3b4c4216f24ecdd643f09d0f5d, bytes: 48196, registers: 0, shared_bytes: 0}
  tiled_f16_vector_128x96x256_w2x6: {recipe: be1e731ae418421bb53cf5da82cd2677, object: be1e731ae418421bb53cf5da82cd267754dd028d33c1b690f1fc60bc4ba3092e, bytes: 63996, registers: 0, shared_bytes: 0}
  tiled_f32_vector_128x192x256_w2x6: {recipe: "39cb1abdd7a98bcbd517075cebd1838c", object: "39cb1abdd7a98bcbd517075cebd1838cd2135686a232217a8e70671baf10c43a", bytes: 45772, registers: 0, shared_bytes: 0}
  tiled_f64_vector_64x96x256_w2x6: {recipe: "5cb76df3b0dc9d13d876eea7e1b3ea1c", object: "5cb76df3b0dc9d13d876eea7e1b3ea1cd5bfac3c370ce76ccc7e560720654787", bytes: 48334, registers: 0, shared_bytes: 0}
  tiled_f8e4m3_vector_128x96x256_w2x6: {recipe: "2eb1c82895883b91c9342b460ecfd915", object: "2eb1c82895883b91c9342b460ecfd9151324a2dc94c68aeb9102ed1e843cb271", bytes: 104671, registers: 0, shared_bytes: 0}
  tiled_f8e4m3fnuz_vector_128x96x256_w2x6: {recipe: f68c68571f8c56103292bbea9f39e0c7, object: f68c68571f8c56103292bbea9f39e0c7f62a9c2bce3ad7aac918a9b67dad227b, bytes: 103494, registers: 0, shared_bytes: 0}
  tiled_f8e5m2_vector_128x96x256_w2x6: {recipe: "0020a8db73b38b01662c5084c8c07004", object: "0020a8db73b38b01662c5084c8c070043f4f08d908921309e50261aa25a78d4f", bytes: 82211, registers: 0, shared_bytes: 0}
  tiled_f8e5m2fnuz_vector_128x96x256_w2x6: {recipe: a64433ac6323c7745f47e4c71528e450, object: a64433ac6323c7745f47e4c71528e4500ae230c5eb257fd233adb377144d01c6, bytes: 103494, registers: 0, shared_bytes: 0}
  tiled_i8_vector_128x96x256_w2x6: {recipe: fcc7dde7cee67d6a1523508b66107150, object: fcc7dde7cee67d6a1523508b661071502241cc04938912d96b419ee0ff22513e, bytes: 53311, registers: 0, shared_bytes: 0}
