package cldb.platform.api;

import cldb.frontend.CompileRequest;
import cldb.frontend.options.BuildOptions;
import cldb.frontend.profile.Profile;
import cldb.frontend.source.ByteText;
import cldb.frontend.source.Diagnostic;
import cldb.frontend.source.SourceFile;
import cldb.platform.executor.RealDevice;
import cldb.platform.objects.ClContext;
import cldb.platform.objects.ClProgram;
import cldb.platform.programs.Build;
import cldb.platform.programs.Build.Product;
import cldb.platform.programs.Build.Status;
import cldb.platform.programs.Executable;
import cldb.platform.sources.HostSources;
import cldb.platform.spec.Bytes;
import cldb.platform.spec.ErrorCode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The calls that build, compile and link programs. They return when the work is done. */
final class BuildCalls {
  private enum Info {
    BUILD_STATUS,
    BUILD_OPTIONS,
    BUILD_LOG,
    BINARY_TYPE,
    BUILD_GLOBAL_VARIABLE_TOTAL_SIZE
  }

  private static final Codes<Info> INFO = Codes.of("CL_PROGRAM_", 0x1181, Info.values());

  private BuildCalls() {}

  static void declare(ApiFunctions table) {
    table.add(
        30,
        """
        clBuildProgram(handle program, uint num_devices, handles[num_devices] device_list,
            text options, pointer pfn_notify, pointer user_data)
        """,
        BuildCalls::build);
    table.add(
        98,
        """
        clCompileProgram(handle program, uint num_devices, handles[num_devices] device_list,
            text options, uint num_input_headers, handles[num_input_headers] input_headers,
            pointer header_include_names, pointer pfn_notify, pointer user_data)
        """,
        BuildCalls::compile);
    table.add(
        99,
        """
        clLinkProgram(handle context, uint num_devices, handles[num_devices] device_list,
            text options, uint num_input_programs, handles[num_input_programs] input_programs,
            pointer pfn_notify, pointer user_data, pointer errcode_ret)
        """,
        BuildCalls::link);
    table.add(33, "clGetProgramBuildInfo(handle program, handle device, QUERY)", BuildCalls::info);
  }

  /** Checks what the three calls have in common, and returns their options. */
  private static String options(Call call) {
    ContextCalls.requireDevices(
        call, "device_list", call.length("num_devices", "device_list", ErrorCode.INVALID_VALUE));
    call.optionalCallback();
    return call.textAt(call.get("options"));
  }

  private static void build(Call call) {
    ClProgram program = call.program();
    String options = options(call);
    List<CompileRequest> inputs =
        program
            .binary()
            .map(binary -> binary.inputs())
            .orElseGet(() -> List.of(request(call, program, options, Map.of())));
    run(
        call,
        program,
        Product.EXECUTABLE,
        inputs,
        options,
        ErrorCode.INVALID_BUILD_OPTIONS,
        ErrorCode.BUILD_PROGRAM_FAILURE);
  }

  private static void compile(Call call) {
    ClProgram program = call.program();
    String options = options(call);
    long count = call.length("num_input_headers", "input_headers", ErrorCode.INVALID_VALUE);
    long[] names =
        call.longs(
            "header_include_names",
            call.length("num_input_headers", "header_include_names", ErrorCode.INVALID_VALUE));
    List<ClProgram> programs =
        call.objects("input_headers", count, ClProgram.class, ErrorCode.INVALID_PROGRAM);
    Map<String, String> headers = new LinkedHashMap<>();
    for (int i = 0; i < names.length; i++) {
      headers.putIfAbsent(call.textAt(names[i]), source(programs.get(i)));
    }
    run(
        call,
        program,
        Product.COMPILED_OBJECT,
        List.of(request(call, program, options, headers)),
        options,
        ErrorCode.INVALID_COMPILER_OPTIONS,
        ErrorCode.COMPILE_PROGRAM_FAILURE);
  }

  private static void link(Call call) {
    ClContext context = call.context();
    String options = options(call);
    long count = call.positiveLength("num_input_programs", "input_programs");
    List<CompileRequest> inputs = new ArrayList<>();
    for (ClProgram input :
        call.objects("input_programs", count, ClProgram.class, ErrorCode.INVALID_PROGRAM)) {
      Client.requireSameContext(input, context);
      Build build = input.build();
      if (build.product() != Product.COMPILED_OBJECT && build.product() != Product.LIBRARY) {
        throw ErrorCode.INVALID_OPERATION.because(
            input + " is neither a compiled object nor a library");
      }
      inputs.addAll(build.inputs());
    }
    BuildOptions parsed = BuildOptions.parse(options);
    if (!parsed.isValid()
        || (parsed.has("-enable-link-options") && !parsed.has("-create-library"))) {
      throw ErrorCode.INVALID_LINKER_OPTIONS.because(
          "\"" + options + "\" are not options of the linker\n" + log(parsed).stripTrailing());
    }
    ClProgram program = new ClProgram(context, null, null);
    call.returns(program); // a link that fails still gives a program, for its log
    run(
        call,
        program,
        parsed.has("-create-library") ? Product.LIBRARY : Product.EXECUTABLE,
        inputs,
        options,
        ErrorCode.INVALID_LINKER_OPTIONS,
        ErrorCode.LINK_PROGRAM_FAILURE);
  }

  private static String source(ClProgram program) {
    return ByteText.decode(
        program
            .source()
            .orElseThrow(() -> ErrorCode.INVALID_OPERATION.because(program + " has no source")));
  }

  private static CompileRequest request(
      Call call, ClProgram program, String options, Map<String, String> headers) {
    Path directory = call.caller.workingDirectory();
    SourceFile source = SourceFile.of(program.toString(), source(program));
    CompileRequest request =
        call.client.platform.sourceNames.locate(
            new CompileRequest(source, options, directory, headers, null));
    HostSources.builtBy(request.source(), call.stack::sources);
    return request;
  }

  private static void run(
      Call call,
      ClProgram program,
      Product product,
      List<CompileRequest> inputs,
      String options,
      ErrorCode badOptions,
      ErrorCode failure) {
    Profile profile = call.client.platform.device.profile();
    BuildOptions parsed = profile.dialect().parse(options);
    RealDevice real = program.context().real();
    Build build =
        program.rebuild(
            options,
            () ->
                parsed.isValid() || real != null
                    ? Build.of(
                        real,
                        program.context().device().ids(),
                        program.toString(),
                        product,
                        inputs.stream().map(input -> input.withProfile(profile)).toList(),
                        options)
                    : Build.failed(options, log(parsed)));
    program.setOptionsOmitted(call.get("options") == 0);
    if (call.get("pfn_notify") != 0) {
      call.client.host.callBack(call.get("pfn_notify"), program.handle(), call.get("user_data"));
    }
    if (build.status() != Status.SUCCESS) {
      ErrorCode error =
          switch (build.refusal()) {
            case null -> parsed.isValid() ? failure : badOptions;
            case INVALID_BUILD_OPTIONS, INVALID_COMPILER_OPTIONS -> badOptions;
            // One call of the host's may be several of the device's.
            case BUILD_PROGRAM_FAILURE, COMPILE_PROGRAM_FAILURE, LINK_PROGRAM_FAILURE -> failure;
            default -> build.refusal();
          };
      throw error.because("the log of " + program + " says:\n" + build.log().stripTrailing());
    }
  }

  private static String log(BuildOptions options) {
    return options.diagnostics().stream().map(Diagnostic::render).collect(Collectors.joining());
  }

  private static void info(Call call) {
    ClProgram program = call.program();
    PlatformCalls.requireDevice(call);
    Build build = program.build();
    Executable executable = build.executable();
    call.answer(
        switch (INFO.asked(call)) {
          case BUILD_STATUS -> Bytes.ints(-build.status().ordinal());
          case BUILD_OPTIONS -> Bytes.text(build.options());
          case BUILD_LOG -> Bytes.text(build.log());
          case BINARY_TYPE -> Bytes.ints(build.product().code());
          case BUILD_GLOBAL_VARIABLE_TOTAL_SIZE ->
              call.words(executable == null ? 0 : executable.globalVariableSize());
        });
  }
}
