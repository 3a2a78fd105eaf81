// global: 2
// local: 2
// checks: data-race
// However it came to be volatile, such a read stands for an atomic load.
typedef struct { volatile int head; int tail; volatile int slots[2]; } Queue;

kernel void test(global Queue *queue, volatile global int2 *pair) {
  volatile local int count;
  volatile local int bins[2];
  if (get_local_id(0) == 0) count = bins[1] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (count < 9) atomic_inc(&count);
  if (bins[1] < 9) atomic_inc(&bins[1]);
  if (queue->head < 9) atomic_inc(&queue->head);
  if (queue->slots[1] < 9) atomic_inc(&queue->slots[1]);
  if (pair->x < 9) atomic_inc((volatile global int *)pair);
  if (queue->tail < 9) atomic_inc(&queue->tail); // fault: data-race of queue[0].tail by
}
