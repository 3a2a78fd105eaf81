package cldb.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Variables, mounts and drivers that were not set up with cldb in mind. */
class SurroundingsIT {
  /** No JVM starts with these, since they name two collectors. */
  private static final String JAVA_OPTIONS =
      "export JAVA_TOOL_OPTIONS='-XX:+UseG1GC -Dx=\"a b\"' JDK_JAVA_OPTIONS=-XX:+UseZGC _JAVA_OPTIONS=;";

  @TempDir Path folder;

  @Test
  void javaOptionsReachTheHostAlone() throws Exception {
    String line = "cldb exec --device portable -- env | grep 'JAVA.*_OPTIONS=\\|CLDB_WAS' | sort";
    assertThat(Transcript.ofShell(folder, JAVA_OPTIONS + "export LC_ALL=C;" + line).out())
        .isEqualTo(
            """
            JAVA_TOOL_OPTIONS=-XX:+UseG1GC -Dx="a b"
            JDK_JAVA_OPTIONS=-XX:+UseZGC
            _JAVA_OPTIONS=
            """);
    Transcript doctor = Transcript.ofShell(folder, JAVA_OPTIONS + "cldb doctor");
    assertThat(doctor).isEqualTo(new Transcript(0, doctor.out(), ""));
  }

  @Test
  void choicesAmongTheMachinesPlatformsDoNotHold() throws Exception {
    String line =
        """
        export OCL_ICD_DEFAULT_PLATFORM=1 PYOPENCL_CTX=1:2
        cldb exec -- sh -c 'clinfo | grep "clGetPlatformInfo(NULL"; /usr/bin/python3 -c "
        import pyopencl; print(pyopencl.create_some_context().devices[0].platform.name)"'
        """;
    Transcript result = Transcript.ofShell(folder, line);
    assertThat(result.out().lines()).as(result.err()).hasSize(2).allMatch(l -> l.contains("cldb"));
  }

  /** PyOpenCL's loader reads a second folder after cldb's, as this one reads a second file. */
  @Test
  void staysFirstWhenTheLoaderAddsADriver() throws Exception {
    String line =
        """
        POCL_DEVICES='pthread pthread' cldb exec -- sh -c '
          cp /etc/OpenCL/vendors/pocl.icd "$OCL_ICD_VENDORS/other.icd"
          ls -f "$OCL_ICD_VENDORS" | grep "[.]icd$" | head -1 | grep -q other &&
            cd "$OCL_ICD_VENDORS" && cp lib*.icd other.icd && cp /etc/OpenCL/vendors/pocl.icd lib*.icd
          clinfo -l | grep Platform'
        """;
    assertThat(Transcript.ofShell(folder, line).out().lines())
        .satisfiesExactly(
            first -> assertThat(first).contains("cldb"),
            second -> assertThat(second).contains("Portable"));
  }

  /** The driver stands for Intel's: it needs a symbol that only its own C++ library has. */
  @Test
  void findsADriverThatBringsItsOwnCppLibrary() throws Exception {
    Files.writeString(folder.resolve("library.c"), "int newer(void) { return 1; }");
    Files.writeString(
        folder.resolve("driver.c"),
        """
        #include <stdio.h>
        int newer(void);
        int (*used)(void) = newer;
        __attribute__((constructor)) static void loaded(void) { fputs("loaded\\n", stderr); }
        """);
    String line =
        """
        cc -shared -fPIC -Wl,-soname,libstdc++.so.6 -o libstdc++.so.6 library.c
        cc -shared -fPIC -Wl,-rpath,"$PWD" -o driver.so driver.c ./libstdc++.so.6
        OCL_ICD_VENDORS=$PWD/driver.so cldb devices
        """;
    assertThat(Transcript.ofShell(folder, line).err()).startsWith("loaded\n");
  }

  @Test
  void librariesAreLoadedFromAnotherFolderThanANoexecOne() throws Exception {
    Transcript result = withNoexecFolder("TMPDIR=$PWD/other \"$CLDB\" doctor && ls other noexec");
    assertThat(result.out()).contains("a host program finds").endsWith("noexec:\n\nother:\n");
  }

  @Test
  void doctorNamesNoexecWhenNoFolderIsLeft() throws Exception {
    Transcript result =
        withNoexecFolder(
            "unset TMPDIR XDG_RUNTIME_DIR XDG_CACHE_HOME; HOME=/absent \"$CLDB\" doctor");
    assertThat(result.exitCode()).isOne();
    assertThat(result.out())
        .contains("noexec is mounted noexec, /absent cannot be written); name one in TMPDIR")
        .doesNotContain("loader");
  }

  /** The mount is seen by the script alone. */
  private Transcript withNoexecFolder(String script) throws Exception {
    Files.writeString(
        folder.resolve("script"),
        """
        mkdir noexec other && mount -t tmpfs -o noexec none noexec || exit 99
        export CLDB_JAVA_OPTIONS=-Djava.io.tmpdir=$PWD/noexec
        """
            + script);
    return Transcript.ofShell(folder, "unshare --map-root-user --mount sh script");
  }
}
