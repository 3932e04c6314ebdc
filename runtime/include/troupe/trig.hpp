// Trigonometry that gives the same bits on every machine, which the C library's does not. Any thread.
#pragma once

/// Angles are radians. Results are within 1e-15 of the truth; past a million radians, sin and cos are as good as the
/// angle's own last digit. Zeros, infinities and NaN behave as in <cmath>.
namespace troupe::trig {

double sin(double angle);
double cos(double angle);
/// The angle of the point (x, y), from -pi to pi.
double atan2(double y, double x);

}  // namespace troupe::trig
