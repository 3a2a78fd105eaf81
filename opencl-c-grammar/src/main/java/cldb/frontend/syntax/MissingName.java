package cldb.frontend.syntax;

import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;

/** A declarator has no name, which the grammar allows for the sake of casts and parameters. */
final class MissingName extends RecognitionException {
  private static final long serialVersionUID = 1;

  MissingName(Parser parser, Token at) {
    super(parser, parser.getInputStream(), parser.getContext());
    setOffendingToken(at);
  }
}
