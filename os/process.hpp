// The program as a process: its streams, its signals, its memory and its libraries.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace troupe::os {

enum class Family { gnu_linux, windows };
extern const Family family;

/// Call it first. The standard streams then all lead somewhere, and take UTF-8 as it is; flush either after a write.
/// A write that cannot be done
/// fails, and does not end the program.
void prepare_process();
/// The first Ctrl-C, or other request to end, calls this, perhaps inside a signal. A second ends the program at once.
void on_interrupt(void (*note)());

/// Whether this errno, after a write, says that the reader has gone.
bool is_broken_pipe(int error);
bool is_terminal(std::FILE* stream);
/// Throws away what is written to standard error meanwhile.
void without_standard_error(const std::function<void()>& work);
/// Shows the text in a box, if the program has no standard error that anyone could read.
void alert_if_unheard(const std::string& title, const std::string& text);

/// The most that has been resident, in bytes. Windows cannot forget it.
std::int64_t peak_memory();
void forget_peak_memory();

/// Whether a name fits a pattern with `*` and `?`, by the rules of the system's shell.
bool fits_wildcards(const std::string& name, const std::string& pattern);
/// If not, errno says why.
bool may_write(const std::filesystem::path& path);

struct SharedLibrary {
  std::filesystem::path file;
  std::filesystem::path licence;  ///< Empty if the system does not say.
};
/// Those that the program has loaded, and that another machine of the family may lack.
std::vector<SharedLibrary> libraries_to_ship();

}  // namespace troupe::os
