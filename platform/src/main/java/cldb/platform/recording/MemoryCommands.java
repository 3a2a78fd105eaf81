package cldb.platform.recording;

import cldb.platform.executor.Region;
import cldb.platform.log.Area;
import cldb.platform.log.HostArea;
import cldb.platform.log.LoggedCommand;
import cldb.platform.log.LoggedCommand.Cause;
import com.google.gson.JsonObject;
import java.util.HexFormat;
import java.util.OptionalLong;

/** The commands other than launches, in JSON. */
final class MemoryCommands {
  private static final int REGION_NUMBERS = 8;

  private MemoryCommands() {}

  static JsonObject line(String kind) {
    var json = new JsonObject();
    json.addProperty("is", kind);
    return json;
  }

  static JsonObject write(LoggedCommand command) {
    JsonObject json;
    switch (command) {
      case LoggedCommand.Create create -> {
        json = line("create");
        json.addProperty("memory", create.memory().name());
        json.addProperty("size", create.memory().size());
        if (create.memory().garbage().isPresent()) {
          json.addProperty("garbage", create.memory().garbage().getAsLong());
        }
        if (create.memory().svmAddress() != 0) {
          json.addProperty("address", create.memory().svmAddress());
        }
      }
      case LoggedCommand.Release release -> {
        json = line("release");
        json.addProperty("memory", release.memory().name());
      }
      case LoggedCommand.Write write -> {
        json = withHost("write", write.to(), write.from());
        json.addProperty("cause", Fields.spell(write.cause()));
      }
      case LoggedCommand.Read read -> {
        json = withHost("read", read.from(), read.to());
        json.addProperty("cause", Fields.spell(read.cause()));
      }
      case LoggedCommand.Map map -> {
        json = withHost("map", map.area(), map.at());
        json.addProperty("writable", map.writable());
      }
      case LoggedCommand.Unmap unmap -> {
        json = withHost("unmap", unmap.area(), unmap.at());
        json.addProperty("writable", unmap.writable());
      }
      case LoggedCommand.Copy copy -> {
        json = line("copy");
        json.add("from", write(copy.from()));
        json.add("area", write(copy.to()));
      }
      case LoggedCommand.Fill fill -> {
        json = line("fill");
        json.add("area", write(fill.to()));
        json.addProperty("pattern", HexFormat.of().formatHex(fill.pattern()));
      }
      case LoggedCommand.Marker marker -> json = line(marker.isBarrier() ? "barrier" : "marker");
      case LoggedCommand.Launch _ -> throw new IllegalArgumentException("a launch");
    }
    return json;
  }

  private static JsonObject write(Area area) {
    JsonObject json = write(area.region());
    json.addProperty("memory", area.memory().name());
    return json;
  }

  private static JsonObject write(Region box) {
    var json = new JsonObject();
    json.add(
        "region",
        box.equals(Region.linear(box.x(), box.width()))
            ? Fields.array(box.x(), box.width())
            : Fields.array(
                box.x(),
                box.y(),
                box.z(),
                box.width(),
                box.rows(),
                box.slices(),
                box.rowPitch(),
                box.slicePitch()));
    return json;
  }

  private static JsonObject withHost(String kind, Area area, HostArea host) {
    JsonObject json = line(kind);
    json.add("area", write(area));
    JsonObject there = write(host.region());
    there.addProperty("address", host.address());
    json.add("host", there);
    return json;
  }

  /** A memory that the command creates exists when this returns. */
  static LoggedCommand read(Fields json, ReplayMemories memories) {
    String kind = json.text("is");
    return switch (kind) {
      case "create" ->
          new LoggedCommand.Create(
              memories.create(
                  json.text("memory"),
                  json.number("size", 1, Long.MAX_VALUE),
                  json.has("garbage")
                      ? OptionalLong.of(json.number("garbage"))
                      : OptionalLong.empty(),
                  json.has("address") ? json.number("address") : 0));
      case "release" -> new LoggedCommand.Release(memories.named(json.text("memory")));
      case "write" ->
          new LoggedCommand.Write(
              area(json, "area", memories), host(json), json.constant("cause", Cause.class));
      case "read" ->
          new LoggedCommand.Read(
              area(json, "area", memories), host(json), json.constant("cause", Cause.class));
      case "map" ->
          new LoggedCommand.Map(area(json, "area", memories), host(json), json.flag("writable"));
      case "unmap" ->
          new LoggedCommand.Unmap(area(json, "area", memories), host(json), json.flag("writable"));
      case "copy" -> copy(area(json, "from", memories), area(json, "area", memories));
      case "fill" -> {
        byte[] pattern = json.bytes("pattern");
        Damage.unless(pattern.length > 0, "a fill has no pattern");
        yield new LoggedCommand.Fill(area(json, "area", memories), pattern);
      }
      case "marker", "barrier" -> new LoggedCommand.Marker(kind.equals("barrier"));
      default -> throw Fields.wrong("is");
    };
  }

  private static LoggedCommand copy(Area from, Area to) {
    Region one = from.region();
    Region other = to.region();
    Damage.unless(
        one.size() == other.size()
            && ((one.isPacked() && other.isPacked()) || one.packedAt(0).equals(other.packedAt(0))),
        "the two sides of a copy differ in size");
    return new LoggedCommand.Copy(from, to);
  }

  private static Area area(Fields command, String name, ReplayMemories memories) {
    Fields json = command.object(name);
    var memory = memories.named(json.text("memory"));
    return new Area(memory, region(json, memory.size()));
  }

  private static HostArea host(Fields command) {
    Fields json = command.object("host");
    return new HostArea(json.number("address"), region(json, Long.MAX_VALUE));
  }

  private static Region region(Fields json, long limit) {
    long[] n = json.numbers("region");
    Region box =
        switch (n.length) {
          case 2 -> Region.linear(n[0], n[1]);
          case REGION_NUMBERS -> new Region(n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7]);
          default -> throw Fields.wrong("region");
        };
    Damage.unless(
        box.fitsIn(limit)
            && box.rows() > 0
            && box.slices() > 0
            && Math.max(1.0, (double) box.width()) * box.rows() * box.slices() <= limit,
        "a region lies outside its memory");
    return box;
  }
}
