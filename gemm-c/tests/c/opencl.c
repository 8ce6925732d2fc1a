/* The OpenCL functions: every order and operation, events on a queue that is out of order, mistakes and teardown. */
#define CL_TARGET_OPENCL_VERSION 120

#include <complex.h>
#include <string.h>

#include <static_gemm_opencl.h>

#include "expect.h"

enum { M = 9, N = 7, K = 5, LD = 11, OFFSET = 3, LENGTH = OFFSET + LD * LD };
typedef double complex number;

static cl_device_id device;

static number *at(number *matrix, int by_rows, int row, int column) {
    return &matrix[OFFSET + (by_rows ? row * LD + column : row + column * LD)];
}

static number operand(number *matrix, int order, int op, int row, int column) {
    number stored = *at(matrix, (order == STATIC_GEMM_CL_ROW_MAJOR) != (op != STATIC_GEMM_OP_N), row, column);
    return op == STATIC_GEMM_OP_C ? conj(stored) : stored;
}

static void multiply_after_an_event(cl_context context, cl_command_queue queue, int order, int op_a, int op_b) {
    number host[3][LENGTH], wanted[LENGTH];
    for (int i = 0; i < 3 * LENGTH; i++) host[i / LENGTH][i % LENGTH] = i * 7 % 13 - 6 + (i * 5 % 11 - 5) * I;
    memcpy(wanted, host[2], sizeof wanted);
    for (int i = 0; i < M * N; i++) {
        number sum = 0, *c = at(wanted, order == STATIC_GEMM_CL_ROW_MAJOR, i % M, i / M);
        for (int l = 0; l < K; l++) sum += operand(host[0], order, op_a, i % M, l) * operand(host[1], order, op_b, l, i / M);
        *c = (2 + 3 * I) * sum + (-1 + 4 * I) * *c;
    }

    /* The operands arrive through another queue, and only after the call has returned. */
    cl_command_queue queues[2] = {queue, clCreateCommandQueue(context, device, 0, NULL)};
    cl_event gate = clCreateUserEvent(context, NULL), written[3], done[2];
    cl_mem buffers[3];
    for (int i = 0; i < 3; i++) {
        buffers[i] = clCreateBuffer(context, i < 2 ? CL_MEM_READ_ONLY : CL_MEM_READ_WRITE, sizeof wanted, NULL, NULL);
        EXPECT(!clEnqueueWriteBuffer(queues[1], buffers[i], CL_FALSE, 0, sizeof wanted, host[i], 1, &gate, &written[i]));
    }
    clFlush(queues[1]);
    EXPECT(!static_gemm_cl_zgemm(order, op_a, op_b, M, N, K, (cl_double2){{2, 3}}, buffers[0], OFFSET, LD, buffers[1],
                                 OFFSET, LD, (cl_double2){{-1, 4}}, buffers[2], OFFSET, LD, 2, queues, 3, written, done));
    cl_int status;
    EXPECT(!clGetEventInfo(done[0], CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL) && status > CL_COMPLETE);
    clSetUserEventStatus(gate, CL_COMPLETE);
    EXPECT(!clEnqueueReadBuffer(queues[1], buffers[2], CL_TRUE, 0, sizeof wanted, host[2], 1, &done[1], NULL));
    for (int i = 0; i < LENGTH; i++) EXPECT(host[2][i] == wanted[i]);

    for (int i = 0; i < 3; i++) clReleaseMemObject(buffers[i]), clReleaseEvent(written[i]);
    clReleaseEvent(gate), clReleaseEvent(done[0]), clReleaseEvent(done[1]), clReleaseCommandQueue(queues[1]);
}

static int refuses(cl_command_queue queue, cl_mem a, cl_mem c, size_t offset_c, cl_uint waits, const char *words) {
    cl_event event = NULL;
    return static_gemm_cl_sgemm(STATIC_GEMM_CL_COLUMN_MAJOR, STATIC_GEMM_OP_N, STATIC_GEMM_OP_N, 2, 2, 2, 1, a, 0, 2, a, 0,
                                2, 0, c, offset_c, 2, 1, &queue, waits, NULL, &event) &&
           !event && strstr(static_gemm_last_error(), words);
}

static cl_uint references(cl_context context) {
    cl_uint count = 0;
    clGetContextInfo(context, CL_CONTEXT_REFERENCE_COUNT, sizeof count, &count, NULL);
    return count;
}

int main(void) {
    cl_platform_id platform;
    EXPECT(!clGetPlatformIDs(1, &platform, NULL) && !clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_context other = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);

    cl_mem a = clCreateBuffer(context, CL_MEM_READ_ONLY, 16, NULL, NULL);
    cl_mem c = clCreateBuffer(context, CL_MEM_WRITE_ONLY, 16, NULL, NULL);
    cl_uint before = references(context);
    EXPECT(refuses(queue, a, c, 1, 0, "spans 5 elements"));
    EXPECT(refuses(queue, a, a, 0, 0, "CL_MEM_READ_ONLY"));
    EXPECT(refuses(queue, c, c, 0, 0, "CL_MEM_WRITE_ONLY"));
    EXPECT(refuses(queue, NULL, c, 0, 0, "is null"));
    EXPECT(refuses(NULL, a, c, 0, 0, "`queues`"));
    EXPECT(refuses(queue, a, c, 0, 1, "`wait_list`"));
    EXPECT(refuses(clCreateCommandQueue(other, device, 0, NULL), a, c, 0, 0, "another `cl_context`"));
    EXPECT(references(context) > before && !static_gemm_cl_teardown() && references(context) == before);

    /* There are more queues than the library keeps. */
    for (int i = 0; i < 18; i++) {
        queue = clCreateCommandQueue(context, device, i % 4 < 2 ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0, NULL);
        multiply_after_an_event(context, queue, i % 2, i / 2 % 3, i / 6);
        clReleaseCommandQueue(queue);
    }
    EXPECT(!static_gemm_cl_teardown());
    puts("done");
}
