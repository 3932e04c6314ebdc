/* Compiled into Lua for Windows, so that a NaN prints with its sign, as it does on Linux. */
#pragma once

#include <math.h>
#include <stdio.h>
#include <string.h>

static inline int print_float(char* text, size_t size, const char* format, double number) {
  /* An infinity takes the same sign and padding, and has as many letters. */
  const int length = snprintf(text, size, format, isnan(number) ? copysign(INFINITY, number) : number);
  char* word = isnan(number) ? strpbrk(text, "iI") : NULL;
  if (word != NULL) memcpy(word, *word == 'i' ? "nan" : "NAN", 3);
  return length;
}

#undef l_sprintf
#define l_sprintf(text, size, format, item) _Generic((item), double: print_float, default: snprintf)(text, size, format, item)
