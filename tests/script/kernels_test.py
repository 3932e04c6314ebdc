"""A kernel does what Lua would have, or bails out. See runtime/src/script/source/kernel.hpp."""

import os
import random
import re
import unittest

from program import LAYOUTS, ProgramTest

RECORDS = """message("poke", { n = 0, x = 0.5, flag = false, word = "w", at = vec(0, 0), who = ref() }) message("show")
component("post", { n = 0, x = 0.5, flag = false, word = "w", at = vec(1, 2), who = ref() }) component("rare", { n = 0 })
"""
VARS = 'n = 3, x = 1.5, flag = true, word = "o1", at = vec(3, 4), who = ref()'
# After this no name is known to be a global, so the file has no shortcuts and no kernels.
PLAIN_LUA = "local _ENV = _ENV"
FIELDS = {"int": "n", "num": "x", "bool": "flag", "text": "word", "vec": "at", "ref": "who"}
LITERALS = {
    "int": "0 1 2 3 7 64 65 0x10 (-1) (-5) 9007199254740993 9223372036854775807 (-9223372036854775807-1) SEVEN self.age world.tick",
    "num": "0.0 (-0.0) 0.5 2.0 (-2.5) 1e300 9007199254740992.0 9223372036854775808 0x.8 math.pi math.huge HALF",
    "bool": "true false nil", "text": '"" "o1" "o2" "7" "a\\tb" NAME "' + "long" * 15 + '"', "vec": "vec(1,2) vec(0,0)",
    "ref": "self.ref nil"}
# No integer is divided by 0 here, since Lua 5.4.4 blames that on whichever line last made a call.
FORMS = {
    "int": "(int+int)|(int-int)|(int*int)|(int//(int*2+1))|(int%(int*2+1))|(- int)|(int&int)|(int~int)|(int<<int)|(int>>int)|(~int)|#text|"
           "math.floor(num)|math.ceil(num)|math.abs(int)|math.min(int,int,int)|math.random(3)|math.random(-2,int&7)|helper(int,bool)|"
           "(bool and int or int)|after(2,'poke')|(int&math.ceil(num)*1.0)",
    "num": "(num+int)|(num-int)|(num-num)|(int*num)|(num/int)|(int/int)|(num//(num*1.0))|(num%(num*1.0))|(int%(num*1.0))|(num^int)|(int^2)|(- num)|math.sqrt(num)|"
           "math.sin(num)|math.cos(int)|math.atan(num,int)|math.abs(num)|math.max(num,int)|math.min(int,num)|math.random()|(vec).x|"
           "(vec).y|(vec):length()|(vec):dot(vec)",
    "bool": "(int<int)|(int<=num)|(num>int)|(num>=num)|(int==num)|(any==any)|(any~=any)|(not any)|(bool and bool)|(text<text)|"
            "(self.rare==nil)|(vec==vec)|(post==vec)",
    "text": "(text .. int)|(text .. text)|(text .. num)|('o'..int%3)|(any and text or text)",
    "vec": "(vec+vec)|(vec-vec)|(vec*num)|(int*vec)|(vec/num)|(- vec)|VEC(num,int)",
    "ref": "world.get(text)|world.get(ref or self.ref)|(ref or ref)"}
OWNERS = ("self", "self.post", "post", "world.get('o1').post", "self.ref.post", "m")
KEPT_NAMES = "kept_int, kept_num, kept_bool, kept_text, kept_vec, kept_ref, seen"
KEPT = f"local {KEPT_NAMES} = 1, 1.5, true, 'o2', vec(1, 1)\n"
LOCALS = "local post, own_int, own_num, own_bool, own_text, own_vec, own_ref = self.post, 2, 0.25, false, 'o2', vec(2, 1)\n"


class Author:
    """Writes hooks and loops at random, in which most expressions have the type that their place needs."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.owners = OWNERS[:-1]

    def expression(self, sort, depth):
        if sort == "any" or self.random.random() < 0.01:
            sort = self.random.choice(list(FIELDS))
        if depth > 0 and self.random.random() < 0.7:
            return self.fill(self.random.choice(FORMS[sort].split("|")), depth - 1)
        return self.random.choice([self.random.choice(LITERALS[sort].split()), f"kept_{sort}", f"own_{sort}",
                                   f"{self.random.choice(self.owners)}.{FIELDS[sort]}"])

    def fill(self, form, depth):
        return re.sub(r"(?<!self\.)\b(int|num|bool|text|vec|ref|any)\b(?! =)", lambda found: self.expression(found[1], depth), form).replace("VEC", "vec")

    def statement(self, depth):
        sort = self.random.choice(list(FIELDS))
        owner = self.random.choice([owner for owner in self.owners if "ref" not in owner and "get" not in owner])
        forms = [f"seen = {sort}", f"seen = {sort}", f"kept_{sort} = {sort}", f"own_{sort} = {sort}", f"local own_{sort} = {sort}",
                 "own_int, kept_int = kept_int, int", "seen = own_num", "cancel(kept_int)", "tell(num)",
                 "send('o2', 'poke', { n = int, word = text })", "send(self.ref, 'poke', { at = vec, x = num, who = ref })",
                 "draw.circle { radius = num, color = int }"]
        forms += [f"{owner}.{FIELDS[sort]} = {sort}"] * (1 if sort == "text" else 6)
        if depth > 0:
            forms += ["if bool then BLOCK end", "if any then BLOCK elseif bool then BLOCK else BLOCK end", "do BLOCK end",
                      "if bool then BLOCK return bool end", "if bool then BLOCK for _ = 1, 1 do end end", "if int == 7 then die() end"]
        line = self.fill(self.random.choice(forms), 2)
        while "BLOCK" in line:
            line = line.replace("BLOCK", self.statement(depth - 1), 1)
        return line + "\n"

    def body(self, owners):
        self.owners = owners
        return LOCALS + "".join(self.statement(1) for _ in range(3))

    def loop(self):
        """It keeps to locals of its own, since the hooks could change the file's while it waits."""
        self.owners = OWNERS[:-1]
        head = self.random.choice(["while true do", "while self.age < 7 do", "while bool do", "for round = 1, 4 do seen = round",
                                   "for round = 0.5, SEVEN do seen = round", "for _ = int, own_int do"])
        body = "".join(self.statement(1) for _ in range(2)).replace("helper(", "doubled(")
        loop = f"{self.fill(head, 1)}\n{body} wait({self.random.choice(['1', '1', '1', 'math.random(2)', '7 - self.age'])}) end\n"
        whole = f"{KEPT}{LOCALS}{loop} print(self.age, {KEPT_NAMES}, own_int, own_num, own_bool, own_text, own_vec, own_ref)"
        return self.random.choice(["{}", "{}", "{}", "print(pcall(function() {} end))", "fork(function() {} end)",
                                   "coroutine.wrap(function() {} end)()"]).format(whole)

    def script(self, name):
        return f"""kind {{ name = "{name}", has = {{ post = {{}} }}, vars = {{ {VARS} }} }} MODE
            local SEVEN <const> = 3 + 4
            local HALF, NAME = 1 / 2, "o1"
            {KEPT} local calls = 0
            local function doubled(n, flag) return flag and n * 2 or n end
            local function helper(n, flag) calls = calls + 1 if flag then return n end n = n + 1 return n * 2 end
            local function post_it(x) after(3, "poke", {{ x = x }}) end
            local function tell(x) return post_it(x) end
            function on.show() print(self.name, {KEPT_NAMES}, calls) end
            """ + (f"function run() {self.loop()} end" if self.random.random() < 0.5 else
                   f"function on.poke(m, from) {self.body(OWNERS)} end function tick() {self.body(OWNERS[:-1])} end")


class Kernels(ProgramTest):
    def outcomes(self, files, *flags):
        """With kernels, and without."""
        found = []
        for mode in ("", PLAIN_LUA):
            self.write({name: text.replace("MODE", mode) for name, text in files.items()})
            self.write({"records.lua": RECORDS})
            done = self.troupe("run", ".", "--json", *flags, status=None)
            found.append((re.sub(r',"ms_per_tick":[^,}]*', "", done.stdout).splitlines(), done.stderr.splitlines()))
        return found

    def assert_as_in_lua(self, script, *parts, scene="", layouts=((),)):
        files = {"scene.toml": f'object = [{{ name = "o1", kind = "probe" }}]\n{scene}',
                 "probe.lua": f"kind {{ name = 'probe', has = {{ post = {{}} }}, vars = {{ {VARS} }} }} MODE\n{script}"}
        for layout in layouts:
            with_kernels, without = self.outcomes(files, "--ticks", 8, *layout)
            self.assertEqual(with_kernels, without)
            self.assert_contains("\n".join(with_kernels[0] + with_kernels[1]), *parts)

    def test_random_hooks_and_loops_do_what_they_do_in_lua(self):
        kinds = 120
        for seed in range(int(os.environ.get("TROUPE_SEEDS", 2))):
            author = Author(seed)
            files = {f"k{number}.lua": author.script(f"k{number}") for number in range(kinds)}
            files["driver.lua"] = """kind { name = "driver" }
                function tick()
                  for _, other in ipairs(world.with("post")) do
                    send(other, "poke", { n = math.random(-3, 9), x = math.random() * 8 - 2, flag = math.random(2) == 1, who = other })
                    send(other, "show")
                  end
                end"""
            objects = "".join(f'{{ name = "o{number}", kind = "k{number}" }}, ' for number in range(kinds))
            files["scene.toml"] = f'object = [{objects}{{ kind = "driver" }}]'
            with self.subTest(seed=seed):
                with_kernels, without = self.outcomes(files, "--ticks", 8)
                self.assertGreater(len(without[0]), 2 * kinds, without[1][:9])
                self.assertEqual(with_kernels[0], without[0])
                self.assertEqual(with_kernels[1], without[1])

    def test_to_bail_out_takes_back_what_was_written_drawn_by_lot_and_sent(self):
        self.assert_as_in_lua("""local count = 0
            function on.poke(m) print("got", m.n) end
            function tick()
              self.n, self.post.n, count = self.n + 1, self.post.n + math.random(100), count + 1
              send("o1", "poke", { n = after(100, "show") })
              if self.age == 5 then print(self.n, count) end
            end""", "8\t5", "got\t7")

    def test_an_effect_that_fails_has_its_traceback(self):
        self.assert_as_in_lua("""local function shout(ticks)
              after(ticks, "show")
            end
            local function relay(ticks) shout(ticks) end
            local function pass_on(ticks) return relay(ticks) end
            function tick()
              pass_on(3 - self.age)
            end""", "probe.lua:3", "in shout", "a timer must run for at least 1 tick")

    def test_a_division_by_zero_is_luas_error(self):
        for operator in ("%", "//"):
            self.assert_as_in_lua(f"function tick() self.n = 7 {operator} (3 - self.age) end", "probe.lua:2: attempt to")

    def test_a_call_that_fails_counts_towards_the_reckoning_of_memory(self):
        for hook in ("tick() after(3 - self.age, 'show')", "run() while true do after(3 - self.age, 'show') wait(1) end"):
            self.assert_as_in_lua(f"function {hook} end", "digest", "at least 1 tick", layouts=[["--digest"]])

    def test_a_limit_is_met_at_the_same_call(self):
        self.assert_as_in_lua("""function on.show() end
            function tick()
              send("o1", "show")
              if self.age > 2 then send("o1",
                "show") end
            end""", "probe.lua:5", "(sends)", scene="[limits]\nsends = 1")

    def test_a_flood_is_blamed_on_the_same_call(self):
        self.assert_as_in_lua("""function on.show() end
            local function shout() broadcast("all", "show") end
            function tick()
              shout()
              if self.age > 2 then """ + "shout() " * 20 + """self.x = math.random() end
            end""", "probe.lua:3", "in shout", "(tick_bytes)", scene="[limits]\ntick_bytes = 1024")

    def test_a_loop_goes_on_in_lua_from_where_its_kernel_got_to(self):
        self.assert_as_in_lua("""function run()
              local sum, first = 0, vec(1, 1)
              local same = first
              for round = 1, 6 do
                sum = sum + round
                if round == 4 then print(round, sum) end
                if round == 9 then first = first * 2 end
                wait(1)
              end
              print(self.age, sum, rawequal(first, same))
            end""", "4\t10", "7\t21\ttrue", layouts=(*LAYOUTS, ("--sync-test", 3)))

    def test_a_loop_sees_what_others_change_while_it_waits(self):
        self.assert_as_in_lua("""local going = true
            function start() after(3, "show") after(5, "poke") end
            function on.show() going = false end
            function on.poke() self.post = nil end
            local function count(post) while post.n >= 0 do self.n = self.n + 1 wait(1) end end
            function run()
              fork(function() while going do self.x = self.x + 1 wait(1) end print("stopped", self.x) end)
              count(self.post)
            end""", "stopped\t4.5", "has no component 'post'")

    def test_an_effect_that_fails_in_a_loop_has_its_traceback_or_is_caught(self):
        script = """local function shout(ticks) after(ticks, "show") end
            local function go()
              while true do
                shout(4 - self.age)
                wait(1)
              end
            end
            function run() print(CALL) end"""
        self.assert_as_in_lua(script.replace("CALL", "go()"), "probe.lua:2, in shout", "probe.lua:5, in go", "probe.lua:9")
        self.assert_as_in_lua(script.replace("CALL", "pcall(go)"), "false\tprobe.lua:2: a timer")

    def test_a_function_that_calls_itself_is_left_to_lua(self):
        self.assert_as_in_lua("""local function product(n) if n <= 1 then return 1 end return product(n - 1) * n end
            local function go(depth, n)
              if depth > 0 then return 100 end
              for _ = 1, 3 do self.x = go(1, 2) + n wait(1) end
            end
            function tick() self.n = product(self.age) end
            function run() go(0, 1) wait(3) print(self.n, self.x) end""", "5040\t101", layouts=LAYOUTS[:2])

    def test_a_loop_lets_go_of_a_large_value_at_once(self):
        self.assert_as_in_lua("""function start() after(6, "show") end
            function on.show() local other = ("y"):rep(700000) for _ = 1, 100000 do end print(#other) end
            function run()
              local large = ("x"):rep(700000)
              while true do if self.age == 4 then large = nil end wait(1) end
            end""", "700000", scene="[limits]\nmemory_bytes = 1000000")

    def test_vecs_that_a_loop_makes_are_as_old_as_in_lua(self):
        self.assert_as_in_lua("""function run()
              local a, b = vec(0, 0), vec(0, 0)
              for _ = 1, 3 do self.x = b.x a = a + self.at b = b + self.at wait
                (1) end
              for _, name in pairs { [a] = "a", [b] = "b" } do print(name) end
              while true do wait
                (6 - self.age) end
            end""", "a\nb", "must last at least 1 tick")

    def test_a_counter_at_the_end_of_its_range_ends_the_loop(self):
        self.assert_as_in_lua("""function run()
              for round = math.maxinteger - 2, 9223372036854775807 do self.n = round wait(1) end
              print(self.age)
            end""", "4\n")

    def test_a_hook_that_is_defined_anew_is_seen_at_once(self):
        self.assert_as_in_lua("""function start() every(1, "show") after(5, "poke") end
            function tick() self.n = self.n + 1 end
            function on.show() self.x = self.x + 1 end
            function on.poke() tick, on.show = function() print("new", self.n, self.x) end, tick end""",
                              "new\t8\t6.5", layouts=LAYOUTS)

    def test_a_vec_in_an_upvalue_stays_the_same_one(self):
        self.assert_as_in_lua("""local first, second = vec(0, 0), nil
            function tick() first = first + self.at second = first end
            function run() wait(4) print(rawequal(first, second), first.x) end""", "true\t15.0")

    def test_a_global_that_compiled_code_replaces_is_not_taken_for_troupes(self):
        for load in ("load", "_G.load"):
            with self.subTest(load):
                self.assert_as_in_lua(f"""function start() {load}("die = function() end")() end
                    function tick() self.n = self.n + 1 if self.age == 2 then die() end end
                    function run() wait(4) print("alive") end""", "alive")

    def test_an_inlined_function_keeps_its_own_upvalues(self):
        self.assert_as_in_lua("""local count = 0
            local function bump() count = count + 1 return count end
            local count = 100
            function tick() count = count + 1 self.n = bump() end
            function run() wait(4) print(count, self.n) end""", "105\t5")

    def test_what_lua_works_out_as_it_compiles_comes_out_the_same(self):
        self.assert_as_in_lua("""local K <const> = math.pi > 3 and nil or 5
            local count = 100
            function tick() self.n = K + count end
            function start() every(1, "show") end
            function on.show() self.x = math.atan(-(self.n * 0.0) - 0, -1) end
            function run() wait(4) print(self.n, self.x) end""", "105\t3.14")

    def test_a_long_chain_of_calls_or_of_constants_is_left_to_lua(self):
        helpers = "".join(f"local function f{depth + 1}(n) f{depth}(n) end\n" for depth in range(14))
        self.assert_as_in_lua(f"""local MANY = {"+".join("1" * 400_000)}
            local function f0(n) after(n, "show") end {helpers}
            function start() every(1, "poke") end
            function on.poke() self.n = MANY end
            function tick() f14(3 - self.age) end""", "in f9", "...")

    def test_the_copy_of_a_message_counts_towards_an_audit(self):
        self.assert_as_in_lua("""message("load", { n = 0, items = list(0) })
            local hoard, items = {}, {}
            function start()
              for n = 1, 8000 do items[n] = n end
              every(1, "load", { items = items })
              for n = 1, 17 do hoard[n], items = ("x"):rep(100000), nil end
              after(2, "show")
            end
            function on.show() hoard[0] = ("x"):rep(400000) end
            function on.load(load) load.n = load.n + 1 end""", "memory_bytes", scene="[limits]\nmemory_bytes = 2000000")

    def test_memory_is_audited_in_the_same_tick(self):
        self.assert_as_in_lua("""local hoard = {}
            function start() for n = 1, 300 do hoard[n] = { n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n } end end
            function tick() self.n = self.n + 1 end""", "memory_bytes", scene="[limits]\nmemory_bytes = 100000")


if __name__ == "__main__":
    unittest.main()
