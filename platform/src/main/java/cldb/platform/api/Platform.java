package cldb.platform.api;

import cldb.frontend.profile.Profile;
import cldb.platform.capabilities.DeviceInfo;
import cldb.platform.capabilities.PlatformQuery;
import cldb.platform.executor.RealDevice;
import cldb.platform.log.RunLog;
import cldb.platform.objects.ApiListener;
import cldb.platform.objects.ClObject;
import cldb.platform.objects.ClProgram;
import cldb.platform.objects.Device;
import cldb.platform.objects.Launches;
import cldb.platform.report.InternalErrors;
import cldb.platform.sources.SourceNames;
import cldb.platform.trace.CallLog;
import cldb.platform.trace.ObjectView;
import cldb.platform.trace.Problem;
import cldb.platform.wire.Attachment;
import cldb.platform.wire.CallHandler;
import cldb.platform.wire.HostProcess;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** cldb's OpenCL platform, as all the processes of one host see it. */
public final class Platform {
  final Device device;
  final DeviceInfo deviceInfo;
  final CallLog log;
  final RunLog commands;
  final boolean debugging;

  final SourceNames sourceNames = new SourceNames();

  private final List<Client> clients = new CopyOnWriteArrayList<>();
  private volatile boolean isCutShort;

  /** A platform whose device is the engine, or stands for a real one. */
  public Platform(
      @Nullable RealDevice real,
      Profile profile,
      boolean debugging,
      CallLog log,
      ApiListener listener) {
    this.device = new Device(real, profile, listener, this::report);
    this.deviceInfo = new DeviceInfo(real, profile);
    this.debugging = debugging;
    this.log = log;
    this.commands = listener.log();
    commands.listen(device.checks());
  }

  /** What the driver sends along with the call in a slot. */
  public static List<Attachment> attachments(int slot) {
    return ApiFunctions.TABLE.get(slot).attachments;
  }

  /** Begins to serve a process, which may have been forked from one that is served already. */
  public CallHandler serve(HostProcess host, @Nullable CallHandler parent) {
    Client client = new Client(this, host, parent instanceof Client known ? known : null);
    clients.add(client);
    return client;
  }

  /** The ids of the processes that are being served. */
  public List<Long> pids() {
    return clients.stream().map(client -> client.host.pid()).toList();
  }

  /**
   * Waits until every process has ended, or the time is up. One that has ended is given more time
   * for its last launch and its leaks to be reported.
   */
  public void awaitEnd(Duration patience) {
    long deadline = System.nanoTime() + patience.toNanos();
    try {
      for (Client client : clients) {
        if (!client.end.await(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)
            && client.host.hasEnded()) {
          var _ = client.end.await(Launches.ENGINE_PATIENCE.toNanos(), TimeUnit.NANOSECONDS);
        }
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  /** The live objects, each after its parent. */
  public List<ObjectView> objects() {
    List<ObjectView> views = new ArrayList<>();
    for (Client client : clients) {
      long pid = client.host.pid();
      if (views.isEmpty()) {
        views.add(
            new ObjectView(
                "platform",
                "platform",
                null,
                pid,
                1,
                null,
                Map.of("name", PlatformQuery.PLATFORM_NAME),
                null));
        views.add(
            new ObjectView(
                "device",
                "device",
                "platform",
                pid,
                1,
                null,
                Map.of("name", deviceInfo.name()),
                null));
      }
      for (ClObject object : client.handles.all()) {
        Map<String, String> properties = new LinkedHashMap<>();
        object.describe(properties);
        ClObject parent = object.parent();
        views.add(
            new ObjectView(
                object.toString(),
                object.kind(),
                parent == null ? "device" : parent.toString(),
                pid,
                object.references(),
                new ObjectView.Creation(object.createdIn(), object.createdBy(), object.createdAt()),
                properties,
                object instanceof ClProgram program ? program.text() : null));
      }
    }
    return ObjectView.inTreeOrder(views);
  }

  /** The host is being ended, so what it has not released or waited for is no mistake of its. */
  public void excuseUnfinishedWork() {
    isCutShort = true;
  }

  void report(Problem problem) {
    if (isCutShort && problem.isOfUnfinishedWork()) {
      return;
    }
    try {
      device.listener().problem(log.problems().add(problem));
    } catch (RuntimeException e) { // the host still gets its answer
      System.err.println(
          "cldb: error: " + InternalErrors.describe("reporting that " + problem.message(), e));
    }
  }

  void forget(Client client) {
    clients.remove(client);
  }
}
