package cldb.engine.jit.runtime;

import static org.assertj.core.api.Assertions.assertThatCode;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** All that generated code names in its group exists, and is open to a class of this package. */
class GroupMembersTest {
  private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

  @ParameterizedTest
  @EnumSource
  void eachMethodLinks(GroupMethod method) {
    MethodType type = MethodType.fromMethodDescriptorString(method.descriptor, null);
    assertThatCode(() -> LOOKUP.findVirtual(CompiledGroup.class, method.javaName, type))
        .doesNotThrowAnyException();
  }

  @ParameterizedTest
  @EnumSource
  void eachFieldLinks(GroupField field) {
    assertThatCode(
            () -> {
              if (field == GroupField.UNSAFE) {
                LOOKUP.findStaticGetter(CompiledGroup.class, field.javaName, field.type);
              } else {
                LOOKUP.findGetter(CompiledGroup.class, field.javaName, field.type);
              }
            })
        .doesNotThrowAnyException();
  }
}
