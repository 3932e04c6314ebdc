#include "script/vm/vm.hpp"

namespace troupe::detail::script {
namespace {

constexpr int deepest_level_traced = 12;

const ScriptFile* file_of(lua_State* thread, const lua_Debug& frame) {
  return Vm::of(thread).scripts->find_label(frame.source + 1);
}

/// When the collector runs differs from run to run, so no script may see it at work. Lua knows a metamethod by the one
/// interned string that has its name. Once that string is spelt otherwise, the name that a script writes is another.
void hide_from_collector(lua_State* lua, std::string_view metamethod) {
  char* interned = const_cast<char*>(lua_pushlstring(lua, metamethod.data(), metamethod.size()));
  std::fill_n(interned, metamethod.size(), '\xfe');
  interned[1] = '\0';
  lua_pop(lua, 1);
}

/// Lua's own hunts through tables for names, in an order that differs between runs.
class Traceback {
 public:
  /// From the innermost call outwards. The file is null for a function of the library.
  void add(const ScriptFile* file, int line, std::string_view function) {
    if (++levels_ == deepest_level_traced + 1) problem_.traceback.emplace_back("...");
    if (levels_ > deepest_level_traced || file == nullptr) return;
    // A package's module most likely fails because of what the scene's own script gave it.
    const bool nearer_the_cause = file->own && !std::exchange(own_seen_, true);
    if (problem_.traceback.empty() || nearer_the_cause) problem_.where = {file->path, line};
    problem_.traceback.push_back(
        fmt::format("at {}:{}{}{}", file->path, line, function.empty() ? "" : ", in ", function));
  }
  /// With a line, the first is taken to have got that far.
  void add_frames(lua_State* thread, int level, std::optional<int> line = {}) {
    lua_Debug frame;
    for (; levels_ <= deepest_level_traced && lua_getstack(thread, level, &frame) != 0; ++level, line.reset()) {
      lua_getinfo(thread, "Sln", &frame);
      add(file_of(thread, frame), line.value_or(frame.currentline), frame.name == nullptr ? "" : frame.name);
    }
  }
  Problem problem(const Scripts& scripts, std::string message) {
    problem_.message = std::move(message);
    scripts.quote(problem_);
    return std::move(problem_);
  }

 private:
  Problem problem_;
  int levels_ = 0;
  bool own_seen_ = false;
};

Problem problem_in_kernel(const Vm& vm) {
  const auto& [hook, effect, thread] = vm.kernel_call;
  const ScriptFile* file = vm.scripts->find_label(hook->file_label);
  const std::vector<Kernel::Frame>& frames = hook->kernel.effects[effect].call_stack;
  Traceback trace;
  trace.add(nullptr, 0, "");
  const auto end = thread == nullptr ? frames.rend() : frames.rend() - 1;
  for (auto frame = frames.rbegin(); frame != end; ++frame) trace.add(file, frame->line, frame->function);
  if (thread != nullptr) trace.add_frames(thread, 1, frames.front().line);
  return trace.problem(*vm.scripts, "");
}

class VmImage final : public ScriptVm::Image {
 public:
  explicit VmImage(std::shared_ptr<Vm> vm) : vm_(std::move(vm)), memory_(*vm_), budget_(vm_->budget.save()) {}

  std::shared_ptr<ScriptVm> restore() const override {
    static_cast<VmMemory&>(*vm_) = memory_;
    vm_->budget.restore(budget_);
    ++vm_->restores;
    return vm_;
  }

  Int bytes() const override { return Int(budget_.heap.bytes() + memory_.keys.bytes()); }

 private:
  std::shared_ptr<Vm> vm_;
  VmMemory memory_;
  Budget::Image budget_;
};

}  // namespace

Instance::Instance(lua_State* lua) : lease_(Vm::of(lua)) {
  Vm::of(lua).budget.footprint = &footprint;
  lua_createtable(lua, 1, 0);
  table_ = luaL_ref(lua, LUA_REGISTRYINDEX);
  Vm::of(lua).budget.note_shared(account, Vm::of(lua).scripts->bytes_of_long_strings);
}

Instance::~Instance() {
  if (!lease_.holds()) return;
  luaL_unref(lease_.vm().main, LUA_REGISTRYINDEX, table_);
  lease_.vm().budget.note_shared(account, -account.shared_bytes);
}

std::unique_ptr<ScriptState> Instance::copy(CopyFor purpose) const {
  std::unique_ptr<Instance> copy(new Instance(*this));
  copy->lease_ = lease_.renewed(purpose);
  return copy;
}

Int Instance::weight() {
  if (account.weight >= 0) return account.weight;
  Vm& vm = lease_.vm();
  vm.instance = this;
  account.weight = own_bytes(vm.main);
  // What it has read and not kept need no longer be allowed for.
  const Int still_shared = std::min(account.shared_bytes, account.weight + vm.scripts->bytes_of_long_strings);
  vm.budget.note_shared(account, still_shared - account.shared_bytes);
  return account.weight;
}

void Instance::let_go() {
  if (std::exchange(account.let_go, true)) return;
  Vm& vm = lease_.vm();
  lua_newtable(vm.main);
  lua_rawseti(vm.main, LUA_REGISTRYINDEX, table_);
  vm.budget.note_garbage(account.weight);
}

Vm::Vm(const Scripts& loaded, const Limits& limits, Declarer* while_loading)
    : VmMemory{.scripts = &loaded, .shortcuts = {loaded.shortcuts}},
      model(loaded.model),
      declarer(while_loading),
      budget(*this, limits),
      main(budget.open_state()),
      running(main) {
  *static_cast<Vm**>(lua_getextraspace(main)) = this;
  for (int& reference : kept_) {
    lua_newtable(main);
    reference = luaL_ref(main, LUA_REGISTRYINDEX);
  }
  for (const Kept weak : {Kept::refs, Kept::shared_copies, Kept::data_views}) {
    push(main, weak);
    lua_newtable(main);
    lua_pushstring(main, weak == Kept::data_views ? "k" : "v");
    lua_setfield(main, -2, "__mode");
    lua_setmetatable(main, -2);
    lua_pop(main, 1);
  }
  // Lua's own large buffers do need their finalizer, whose metatable is made with the first of them.
  luaL_Buffer buffer;
  luaL_buffinitsize(main, &buffer, LUAL_BUFFERSIZE + 1);
  luaL_pushresult(&buffer);
  lua_pop(main, 1);
  hide_from_collector(main, "__mode");
  hide_from_collector(main, "__gc");
  budget.push_meter(main);
}

void Vm::adopt(const Scripts& loaded) {
  scripts = &loaded;
  first_data_serial = budget.heap.reserve_serials(loaded.data_tables);
  keys = {};
  for (const Kept cache : {Kept::chunks, Kept::shared_copies, Kept::data_files}) {
    push(main, cache);
    lua_newtable(main);
    if (lua_getmetatable(main, -2) != 0) lua_setmetatable(main, -2);
    keep(main, cache);
    lua_pop(main, 1);
  }
}

void Vm::fail_at_top_of_file() {
  fail("the top of a file only declares and defines: it has no self, world or output; move this into start()");
}

std::unique_ptr<ScriptVm::Image> Vm::save() { return std::make_unique<VmImage>(shared_from_this()); }

Problem Vm::running_at() const {
  if (kernel_call.hook != nullptr) return problem_in_kernel(*this);
  return budget.in_call() ? problem_at(running, "") : Problem();
}

void Vm::drop_cursors() {
  has_cursors = false;
  lua_newtable(main);
  keep(main, Kept::cursors);
}

void Vm::bind_file(lua_State* lua, const ScriptFile& file) {
  push(lua, Kept::chunks);
  if (lua_rawgetp(lua, -1, &file) == LUA_TNIL) {
    lua_pop(lua, 1);
    // Whether an object is the first of its host to need the file is chance, so it must not pay for this.
    const Budget::Exemption exempt(budget);
    if (luaL_loadbufferx(lua, file.bytecode.data(), file.bytecode.size(), "", "b") != LUA_OK) throw std::bad_alloc();
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, -3, &file);
  }
  lua_replace(lua, -2);
  lua_insert(lua, -2);
  bind_chunk(lua);
}

void Vm::bind_chunk(lua_State* lua) const {
  push(lua, Kept::meter);
  if (lua_upvalueid(lua, -3, 1) != lua_upvalueid(lua, -1, 1)) {
    for (const int upvalue : {1, 2}) lua_upvaluejoin(lua, -3, upvalue, -1, upvalue);
    push(lua, Kept::intrinsics);
    lua_setupvalue(lua, -4, 3);
  }
  lua_pop(lua, 1);
  lua_call(lua, 1, 1);
}

const ScriptFile* calling_file(lua_State* thread) {
  lua_Debug frame;
  for (int level = 0; level < deepest_level_traced && lua_getstack(thread, level, &frame) != 0; ++level) {
    lua_getinfo(thread, "S", &frame);
    if (const ScriptFile* file = file_of(thread, frame)) return file;
  }
  return nullptr;
}

Problem problem_at(lua_State* thread, std::string message) {
  if (Vm::of(thread).budget.may_be_moving_stack()) return {.message = std::move(message)};
  Traceback trace;
  trace.add_frames(thread, 0);
  return trace.problem(*Vm::of(thread).scripts, std::move(message));
}

void push_failure(lua_State* lua, const std::exception& error) {
  Budget& budget = Vm::of(lua).budget;
  const Budget::Shelter sheltered(budget);
  if (lua_checkstack(lua, 2) == 0) lua_pop(lua, 2);
  if (dynamic_cast<const Overrun*>(&error) != nullptr) return budget.push_stop(lua);
  if (dynamic_cast<const LimitError*>(&error) != nullptr) budget.exceed(error.what());
  const auto* known = dynamic_cast<const Error*>(&error);
  const std::string_view message =
      known != nullptr ? std::string_view(known->problems().front().message) : error.what();
  luaL_where(lua, 1);
  lua_pushlstring(lua, message.data(), message.size());
  lua_concat(lua, 2);
}

void set_functions(lua_State* lua, Functions functions) {
  for (const auto& [name, function] : functions) {
    lua_pushcfunction(lua, function);
    lua_setfield(lua, -2, name);
  }
}

void push_locked_metatable(lua_State* lua, const char* type_name, Functions functions) {
  // A roomy table has fewer collisions, and each use of a metamethod is a look-up.
  lua_createtable(lua, 0, 2 * static_cast<int>(functions.size()) + 4);
  set_functions(lua, functions);
  for (const char* key : {"__name", "__metatable"}) {
    lua_pushstring(lua, type_name);
    lua_setfield(lua, -2, key);
  }
}

void need_stack(lua_State* lua, int slots) {
  if (lua_checkstack(lua, slots) == 0) fail("stack overflow");
}

void push_long_text(lua_State* lua, std::string_view text) {
  Budget& budget = Vm::of(lua).budget;
  const Budget::Shelter sheltered(budget);
  lua_pushlstring(lua, text.data(), text.size());
  if (budget.in_call() && budget.overrun()) throw Overrun();
}

bool is_read_only(lua_State* lua, int table) {
  return std::ranges::any_of(std::array{Kept::read_only, Kept::data_views}, [&](Kept list) {
    Vm::of(lua).push(lua, list);
    lua_pushvalue(lua, table);
    const bool listed = lua_rawget(lua, -2) != LUA_TNIL;
    lua_pop(lua, 2);
    return listed;
  });
}

void see_through(lua_State* lua, int index) {
  if (lua_getmetatable(lua, index) == 0) return;
  Vm::of(lua).push(lua, Kept::data_views);
  lua_pushvalue(lua, index);
  if (lua_rawget(lua, -2) == LUA_TTABLE) lua_copy(lua, -1, index);
  lua_pop(lua, 3);
}

}  // namespace troupe::detail::script
