version: 1
toolchain: "Debian clang version 22.1.8 (1~deb12u1)"
kernels:
  reduce_c32: {recipe: "207aaea03d0d96b34237249768557b16", object: "8c27fbfb63bb954d32c5b1206ee70d4cf27230fa3219e7f1c1e99486d0b10ea9", bytes: 5472, registers: 47, shared_bytes: 2048}
  reduce_c64: {recipe: "06974a242bf9489a2de46798ed3436fd", object: "381b35c6c23f582bd58e72f142373b025d551bd0afefd1e254fe183fb21f827a", bytes: 5856, registers: 56, shared_bytes: 4096}
  reduce_f32: {recipe: "4a8429f04ebd1ac3338e6fbe4993bdcf", object: c8c3ab404695a50edf8e8c1368ef028f77fdb93553e1378d688f40eb7d9137be, bytes: 6624, registers: 48, shared_bytes: 1024}
  reduce_f64: {recipe: "8a7f5b0ee95042fc70498cb8368e042e", object: "03eda263cd76c702c72c717e3ac0e80a978e7a95ead8fa0d391bad3c33edeaf9", bytes: 6240, registers: 40, shared_bytes: 2048}
  reduce_i32: {recipe: d9848e5a2630c5e2717aece738990742, object: c840ee2578736230ac43bb1dc7bccb51c568f997433cd78acbd7ea7927e6035c, bytes: 5344, registers: 46, shared_bytes: 1024}
  streamed_bf16_4x4x8: {recipe: c79feaae578d6213563e29f5a09ee361, object: c2f84d20f0997dcb522337904839b4ba3e67993f94ca1e91f5c8cf89f696d82b, bytes: 23328, registers: 130, shared_bytes: 0}
  streamed_bf16_tn_2x2x16_l32: {recipe: a8fe41166a2951e71b23421c6765178f, object: "6553c795a71b11b1f3a0f968ec6c138a5a77c1916db5c6cc2f49a8977affe0e1", bytes: 11480, registers: 101, shared_bytes: 0}
  streamed_c32_2x2x2: {recipe: c4e44d9c70511b9ef89d93f7b1d153d7, object: ac22158413eda2b5bea28d326414ad31be816f69add9ea5dd31dad798b459e91, bytes: 9496, registers: 64, shared_bytes: 0}
  streamed_c64_2x2x2: {recipe: "324767856c6bc3ab76c0db266fdf6a34", object: "6104ea49c5bff6ea4c75c3378f1f1c328dc9975b6ba6c503774d3a5475d69dfc", bytes: 10008, registers: 88, shared_bytes: 0}
  streamed_f16_4x4x8: {recipe: "95639f54c7754173f3ce0274544cb00e", object: "759be28c6abd2c42aeef5b1b13c2778d716952eca3461ecc1e0970ebddaae939", bytes: 22296, registers: 130, shared_bytes: 0}
  streamed_f16_tn_2x2x16_l32: {recipe: "6bac7271ad298300976b7e18ed4fbaad", object: "265a1f0881fb89cdd21e1b6f39367a855599bbc602b06c15a480b72b2820930b", bytes: 11088, registers: 96, shared_bytes: 0}
  streamed_f32_4x4x4: {recipe: b0949a99171e90e1d44f8a5b32826c35, object: "08eae3e449e1fac25ba6fdf2bd1ee1569ba63836723188b62ec331b879833344", bytes: 16024, registers: 130, shared_bytes: 0}
  streamed_f32_tn_2x2x8_l32: {recipe: d361f6d13dec05b72da768fdba22e9d2, object: "235fa947bee7dbbd3de33949a4181ca24bea819f31c8d8da456c9d17f6ecca73", bytes: 9544, registers: 96, shared_bytes: 0}
  streamed_f64_4x4x2: {recipe: d3e5efcffa0c7cc2375b895582dfe262, object: "70b6f8fdcf3fdbe5ee93d8bcd4e5db52bf3d61f712b0f72e75da4445c5501747", bytes: 21016, registers: 176, shared_bytes: 0}
  tiled_bf16_matrix_128x128x32_w2x2_s2: {recipe: "5c15599ae4d88f6ba52b62ebcae14854", object: "068261ad10ceabb72495fdb33ca643088a6df6994a8938ee425f41d7000c49e7", bytes: 21016, registers: 236, shared_bytes: 32768}
  tiled_bf16_matrix_32x32x64_w2x2_s2: {recipe: "45df8881fb33f841fc90805b15f6d1ef", object: ea6d186074165bbefae0fd081d0374658d1a13c38c2804a7ba237867da1529f0, bytes: 13960, registers: 108, shared_bytes: 16384}
  tiled_bf16_matrix_64x16x64_w4x1_s2: {recipe: d9e85b63c48409417e259e4b9774c18c, object: "07e9a677fe5af3286fb3594187a08e26dfd619782f7558b469cd3e9171a9a40c", bytes: 15240, registers: 117, shared_bytes: 20480}
  tiled_bf16_matrix_64x64x32_w2x2_s2: {recipe: "0bab002d4ab6c65272e13d0d95cc30ba", object: "79aa72ae4c8fdf87d28ee9cd76f87e65ac15edcb6febd4d792adffdd20e1b384", bytes: 14472, registers: 132, shared_bytes: 16384}
  tiled_c32_64x64x8_w2x2_s2: {recipe: c13c8134cfc6d0498a456ce36dfa606c, object: "0ea7f7704ac3da07a540c4feb58f112cff68a612018ba5d0880aa77e67f3d8d1", bytes: 15304, registers: 137, shared_bytes: 16896}
  tiled_c64_32x32x8_w2x2_s2: {recipe: f3fdf453536c9dcae7e8fa538a4ad935, object: "1dbb403e418c33232c7f1efc051176258bcb1e73473a8113149152e71c3f749a", bytes: 10568, registers: 115, shared_bytes: 16896}
  tiled_f16_matrix_128x128x32_w2x2_s2: {recipe: "74961bdce792a22f4d7496971b1c2070", object: b2207617ffae33dc554206aae37b3f5ffb3640a6006a403b83d18de7bb0d37db, bytes: 20752, registers: 236, shared_bytes: 32768}
  tiled_f16_matrix_32x32x64_w2x2_s2: {recipe: f7005f758be2c322b8ec378883d6914d, object: f94e81992b09f48873f2fcb82ac1be465d06657a1ac9995098cd23bdf345175a, bytes: 13696, registers: 108, shared_bytes: 16384}
  tiled_f16_matrix_64x16x64_w4x1_s2: {recipe: bc1242ccb2a17a6e9a680eb0d661e8a3, object: a1f68fe71d296e42bc81156c4da23a38723ba1cacecc3d1669fbd1d9143906ae, bytes: 14976, registers: 117, shared_bytes: 20480}
  tiled_f16_matrix_64x64x32_w2x2_s2: {recipe: e16f58763bbc1c83ccb258fbf545e7cf, object: "849a2e517e7bffaf6c975c14f0c502c8b25dc346450d4a64ee58d637b16a740e", bytes: 14208, registers: 132, shared_bytes: 16384}
  tiled_f32_128x128x16_w2x2_s2: {recipe: "205d34694bd13fb8dcf6e90914cd5b98", object: "3405900099430c2676469f2cb55e814adc5e62630e23da4a4c217466d08517f9", bytes: 22624, registers: 214, shared_bytes: 33792}
  tiled_f32_32x32x16_w1x2_s2: {recipe: "04fdd10c050e216cd2361e7ec464729f", object: "5e586eed454ceecbb26727c023e5939388a689ac4922916f7d871fac424da505", bytes: 11088, registers: 77, shared_bytes: 9216}
  tiled_f32_64x64x16_w2x2_s2: {recipe: "198c0ffc3b1118b600b058db7e463126", object: cdd57830630c904b53b7409eae996518affe4d2d1a4eb6b44f3dc091e4118069, bytes: 12624, registers: 89, shared_bytes: 17408}
  tiled_f64_32x32x16_w1x2_s2: {recipe: "82ec28219287da6ba3cfb19fc25afd55", object: "602dafeeccb0bfcd49e92a004c78e2d98d5feecbf54f642d7643cf76948db1b4", bytes: 15312, registers: 117, shared_bytes: 17408}
  tiled_f64_64x64x8_w2x2_s2: {recipe: "5e5a61057f1558f3fe5a4f41d8084964", object: "0de010c945ff9d5afd5ff15ce8e9248eda656cc47f3008be7974fdb9430d3bad", bytes: 13768, registers: 151, shared_bytes: 16896}
  tiled_f8e4m3_matrix_128x128x32_w2x4_s2: {recipe: "7f7dab90b0cae67cc5d93d91ae6fec5d", object: "02ac2e15ed03b090ce7acea05391058574753fd4d984e15d27902af908a10d96", bytes: 17704, registers: 184, shared_bytes: 33792}
  tiled_f8e4m3fnuz_matrix_128x128x32_w2x4_s2: {recipe: "90506f64866bce32b682b5aca755bb1d", object: "22b43e65852180355a7a93898a20468c4559fd71bfd1fa9dda2cb6404a6ae89c", bytes: 18368, registers: 184, shared_bytes: 33792}
  tiled_f8e5m2_matrix_128x128x32_w2x4_s2: {recipe: "089cfe5d6296b534a200565b14488691", object: "35b5eb357cfef37dcf74a0d82cb46db572e4f158c28f4e0af382b966674008fc", bytes: 16168, registers: 184, shared_bytes: 33792}
  tiled_f8e5m2fnuz_matrix_128x128x32_w2x4_s2: {recipe: "9e451b97a2ba02b673ef034cce7365b9", object: "55b46d4c8d7d40badec62f89c5ed67938a3b69813c68571734bab1f177d1a062", bytes: 18368, registers: 184, shared_bytes: 33792}
  tiled_i8_matrix_128x128x64_w2x2_s2: {recipe: f713a79cb60098c6641b4b256aadacb6, object: "6839bc31a2472029feb9fb2dd6e724c2ee02015f46920339643923de1bfa6a35", bytes: 29192, registers: 216, shared_bytes: 32768}
  tiled_i8_matrix_32x32x128_w2x2_s2: {recipe: c4665842e919c288aa666ace572a6c91, object: "50f5e812a89d9cc403a5d037607893f125f6e5133d5f1a82da823eaa81576518", bytes: 17280, registers: 82, shared_bytes: 16384}
