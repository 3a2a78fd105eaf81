package cldb.platform.system;

import static cldb.platform.system.Win32.KERNEL;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The user of this process, and how to keep a folder or a pipe from everybody else. */
final class WindowsUser {
  private static final Win32 SECURITY = new Win32("advapi32.dll");
  private static final long PROCESS_TOKEN = -4;
  private static final int TOKEN_USER = 1;
  private static final int TOKEN_ELEVATION = 20;
  private static final int FILE_OBJECT = 1;
  private static final int OWNER_INFORMATION = 1;
  private static final int DESCRIPTOR_REVISION = 1;

  private static @Nullable MemorySegment onlyThisUser;

  private WindowsUser() {}

  /** {@code SECURITY_ATTRIBUTES} that make the user the owner, and give nobody else any access. */
  static synchronized MemorySegment alone() throws IOException {
    if (onlyThisUser == null) {
      MemorySegment attributes = Win32.words(3);
      attributes.set(JAVA_INT, 0, (int) attributes.byteSize());
      String id = id();
      SECURITY.require(
          "ConvertStringSecurityDescriptorToSecurityDescriptorW",
          "O:" + id + "D:P(A;OICI;FA;;;" + id + ")",
          DESCRIPTOR_REVISION,
          attributes.asSlice(Long.BYTES),
          0);
      onlyThisUser = attributes;
    }
    return onlyThisUser;
  }

  static boolean owns(Path file) throws IOException {
    MemorySegment owner = Win32.words(1);
    MemorySegment descriptor = Win32.words(1);
    if (SECURITY.call(
            "GetNamedSecurityInfoW",
            file,
            FILE_OBJECT,
            OWNER_INFORMATION,
            owner,
            0,
            0,
            0,
            descriptor)
        != 0) {
      return false;
    }
    try {
      return spell(owner).equals(id());
    } finally {
      KERNEL.call("LocalFree", descriptor.get(JAVA_LONG, 0));
    }
  }

  /** Whether this process runs as administrator, as its children then do. */
  static boolean isElevated() {
    try {
      return token(TOKEN_ELEVATION).get(JAVA_INT, 0) != 0;
    } catch (IOException _) {
      return false;
    }
  }

  private static String id() throws IOException {
    return spell(token(TOKEN_USER));
  }

  private static MemorySegment token(int what) throws IOException {
    MemorySegment answer = Win32.words(16);
    long size = what == TOKEN_ELEVATION ? Integer.BYTES : answer.byteSize();
    SECURITY.require("GetTokenInformation", PROCESS_TOKEN, what, answer, size, Win32.words(1));
    return answer;
  }

  /** The text of the security id that the first word points to. */
  private static String spell(MemorySegment pointer) throws IOException {
    MemorySegment text = Win32.words(1);
    try {
      SECURITY.require("ConvertSidToStringSidW", pointer.get(JAVA_LONG, 0), text);
    } finally {
      Reference.reachabilityFence(pointer);
    }
    String id = Win32.textAt(text.get(JAVA_LONG, 0));
    KERNEL.call("LocalFree", text.get(JAVA_LONG, 0));
    return id;
  }
}
