package cldb.frontend.check;

import cldb.frontend.builtin.BuiltinLibrary;
import cldb.frontend.index.Surroundings;
import cldb.frontend.link.Linker;
import cldb.frontend.options.BuildOptions;
import cldb.frontend.preprocess.Headers;
import cldb.frontend.preprocess.MacroTable;
import cldb.frontend.preprocess.Preprocessor;
import cldb.frontend.profile.Profile;
import cldb.frontend.rules.Constants;
import cldb.frontend.source.DiagnosticSink;
import cldb.frontend.source.Limits;
import cldb.frontend.source.Rejection;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import cldb.frontend.symbols.Predeclared;
import cldb.frontend.symbols.Symbol;
import cldb.frontend.symbols.Symbols;
import cldb.frontend.syntax.OpenClParser.ExternalDeclarationContext;
import cldb.frontend.syntax.SourceParser;
import cldb.frontend.syntax.TypeNames;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.types.AddressSpace;
import java.util.HashSet;
import java.util.Set;

/** Checks one source, and joins the parts of the checker, which call one another. */
public final class SourceChecker {
  final BuildOptions options;
  final Profile profile;
  final BuiltinLibrary builtins;
  final Linker linker;
  final MacroTable macros;
  final Precisions precisions;
  final TypeNames typeNames;
  final Symbols symbols = new Symbols(Predeclared.NAMES);

  /** Names whose declaration may have been lost to an error. Their uses fail in silence. */
  final Set<String> unreliableNames = new HashSet<>();

  final Constants constants = new Constants((span, count) -> countValues(count, span));
  final Specifiers specifiers = new Specifiers(this);
  final Declarators declarators = new Declarators(this);
  final Tags tags = new Tags(this);
  final DeclarationChecker declarations = new DeclarationChecker(this);
  final VariableChecker variables = new VariableChecker(this);
  final FunctionChecker functions = new FunctionChecker(this);
  final StatementChecker statements = new StatementChecker(this);
  final ExpressionChecker expressions = new ExpressionChecker(this);
  final Primaries primaries = new Primaries(this);
  final AccessChecker accesses = new AccessChecker(this);
  final Members members = new Members(this);
  final OperatorChecker operators = new OperatorChecker(this);
  final AssignmentChecker assignments = new AssignmentChecker(this);
  final ConversionChecker conversions = new ConversionChecker(this);
  final CallChecker calls = new CallChecker(this);

  final DialectFeatures offers = new DialectFeatures(this);
  final LikelyMistakes likelyMistakes = new LikelyMistakes(this);

  final Mentions mentions = new Mentions(this);
  private Suggestions suggestions = new Suggestions(this);
  private long values;

  DiagnosticSink reporter;
  CheckedBody frame = new CheckedBody(CheckedBody.Purpose.PROGRAM, null);

  /** Prepares to add one source to the program that {@code linker} gathers. */
  public SourceChecker(
      BuildOptions options,
      Profile profile,
      BuiltinLibrary builtins,
      Linker linker,
      DiagnosticSink reporter) {
    this.options = options;
    this.profile = profile;
    this.builtins = builtins;
    this.linker = linker;
    this.reporter = reporter;
    macros = new MacroTable(options, profile.dialect());
    precisions = new Precisions(this);
    typeNames = new TypeNames(macros.names());
    for (String name : symbols.names(Symbol.TypeName.class)) {
      typeNames.declare(name, true);
    }
  }

  /** Preprocesses, parses and checks. Throws {@link DiagnosticSink.Stop} after a fatal error. */
  public void check(SourceFile source, Headers headers) {
    check(parser(Preprocessor.ofSource(source, options, headers, macros, reporter)));
  }

  /** As {@link #check(SourceFile, Headers)}, for an editor. */
  public void check(SourceFile source, Headers headers, Editing editing) {
    reporter.neverGiveUp();
    headers.prefer(editing.unsaved());
    macros.listen(editing.index());
    mentions.serve(editing);
    Preprocessor preprocessor = Preprocessor.ofSource(source, options, headers, macros, reporter);
    SourceParser parser = parser(preprocessor);
    Editing.Cursor cursor = editing.cursor();
    parser.mendBraces(
        source, editing.isSought(), span -> cursor != null && cursor.isAtEndOfFile(span));
    try {
      check(parser);
    } finally {
      preprocessor.close();
    }
  }

  private void check(SourceParser parser) {
    for (ExternalDeclarationContext next = parser.nextDeclaration();
        next != null;
        next = parser.nextDeclaration()) {
      mentions.beginDeclaration(next);
      if (next.item != null) {
        declarations.check(next.item);
      } else if (next.asm != null) {
        new AssemblyChecker(this).check(next.asm);
      }
    }
  }

  /** The names in force at an editor's cursor, once the source is checked. */
  public Surroundings surroundings() {
    return new CursorScope(this, mentions.scopeAtCursor());
  }

  /** Turns to a debugger's expression, for which no earlier error or limit counts. */
  void beginExpression(FunctionDefinition function, DiagnosticSink own) {
    reporter = own;
    frame = new CheckedBody(CheckedBody.Purpose.DEBUGGER, function);
    unreliableNames.clear();
    suggestions = new Suggestions(this);
    values = 0;
  }

  SourceParser parser(Preprocessor preprocessor) {
    return new SourceParser(
        preprocessor,
        typeNames,
        options.version(),
        reporter,
        unreliableNames,
        suggestions::forType);
  }

  void warn(String kind, String message, Span span) {
    reporter.warn(kind, message, span);
  }

  /** The space that a pointer points to when its declaration names none. */
  AddressSpace impliedSpace() {
    return options.version() >= 200 || frame.purpose == CheckedBody.Purpose.DEBUGGER
        ? AddressSpace.GENERIC
        : AddressSpace.PRIVATE;
  }

  /** Counts values that take memory without each having a token, such as those of a range. */
  void countValues(long count, Span span) {
    values += count;
    if (values > Limits.PROGRAM_TOKENS) {
      throw reporter.overLimit(
          "the number of initial values and cases", Limits.PROGRAM_TOKENS, span);
    }
  }

  /** The error for a name that means nothing here. Each name is reported once. */
  Rejection undeclared(String what, String name, Span span) {
    if (!unreliableNames.add(name)) {
      return Rejection.alreadyReported();
    }

    return new Rejection(
        "undeclared", "undeclared " + what + " '" + name + "'" + suggestions.forName(name), span);
  }
}
