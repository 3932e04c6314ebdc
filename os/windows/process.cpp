#include "os/process.hpp"

#include <windows.h>

#include <fcntl.h>
#include <io.h>
#include <mmsystem.h>
#include <psapi.h>
#include <shlwapi.h>

#include <atomic>
#include <cstdlib>

namespace troupe::os {
namespace {

bool is_unheard = false;

HANDLE handle_of(std::FILE* stream) { return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))); }

/// A double click gives the program a console that nobody else uses, and that nobody wants.
void leave_own_console() {
  DWORD process = 0;
  if (__argc == 1 && GetConsoleProcessList(&process, 1) == 1) FreeConsole();
}

/// The console outlives the program, so its code page is put back.
void have_console_read_utf8() {
  static const UINT usual = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8) != 0) std::atexit([] { SetConsoleOutputCP(usual); });
}

}  // namespace

const Family family = Family::windows;

void prepare_process() {
  leave_own_console();
  have_console_read_utf8();
  is_unheard = GetFileType(handle_of(stderr)) == FILE_TYPE_UNKNOWN;
  for (std::FILE* stream : {stdout, stderr}) {
    if (GetFileType(handle_of(stream)) == FILE_TYPE_UNKNOWN) std::freopen("NUL", "w", stream);
    _setmode(_fileno(stream), _O_BINARY);
    std::setvbuf(stream, nullptr, _IOFBF, BUFSIZ);  // Or a console gets a letter's bytes one at a time.
    if (DWORD mode = 0; GetConsoleMode(handle_of(stream), &mode) != 0)
      SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
  timeBeginPeriod(1);  // Sleeps are otherwise multiples of 16 ms, which is a whole tick.
}

void on_interrupt(void (*note)()) {
  static std::atomic<void (*)()> noted;
  noted = note;
  const auto hear = [](DWORD /*event*/) -> BOOL {
    const auto first = noted.exchange(nullptr);
    if (first != nullptr) first();
    return BOOL(first != nullptr);
  };
  SetConsoleCtrlHandler(hear, TRUE);
}

bool is_broken_pipe(int error) { return error == EPIPE || error == EINVAL; }

bool is_terminal(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) != 0;
}

/// No driver here writes to it.
void without_standard_error(const std::function<void()>& work) { work(); }

/// The manifest makes UTF-8 the code page of every narrow call.
void alert_if_unheard(const std::string& title, const std::string& text) {
  if (is_unheard) MessageBoxA(nullptr, text.c_str(), title.c_str(), MB_ICONERROR);
}

std::int64_t peak_memory() {
  PROCESS_MEMORY_COUNTERS counters{};
  GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
  return std::int64_t(counters.PeakWorkingSetSize);
}

void forget_peak_memory() {}

bool fits_wildcards(const std::string& name, const std::string& pattern) {
  return PathMatchSpecA(name.c_str(), pattern.c_str()) != 0;
}

bool may_write(const std::filesystem::path& path) { return _waccess(path.c_str(), W_OK) == 0; }

/// Here they are all beside the program, and go wherever its folder does.
std::vector<SharedLibrary> libraries_to_ship() { return {}; }

}  // namespace troupe::os
