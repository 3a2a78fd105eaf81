package cldb.dap.views;

import cldb.dap.protocol.Router;
import cldb.debugger.BufferCopies;
import cldb.debugger.DebugException;
import cldb.debugger.RunBuffer;
import cldb.platform.files.FileErrors;
import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * The buffers that a run has left, in a folder of the editor's. The adapter ends with its session,
 * so another one of the same release shows them from there.
 */
record KeptBuffers(Path folder) {
  private static final String INDEX = "buffers.json";

  private record Index(List<BufferShape> shapes) {}

  /** Saves those of the buffers that fit in so many bytes together, and tells how many did. */
  int save(List<RunBuffer> buffers, long bytes) throws IOException {
    Files.createDirectories(folder);
    List<BufferShape> saved = new ArrayList<>();
    long room = bytes;
    for (RunBuffer buffer : buffers) {
      MemorySegment contents = BufferCopies.shownPartOf(buffer);
      if (contents.byteSize() <= room) {
        room -= contents.byteSize();
        try (FileChannel file =
            FileChannel.open(
                fileOf(saved.size()), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
          for (ByteBuffer rest = contents.asByteBuffer(); rest.hasRemaining(); ) {
            file.write(rest);
          }
        }
        saved.add(BufferShape.of(buffer));
      }
    }
    Files.writeString(
        folder.resolve(INDEX), new Gson().toJson(new Index(saved)), StandardOpenOption.CREATE_NEW);
    return saved.size();
  }

  List<BufferShape> shapes() {
    try {
      Index index = new Gson().fromJson(Files.readString(folder.resolve(INDEX)), Index.class);
      return Router.required(index, INDEX).shapes();
    } catch (IOException e) {
      throw gone(FileErrors.reason(e), e);
    } catch (JsonParseException e) {
      throw gone("their list is damaged", e);
    }
  }

  /** Looks at one of the {@link #shapes}, whose bytes are good only meanwhile. */
  <T> T look(BufferShape shape, Function<MemorySegment, T> action) {
    try (Arena arena = Arena.ofConfined();
        FileChannel file = FileChannel.open(fileOf(shapes().indexOf(shape)))) {
      return action.apply(file.map(FileChannel.MapMode.READ_ONLY, 0, file.size(), arena));
    } catch (IOException e) {
      throw gone(FileErrors.reason(e), e);
    }
  }

  private Path fileOf(int place) {
    return folder.resolve(place + ".bin");
  }

  private DebugException gone(String reason, Exception cause) {
    return new DebugException("cannot read the run's buffers in " + folder + ": " + reason, cause);
  }
}
