package cldb.platform.executor;

import org.jspecify.annotations.Nullable;

/**
 * An image in the numbers of {@code cl_image_format} and {@code cl_image_desc}. Sizes that its type
 * does not have are 1.
 *
 * @param buffer what a {@code CL_MEM_OBJECT_IMAGE1D_BUFFER} is made from, else null
 */
public record DeviceImageShape(
    int type,
    int channelOrder,
    int channelType,
    long width,
    long height,
    long depth,
    long arraySize,
    @Nullable DeviceMemory buffer) {}
