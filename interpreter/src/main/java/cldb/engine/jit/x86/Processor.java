package cldb.engine.jit.x86;

import cldb.engine.jit.runtime.NativeCode;
import cldb.engine.jit.x86.Encoder.Place;
import cldb.engine.memory.MemoryBlock;
import cldb.engine.memory.RawMemory;

/** Asks whether this processor and system can run what {@link RoutineWriter} writes. */
public final class Processor {
  /** FMA, XSAVE as the system has set it up, AVX and F16C, as CPUID's first leaf tells them. */
  private static final int FEATURES = 1 << 12 | 1 << 27 | 1 << 28 | 1 << 29;

  private static final int EXTENDED_LEAF = 7;
  private static final int AVX2 = 1 << 5;

  /** The system saves both halves of the vector registers. */
  private static final int VECTOR_STATE = 0b110;

  private static final int CPUID = 0xA20F;
  private static final int XGETBV = 0xD0010F;
  private static final int RET = 0xC3;

  // The registers, in which the answers come.
  private static final int EAX = 0;
  private static final int ECX = 1;
  private static final int EBX = 3;
  private static final int RDI = 7;
  private static final int R8 = 8;
  private static final int R9 = 9;

  private static final boolean IS_FIT = probe();

  private Processor() {}

  public static boolean isFit() {
    return IS_FIT;
  }

  private static boolean probe() {
    String system = System.getProperty("os.name", "");
    return System.getProperty("os.arch", "").equals("amd64")
        && (system.equals("Linux") || system.startsWith("Windows"))
        && ask(CPUID, 0, EAX) >= EXTENDED_LEAF
        && (ask(CPUID, 1, ECX) & FEATURES) == FEATURES
        && (ask(CPUID, EXTENDED_LEAF, EBX) & AVX2) != 0
        && (ask(XGETBV, 0, EAX) & VECTOR_STATE) == VECTOR_STATE;
  }

  /** What a register holds after an instruction; 0 if the system lets no such code run. */
  private static int ask(int instruction, int leaf, int register) {
    Encoder out = new Encoder();
    out.scalar(Mnemonic.MOV, true, R8, Place.of(NativeCode.IS_WINDOWS ? ECX : RDI));
    out.scalar(Mnemonic.MOV, true, R9, Place.of(EBX));
    out.constant(EAX, leaf);
    out.constant(ECX, 0);
    out.put(instruction, instruction == CPUID ? 2 : 3);
    out.scalar(Mnemonic.MOV_STORE, false, register, Place.memory(R8, 0));
    out.scalar(Mnemonic.MOV, true, EBX, Place.of(R9));
    out.put(RET);
    try (MemoryBlock answer = new MemoryBlock(Integer.BYTES)) {
      NativeCode.load(out.toBytes(), 0).ifPresent(code -> code.runBriefly(answer.address()));
      return RawMemory.getInt(answer.address());
    }
  }
}
