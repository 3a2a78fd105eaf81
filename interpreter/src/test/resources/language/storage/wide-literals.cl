// A wide character is an int that holds a code point.
#include "check.h"

#define WIDE(text) L##text
#define L 7
#if L'a' != 97
#error a wide character in a condition
#endif

constant int word[] = L"é\x1234" "€";

kernel void test(void) {
  CHECK(L'é' == 0xe9 && L'\xff' == 255 && L'\u20ac' == 0x20ac && sizeof L'a' == 4 && L == 7);
  CHECK(sizeof word == 16 && word[0] == 0xe9 && word[1] == 0x1234 && word[2] == 0x20ac && !word[3]);
  int padded[4] = WIDE("ab");
  CHECK(padded[1] == 'b' && padded[2] == 0 && L"xy"[1] == 'y');
  CHECK(sizeof "\u20ac" == 4);
}
