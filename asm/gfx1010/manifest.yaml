version: 1
toolchain: "Debian clang version 22.1.8 (1~deb12u1)"
kernels:
  reduce_c32: {recipe: "786134cceb7afda9799918b71f05cf23", object: f99aa0ca940022847ba2c14b0800c3bd304bdc91510b81ad7f3eae1059d54cfa, bytes: 5024, registers: 45, shared_bytes: 2048}
  reduce_c64: {recipe: c836da082b4b59fd15dbc4bbdd19b1ca, object: "45e86209f141c1146dbbbd6eef979d44603cfc097911b71eb46c41bc2ba71d4d", bytes: 5472, registers: 52, shared_bytes: 4096}
  reduce_f32: {recipe: "99c4490a007e4b125abe450ef9671aaa", object: "0061b6b861496737b22f93af148a0cde2a04aaa6298c632e78788845d6f037e1", bytes: 6048, registers: 42, shared_bytes: 1024}
  reduce_f64: {recipe: "7c5b27fed2c518bd530faaeec4fcc4a2", object: e1db117503b8cf8193c8f2ae749698210a0d1e5bfa5c0ce83f9828323a78921e, bytes: 5664, registers: 39, shared_bytes: 2048}
  reduce_i32: {recipe: "578ed570e02e613f01a65a80714c5625", object: "019582327448d15516b9c9c4c0e9c6bcc148985ac4da6b6aed925c404a4e0626", bytes: 4832, registers: 44, shared_bytes: 1024}
  streamed_bf16_4x4x8: {recipe: "8f5af533584e4069adcc9bedcb3d17d4", object: "2c816b23a1cbc0420577160139ac8b9465f9404f27086376ccb680e5e4e553b2", bytes: 21280, registers: 130, shared_bytes: 0}
  streamed_bf16_tn_2x2x16_l32: {recipe: "4ebbf3e3ab348b637a114db38c23df0b", object: d13b94891f8407b20f046962fc6b5cbc21ce39540c7503fc5a7b06423290c33d, bytes: 10264, registers: 114, shared_bytes: 0}
  streamed_c32_2x2x2: {recipe: "8c01e8884bc36ae58bbe4a17d10c4608", object: bdd890d995bdc0460613ef57afdffd4f50bd0750e396fa37d2245bc0955ead3a, bytes: 8664, registers: 68, shared_bytes: 0}
  streamed_c64_2x2x2: {recipe: f78e1feb7f4c445dd2df87ba181e0a66, object: "5666320ae22ee7cf199fe3773cd26fdbafb2fa72590d27cb21c685a18331a08f", bytes: 9176, registers: 92, shared_bytes: 0}
  streamed_f16_4x4x8: {recipe: "3e3a71c713c6b4f5739d8fa5666eafdc", object: e945e764f6941226b85569a26e730f1048ec2f557e35586c25fdc643f141838c, bytes: 20568, registers: 130, shared_bytes: 0}
  streamed_f16_tn_2x2x16_l32: {recipe: "8f1a7aa6573fbbc9736e2cf301eaabd6", object: b54124aaf85ec5b3c95b58971b9b5f8f6ba4fb4c36437ce946b8c935faf314d9, bytes: 10000, registers: 114, shared_bytes: 0}
  streamed_f32_4x4x4: {recipe: "79ceda81190ac30f320732190653a388", object: "77f17bbd022208fe8f8fa1aa0cef4a0c4ef7950fea2c00beec4e906dde4a4340", bytes: 14552, registers: 130, shared_bytes: 0}
  streamed_f32_tn_2x2x8_l32: {recipe: "81acbec1431e71ca26b1b7b1702daae5", object: a18f8f0e947ff09e77d5e0749dc492b4a4254c616843319674e7556e9b6ff175, bytes: 8584, registers: 108, shared_bytes: 0}
  streamed_f64_4x4x2: {recipe: b2cffe6fcf74c98225325e1ef93c114c, object: "695c1ecd5344c451ca10b79b6765069d1baa71903353fe0010a48a419627a566", bytes: 18904, registers: 176, shared_bytes: 0}
  tiled_bf16_128x128x16_w2x2_s2: {recipe: f1b398d749e1143dd08feecb847a8932, object: "33be24fb1444d0605aeaff08d81a1a8f840cb98508991160f612ffdff4dccab2", bytes: 23208, registers: 193, shared_bytes: 33792}
  tiled_bf16_32x32x16_w1x2_s2: {recipe: dbaadd9587eb9990f0d062741192cde0, object: "7fe3d827a4eb044df330835a877bc527e14e91ea50344d81be45aeb05c9568a9", bytes: 11352, registers: 67, shared_bytes: 9216}
  tiled_bf16_64x16x16_w2x1_s2: {recipe: "45edf1a7aeaff4799e0cd688eceb637d", object: "73e6b6df7e5840cd419d0add40d14dd7a420b9f7e2bfc85a34e9012ae5ab7a06", bytes: 12056, registers: 76, shared_bytes: 11264}
  tiled_bf16_64x64x16_w2x2_s2: {recipe: cced136a7f1ec868ab4ff29e3a86b7fe, object: "61a851b2698ce8f8912960c9b9440d0cebabdc7417bffe48aac96ebf073e0e6f", bytes: 12952, registers: 82, shared_bytes: 17408}
  tiled_c32_64x64x8_w2x2_s2: {recipe: a66d23c59103483e9f6870a0768ce1d6, object: ef2fc7efa200232e96a7fdb3e972a7f58aa6128fd890c960ef838dcabbe7e8b3, bytes: 14664, registers: 138, shared_bytes: 16896}
  tiled_c64_32x32x8_w2x2_s2: {recipe: a466844c729e5005854179859a2d599d, object: d42ddbead96b0fc20f1d763f597090cef1cdbaa4cbfdebeb42862b307579af6e, bytes: 9992, registers: 124, shared_bytes: 16896}
  tiled_f16_128x128x16_w2x2_s2: {recipe: "4728cb856ff99e786819c4a5409de4b9", object: "2f76528ea4ae77b60f30debe90d3135f8c771f4c579c50057d52c30374cacbb9", bytes: 23008, registers: 193, shared_bytes: 33792}
  tiled_f16_32x32x16_w1x2_s2: {recipe: "64318a6f5cb9e3aaf4007bec894e3528", object: "551961cd4975cbfd4aae28740b875810f2050f56ceb9ae0607916e8de2c50203", bytes: 11152, registers: 67, shared_bytes: 9216}
  tiled_f16_64x16x16_w2x1_s2: {recipe: "8251b6497838ac46bc7f32100da303b6", object: "5b64d46f5765462895368433694396b162e31b485c8987a864504e4dee8471a7", bytes: 11856, registers: 76, shared_bytes: 11264}
  tiled_f16_64x64x16_w2x2_s2: {recipe: eb774a39d03cdef116b6ab6cb129491f, object: "1c11c5b9d16a82dfa9c427621df4d7b9cafe604747b7baa25082df17f9d9a93e", bytes: 12816, registers: 82, shared_bytes: 17408}
  tiled_f32_128x128x16_w2x2_s2: {recipe: cf4767cc55b816ab022cc1d8281791bd, object: "0bce1dc8815ace7ea34b3b50f14e1bb3ed2ec0c60d01ab8cd83b5273294c92c6", bytes: 21856, registers: 218, shared_bytes: 33792}
  tiled_f32_32x32x16_w1x2_s2: {recipe: "5db4752cca735bf8dc7e6a61fec5b7d3", object: "1bcd9c396a1b5e0bcc7ec8708ac1018de846cad65551cd8cf9c7154a3d895ba1", bytes: 10448, registers: 79, shared_bytes: 9216}
  tiled_f32_64x64x16_w2x2_s2: {recipe: "87b6ceb9070390765245b9b80ce7bcf9", object: "05f7b3000f202d1dc98c3b8538a72d9cdf2d8cb7c3695cd7071a0085dc23d3e9", bytes: 11984, registers: 89, shared_bytes: 17408}
  tiled_f64_32x32x16_w1x2_s2: {recipe: f5c034d06c2005c7064da640dd98db92, object: "5bfd0aa24c479b961f2dad441586f592816d4981812a33c6e36aa16eee055c25", bytes: 14224, registers: 137, shared_bytes: 17408}
  tiled_f64_64x64x8_w2x2_s2: {recipe: c53a13005b345b9deb5ba2981df38024, object: "820d2e63a8ae0270bd6b8107a3ff209684c2c1cf1f75374b5c279d66b9dd1370", bytes: 13000, registers: 150, shared_bytes: 16896}
  tiled_f8e4m3_64x64x16_w1x2_s2: {recipe: a77c695517379f88457650ebd9131643, object: "2997400604c5d85845b594ee7ab1082e1368af99f4b1abc2dcbe8441082b7137", bytes: 20584, registers: 127, shared_bytes: 17408}
  tiled_f8e4m3fnuz_64x64x16_w1x2_s2: {recipe: ae6becaf36ce9637073895b32bc68cf4, object: "9d0717578ad3e5c3edcc744f6b29af3de7df2dcc5c75fbf4351be549099b862f", bytes: 21056, registers: 127, shared_bytes: 17408}
  tiled_f8e5m2_64x64x16_w1x2_s2: {recipe: "0fd37157da888fdcba1f16ed1b94721e", object: "5eacc3da3869321f6621f44225f0eedfe7129964294339369cb39104c456c591", bytes: 19368, registers: 127, shared_bytes: 17408}
  tiled_f8e5m2fnuz_64x64x16_w1x2_s2: {recipe: "2eb2b03c8e26fab5ebab73d65df0f2e5", object: a531a3f98c5d42487b6c99858fb954b583daa846081cf67e53b7bc47b88aac4d, bytes: 21056, registers: 127, shared_bytes: 17408}
  tiled_i8_128x128x16_w2x2_s2: {recipe: "892beba06e09136ca4a3d96f26a3ead0", object: "3de034ea7a3c808a75b2434a5dd5fba1734a9dca42849f11fc5259aa3f57bf99", bytes: 29784, registers: 202, shared_bytes: 33792}
  tiled_i8_32x32x16_w1x2_s2: {recipe: e32ed7708f3e1f5cfd6dd43d6e5763ec, object: "2cb1aa7c0644f0b4cfb0b9edb4e0c3b4fdcc32fc8c7f6d95cbbb84c0db86c237", bytes: 11144, registers: 63, shared_bytes: 9216}
