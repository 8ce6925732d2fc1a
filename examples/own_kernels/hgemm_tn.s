// f16 D = alpha * transpose(A) B + beta * C for gfx1031, with the arguments that Tensile's kernels take since ROCm 6.1.
// It is written to be read, not to be fast: each thread computes one element.

.amdgcn_target "amdgcn-amd-amdhsa--gfx1031"
.text

// v[at:at+1] = the address of element (row, column) of this block's matrix. v3 holds the index in the batch.
.macro locate at, base, strides, row, column
  v_mad_u64_u32 v[\at:\at+1], null, \column, s[\strides], 0
  v_mad_u64_u32 v[\at:\at+1], null, v3, s[\strides+1], v[\at:\at+1]
  v_mad_u64_u32 v[\at:\at+1], null, \row, 1, v[\at:\at+1]
  v_lshlrev_b64 v[\at:\at+1], 1, v[\at:\at+1]
  advance \at, s[\base], s[\base+1]
.endm

.macro advance at, low, high
  v_add_co_u32 v[\at], vcc_lo, \low, v[\at]
  v_add_co_ci_u32 v[\at+1], vcc_lo, \high, v[\at+1], vcc_lo
.endm

.protected Cijk_Alik_Bljk_HHS_BH_MT16x16x1_SN_K1
.globl Cijk_Alik_Bljk_HHS_BH_MT16x16x1_SN_K1
.type Cijk_Alik_Bljk_HHS_BH_MT16x16x1_SN_K1, @function
.p2align 8
Cijk_Alik_Bljk_HHS_BH_MT16x16x1_SN_K1:
  s_load_dwordx8 s[8:15], s[0:1], 16   // D, C, A, B
  s_load_dwordx2 s[16:17], s[0:1], 48  // alpha, beta
  s_load_dwordx8 s[20:27], s[0:1], 56  // the leading dimension and stride of each
  s_load_dwordx4 s[28:31], s[0:1], 88  // m, n, batch, k
  v_and_b32 v1, 15, v0
  v_lshrrev_b32 v2, 4, v0
  v_lshl_add_u32 v1, s2, 4, v1         // row
  v_lshl_add_u32 v2, s3, 4, v2         // column
  v_mov_b32 v3, s4
  v_mov_b32 v12, 0                     // sum
  s_waitcnt lgkmcnt(0)
  v_cmpx_gt_u32 s28, v1
  v_cmpx_gt_u32 s29, v2
  locate 4, 8, 20, v1, v2
  locate 6, 10, 22, v1, v2
  locate 8, 12, 24, 0, v1
  locate 10, 14, 26, 0, v2
.Lstep:
  s_sub_u32 s31, s31, 1
  s_cbranch_scc1 .Lscale
  global_load_ushort v13, v[8:9], off
  global_load_ushort v14, v[10:11], off
  s_waitcnt vmcnt(0)
  v_fma_mix_f32 v12, v13, v14, v12 op_sel_hi:[1,1,0]
  advance 8, 2, 0
  advance 10, 2, 0
  s_branch .Lstep
.Lscale:
  v_mul_f32 v12, s16, v12
  s_lshl_b32 s18, s17, 1               // C is not read if beta is 0
  s_cbranch_scc0 .Lstore
  global_load_ushort v13, v[6:7], off
  s_waitcnt vmcnt(0)
  v_fma_mix_f32 v12, s17, v13, v12 op_sel_hi:[0,1,0]
.Lstore:
  v_cvt_f16_f32 v12, v12
  global_store_short v[4:5], v12, off
  s_endpgm
  // The instruction prefetcher reads ahead.
  .fill 64, 4, 0xbf9f0000

.rodata
.p2align 6
.amdhsa_kernel Cijk_Alik_Bljk_HHS_BH_MT16x16x1_SN_K1
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_system_sgpr_workgroup_id_y 1
  .amdhsa_system_sgpr_workgroup_id_z 1
  .amdhsa_wavefront_size32 1
  .amdhsa_float_denorm_mode_32 3
  .amdhsa_kernarg_size 112
  .amdhsa_next_free_vgpr 15
  .amdhsa_next_free_sgpr 32
.end_amdhsa_kernel

.amdgpu_metadata
amdhsa.version: [1, 1]
amdhsa.target: amdgcn-amd-amdhsa--gfx1031
amdhsa.kernels:
  - .name: Cijk_Alik_Bljk_HHS_BH_MT16x16x1_SN_K1
    .symbol: Cijk_Alik_Bljk_HHS_BH_MT16x16x1_SN_K1.kd
    .kernarg_segment_size: 112
    .kernarg_segment_align: 8
    .group_segment_fixed_size: 0
    .private_segment_fixed_size: 0
    .max_flat_workgroup_size: 256
    .wavefront_size: 32
    .sgpr_count: 32
    .vgpr_count: 15
    .args:
      - {.name: Tensor2dSizeA, .offset: 0, .size: 8, .value_kind: by_value}
      - {.name: Tensor2dSizeB, .offset: 8, .size: 8, .value_kind: by_value}
      - {.name: AddressD, .offset: 16, .size: 8, .value_kind: by_value}
      - {.name: AddressC, .offset: 24, .size: 8, .value_kind: by_value}
      - {.name: AddressA, .offset: 32, .size: 8, .value_kind: by_value}
      - {.name: AddressB, .offset: 40, .size: 8, .value_kind: by_value}
      - {.name: Alpha, .offset: 48, .size: 4, .value_kind: by_value}
      - {.name: Beta, .offset: 52, .size: 4, .value_kind: by_value}
      - {.name: StridesD, .offset: 56, .size: 8, .value_kind: by_value}
      - {.name: StridesC, .offset: 64, .size: 8, .value_kind: by_value}
      - {.name: StridesA, .offset: 72, .size: 8, .value_kind: by_value}
      - {.name: StridesB, .offset: 80, .size: 8, .value_kind: by_value}
      - {.name: SizesFree, .offset: 88, .size: 12, .value_kind: by_value}
      - {.name: SizesSum, .offset: 100, .size: 4, .value_kind: by_value}
      - {.name: NumWorkGroups0, .offset: 104, .size: 4, .value_kind: by_value}
      - {.name: NumWorkGroups1, .offset: 108, .size: 4, .value_kind: by_value}
.end_amdgpu_metadata
