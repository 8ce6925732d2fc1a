#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition)                                       \
    if (!(condition)) {                                         \
        fprintf(stderr, "line %d: %s\n", __LINE__, #condition); \
        exit(1);                                                \
    }

#define EXPECT_VALUES(type, got, ...) EXPECT(!memcmp(got, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__})))
