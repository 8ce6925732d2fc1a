version: 1
toolchain: "Debian clang version 22.1.8 (1~deb12u1)"
kernels:
  reduce_c32: {recipe: e38cdc01b979e3b8394b3c2f48c11bc1, object: bccc3ee0ddec25b529f9c99d9242b33ccc0040f5eadf356d7f2f9d6e68bb27ed, bytes: 5024, registers: 45, shared_bytes: 2048}
  reduce_c64: {recipe: fd8aac7541cae2cd74a74d848568714a, object: "4f04c4dc50fcd7bcafd1e8166b5ef9083f4f19a07c86e1553db679fb069cb55f", bytes: 5472, registers: 52, shared_bytes: 4096}
  reduce_f32: {recipe: "7aa8df946005b794ea66d1fc06c08104", object: "724ad751bbacb9447c32719e78a03d148afd622fa25e87874466b6018720aa5a", bytes: 6048, registers: 42, shared_bytes: 1024}
  reduce_f64: {recipe: "114ca1e7a78882549fe74439573afb3a", object: "77395387f84f6ba94e545fb71ea476bb3eb09ad7a18f87e5c9efb1ddbd7c2cb9", bytes: 5664, registers: 39, shared_bytes: 2048}
  reduce_i32: {recipe: "606ecbabae43b8254d88cebf5ee79280", object: cbbd1e4b9b7d6c57de61254b43e8cfa7df2bc41fdbeaf9bf1663bd233c1e83fa, bytes: 4832, registers: 44, shared_bytes: 1024}
  streamed_bf16_4x4x8: {recipe: d52a6346e2870667d5a5001563058694, object: eec33e0fcfd1e27e9099c484cfbcbb832471602dab152760dedbe902e09a3313, bytes: 21280, registers: 130, shared_bytes: 0}
  streamed_bf16_tn_2x2x16_l32: {recipe: f279bec6e49e24659df88a5edf85ee06, object: f7375d799630a77fc9ee7cb5cbbebdf06189b9a5a3d91a5040761b4ff884a166, bytes: 10264, registers: 114, shared_bytes: 0}
  streamed_c32_2x2x2: {recipe: "2beff7fbe8821faebe1c02f4bb97b12c", object: a23506d64e307a50ca90b01660fab271484e0b585f62e5421de30e93fabf4862, bytes: 8664, registers: 68, shared_bytes: 0}
  streamed_c64_2x2x2: {recipe: b2f18dbd38fd28cff2d4c68e2e863dcc, object: "560798a40f01df99d8d889cd1339c79a8623c82693b26879a463b508b26ec5f4", bytes: 9176, registers: 92, shared_bytes: 0}
  streamed_f16_4x4x8: {recipe: "59d3960f04dd9677bf10aa31b7374551", object: "00df2ddb7c98a4bf98819346f8d56dcc5a2bb7f51c26237dbda5aeab4eca0a48", bytes: 20568, registers: 130, shared_bytes: 0}
  streamed_f16_tn_2x2x16_l32: {recipe: "6a4be8f06372305df13bea2fdfb2c925", object: e70756999072d29e6ccdcc035a932c77e138f59fa00e8fa5279643a5c85face0, bytes: 10000, registers: 114, shared_bytes: 0}
  streamed_f32_4x4x4: {recipe: "5b3280e730be3e49e70de1c945b8c771", object: "6a012e479592934b2457334902c08006084aa41ca3fabe0f39508a4c91675536", bytes: 14552, registers: 130, shared_bytes: 0}
  streamed_f32_tn_2x2x8_l32: {recipe: c983979c6297d48ee0c8909a2c9ee071, object: c555539d1f5ff05462f45d856b2bdd9ec63466a20b658e21632b6ee3cd03f0d5, bytes: 8584, registers: 108, shared_bytes: 0}
  streamed_f64_4x4x2: {recipe: e9b1e1ec9a8a343310f49d7421211e85, object: "827fd56221f35c1583110ee459857ee93e172bbd8ccbb80422a207bb804d4c49", bytes: 18904, registers: 176, shared_bytes: 0}
  tiled_bf16_128x128x16_w2x2_s2: {recipe: "92aba602998412bf256ed3168512ffc3", object: f269aa9ea8bd11042440daeeeeb1104621b35be023ad202f652b8ae9ab5bd61d, bytes: 23208, registers: 193, shared_bytes: 33792}
  tiled_bf16_32x32x16_w1x2_s2: {recipe: "7349d4afa917230b7b4f6b25cbcc302f", object: "9fa42e54c3f825c81ad8c5a6b241b2931995f42c7afd94d013a92d816d957d94", bytes: 11352, registers: 67, shared_bytes: 9216}
  tiled_bf16_64x16x16_w2x1_s2: {recipe: bbda79c76fc47c68579b5537d5d4e604, object: "37e6914967d4ceb16759b18958074d22d238eb65782b7fa26fe743aeef46cb2e", bytes: 12056, registers: 76, shared_bytes: 11264}
  tiled_bf16_64x64x16_w2x2_s2: {recipe: f705810112c454430d82dc07940d9ed3, object: a3c555b8306aec8ccceb74800680fbb41b740f4c15b97bdfd24f67466f571aae, bytes: 12952, registers: 82, shared_bytes: 17408}
  tiled_c32_64x64x8_w2x2_s2: {recipe: "2a0bdbf90e965eca27b8a0706953af0b", object: "2d488decccd25d1da3964823d078051a00c93f185d3295ce40159fd047fe1c9f", bytes: 14664, registers: 138, shared_bytes: 16896}
  tiled_c64_32x32x8_w2x2_s2: {recipe: "2a3d79f9ade2daf09dca33e74b5c2f7b", object: fed226d7a52aa72c81ca4dcd8ecd092414f71fa0050a25f9eb9b59a325e35bb8, bytes: 9992, registers: 124, shared_bytes: 16896}
  tiled_f16_dot_128x128x32_w2x2_s2: {recipe: bc9f96487e0cd9e9e2b1b03d0172f5e3, object: "2e8d76a56d4c9a91273397318aa34449972d78657b0fd171d6e0523a1665c0cc", bytes: 27576, registers: 215, shared_bytes: 33792}
  tiled_f16_dot_32x32x32_w1x2_s2: {recipe: aceb6dfb64e3d348b7673852ffd7be6c, object: "6a196714edf3c8647b4785713608cd0de0266f8bc293a8245034248b4f6be4c0", bytes: 13680, registers: 77, shared_bytes: 9216}
  tiled_f16_dot_64x16x32_w2x1_s2: {recipe: "65099008b405ad307cfa680969da172b", object: "447d2fc0e402eaf694c7c236257a3616139442ac16c06db9fe26178eb3a5251d", bytes: 14768, registers: 85, shared_bytes: 11264}
  tiled_f16_dot_64x64x32_w2x2_s2: {recipe: fb9e6b81fd6fc7ec01706a1bf2a88ee0, object: "3bbd3fb7a94a245fe02c6e891cba9ff9da9c852a738ba5da1846739bee1b99e3", bytes: 15280, registers: 89, shared_bytes: 17408}
  tiled_f32_128x128x16_w2x2_s2: {recipe: "877df514ab38cc4f0cb9619b92689fbb", object: "9ae9dc3ecee13670b5d6425ef01ed536b11a6894a02b5063caec562579b4bc3a", bytes: 21856, registers: 218, shared_bytes: 33792}
  tiled_f32_32x32x16_w1x2_s2: {recipe: "054793942c2f3ba268f37414e37f7b55", object: d655cdf7b70bf901ca1a5671dc28045d6c38fc0634d09730c3e0e260034dce41, bytes: 10448, registers: 79, shared_bytes: 9216}
  tiled_f32_64x64x16_w2x2_s2: {recipe: "8006b2d0101b18317c6f774b8533cde0", object: dea549be6d2abef78437c92b320e2acbf6ae24b779c55ab3acf8a0f5f394452a, bytes: 11984, registers: 89, shared_bytes: 17408}
  tiled_f64_32x32x16_w1x2_s2: {recipe: "0eee4224ff4bc5893ccb3361e89f56de", object: c56f6fbdb35e2604ab3090aa0658056f90282b87636f2276159486739ae48be0, bytes: 14224, registers: 137, shared_bytes: 17408}
  tiled_f64_64x64x8_w2x2_s2: {recipe: "705b6cc8f86a202289619e4d40fbc563", object: "09f2a7a6c503b92b33a4f93c11952eae988890cbabd97e4ee7c4f969281dba7b", bytes: 13000, registers: 150, shared_bytes: 16896}
  tiled_f8e4m3_64x64x16_w1x2_s2: {recipe: "5390b03d39b344d19110eba4fd3abaa1", object: "68f631371f3c04c419b255d5b64295fd87f1bbf91629fd740061842545891c22", bytes: 20584, registers: 127, shared_bytes: 17408}
  tiled_f8e4m3fnuz_64x64x16_w1x2_s2: {recipe: f47ba7fb5db4aebed3b392089426f2a3, object: d93facbaf06f38dd9b31cdf503ee21ce228aad1e8f07d9f68721f47772506411, bytes: 21056, registers: 127, shared_bytes: 17408}
  tiled_f8e5m2_64x64x16_w1x2_s2: {recipe: "030d7fa058d14abd484bb5a16f3ccd2b", object: "6529d5bce66b481a8be297285c91cf148ee4aaee5eb5cee250954e3783e89fff", bytes: 19368, registers: 127, shared_bytes: 17408}
  tiled_f8e5m2fnuz_64x64x16_w1x2_s2: {recipe: "3fa336466f608a361571bd42c3bfeacf", object: e85eb6f10611fae9fc18df3f6c5a976a8de5c16f11d848b041343c61d6f5faec, bytes: 21056, registers: 127, shared_bytes: 17408}
  tiled_i8_dot_128x128x64_w2x2_s2: {recipe: "13f62f9a3faec7332a02d1ba4e518591", object: "00f89f1f1918fe81bf31a694bc47f23a25ecc03aa5e64597e5e161530765c8c1", bytes: 34928, registers: 217, shared_bytes: 33792}
  tiled_i8_dot_32x32x64_w1x2_s2: {recipe: ae19efa188410b4fa7e8d84838847b95, object: "5ddcb15cf643a9ffad3b451da8721a8d6dcd220ec5559cf1b370d93b75cb6ef9", bytes: 16936, registers: 78, shared_bytes: 9216}
