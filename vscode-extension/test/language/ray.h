// Where light comes from, and where it goes.
typedef struct {
  int depth;
  float3 origin, direction;
} Ray;

float3 along(Ray ray, float distance) {
  return ray.origin + distance * ray.direction;
}
