package cldb.engine.builtins;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Site;
import cldb.engine.bytecode.VariableTable;
import cldb.frontend.builtin.BuiltinLibrary;
import cldb.frontend.builtin.BuiltinOverload;
import cldb.frontend.tree.Expr;
import cldb.frontend.types.Type;
import cldb.frontend.types.VoidType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BuiltinsTest {
  private final BuiltinLibrary library = Builtins.library();

  @Test
  void everyOverloadIsDistinctAndExpandsToComponentsOfItsResult() {
    for (String name : library.names()) {
      assertFalse(library.overloads(name).isEmpty(), name);
      Set<List<Type>> seen = new HashSet<>();
      for (BuiltinOverload overload : library.overloads(name)) {
        String signature = name + overload.parameters();
        assertTrue(seen.add(overload.parameters()), signature);
        assertEquals(
            kinds(overload.result()),
            expand(overload).stream().map(Operand::kind).toList(),
            signature);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"sin, 18", "native_sin, 6", "min, 121", "convert_uchar4_sat_rte, 11", "shuffle, 176"})
  void aRowCoversAllItsTypes(String name, int overloads) {
    assertEquals(overloads, library.overloads(name).size());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "helper", "convert_", "convert_float_sat", "vload", "native_pow"})
  void otherNamesAreLeftToPrograms(String name) {
    assertEquals(List.of(), library.overloads(name));
  }

  private static List<Operand> expand(BuiltinOverload overload) {
    CodeBuilder code = new CodeBuilder("test", null, new VariableTable(), new Site(null));
    List<List<Operand>> arguments = new ArrayList<>();
    for (Type parameter : overload.parameters()) {
      arguments.add(kinds(parameter).stream().<Operand>map(code::parameter).toList());
    }
    return Builtins.expand(code, new Expr.BuiltinCall(overload, List.of(), null), arguments);
  }

  private static List<Kind> kinds(Type type) {
    int components = type == VoidType.VOID ? 0 : type.components();
    return Collections.nCopies(components, ScalarTypes.kind(ScalarTypes.of(type)));
  }
}
