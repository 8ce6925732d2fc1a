/* GEMM on your own OpenCL queues and buffers, with the arguments of clBLAS. It needs the Cargo feature `opencl`. */

#ifndef STATIC_GEMM_OPENCL_H
#define STATIC_GEMM_OPENCL_H

#ifdef __APPLE__
#include <OpenCL/cl.h>
#else
#include <CL/cl.h>
#endif

#include "static_gemm.h"

// How all three matrices are stored. The numbers are clBLAS's, and the reverse of `static_gemm_order`'s.
typedef enum static_gemm_cl_order {
  STATIC_GEMM_CL_ROW_MAJOR = 0,
  STATIC_GEMM_CL_COLUMN_MAJOR = 1,
} static_gemm_cl_order;

#ifdef __cplusplus
extern "C" {
#endif

// C = alpha op(A) op(B) + beta C. `static_gemm_op` has clBLAS's numbers, and offsets count elements.
//
// The work goes to the first of the queues, and starts after the wait list. Unless `events` is null it gets one event
// for each queue, which completes with the work and which you must release. After a failure it is untouched, and
// `static_gemm_last_error` gives the cause.
static_gemm_status static_gemm_cl_sgemm(
    static_gemm_cl_order order, static_gemm_op op_a, static_gemm_op op_b, size_t m, size_t n, size_t k,
    cl_float alpha, cl_mem a, size_t offset_a, size_t lda, cl_mem b, size_t offset_b, size_t ldb,
    cl_float beta, cl_mem c, size_t offset_c, size_t ldc,
    cl_uint queue_count, const cl_command_queue *queues, cl_uint wait_count, const cl_event *wait_list, cl_event *events);

// The same for `double`. The device needs cl_khr_fp64.
static_gemm_status static_gemm_cl_dgemm(
    static_gemm_cl_order order, static_gemm_op op_a, static_gemm_op op_b, size_t m, size_t n, size_t k,
    cl_double alpha, cl_mem a, size_t offset_a, size_t lda, cl_mem b, size_t offset_b, size_t ldb,
    cl_double beta, cl_mem c, size_t offset_c, size_t ldc,
    cl_uint queue_count, const cl_command_queue *queues, cl_uint wait_count, const cl_event *wait_list, cl_event *events);

// The same for complex `float`.
static_gemm_status static_gemm_cl_cgemm(
    static_gemm_cl_order order, static_gemm_op op_a, static_gemm_op op_b, size_t m, size_t n, size_t k,
    cl_float2 alpha, cl_mem a, size_t offset_a, size_t lda, cl_mem b, size_t offset_b, size_t ldb,
    cl_float2 beta, cl_mem c, size_t offset_c, size_t ldc,
    cl_uint queue_count, const cl_command_queue *queues, cl_uint wait_count, const cl_event *wait_list, cl_event *events);

// The same for complex `double`. The device needs cl_khr_fp64.
static_gemm_status static_gemm_cl_zgemm(
    static_gemm_cl_order order, static_gemm_op op_a, static_gemm_op op_b, size_t m, size_t n, size_t k,
    cl_double2 alpha, cl_mem a, size_t offset_a, size_t lda, cl_mem b, size_t offset_b, size_t ldb,
    cl_double2 beta, cl_mem c, size_t offset_c, size_t ldc,
    cl_uint queue_count, const cl_command_queue *queues, cl_uint wait_count, const cl_event *wait_list, cl_event *events);

// Those functions keep a reference to each context and to the latest queues, with their kernels and workspaces. This
// waits for the work that uses a workspace, and gives them all up. Later calls start afresh.
static_gemm_status static_gemm_cl_teardown(void);

#ifdef __cplusplus
}
#endif

#endif
