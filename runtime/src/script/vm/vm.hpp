// One Lua state. Each host has its own, which only the thread that is running the host may touch (or the commit).
//
// The objects of a host share the state, but no Lua value that could carry anything from one to another: each has its
// own run of its files, in its own environments, and all that they have in common is read-only.
//
// This is Lua's C build, which yields fifty times sooner than the C++ one because it leaves by longjmp. So no frame
// that a Lua error or a yield can cross may own anything, and no exception may cross Lua's frames. Our own failures are
// exceptions, which `guarded` turns into Lua's errors at the border. Code that owns something calls no script, checks
// its arguments by hand, and makes large values only under a Budget::Shelter.
#pragma once

#include <array>

#include "base/fail.hpp"
#include "script/vm/budget.hpp"
#include "script/vm/held.hpp"
#include "script/vm/key_cache.hpp"
#include "script/vm/scripts.hpp"
#include "turn/turn.hpp"

namespace troupe::detail::script {

/// The VM's own values, in the registry.
enum class Kept : std::uint8_t {
  globals,
  intrinsics,
  environment_metatables,  ///< By the set of newer globals that they hide.
  chunks,                  ///< By file, as this VM comes to need them.
  refs,                    ///< Weak. It makes equal refs one value.
  shared_copies,           ///< Weak. The long strings and lists of the snapshot, which all who read them share.
  words,                   ///< The set of strings in the key cache, which must stay where they are.
  record_names,            ///< By id.
  lent_message,            ///< The one table that every handler that borrows gets. See source/shortcuts.hpp.
  component_views,         ///< `self.COMPONENT`, by record id.
  cursors,                 ///< Where `next` has got to in each table, in this call.
  read_only,               ///< The library's tables, each by the view of it that scripts get.
  data_views,              ///< Weak. The tables of data files, each by the view of it that scripts get.
  data_files,              ///< The outermost of those views, by file.
  built_in_modules,
  function_names,  ///< Of the library's functions, once one has been used as a key.
  meter,
  ref_metatable,
  vec_metatable,
  record_metatable,
  list_metatable,
  count
};

/// Takes what the top of a file declares while a scene loads. The arguments are on the stack.
class Declarer {
 public:
  virtual ~Declarer() = default;
  virtual void declare_record(lua_State* lua, Role role) = 0;
  virtual void declare_kind(lua_State* lua) = 0;
  virtual void declare_test(lua_State* lua) = 0;
  /// As those of Scripts, but these two also look for files that have yet to be read. Null if there is none.
  virtual const ScriptFile* find_module(std::string_view name, const ScriptFile* asker) = 0;
  virtual const DataFile* read_data(const std::string& mod, std::string_view name) = 0;
  /// Whose file is running.
  virtual const std::string& mod() const = 0;
};

/// Says whether something outside a VM still stands for what it did inside. A restore ends every lease but those that
/// were taken out for it, and a checkpoint's copy has none.
class Lease {
 public:
  explicit Lease(Vm& vm);
  Lease renewed(CopyFor purpose) const;

  bool holds() const;
  Vm& vm() const { return *vm_; }

 private:
  static constexpr Int none = -1;

  Vm* vm_;
  Int restores_;
};

/// Which of an object's hooks have been found to be kernels with no upvalues. Only Lua can define a hook anew, so until
/// the object next runs any, these need no call into the VM. Each has a number among the VM's `hooks`.
class KnownKernels {
 public:
  /// It may give another hook's, or 0.
  std::size_t find(std::size_t behaviour, const RecordType* message) const {
    const Entry& entry = entries_[place_of(message)];
    return entry.behaviour == behaviour ? entry.number : 0;
  }
  void add(std::size_t behaviour, const RecordType* message, std::size_t number) {
    if (std::max(behaviour, number) <= UINT8_MAX)
      entries_[place_of(message)] = {std::uint8_t(behaviour), std::uint8_t(number)};
  }

 private:
  struct Entry {
    std::uint8_t behaviour = 0;
    std::uint8_t number = 0;
  };
  static std::size_t place_of(const RecordType* message) { return message == nullptr ? 0 : 1 + message->id() % 4; }

  std::array<Entry, 5> entries_{};
};

/// What one object keeps in a VM: a table of its environments, modules, sequences and list proxies.
class Instance final : public ScriptState {
 public:
  explicit Instance(lua_State* lua);
  Instance& operator=(const Instance&) = delete;
  ~Instance() override;

  Int weight() override;
  void let_go() override;

  std::unique_ptr<ScriptState> copy(CopyFor purpose) const override;
  void push(lua_State* lua) const { lua_rawgeti(lua, LUA_REGISTRYINDEX, table_); }
  /// In the registry.
  int table() const { return table_; }

  Account account;
  KnownKernels kernels;
  std::uint8_t formative_calls = 2;  ///< Those that have yet to add to its footprint.

 private:
  Instance(const Instance&) = default;

  Lease lease_;
  int table_;
};

/// A function or a loop that has a shortcut, and what its kernel keeps between runs to save time.
struct Hook {
  struct Effect {
    AnyRecord record;
    Random random;  ///< As it was at the call. Should that crash, the object's successor goes on from there.
  };

  const Shortcut* shortcut;
  const RecordType* bound_to = nullptr;  ///< The vars of the last kind that it served.
  std::vector<const Field*> vars;        ///< Null for each that the kind lacks.
  std::vector<Operand> registers;
  std::vector<Effect> effects;
};

/// What a VM carries from one call to the next, outside its heap and its budget.
struct VmMemory {
  const Scripts* scripts;
  std::uint64_t first_data_serial = 0;
  bool has_cursors = false;
  KeyCache keys;
  std::vector<std::shared_ptr<const std::vector<Shortcut>>> shortcuts;  ///< Of each load whose code may still run.
  std::vector<Hook> hooks;  ///< Among those. A function's stamp has its number here, from 1.
};

/// The types that a VM and its images remember. They outlive any reload, so that no other can come to have their
/// address.
struct KeptTypes {
  std::set<std::shared_ptr<const RecordType>> kept_types;
};

class Vm : public ScriptVm, public KeptTypes, public VmMemory, public std::enable_shared_from_this<Vm> {
 public:
  /// It starts with no globals.
  Vm(const Scripts& loaded, const Limits& limits, Declarer* while_loading);
  Vm(const Vm&) = delete;
  Vm& operator=(const Vm&) = delete;

  std::unique_ptr<Image> save() override;
  Problem running_at() const override;
  Int bytes_in_use() const override { return static_cast<Int>(budget.heap.bytes_in_use()) + budget.shared_bytes; }
  void be_thrifty() override { budget.be_thrifty(); }

  static Vm& of(lua_State* lua) { return **static_cast<Vm**>(lua_getextraspace(lua)); }

  void push(lua_State* lua, Kept value) const { lua_rawgeti(lua, LUA_REGISTRYINDEX, kept_[std::size_t(value)]); }
  /// Pops the value.
  void keep(lua_State* lua, Kept value) const { lua_rawseti(lua, LUA_REGISTRYINDEX, kept_[std::size_t(value)]); }

  /// Both throw Error at the top of a file, unless a function has required it.
  Turn& my_turn() const {
    if (!files_running.empty() && (running_kinds_file || !model.has_ordinary_lua())) fail_at_top_of_file();
    return *turn;
  }
  Self me() const { return Self(my_turn()); }

  /// Begins a call into one behaviour of an object.
  void enter(Instance& callee, std::size_t behaviour_index, Int& steps) {
    instance = &callee;
    environment_key = 2 * static_cast<lua_Integer>(behaviour_index) + 1;
    running = main;
    sequence = waiter = nullptr;
    running_kinds_file = false;
    if (has_cursors) drop_cursors();
    budget.begin_call(callee.account, steps);
    callee.calls_without_vm = 0;
    if (callee.formative_calls > 0) {
      --callee.formative_calls;
      budget.footprint = &callee.footprint;
    }
  }
  /// Pushes a function that runs the file in the environment that is on top of the stack, in its place.
  void bind_file(lua_State* lua, const ScriptFile& file);
  /// The same, for the compiled text that lies below the environment. It pops both.
  void bind_chunk(lua_State* lua) const;

  /// The same address for a file, whichever load it is from.
  const void* key_of(const ScriptFile& file) { return &*file_keys_.insert(file.path).first; }

  Int restores = 0;
  const Model model;
  Declarer* const declarer;
  Budget budget;
  lua_State* const main;

  /// The effect that a kernel is carrying out, if one is.
  struct {
    const Shortcut* hook = nullptr;
    std::size_t effect = 0;
    lua_State* thread = nullptr;  ///< In which a loop waits.
  } kernel_call;

  // Of the call that is running.
  Turn* turn = nullptr;
  Instance* instance = nullptr;
  lua_Integer environment_key = 0;  ///< In the instance's table. The behaviour's modules are at the next key.
  lua_State* running;               ///< The main thread, or the innermost coroutine.
  lua_State* sequence = nullptr;
  lua_State* waiter = nullptr;  ///< The sequence, or a coroutine within it through which a wait can reach it.
  bool suspending = false;      ///< The yield that is under way is a wait, and so goes on up to the sequence.
  bool running_kinds_file = false;
  int coroutines_closing = 0;
  std::vector<const ScriptFile*> files_running;  ///< Those whose tops are, each required by the one before.
  std::optional<Problem> failure;                ///< As the main thread's message handler saw it.

 protected:
  /// Drops all that it has worked out from its scripts, and takes these.
  void adopt(const Scripts& loaded);

 private:
  [[noreturn]] static void fail_at_top_of_file();
  void drop_cursors();

  std::array<int, std::size_t(Kept::count)> kept_{};
  std::set<std::string> file_keys_;
};

inline Lease::Lease(Vm& vm) : vm_(&vm), restores_(vm.restores) {}

inline Lease Lease::renewed(CopyFor purpose) const {
  Lease lease = *this;
  lease.restores_ = purpose == CopyFor::restore ? vm_->restores + 1 : none;
  return lease;
}

inline bool Lease::holds() const { return restores_ != none && restores_ == vm_->restores; }

/// At the innermost script line of the thread. It allocates nothing in Lua, so the allocator may call it.
Problem problem_at(lua_State* thread, std::string message);
/// The innermost script file of the thread, or null.
const ScriptFile* calling_file(lua_State* thread);

/// Pushes what the script is to be told of the exception, at the calling line.
void push_failure(lua_State* lua, const std::exception& error);

/// The border between Lua's frames and ours.
template <int (*Function)(lua_State*)>
int guarded(lua_State* lua) {
  try {
    return Function(lua);
  } catch (const std::exception& error) {
    push_failure(lua, error);
  }
  return lua_error(lua);
}

using Functions = std::initializer_list<luaL_Reg>;

/// Adds the functions to the table on top of the stack.
void set_functions(lua_State* lua, Functions functions);
/// Pushes a metatable that scripts cannot get at.
void push_locked_metatable(lua_State* lua, const char* type_name, Functions functions);
/// Makes room on the stack, or throws Error.
void need_stack(lua_State* lua, int slots = LUA_MINSTACK);

inline void charge(lua_State* lua, Int steps) { Vm::of(lua).budget.charge(steps); }

void push_long_text(lua_State* lua, std::string_view text);
/// Raises no Lua error.
inline void push_text(lua_State* lua, std::string_view text) {
  text.size() < Budget::large_block / 2 ? void(lua_pushlstring(lua, text.data(), text.size()))
                                        : push_long_text(lua, text);
}

/// The value must be a string, or a number that may be turned into one.
inline std::string_view text_at(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* text = lua_tolstring(lua, index, &size);
  return {text, size};
}

/// Of a table, or of a function that has been allocated.
inline Stamp& stamp_at(lua_State* lua, int index) { return Heap::stamp_of(lua_topointer(lua, index)); }
inline Stamp& stamp_of(lua_State* thread) { return Heap::stamp_of(lua_getextraspace(thread)); }

inline void note_length(lua_State* lua, int table, lua_Integer length) {
  stamp_at(lua, table).note = std::min(static_cast<std::uint64_t>(length), Stamp::largest_note);
}

/// Pushes a userdata, whose other members the caller then sets.
template <class T>
T& push_held(lua_State* lua, int user_values = 0, std::size_t more_bytes = 0) {
  T& made = *new (lua_newuserdatauv(lua, sizeof(T) + more_bytes, user_values)) T;
  made.head = {std::uint8_t(T::kind), Vm::of(lua).budget.heap.next_serial()};
  return made;
}

inline void set_metatable(lua_State* lua, Kept metatable) {
  Vm::of(lua).push(lua, metatable);
  lua_setmetatable(lua, -2);
}

/// True for the tables of the standard library, and of data files.
bool is_read_only(lua_State* lua, int table);

/// If the value is a view of a data file's table, this puts that table in its place. No script may get hold of it.
void see_through(lua_State* lua, int index);

}  // namespace troupe::detail::script
