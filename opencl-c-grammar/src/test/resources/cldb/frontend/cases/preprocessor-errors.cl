#define A 1
#define A  1
#define A 2 // warning: macro 'A' is redefined
#define // error: expected the name of a macro
#define F(a, a) a // error: new macro parameter
#define G(a // error: expected ')'
#define H(a) #b // error: must be followed by a macro parameter
#define I ## a // error: cannot begin or end
#define PASTE(a, b) a##b
constant int pasted = 1 PASTE(+, -) 2; // error: pasting makes '+-'
constant int counted = PASTE(1); // error: takes 2 arguments, not 1
#defien X // error: did you mean 'define'?
#if 1 + // error: expected a value at the end
#elif 1 / 0 // error: division by zero
#elif 1.5 // error: expected an integer
#elif defined( // error: expected ')'
#else
#else // error: comes after #else
#endif
#endif // error: has no #if
#error stop here // error: #error stop here
#warning look // warning: #warning look
#line x // error: needs a line number
#include nothing // error: expected "FILE" or <FILE>
#pragma OPENCL EXTENSION cl_amd_printf : enable // warning: not supported
#ifdef A // error: has no #endif
