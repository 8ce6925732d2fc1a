/* A wrong GEMM, to preload before ours: from the ninth row on, it drops the last. */
#define _GNU_SOURCE
#include <dlfcn.h>

typedef const void *Ref;

void dgemm_(Ref op_a, Ref op_b, const int *m, Ref n, Ref k, Ref alpha, Ref a, Ref lda, Ref b, Ref ldb, Ref beta, Ref c,
            Ref ldc) {
    __typeof__(dgemm_) *next = dlsym(RTLD_NEXT, "dgemm_");
    next(op_a, op_b, &(int){*m - (*m > 8)}, n, k, alpha, a, lda, b, ldb, beta, c, ldc);
}

void cblas_dgemm(int order, int op_a, int op_b, int m, int n, int k, double alpha, Ref a, int lda, Ref b, int ldb,
                 double beta, Ref c, int ldc) {
    __typeof__(cblas_dgemm) *next = dlsym(RTLD_NEXT, "cblas_dgemm");
    next(order, op_a, op_b, m - (m > 8), n, k, alpha, a, lda, b, ldb, beta, c, ldc);
}
