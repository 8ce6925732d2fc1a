typedef unsigned u32;
typedef unsigned long u64;
#define KERNEL extern "C" __attribute__((global, amdgpu_flat_work_group_size(128, 128))) void
#define THREAD __builtin_amdgcn_workitem_id_x()
#define BARRIER                                                   \
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup", "local"); \
  __builtin_amdgcn_s_barrier();                                   \
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup", "local")
