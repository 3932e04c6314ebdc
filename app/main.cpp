#include <troupe/app.hpp>

// An installed program must not fall back on the checkout that it was built from.
int main(int argc, char** argv) { return troupe::run_command_line(argc, argv, {.data_folder = ""}); }
