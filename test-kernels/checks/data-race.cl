// A barrier is missing between filling the tile and reading a neighbour's element.
kernel void rotate_left(global int *data) {
  local int tile[8];
  size_t i = get_local_id(0);
  tile[i] = data[i];
  data[i] = tile[(i + 1) % 8];
}
