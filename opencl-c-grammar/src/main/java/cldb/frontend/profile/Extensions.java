package cldb.frontend.profile;

import java.util.List;
import java.util.Optional;

/**
 * Which extension or optional feature a built-in function belongs to, whether cldb has it or not.
 */
public final class Extensions {
  /** The first row that matches counts. Any one of its owners brings the function. */
  private record Row(String pattern, List<String> owners) {
    Row(String pattern, String... owners) {
      this(pattern, List.of(owners));
    }
  }

  private static final List<Row> ROWS =
      List.of(
          new Row(
              "amd_(bitalign|bytealign|lerp|pack|unpack[0-3]|sad|sad4|sadhi)", "cl_amd_media_ops"),
          new Row("amd_(bf[em]|(max|median|min)3|sad[wd]|(m|q|mq)sad)", "cl_amd_media_ops2"),
          new Row("intel_sub_group_media_block_.*", "cl_intel_media_block_io"),
          new Row("intel_sub_group_2d_block_.*", "cl_intel_subgroup_2d_block_io"),
          new Row("intel_sub_group_avc_.*", "cl_intel_device_side_avc_motion_estimation"),
          new Row(
              "intel_sub_group_.*_matrix_mad_.*", "cl_intel_subgroup_matrix_multiply_accumulate"),
          new Row(
              "intel_sub_group_(shuffle|block_|broadcast|reduce_|scan_).*", "cl_intel_subgroups"),
          new Row("sub_group_shuffle(_xor)?", "cl_khr_subgroup_shuffle"),
          new Row("sub_group_shuffle_(up|down)", "cl_khr_subgroup_shuffle_relative"),
          new Row("sub_group_(clustered_)?rotate", "cl_khr_subgroup_rotate"),
          new Row("sub_group_clustered_reduce_.*", "cl_khr_subgroup_clustered_reduce"),
          new Row(
              "sub_group_(elect|non_uniform_(all|any|all_equal))",
              "cl_khr_subgroup_non_uniform_vote"),
          new Row(
              "sub_group_((inverse_)?ballot.*|broadcast_first|non_uniform_broadcast)"
                  + "|get_sub_group_.._mask",
              "cl_khr_subgroup_ballot"),
          new Row(
              "sub_group_non_uniform_(reduce|scan)_.*", "cl_khr_subgroup_non_uniform_arithmetic"),
          new Row(
              "sub_group_(barrier|all|any|broadcast|(reduce|scan_..clusive)_(add|min|max))"
                  + "|get_(max_)?sub_group_(size|id|local_id)|get_(enqueued_)?num_sub_groups",
              "cl_khr_subgroups",
              "__opencl_c_subgroups",
              "cl_intel_subgroups"),
          new Row(
              "work_group_(all|any|broadcast|(reduce|scan_..clusive)_(add|min|max))",
              "__opencl_c_work_group_collective_functions"),
          new Row("work_group_(reduce|scan)_.*", "cl_khr_work_group_uniform_arithmetic"),
          new Row("async_work_group_copy_(2D2D|3D3D)", "cl_khr_extended_async_copies"),
          new Row("async_work_group_copy_fence", "cl_khr_async_work_group_copy_fence"),
          new Row("dot_(acc_sat.*|4x8packed_.*)", "cl_khr_integer_dot_product"),
          new Row("bitfield_(insert|extract_(un)?signed)|bit_reverse", "cl_khr_extended_bit_ops"),
          new Row("clock_read_.*", "cl_khr_kernel_clock"),
          new Row("arm_dot(_acc.*)?", "cl_arm_integer_dot_product_int8"),
          new Row("get_image_num_mip_levels", "cl_khr_mipmap_image"),
          new Row("(.*_)?(read|write)_pipe|get_pipe_(num|max)_packets", "__opencl_c_pipes"),
          new Row(
              "enqueue_(kernel|marker)|get_default_queue|ndrange_.D", "__opencl_c_device_enqueue"));

  private Extensions() {}

  /** Empty for a function of the core language, or of no extension that is known. */
  public static List<String> owners(String function) {
    for (Row row : ROWS) {
      if (function.matches(row.pattern)) {
        return row.owners;
      }
    }
    return List.of();
  }

  /** The extension that a device would need for this function, if it lacks that. */
  public static Optional<String> missing(String function, Dialect dialect) {
    List<String> owners = owners(function);
    return owners.stream().anyMatch(dialect::has) ? Optional.empty() : owners.stream().findFirst();
  }
}
