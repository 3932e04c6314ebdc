#include "script/loader.hpp"

#include <charconv>

#include "base/lines.hpp"
#include "script/metering.hpp"

namespace troupe::detail {
namespace script {
namespace {

namespace fs = std::filesystem;

using PlainState = std::unique_ptr<lua_State, decltype(&lua_close)>;

int append_bytes(lua_State* /*lua*/, const void* bytes, std::size_t size, void* string) {
  static_cast<std::string*>(string)->append(static_cast<const char*>(bytes), size);
  return 0;
}

/// To word an error, Lua 5.4.4 recurses along the whole of a chain such as a.b.c, and a long one overflows the stack.
void refuse_endless_chains(const ScriptFile& file) {
  constexpr int most_links = 30'000;
  int links = 0;
  int line = 1;
  for (std::size_t at = 0; at < file.text.size(); ++at) {
    const char letter = file.text[at];
    const char next = file.text[at + 1];
    line += letter == '\n' ? 1 : 0;
    if ((letter == '[' || (letter == '.' && (next < '0' || next > '9'))) && ++links > most_links) {
      fail_at({file.path, line}, "this file has over {} dots and brackets; split it into modules", most_links);
    }
  }
}

[[noreturn]] void fail_syntax(const ScriptFile& file, std::string_view message) {
  int line = 0;
  message.remove_prefix(std::min(message.size(), std::min<std::size_t>(file.label.size(), LUA_IDSIZE - 1) + 1));
  const char* end = std::from_chars(message.data(), message.data() + message.size(), line).ptr;
  if (line > 0) message.remove_prefix(static_cast<std::size_t>(end - message.data()) + 2);
  throw Error({Problem{{file.path, line}, std::string(message), Lines(file.text).excerpt(line)}});
}

}  // namespace

std::shared_ptr<const Scripts> Loader::load(const std::vector<ScriptSource>& sources) {
  for (const ScriptSource& source : sources) problems_.attempt(source.named_at, [&] { add_source(source); });
  const std::size_t listed = scripts_->files.size();
  if (listed == 0) return scripts_;
  Machine machine(*scripts_, limits_, this);
  for (std::size_t index = 0; index < listed; ++index) {
    ScriptFile& file = scripts_->files[index];
    if (!file.broken) problems_.attempt({file.path}, [&] { run_top(machine, file); });
  }
  return scripts_;
}

void Loader::add_source(const ScriptSource& source) {
  if (!files_.is_folder(source.path)) {
    if (is_test_file(source.path) && !scripts_->bench) scripts_->bench = std::make_shared<TestBench>();
    add_file(source.path, source.path.parent_path(), source.named_at).own = source.own;
    return;
  }
  folders_.push_back(source.path);
  for (const fs::path& path : files_.list(source.path, false, source.named_at)) {
    if (path.extension() != ".lua" || is_test_file(path)) continue;
    problems_.attempt(source.named_at, [&] { add_file(path, source.path, source.named_at).own = source.own; });
  }
}

ScriptFile& Loader::add_file(const fs::path& path, const fs::path& folder, const Location& named_at) {
  const fs::path identity = files_.identity(path);
  for (ScriptFile& known : scripts_->files) {
    if (known.identity == identity) return known;
  }
  ScriptFile file{.path = path.lexically_normal().string(),
                  .identity = identity,
                  .label = path.filename().string(),
                  .folder = files_.identity(folder),
                  .module_name = path.stem().string(),
                  .text = files_.text(path, named_at)};
  while (scripts_->find_label(file.label) != nullptr) file.label.insert(0, "+");
  ScriptFile& added = scripts_->files.emplace_back(std::move(file));
  added.broken = !problems_.attempt({added.path}, [&] { compile(added); });
  return added;
}

const ScriptFile* Loader::find_nested_module(std::string_view name) {
  std::string relative(name);
  std::ranges::replace(relative, '.', '/');
  if (relative.starts_with('/') || relative.find('\0') != std::string::npos) return nullptr;
  for (auto folder = folders_.rbegin(); folder != folders_.rend(); ++folder) {
    const fs::path path = *folder / (relative + ".lua");
    if (!files_.is_file(path) || is_test_file(path)) continue;
    const std::size_t known = scripts_->files.size();
    problems_.attempt({}, [&] { add_file(path, *folder, {}); });
    if (scripts_->files.size() == known) continue;
    ScriptFile& added = scripts_->files.back();
    added.module_name = name;
    added.own = std::ranges::any_of(scripts_->files,
                                    [&](const ScriptFile& file) { return file.own && file.folder == added.folder; });
    return &added;
  }
  return nullptr;
}

void Loader::compile(ScriptFile& file) const {
  const PlainState state(luaL_newstate(), lua_close);
  lua_State* lua = state.get();
  const std::string name = '=' + file.label;
  const std::string source = (file.text.starts_with('#') ? "--" : "") + file.text;
  if (source.starts_with(LUA_SIGNATURE[0])) fail_at({file.path}, "this is a binary chunk; scripts must be Lua source");
  refuse_endless_chains(file);
  const auto parse = [&](const std::string& text) {
    if (luaL_loadbufferx(lua, text.data(), text.size(), name.c_str(), "t") != LUA_OK)
      fail_syntax(file, text_at(lua, -1));
  };
  // As a function of its environment, one compiled file serves every object. It must parse alone first, or it could
  // close that function and run outside it.
  parse(source);
  parse(metered_chunk(source));
  lua_call(lua, 0, 1);
  lua_dump(lua, append_bytes, &file.bytecode, 0);
}

void Loader::run_top(Machine& machine, ScriptFile& file) {
  Instance instance(machine.main);
  Int steps = 0;
  kind_.reset();
  const std::size_t earlier_tests = scripts_->tests.size();
  machine.enter(instance, 0, steps);
  const bool ran = problems_.attempt({file.path}, [&] { machine.push_environment(file); });
  machine.budget.end_call();
  file.broken = !ran;
  if (kind_ && file.own) scripts_->own_kinds.push_back(kind_->name);
  if (ran && kind_) finish(*kind_, machine.main, file, "");
  if (!ran && kind_) declared_.add(*kind_);  // So that its users are not reported too.
  for (std::size_t index = earlier_tests; ran && index < scripts_->tests.size(); ++index) {
    const ScriptTest& test = scripts_->tests[index];
    finish({.name = test.kind, .where = test.where, .on_crash = OnCrash::stop}, machine.main, file, test.name);
  }
}

void Loader::finish(KindDeclaration kind, lua_State* lua, const ScriptFile& file, const std::string& test) {
  kind.shared = std::make_shared<ScriptKind>(ScriptKind{scripts_, &file, test});
  // In a test file that also declares a kind, the functions are that kind's.
  if (test.empty() || !kind_) read_functions(lua, file, kind, problems_);
  if (!test.empty()) kind.run = call_test;
  declared_.add(std::move(kind));
}

}  // namespace script

std::shared_ptr<const Scripts> load_scripts(Files& files, const std::vector<ScriptSource>& sources,
                                            const Limits& limits, Catalog& catalog, Problems& problems) {
  return script::Loader(files, limits, declarations_of(catalog), problems).load(sources);
}

}  // namespace troupe::detail
