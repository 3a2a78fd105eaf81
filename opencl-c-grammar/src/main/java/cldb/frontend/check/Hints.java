package cldb.frontend.check;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The attributes of OpenCL, clang and the vendors that change no result. */
final class Hints {
  static final Set<String> ATTRIBUTES =
      Set.of(
          """
          always_inline noinline inline gnu_inline flatten optnone minsize hot cold artificial
          const pure noreturn nothrow leaf malloc nonnull returns_nonnull restrict noescape
          convergent noconvergent noduplicate nomerge unused maybe_unused used deprecated unavailable
          warn_unused_result format fallthrough nodebug annotate section visibility weak internal_linkage
          may_alias align_value assume_aligned uninitialized loader_uninitialized no_sanitize target
          enable_if diagnose_if flag_enum enum_extensibility transparent_union endian nosvm
          opencl_unroll_hint amdgpu_flat_work_group_size amdgpu_waves_per_eu amdgpu_num_sgpr
          amdgpu_num_vgpr amdgpu_max_num_work_groups max_work_group_size max_global_work_dim
          num_compute_units num_simd_work_items intel_reqd_workgroup_walk_order
          qcom_reqd_sub_group_size max_constant_size
          """
              .split("\\s+"));

  private static final List<String> UNDERSTOOD =
      List.of(
          "packed",
          "overloadable",
          "aligned",
          "ext_vector_type",
          "vector_size",
          "reqd_work_group_size",
          "work_group_size_hint",
          "vec_type_hint",
          "intel_reqd_sub_group_size");

  private Hints() {}

  /** These, and the attributes that cldb carries out. */
  static List<String> known() {
    return Stream.concat(UNDERSTOOD.stream(), ATTRIBUTES.stream().sorted()).toList();
  }
}
