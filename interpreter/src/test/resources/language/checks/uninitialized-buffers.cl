// checks: uninitialized
// global: 2
typedef struct { char tag; int value; } Entry;

kernel void test(
    global int *out,
    global int *unsetSums,
    constant int *unsetTable,
    global Entry *unsetEntries) {
  size_t id = get_global_id(0);
  int unused = unsetSums[9];
  unsetSums[id] += 1; // fault: uninitialized from 'unsetSums' is stored to argument 'unsetSums'
  out[id] = unsetSums[id] + unsetSums[0] + out[2];
  out[unsetTable[id]] = 1; // fault: uninitialized from 'unsetTable' forms an address
  atomic_inc(&unsetSums[2]); // fault: uninitialized from 'unsetSums'
  atomic_xchg(&unsetSums[3], 1);
  out[id] = atomic_inc(&unsetSums[3]);

  unsetEntries[id].tag = 1;
  Entry entry = unsetEntries[id]; // other: 'unsetEntries' is read here
  out[id] = entry.tag;
  out[id] = entry.value; // fault: uninitialized from 'unsetEntries'
  unsetEntries[2] = unsetEntries[id]; // fault: uninitialized is stored to member 'value'
  unsetEntries[id].value = 2;
  unsetEntries[3] = unsetEntries[id];
  out[id] = unsetEntries[3].value;
}
