/* static-gemm's C interface. Generated from the Rust source: `UPDATE_HEADER=1 cargo test -p static-gemm-c`. */

#ifndef STATIC_GEMM_H
#define STATIC_GEMM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// What a function returns. After anything but success, `static_gemm_last_error` gives the cause and the cure.
typedef enum static_gemm_status {
  STATIC_GEMM_STATUS_SUCCESS = 0,
  // An argument is wrong. Nothing was written.
  STATIC_GEMM_STATUS_INVALID_ARGUMENT = 1,
  // There is no such device, or no driver for it.
  STATIC_GEMM_STATUS_NO_DEVICE = 2,
  // This build has no kernel for that device or that GEMM.
  STATIC_GEMM_STATUS_UNSUPPORTED = 3,
  STATIC_GEMM_STATUS_OUT_OF_MEMORY = 4,
  // The GPU's driver reported an error.
  STATIC_GEMM_STATUS_DRIVER_ERROR = 5,
  // A bug in the library.
  STATIC_GEMM_STATUS_INTERNAL_ERROR = 6,
} static_gemm_status;

// How all the matrices of a GEMM are stored.
typedef enum static_gemm_order {
  STATIC_GEMM_ORDER_COL_MAJOR = 0,
  STATIC_GEMM_ORDER_ROW_MAJOR = 1,
} static_gemm_order;

// What is done to A or B: nothing, transposition, or that with conjugation.
typedef enum static_gemm_op {
  STATIC_GEMM_OP_N = 0,
  STATIC_GEMM_OP_T = 1,
  STATIC_GEMM_OP_C = 2,
} static_gemm_op;

// The type of a matrix's elements. A complex number is its real part and then its imaginary part.
typedef enum static_gemm_type {
  STATIC_GEMM_TYPE_F32 = 0,
  STATIC_GEMM_TYPE_F64 = 1,
  STATIC_GEMM_TYPE_C32 = 2,
  STATIC_GEMM_TYPE_C64 = 3,
  STATIC_GEMM_TYPE_F16 = 4,
  STATIC_GEMM_TYPE_BF16 = 5,
  STATIC_GEMM_TYPE_I8 = 6,
  STATIC_GEMM_TYPE_I32 = 7,
  STATIC_GEMM_TYPE_F8E4M3 = 8,
  STATIC_GEMM_TYPE_F8E5M2 = 9,
  STATIC_GEMM_TYPE_F8E4M3FNUZ = 10,
  STATIC_GEMM_TYPE_F8E5M2FNUZ = 11,
} static_gemm_type;

// The function that is applied last. GELU is the tanh form.
typedef enum static_gemm_activation {
  STATIC_GEMM_ACTIVATION_NONE = 0,
  STATIC_GEMM_ACTIVATION_RELU = 1,
  STATIC_GEMM_ACTIVATION_GELU = 2,
  STATIC_GEMM_ACTIVATION_SILU = 3,
} static_gemm_activation;

// How much accuracy a GEMM of `float`, real or complex, may give up for speed. A more exact kernel may always serve.
typedef enum static_gemm_precision {
  STATIC_GEMM_PRECISION_FULL = 0,
  // Three products of bf16 parts: about 16 bits of each input.
  STATIC_GEMM_PRECISION_BF16X3 = 1,
  // 11 bits of each input.
  STATIC_GEMM_PRECISION_TF32 = 2,
} static_gemm_precision;

// A device, with the stream that its GEMMs are queued on. Threads may share one, except to set or close it.
typedef struct static_gemm_handle static_gemm_handle;

// One operand, in the device's memory. Distances count elements.
typedef struct static_gemm_matrix {
  // The first element or, if `pointers`, an array of the address of each matrix.
  const void *data;
  // The distance between stored columns, or rows.
  int64_t ld;
  // The distance between the matrices of a batch, unless `pointers`. With 0 they share an input.
  int64_t stride;
  bool pointers;
} static_gemm_matrix;

// Values in the device's memory, or with a null address none.
typedef struct static_gemm_vector {
  void *data;
  size_t length;
} static_gemm_vector;

// D = activation(alpha op(A) op(B) + beta C + bias). Start from all zeros, and set what you need.
typedef struct static_gemm_description {
  // A `static_gemm_order`.
  int order;
  // A `static_gemm_op`.
  int op_a;
  // A `static_gemm_op`.
  int op_b;
  // The `static_gemm_type` of A and B.
  int input;
  // The `static_gemm_type` of C, D and the bias.
  int output;
  // A `static_gemm_activation`.
  int activation;
  int64_t m;
  int64_t n;
  int64_t k;
  // The number of products: 1 for a single one. With 0 nothing is done.
  int64_t batch;
  // On the host, of the input's type; but `float` for 16-bit and 8-bit floats, and `int32_t` for i8. Null means 1.
  const void *alpha;
  // The same, but null means 0.
  const void *beta;
  struct static_gemm_matrix a;
  struct static_gemm_matrix b;
  // If its `data` is null, C is D.
  struct static_gemm_matrix c;
  // It must not overlap any other operand, except by being C.
  struct static_gemm_matrix d;
  // m values, one for each row of D.
  struct static_gemm_vector bias_per_row;
  // Or n values, one for each column.
  struct static_gemm_vector bias_per_column;
  // For 8-bit floats: 1 or m of `float`.
  struct static_gemm_vector scale_a;
  // For 8-bit floats: 1 or n of `float`.
  struct static_gemm_vector scale_b;
  // Bytes of scratch memory to use in place of the handle's.
  struct static_gemm_vector workspace;
} static_gemm_description;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The message of this thread's latest failure, or an empty string. It stays valid until the thread's next failure.
const char *static_gemm_last_error(void);

// The name of the device at this index, such as "hip:0", or null after the last. The list is the CPU, and then each
// GPU that this build has kernels for.
const char *static_gemm_device_name(size_t index);

// Opens "cpu", "hip:N", "cuda:N" or "opencl:N", or with a null name the best device, with a stream of its own.
enum static_gemm_status static_gemm_open(const char *name, struct static_gemm_handle **handle);

// Waits for the handle's work, and frees the handle and what was allocated through it. It may be null.
enum static_gemm_status static_gemm_close(struct static_gemm_handle *handle);

// Queues later GEMMs on your `hipStream_t` or `CUstream`, which must outlive that use. The CPU ignores it.
enum static_gemm_status static_gemm_set_stream(struct static_gemm_handle *handle, void *stream);

// Limits the threads of each GEMM on the CPU. At first there is one for each core. A GPU ignores it.
enum static_gemm_status static_gemm_set_threads(struct static_gemm_handle *handle, uint32_t threads);

// Allows the handle's later GEMMs a `static_gemm_precision`. At first it is full.
enum static_gemm_status static_gemm_set_precision(struct static_gemm_handle *handle, int precision);

// Waits for the work on the handle's stream.
enum static_gemm_status static_gemm_synchronize(const struct static_gemm_handle *handle);

// Allocates zeroed memory on the device. Memory from `hipMalloc` or `cudaMalloc`, and on the CPU any, serves as well.
enum static_gemm_status static_gemm_alloc(const struct static_gemm_handle *handle, size_t bytes, void **memory);

// Waits for the handle's work, and frees memory that was allocated through it. The memory may be null.
enum static_gemm_status static_gemm_free(const struct static_gemm_handle *handle, void *memory);

// Waits for the handle's work, and copies bytes from the host to the device.
enum static_gemm_status static_gemm_upload(const struct static_gemm_handle *handle,
                                           void *to,
                                           const void *from,
                                           size_t bytes);

// Waits for the handle's work, and copies bytes from the device to the host.
enum static_gemm_status static_gemm_download(const struct static_gemm_handle *handle,
                                             void *to,
                                             const void *from,
                                             size_t bytes);

// Runs any GEMM. On a GPU it returns once the work is queued, and the memory must last until that has finished.
enum static_gemm_status static_gemm_run(const struct static_gemm_handle *handle,
                                        const struct static_gemm_description *description);

// C = alpha op(A) op(B) + beta C, with the arguments of `cblas_sgemm` but our own enums. It runs as `static_gemm_run`.
enum static_gemm_status static_gemm_sgemm(const struct static_gemm_handle *handle,
                                          int order,
                                          int op_a,
                                          int op_b,
                                          int64_t m,
                                          int64_t n,
                                          int64_t k,
                                          float alpha,
                                          const float *a,
                                          int64_t lda,
                                          const float *b,
                                          int64_t ldb,
                                          float beta,
                                          float *c,
                                          int64_t ldc);

// The same for `double`.
enum static_gemm_status static_gemm_dgemm(const struct static_gemm_handle *handle,
                                          int order,
                                          int op_a,
                                          int op_b,
                                          int64_t m,
                                          int64_t n,
                                          int64_t k,
                                          double alpha,
                                          const double *a,
                                          int64_t lda,
                                          const double *b,
                                          int64_t ldb,
                                          double beta,
                                          double *c,
                                          int64_t ldc);

// The same for complex `float`. Alpha and beta are on the host.
enum static_gemm_status static_gemm_cgemm(const struct static_gemm_handle *handle,
                                          int order,
                                          int op_a,
                                          int op_b,
                                          int64_t m,
                                          int64_t n,
                                          int64_t k,
                                          const void *alpha,
                                          const void *a,
                                          int64_t lda,
                                          const void *b,
                                          int64_t ldb,
                                          const void *beta,
                                          void *c,
                                          int64_t ldc);

// The same for complex `double`.
enum static_gemm_status static_gemm_zgemm(const struct static_gemm_handle *handle,
                                          int order,
                                          int op_a,
                                          int op_b,
                                          int64_t m,
                                          int64_t n,
                                          int64_t k,
                                          const void *alpha,
                                          const void *a,
                                          int64_t lda,
                                          const void *b,
                                          int64_t ldb,
                                          const void *beta,
                                          void *c,
                                          int64_t ldc);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* STATIC_GEMM_H */
