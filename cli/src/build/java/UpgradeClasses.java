import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.stream.Stream;

/**
 * Gives the classes of a jar that were compiled for Java 5, as picocli's are, the stack maps and
 * the version of Java 7. The AOT cache leaves older classes out, and every start would load and
 * verify them again.
 */
final class UpgradeClasses {
  private UpgradeClasses() {}

  static void main(String[] args) throws IOException {
    Path jar = Path.of(args[0]);
    try (var loader = new URLClassLoader(new URL[] {jar.toUri().toURL()});
        FileSystem entries = FileSystems.newFileSystem(jar);
        Stream<Path> files = Files.walk(entries.getPath("/"))) {
      var hierarchy =
          ClassHierarchyResolver.defaultResolver()
              .orElse(ClassHierarchyResolver.ofResourceParsing(loader));
      ClassFile format =
          ClassFile.of(
              ClassFile.ClassHierarchyResolverOption.of(hierarchy),
              ClassFile.StackMapsOption.GENERATE_STACK_MAPS);
      for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
        upgrade(format, file);
      }
    }
  }

  private static void upgrade(ClassFile format, Path file) throws IOException {
    ClassModel model = format.parse(file);
    if (model.majorVersion() >= ClassFile.JAVA_6_VERSION) {
      return;
    }
    ClassTransform newVersion =
        (builder, element) ->
            builder.with(
                element instanceof ClassFileVersion
                    ? ClassFileVersion.of(ClassFile.JAVA_7_VERSION, 0)
                    : element);
    // With its old time, the same sources still give the same jar.
    FileTime time = Files.getLastModifiedTime(file);
    Files.write(
        file,
        format.transformClass(
            model,
            newVersion.andThen(ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL))));
    Files.setLastModifiedTime(file, time);
  }
}
