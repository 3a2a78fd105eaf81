// checks: uninitialized
typedef struct { char tag; float3 at; union { char small; long large; } extra; } Record;

Record copied(Record record) { return record; }

kernel void test(global float4 *vectors, global Record *records, global char *bytes) {
  float4 v;
  v.xy = 1;
  vectors[0].xy = (v * 2).yx;
  vectors[1] = v; // fault: uninitialized from 'v'

  Record record;
  record.tag = 1;
  bytes[0] = copied(record).tag;
  records[0] = copied(record); // fault: uninitialized from 'record' is stored to member 'at' of argument 'records'
  record.at = 0;
  record.extra.small = 2;
  records[1] = copied(record);
  record.extra.large = 3;
  for (int i = 0; i < sizeof record; i++)
    bytes[i] = ((char *)&record)[i];

  int partly[4] = {1}, array[4];
  array[1] = partly[3];
  bytes[0] = array[1];
  bytes[1] = array[2]; // fault: uninitialized from 'array'
}
