package cldb.engine.builtins;

import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.AtomicType;
import cldb.frontend.types.ImageType;
import cldb.frontend.types.OpaqueType;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VoidType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringTokenizer;

/**
 * Reads the signatures of table rows, such as {@code gentype(gentype, intn*)}, in which the
 * specification's notation stands for types that follow from the generic type.
 *
 * <table>
 *   <caption>With {@code float4} as the generic type</caption>
 *   <tr><td>{@code gentype}<td>{@code float4}
 *   <tr><td>{@code sgentype}<td>{@code float}
 *   <tr><td>{@code gentype8}<td>{@code float8}
 *   <tr><td>{@code igentype}, {@code ugentype}<td>{@code int4}, {@code uint4}
 *   <tr><td>{@code testtype}<td>{@code int4}, and {@code int} for every scalar
 *   <tr><td>{@code shortn}<td>{@code short4}
 *   <tr><td>{@code atomic}<td>{@code atomic_float}
 * </table>
 *
 * <p>A pointer is generic unless it says {@code global}, {@code local} or {@code private}. A last
 * parameter {@code ...} is left out.
 */
final class Signatures {
  private static final String ELLIPSIS = "...";

  private Signatures() {}

  static boolean isVariadic(String signature) {
    return signature.contains(ELLIPSIS);
  }

  /** The result's type, then those of the parameters. */
  static List<Type> resolve(String signature, ScalarType element, int width) {
    List<Type> types = new ArrayList<>();
    StringTokenizer parts = new StringTokenizer(signature, "(,)");
    while (parts.hasMoreTokens()) {
      String part = parts.nextToken().trim();
      if (!part.equals(ELLIPSIS)) {
        types.add(qualified(part, element, width));
      }
    }
    return types;
  }

  private static Type qualified(String text, ScalarType element, int width) {
    int start = text.lastIndexOf(' ') + 1;
    if (text.startsWith("image", start)) {
      return new ImageType(
          ImageType.Kind.valueOf(upper(text.substring(start, text.length() - "_t".length()))),
          ImageType.Access.valueOf(upper(text.substring(0, start - 1))));
    }
    if (!text.endsWith("*")) {
      return named(text, element, width);
    }
    AddressSpace space = AddressSpace.GENERIC;
    for (AddressSpace candidate : AddressSpace.values()) {
      if (upper(text).contains(candidate.name() + " ")) {
        space = candidate;
      }
    }
    Type pointee = named(text.substring(start, text.length() - 1), element, width);
    return new PointerType(pointee, space, text.contains("const "), text.contains("volatile "));
  }

  private static Type named(String name, ScalarType element, int width) {
    return switch (name) {
      case "void" -> VoidType.VOID;
      case "size_t" -> ScalarType.ULONG;
      case "event_t" -> OpaqueType.EVENT;
      case "sampler_t" -> OpaqueType.SAMPLER;
      case "atomic" -> new AtomicType(element);
      case "sgentype" -> element;
      case "testtype" -> width == 1 ? ScalarType.INT : named("igentype", element, width);
      default -> number(name, element, width);
    };
  }

  private static Type number(String name, ScalarType element, int width) {
    int end = name.length();
    while (Character.isDigit(name.charAt(end - 1))) {
      end--;
    }
    String stem = name.substring(0, end);
    boolean generic = stem.endsWith("gentype") || stem.endsWith("n");
    int components =
        end < name.length() ? Integer.parseInt(name.substring(end)) : generic ? width : 1;
    ScalarType component =
        switch (stem) {
          case "gentype" -> element;
          case "igentype" -> ScalarType.integer(element.size(), true);
          case "ugentype" -> ScalarType.integer(element.size(), false);
          default -> ScalarType.valueOf(upper(generic ? stem.substring(0, end - 1) : stem));
        };
    return component.withComponents(components);
  }

  private static String upper(String text) {
    return text.toUpperCase(Locale.ROOT);
  }
}
