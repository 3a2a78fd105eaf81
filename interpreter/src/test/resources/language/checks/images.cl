// global: 2
// checks: data-race,uninitialized,nan
kernel void test(write_only image2d_t out, read_only image2d_t in, global float4 *sampled) {
  int id = get_global_id(0);
  write_imagef(out, (int2)(id, 0), id);
  write_imagef(out, (int2)(2, 0), 7);
  write_imagef(out, (int2)(3, 2), id); // fault: data-race pixel (3,2) of image 'out'
  write_imagef(out, (int2)(4, 0), id); // fault: out-of-bounds pixel (4,0)

  float4 colour;
  int2 somewhere;
  colour.x = 1;
  write_imagef(out, (int2)(id, 1), colour);
  write_imagef(out, (int2)(id, 3), colour.yxxx); // fault: uninitialized stored to image 'out'
  write_imagef(out, somewhere + (int2)(id, 2), 1); // fault: uninitialized forms an address

  sampler_t nearest = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
  sampled[id] = read_imagef(in, nearest, colour.zw); // fault: uninitialized forms an address
  sampled[id] = read_imagef(in, nearest, (float2)(id));
}
