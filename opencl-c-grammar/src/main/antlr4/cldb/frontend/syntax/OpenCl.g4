// The syntax of OpenCL C, with the extensions of clang that real kernels use.
//
// Tokens come from the preprocessor, which has already told type names from other identifiers and
// given each keyword one spelling. Nearly every choice is made on one token, for which ANTLR writes
// a plain switch: that is what makes large kernels parse quickly in a cold JVM. So the grammar
// accepts a little more than the language, and the checker refuses the rest with a better message.
// No parse tree is built; the checker reads the labels.
grammar OpenCl;

options { superClass = ParserBase; }

tokens { IDENTIFIER, TYPE_NAME, NUMBER, CHARACTER, STRING }

// Declarations

externalDeclaration
    : item=declaration
    | asm=assembly
    | ';'
    ;

declaration
    : specs=specifiers
      ( items+=initDeclarator[$specs.isTypedef]
        ( body=functionBody[$initDeclarator.ctx.target]
        | (',' next=laterDeclarator[$specs.isTypedef] { $items.add($next.ctx.item); })* ';'
        )
      | ';'
      )
    | assertion=staticAssertion
    ;

staticAssertion
    : '_Static_assert' '(' condition=expression (',' message=stringList)? ')' ';'
    ;

initDeclarator[boolean isTypedef]
    : target=declarator { declareNamed($target.ctx, $isTypedef); } ('=' value=initializer)?
    ;

// Only after a comma: before the first declarator, these would make every specifier ambiguous.
laterDeclarator[boolean isTypedef]
    : attributes+=attributeList* item=initDeclarator[$isTypedef]
    ;

functionBody[DeclaratorContext heading]
@init { openFunction($heading); }
    : code=block
    ;
    finally { closeScope(); }

specifiers returns [boolean isTypedef]
@after { $isTypedef = hasTypedef($ctx); }
    : modifiers+=modifier+ base=baseType?
    | base=baseType
    ;

baseType
    : ( name=TYPE_NAME
      | struct=structSpecifier
      | enumeration=enumSpecifier
      | 'typeof' '(' typeOf=argument ')'
      ) modifiers+=modifier*
    | words+=typeWord (words+=typeWord | modifiers+=modifier)*
    ;

typeWord
    : 'void' | 'bool' | 'char' | 'short' | 'int' | 'long' | 'half' | 'float' | 'double'
    | 'signed' | 'unsigned' | '__auto_type'
    ;

modifier
    : 'typedef' | 'extern' | 'static' | 'auto' | 'register' | 'inline' | 'kernel'
    | 'const' | 'volatile' | 'restrict'
    | 'global' | 'local' | 'constant' | 'private' | 'generic'
    | 'read_only' | 'write_only' | 'read_write' | 'pipe'
    | '_Alignas' '(' alignment=argument ')'
    | attributes=attributeList
    ;

attributeList
    : '__attribute__' '(' '(' items+=attribute? (',' items+=attribute?)* ')' ')'
    ;

attribute
    : name=(IDENTIFIER | TYPE_NAME | 'const') ('(' (args+=argument (',' args+=argument)*)? ')')?
    ;

structSpecifier
    : ('struct' | 'union') attributes+=attributeList*
      (tag=(IDENTIFIER | TYPE_NAME) body=memberList? | body=memberList)
    ;

memberList
    : '{' (members+=member | assertions+=staticAssertion | ';')* '}'
    ;

member
    : specs=specifiers (items+=memberDeclarator (',' items+=memberDeclarator)*)? ';'
    ;

memberDeclarator
    : target=declarator (':' width=expression)?
    ;

enumSpecifier
    : 'enum' attributes+=attributeList*
      (tag=(IDENTIFIER | TYPE_NAME) body=enumeratorList? | body=enumeratorList)
    ;

enumeratorList
    : '{' items+=enumerator (',' items+=enumerator?)* '}'
    ;

enumerator
    : name=(IDENTIFIER | TYPE_NAME) { declare($name, false); } attributeList*
      ('=' value=expression)?
    ;

// With no name this is an abstract declarator.
declarator
    : pointers+=pointer*
      ( (name=(IDENTIFIER | TYPE_NAME) | '(' inner=declarator ')') parameters=parameterList?
      | dimensions+=dimension
      ) dimensions+=dimension* attributes+=attributeList*
    | pointers+=pointer+
    ;

pointer
    : ('*' | '^') modifiers+=modifier*
    ;

dimension
    : '[' modifiers+=modifier* length=expression? ']'
    ;

parameterList
    : '(' (items+=typeName (',' (items+=typeName | ellipsis='...'))*)? ')'
    ;

// Also a parameter, whose declarator has a name.
typeName
    : specs=specifiers target=declarator?
    ;

initializer
    : value=expression
    | list=initializerList
    ;

initializerList
    : '{' (items+=listItem (',' items+=listItem?)*)? '}'
    ;

listItem
    : (designators+=designator+ '=')? value=initializer
    ;

designator
    : '.' field=(IDENTIFIER | TYPE_NAME)
    | '[' index=expression ('...' last=expression)? ']'
    ;

// Statements

block
@init { openScope(); }
    : '{' items+=statement* close='}'
    ;
    finally { closeScope(); }

statement
    : attributeList* code=block                                                  # compound
    | item=declaration                                                           # declaring
    | value=expressions? ';'                                                     # evaluating
    | attributeList* 'if' '(' condition=expressions close=')' then=statement
      ('else' otherwise=statement)?                                              # branching
    | attributeList* 'switch' '(' value=expressions ')' body=statement           # switching
    | attributeList* repeated=loop                                               # looping
    | attributeList* name=(IDENTIFIER | TYPE_NAME) ':' next=statement            # labeled
    | ('case' value=expression ('...' last=expression)? | 'default') ':'
      next=statement                                                             # caseLabeled
    | 'goto' name=(IDENTIFIER | TYPE_NAME) ';'                                   # jumping
    | ('break' | 'continue') ';'                                                 # leaving
    | 'return' value=expressions? ';'                                            # returning
    | asm=assembly                                                               # assembling
    ;

loop
@init { openScope(); }
    : 'while' '(' condition=expressions ')' body=statement
    | 'do' body=statement 'while' '(' condition=expressions ')' ';'
    | 'for' '(' (declared=declaration | first=expressions? ';') condition=expressions? ';'
      step=expressions? ')' body=statement
    ;
    finally { closeScope(); }

assembly
    : 'asm' ('volatile' | 'inline')* '(' template=stringList
      (':' (outputs+=assemblyOperand (',' outputs+=assemblyOperand)*)?
        (':' (inputs+=assemblyOperand (',' inputs+=assemblyOperand)*)?
          (':' (STRING (',' STRING)*)?)?
        )?
      )? ')' ';'
    ;

assemblyOperand
    : ('[' name=(IDENTIFIER | TYPE_NAME) ']')? constraint=stringList '(' value=expressions ')'
    ;

// Expressions

expressions
    : first=expression (',' rest+=expression)*
    ;

// A flat chain, which the checker groups by precedence.
expression
    : first=operand rest+=operation*
    ;

operation
    : ( '*' | '/' | '%' | '+' | '-' | '<<' | '>>' | '<' | '>' | '<=' | '>=' | '==' | '!='
      | '&' | '^' | '|' | '&&' | '||'
      | '=' | '*=' | '/=' | '%=' | '+=' | '-=' | '<<=' | '>>=' | '&=' | '^=' | '|='
      | '?' middle=expressions? ':'
      ) right=operand
    ;

operand
    : (IDENTIFIER | NUMBER | CHARACTER | strings=stringList) suffixes+=suffix*
    | '(' ( inner=expressions close=')' suffixes+=suffix*
          | code=block ')' suffixes+=suffix*
          | type=typeName ')' (list=initializerList suffixes+=suffix* | target=operand)
          )
    | ('+' | '-' | '!' | '~' | '*' | '&' | '++' | '--' | '^') target=operand
    | ('sizeof' | '_Alignof' | 'vec_step') ('(' type=typeName ')' | target=operand)
    | '_Generic' '(' control=expression (',' associations+=association)+ ')' suffixes+=suffix*
    | '@' ('(' inner=expressions ')' | asked=(IDENTIFIER | TYPE_NAME))
    ;

association
    : (type=typeName | 'default') ':' value=expression
    ;

stringList
    : parts+=STRING+
    ;

suffix
    : '[' index=expressions ']'
    | '(' (args+=argument (',' args+=argument)*)? ')'
    | ('.' | '->') field=(IDENTIFIER | TYPE_NAME)
    | '++'
    | '--'
    ;

// Attributes and a few built-in forms take types.
argument
    : value=expression
    | type=typeName
    ;

debugExpression
    : value=expressions ';'? EOF
    ;
