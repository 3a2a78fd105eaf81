package cldb.frontend;

import cldb.frontend.index.SourceIndex;
import cldb.frontend.source.Diagnostic;
import cldb.frontend.source.SourceFile;
import java.util.List;

/**
 * What an editor learns of a source, however many errors it has.
 *
 * @param files the source first, and then each header that was read
 */
public record Analysis(List<Diagnostic> diagnostics, List<SourceFile> files, SourceIndex index) {}
