void missing_semicolons(int a) {
  int b = a // error: expected ';'
  b = b + 1 // error: expected ';'
  return;
}

void goes_on(int a) {
  a = (a + 1; // error: expected ')' before ';'
  a = a * ; // error: expected an expression before ';'
  int lost = 1 +; // error: expected an expression
  a = lost;
  if (a { a = 2; } else { a = 3; } // error: expected ')' before '{'
  for (a = 0; a < 3 a++; ) { a = 1; } // error: expected ';' before 'a'
  int list[] = {1, 2 3}; // error: expected '}' before '3'
  a = list[0; // error: expected ']'
  a = a ? 1; // error: expected ':'
  a = 0;
  else a = 1; // error: before 'else'
  a = `1; // error: stray '`'
  printf("open); // error: has no closing
  a = 08 + 1; // error: '08' is not a valid number
  a = 1.0ff; // error: not a valid number
  a = 99999999999999999999; // error: too large
  a = ''; // error: is empty
  a = '\xfff'; // error: not a valid escape
  flaot x = 1; // error: unknown type name 'flaot'; did you mean 'float'?
  a = x;
  a = missing; // error: undeclared identifier 'missing'
  a = @(1); // error: only in a debugger's expression
  if (a) int c; // error: needs braces
}

kernel void parameter(global flaot4 *p) { p[0] = 1; } // error: did you mean 'float4'?
kernal void keyword(void) {} // error: did you mean 'kernel'?
void caller(void) { parameter(0); }
struct open { int a; } // error: expected ';'
void after(void) {}
int 5; // error: before '5'
} // error: expected a declaration before '}'
void unclosed(void) {
  if (1) { // error: at the end of the text
