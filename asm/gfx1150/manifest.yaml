version: 1
toolchain: "Debian clang version 22.1.8 (1~deb12u1)"
kernels:
  reduce_c32: {recipe: "52ff4bfae72bbf4f099e119de6deafe9", object: "19e8e69de0286fb2a088ef1a34f06d7d5d45082d82d40f2b83200e21e0fbf41c", bytes: 5472, registers: 45, shared_bytes: 2048}
  reduce_c64: {recipe: dbd0162e0e580af705ffc9766471f1ad, object: fac355fd7ce53dd4eeb3adfee1279a5cfe003b0fc7d2825cc5d6cdab4b969b0f, bytes: 5856, registers: 55, shared_bytes: 4096}
  reduce_f32: {recipe: "1fe71dfc5a0bf3c589a99092bf19e0da", object: da70f1c394ce5800503fee6245b5f7e5c6c7eaa8bd99a5b5e0c0cc612db88ab3, bytes: 6624, registers: 42, shared_bytes: 1024}
  reduce_f64: {recipe: "6daeee66ac1a776419dacfd268f9ed7b", object: "1c66abdc9b057b6f60a03841e09e66e0c217e10a7931b3e512ed5040c054d671", bytes: 6240, registers: 39, shared_bytes: 2048}
  reduce_i32: {recipe: efa65d3ca6a160f9f5a2548389c9cb8f, object: dd2b727c6a333a73a3b580069bb764c37940b0f860261b5a56c87f4895765123, bytes: 5216, registers: 44, shared_bytes: 1024}
  streamed_bf16_4x4x8: {recipe: "42ea35d839ea5ab657c76ba81b9dd553", object: eace1d734707b5f85200df8f44f8290ee656ae5e5991c43443079a6c01442954, bytes: 23200, registers: 130, shared_bytes: 0}
  streamed_bf16_tn_2x2x16_l32: {recipe: "7f5841f18294c3b024f1609cc1fd7bd6", object: "72843f9725d5c36a7079e883c4688bc47be6094be95d3b9e3cd1884ad9db3b8d", bytes: 11352, registers: 101, shared_bytes: 0}
  streamed_c32_2x2x2: {recipe: "5ffeec32639b6e809613b104e0839fd5", object: "4705a45d5f0e7b57ba8660bdec08ee1bf123170a9d44a9fd369c34b85b6daf6f", bytes: 9496, registers: 64, shared_bytes: 0}
  streamed_c64_2x2x2: {recipe: dd2c292ad2710bb3c6f338960882baa9, object: f3a656662b7e337db13ffca45581dd2bb7b631df4cbb1b64746af30ebc25b9e0, bytes: 9880, registers: 88, shared_bytes: 0}
  streamed_f16_4x4x8: {recipe: b9863b98d9927ef0bf413419b3e0668c, object: "3be122fd7317ebda89f1723aa61daf4fdf54cf43ae969cc034bae47915bce31a", bytes: 22168, registers: 130, shared_bytes: 0}
  streamed_f16_tn_2x2x16_l32: {recipe: "4df55f582a63c2cbda1d62dbe58174a5", object: "3934b29d25ca0b50431c3e8e8493b80b9ba65fc2acc50218028d89f3bb761961", bytes: 11088, registers: 96, shared_bytes: 0}
  streamed_f32_4x4x4: {recipe: c4ee7b6cf3bcd43f624f05972ac36417, object: cbb9279398bf9b7d48a78dce94320ed0d43a340da39227ac34732fed561046a3, bytes: 15896, registers: 130, shared_bytes: 0}
  streamed_f32_tn_2x2x8_l32: {recipe: "2b7865ea955b9293b90a996dbfe2707e", object: b1e8bdab82dfe0196134670ed914af2954ac0e0ba73c4a0f339acb4b72643ec7, bytes: 9544, registers: 96, shared_bytes: 0}
  streamed_f64_4x4x2: {recipe: "8def80019c88b21046e6d3550928b9cb", object: "62eb1a2cc480af6da1d438e38a830516e16322baaf09d5a1503645bb288e9805", bytes: 21016, registers: 176, shared_bytes: 0}
  tiled_bf16_matrix_128x128x32_w2x2_s2: {recipe: "01a5991ecdddc6c640376c6ba418a368", object: "29c5817ecbc3ccdfaa45f7e3eda080cd9eef5d73efbaddfea531f6371a15de51", bytes: 20760, registers: 236, shared_bytes: 32768}
  tiled_bf16_matrix_32x32x64_w2x2_s2: {recipe: "39baa4a767f285fde199562850073742", object: "038708ec6051f08cda24313649acd99a4b6d3cb576aa0f2faf8adc0fe28bd8fb", bytes: 13832, registers: 108, shared_bytes: 16384}
  tiled_bf16_matrix_64x16x64_w4x1_s2: {recipe: "407ea294cdad7c1be017862e070074bc", object: "849e3dbcfbeac9d132c02509a7e0ad015969972b5b9d088c69f77677793e4553", bytes: 15112, registers: 118, shared_bytes: 20480}
  tiled_bf16_matrix_64x64x32_w2x2_s2: {recipe: "741acb5d21233c5117b56b4a3c9b7498", object: b4e332616be4a27a3eb8b48df3765afbe743744df8ce3ab6274b679c0ee3a8fc, bytes: 14344, registers: 132, shared_bytes: 16384}
  tiled_c32_64x64x8_w2x2_s2: {recipe: "0f860707cc6c81e08ef9b36dd8172c14", object: "8b5d400602a712d5ea1fe6f373c0b0589bb3a5d0dd59081c58e900e59263768a", bytes: 15176, registers: 138, shared_bytes: 16896}
  tiled_c64_32x32x8_w2x2_s2: {recipe: fed37d9621df946ef407c234487f190d, object: "62e1c2b3d0d7853902887b8eeab75764e6c661d6fbffecadd01b9d260fae23b8", bytes: 10440, registers: 112, shared_bytes: 16896}
  tiled_f16_matrix_128x128x32_w2x2_s2: {recipe: "1d67420a43e2e1a5f053664a64532b03", object: "89ea42a08f8760b7fa88bf0789158fe0ae5fcb34d52996426a8cf53fcc25d345", bytes: 20624, registers: 236, shared_bytes: 32768}
  tiled_f16_matrix_32x32x64_w2x2_s2: {recipe: "85afd4efe3ddca65ae43b4bfba7028a9", object: "0f7b5ffb896e6e469f7d90480b34ce956e2823eff671a11625a149761ea24d5e", bytes: 13696, registers: 108, shared_bytes: 16384}
  tiled_f16_matrix_64x16x64_w4x1_s2: {recipe: dbfe743d29b8c39a6e8a24e2ba6a75a4, object: "88624b12c0dcb71c6b885a014d621043e8dd7db033b230fe5bc4b6df39ca28f4", bytes: 14848, registers: 118, shared_bytes: 20480}
  tiled_f16_matrix_64x64x32_w2x2_s2: {recipe: "20a8a963224ecf37e81f2a2a8aa93d8e", object: bd1aa877541631a969a8de88ec49a5f89d0a03f955d937fcda28e8f7659dc259, bytes: 14208, registers: 132, shared_bytes: 16384}
  tiled_f32_128x128x16_w2x2_s2: {recipe: c42616d1eda82b794bd296a971d657d1, object: "3fd6b173fd869d9c652314a0cf9697eec2cd3f90cfff3690f632a47b2dbcb87e", bytes: 22496, registers: 218, shared_bytes: 33792}
  tiled_f32_32x32x16_w1x2_s2: {recipe: e56e7e9a799e398b5dd3c17f77dfdd9e, object: be85a085b05dc409618c920bb33f575fd4303eabb4bc80b96719d5f8c9560b11, bytes: 11088, registers: 79, shared_bytes: 9216}
  tiled_f32_64x64x16_w2x2_s2: {recipe: "7487d3de0f0eccabea20049d026a0bf0", object: c124e7079b77453549e94afaf66069d48f24e0e886ead6fa6753f648d5395b66, bytes: 12624, registers: 89, shared_bytes: 17408}
  tiled_f64_32x32x16_w1x2_s2: {recipe: cb4f4c056ec9c5df484224928a1e87a8, object: f484fc01312c2cf95d99d2b21c8ac63275cdd1f493a7fc4d6a5e190413e92783, bytes: 15056, registers: 119, shared_bytes: 17408}
  tiled_f64_64x64x8_w2x2_s2: {recipe: "2cf7a61108d869fbafda11a1cf6fcf67", object: be1615364aeb1309c9e4a9d9f62bc124e4b8c2bde4a55fd29005316c1bfefd8d, bytes: 13768, registers: 149, shared_bytes: 16896}
  tiled_f8e4m3_matrix_128x128x32_w2x4_s2: {recipe: d9464560969aab1754614f3cc79ee560, object: fefa21727a16bbfe300d6cb07873197e5b225da04002547774a8816d53acc225, bytes: 17704, registers: 184, shared_bytes: 33792}
  tiled_f8e4m3fnuz_matrix_128x128x32_w2x4_s2: {recipe: "2a18d324d41866cb7e7a196e1a908bcb", object: b6cb2ccb12d82b9bb6f0859d4c89bda38b532b81e3861a6bc3ca19d4c28656b9, bytes: 18368, registers: 184, shared_bytes: 33792}
  tiled_f8e5m2_matrix_128x128x32_w2x4_s2: {recipe: "9eaa7af129578a6ab5441776a32b0808", object: "715b0607184caa4d182dec91bceb934f54718e986cfe1a891453d8a8ec3603e6", bytes: 16168, registers: 184, shared_bytes: 33792}
  tiled_f8e5m2fnuz_matrix_128x128x32_w2x4_s2: {recipe: "3c481b7850db5ab5b1bd1b802169efc5", object: "108339c3e90224f16edfb5c5b31d27b768f0dfb4b618b7e425f08983d939d3dd", bytes: 18368, registers: 184, shared_bytes: 33792}
  tiled_i8_matrix_128x128x64_w2x2_s2: {recipe: "37c5d8593aa219b13c085b7558fcf102", object: "96f83484b4fca2a325f2b1c75353dc10e3ac171be5e59c09c381c4a6e50829bb", bytes: 29064, registers: 216, shared_bytes: 32768}
  tiled_i8_matrix_32x32x128_w2x2_s2: {recipe: fc2cfd91800fd3d924c3da974a98ad25, object: "4bf8e9f8aeb2296ee1f3d58136b84c624b0d4019b03ec724b0610cb8eeb1c765", bytes: 17152, registers: 82, shared_bytes: 16384}
