#include "ray.h"

kernel void trace(global Ray *rays, int bounces) {
  size_t i = get_global_id(0);
#ifndef QUIET
  printf("ray %d\n", (int)i);
#endif
  rays[i].origin = along(rays[i], bounces * STEP);
}
