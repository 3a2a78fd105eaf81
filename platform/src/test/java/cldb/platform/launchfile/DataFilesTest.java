package cldb.platform.launchfile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** NumPy and the JDK's image library write what cldb reads, and read what it writes. */
class DataFilesTest {
  @TempDir static Path folder;
  private static TestLaunches launches;

  @BeforeAll
  static void writeFiles() throws Exception {
    launches = new TestLaunches(folder);
    numpy(
        """
        six = np.arange(6).reshape(2, 3)
        np.save('i64', six)
        np.save('f32', six.astype('f4'))
        np.save('big', (six - 1).astype('>i2'))
        np.save('columns', six.T)
        np.save('padded', np.arange(8.0).reshape(2, 4))
        np.save('complex', np.array([1 + 2j]))
        np.save('halves', np.array([0.5, 300]))
        np.save('text', np.array(['a']))
        item = np.dtype({'names': ['tag', 'at', 'n'], 'formats': ['u1', '2f4', '2i2'],
                         'offsets': [0, 8, 16], 'itemsize': 24})
        np.save('items', np.array([(1, (2, 3), (4, 5))], item))
        np.save('shuffled', np.array([((4, 5), 9, 1, (2, 3))],
                                     [('n', '>i8', 2), ('more', 'u1'), ('tag', 'f4'), ('at', 'f8', 2)]))
        np.save('unnamed', np.array([(1, (2, 3), (4, 5))], 'u1, 2f4, 2i2'))
        np.save('nested', np.array([(1, (3, 2), (4, 5))],
                                   [('tag', 'u1'), ('at', [(('y', 's1'), 'f4'), ('x', 'f4')]), ('n', '2i2')]))
        np.save('renamed', np.zeros(1, [('kind', 'u1'), ('at', '2f4'), ('n', '2i2')]))
        np.save('longer', np.zeros(1, [('tag', 'u1'), ('at', '3f4'), ('n', '2i2')]))
        np.save('wider', np.array([(300, 0, 0)], [('tag', 'i4'), ('at', '2f4'), ('n', '2i2')]))
        open('short.npy', 'wb').write(open('i64.npy', 'rb').read()[:-1])
        open('raw.bin', 'wb').write(bytes([1, 0, 2, 0, 3, 0]))
        open('raw.npy', 'wb').write(b'1,2,3')
        open('raw.png', 'wb').write(b'1,2,3')
        np.savez('archive', six)

        import struct, zlib
        def png(name, rows, interlace=0, size=(2, 1), **more):
            chunks = dict(IHDR=struct.pack('>II5B', *size, 8, 2, 0, 0, interlace), **more,
                          IDAT=zlib.compress(bytes(rows)), IEND=b'')
            with open(name, 'wb') as out:
                out.write(bytes.fromhex('89504e470d0a1a0a'))
                for kind, data in chunks.items():
                    body = kind.encode() + data
                    out.write(struct.pack('>I', len(data)) + body + struct.pack('>I', zlib.crc32(body)))
        png('Laced.PNG', [0, 1, 2, 3, 0, 4, 5, 6], interlace=1)
        png('keyed.png', range(7), tRNS=struct.pack('>3H', 4, 5, 6))
        png('notes.png', range(7), zTXt=b'torn', sBIT=b'8')
        png('vast.png', [], size=(16384, 16385))
        png('laced-vast.png', [], interlace=1, size=(8192, 4097))
        """);
    picture("colour.png", BufferedImage.TYPE_INT_RGB, 0xff0000, 0x0033ff);
    picture("palette.png", BufferedImage.TYPE_BYTE_INDEXED, 0xffff0000, 0xff0033ff);
    picture("bits.png", BufferedImage.TYPE_BYTE_BINARY, 0xff000000, 0xffffffff);
    picture("deep.png", BufferedImage.TYPE_USHORT_GRAY, 0xff000000, 0xffffffff);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          float  | f32.npy     | 0, 1, 2, 3, 4, 5
          uchar  | i64.npy     | 0, 1, 2, 3, 4, 5
          float3 | f32.npy     | (0, 1, 2), (3, 4, 5)
          float3 | padded.npy  | (0, 1, 2), (4, 5, 6)
          int    | big.npy     | -1, 0, 1, 2, 3, 4
          int    | columns.npy | 0, 3, 1, 4, 2, 5
          float2 | complex.npy | (1, 2)
          Item   | items.npy   | {tag = 1, at = (2, 3), n = {4, 5}}
          Item   | shuffled.npy | {tag = 1, at = (2, 3), n = {4, 5}}
          Item   | unnamed.npy | {tag = 1, at = (2, 3), n = {4, 5}}
          Item   | nested.npy  | {tag = 1, at = (2, 3), n = {4, 5}}
          short  | raw.bin     | 1, 2, 3
          uchar  | colour.png  | 255, 0, 0, 0, 51, 255
          uchar4 | palette.png | (255, 0, 0, 255), (0, 51, 255, 255)
          float3 | colour.png  | (1, 0, 0), (0, 0.2, 1)
          uchar3 | Laced.PNG   | (1, 2, 3), (4, 5, 6)
          uchar3 | notes.png   | (1, 2, 3), (4, 5, 6)
          uchar4 | keyed.png   | (1, 2, 3, 255), (4, 5, 6, 0)
          uchar  | bits.png    | 0, 255
          ushort | deep.png    | 0, 65535
          uchar  | deep.png    | 0, 255
          """)
  void reads(String type, String file, String elements) {
    assertEquals(elements, launches.elements(type, "'file': '" + file + "'"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int   | halves.npy | its number 0 is 0.5, which does not fit in int
          uint  | big.npy    | its number 0 is -1, which does not fit in uint
          int4  | i64.npy    | its 6 numbers are not a whole number of int4
          int   | items.npy  | its records have the fields (tag, at, n), which do not fit int
          Item  | renamed.npy | (kind, at, n), which lack 'tag' of
          Item  | longer.npy | its field 'at' has 3 numbers, and float2 has 2
          Item  | wider.npy  | its field 'tag' is 300, which does not fit in uchar
          int   | text.npy   | is not a number that OpenCL has
          long  | short.npy  | it is cut short
          int   | raw.npy    | not a NumPy array file
          uchar | raw.png    | not a PNG file
          uchar | vast.png   | more than 268435456 pixels
          uchar | laced-vast.png | more than 33554432 pixels
          uchar | archive.npz | an archive of arrays
          int   | raw.bin    | its 6 raw bytes are not a whole number of int
          """)
  void refuses(String type, String file, String message) {
    String error = launches.error(() -> launches.elements(type, "'file': '" + file + "'"));
    assertTrue(error.contains(message), error);
  }

  @Test
  void savesArraysThatNumpyReads() throws Exception {
    launches.elements("float", "'file': 'f32.npy', 'save': 'out/same.npy'");
    launches.elements("short3", "'count': 2, 'range': [-1, 1], 'save': 'out/vectors.npy'");
    launches.elements("Item", "'count': 2, 'range': [0, 1], 'save': 'out/items.npy'");
    assertEquals(
        """
        float32 [[0.0, 1.0, 2.0], [3.0, 4.0, 5.0]]
        int16 [[-1, 0, 1], [2, 3, 4]]
        24 [0, 5] [[1.0, 2.0], [6.0, 7.0]] [[3, 4], [8, 9]]
        """,
        numpy(
            """
            for a in np.load('out/same.npy'), np.load('out/vectors.npy'): print(a.dtype, a.tolist())
            a = np.load('out/items.npy')
            print(a.itemsize, *(a[name].tolist() for name in a.dtype.names))
            """));
  }

  @Test
  void savesBuffersAsPictures() throws IOException {
    assertEquals("76, 59", launches.elements("uchar", "'file': 'colour.png', 'channels': 1"));
    launches.elements("float3", "'file': 'colour.png', 'save': 'again.png'");
    assertArrayEquals(new int[] {0xffff0000, 0xff0033ff}, pixels("again.png"));
    launches.elements(
        "float", "'values': [2, -1, 0.2, 0, 0, 1], 'shape': [1, 2, 3], 'save': 'f.png'");
    assertArrayEquals(new int[] {0xffff0033, 0xff0000ff}, pixels("f.png"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"IHDR", "PLTE", "IEND"})
  void aChunkThatClaimsGigabytesIsDamage(String chunk) throws IOException {
    picture("claim.png", BufferedImage.TYPE_BYTE_INDEXED, 0, 0);
    Path file = folder.resolve("claim.png");
    byte[] bytes = Files.readAllBytes(file);
    int length = new String(bytes, ISO_8859_1).indexOf(chunk) - Integer.BYTES;
    Files.write(file, ByteBuffer.wrap(bytes).putInt(length, Integer.MAX_VALUE).array());
    String error = launches.error(() -> launches.elements("uchar", "'file': 'claim.png'"));
    assertTrue(error.contains("it is not a PNG file, or it is damaged"), error);
  }

  @Test
  void picturesPassThroughImages() throws IOException {
    launches.run(
        """
        kernel void k(read_only image2d_t in, write_only image2d_t out) {
          for (int x = 0; x < 2; x++)
            write_imagef(out, (int2)(1 - x, 0), read_imagef(in, (int2)(x, 0)));
        }\
        """,
        """
        'in': {'file': 'colour.png', 'channelOrder': 'bgra'},
        'out': {'width': 2, 'height': 1, 'channelType': 'half_float', 'save': 'mirror.png'}\
        """);
    assertArrayEquals(new int[] {0xff0033ff, 0xffff0000}, pixels("mirror.png"));
  }

  private static int[] pixels(String name) throws IOException {
    return ImageIO.read(folder.resolve(name).toFile()).getRGB(0, 0, 2, 1, null, 0, 2);
  }

  private static void picture(String name, int type, int... colours) throws IOException {
    var image = new BufferedImage(2, 1, type);
    image.setRGB(0, 0, 2, 1, colours, 0, 2);
    ImageIO.write(image, "png", folder.resolve(name).toFile());
  }

  private static String numpy(String script) throws Exception {
    Process python =
        new ProcessBuilder("/usr/bin/python3", "-c", "import numpy as np\n" + script)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(python.getInputStream().readAllBytes(), UTF_8);
    assertEquals(0, python.waitFor(), output);
    return output;
  }
}
