package cldb.platform.recording;

import java.util.Optional;

/**
 * What a recording knows of how a launch ended.
 *
 * @param digest of its {@link CommandOutputs}
 * @param changes those that it made to them, if their bytes follow
 */
record RecordedOutcome(boolean failed, Optional<Long> digest, Optional<long[]> changes) {
  /** Of a launch in which the recording ends. */
  static final RecordedOutcome NONE =
      new RecordedOutcome(false, Optional.empty(), Optional.empty());

  static RecordedOutcome of(Fields json) {
    return new RecordedOutcome(
        json.flag("failed"),
        json.has("digest") ? Optional.of(json.number("digest")) : Optional.empty(),
        json.has("changes") ? Optional.of(json.numbers("changes")) : Optional.empty());
  }
}
