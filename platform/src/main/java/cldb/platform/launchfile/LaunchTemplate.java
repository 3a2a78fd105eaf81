package cldb.platform.launchfile;

import cldb.engine.Kernel;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.EnumType;
import cldb.frontend.types.ImageType;
import cldb.frontend.types.OpaqueType;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import cldb.platform.data.Elements;
import cldb.platform.data.Member;
import cldb.platform.data.Scalars;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Guesses a launch from a kernel's signature and text: a small range with as many dimensions as it
 * asks about, buffers with an element for each work-item, and sizes that agree with both.
 */
public final class LaunchTemplate {
  private static final long[] SIDES = {256, 64, 16};
  private static final long[] GROUP_SIDES = {64, 8, 4};
  private static final int MOST_LISTED_ELEMENTS = 16;

  /** The names of integers that bound one dimension, or the whole range. */
  private static final Pattern SIDE =
      Pattern.compile(
          "[whmk]|n[xyz]|ld.|.*(width|height|depth|rows|cols|columns|pitch|stride|dim).*");

  private static final Pattern COUNT =
      Pattern.compile("n|n_.*|num.*|.*(count|size|len|length|total|elements|items)");
  private static final Pattern OFFSET = Pattern.compile(".*(offset|start|first|base|begin).*|off");

  private final Kernel kernel;
  private final String text;
  private final List<Long> local = new ArrayList<>();
  private final List<Long> global = new ArrayList<>();

  /** Looks at a kernel and the functions that it calls. */
  public LaunchTemplate(Kernel kernel) {
    this.kernel = kernel;
    this.text = textOf(kernel.definition(), new LinkedHashSet<>());
    List<Integer> required = kernel.definition().attributes().requiredWorkGroupSize();
    int dimensions = 1;
    for (int d = 1; d < SIDES.length; d++) {
      if (mentions("get_(global|local|group)_id\\s*\\(\\s*" + d)
          || (!required.isEmpty() && required.get(d) > 1)) {
        dimensions = d + 1;
      }
    }
    for (int d = 0; d < dimensions; d++) {
      long group = required.isEmpty() ? GROUP_SIDES[dimensions - 1] : required.get(d);
      local.add(group);
      global.add(Math.ceilDiv(SIDES[dimensions - 1], group) * group);
    }
  }

  /** Returns the text of a launch file; {@code source} is relative to where it will lie. */
  public String text(String source, String buildOptions) {
    JsonObject launch = LaunchWriter.heading(source, buildOptions, kernel.name());
    guesses().asMap().forEach(launch::add);
    return JsonText.of(launch);
  }

  /** The attributes that are made up. */
  JsonObject guesses() {
    var arguments = new JsonObject();
    kernel.parameters().forEach(parameter -> arguments.add(parameter.name(), argument(parameter)));
    var launch = new JsonObject();
    launch.add("globalSize", LaunchWriter.array(global));
    launch.add("localSize", LaunchWriter.array(local));
    launch.add("kernelArgs", arguments);
    return launch;
  }

  JsonElement argument(Variable parameter) {
    return switch (parameter.type()) {
      case PointerType pointer -> buffer(parameter.name(), pointer);
      case ImageType image -> image(parameter.name(), image);
      case OpaqueType _ -> SamplerArgument.write(SamplerArgument.DEFAULT);
      default -> value(parameter.name(), parameter.type());
    };
  }

  private JsonObject buffer(String name, PointerType pointer) {
    var buffer = new JsonObject();
    if (pointer.space() == AddressSpace.LOCAL) {
      buffer.addProperty("count", product(local));
      return buffer;
    }
    Type element = Elements.sized(pointer.pointee());
    boolean isInput = pointer.isConst() || pointer.space() == AddressSpace.CONSTANT;
    boolean isParameterBlock =
        element instanceof StructType && mentions("\\b" + Pattern.quote(name) + "\\s*->");
    buffer.addProperty("count", isParameterBlock ? 1 : product(global));
    if (isParameterBlock) {
      buffer.add("fill", value(name, element));
    } else if (isInput || !mentions("\\b" + Pattern.quote(name) + "\\s*\\[[^;=]*\\]\\s*=[^=]")) {
      // Random integers stay below 256, so they can index any of these buffers.
      buffer.addProperty(
          "random", kernel.parameters().stream().map(Variable::name).toList().indexOf(name) + 1);
    } else {
      buffer.addProperty("print", product(global) <= SIDES[0]);
    }
    return buffer;
  }

  private JsonObject image(String name, ImageType type) {
    var image = new JsonObject();
    for (String axis : ImageArgument.axesOf(type).reversed()) {
      image.addProperty(axis, global.get(Math.min(image.size(), global.size() - 1)));
    }
    String use = "\\s*\\(\\s*" + Pattern.quote(name) + "\\b";
    String channel =
        mentions("_imageui" + use)
            ? "unsigned_int8"
            : mentions("_imagei" + use) ? "signed_int32" : "float";
    if (!type.kind().name().endsWith("DEPTH")) {
      image.addProperty("channelOrder", "rgba");
    }
    image.addProperty("channelType", channel);
    if (type.access() == ImageType.Access.WRITE_ONLY) {
      image.addProperty("save", kernel.name() + "-" + name + ".png");
    } else {
      image.addProperty("random", 1);
    }
    return image;
  }

  private JsonElement value(String name, Type type) {
    if (type instanceof EnumType enumeration && !enumeration.enumerators().isEmpty()) {
      return new JsonPrimitive(enumeration.enumerators().getFirst().name());
    }
    if (Member.isNumber(type)) {
      ScalarType scalar = Member.scalarOf(type);
      return scalar.isFloating()
          ? new JsonPrimitive(1.0)
          : new JsonPrimitive(Scalars.greatest(scalar).min(BigInteger.valueOf(integer(name))));
    }
    List<Member> members = Member.of(type);
    if (type instanceof StructType) {
      var fields = new JsonObject();
      for (Member member : members) {
        String field = member.selector().substring(1);
        fields.add(field, value(field, member.type()));
      }
      return fields;
    }
    if (members.size() > MOST_LISTED_ELEMENTS) {
      return value(name, members.getFirst().type());
    }
    var elements = new JsonArray();
    members.forEach(
        member -> elements.add(value(type.components() > 1 ? name + "dim" : name, member.type())));
    return elements;
  }

  private long integer(String declaredName) {
    String name = declaredName.toLowerCase(Locale.ROOT);
    if (OFFSET.matcher(name).matches()) {
      return 0;
    }
    if (SIDE.matcher(name).matches() || (name.equals("n") && global.size() > 1)) {
      // Over a flat range, a width and a height multiply to it.
      return global.size() == 1 ? (long) Math.sqrt((double) global.getFirst()) : global.getFirst();
    }
    return COUNT.matcher(name).matches() ? global.getFirst() : 1;
  }

  private boolean mentions(String pattern) {
    return Pattern.compile(pattern).matcher(text).find();
  }

  private static String textOf(FunctionDefinition function, Set<FunctionDefinition> seen) {
    if (!function.isDefined() || !seen.add(function)) {
      return "";
    }
    var all = new StringBuilder(function.span().to(function.body().closingBrace()).text());
    function.body().callees().forEach(callee -> all.append(textOf(callee, seen)));
    return all.toString();
  }

  private static long product(List<Long> sizes) {
    return sizes.stream().reduce(1L, (a, b) -> a * b);
  }
}
