package cldb.frontend.syntax;

import cldb.frontend.source.Limits;
import cldb.frontend.syntax.OpenClParser.DeclaratorContext;
import cldb.frontend.syntax.OpenClParser.ModifierContext;
import cldb.frontend.syntax.OpenClParser.ParameterListContext;
import cldb.frontend.syntax.OpenClParser.SpecifiersContext;
import cldb.frontend.syntax.OpenClParser.TypeNameContext;
import java.util.List;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.jspecify.annotations.Nullable;

/** What the grammar's actions call, and the limit on nesting. */
public abstract class ParserBase extends Parser {
  /** One level of brackets takes at most this many rules. */
  private static final int RULES_PER_LEVEL = 5;

  private int depth;

  protected ParserBase(TokenStream input) {
    super(input);
  }

  /** The name that a declarator declares, if any. */
  public static @Nullable Token nameOf(@Nullable DeclaratorContext declarator) {
    if (declarator == null) {
      return null;
    }
    return declarator.inner == null ? declarator.name : nameOf(declarator.inner);
  }

  /** The parameters, if the declarator has any. */
  public static @Nullable ParameterListContext parametersOf(DeclaratorContext declarator) {
    return declarator.parameters != null || declarator.inner == null
        ? declarator.parameters
        : parametersOf(declarator.inner);
  }

  @Override
  public void enterRule(ParserRuleContext rule, int state, int ruleIndex) {
    if (++depth > Limits.NESTING * RULES_PER_LEVEL) {
      throw ((Recovery) _errHandler).tooDeep(_input.LT(1));
    }
    setState(state);
    _ctx = rule;
    rule.start = _input.LT(1);
  }

  @Override
  public void exitRule() {
    depth--;
    super.exitRule();
  }

  /** As ANTLR's, less the parse tree and the listeners. */
  @Override
  public Token consume() {
    Token token = _input.LT(1);
    if (token.getType() != EOF) {
      _input.consume();
    }
    return token;
  }

  protected void openScope() {
    typeNames().openScope();
  }

  protected void closeScope() {
    typeNames().closeScope();
  }

  protected void openFunction(DeclaratorContext heading) {
    openScope();
    ParameterListContext parameters = parametersOf(heading);
    if (parameters != null) {
      for (TypeNameContext parameter : parameters.items) {
        Token name = nameOf(parameter.target);
        if (name != null) {
          declare(name, false);
        }
      }
    }
  }

  protected void declareNamed(DeclaratorContext declarator, boolean isType) {
    Token name = nameOf(declarator);
    if (name == null) {
      throw new MissingName(this, declarator.pointers.isEmpty() ? declarator.start : _input.LT(1));
    }
    declare(name, isType);
  }

  protected void declare(Token name, boolean isType) {
    typeNames().declare(((Lexeme) name).nameId(), isType);
  }

  protected static boolean hasTypedef(SpecifiersContext specifiers) {
    return hasTypedef(specifiers.modifiers)
        || (specifiers.base != null && hasTypedef(specifiers.base.modifiers));
  }

  private static boolean hasTypedef(List<ModifierContext> modifiers) {
    for (ModifierContext modifier : modifiers) {
      if (modifier.start.getText().equals("typedef")) {
        return true;
      }
    }
    return false;
  }

  private TypeNames typeNames() {
    return ((Tokens) _input).typeNames();
  }
}
