package cldb.systems;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** cldb is compiled against Java 25, and the runtime of the package for Windows may be 24. */
class JavaVersionIT {
  private final Map<String, Path> files = new HashMap<>();
  private final Map<String, ClassModel> parsed = new HashMap<>();

  @Test
  void thatRuntimeHasEveryClassAndMemberThatCldbNames(@TempDir Path folder) throws Exception {
    Path home = Packages.unpack("win32-x64.zip", folder.resolve("cldb"));
    Map<String, String> runtime = Map.of("java.home", home.resolve("runtime").toString());
    try (FileSystem image = FileSystems.newFileSystem(URI.create("jrt:/"), runtime);
        FileSystem jar = FileSystems.newFileSystem(home.resolve("lib/cldb.jar"));
        Stream<Path> modules = Files.list(image.getPath("/modules"))) {
      for (Path root : Stream.concat(modules, Stream.of(jar.getPath("/"))).toList()) {
        index(root);
      }
      var missing = new TreeSet<String>();
      var own = files.keySet().stream().filter(name -> name.startsWith("cldb/")).toList();
      for (String name : own) {
        assertThat(model(name).majorVersion())
            .isLessThanOrEqualTo(model("java/lang/Object").majorVersion());
        for (PoolEntry entry : model(name).constantPool()) {
          if (entry instanceof MemberRefEntry member && !isLinkable(member)) {
            missing.add(
                name
                    + " needs "
                    + member.owner().asInternalName()
                    + "."
                    + member.name()
                    + member.type());
          }
        }
      }
      assertThat(own).hasSizeGreaterThan(500);
      assertThat(missing).isEmpty();
    }
  }

  private void index(Path root) throws IOException {
    try (Stream<Path> all = Files.walk(root)) {
      all.filter(file -> file.toString().endsWith(".class"))
          .forEach(
              file ->
                  files.put(root.relativize(file).toString().replaceFirst("\\.class$", ""), file));
    }
  }

  /** Arrays have no class file, and the methods of handles take any signature. */
  private boolean isLinkable(MemberRefEntry member) {
    String owner = member.owner().asInternalName();
    return owner.matches("\\[.*|java/lang/invoke/(Method|Var)Handle") || has(owner, member);
  }

  private boolean has(String type, MemberRefEntry member) {
    if (!files.containsKey(type)) {
      return false;
    }
    ClassModel model = model(type);
    String wanted = member.name() + ":" + member.type();
    return model.methods().stream()
            .anyMatch(one -> wanted.equals(one.methodName() + ":" + one.methodType()))
        || model.fields().stream()
            .anyMatch(one -> wanted.equals(one.fieldName() + ":" + one.fieldType()))
        || Stream.concat(model.superclass().stream(), model.interfaces().stream())
            .map(ClassEntry::asInternalName)
            .anyMatch(parent -> has(parent, member));
  }

  private ClassModel model(String type) {
    return parsed.computeIfAbsent(
        type,
        _ -> {
          try {
            return ClassFile.of().parse(files.get(type));
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }
}
