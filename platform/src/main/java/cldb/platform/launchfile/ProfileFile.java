package cldb.platform.launchfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import cldb.engine.PlayedLimits;
import cldb.frontend.profile.Answers;
import cldb.frontend.profile.DeviceArithmetic;
import cldb.frontend.profile.Dialect;
import cldb.frontend.profile.Profile;
import cldb.frontend.source.Spelling;
import cldb.platform.capabilities.Form;
import cldb.platform.capabilities.ProfileQuery;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Reads what {@code --like} names. Mistakes are {@link LaunchFileException}s. */
public final class ProfileFile {
  /** The profiles that come with cldb. */
  public static final List<String> VENDORS = List.of("nvidia", "amd", "intel");

  static final int VERSION = 1;

  private static final List<String> FIELDS =
      List.of(
          "$schema",
          "version",
          "name",
          "like",
          "subGroupSize",
          "lockstep",
          "chaos",
          "arithmetic",
          "standard",
          "extensions",
          "macros",
          "assembly",
          "buildOptions",
          "answers");
  private static final List<String> STANDARDS =
      List.of("CL1.0", "CL1.1", "CL1.2", "CL2.0", "CL3.0");

  /** A {@code cl_name_version} has room for 63 characters. */
  private static final String EXTENSION = "[A-Za-z_]\\w{0,62}";

  private ProfileFile() {}

  /**
   * A vendor's profile or cldb's own by its name, or else the file at this path from {@code
   * folder}.
   */
  public static Profile choose(String like, Path folder) {
    String name = like.toLowerCase(Locale.ROOT);
    if (isBuiltIn(name)) {
      return builtIn(name);
    }
    try {
      Path file = folder.resolve(like);
      if (like.matches("\\w*") && !Files.isRegularFile(file)) {
        String hint = Spelling.suggestion(name, VENDORS);
        throw new LaunchFileException(
            "'" + like + "'",
            "there is no such profile"
                + (hint.isEmpty() ? "; name " + String.join(", ", VENDORS) + " or a file" : hint));
      }
      return read(file);
    } catch (InvalidPathException e) {
      throw new LaunchFileException(
          "'" + like + "'", "this is not a file's name: " + e.getReason());
    }
  }

  /** One of the {@link #VENDORS}. */
  public static Profile vendor(String name) {
    String file = name + ".json";
    try (InputStream in = Objects.requireNonNull(ProfileFile.class.getResourceAsStream(file))) {
      return of(JsonDocument.parse(new String(in.readAllBytes(), UTF_8), Path.of(file)), name);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads a profile that is part of another file. */
  public static Profile parse(String text, Path file) {
    return of(JsonDocument.parse(text, file), "" + file.getFileName());
  }

  public static Profile read(Path file) {
    return parse(InputFiles.readText(file), file);
  }

  /** What the user is told once about a profile that states more than the engine can run. */
  public static Optional<String> leftOut(Profile profile) {
    List<String> names = profile.dialect().leftOut();
    return names.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "playing "
                + profile.name()
                + " without what cldb cannot run: "
                + String.join(", ", names));
  }

  /** The attribute {@code like} of a launch file. */
  static Profile named(Attribute like) {
    return isName(like) ? choose(like) : read(like.file());
  }

  static boolean isName(Attribute like) {
    return like.text().matches("\\w*");
  }

  private static Profile choose(Attribute like) {
    String name = like.text().toLowerCase(Locale.ROOT);
    if (!isBuiltIn(name)) {
      throw like.unknown("profile", like.text(), VENDORS);
    }
    return builtIn(name);
  }

  private static boolean isBuiltIn(String name) {
    return VENDORS.contains(name) || name.equals(Profile.OWN.name());
  }

  private static Profile builtIn(String name) {
    return VENDORS.contains(name) ? vendor(name) : Profile.OWN;
  }

  private static Profile of(Attribute root, String unnamed) {
    Attribute version = root.member("version");
    if (version != null && version.integer(1) > VERSION) {
      throw version.error("this cldb reads profiles up to version " + VERSION + "; update it");
    }
    root.allowOnly(FIELDS, "field");
    Profile base = root.optional("like").map(ProfileFile::choose).orElse(Profile.OWN);
    return new Profile(
        root.optional("name").map(Attribute::text).orElse(unnamed),
        root.optional("subGroupSize")
            .map(size -> (int) within(size, 1, Profile.MAX_SUB_GROUP_SIZE))
            .orElse(base.subGroupSize()),
        root.optional("lockstep").map(Attribute::flag).orElse(base.lockstep()),
        dialect(root, base.dialect()),
        root.optional("answers")
            .map(given -> answers(given, base.answers()))
            .orElse(base.answers()),
        root.optional("chaos").stream()
            .mapToLong(seed -> seed.integer(Long.MIN_VALUE))
            .findFirst());
  }

  private static DeviceArithmetic arithmetic(Attribute given, DeviceArithmetic base) {
    given.allowOnly(List.of("fusing", "narrowed", "outOfRange", "zeroDivisor"), "field");
    return new DeviceArithmetic(
        choice(given, "fusing", base.fusing()),
        choice(given, "narrowed", base.narrowed()),
        choice(given, "outOfRange", base.outOfRange()),
        choice(given, "zeroDivisor", base.zeroDivisor()));
  }

  private static Dialect dialect(Attribute root, Dialect base) {
    Map<String, String> macros = new TreeMap<>(base.macros());
    Set<String> absent = new TreeSet<>(base.absentMacros());
    for (var macro : root.optional("macros").map(Attribute::members).orElse(Map.of()).entrySet()) {
      String name = macro.getKey();
      if (!name.matches("[A-Za-z_]\\w*") || name.equals("defined") || name.equals("__CLDB__")) {
        throw macro.getValue().error("a profile cannot set a macro of this name");
      }
      if (macro.getValue().json().isJsonNull()) {
        macros.remove(name);
        absent.add(name);
      } else {
        macros.put(name, replacement(macro.getValue()));
        absent.remove(name);
      }
    }
    return new Dialect(
        root.optional("standard").map(ProfileFile::standard).orElse(base.defaultVersion()),
        root.optional("extensions")
            .map(list -> words(list, EXTENSION, "one extension's name"))
            .orElse(base.stated()),
        macros,
        absent,
        choice(root, "assembly", base.assembly()),
        root.optional("buildOptions")
            .map(list -> words(list, "-\\S+", "the start of an option, such as \"-cl-nv-\""))
            .orElse(base.buildOptions()),
        root.optional("arithmetic")
            .map(given -> arithmetic(given, base.arithmetic()))
            .orElse(base.arithmetic()));
  }

  private static String replacement(Attribute macro) {
    if (!macro.json().isJsonPrimitive() || !Dialect.isReplacement(macro.numeral())) {
      throw macro.expected("a number, one line of whole tokens with no # or comment, or null");
    }
    return macro.numeral();
  }

  private static int standard(Attribute given) {
    if (!STANDARDS.contains(given.text())) {
      throw given.unknown("standard", given.text(), STANDARDS);
    }
    return Integer.parseInt(given.text().replaceAll("\\D", "")) * 10;
  }

  private static List<String> words(Attribute list, String pattern, String what) {
    for (Attribute word : list.elements()) {
      if (!word.text().matches(pattern)) {
        throw word.expected(what);
      }
    }
    return list.elements().stream().map(Attribute::text).distinct().toList();
  }

  private static Answers answers(Attribute given, Answers base) {
    given.allowOnly(ProfileQuery.ALL.keySet(), "query");
    Map<String, String> texts = new LinkedHashMap<>(base.texts());
    Map<String, List<Long>> numbers = new LinkedHashMap<>(base.numbers());
    for (var answer : given.members().entrySet()) {
      ProfileQuery query = Objects.requireNonNull(ProfileQuery.ALL.get(answer.getKey()));
      if (query.form() == Form.TEXT) {
        texts.put(query.name(), answer.getValue().text());
      } else {
        numbers.put(query.name(), numbers(answer.getValue(), query));
      }
    }
    return new Answers(texts, numbers);
  }

  private static List<Long> numbers(Attribute answer, ProfileQuery query) {
    List<Long> numbers = new ArrayList<>();
    for (Attribute number : query.form().isList() ? answer.elements() : List.of(answer)) {
      numbers.add(within(number, query.least(), query.greatest()));
    }
    if (query.name().equals(PlayedLimits.ITEM_SIZES) && numbers.size() != 3) {
      throw answer.expected("three numbers");
    }
    if (query.name().endsWith("_ALIGN") && Long.bitCount(numbers.getFirst()) != 1) {
      throw answer.expected("a power of two");
    }
    return numbers;
  }

  private static long within(Attribute number, long least, long greatest) {
    long value = number.integer(least);
    if (value > greatest) {
      throw number.expected("a whole number from " + least + " to " + greatest);
    }
    return value;
  }

  private static <E extends Enum<E>> E choice(Attribute object, String field, E otherwise) {
    return object
        .optional(field)
        .map(given -> given.choice(otherwise.getDeclaringClass().getEnumConstants()))
        .orElse(otherwise);
  }
}
