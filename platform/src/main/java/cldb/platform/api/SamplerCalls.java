package cldb.platform.api;

import cldb.engine.builtins.image.Sampler;
import cldb.engine.builtins.image.Sampler.Addressing;
import cldb.engine.builtins.image.Sampler.Filter;
import cldb.platform.objects.ClContext;
import cldb.platform.objects.ClSampler;
import cldb.platform.spec.Bytes;
import cldb.platform.spec.ErrorCode;
import cldb.platform.spec.Words;

/** The calls that make samplers and ask about them. */
final class SamplerCalls {
  private enum Info {
    REFERENCE_COUNT,
    CONTEXT,
    NORMALIZED_COORDS,
    ADDRESSING_MODE,
    FILTER_MODE,
    MIP_FILTER_MODE,
    LOD_MIN,
    LOD_MAX,
    PROPERTIES
  }

  private static final Codes<Info> INFO = Codes.of("CL_SAMPLER_", 0x1150, Info.values());
  private static final Codes<Addressing> ADDRESSING =
      Codes.of("CL_ADDRESS_", ClSampler.FIRST_ADDRESSING_MODE, Addressing.values());
  private static final Codes<Filter> FILTERS =
      Codes.of("CL_FILTER_", ClSampler.FIRST_FILTER_MODE, Filter.values());

  private SamplerCalls() {}

  static void declare(ApiFunctions table) {
    table.add(
        22,
        """
        clCreateSampler(handle context, bool normalized_coords, name addressing_mode,
            name filter_mode, pointer errcode_ret)
        """,
        SamplerCalls::create);
    table.add(
        133,
        "clCreateSamplerWithProperties(handle context, pointer properties, pointer errcode_ret)",
        SamplerCalls::createWithList);
    table.add(25, "clGetSamplerInfo(handle sampler, QUERY)", SamplerCalls::info);
  }

  private static void create(Call call) {
    ClContext context = call.context();
    Sampler sampler =
        new Sampler(
            normalized(call.get("normalized_coords")),
            ADDRESSING.chosen("addressing_mode", call.get("addressing_mode")),
            FILTERS.chosen("filter_mode", call.get("filter_mode")));
    call.show("addressing_mode", () -> ADDRESSING.prefix() + sampler.addressing());
    call.show("filter_mode", () -> FILTERS.prefix() + sampler.filter());
    call.returns(new ClSampler(context, sampler, new long[0]));
  }

  private static void createWithList(Call call) {
    ClContext context = call.context();
    long[] properties = call.properties(ErrorCode.INVALID_VALUE);
    boolean normalized = true;
    Addressing addressing = Addressing.CLAMP;
    Filter filter = Filter.NEAREST;
    for (int i = 0; i + 1 < properties.length; i += 2) {
      long value = properties[i + 1];
      switch (INFO.find(properties[i]).orElse(Info.CONTEXT)) {
        case NORMALIZED_COORDS -> normalized = normalized(value);
        case ADDRESSING_MODE -> addressing = ADDRESSING.chosen("CL_SAMPLER_ADDRESSING_MODE", value);
        case FILTER_MODE -> filter = FILTERS.chosen("CL_SAMPLER_FILTER_MODE", value);
        default ->
            throw ErrorCode.INVALID_VALUE.because(
                "properties has " + Words.address(properties[i]) + ", which cldb does not know");
      }
    }
    call.returns(new ClSampler(context, new Sampler(normalized, addressing, filter), properties));
  }

  private static boolean normalized(long value) {
    if (value >>> 1 != 0) {
      throw ErrorCode.INVALID_VALUE.because(
          "normalized coordinates are " + value + ", which is neither CL_TRUE nor CL_FALSE");
    }
    return value != 0;
  }

  private static void info(Call call) {
    ClSampler sampler = call.object("sampler", ClSampler.class, ErrorCode.INVALID_SAMPLER);
    call.answer(
        switch (INFO.asked(call)) {
          case REFERENCE_COUNT -> ReferenceCalls.count(sampler);
          case CONTEXT -> call.words(sampler.context().handle());
          case NORMALIZED_COORDS -> Bytes.bool(sampler.sampler().normalized());
          case ADDRESSING_MODE -> Bytes.ints(sampler.addressingMode());
          case FILTER_MODE -> Bytes.ints(sampler.filterMode());
          case MIP_FILTER_MODE, LOD_MIN, LOD_MAX -> throw ErrorCode.INVALID_VALUE.quietly();
          case PROPERTIES -> Bytes.longs(sampler.properties());
        });
  }
}
