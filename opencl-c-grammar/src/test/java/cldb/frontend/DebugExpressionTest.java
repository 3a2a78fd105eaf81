package cldb.frontend;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cldb.frontend.tree.Scope;
import cldb.frontend.tree.Stmt;
import cldb.frontend.types.ScalarType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DebugExpressionTest {
  static final String PROGRAM =
      """
      #define N 3
      #define TWICE(x) ((x) * 2)
      typedef float T;
      int pure(int n) { int a[2]; a[0] = n; return a[0]; }
      void set(int *p) { *p = 1; }
      int viaSet(void) { int x; set(&x); return x; }
      int poke(global int *p) { return p[0]++; }
      int lost(void);
      kernel void k(global int *out, int n) {
        int taken, array[4];
        float4 v;
        set(&taken);
      #undef N
      #define N 4L
        struct { int m; } s;
        long T;
        T = 0;
      }
      """;

  private final List<Stmt> body =
      SmallLibrary.unit(PROGRAM).kernels().stream()
          .filter(it -> it.name().equals("k"))
          .findFirst()
          .orElseThrow()
          .body()
          .block()
          .statements();
  private final Scope early = body.get(3).scope();
  private final Scope late = body.getLast().scope();

  private static String typeOf(String text, Scope scope) throws InvalidExpressionException {
    return Compiler.expression(text, scope).value().type().toString();
  }

  @Test
  void usesTheMacrosAndNamesOfItsLine() throws InvalidExpressionException {
    assertEquals("int", typeOf("TWICE(N)", early));
    assertEquals("long", typeOf("TWICE(N)", late));
    assertEquals("float", typeOf("(T) - n", early));
    assertEquals("long", typeOf("(T) - n", late));
    assertTrue(early.names().containsAll(List.of("N", "pure", "array", "FLT_MAX", "float4")));
  }

  @Test
  void arraysStayWholeAndCastsNeedNoAddressSpace() throws InvalidExpressionException {
    assertEquals("int *", typeOf("&s.m", late));
    assertEquals("int[4]", typeOf("array;", early));
    assertEquals("float", typeOf("*(float *)out + v[n]", early));
  }

  @Test
  void conditionsAreBool() throws InvalidExpressionException {
    assertEquals(ScalarType.BOOL, Compiler.condition("@(1, 2) && out", early).value().type());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          pure(n) + viaSet() | false
          sizeof(n++) | false
          vload4(0, out) | false
          n = 1 | true
          out[0]++ | true
          poke(out) | true
          set(&taken) | true
          atomic_add(out, 1) | true
          """)
  void knowsWhetherItChangesState(String text, boolean changes) throws InvalidExpressionException {
    assertEquals(changes, Compiler.expression(text, early).changesState());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          `` | expected an expression at the end of the text
          n + | expected an expression at the end of the text
          n 1 | expected an operator before '1'
          arrya[0] | undeclared identifier 'arrya'; did you mean 'array'?
          &n | 'n' has no address, since the program never takes it
          @(1,2,3,4) | '@' takes 1, 2 or 3 ids
          lost() | function 'lost' is declared but never defined
          TWICE(TWICE(n | the call of macro 'TWICE' has no ')'
          TWICE(]) | expected an expression before ']'
          ({ return; }) | an expression cannot use 'goto' or 'return'
          """)
  void explainsAnErrorAndLeavesTheScopeUsable(String text, String message)
      throws InvalidExpressionException {
    assertEquals(
        message,
        assertThrows(InvalidExpressionException.class, () -> Compiler.expression(text, early))
            .getMessage());
    assertEquals("int", typeOf("TWICE(n)", early));
  }
}
