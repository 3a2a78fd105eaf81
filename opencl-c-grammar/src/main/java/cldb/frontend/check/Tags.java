package cldb.frontend.check;

import cldb.frontend.rules.Errors;
import cldb.frontend.source.Rejection;
import cldb.frontend.source.Span;
import cldb.frontend.symbols.Qualified;
import cldb.frontend.symbols.Symbol;
import cldb.frontend.symbols.Symbols;
import cldb.frontend.syntax.Lexeme;
import cldb.frontend.syntax.OpenClParser.AttributeListContext;
import cldb.frontend.syntax.OpenClParser.EnumSpecifierContext;
import cldb.frontend.syntax.OpenClParser.EnumeratorContext;
import cldb.frontend.syntax.OpenClParser.EnumeratorListContext;
import cldb.frontend.syntax.OpenClParser.MemberContext;
import cldb.frontend.syntax.OpenClParser.MemberDeclaratorContext;
import cldb.frontend.syntax.OpenClParser.ModifierContext;
import cldb.frontend.syntax.OpenClParser.StructSpecifierContext;
import cldb.frontend.syntax.ParserBase;
import cldb.frontend.tree.Expr;
import cldb.frontend.types.EnumType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.RuleContext;
import org.antlr.v4.runtime.Token;

/** Declares structs, unions and enums. */
final class Tags {
  private final SourceChecker source;
  private final Set<StructType> beingDefined = new HashSet<>();

  Tags(SourceChecker source) {
    this.source = source;
  }

  StructType struct(
      StructSpecifierContext syntax, List<ModifierContext> trailing, boolean standsAlone) {
    boolean union = syntax.start.getText().equals("union");
    StructType type =
        syntax.tag == null
            ? new StructType(union, "")
            : tagged(syntax.tag, union, syntax.body != null || standsAlone);
    source.mentions.tag(syntax.tag, syntax.body != null || standsAlone);
    if (syntax.body == null) {
      return type;
    }
    Span span = Lexeme.span(syntax.tag == null ? syntax.start : syntax.tag);
    if (type.isComplete() || !beingDefined.add(type)) {
      throw Errors.redefinition("'" + type + "' is already defined", span, null);
    }
    try {
      StructLayout layout =
          new StructLayout(
              type,
              attributes(syntax.attributes, trailing),
              source.macros.packingAt(Lexeme.epoch(syntax.body.start)),
              isAnonymousMember(syntax));
      for (MemberContext member : syntax.body.members) {
        addMembers(member, type, layout);
      }
      layout.finish(span);
      syntax.body.assertions.forEach(source.declarations::assertStatically);
    } finally {
      beingDefined.remove(type);
    }
    return type;
  }

  Type enumeration(EnumSpecifierContext syntax, List<ModifierContext> trailing) {
    String tag = syntax.tag == null ? "" : syntax.tag.getText();
    Span span = Lexeme.span(syntax.tag == null ? syntax.start : syntax.tag);
    if (syntax.body == null) {
      if (source.symbols.find(tag, true) instanceof Symbol.TypeName(Qualified known)) {
        if (known.type() instanceof EnumType) {
          return known.type();
        }
        throw Errors.declaration("'" + tag + "' was declared as '" + known.type() + "'", span);
      }
      EnumType announced = new EnumType(tag);
      source.symbols.bind(tag, true, new Symbol.TypeName(Qualified.of(announced)), span);
      return announced;
    }
    Symbols.Binding earlier = source.symbols.findHere(tag, true);
    EnumType type;
    if (earlier == null) {
      type = new EnumType(tag);
    } else if (earlier.symbol instanceof Symbol.TypeName(Qualified known)
        && known.type() instanceof EnumType announced
        && !announced.isComplete()) {
      type = announced;
    } else {
      throw Errors.redefinition("the tag '" + tag + "' is already defined", span, earlier.span);
    }
    enumerate(type, syntax.body, attributes(syntax.attributes, trailing).packed);
    if (!tag.isEmpty()) {
      source.symbols.bind(tag, true, new Symbol.TypeName(Qualified.of(type)), span);
    }
    return type;
  }

  /** As in clang, an enum is unsigned unless a value is negative, and as wide as its values. */
  private void enumerate(EnumType type, EnumeratorListContext body, boolean packed) {
    List<EnumType.Enumerator> enumerators = new ArrayList<>();
    List<Symbol.Constant> constants = new ArrayList<>();
    boolean signed = false;
    Symbol.Constant previous = new Symbol.Constant(-1, ScalarType.INT);
    for (EnumeratorContext item : body.items) {
      previous = enumerator(item, previous);
      source.symbols.declare(item.name.getText(), previous, Lexeme.span(item.name));
      source.mentions.name(item.name.getText(), Lexeme.span(item.name), true);
      enumerators.add(new EnumType.Enumerator(item.name.getText(), previous.value()));
      constants.add(previous);
      signed |= previous.value() < 0 && previous.type().isSigned();
    }
    int bytes = packed ? 1 : Integer.BYTES;
    for (Symbol.Constant constant : constants) {
      while (ScalarType.integer(bytes, signed).wrap(constant.value()) != constant.value()) {
        bytes *= 2;
      }
    }
    ScalarType underlying = ScalarType.integer(bytes, signed);
    for (int i = 0; i < constants.size(); i++) {
      if (constants.get(i).type() != ScalarType.INT) {
        Token name = body.items.get(i).name;
        source.symbols.bind(
            name.getText(),
            false,
            new Symbol.Constant(constants.get(i).value(), underlying),
            Lexeme.span(name));
      }
    }
    type.complete(underlying, enumerators);
  }

  private Symbol.Constant enumerator(EnumeratorContext item, Symbol.Constant previous) {
    long value = previous.value() + 1;
    ScalarType type = previous.type();
    if (item.value != null) {
      try {
        Expr.IntConstant given =
            source.constants.integer(
                source.expressions.check(item.value), "the value of an enumerator");
        value = given.value();
        type = given.type();
      } catch (Rejection rejection) {
        rejection.reportTo(source.reporter);
      }
    }
    boolean fitsInt = value == (int) value && (value >= 0 || type.isSigned());
    return new Symbol.Constant(
        value, fitsInt ? ScalarType.INT : type.wrap(value) == value ? type : ScalarType.LONG);
  }

  private StructType tagged(Token tag, boolean union, boolean declares) {
    Symbols.Binding here = source.symbols.findHere(tag.getText(), true);
    Symbol known =
        !declares ? source.symbols.find(tag.getText(), true) : here == null ? null : here.symbol;
    if (!(known instanceof Symbol.TypeName(Qualified named))) {
      StructType type = new StructType(union, tag.getText());
      source.symbols.bind(
          tag.getText(), true, new Symbol.TypeName(Qualified.of(type)), Lexeme.span(tag));
      return type;
    }
    if (named.type() instanceof StructType type && type.isUnion() == union) {
      return type;
    }
    throw Errors.declaration(
        "'" + tag.getText() + "' was declared as '" + named.type() + "'", Lexeme.span(tag));
  }

  private void addMembers(MemberContext member, StructType owner, StructLayout layout) {
    try {
      Specifiers.Result specifiers = source.specifiers.read(member.specs, false);
      StructSpecifierContext struct = member.specs.base == null ? null : member.specs.base.struct;
      if (struct != null && isAnonymousMember(struct)) {
        layout.add("", specifiers.type(), specifiers.modifiers(), Lexeme.span(member.start));
      } else if (member.items.isEmpty()) {
        source.warn("ignored", "this declares no member", Lexeme.span(member));
      }
      for (MemberDeclaratorContext item : member.items) {
        Token name = ParserBase.nameOf(item.target);
        if (item.width != null) {
          throw Errors.unsupported("OpenCL C has no bit-fields", Lexeme.span(item));
        }
        if (name == null) {
          throw Errors.syntax("expected a name to declare", Lexeme.span(item));
        }
        Qualified type = source.declarators.object(specifiers.type(), item.target);
        layout.add(
            name.getText(),
            type,
            specifiers.modifiers().plus(item.target.attributes),
            Lexeme.span(name));
        source.mentions.member(owner, name, true);
      }
    } catch (Rejection rejection) {
      rejection.reportTo(source.reporter);
      for (MemberDeclaratorContext item : member.items) {
        source.declarations.distrust(item.target);
      }
    }
  }

  private static boolean isAnonymousMember(StructSpecifierContext syntax) {
    RuleContext specifiers = syntax.parent.parent;
    return syntax.tag == null
        && specifiers.parent instanceof MemberContext member
        && member.items.isEmpty();
  }

  private Modifiers attributes(List<AttributeListContext> leading, List<ModifierContext> trailing) {
    return new Modifiers(source).add(trailing).plus(leading);
  }
}
