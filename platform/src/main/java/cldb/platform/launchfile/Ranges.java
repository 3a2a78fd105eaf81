package cldb.platform.launchfile;

import cldb.engine.Kernel;
import cldb.engine.memory.NdRange;
import cldb.engine.memory.ResourceException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Checks a launch's sizes against each other and against its kernel. */
final class Ranges {
  private static final int MAX_DIMENSIONS = 3;

  private Ranges() {}

  static NdRange of(
      Attribute globalSize,
      Optional<Attribute> localSize,
      Optional<Attribute> globalOffset,
      Kernel kernel) {
    long[] global = sizes(globalSize, 1);
    long[] offset = globalOffset.map(it -> matching(it, 0, global)).orElse(new long[global.length]);
    long[] required =
        kernel.definition().attributes().requiredWorkGroupSize().stream()
            .mapToLong(size -> size)
            .toArray();
    long[] local =
        localSize
            .map(it -> matching(it, 1, global))
            .orElseGet(
                () ->
                    required.length == 0
                        ? NdRange.chooseLocalSize(global)
                        : Arrays.copyOf(required, global.length));
    Attribute place = localSize.orElse(globalSize);
    if (required.length > 0 && !Arrays.equals(required, padded(local))) {
      throw place.error(
          "kernel '%s' requires work-groups of %s, not %s"
              .formatted(kernel.name(), Arrays.toString(required), Arrays.toString(local)));
    }
    checkGroups(place, global, local, kernel.program().unit().uniformWorkGroups());
    try {
      return new NdRange(offset, global, local);
    } catch (ResourceException e) {
      throw globalSize.error(String.valueOf(e.getMessage()));
    }
  }

  /** Reads a number, or an array of one to three. */
  static long[] sizes(Attribute sizes, long least) {
    List<Attribute> each = sizes.elements();
    if (each.isEmpty() || each.size() > MAX_DIMENSIONS) {
      throw sizes.expected("one to three numbers");
    }
    return each.stream().mapToLong(size -> size.integer(least)).toArray();
  }

  private static long[] matching(Attribute attribute, long least, long[] global) {
    long[] sizes = sizes(attribute, least);
    if (sizes.length != global.length) {
      throw attribute.expected("as many numbers as globalSize has, " + global.length);
    }
    return sizes;
  }

  private static long[] padded(long[] sizes) {
    long[] all = {1, 1, 1};
    System.arraycopy(sizes, 0, all, 0, sizes.length);
    return all;
  }

  private static void checkGroups(Attribute place, long[] global, long[] local, boolean uniform) {
    double workItems = 1;
    for (int d = 0; d < global.length; d++) {
      workItems *= (double) local[d];
      if (uniform && global[d] % local[d] != 0) {
        throw place.error(
            "the local size %d does not divide the global size %d in dimension %d"
                .formatted(local[d], global[d], d));
      }
    }
    if (workItems > NdRange.MAX_GROUP_SIZE) {
      throw place.error(
          "a work-group of %s has more than %d work-items"
              .formatted(Arrays.toString(local), NdRange.MAX_GROUP_SIZE));
    }
  }
}
