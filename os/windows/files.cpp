#include "os/files.hpp"

#include <shlobj.h>
#include <windows.h>

#include <fmt/format.h>

namespace troupe::os {
namespace {

namespace fs = std::filesystem;

std::error_code last_system_error() { return {int(GetLastError()), std::system_category()}; }

}  // namespace

fs::path program_file() {
  std::wstring name(UNICODE_STRING_MAX_CHARS, L'\0');
  name.resize(GetModuleFileNameW(nullptr, name.data(), DWORD(name.size())));
  return name;
}

fs::path config_home() {
  wchar_t* name = nullptr;
  const bool is_known = SUCCEEDED(SHGetKnownFolderPath(FOLDERID_RoamingAppData, 0, nullptr, &name));
  fs::path folder = is_known ? name : L"";
  CoTaskMemFree(name);
  return folder;
}

fs::path data_home() { return config_home(); }

/// To open the file would be far slower, and could stand in the way of an editor that is saving it.
std::optional<std::string> stamp_of(const fs::path& file) {
  WIN32_FILE_ATTRIBUTE_DATA facts{};
  if (GetFileAttributesExW(file.c_str(), GetFileExInfoStandard, &facts) == 0) return "missing";
  if ((facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0) return std::nullopt;
  return fmt::format("{} {} {}.{}", facts.ftCreationTime.dwLowDateTime, facts.nFileSizeLow,
                     facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime);
}

std::error_code write_through(const fs::path& file, std::string_view bytes) {
  HANDLE handle = CreateFileW(file.c_str(), GENERIC_WRITE, 0, nullptr, CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (handle == INVALID_HANDLE_VALUE) return last_system_error();
  DWORD written = 0;
  const bool is_done =
      WriteFile(handle, bytes.data(), DWORD(bytes.size()), &written, nullptr) != 0 && FlushFileBuffers(handle) != 0;
  const std::error_code failure = is_done ? std::error_code() : last_system_error();
  CloseHandle(handle);
  return failure;
}

std::string_view forbidden_in_names() { return R"(<>:"/\|?*)"; }

int process_id() { return int(GetCurrentProcessId()); }

}  // namespace troupe::os
