package cldb;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
  /** Each layer may use those before it. */
  private static final List<String> LAYERS =
      List.of(
          "cldb.frontend..",
          "cldb.engine..",
          "cldb.platform..",
          "cldb.lsp..",
          "cldb.debugger..",
          "cldb.dap..",
          "cldb.cli..");

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(
              place -> !place.contains("-tests.jar") && !place.contains("/test/cldb/"))
          .importPackages("cldb");

  @Test
  void layersUseOnlyThoseBeforeThem() {
    for (int i = 1; i < LAYERS.size(); i++) {
      noClasses()
          .that()
          .resideInAPackage(LAYERS.get(i - 1))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(LAYERS.subList(i, LAYERS.size()).toArray(String[]::new))
          .check(PRODUCT);
    }
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("cldb.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @ParameterizedTest
  @CsvSource({
    "org.antlr.., cldb.frontend..",
    "org.jocl.., cldb.platform.device..",
    "org.eclipse.lsp4j.debug.., cldb.dap..",
    "org.eclipse.lsp4j, cldb.lsp..",
    "picocli.., cldb.cli..",
    "org.jline.., cldb.cli..",
    "jdk.internal.., cldb.engine.."
  })
  void librariesStayInTheirLayers(String library, String layer) {
    noClasses()
        .that()
        .resideOutsideOfPackage(layer)
        .and()
        .doNotHaveSimpleName("TrainingHost")
        .and()
        .doNotHaveSimpleName("Signals")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(PRODUCT);
  }

  @Test
  void everyPackageIsNullMarked() {
    assertThat(PRODUCT.stream().map(JavaClass::getPackage).distinct())
        .isNotEmpty()
        .allMatch(p -> p.isAnnotatedWith(NullMarked.class));
  }
}
