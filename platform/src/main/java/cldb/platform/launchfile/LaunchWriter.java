package cldb.platform.launchfile;

import cldb.engine.Argument;
import cldb.engine.Launch;
import cldb.engine.builtins.image.ImageFormat;
import cldb.engine.builtins.image.Sampler;
import cldb.engine.memory.Access;
import cldb.engine.memory.AllocationIds;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.Image;
import cldb.engine.memory.NdRange;
import cldb.engine.memory.SvmAllocation;
import cldb.frontend.profile.Profile;
import cldb.frontend.source.ByteText;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.ImageType;
import cldb.frontend.types.OpaqueType;
import cldb.platform.data.Elements;
import cldb.platform.data.RawFile;
import cldb.platform.files.Draft;
import cldb.platform.spec.Words;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a launch as a launch file, with a raw file for the bytes of each buffer and image. */
public final class LaunchWriter {
  /** A source file, relative to the launch file, and its options. */
  public record Source(String file, String buildOptions) {}

  private static final String PROFILE_FILE = "device.cldb-profile.json";

  private final Launch launch;
  private final Draft folder;
  private final JsonObject sharedBuffers = new JsonObject();
  private final Map<Buffer, String> sharedNames = new HashMap<>();
  private final Set<String> fileNames = new HashSet<>();

  private final ProgramVariables variables;
  private final Map<String, Elements> changedVariables;

  /** What the pointers in the inputs lead to. If there are any, the file must keep the ids. */
  private final Map<Integer, AllocationIds.Owner> targets;

  private LaunchWriter(Launch launch, Draft folder) {
    this.launch = launch;
    this.folder = folder;
    this.variables = new ProgramVariables(launch.kernel());
    this.changedVariables = variables.changed();
    this.targets = StoredPointers.targets(launch, changedVariables.values());
  }

  /**
   * Writes the data into a folder, and returns the text of the launch file that belongs there.
   *
   * @param sources the program's sources, which the caller puts in place
   */
  public static String write(Launch launch, List<Source> sources, Draft folder) throws IOException {
    var writer = new LaunchWriter(launch, folder);
    JsonObject json = writer.describe(sources);
    List<String> leftOut = writer.addProgramVariables(json);
    if (!writer.targets.isEmpty()) {
      json.addProperty("version", LaunchFile.VERSION_WITH_IDS);
      json.addProperty(
          StoredPointers.FIRST_VARIABLE_ID, launch.kernel().program().firstVariableId());
    }
    if (launch.arguments().stream()
        .anyMatch(it -> it instanceof Argument.ImageMemory(Image image, _) && image.hasGaps())) {
      json.addProperty("version", LaunchFile.VERSION_WITH_ROW_PITCH);
    }
    Profile profile = launch.kernel().program().profile();
    if (!ProfileWriter.isOwn(profile)) {
      folder.write(PROFILE_FILE, out -> out.write(ByteText.encode(ProfileWriter.text(profile))));
      json.addProperty("version", LaunchFile.VERSION_WITH_PROFILE);
      json.addProperty(LaunchConfig.LIKE, PROFILE_FILE);
    }
    if (!launch.svm().isEmpty()
        || launch.arguments().stream().anyMatch(Argument.SvmPointer.class::isInstance)) {
      json.addProperty("version", LaunchFile.VERSION_WITH_SVM);
    }
    return (leftOut.isEmpty()
            ? ""
            : "// These program-scope variables start afresh: " + String.join(", ", leftOut) + "\n")
        + JsonText.of(json);
  }

  static JsonObject heading(String source, String buildOptions, String kernel) {
    var json = new JsonObject();
    json.addProperty("version", LaunchFile.FIRST_VERSION);
    json.addProperty("source", source);
    json.addProperty("kernel", kernel);
    if (!buildOptions.isBlank()) {
      json.addProperty("buildOptions", buildOptions);
    }
    return json;
  }

  static JsonArray array(List<Long> numbers) {
    var array = new JsonArray();
    numbers.forEach(array::add);
    return array;
  }

  private JsonObject describe(List<Source> sources) throws IOException {
    Source main = sources.getFirst();
    JsonObject json = heading(main.file(), main.buildOptions(), launch.kernel().name());
    var linked = new JsonArray();
    for (Source source : sources.subList(1, sources.size())) {
      var entry = new JsonObject();
      entry.addProperty("source", source.file());
      entry.addProperty("buildOptions", source.buildOptions());
      linked.add(entry);
    }
    if (!linked.isEmpty()) {
      json.add("link", linked);
    }
    NdRange range = launch.range();
    json.add("globalSize", eachDimension(range::globalSize));
    json.add("localSize", eachDimension(range::localSize));
    json.add("globalOffset", eachDimension(range::globalOffset));
    if (DeviceLimits.excess(launch).isPresent()) {
      json.addProperty(DeviceLimits.LIFTED, true);
    }
    for (SvmAllocation svm : launch.svm()) {
      addSvm(svm);
    }
    var arguments = new JsonObject();
    for (int i = 0; i < launch.arguments().size(); i++) {
      Variable parameter = launch.kernel().parameters().get(i);
      arguments.add(parameter.name(), argument(parameter, launch.arguments().get(i)));
    }
    json.add("kernelArgs", arguments);
    for (AllocationIds.Owner target : targets.values()) {
      Buffer buffer = target.buffer();
      if (buffer != null && isIndirect(buffer)) {
        sharedBuffers.add(target.name(), buffer(target.name(), buffer, target.access()));
      }
    }
    if (!sharedBuffers.isEmpty()) {
      json.add("buffers", sharedBuffers);
    }
    return json;
  }

  /** Adds those that earlier launches have changed, and returns the names of the others. */
  private List<String> addProgramVariables(JsonObject json) throws IOException {

    var saved = new JsonObject();
    for (var changed : changedVariables.entrySet()) {
      var contents = new JsonObject();
      contents.addProperty("file", save(changed.getKey(), changed.getValue().memory()));
      saved.add(changed.getKey(), contents);
    }
    if (!saved.isEmpty()) {
      json.addProperty("version", LaunchFile.VERSION_WITH_VARIABLES);
      json.add(ProgramVariables.ATTRIBUTE, saved);
    }
    return variables.names().stream().filter(name -> !saved.has(name)).toList();
  }

  private JsonArray eachDimension(IntToLongFunction size) {
    return array(IntStream.range(0, launch.range().dimensions()).mapToLong(size).boxed().toList());
  }

  private JsonElement argument(Variable parameter, Argument argument) throws IOException {
    var json = new JsonObject();
    switch (argument) {
      case Argument.NullPointer _ -> {
        return JsonNull.INSTANCE;
      }
      case Argument.Value(byte[] bytes) -> {
        return parameter.type() == OpaqueType.SAMPLER
            ? SamplerArgument.write(Sampler.of(bytes[0]))
            : JsonValues.exactly(parameter.type(), bytes);
      }
      case Argument.SvmPointer(long address) -> addSvmPointer(json, address);
      case Argument.LocalMemory(long size) -> json.addProperty("bytes", size);
      case Argument.Memory(Buffer buffer, Access access) -> {
        return buffer(parameter.name(), buffer, access);
      }
      case Argument.ImageMemory(Image image, _) -> addImage(json, parameter, image);
    }
    return json;
  }

  private void addSvm(SvmAllocation svm) throws IOException {
    var json = new JsonObject();
    json.addProperty(StoredPointers.ADDRESS, Words.address(svm.address()));
    json.addProperty("file", save(svm.name().replace('#', '-'), svm.buffer().segment()));
    if (svm.access() != Access.READ_WRITE) {
      json.addProperty("access", Attribute.nameOf(svm.access()));
    }
    sharedNames.put(svm.buffer().root(), svm.name());
    sharedBuffers.add(svm.name(), json);
  }

  private void addSvmPointer(JsonObject json, long address) {
    for (SvmAllocation svm : launch.svm()) {
      if (address >= svm.address() && address < svm.end()) {
        json.addProperty("buffer", svm.name());
        json.addProperty("offset", address - svm.address());
        return;
      }
    }
    json.addProperty(StoredPointers.ADDRESS, Words.address(address));
  }

  private JsonObject buffer(String name, Buffer buffer, Access access) throws IOException {
    var json = new JsonObject();
    addContents(json, name, buffer);
    json.addProperty("bytes", buffer.size());
    if (access != Access.READ_WRITE) {
      json.addProperty("access", Attribute.nameOf(access));
    }
    if (!targets.isEmpty() && buffer.id() != 0) {
      json.addProperty(StoredPointers.ID, buffer.id());
    }
    return json;
  }

  /** Whether it is no argument, but shares its memory with one. */
  private boolean isIndirect(Buffer buffer) {
    List<Buffer> passed =
        launch.arguments().stream()
            .flatMap(
                argument ->
                    argument instanceof Argument.Memory memory
                        ? Stream.of(memory.buffer())
                        : Stream.empty())
            .toList();
    return passed.stream().noneMatch(other -> other.id() == buffer.id())
        && passed.stream().anyMatch(other -> other.root().equals(buffer.root()));
  }

  private void addImage(JsonObject json, Variable parameter, Image image) throws IOException {
    for (String axis : ImageArgument.axesOf((ImageType) parameter.type()).reversed()) {
      json.addProperty(
          axis,
          switch (axis) {
            case "width" -> image.width();
            case "height" -> image.height();
            default -> image.depth();
          });
    }
    ImageFormat format = ImageFormat.of(image.channelOrder(), image.channelType()).orElseThrow();
    json.addProperty("channelOrder", Attribute.nameOf(format.order()));
    json.addProperty("channelType", Attribute.nameOf(format.type()));
    if (image.hasGaps()) {
      json.addProperty("rowPitch", image.rowPitch());
      addShared(json, image.pixels());
      return;
    }
    // The buffer behind an image may be longer than its pixels are.
    long bytes = image.slicePitch() * image.depth();
    addContents(json, parameter.name(), image.pixels().slice(0, bytes));
  }

  private void addContents(JsonObject json, String name, Buffer buffer) throws IOException {
    Buffer root = buffer.root();
    boolean hasIndirectPart =
        targets.values().stream()
            .map(AllocationIds.Owner::buffer)
            .anyMatch(part -> part != null && part.root().equals(root) && isIndirect(part));
    if (!hasIndirectPart
        && !sharedNames.containsKey(root)
        && launch.arguments().stream().filter(argument -> uses(argument, root)).count() == 1) {
      json.addProperty("file", save(name, buffer.segment()));
      return;
    }
    addShared(json, buffer);
  }

  private void addShared(JsonObject json, Buffer buffer) throws IOException {
    Buffer root = buffer.root();
    String shared = sharedNames.get(root);
    if (shared == null) {
      // No parameter can have this name.
      shared = "shared-" + (sharedNames.size() + 1);
      sharedNames.put(root, shared);
      var whole = new JsonObject();
      whole.addProperty("file", save(shared, root.segment()));
      sharedBuffers.add(shared, whole);
    }
    json.addProperty("buffer", shared);
    json.addProperty("offset", buffer.offsetInRoot());
  }

  private static boolean uses(Argument argument, Buffer root) {
    return switch (argument) {
      case Argument.Memory(Buffer buffer, _) -> buffer.root().equals(root);
      case Argument.ImageMemory(Image image, _) -> image.pixels().root().equals(root);
      default -> false;
    };
  }

  /** Names stay apart on file systems that ignore letter case, where kernels have both A and a. */
  private String save(String name, MemorySegment bytes) throws IOException {
    String stem = name;
    while (!fileNames.add(stem.toLowerCase(Locale.ROOT))) {
      stem += "_";
    }
    folder.write(stem + ".bin", out -> RawFile.write(bytes, out));
    return stem + ".bin";
  }
}
