package cldb.platform.objects;

import cldb.engine.builtins.image.Sampler;
import java.util.Map;

/** A {@code cl_sampler}. */
public final class ClSampler extends ClObject {
  /** {@code CL_ADDRESS_NONE}, which the other addressing modes follow. */
  public static final int FIRST_ADDRESSING_MODE = 0x1130;

  /** {@code CL_FILTER_NEAREST}, which the other filter mode follows. */
  public static final int FIRST_FILTER_MODE = 0x1140;

  private final Sampler sampler;
  private final long[] properties;

  /** A sampler; {@code properties} is the list that the host gave, if it gave one. */
  public ClSampler(ClContext context, Sampler sampler, long[] properties) {
    super("sampler", context);
    this.sampler = sampler;
    this.properties = properties.clone();
  }

  /** How it reads. */
  public Sampler sampler() {
    return sampler;
  }

  /** Its {@code cl_addressing_mode}. */
  public int addressingMode() {
    return FIRST_ADDRESSING_MODE + sampler.addressing().ordinal();
  }

  /** Its {@code cl_filter_mode}. */
  public int filterMode() {
    return FIRST_FILTER_MODE + sampler.filter().ordinal();
  }

  /** The list that the host gave, with its final 0. */
  public long[] properties() {
    return properties.clone();
  }

  @Override
  public void describe(Map<String, String> description) {
    description.put("coordinates", sampler.normalized() ? "normalized" : "in pixels");
    description.put("addressing", "CL_ADDRESS_" + sampler.addressing());
    description.put("filter", "CL_FILTER_" + sampler.filter());
  }
}
