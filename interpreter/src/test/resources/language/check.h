// Assertions for language tests. They print only when they fail.
#define CHECK(condition) \
  ((condition) ? (void)0 : (void)printf("line %d: %s is false\n", __LINE__, #condition))

// A true comparison is 1 for scalars and -1 for vectors: the shift puts both in the top bit.
#define CHECK_EQ(actual, expected) \
  (all(((actual) == (expected)) << 31) \
       ? (void)0 \
       : (void)printf("line %d: %s is not %s\n", __LINE__, #actual, #expected))
