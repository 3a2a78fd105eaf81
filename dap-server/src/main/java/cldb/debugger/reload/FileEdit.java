package cldb.debugger.reload;

import cldb.frontend.source.PlainText;
import cldb.frontend.source.SourceFile;
import cldb.platform.sources.strings.StringEdit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A file as a program holds it, and as it is now. A host may have put more text around it. */
record FileEdit(SourceFile before, SourceFile now) {
  /** A built text with the edit made in it, where it holds something that has changed. */
  String applyTo(String built) throws StringEdit.Refusal {
    Optional<String> whole = replace(built, before.text(), now.text());
    String name = before.path().map(Path::getFileName).map(Path::toString).orElse(before.name());
    return whole.isPresent()
        ? whole.get()
        : StringEdit.apply(name, before.text(), now.text(), built);
  }

  private static Optional<String> replace(String built, String old, String edited) {
    if (old.isBlank()) {
      return Optional.empty();
    }
    if (built.contains(old)) {
      return Optional.of(built.replace(old, edited));
    }
    // The host has changed line ends or indentation in passing.
    List<Integer> shifts = new PlainText(built).shiftsOf(new PlainText(old));
    List<String> lines = new ArrayList<>(built.lines().toList());
    int blank = (int) old.lines().takeWhile(String::isBlank).count();
    int count = (int) old.strip().lines().count();
    for (int shift : shifts.reversed()) {
      List<String> held = lines.subList(shift + blank, shift + blank + count);
      held.clear();
      held.addAll(edited.lines().dropWhile(String::isBlank).toList());
    }
    return shifts.isEmpty() ? Optional.empty() : Optional.of(String.join("\n", lines) + "\n");
  }
}
