package cldb.platform.executor;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A real device with one context and one in-order queue.
 *
 * <p>Every method of this package may be called from any thread, returns when its work is done
 * unless it says otherwise, and throws {@link DeviceException} with the device's own error code
 * when it fails.
 */
public interface RealDevice {
  /** The device's name, for messages. */
  String name();

  /** The bytes that {@code clGetDeviceInfo} answers. */
  byte[] info(int parameter);

  /** The answer of {@code clGetSupportedImageFormats}: channel order and channel type, in turns. */
  int[] imageFormats(long flags, int imageType);

  /**
   * Builds a program, so that its kernels answer {@code clGetKernelArgInfo}. A failed build throws,
   * with the log as the exception's message.
   *
   * @param options as the host gave them: the device takes out {@code -g}, {@code -s} and {@code
   *     -p}
   * @param workingDirectory the host's, against which relative include folders are resolved
   */
  DeviceProgram build(String source, String options, Path workingDirectory);

  /** Like {@link #build}, for {@code clCompileProgram}; the headers go by their include names. */
  DeviceProgram compile(
      String source, String options, Map<String, String> headers, Path workingDirectory);

  /** Like {@link #build}, for {@code clLinkProgram}. */
  DeviceProgram link(List<DeviceProgram> inputs);

  /** A buffer that kernels may read and write. */
  DeviceMemory createBuffer(long size);

  /** An image that kernels may read and write. */
  DeviceMemory createImage(DeviceImageShape shape);

  /**
   * The same device with another context and queue, which last as long as the process. A queue
   * alone would not do: NVIDIA's driver lets an endless kernel hold up its whole context.
   */
  RealDevice withOwnContext();

  /**
   * Waits for the kernels that have been {@linkplain DeviceKernel#start started} in its queue.
   *
   * @param kernels names them for a message, as in "kernel 'k'"
   */
  void finish(String kernels);
}
