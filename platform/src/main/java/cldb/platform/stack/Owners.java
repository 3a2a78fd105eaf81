package cldb.platform.stack;

import cldb.platform.stack.HostFrame.Owner;
import java.util.regex.Pattern;

/** Tells the program's own code from that of libraries, by where it is installed. */
final class Owners {
  private static final Pattern BINDING_PATH =
      anyOf(
          "/(lib)?OpenCL[-.][^/]*(so|dll)[.0-9]*$",
          "(?i)/(OpenCL|JOCL|lwjgl)[^/]*\\.dll$",
          "/pyopencl(\\.libs)?/",
          "^<(pyopencl|generated)",
          "/lib(JOCL|lwjgl)[^/]*$",
          "/(CL|OpenCL)/(opencl|cl2?)\\.hpp$",
          "/(ocl|ocl-core|cl3|opencl3|opencl-sys)-[0-9][^/]*/src/");

  private static final Pattern LIBRARY_PATH =
      anyOf(
          "^(/usr(/local)?)?/(lib|lib64|include)/",
          "/include/(c\\+\\+|boost)/",
          "/lib(64)?/python3[.0-9t]*/",
          "/(site|dist)-packages/",
          "/lib(python3|jvm|jli|java|ffi|c|pthread|stdc\\+\\+)[-.0-9t]*m?\\.so",
          "/bin/(python[.0-9t]*|java)$",
          "(?i)^[a-z]:/windows/|/vctools/|/VC/Tools/|/Windows Kits/",
          "(?i)/(python[0-9t_]*|java|jvm|jli|libffi-[0-9]+|_ctypes)\\.(dll|exe|pyd)$",
          "^<frozen ",
          "^/rustc/",
          "/\\.cargo/(registry|git)/");

  private static final Pattern START_UP = anyOf("^_start$", "mainCRTStartup$");
  private static final Pattern BINDING_FUNCTION = anyOf("^cl::");
  private static final Pattern BINDING_CLASS = anyOf("^(org/jocl|org/lwjgl|com/jogamp)/");
  private static final Pattern LIBRARY_CLASS =
      anyOf("^(java|javax|jdk|sun|com/sun|kotlin|scala|org/junit)/");

  private Owners() {}

  static Owner ofPath(String path) {
    return of(path.replace('\\', '/'), BINDING_PATH, LIBRARY_PATH);
  }

  /** A library's headers are compiled into the program, so the source counts too. */
  static Owner ofNative(Binary binary, Symbolizer.Symbol symbol) {
    Owner ofCode =
        symbol.file().isEmpty()
            ? of(symbol.function(), BINDING_FUNCTION, START_UP)
            : ofPath(symbol.file());
    Owner ofBinary = ofPath(binary.path());
    return ofCode.compareTo(ofBinary) > 0 ? ofCode : ofBinary;
  }

  static Owner ofJavaClass(String internalName) {
    return of(internalName, BINDING_CLASS, LIBRARY_CLASS);
  }

  private static Owner of(String text, Pattern binding, Pattern library) {
    if (binding.matcher(text).find()) {
      return Owner.BINDING;
    }
    return library.matcher(text).find() ? Owner.LIBRARY : Owner.PROGRAM;
  }

  private static Pattern anyOf(String... choices) {
    return Pattern.compile(String.join("|", choices));
  }
}
