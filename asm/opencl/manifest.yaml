version: 1
toolchain: "none: the driver compiles OpenCL C 1.2"
kernels:
  reduce_c32: {recipe: "7e56bd882223a4ee5c2e810763a7921d", object: "7e56bd882223a4ee5c2e810763a7921d8014c5ce104ed9febe934227ad0ec8b6", bytes: 17369, registers: 0, shared_bytes: 2048}
  reduce_c64: {recipe: "535fc2eaf8c6ff42a2a59fdd5c6811c0", object: "535fc2eaf8c6ff42a2a59fdd5c6811c0f3fe8af47a5e64bb2712abe58d962598", bytes: 21304, registers: 0, shared_bytes: 4096}
  reduce_f32: {recipe: cf11cd793ba3af73c965d11859f6c4c5, object: cf11cd793ba3af73c965d11859f6c4c5e07cfe6b3145d07efb4d7295f4958987, bytes: 22870, registers: 0, shared_bytes: 1024}
  reduce_f64: {recipe: c639c1bacf1fff1119d9996b6fb4ba40, object: c639c1bacf1fff1119d9996b6fb4ba40c1247f7604b7cc4f7b5e67b74f9102f8, bytes: 18869, registers: 0, shared_bytes: 2048}
  reduce_i32: {recipe: "9e4daa181c8fb8e1c71e932d6893dded", object: "9e4daa181c8fb8e1c71e932d6893ddedf24d4057085fb70b6e9a12feddd3db00", bytes: 13211, registers: 0, shared_bytes: 1024}
  streamed_bf16_4x4x8: {recipe: d2245c812f2f5ebff95866e654d20f34, object: d2245c812f2f5ebff95866e654d20f346fc9aa7232737239b4b6bdd0c7e6f55a, bytes: 248018, registers: 0, shared_bytes: 0}
  streamed_c32_2x2x2: {recipe: "6a2b2a81afc6598b07610b4391b91148", object: "6a2b2a81afc6598b07610b4391b91148fa7dcb7ad91b2766d8d467c0cebe85eb", bytes: 57406, registers: 0, shared_bytes: 0}
  streamed_c64_2x2x2: {recipe: bb21e47c4f7bc18ed74d8b9bc30a1cd4, object: bb21e47c4f7bc18ed74d8b9bc30a1cd4a6d60b471a7ffa65824baab7559dd5e8, bytes: 58493, registers: 0, shared_bytes: 0}
  streamed_f16_4x4x8: {recipe: "67f2e9fca25d33d95a5866a2256cdc25", object: "67f2e9fca25d33d95a5866a2256cdc252c104da91f066d6e4bcfa69d970e8527", bytes: 230490, registers: 0, shared_bytes: 0}
  streamed_f32_4x4x4: {recipe: "4ee3456c6cf8a549d23b4307363191e7", object: "4ee3456c6cf8a549d23b4307363191e714e142b683553968e330b363af066d2a", bytes: 123686, registers: 0, shared_bytes: 0}
  streamed_f64_4x4x2: {recipe: "283be99b64d3ad5d398818c1963b5b23", object: "283be99b64d3ad5d398818c1963b5b23d1cfc4600c5c325bc04bd24c629a225f", bytes: 112928, registers: 0, shared_bytes: 0}
  streamed_f8e4m3_2x2x4: {recipe: "47c28e16e9187b7d0f31c8d6e723ea78", object: "47c28e16e9187b7d0f31c8d6e723ea78756bfc11a9cfeed9f5055b6e93f074d6", bytes: 145847, registers: 0, shared_bytes: 0}
  streamed_f8e4m3fnuz_2x2x4: {recipe: "7df03311bf95d93f1a9d989246b240d3", object: "7df03311bf95d93f1a9d989246b240d348af24faa9aca165530555fe69107a69", bytes: 143601, registers: 0, shared_bytes: 0}
  streamed_f8e5m2_2x2x4: {recipe: "3334b83881a12ac9859f049b6c66d449", object: "3334b83881a12ac9859f049b6c66d4496d57e6affebed840f160ee82f25f4117", bytes: 103365, registers: 0, shared_bytes: 0}
  streamed_f8e5m2fnuz_2x2x4: {recipe: "5b88ce9754beb7d4114f88617700c2c4", object: "5b88ce9754beb7d4114f88617700c2c4a40cd31108a49cb86488909750fa2828", bytes: 143601, registers: 0, shared_bytes: 0}
  streamed_i8_2x2x4: {recipe: be591f864e23aea1fe293f6383969a09, object: be591f864e23aea1fe293f6383969a099b8213de71344663c8ca95243f31e5c9, bytes: 58201, registers: 0, shared_bytes: 0}
  tiled_bf16_128x128x16_w2x2: {recipe: fdf0f4049914fc7187570db09ff81eee, object: fdf0f4049914fc7187570db09ff81eee7a919f3d8b91c3da7cf3246af99304cc, bytes: 230898, registers: 0, shared_bytes: 32768}
  tiled_bf16_32x32x16_s2: {recipe: ecfa3c83f0fe15caef38a28fa0a45a04, object: ecfa3c83f0fe15caef38a28fa0a45a04b8e5500655239fb074ab197dbed752d6, bytes: 107672, registers: 0, shared_bytes: 9216}
  tiled_c32_64x64x8_w2x2_s2: {recipe: "9b51d734b114887d8096062d2da449a6", object: "9b51d734b114887d8096062d2da449a68ff562dbbe2a40a72270895f08906b7b", bytes: 95886, registers: 0, shared_bytes: 16896}
  tiled_c64_64x64x8_w2x2: {recipe: fc45fea28b7eb17b697582982e9c8c4f, object: fc45fea28b7eb17b697582982e9c8c4f241e0c1145915afb536abdb99033889e, bytes: 121952, registers: 0, shared_bytes: 16640}
  tiled_f16_128x128x16_w2x2: {recipe: bd148c986295e2d554bcf93ed2b697c6, object: bd148c986295e2d554bcf93ed2b697c6115181b450906f1b7739fcba5ae08bfd, bytes: 228671, registers: 0, shared_bytes: 32768}
  tiled_f16_32x32x16_s2: {recipe: "0a36f17c6e0806275fe2f33e6e4fa631", object: "0a36f17c6e0806275fe2f33e6e4fa63109aee605043af800948c48b2b6643ff5", bytes: 105457, registers: 0, shared_bytes: 9216}
  tiled_f32_128x128x16_w2x2: {recipe: "1c285abae2b79b635417c7c0c42e1d53", object: "1c285abae2b79b635417c7c0c42e1d531606d1664157e887b5e0ed4b6871b1d6", bytes: 214590, registers: 0, shared_bytes: 32768}
  tiled_f32_32x32x16_s2: {recipe: c1e1467982f6ffcfa128fda32b0e70f0, object: c1e1467982f6ffcfa128fda32b0e70f03b17182d12f7f216f8c53e8a6b579552, bytes: 91535, registers: 0, shared_bytes: 9216}
  tiled_f32_64x64x16_w2x2_s2: {recipe: "0c508225cd6bec3c1de6d2f8b7204415", object: "0c508225cd6bec3c1de6d2f8b7204415da8b6ab761eede3b4e67756a3cb556e5", bytes: 81331, registers: 0, shared_bytes: 17408}
  tiled_f64_32x32x16_w2x2_s2: {recipe: "5acc9dda585c1892e0c8d4ee6c5f1059", object: "5acc9dda585c1892e0c8d4ee6c5f105992a521008c92fb3b78f5e7fb1260cca4", bytes: 59782, registers: 0, shared_bytes: 17408}
  tiled_f64_64x64x8_w2x2_s2: {recipe: "2cdc678f2d2e364db474c1435ec66075", object: "2cdc678f2d2e364db474c1435ec66075425a526bcd671c5cb666d03e5a35d0c5", bytes: 76616, registers: 0, shared_bytes: 16896}
  tiled_f8e4m3_64x64x16_w2x2_s2: {recipe: "6b48d5c9411a3382ae3c0ebf13de1b10", object: "6b48d5c9411a3382ae3c0ebf13de1b10006bead2dc5dc67ffd4787993ccb886f", bytes: 116956, registers: 0, shared_bytes: 17408}
  tiled_f8e4m3fnuz_64x64x16_w2x2_s2: {recipe: "62dad7a4adef24fe7f9ae193c4d9eaff", object: "62dad7a4adef24fe7f9ae193c4d9eaffd9574046ae86eae99027c7f3d3d646a6", bytes: 116727, registers: 0, shared_bytes: 17408}
  tiled_f8e5m2_64x64x16_w2x2_s2: {recipe: "13861868f25d3a8d8175ed087efc73c2", object: "13861868f25d3a8d8175ed087efc73c2e1da8088ac449ea325b2f8d6a65a9a0a", bytes: 112701, registers: 0, shared_bytes: 17408}
  tiled_f8e5m2fnuz_64x64x16_w2x2_s2: {recipe: "6e81d2b5887f0de33e068ccadd28c771", object: "6e81d2b5887f0de33e068ccadd28c77148c98eafe356f2c5177466f3435a584a", bytes: 116727, registers: 0, shared_bytes: 17408}
  tiled_i8_32x32x16_s2: {recipe: "5aeced097f16906c882af89d8d539f35", object: "5aeced097f16906c882af89d8d539f354b052277d9b3b920ed4c9f1388b2bfa9", bytes: 75499, registers: 0, shared_bytes: 9216}
