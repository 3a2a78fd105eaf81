package cldb.engine.replay;

import cldb.frontend.source.Span;
import java.util.ArrayList;
import java.util.List;

/**
 * Where one work-item had a value from, as far as its own registers tell.
 *
 * @param path the statements that it went through, from the one in which it began, each once
 */
public record Provenance(Source source, List<Passage> path) {
  /** A statement, and the moment just before the work-item ran it. */
  public record Passage(Moment moment, Span span) {}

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

  /** Just before the statement in which the value began. */
  public Moment statement() {
    return path.getFirst().moment();
  }

  Provenance through(Passage next) {
    for (Passage passed : path) {
      if (passed.span() == next.span()) {
        return this;
      }
    }
    List<Passage> longer = new ArrayList<>(path);
    longer.add(next);
    return new Provenance(source, longer);
  }
}
