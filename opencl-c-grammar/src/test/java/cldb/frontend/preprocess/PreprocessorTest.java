package cldb.frontend.preprocess;

import static org.junit.jupiter.api.Assertions.assertEquals;

import cldb.frontend.options.BuildOptions;
import cldb.frontend.profile.Profile;
import cldb.frontend.source.DiagnosticSink;
import cldb.frontend.source.SourceFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreprocessorTest {
  /** The tokens that text expands to, with one space between each two. */
  private static String expand(String text, String options) {
    SourceFile source = SourceFile.of("main.cl", text);
    BuildOptions parsed = BuildOptions.parse(options);
    DiagnosticSink reporter = new DiagnosticSink();
    Headers headers = new Headers(source, parsed, Path.of("."), Map.of(), Map.of());
    Preprocessor preprocessor =
        Preprocessor.ofSource(
            source, parsed, headers, new MacroTable(parsed, Profile.OWN.dialect()), reporter);
    StringJoiner out = new StringJoiner(" ");
    for (Token token = preprocessor.next();
        token.kind() != Token.Kind.END;
        token = preprocessor.next()) {
      out.add(token.text());
    }
    assertEquals(List.of(), reporter.diagnostics());
    return out.toString();
  }

  /** A semicolon and a space stand for a line end. */
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          `#define A A + B; #define B A; A B` => A + A A + B
          `#define f(x) x + f(x); f(f(1))` => 1 + f ( 1 ) + f ( 1 + f ( 1 ) )
          `#define f(x) [x]; #define g f; g(1) g; (2) g` => [ 1 ] [ 2 ] f
          `#define A; #define HAS (defined(A) && !defined B); #if HAS; yes; #endif` => yes
          `#define A; #if 0; #elifdef B; b; #elifndef A; a; #elifdef A; yes; #endif` => yes
          `#define f(a, ...) g(a __VA_OPT__(, (0),) __VA_ARGS__); #define E; f(1) f(1, E) f(1, 2)` => g ( 1 ) g ( 1 ) g ( 1 , ( 0 ) , 2 )
          `#define f(a, ...) a ## __VA_OPT__(x) b; f(1) f(y, 2)` => 1 b yx b
          `??=define A a??(0??) ??/; ??!??! "???-??"; A` => a [ 0 ] || "?~??"
          `#ident "v1"; a` => a
          `#define f(a) a*g; #define g(a) f(a); f(2)(9)` => 2 * 9 * g
          `#define f(x) x; #define open f(; open 1)` => 1
          `#define id(x) x; #define self id(self; self)` => self
          `#define E; #define f() 1; f E () f()` => f ( ) 1
          `#define s(x) #x; s( a  +b ) s("q\\n") s('"') s()` => "a +b" "\\"q\\\\n\\"" "'\\"'" ""
          `#define s(x) #x; #define xs(x) s(x); #define D dir; xs(D/a.h) xs(a/D) s(D)` => "dir/a.h" "a/dir" "D"
          `#define c(a,b) a##b; c(x,1) c(,y) c(z,) c(,) c(+,=) c(1,e) c(a b,c d)` => x1 y z += 1e a bc d
          `#define c(a,b,d) [a##b##d]; c(,,) c(1,,3) c(,2,) c(,,3)` => [ ] [ 13 ] [ 2 ] [ 3 ]
          `#define c(a,b) a##b; #define N 1; #define NN 2; c(N,N) c(N,x)` => 2 Nx
          `#define H # ## #; #define s(x) #x; #define xs(x) s(x); xs(a H b)` => "a ## b"
          `#define v(a,...) a(__VA_ARGS__); v(f) v(f,1) v(f,1,(2,3))` => f ( ) f ( 1 ) f ( 1 , ( 2 , 3 ) )
          `#define v(a,r...) f(a,##r); v(1) v(1,2,3)` => f ( 1 ) f ( 1 , 2 , 3 )
          `#define f(x) x; f(; #if 0; 1; #else; 2; #endif; )` => 2
          `#if 0; #if 1; a; #else; b; #endif; it's; #elif 1; c; #elif 1/0; d; #else; e; #endif` => c
          `#if 0; /*; #else; */ "/*"; #else; y; #endif` => y
          `#if -1 < 0u || 1 ? 0 && 1/0 : 1; n; #else; y; #endif` => y
          `#if (-1 >> 63) == -1 && 'a' == 97 && ~0u == 0xffffffffffffffff && !nothing; y; #endif` => y
          `#define D defined(X); #define Y 0; #if !D && defined Y && true; y; #endif` => y
          `#if __has_include("no.h") || __has_builtin(x) || !__has_attribute(packed); n; #endif; y` => y
          `__LINE__; #line 40 "a.cl"; __LINE__ __FILE__; # 7; __LINE__` => 1 40 "a.cl" 7
          `__COUNTER__ __COUNTER__ __CLDB__ __OPENCL_C_VERSION__` => 0 1 1 120
          `#define U _Pragma("unroll 4") a; U b` => a b
          `#define X 1; #pragma push_macro("X"); #undef X; X; #pragma pop_macro("X"); X` => X 1
          `#def\\; ine A 1\\ ; 2; A // c\\; still; x/**/y` => 12 x y
          `%:define A <: :> <% %>; A a+++++b 1e+5f 0x1p-2 .5 a...b` => [ ] { } a ++ ++ + b 1e+5f 0x1p-2 .5 a ... b
          `#undef NULL; NULL; #; #define H #; H define` => NULL # define
          """)
  void expands(String text, String expected) {
    assertEquals(expected, expand(text.replace("; ", "\n"), ""));
  }

  @Test
  void optionsDefineMacrosInOrder() {
    assertEquals(
        "1 2 + 3 C \"s\" 4 * 4 1",
        expand(
            "A B C S SQ(4) __FAST_RELAXED_MATH__",
            "-DA -D B='2 + 3' -DC -UC -DS=\\\"s\\\" -DSQ(x)=x*x -cl-fast-relaxed-math"));
  }

  @Test
  void featureMacrosNeedOpenClC2() {
    assertEquals("__opencl_c_images 1", expand("__opencl_c_images cl_khr_fp64", ""));
    assertEquals("1 300", expand("__opencl_c_images __OPENCL_C_VERSION__", "-cl-std=CL3.0"));
  }
}
