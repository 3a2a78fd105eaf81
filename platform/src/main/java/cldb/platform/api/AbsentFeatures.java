package cldb.platform.api;

import static cldb.platform.api.Functions.EVENTS;
import static cldb.platform.api.Functions.QUERY;

import cldb.platform.spec.ErrorCode;

/**
 * The calls of features that cldb does not have. Each answers as the specification says it must.
 */
final class AbsentFeatures {
  private static final String ERROR = "pointer errcode_ret)";
  private static final String END = EVENTS + ")";

  private final Functions table;
  private final ErrorCode error;
  private final String feature;

  private AbsentFeatures(Functions table, ErrorCode error, String feature) {
    this.table = table;
    this.error = error;
    this.feature = feature;
  }

  static void declare(Functions table) {
    ErrorCode operation = ErrorCode.INVALID_OPERATION;
    String partition =
        "(handle in_device, pointer properties, uint num_devices, pointer out_devices, pointer"
            + " num_devices_ret)";
    new AbsentFeatures(table, ErrorCode.INVALID_VALUE, "sub-devices")
        .add(89, "clCreateSubDevicesEXT" + partition)
        .add(93, "clCreateSubDevices" + partition);
    new AbsentFeatures(table, ErrorCode.INVALID_VALUE, "built-in kernels")
        .add(
            97,
            "clCreateProgramWithBuiltInKernels(handle context, uint num_devices,"
                + " handles[num_devices] device_list, text kernel_names, "
                + ERROR);
    new AbsentFeatures(table, operation, "native kernels")
        .add(
            61,
            "clEnqueueNativeKernel(handle command_queue, pointer user_func, pointer args, size"
                + " cb_args, uint num_mem_objects, pointer mem_list, pointer args_mem_loc, "
                + END);
    new AbsentFeatures(table, operation, "pipes")
        .add(
            124,
            "clCreatePipe(handle context, memflags flags, uint pipe_packet_size, uint"
                + " pipe_max_packets, pointer properties, "
                + ERROR);
    new AbsentFeatures(table, ErrorCode.INVALID_MEM_OBJECT, "pipes")
        .add(125, "clGetPipeInfo(handle pipe, " + QUERY);
    new AbsentFeatures(table, operation, "queues on the device")
        .add(
            143,
            "clSetDefaultDeviceCommandQueue(handle context, handle device, handle command_queue)");
    new AbsentFeatures(table, operation, "compiler for SPIR-V")
        .add(138, "clCreateProgramWithIL(handle context, pointer il, size length, " + ERROR)
        .add(
            145,
            "clSetProgramSpecializationConstant(handle program, uint spec_id, size spec_size,"
                + " pointer spec_value)");
    new AbsentFeatures(table, operation, "destructors at program scope")
        .add(
            144,
            "clSetProgramReleaseCallback(handle program, pointer pfn_notify, pointer user_data)");
    new AbsentFeatures(table, operation, "shared virtual memory").declareSharedMemory();
    new AbsentFeatures(table, ErrorCode.INVALID_CONTEXT, "sharing with OpenGL").declareOpenGl();
    new AbsentFeatures(table, operation, "sharing with Direct3D or EGL").declareOtherGraphics();
  }

  private void declareSharedMemory() {
    String on = "(handle command_queue, ";
    add(126, "*clSVMAlloc(handle context, memflags flags, size size, uint alignment)");
    table.add(127, "*clSVMFree(handle context, pointer svm_pointer)", _ -> {});
    add(
        128,
        "clEnqueueSVMFree"
            + on
            + "uint num_svm_pointers, pointer svm_pointers, pointer pfn_free_func, pointer"
            + " user_data, "
            + END);
    add(
        129,
        "clEnqueueSVMMemcpy"
            + on
            + "bool blocking_copy, pointer dst_ptr, pointer src_ptr, size size, "
            + END);
    add(
        130,
        "clEnqueueSVMMemFill"
            + on
            + "pointer svm_ptr, pointer pattern, size pattern_size, size size, "
            + END);
    add(
        131,
        "clEnqueueSVMMap"
            + on
            + "bool blocking_map, mapflags flags, pointer svm_ptr, size size, "
            + END);
    add(132, "clEnqueueSVMUnmap" + on + "pointer svm_ptr, " + END);
    add(
        139,
        "clEnqueueSVMMigrateMem"
            + on
            + "uint num_svm_pointers, pointer svm_pointers, pointer sizes, migrationflags flags, "
            + END);
    add(134, "clSetKernelArgSVMPointer(handle kernel, uint arg_index, pointer arg_value)");
    add(
        135,
        "clSetKernelExecInfo(handle kernel, name param_name, size param_value_size, pointer"
            + " param_value)");
  }

  private void declareOpenGl() {
    String texture =
        "(handle context, memflags flags, name target, int miplevel, uint texture, " + ERROR;
    add(66, "clCreateFromGLBuffer(handle context, memflags flags, uint bufobj, " + ERROR);
    add(67, "clCreateFromGLTexture2D" + texture);
    add(68, "clCreateFromGLTexture3D" + texture);
    add(108, "clCreateFromGLTexture" + texture);
    add(
        69,
        "clCreateFromGLRenderbuffer(handle context, memflags flags, uint renderbuffer, " + ERROR);
    add(70, "clGetGLObjectInfo(handle memobj, pointer gl_object_type, pointer gl_object_name)");
    add(71, "clGetGLTextureInfo(handle memobj, " + QUERY);
    addHandOver(72, "GLObjects");
    add(74, "clGetGLContextInfoKHR(pointer properties, " + QUERY);
    add(92, "clCreateEventFromGLsyncKHR(handle context, pointer sync, " + ERROR);
  }

  private void declareOtherGraphics() {
    declareDirect3d("D3D10", 75, 79);
    declareDirect3d("D3D11", 109, 114);
    add(
        113,
        "clCreateFromDX9MediaSurfaceKHR(handle context, memflags flags, name adapter_type, pointer"
            + " surface_info, uint plane, "
            + ERROR);
    add(
        116,
        "clGetDeviceIDsFromDX9MediaAdapterKHR(handle platform, uint num_media_adapters, pointer"
            + " media_adapter_type, pointer media_adapters, name media_adapter_set, uint"
            + " num_entries, pointer devices, pointer num_devices)");
    addHandOver(117, "DX9MediaSurfacesKHR");
    add(
        119,
        "clCreateFromEGLImageKHR(handle context, pointer display, pointer image, memflags flags,"
            + " pointer properties, "
            + ERROR);
    addHandOver(120, "EGLObjectsKHR");
    add(122, "clCreateEventFromEGLSyncKHR(handle context, pointer sync, pointer display, " + ERROR);
  }

  private void declareDirect3d(String api, int slot, int handOverSlot) {
    String resource = "KHR(handle context, memflags flags, pointer resource, ";
    add(
        slot,
        "clGetDeviceIDsFrom"
            + api
            + "KHR(handle platform, name d3d_device_source, pointer d3d_object, name"
            + " d3d_device_set, uint num_entries, pointer devices, pointer num_devices)");
    add(slot + 1, "clCreateFrom" + api + "Buffer" + resource + ERROR);
    add(slot + 2, "clCreateFrom" + api + "Texture2D" + resource + "uint subresource, " + ERROR);
    add(slot + 3, "clCreateFrom" + api + "Texture3D" + resource + "uint subresource, " + ERROR);
    addHandOver(handOverSlot, api + "ObjectsKHR");
  }

  private void addHandOver(int slot, String objects) {
    String parameters = "(handle command_queue, uint num_objects, pointer mem_objects, " + END;
    add(slot, "clEnqueueAcquire" + objects + parameters);
    add(slot + 1, "clEnqueueRelease" + objects + parameters);
  }

  private AbsentFeatures add(int slot, String declaration) {
    table.add(slot, declaration, this::refuse);
    return this;
  }

  private void refuse(Call call) {
    switch (call.function.parameters.getFirst()) {
      case "context" -> call.context();
      case "command_queue" -> call.queue();
      case "program" -> call.program();
      case "kernel" -> call.kernel();
      case "in_device" -> call.client.requireDevice("in_device", call.get("in_device"));
      default -> {}
    }
    throw error.because("cldb has no " + feature);
  }
}
