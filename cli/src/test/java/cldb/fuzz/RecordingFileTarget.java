package cldb.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import cldb.engine.Settings;
import cldb.engine.fault.CheckKind;
import cldb.engine.memory.ResourceException;
import cldb.engine.run.PlainRun;
import cldb.frontend.CompileRequest;
import cldb.frontend.source.SourceFile;
import cldb.platform.hazards.Depth;
import cldb.platform.log.Entry;
import cldb.platform.log.LoggedCommand;
import cldb.platform.log.RunListener;
import cldb.platform.log.RunLog;
import cldb.platform.programs.Build.Product;
import cldb.platform.programs.ProgramBinary;
import cldb.platform.recording.Recording;
import cldb.platform.recording.RecordingException;
import cldb.platform.recording.Replay;
import cldb.platform.recording.ReplayListener;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.zip.CRC32C;
import java.util.zip.Deflater;

/**
 * Any recording is refused, or else replays. An input that starts with a brace is framed first, so
 * that it gets past the checksums: a manifest and then commands, a line each. A line that starts
 * with {@code =} is bytes, and one that starts with {@code @} stands for a program's.
 */
final class RecordingFileTarget implements FuzzTarget {
  private static final int MAX_BYTES = 64 << 10;
  private static final int MAX_WORK_ITEMS = 1024;
  private static final String MANIFEST = "{\"version\":1,\"device\":\"d\",\"profile\":{}}\n";
  private static final String SOURCE =
      """
      kernel void k(global int *a, local int *b, int n, read_only image2d_t c, sampler_t s) {
        b[0] = read_imagei(c, s, (int2)(n, 1)).x;
        a[get_global_id(0)] = b[0];
      }\
      """;

  private static final byte[] PROGRAM =
      new ProgramBinary(
              Product.EXECUTABLE,
              List.of(
                  new CompileRequest(
                      SourceFile.of("k.cl", SOURCE), "", Path.of("/nowhere"), Map.of(), Map.of())))
          .encode();

  private static final ReplayListener CHECKING =
      new ReplayListener() {
        @Override
        public Depth depthOf(CheckKind kind) {
          return Depth.SPOTS;
        }
      };

  private final Path folder;

  RecordingFileTarget(Path folder) throws IOException {
    this.folder = Files.createDirectories(folder.resolve("recording"));
  }

  @Override
  public List<byte[]> seeds() throws IOException {
    String start =
        """
        {'is':'create','memory':'m','size':64,'by':{'call':'c','step':1,'frames':[{'function':'f','library':'','file':'h.c','line':1,'owner':'program'}]}}
        """;
    String transfers =
        """
        {'is':'write',AREA,HOST,'cause':'transfer',BY}
        =abcdefgh
        {'is':'write',AREA,HOST,'cause':'map','changes':[1,2],BY}
        =ab
        {'is':'fill',AREA,'pattern':'0102',BY}
        {'is':'copy',AREA,'from':{'memory':'m','region':[0,0,2,4,2,1,8,16]},BY}
        {'is':'map',AREA,HOST,'writable':true,BY}
        {'is':'barrier',BY}
        {'is':'problem','kind':'race','call':'c','callNumber':1,'thread':1,'result':'r','explanation':'e','places':[{'frames':[]}],'kernels':['k'],'count':1}
        {'is':'release','memory':'m',BY}
        """;
    String launch =
        """
        {'is':'program','program':1,'name':'p','options':'','files':[],'size':%d,'firstVariableId':262144}
        @
        {'is':'launch','step':1,'nthStep':1,'program':1,'kernel':'k','side':'device','offset':[0],'global':[4],'local':[2],'arguments':[{'memory':'m','offset':16,'size':16,'id':393216,'access':'read_write','mayWrite':true},{'local':4},{'value':'01000000'},{'memory':'m','offset':0,'size':16,'id':0,'access':'read_only','image':{'shape':'image_2d','order':4277,'type':4311,'pixelSize':4,'width':2,'height':2,'depth':1,'rowPitch':8,'slicePitch':16}},{'value':'1400000000000000'}],BY}
        {'is':'outcome','digest':1,'changes':[4,4]}
        =abcd
        {'is':'forget','program':1}
        {'is':'end','crash':'c'}
        """
            .formatted(PROGRAM.length);
    return List.of(seed(start + transfers), seed(start + launch), framed(seed(start + transfers)));
  }

  private static byte[] seed(String commands) {
    return (MANIFEST
            + commands
                .replace("AREA", "'area':{'memory':'m','region':[1,1,0,4,2,1,8,16]}")
                .replace("HOST", "'host':{'address':4096,'region':[0,8]}")
                .replace("BY", "'by':{'call':'c','step':1,'queue':'q','waits':[1],'stack':0}")
                .replace('\'', '"'))
        .getBytes(ISO_8859_1);
  }

  @Override
  public List<String> words() {
    return List.of(
        "-1", "2147483647", "9223372036854775807", "\"failed\":true,", "unmap", "read", "engine");
  }

  @Override
  public boolean accepts(byte[] input) throws IOException {
    String text = new String(input, ISO_8859_1);
    boolean isText = text.startsWith("{");
    if (text.replace("\"files\":[]", "").contains("files") || text.contains("\\u")) {
      return false; // It might name a file to read.
    }
    List<Path> files = Recording.files(folder);
    Files.writeString(
        files.getFirst(), isText ? text.lines().findFirst().orElseThrow() : MANIFEST, ISO_8859_1);
    Files.write(files.getLast(), isText ? framed(input) : input);
    var log = new RunLog();
    log.listen(
        new RunListener() {
          @Override
          public void starting(Entry entry) {
            if ((entry.command() instanceof LoggedCommand.Create create
                    && create.memory().size() > MAX_BYTES)
                || (entry.command() instanceof LoggedCommand.Launch launch
                    && launch.range().workItems() > MAX_WORK_ITEMS)) {
              throw new CancellationException();
            }
          }
        });
    try (var replay = new Replay(Recording.open(folder), log, CHECKING)) {
      replay.play(
          pending ->
              pending.runOnEngine(
                  launch -> new PlainRun(launch, Settings.defaults(), _ -> {}).run()));
      return true;
    } catch (RecordingException | ResourceException | CancellationException _) {
      return false;
    }
  }

  /** Frames the lines after the first, as docs/recordings.md lays down. */
  private static byte[] framed(byte[] input) {
    var file = new ByteArrayOutputStream();
    var sum = new CRC32C();
    try (var deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true)) {
      for (String line : new String(input, ISO_8859_1).lines().skip(1).toList()) {
        boolean isText = !line.startsWith("=") && !line.startsWith("@");
        byte[] body = line.startsWith("=") ? line.substring(1).getBytes(ISO_8859_1) : PROGRAM;
        if (isText) {
          deflater.setInput((line + "\n").getBytes(ISO_8859_1));
          body = new byte[2 * line.length() + 64];
          body = Arrays.copyOf(body, deflater.deflate(body, 0, body.length, Deflater.SYNC_FLUSH));
        }
        sum.update(body);
        int flags = isText ? 3 : 2;
        int check = body.length ^ (body.length >> 8) ^ flags ^ 0xA5;
        ByteBuffer head = ByteBuffer.allocate(8).putShort((short) body.length);
        file.writeBytes(
            head.put((byte) flags).put((byte) check).putInt((int) sum.getValue()).array());
        file.writeBytes(body);
      }
    }
    return file.toByteArray();
  }
}
