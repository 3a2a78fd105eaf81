package cldb.engine.checks;

import static org.assertj.core.api.Assertions.assertThat;

import cldb.engine.Fixture;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.fault.CheckKind;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Weaving finds a method by its name and its arguments' kinds, and throws if there is none. */
class OperationNamesTest {
  private static final String EVERYTHING =
      """
      #pragma OPENCL EXTENSION cl_khr_fp16 : enable
      typedef struct { int a[4]; } Block;
      #define ARITHMETIC(x) (x + x) * (x - x) / x
      void paint(read_only image2d_t from, write_only image2d_t to, sampler_t sampler, int i) {
        write_imagef(to, (int2)i, read_imagef(from, sampler, (float2)i) + read_imagef(from, (int2)i));
      }
      kernel void everything(global int *p, read_only image2d_t from, write_only image2d_t to,
                             sampler_t sampler) {
        local Block shared;
        int i;
        long l = p[0];
        float f = p[1];
        double d = p[2];
        if (l) i = *(local short *)&shared;
        shared = *(global Block *)p;
        barrier(CLK_LOCAL_MEM_FENCE);
        mem_fence(CLK_GLOBAL_MEM_FENCE);
        while (atomic_cmpxchg(p, 0, 1)) {}
        if (i) printf("%d", sub_group_shuffle(i, 1) + sub_group_reduce_add(i));
        p[i] = ARITHMETIC(i) + ARITHMETIC(l) + mul24(i, i) + (i << 8 | i & 255);
        p[3] = (int)pow(ARITHMETIC(f), (float)d) + (int)ARITHMETIC(d) + (int)(half)f;
        paint(from, to, sampler, i);
      }
      """;

  @Test
  void oneKernelUnderAllChecksLinksEveryOperation() {
    Fixture fixture = new Fixture(EVERYTHING, 1, 1);
    Function woven =
        Checks.instrument(
                fixture.launch.kernel().function(),
                EnumSet.allOf(CheckKind.class),
                Set.of(),
                fixture.program.variables(),
                true)
            .kernel();
    List<Method> linked =
        woven.reachable().stream()
            .flatMap(function -> function.code().stream())
            .filter(Instruction.Invoke.class::isInstance)
            .map(call -> ((Instruction.Invoke) call).operation().method())
            .toList();
    Stream<Method> unlinked =
        Stream.of(
                NanOperations.class,
                OverflowOperations.class,
                PortabilityOperations.class,
                RaceOperations.class,
                UninitializedOperations.class,
                UnsetValues.class,
                UnwrittenPixels.class)
            .flatMap(owner -> Stream.of(owner.getDeclaredMethods()))
            .filter(method -> Modifier.isPublic(method.getModifiers()) && !linked.contains(method));
    assertThat(unlinked).isEmpty();
  }
}
