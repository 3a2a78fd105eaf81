package cldb.platform.objects;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import cldb.frontend.profile.Profile;
import cldb.platform.executor.DeviceException;
import cldb.platform.executor.DeviceMemory;
import cldb.platform.executor.RealDevice;
import cldb.platform.executor.Region;
import cldb.platform.log.Origin;
import cldb.platform.log.PendingLaunch;
import cldb.platform.log.RunLog;
import cldb.platform.trace.Problem;
import cldb.platform.wire.HostMemory;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Bytes cross between the engine and a device when they are needed there, and only then. */
class MovementTest {
  private static final long SIZE = 64;
  private static final Region HALF = Region.linear(0, SIZE / 2);

  private final List<String> commands = new ArrayList<>();
  private final Transfers transfers = new Transfers(null, new RunLog(), Origin.LAUNCH_FILE);
  private final ClContext context =
      new ClContext(
          new Device(recording(RealDevice.class), Profile.OWN, new Deaf(), _ -> {}),
          new long[0],
          _ -> {});
  private final ClMemory first = buffer();
  private final ClMemory second = buffer();
  private boolean isLost;

  @Test
  void launchesOnOneSideMoveNothingMore() {
    first.forEngine(true);
    first.forEngine(true);
    first.forDevice(true);
    first.forDevice(true);
    first.forEngine(false);
    first.forEngine(false);
    first.forDevice(false);
    assertEquals(List.of("createBuffer", "write 64", "read 64"), commands);
  }

  @Test
  void copiesAndFillsStayOnTheDevice() {
    transfers.fill(first, first.whole(), new byte[] {1});
    transfers.copy(first, HALF, second, HALF);
    second.forDevice(true);
    assertEquals(List.of("createBuffer", "fill", "createBuffer", "copyTo"), commands);
  }

  @Test
  void copyThatOverwritesAllDoesNotBringTheOldBytes() {
    second.forEngine(true);
    transfers.copy(first, first.whole(), second, second.whole());
    assertEquals(List.of("createBuffer", "createBuffer", "copyTo"), commands);
  }

  @Test
  void copiesAndFillsStayOnTheEngine() {
    first.forEngine(true);
    second.forEngine(true);
    transfers.fill(first, HALF, new byte[] {1});
    transfers.copy(first, HALF, second, HALF);
    second.forEngine(true);
    assertEquals(List.of(), commands);
  }

  @Test
  void ofAHostsOwnMemoryOnlyThePiecesThatItChangedGoToTheDevice() {
    byte[] own = new byte[3 << 20];
    HostMemory host =
        (HostMemory)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {HostMemory.class},
                (_, _, read) -> {
                  MemorySegment into = (MemorySegment) read[1];
                  into.copyFrom(
                      MemorySegment.ofArray(own).asSlice((long) read[0], into.byteSize()));
                  return null;
                });
    var backed =
        new ClMemory(
            context,
            0,
            own.length,
            null,
            new ClMemory.HostBacking(0, Region.linear(0, own.length)),
            new long[0]);
    Transfers launches = new Transfers(host, new RunLog(), Origin.LAUNCH_FILE);
    for (int launch = 0; launch < 4; launch++) {
      own[(1 << 20) + 7] = (byte) (launch < 2 ? 1 : 2);
      launches.takeFromBacking(backed, backed.whole());
      backed.forDevice(false);
    }
    assertEquals(List.of("createBuffer", "write " + (3 << 20), "write " + (1 << 20)), commands);
    assertEquals(2, backed.forEngine(false).segment().get(ValueLayout.JAVA_BYTE, (1 << 20) + 7));
  }

  @Test
  void bytesThatWereLostWithTheDeviceAreNeverTakenForGood() {
    first.forDevice(true);
    isLost = true;
    assertThrows(DeviceException.class, () -> first.forEngine(false));
    assertThrows(DeviceException.class, () -> first.forEngine(false));
  }

  private static final class Deaf implements ApiListener {
    @Override
    public void launch(PendingLaunch launch) {}

    @Override
    public void problem(Problem problem) {}
  }

  private ClMemory buffer() {
    return new ClMemory(context, 0, SIZE, null, null, new long[0]);
  }

  private <T> T recording(Class<T> type) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (_, method, arguments) -> {
              if (isLost) {
                throw new DeviceException(-5, "lost");
              }
              Object last = arguments[arguments.length - 1];
              commands.add(
                  method.getName()
                      + (last instanceof MemorySegment bytes ? " " + bytes.byteSize() : ""));
              return method.getReturnType() == DeviceMemory.class
                  ? recording(DeviceMemory.class)
                  : null;
            }));
  }
}
