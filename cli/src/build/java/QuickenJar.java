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

/** Rewrites the classes of a jar that would make every start slow. What they do stays the same. */
final class QuickenJar {
  private QuickenJar() {}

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
        ClassModel model = format.parse(file);
        if (model.majorVersion() < ClassFile.JAVA_6_VERSION) {
          replace(file, format.transformClass(model, toJava7()));
        } else if (file.startsWith("/cldb") && Prelinker.changes(model)) {
          replace(file, format.transformClass(model, new Prelinker(model)));
        }
      }
    }
  }

  /** The AOT cache leaves out classes with no stack maps, such as picocli's. */
  private static ClassTransform toJava7() {
    ClassTransform newVersion =
        (builder, element) ->
            builder.with(
                element instanceof ClassFileVersion
                    ? ClassFileVersion.of(ClassFile.JAVA_7_VERSION, 0)
                    : element);
    return newVersion.andThen(ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL));
  }

  /** With its old time, the same sources still give the same jar. */
  private static void replace(Path file, byte[] bytes) throws IOException {
    FileTime time = Files.getLastModifiedTime(file);
    Files.write(file, bytes);
    Files.setLastModifiedTime(file, time);
  }
}
