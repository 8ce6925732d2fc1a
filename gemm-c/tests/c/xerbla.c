/* A program whose only BLAS is ours. With OWN_HANDLER it defines xerbla. */
#include <math.h>

#include "expect.h"

void dgemm_(const char *, const char *, const int *, const int *, const int *, const double *, const double *,
            const int *, const double *, const int *, const double *, double *, const int *);

#ifdef OWN_HANDLER
void xerbla_(const char *routine, const int *position, size_t length) {
    printf("own handler: %.*s%d\n", (int)length, routine, *position);
}
#endif

int main(void) {
    const int one = 1, two = 2;
    const double zero = 0, unit = 1, nans[] = {NAN, NAN}, x[] = {3, 4};
    double c = NAN;
    /* Netlib's programs try neither a NaN in C at a beta of 0, nor one in A at an alpha of 0. */
    dgemm_("t", "n", &one, &one, &two, &unit, x, &two, x, &two, &zero, &c, &one);
    EXPECT(c == 25)
    dgemm_("T", "N", &one, &one, &two, &zero, nans, &two, nans, &two, x, &c, &one);
    EXPECT(c == 75)
    dgemm_("T", "N", &one, &one, &two, &unit, x, &one, x, &two, &zero, &c, &one);
    EXPECT(c == 75)
}
