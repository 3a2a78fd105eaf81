package cldb.platform.recording;

import cldb.engine.Argument;
import cldb.engine.memory.Access;
import cldb.engine.memory.Image;
import cldb.engine.memory.Pointers;
import cldb.platform.executor.Region;
import cldb.platform.log.LaunchRange;
import cldb.platform.log.LoggedArgument;
import cldb.platform.log.LoggedCommand;
import cldb.platform.log.LoggedMemory;
import cldb.platform.programs.BuiltProgram;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Launches in JSON. Their numbers count from those before, so that a loop's rounds read alike. */
final class LaunchJson {
  private static final int MAX_DIMENSIONS = 3;

  private final Map<String, Long> latestByKernel = new HashMap<>();
  private long latest;

  /** The number of the latest launch, or 0. */
  long latest() {
    return latest;
  }

  JsonObject write(LoggedCommand.Launch launch, int program) {
    JsonObject json = MemoryCommands.line("launch");
    json.addProperty("step", launch.number() - latest);
    json.addProperty("nthStep", launch.nth() - latestOf(launch.kernelName()));
    count(launch);
    json.addProperty("program", program);
    json.addProperty("kernel", launch.kernelName());
    json.addProperty("side", Fields.spell(launch.side()));
    LaunchRange range = launch.range();
    json.add("offset", Fields.array(range.offset()));
    json.add("global", Fields.array(range.global()));
    if (range.local() != null) {
      json.add("local", Fields.array(range.local()));
    }
    var arguments = new JsonArray();
    launch.arguments().forEach(argument -> arguments.add(write(argument)));
    json.add("arguments", arguments);
    if (!launch.svm().isEmpty()) {
      var svm = new JsonArray();
      launch.svm().forEach(whole -> svm.add(writeSvm(whole)));
      json.add("svm", svm);
    }
    return json;
  }

  private static JsonObject writeSvm(LoggedArgument.Memory whole) {
    var json = new JsonObject();
    json.addProperty("memory", whole.memory().name());
    json.addProperty("access", Fields.spell(whole.access()));
    return json;
  }

  private static JsonObject write(LoggedArgument argument) {
    var json = new JsonObject();
    switch (argument) {
      case LoggedArgument.Plain(Argument.Value(byte[] bytes)) ->
          json.addProperty("value", HexFormat.of().formatHex(bytes));
      case LoggedArgument.Plain(Argument.LocalMemory(long size)) -> json.addProperty("local", size);
      case LoggedArgument.Plain(Argument.SvmPointer(long address)) ->
          json.addProperty("address", address);
      case LoggedArgument.Plain _ -> {}
      case LoggedArgument.Memory given -> {
        json.addProperty("memory", given.memory().name());
        json.addProperty("offset", given.offset());
        json.addProperty("size", given.size());
        json.addProperty("id", given.id());
        json.addProperty("access", Fields.spell(given.access()));
        json.addProperty("mayWrite", given.mayWrite());
        if (given.pixels() != null) {
          json.add("image", write(given.pixels()));
        }
      }
    }
    return json;
  }

  private static JsonObject write(LoggedArgument.Pixels pixels) {
    var json = new JsonObject();
    json.addProperty("shape", Fields.spell(pixels.shape()));
    json.addProperty("order", pixels.channelOrder());
    json.addProperty("type", pixels.channelType());
    json.addProperty("pixelSize", pixels.pixelSize());
    json.addProperty("width", pixels.width());
    json.addProperty("height", pixels.height());
    json.addProperty("depth", pixels.depth());
    json.addProperty("rowPitch", pixels.rowPitch());
    json.addProperty("slicePitch", pixels.slicePitch());
    return json;
  }

  LoggedCommand.Launch read(Fields json, BuiltProgram program, ReplayMemories memories) {
    String kernel = json.text("kernel");
    var launch =
        new LoggedCommand.Launch(
            latest + json.integer("step", 1),
            latestOf(kernel) + json.integer("nthStep", 1),
            program,
            kernel,
            range(json),
            json.objects("arguments").stream().map(given -> argument(given, memories)).toList(),
            json.has("svm") ? svm(json, memories) : List.of(),
            json.constant("side", LoggedCommand.Side.class));
    count(launch);
    return launch;
  }

  private static List<LoggedArgument.Memory> svm(Fields launch, ReplayMemories memories) {
    List<LoggedArgument.Memory> all = new ArrayList<>();
    long end = 1;
    for (Fields json : launch.objects("svm")) {
      LoggedMemory memory = memories.named(json.text("memory"));
      Damage.unless(memory.svmAddress() >= end, "a launch's shared virtual memory is wrong");
      end = memory.svmAddress() + memory.size();
      all.add(LoggedArgument.Memory.ofSvm(memory, json.constant("access", Access.class)));
    }
    return all;
  }

  private long latestOf(String kernel) {
    return latestByKernel.getOrDefault(kernel, 0L);
  }

  private void count(LoggedCommand.Launch launch) {
    latest = launch.number();
    latestByKernel.put(launch.kernelName(), launch.nth());
  }

  private static LaunchRange range(Fields json) {
    long[] offset = json.numbers("offset");
    long[] global = json.numbers("global");
    long[] local = json.has("local") ? json.numbers("local") : null;
    Damage.unless(
        global.length <= MAX_DIMENSIONS
            && offset.length == global.length
            && arePositive(global)
            && (local == null || (local.length == global.length && arePositive(local))),
        "a launch's range is wrong");
    return new LaunchRange(offset, global, local);
  }

  private static boolean arePositive(long[] sizes) {
    return Arrays.stream(sizes).min().orElse(0) > 0;
  }

  private static LoggedArgument argument(Fields json, ReplayMemories memories) {
    if (json.has("value")) {
      return new LoggedArgument.Plain(new Argument.Value(json.bytes("value")));
    }
    if (json.has("local")) {
      return new LoggedArgument.Plain(new Argument.LocalMemory(json.integer("local", 0)));
    }
    if (json.has("address")) {
      return new LoggedArgument.Plain(
          new Argument.SvmPointer(json.number("address", 1, Pointers.LAST_HOST_ADDRESS)));
    }
    if (!json.has("memory")) {
      return new LoggedArgument.Plain(new Argument.NullPointer());
    }
    LoggedMemory memory = memories.named(json.text("memory"));
    long offset = json.number("offset", 0, memory.size());
    long size = json.number("size", 1, memory.size() - offset);
    Access access = json.constant("access", Access.class);
    boolean mayWrite = json.flag("mayWrite");
    if (json.has("image")) {
      LoggedArgument.Pixels pixels = pixels(json.object("image"), size);
      return new LoggedArgument.Memory(memory, offset, size, 0, pixels, access, mayWrite);
    }
    int recorded =
        json.number("id") == 0
            ? 0
            : (int) json.number("id", Pointers.FIRST_BUFFER, Pointers.LAST_ID);
    int id = memories.identify(memory, offset, size, recorded, access);
    return new LoggedArgument.Memory(memory, offset, size, id, null, access, mayWrite);
  }

  private static LoggedArgument.Pixels pixels(Fields json, long size) {
    var pixels =
        new LoggedArgument.Pixels(
            json.constant("shape", Image.Shape.class),
            json.integer("order", 0),
            json.integer("type", 0),
            json.integer("pixelSize", 1),
            json.integer("width", 1),
            json.integer("height", 1),
            json.integer("depth", 1),
            json.number("rowPitch"),
            json.number("slicePitch"));
    long width = (long) pixels.width() * pixels.pixelSize();
    var all =
        new Region(
            0,
            0,
            0,
            width,
            pixels.height(),
            pixels.depth(),
            pixels.rowPitch(),
            pixels.slicePitch());
    Damage.unless(all.fitsIn(size), "an image is larger than its memory");
    return pixels;
  }
}
