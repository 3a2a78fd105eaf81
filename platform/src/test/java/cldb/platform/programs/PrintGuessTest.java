package cldb.platform.programs;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrintGuessTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "printf(\"a\");",
        "pri\\\r\nntf(\"a\");",
        "#define SAY(kind) print ## kind\nSAY(f)(\"a\");",
        "# include \"say.h\"",
        "#import \"say.h\"",
        "-include say.h",
        "-DSAY=printf"
      })
  void theseMay(String text) {
    assertThat(PrintGuess.mayPrint(text)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "// The sum includes the border.\nout[i] = 1;",
        "#define VECTOR(n) float ## n\nVECTOR(4) p, t, f;",
        "print(f);"
      })
  void theseCannot(String text) {
    assertThat(PrintGuess.mayPrint(text)).isFalse();
  }
}
