package cldb.platform.api;

import cldb.platform.spec.ErrorCode;
import java.util.StringTokenizer;

/**
 * The calls of features that cldb does not have. Each answers as the specification says it must.
 */
final class AbsentFeatures {
  private AbsentFeatures() {}

  static void declare(ApiFunctions table) {
    refuse(
        table,
        ErrorCode.INVALID_VALUE,
        "sub-devices",
        """
        89 clCreateSubDevicesEXT(handle in_device, pointer properties, uint num_devices,
            pointer out_devices, pointer num_devices_ret)
        93 clCreateSubDevices(handle in_device, pointer properties, uint num_devices,
            pointer out_devices, pointer num_devices_ret)
        """);
    refuse(
        table,
        ErrorCode.INVALID_VALUE,
        "built-in kernels",
        """
        97 clCreateProgramWithBuiltInKernels(handle context, uint num_devices,
            handles[num_devices] device_list, text kernel_names, pointer errcode_ret)
        """);
    refuse(
        table,
        ErrorCode.INVALID_OPERATION,
        "native kernels",
        """
        61 clEnqueueNativeKernel(handle command_queue, pointer user_func, pointer args,
            size cb_args, uint num_mem_objects, pointer mem_list, pointer args_mem_loc, EVENTS)
        """);
    refuse(
        table,
        ErrorCode.INVALID_OPERATION,
        "pipes",
        """
        124 clCreatePipe(handle context, memflags flags, uint pipe_packet_size,
            uint pipe_max_packets, pointer properties, pointer errcode_ret)
        """);
    refuse(
        table,
        ErrorCode.INVALID_MEM_OBJECT,
        "pipes",
        """
        125 clGetPipeInfo(handle pipe, QUERY)
        """);
    refuse(
        table,
        ErrorCode.INVALID_OPERATION,
        "queues on the device",
        """
        143 clSetDefaultDeviceCommandQueue(handle context, handle device, handle command_queue)
        """);
    refuse(
        table,
        ErrorCode.INVALID_OPERATION,
        "compiler for SPIR-V",
        """
        138 clCreateProgramWithIL(handle context, pointer il, size length, pointer errcode_ret)
        145 clSetProgramSpecializationConstant(handle program, uint spec_id, size spec_size,
            pointer spec_value)
        """);
    refuse(
        table,
        ErrorCode.INVALID_OPERATION,
        "destructors at program scope",
        """
        144 clSetProgramReleaseCallback(handle program, pointer pfn_notify, pointer user_data)
        """);
    declareOpenGl(table);
    declareOtherGraphics(table);
  }

  private static void declareOpenGl(ApiFunctions table) {
    refuse(
        table,
        ErrorCode.INVALID_CONTEXT,
        "sharing with OpenGL",
        """
        66 clCreateFromGLBuffer(handle context, memflags flags, uint bufobj,
            pointer errcode_ret)
        67 clCreateFromGLTexture2D(handle context, memflags flags, name target, int miplevel,
            uint texture, pointer errcode_ret)
        68 clCreateFromGLTexture3D(handle context, memflags flags, name target, int miplevel,
            uint texture, pointer errcode_ret)
        69 clCreateFromGLRenderbuffer(handle context, memflags flags, uint renderbuffer,
            pointer errcode_ret)
        70 clGetGLObjectInfo(handle memobj, pointer gl_object_type, pointer gl_object_name)
        71 clGetGLTextureInfo(handle memobj, QUERY)
        72 clEnqueueAcquireGLObjects(handle command_queue, uint num_objects,
            pointer mem_objects, EVENTS)
        73 clEnqueueReleaseGLObjects(handle command_queue, uint num_objects,
            pointer mem_objects, EVENTS)
        74 clGetGLContextInfoKHR(pointer properties, QUERY)
        92 clCreateEventFromGLsyncKHR(handle context, pointer sync, pointer errcode_ret)
        108 clCreateFromGLTexture(handle context, memflags flags, name target, int miplevel,
            uint texture, pointer errcode_ret)
        """);
  }

  private static void declareOtherGraphics(ApiFunctions table) {
    refuse(
        table,
        ErrorCode.INVALID_OPERATION,
        "sharing with Direct3D or EGL",
        """
        75 clGetDeviceIDsFromD3D10KHR(handle platform, name d3d_device_source,
            pointer d3d_object, name d3d_device_set, uint num_entries, pointer devices,
            pointer num_devices)
        76 clCreateFromD3D10BufferKHR(handle context, memflags flags, pointer resource,
            pointer errcode_ret)
        77 clCreateFromD3D10Texture2DKHR(handle context, memflags flags, pointer resource,
            uint subresource, pointer errcode_ret)
        78 clCreateFromD3D10Texture3DKHR(handle context, memflags flags, pointer resource,
            uint subresource, pointer errcode_ret)
        79 clEnqueueAcquireD3D10ObjectsKHR(handle command_queue, uint num_objects,
            pointer mem_objects, EVENTS)
        80 clEnqueueReleaseD3D10ObjectsKHR(handle command_queue, uint num_objects,
            pointer mem_objects, EVENTS)
        109 clGetDeviceIDsFromD3D11KHR(handle platform, name d3d_device_source,
            pointer d3d_object, name d3d_device_set, uint num_entries, pointer devices,
            pointer num_devices)
        110 clCreateFromD3D11BufferKHR(handle context, memflags flags, pointer resource,
            pointer errcode_ret)
        111 clCreateFromD3D11Texture2DKHR(handle context, memflags flags, pointer resource,
            uint subresource, pointer errcode_ret)
        112 clCreateFromD3D11Texture3DKHR(handle context, memflags flags, pointer resource,
            uint subresource, pointer errcode_ret)
        113 clCreateFromDX9MediaSurfaceKHR(handle context, memflags flags, name adapter_type,
            pointer surface_info, uint plane, pointer errcode_ret)
        114 clEnqueueAcquireD3D11ObjectsKHR(handle command_queue, uint num_objects,
            pointer mem_objects, EVENTS)
        115 clEnqueueReleaseD3D11ObjectsKHR(handle command_queue, uint num_objects,
            pointer mem_objects, EVENTS)
        116 clGetDeviceIDsFromDX9MediaAdapterKHR(handle platform, uint num_media_adapters,
            pointer media_adapter_type, pointer media_adapters, name media_adapter_set,
            uint num_entries, pointer devices, pointer num_devices)
        117 clEnqueueAcquireDX9MediaSurfacesKHR(handle command_queue, uint num_objects,
            pointer mem_objects, EVENTS)
        118 clEnqueueReleaseDX9MediaSurfacesKHR(handle command_queue, uint num_objects,
            pointer mem_objects, EVENTS)
        119 clCreateFromEGLImageKHR(handle context, pointer display, pointer image,
            memflags flags, pointer properties, pointer errcode_ret)
        120 clEnqueueAcquireEGLObjectsKHR(handle command_queue, uint num_objects,
            pointer mem_objects, EVENTS)
        121 clEnqueueReleaseEGLObjectsKHR(handle command_queue, uint num_objects,
            pointer mem_objects, EVENTS)
        122 clCreateEventFromEGLSyncKHR(handle context, pointer sync, pointer display,
            pointer errcode_ret)
        """);
  }

  /** Each of the rows is a slot and a declaration. */
  private static void refuse(ApiFunctions table, ErrorCode error, String feature, String rows) {
    for (StringTokenizer each = new StringTokenizer(rows.strip(), ")"); each.hasMoreTokens(); ) {
      String[] parts = each.nextToken().strip().split(" ", 2);
      table.add(
          Integer.parseInt(parts[0]),
          parts[1],
          call -> {
            checkSubject(call);
            throw error.because("cldb has no " + feature);
          });
    }
  }

  private static void checkSubject(Call call) {
    switch (call.function.parameters.getFirst()) {
      case "context" -> call.context();
      case "command_queue" -> call.queue();
      case "program" -> call.program();
      case "kernel" -> call.kernel();
      case "in_device" -> call.client.requireDevice("in_device", call.get("in_device"));
      default -> {}
    }
  }
}
