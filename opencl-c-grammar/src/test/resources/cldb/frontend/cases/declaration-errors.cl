int everywhere; // error: must be __constant before OpenCL C 2.0
constant int unset; // error: needs an initializer
int get(void);
constant int called = get(); // error: needs a constant initializer
constant int divided = 1 / 0; // warning: divisor is zero // error: needs a constant initializer
float get(void); // error: was declared with other types
void twice(void) {}
void twice(void) {} // error: is already defined
typedef int T;
typedef float T; // error: already declared
long double wide(void); // error: 'long double' is not a type
struct bits { int a : 3; }; // error: no bit-fields
struct self { struct self inner; }; // error: incomplete type
struct same { int a; union { int a; }; }; // error: already a member 'a'
struct same { int b; }; // error: already defined
union same *wrong(void); // error: was declared as 'struct same'
constant enum unknown lost = 0; // error: incomplete type 'enum unknown'
_Static_assert(sizeof(int) == 8, "wide ints"); // error: static assertion failed: "wide ints"
void variadic(int a, ...); // error: variable arguments
void pointer(int (*f)(int)); // error: function pointers
kernel int result(bool b) {} // error: must return void // error: cannot have the type 'bool'
kernel __attribute__((reqd_work_group_size(1, 2))) void sized(void) {} // error: takes 3 arguments
asm("nop"); // error: assembly outside a function is not supported

int odd(int n);
int even(int n) { return odd(n - 1); }
int odd(int n) { return even(n - 1); } // error: recursion: even -> odd -> even

int helper(int n) {
  int n; // error: already declared
  local int shared; // error: only a kernel
  global int g; // error: cannot be __global
  global local int *both; // error: both __global and __local
  int variable[n]; // error: must be a constant integer
  variable[0] = 1;
  int negative[-1]; // error: cannot be -1
  int unsized[]; // error: incomplete type
  void nothing; // error: incomplete type 'void'
  image2d_t image; // error: only be a parameter
  int aligned __attribute__((aligned(3))); // error: power of two
  int plain[2] = 1; // error: a list in braces
  int beyond[2] = {[2] = 1}; // error: has no element 2
  int named[2] = {.x = 1}; // error: does not apply
  int (^block)(void); // error: blocks are not supported
  __asm__ volatile("mov %0" : "=r"(n)); // error: inline assembly: it is not supported
  break; // error: not inside a loop or a switch
  case 1:; // error: not inside a switch
  switch (n) {
    case 1: continue; // error: not inside a loop
    case 2 - 1:; // error: already has a case 1
    case n:; // error: must be a constant integer
    default:;
    default:; // error: already has a default
  }
  switch (1.f) {} // error: needs an integer
done:;
done:; // error: already defined
  goto dnoe; // error: did you mean 'done'?
  return; // error: must return a value
}

kernel void k(void) {
  local int set = 1; // error: cannot have an initializer
  return 1; // error: cannot return a value
}

typedef int Unary(int);
Unary *through_pointer; // error: function pointers
void takes_function(Unary f); // error: function pointers
typedef int (*UnaryPointer)(int); // error: function pointers
Unary declared;
int declared(float x) { return 0; } // error: declared with other types
typedef int ragged __attribute__((vector_size(10))); // error: 10 bytes are no whole number of 'int'
typedef int vast __attribute__((vector_size(128))); // error: a vector has 2, 3, 4, 8 or 16 numbers
