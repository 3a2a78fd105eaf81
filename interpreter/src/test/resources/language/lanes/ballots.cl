// Ballots fill all four words, and bits beyond the sub-group do not count.
#include "check.h"

// options: -cl-std=CL3.0
// sub-group: 128
// global: 100
// local: 100
kernel void test() {
  uint lane = get_sub_group_local_id();
  uint4 odd = sub_group_ballot(lane % 2 * 4);
  CHECK_EQ(odd, (uint4)(0xaaaaaaaa, 0xaaaaaaaa, 0xaaaaaaaa, 0xa));
  CHECK_EQ(sub_group_inverse_ballot(odd), lane % 2);
  CHECK(sub_group_ballot_bit_extract(odd, 97) && !sub_group_ballot_bit_extract(odd, 101));
  CHECK_EQ(sub_group_ballot_bit_count((uint4)(-1)), 100);
  CHECK_EQ(sub_group_ballot_inclusive_scan(odd), (lane + 1) / 2);
  CHECK_EQ(sub_group_ballot_exclusive_scan(odd), lane / 2);
  CHECK_EQ(sub_group_ballot_find_lsb((uint4)(0, 8, 1, 0)), 35);
  CHECK_EQ(sub_group_ballot_find_msb((uint4)(-1)), 99);
  if (lane == 33) {
    CHECK_EQ(get_sub_group_eq_mask(), (uint4)(0, 2, 0, 0));
    CHECK_EQ(get_sub_group_lt_mask(), (uint4)(-1, 1, 0, 0));
    CHECK_EQ(get_sub_group_le_mask(), (uint4)(-1, 3, 0, 0));
    CHECK_EQ(get_sub_group_ge_mask(), (uint4)(0, -2, -1, 15));
    CHECK_EQ(get_sub_group_gt_mask(), (uint4)(0, -4, -1, 15));
  }
}
