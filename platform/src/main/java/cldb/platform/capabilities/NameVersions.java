package cldb.platform.capabilities;

import static java.nio.charset.StandardCharsets.UTF_8;

import cldb.platform.spec.Bytes;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** Arrays of {@code cl_name_version}. Versions are written as OpenCL C does: 120 for 1.2. */
final class NameVersions {
  private static final int NAME_BYTES = 64;
  private static final int ENTRY_BYTES = Integer.BYTES + NAME_BYTES;

  private NameVersions() {}

  /** A {@code cl_version}. */
  static int number(int version) {
    return version / 100 << 22 | version / 10 % 10 << 12;
  }

  static byte[] encode(List<String> names, int version) {
    ByteArrayOutputStream entries = new ByteArrayOutputStream();
    names.forEach(name -> write(entries, name, version));
    return entries.toByteArray();
  }

  /** Version 2 of the dot product adds the queries of its acceleration. */
  static byte[] ofExtensions(List<String> names) {
    ByteArrayOutputStream entries = new ByteArrayOutputStream();
    names.forEach(
        name -> write(entries, name, name.equals("cl_khr_integer_dot_product") ? 200 : 100));
    return entries.toByteArray();
  }

  static byte[] encode(String name, List<Integer> versions) {
    ByteArrayOutputStream entries = new ByteArrayOutputStream();
    versions.forEach(version -> write(entries, name, version));
    return entries.toByteArray();
  }

  static byte[] filter(byte[] entries, Predicate<String> keep) {
    ByteArrayOutputStream kept = new ByteArrayOutputStream();
    for (int at = 0; at + ENTRY_BYTES <= entries.length; at += ENTRY_BYTES) {
      if (keep.test(
          Bytes.string(Arrays.copyOfRange(entries, at + Integer.BYTES, at + ENTRY_BYTES)))) {
        kept.write(entries, at, ENTRY_BYTES);
      }
    }
    return kept.toByteArray();
  }

  static List<String> names(byte[] entries) {
    List<String> names = new ArrayList<>();
    filter(entries, names::add);
    return names;
  }

  private static void write(ByteArrayOutputStream entries, String name, int version) {
    entries.writeBytes(Bytes.ints(number(version)));
    entries.writeBytes(Arrays.copyOf(name.getBytes(UTF_8), NAME_BYTES));
  }
}
