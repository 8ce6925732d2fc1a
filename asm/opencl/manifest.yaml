version: 1
toolchain: "none: the driver compiles OpenCL C 1.2"
kernels:
  reduce_c32: {recipe: "3632aadb1c47d5de9685d3e11627dd93", object: "3632aadb1c47d5de9685d3e11627dd9352f42c0dec8f1979a3219c45cb27c8d8", bytes: 17324, registers: 0, shared_bytes: 2048}
  reduce_c64: {recipe: "6c50eb7d72327a69966251570034ff70", object: "6c50eb7d72327a69966251570034ff7046cc65e426b0ecbd2f0b8fcead1c662b", bytes: 21259, registers: 0, shared_bytes: 4096}
  reduce_f32: {recipe: b6b079e36dbcc8d594c4aaea9b2b4756, object: b6b079e36dbcc8d594c4aaea9b2b4756fe4bc751bebd719c1461c3a73fa44995, bytes: 22777, registers: 0, shared_bytes: 1024}
  reduce_f64: {recipe: e1d719452eea6398044687f4aa6e8d66, object: e1d719452eea6398044687f4aa6e8d66914886eab8b7e44396da549137edcf23, bytes: 18824, registers: 0, shared_bytes: 2048}
  reduce_i32: {recipe: "75fe65febe4ef34070204178b30c36c8", object: "75fe65febe4ef34070204178b30c36c8a5c325c46fa5b65b41e4c230fa29cc24", bytes: 13166, registers: 0, shared_bytes: 1024}
  streamed_bf16_4x4x8: {recipe: "68b7a908398719b3a5caedcbebe8a747", object: "68b7a908398719b3a5caedcbebe8a747ca40a7f24a210e6cde3140c51d5bcaf6", bytes: 246488, registers: 0, shared_bytes: 0}
  streamed_c32_2x2x2: {recipe: "52a5ac07b138878c53aefe4f0a921ecf", object: "52a5ac07b138878c53aefe4f0a921ecf6134141225973a5c35289e9543689107", bytes: 57176, registers: 0, shared_bytes: 0}
  streamed_c64_2x2x2: {recipe: "5e2a64ef8fc7eeb539be372d03323bf3", object: "5e2a64ef8fc7eeb539be372d03323bf3c3db8bdf9ef8738ed66a33d223271491", bytes: 58335, registers: 0, shared_bytes: 0}
  streamed_f16_4x4x8: {recipe: e9bbd196fe63ef39c7593554fde1e9a1, object: e9bbd196fe63ef39c7593554fde1e9a11f69cc65b6d705c3f855431dc0cd5ba8, bytes: 228960, registers: 0, shared_bytes: 0}
  streamed_f32_4x4x4: {recipe: "37c5e79d5ca319b38868dceb40e0fe10", object: "37c5e79d5ca319b38868dceb40e0fe10e692b134c2cc3f5417399bb1b2325276", bytes: 122832, registers: 0, shared_bytes: 0}
  streamed_f64_4x4x2: {recipe: "44adc8464ebcf4230f9454a2abef16db", object: "44adc8464ebcf4230f9454a2abef16dbb1b5016f0da35ab6b5cfb096da4a0f8d", bytes: 112467, registers: 0, shared_bytes: 0}
  streamed_f8e4m3_2x2x4: {recipe: "7c1a2ca90476c3edc740aaddf041d0bd", object: "7c1a2ca90476c3edc740aaddf041d0bd048525b3121496e74b6d84aa0aa99679", bytes: 145095, registers: 0, shared_bytes: 0}
  streamed_f8e4m3fnuz_2x2x4: {recipe: "71fc2ce1890b0a440d0e9ac4a65231c0", object: "71fc2ce1890b0a440d0e9ac4a65231c04f4be21d1a28ff845aa4dfe3271171ca", bytes: 142851, registers: 0, shared_bytes: 0}
  streamed_f8e5m2_2x2x4: {recipe: "8e446152c992dc29fc6c4e2c1b5cf661", object: "8e446152c992dc29fc6c4e2c1b5cf6614c63fa8123947e6023e9d5c344c07f4f", bytes: 102629, registers: 0, shared_bytes: 0}
  streamed_f8e5m2fnuz_2x2x4: {recipe: "5a11854331d0359491e7da5e66a6d321", object: "5a11854331d0359491e7da5e66a6d32128d3d140e94e88eb20b3b3ab68dbc4b8", bytes: 142851, registers: 0, shared_bytes: 0}
  streamed_i8_2x2x4: {recipe: "8546388bd5480d10d7be05ca019ff3e3", object: "8546388bd5480d10d7be05ca019ff3e3456f995ecc2b84f7aa59216310f768fc", bytes: 57938, registers: 0, shared_bytes: 0}
  tiled_bf16_128x128x16_w2x2: {recipe: be6c872875835f38b58317bd74868b96, object: be6c872875835f38b58317bd74868b962a345e2047e292e3a6cc736395327e98, bytes: 230613, registers: 0, shared_bytes: 32768}
  tiled_bf16_32x32x16_s2: {recipe: "803fc98b3a533d0f24b799cce364241c", object: "803fc98b3a533d0f24b799cce364241cc85d5daf34270aa00d8da5289235b678", bytes: 107391, registers: 0, shared_bytes: 9216}
  tiled_c32_64x64x8_w2x2_s2: {recipe: "9820249de8010063239f2944fed4df53", object: "9820249de8010063239f2944fed4df534aa7d0b3aca5b0f07b8db223d01b89e2", bytes: 95733, registers: 0, shared_bytes: 16896}
  tiled_c64_64x64x8_w2x2: {recipe: df943c841dd593c9f8a418989aac56e0, object: df943c841dd593c9f8a418989aac56e0a9f984bc8099dc1e9a2e4c7f5c2976c7, bytes: 121831, registers: 0, shared_bytes: 16640}
  tiled_f16_128x128x16_w2x2: {recipe: cee95204507b2a8c69a064f4b05de182, object: cee95204507b2a8c69a064f4b05de182ecb3fe7444599c3afe0b5dd2bf235fa3, bytes: 228388, registers: 0, shared_bytes: 32768}
  tiled_f16_32x32x16_s2: {recipe: "3b40339fc8925a3ffc716c657309258a", object: "3b40339fc8925a3ffc716c657309258a752a5ceaf12f5ef5c2579b6a3bbcf8d4", bytes: 105176, registers: 0, shared_bytes: 9216}
  tiled_f32_128x128x16_w2x2: {recipe: "459c787214102520945a880337f4205e", object: "459c787214102520945a880337f4205ea41b5d686ee8d4def77a1a75ec76caf9", bytes: 214369, registers: 0, shared_bytes: 32768}
  tiled_f32_32x32x16_s2: {recipe: f8942841882076e4ee5814c482f906e6, object: f8942841882076e4ee5814c482f906e6083e64e0e1e4508be5b38905518010dc, bytes: 91314, registers: 0, shared_bytes: 9216}
  tiled_f32_64x64x16_w2x2_s2: {recipe: "400f3847acadae0a5d8c80127f184880", object: "400f3847acadae0a5d8c80127f184880de956ff0c0d89f2070314bef84d9401d", bytes: 81146, registers: 0, shared_bytes: 17408}
  tiled_f64_32x32x16_w2x2_s2: {recipe: "164e0b2115c1b727d022fe9323e3066f", object: "164e0b2115c1b727d022fe9323e3066f3d344d22f7be4f787799517d7643e8a4", bytes: 59629, registers: 0, shared_bytes: 17408}
  tiled_f64_64x64x8_w2x2_s2: {recipe: "69fb0c84b8d4d5f07e7e00215603f093", object: "69fb0c84b8d4d5f07e7e00215603f0938bc325ffb009416db99ea973bef4b58b", bytes: 76463, registers: 0, shared_bytes: 16896}
  tiled_f8e4m3_64x64x16_w2x2_s2: {recipe: "427994f0288f2cf63ed42bf58f8f1233", object: "427994f0288f2cf63ed42bf58f8f12332366957dcf1e91d8e5a04249883e2981", bytes: 116499, registers: 0, shared_bytes: 17408}
  tiled_f8e4m3fnuz_64x64x16_w2x2_s2: {recipe: f8614da8c4175ffc4d785391d8fac9cc, object: f8614da8c4175ffc4d785391d8fac9cc18f4b124c4407cd1a10f96f6a9ba2e33, bytes: 116270, registers: 0, shared_bytes: 17408}
  tiled_f8e5m2_64x64x16_w2x2_s2: {recipe: "432d563dc6d758f6b0d77edb771feddc", object: "432d563dc6d758f6b0d77edb771feddca74a15a8a4ff534ad8de346511b1e881", bytes: 112244, registers: 0, shared_bytes: 17408}
  tiled_f8e5m2fnuz_64x64x16_w2x2_s2: {recipe: "80eca6e58aac00d5a61b801af0423e34", object: "80eca6e58aac00d5a61b801af0423e34dbf79b81af7df7317220c2f48ecf1ee8", bytes: 116270, registers: 0, shared_bytes: 17408}
  tiled_i8_32x32x16_s2: {recipe: f5073acae163918e929a82c377b6492c, object: f5073acae163918e929a82c377b6492ceba14b73024d8ba75d65fa34da7ab956, bytes: 75314, registers: 0, shared_bytes: 9216}
