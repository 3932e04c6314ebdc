// Powers and logarithms that give the same bits on every machine, which the C library's do not. Any thread.
#pragma once

/// Each is the nearest double to the truth in all but about one case in a million, so what is exact comes out exact.
/// Zeros, infinities and NaN behave as in <cmath>.
namespace troupe::detail::exponential {

double exp(double x);
double log(double x);
double log2(double x);
double log10(double x);
double pow(double base, double power);
double sinh(double x);
double cosh(double x);
double tanh(double x);

}  // namespace troupe::detail::exponential
