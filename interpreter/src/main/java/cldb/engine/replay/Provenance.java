package cldb.engine.replay;

import cldb.frontend.source.Span;
import java.util.ArrayList;
import java.util.List;

/**
 * Where one work-item had a value from, as far as its own registers tell.
 *
 * @param statement just before the statement in which the value began
 * @param path the statements that it went through, from that one on, each once
 */
public record Provenance(Source source, Moment statement, List<Span> path) {
  /** How a value comes into a work-item. */
  public sealed interface Source {}

  /** It was loaded, just after a moment. */
  public record Loaded(long pointer, long size, Moment moment) implements Source {}

  /** The other ways. */
  public enum Began implements Source {
    COMPUTED,
    CONSTANT,
    /** It is an argument of the kernel. */
    ARGUMENT,
    /** Its variable was declared with no value. */
    UNDEFINED,
    /** The user set it. */
    SET
  }

  Provenance through(Span next) {
    for (Span passed : path) {
      if (passed == next) {
        return this;
      }
    }
    List<Span> longer = new ArrayList<>(path);
    longer.add(next);
    return new Provenance(source, statement, longer);
  }
}
