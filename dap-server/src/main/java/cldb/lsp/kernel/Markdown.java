package cldb.lsp.kernel;

import java.util.StringJoiner;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;

/** Builds a hover or a description, in which the user's text stays text. */
final class Markdown {
  private final StringJoiner paragraphs = new StringJoiner("\n\n");

  Markdown code(String code) {
    String fence = "```";
    while (code.contains(fence)) {
      fence += fence;
    }
    return markup(fence + "opencl\n" + code + "\n" + fence);
  }

  Markdown text(String plain) {
    return markup(plain.replaceAll("[\\\\`*_\\[\\]<>#|~&!$]", "\\\\$0").replace("\n", "  \n"));
  }

  Markdown markup(String own) {
    if (!own.isEmpty()) {
      paragraphs.add(own);
    }
    return this;
  }

  MarkupContent build() {
    return new MarkupContent(MarkupKind.MARKDOWN, paragraphs.toString());
  }
}
