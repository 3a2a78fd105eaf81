// A host whose commands RunLogTest expects in the log.
#include "cases.h"

CASE(commands) {
  static int wrapped[4];
  int seven = 7;
  cl_event filled;
  cl_mem whole = counting(256);
  cl_mem backed = MADE(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof wrapped, wrapped, &status));
  cl_mem half = MADE(clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){512, 512}, &status));
  OK(clEnqueueFillBuffer(queue, half, &seven, sizeof seven, 0, 16, 0, NULL, &filled));
  OK(clEnqueueCopyBuffer(queue, half, backed, 4, 0, 8, 1, &filled, NULL));
  launch(increment(), backed, 4);
  int *mapped = MADE(clEnqueueMapBuffer(queue, whole, CL_TRUE, CL_MAP_WRITE, 4, 4, NO_EVENTS, &status));
  OK(clEnqueueUnmapMemObject(queue, whole, mapped, NO_EVENTS));
  OK(clFinish(queue));
  OK(clReleaseMemObject(backed));
}
