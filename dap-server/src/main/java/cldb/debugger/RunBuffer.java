package cldb.debugger;

import cldb.engine.memory.Buffer;
import cldb.frontend.types.Type;
import cldb.platform.log.LoggedMemory;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A buffer or an image of a run, whole.
 *
 * @param parameters those that it was last passed for, each as {@code kernel.parameter}
 * @param element as the latest kernel saw it; {@code uchar} if none has
 * @param contents gives its bytes, which must not be changed and are good until the run moves on
 */
public record RunBuffer(
    LoggedMemory memory,
    List<String> parameters,
    Type element,
    StoppedLaunch.@Nullable Picture picture,
    Supplier<Buffer> contents) {}
