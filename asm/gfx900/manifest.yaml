version: 1
toolchain: "Debian clang version 22.1.8 (1~deb12u1)"
kernels:
  reduce_c32: {recipe: "1a293d3251936a7f647a2d13678a8517", object: dd19440164ac78c6497da8f38b06b37d82398f3e0aeface232ae40ed3c5b756d, bytes: 4920, registers: 60, shared_bytes: 2048}
  reduce_c64: {recipe: fdb975fc824376d5ea81ee9325b29ee5, object: bd9b2d312343bc910db8c17b067b8e38eaaa5399766392eb2def7e922ccf0738, bytes: 5336, registers: 54, shared_bytes: 4096}
  reduce_f32: {recipe: "7e349a959b9e163e3d91f013f0365e57", object: "87a2bc06f98eb5775bceef32e12cd9a27a960c3853aead694d676ad176940eb9", bytes: 5960, registers: 44, shared_bytes: 1024}
  reduce_f64: {recipe: "5386a3efb4547534dd6aba4fdd3b7438", object: "2955586db276f92f65e82aa0f3b09e3218a21d5e271454a9a88adfac3149aa0b", bytes: 5616, registers: 40, shared_bytes: 2048}
  reduce_i32: {recipe: "65340fef5cd2d1438433229a35ecb4bb", object: bed8f36b8c46a0149602b982c39676c9d29046360c81665e845ea698b32ed470, bytes: 4720, registers: 37, shared_bytes: 1024}
  streamed_bf16_4x4x8: {recipe: "31c5b25fddc1bffb8cd2fa9a110f81be", object: fa3b56ac27b0d9fe1956afca34b9cfc61f4ab4f94b2cb53bdd0804aea3775fe3, bytes: 22728, registers: 130, shared_bytes: 0}
  streamed_bf16_tn_2x2x16_l32: {recipe: d6a98d458f7e7de3231afc7ecb0fa81a, object: ed5c416e1c922f0d43449ea63d770ab5594a0c4367fb18ae223e465b6d5c7e5b, bytes: 10256, registers: 80, shared_bytes: 0}
  streamed_c32_2x2x2: {recipe: "42c244d21f93f89d605c36b9c5d318f5", object: "8e0ea6175a7924d82c14aedb7e2b19b9156455c68d4b27118950b02bdc1c82e6", bytes: 8952, registers: 68, shared_bytes: 0}
  streamed_c64_2x2x2: {recipe: "4692db5104f899614a3a05b82c9b8b75", object: "45e96e75875b2415e2a7a2a8795bd961bcaa8cba50c159e9b81390b05fc9dbf2", bytes: 8936, registers: 92, shared_bytes: 0}
  streamed_f16_4x4x8: {recipe: bb4e42c56c16286433a80454cc2cce92, object: "32a480870c23957d211067a4de74d59e8d8b75788adf86d9ece63eeb3d961dc9", bytes: 21600, registers: 130, shared_bytes: 0}
  streamed_f16_tn_2x2x16_l32: {recipe: ee847e3b531d25bec08a7a5a56d62253, object: "495b3979b212547544172fad34ec357eea14a46648ae06ba4a4502766fc6fba2", bytes: 10112, registers: 77, shared_bytes: 0}
  streamed_f32_4x4x4: {recipe: d115ce4d2bf355be9438314330294836, object: fa5dfb2ab5bc6db15b1493dfb803cae447e82773ad01672e411b89b654333ab4, bytes: 15480, registers: 130, shared_bytes: 0}
  streamed_f32_tn_2x2x8_l32: {recipe: aae84f09a6dd85adb4af3f2ace1f22fd, object: "6150d7dceb3646f09f42e493866db0ec6f282295a725133611640e61b493f354", bytes: 8640, registers: 85, shared_bytes: 0}
  streamed_f64_4x4x2: {recipe: c39e4691873c692026f4ccd9f443cc73, object: a94490da1641b2ad6566403d5b961e7045c2ae61f85b8de669824e4f27a7a531, bytes: 18128, registers: 128, shared_bytes: 0}
  tiled_bf16_128x128x16_w2x2: {recipe: "46a84b0c0f5160b36c68d74e4d9b779c", object: ccbe211b070b3a4b2d8e9a6e12d9bc896e83e6cc861b271d1778a06af9ea1d12, bytes: 19344, registers: 127, shared_bytes: 32768}
  tiled_bf16_32x32x16_s2: {recipe: "76cc3daefa75170461137dd7c46e89f7", object: "068d6a02d32c599863755aa704150e9c0c74f02381285434b3675d4e87d7628a", bytes: 12232, registers: 61, shared_bytes: 9216}
  tiled_bf16_64x64x16_w2x2_s2: {recipe: c02c0863b7bf5b6b5a4b7ff7314815fb, object: "55601c46de84b55e69c98e3feaa50e62f9f2d81ec2eb3bb647e28f8dcfa75b32", bytes: 11224, registers: 59, shared_bytes: 17408}
  tiled_c32_64x64x8_w2x2_s2: {recipe: d90840e77a4a2340cdcc916237614008, object: "635993a3eddf831ef9b46c256299393b97988124fe2033cc9cd18188b74ccf68", bytes: 11936, registers: 93, shared_bytes: 16896}
  tiled_c64_64x64x8_w2x2: {recipe: "3d03ee6f12caf6a62d62841e2daf117c", object: "9e0c1fc61c030b73c0681af242e50fc50f8ea0915f297cfd5354d1a72b49c3e0", bytes: 12360, registers: 174, shared_bytes: 16640}
  tiled_f16_128x128x16_w2x2: {recipe: "2e03cb01201313df27b6a941aebdbaea", object: a474c80ae6fbe331f57879f2c58e16695fb7f8791218a9d42a3fa19361a32e30, bytes: 19200, registers: 125, shared_bytes: 32768}
  tiled_f16_32x32x16_s2: {recipe: "877b955b295777f97de37d676ae798a5", object: "1714180170c0978e184e99087f8709e7c51e1e51dbd953d0bcc3c683a24700bc", bytes: 12080, registers: 61, shared_bytes: 9216}
  tiled_f16_64x64x16_w2x2_s2: {recipe: d0facf1a477c8c16215ea22ab857d4fd, object: ac9ee73eb7bed5546747bd43bb3cc3d6ffd18d9ae94a91624b6157ccb3509261, bytes: 11064, registers: 59, shared_bytes: 17408}
  tiled_f32_128x128x16_w2x2: {recipe: acfb114a7d0b52919feeef1fd3e746b6, object: c77f0817ebd2a4f313447b74d723002a6dbd15e9f7bc8ebcd8a3c389b5780dc5, bytes: 18304, registers: 135, shared_bytes: 32768}
  tiled_f32_32x32x16_s2: {recipe: a9baf469da35044e7b83cc9c526c6397, object: e9cf27d048ee22ddb68f57180adcc5ae80f5663dd99fc7fc3e1a67f46291c0e9, bytes: 11312, registers: 71, shared_bytes: 9216}
  tiled_f32_64x64x16_w2x2_s2: {recipe: "1f555c3eb3406bfea95fc5d684c5882d", object: "57b61915c7ee88989ea73334eda3cb20dc38d41ceb17d23033da51cc703f5987", bytes: 10336, registers: 60, shared_bytes: 17408}
  tiled_f64_32x32x16_w2x2_s2: {recipe: "0528aab137b84d7db139d80e3ce02d69", object: "3cff9f6caa818fb1edbd0fc06c36cad7ca893718b7510625111ebf498271a605", bytes: 10048, registers: 56, shared_bytes: 17408}
  tiled_f64_64x64x8_w2x2_s2: {recipe: "9359e1471c844a80eed75a5e3c991ff6", object: b411ec36e45cadec40c702782acc0a21f91c902f11ffc3530be6d2e7744737ef, bytes: 10320, registers: 86, shared_bytes: 16896}
  tiled_f8e4m3_64x64x16_w2x2_s2: {recipe: "452ec17a762938975fd3708f3eaee1c9", object: a14c713626c382951956b3aefe6571e93ed1e9c260af1f00a4314db448943d70, bytes: 13040, registers: 59, shared_bytes: 17408}
  tiled_f8e4m3fnuz_64x64x16_w2x2_s2: {recipe: "7813277d264b28ad99b1d8404aa2ba66", object: "382d03795ca3f264e6ffb5007045a5dbdeba89359ad1e67564ed09ae1d6b4a0b", bytes: 13280, registers: 56, shared_bytes: 17408}
  tiled_f8e5m2_64x64x16_w2x2_s2: {recipe: "5b5a42e9b8b170b4adeabff5c95c3c91", object: b5b456d7640c3b6bc27f8203c5d2c0eb76413e959516fe887a63fd8f482b9d8a, bytes: 12800, registers: 58, shared_bytes: 17408}
  tiled_f8e5m2fnuz_64x64x16_w2x2_s2: {recipe: "9abdd976831f5cc52b04ba6190b115c8", object: "56ac9dca55338461e653aaae87c47bca2690136a62c520d0c1c2fda3f4899879", bytes: 13280, registers: 56, shared_bytes: 17408}
  tiled_i8_128x128x16_w2x2: {recipe: "5740343f5e56cd0b1c213e0cdfda95a9", object: "0b96493d2f5eec51c91531f429ba74ff44d608f0d6e0c12b1e60a6957b2bc446", bytes: 18120, registers: 117, shared_bytes: 32768}
  tiled_i8_32x32x16_s2: {recipe: ee4ecfc0999e45e1f486c227703a0b94, object: e58aafcb0a313152ec0a25c85502009cfa1ced75d3b1c2f26514b02d6d6c5e1b, bytes: 11088, registers: 57, shared_bytes: 9216}
