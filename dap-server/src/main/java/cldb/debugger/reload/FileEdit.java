package cldb.debugger.reload;

import cldb.frontend.source.PlainText;
import cldb.frontend.source.SourceFile;
import cldb.platform.sources.ProgramFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A file as a program holds it, and as it is now. A host may have put more text around it. */
record FileEdit(SourceFile before, SourceFile now) {
  /** A built text with the edit made in it, if it holds something that has changed. */
  Optional<String> applyTo(String built) {
    return replace(built, before.text(), now.text()).or(() -> replaceQuoted(built));
  }

  /** In a host's own source, only the strings of many lines are kernels. */
  private Optional<String> replaceQuoted(String built) {
    String[] old = ProgramFiles.STRING_QUOTES.split(before.text(), -1);
    String[] edited = ProgramFiles.STRING_QUOTES.split(now.text(), -1);
    String text = built;
    for (int i = 1; old.length == edited.length && i < old.length - 1; i++) {
      if (old[i].contains(";") && !old[i].equals(edited[i])) {
        text = replace(text, old[i], edited[i]).orElse(text);
      }
    }
    return Optional.of(text).filter(changed -> !changed.equals(built));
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
