// checks: uninitialized
typedef struct {
  char tag;
  int value;
} Tagged;

kernel void test(global char *bytes, local char *scratch) {
  local Tagged *staged = (local Tagged *)scratch;
  global Tagged *out = (global Tagged *)bytes;
  staged[0].tag = 1;
  staged[0].value = 2;
  staged[1].tag = 3;
  out[0] = staged[0];
  out[1] = staged[1]; // fault: uninitialized member 'value' of argument 'bytes'
}
