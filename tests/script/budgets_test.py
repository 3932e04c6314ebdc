"""A runaway crashes alone, at its line, alike at every packing; and each limit holds on both sides."""

import unittest

from program import LAYOUTS, ProgramTest

OBJECTS = '[[object]]\nkind = "neighbour"\n[[object]]\nname = "it"\nkind = "thing"\n[[object]]\nkind = "neighbour"\n'
HEAD = ('message("note", { text = "", items = list(0) })\n'
        'kind { name = "thing", on_crash = "stop" } local kept, text = {}, "x"\n')
NEIGHBOUR = 'kind { name = "neighbour" } local kept = {} function tick() kept[#kept + 1] = ("n"):rep(self.age) print(#kept) end'
SMALL = "[limits]\nsteps = 300000\nmemory_bytes = 1000000\n"

RUNAWAYS = {
    "while true do end": "steps",
    "while true do pcall(function() while true do end end) end": "steps",
    "while true do xpcall(function() while true do end end, function() while true do end end) end": "steps",
    "xpcall(error, function() while true do end end)": "steps",
    "local x <close> = setmetatable({}, { __close = function() while true do end end }) while true do end": "steps",
    "while true do coroutine.resume(coroutine.create(function() while true do end end)) end": "steps",
    "while true do pcall(coroutine.wrap(function() for _ = 1, 300 do end end)) end": "steps",
    "switch(function() while true do end end)": "steps",
    "repeat until false": "steps",
    "::again:: goto again": "steps",
    "::a:: ::b:: do if text then goto b end end": "steps",
    "for _ = 1, math.huge do end": "steps",
    "for _ in rawequal, 1, 2 do end": "steps",
    "while (function() do return true end end)() do end": "steps",
    "while true do left0, left1, refill0 = 1000, 1000, math.abs end": "steps",
    "local _ENV = {} while true do end": "steps",
    r"""local a, b = "\\", '"' --[==[ ]] ' ]==] local c = [=[ ]] " ]=] while a do end""": "steps",
    "local function f() return f() end f()": "steps",
    "local function f() return 1 + f() end f()": "",
    "local t = setmetatable({}, { __index = function(t, k) return t[k + 1] end }) print(t[1])": "overflow",
    'string.find(("a"):rep(40), ("a*"):rep(20) .. "b")': "steps",
    'string.gsub(("a"):rep(5000), ".-.-.-b", "")': "steps",
    'for _ in ("a"):rep(5000):gmatch(".-.-b") do end': "steps",
    'string.rep("", 1 << 60)': "steps",
    'string.rep("x", 1 << 30)': "memory_bytes",
    "table.move({}, 1, 1 << 60, 2)": "steps",
    "table.insert(setmetatable({}, { __len = function() return 1 << 60 end }), 1, 1)": "steps",
    "table.sort(setmetatable({}, { __len = function() return 1 << 60 end }))": "steps",
    "table.sort({ 1, 2 }, function() while true do end end)": "steps",
    "while true do text = text .. text end": "memory_bytes",
    "while true do pcall(function() text = text .. text end) end": "memory_bytes",
    "text = text .. text .. text .. text": "memory_bytes",
    "while true do table.move(kept, 1, #kept, #kept + 1) kept[#kept + 1] = 1 end": "memory_bytes",
    "for _ = 1, 1000 do kept = { kept, self.age } end": "memory_bytes",
    'kept[#kept + 1] = ("x"):rep(100000)': "memory_bytes",
    "local own = {} switch(function() while true do own[#own + 1] = text:rep(9000) wait(1) end end) tick = nil": "",
    'while true do pcall(send, "it", "note") end': "",
}

# Each does N of something, and the limit is set to 10.
COUNTED = {
    "sends": 'for _ = 1, N do pcall(send, "nobody", "note") end',
    "spawns": 'for _ = 1, N do spawn("neighbour") end',
    "commands": 'for _ = 1, N do watch("it") end',
    "timers": 'for _ = 1, N do after(9, "note") end',
    "draws": "for _ = 1, N do draw.circle {} end",
    "print_bytes": 'print(("x"):rep(N - 1))',
    "string_bytes": 'send("it", "note", { text = ("x"):rep(N) })',
    "list_items": 'send("it", "note", { items = { ("x"):rep(N):byte(1, -1) } })',
}


class Budgets(ProgramTest):
    def stage(self, code, limits=""):
        self.write({"scene.toml": OBJECTS + limits, "neighbour.lua": NEIGHBOUR,
                    "thing.lua": f"{HEAD}function tick() {code} end"})

    def check_runaway(self, code, cause, limits, layouts, place="thing.lua:3: "):
        self.stage(code, limits)
        reports = set()
        for layout in layouts:
            done = self.troupe("run", ".", "--ticks", 200, *layout, status=1)
            self.assertEqual(done.stdout.split(), [str(tick) for tick in range(1, 201) for _ in range(2)])
            self.assert_contains(done.stderr, place, cause, "'it' (thing) crashed", "crashes 1;")
            reports.add(done.stderr.rpartition(";")[0])
        self.assertEqual(len(reports), 1, reports)

    def test_runaways_crash_alone_and_alike(self):
        for code, cause in RUNAWAYS.items():
            with self.subTest(code):
                self.check_runaway(code, cause, SMALL, (LAYOUTS[1], LAYOUTS[3]))

    def test_the_default_limits_stop_them_too(self):
        for code, cause in (("local function f() return 1 + f() end f()", "stack overflow"),
                            ("while true do text = text .. text end", "memory_bytes"),
                            ("kept[1] = 1 table.move(kept, 1, #kept, #kept + 1)", "memory_bytes"),
                            ('while true do send("it", "note") end', "sends")):
            with self.subTest(code):
                self.check_runaway(code, cause, "", LAYOUTS[:1])

    def test_work_inside_single_instructions_cannot_hang_a_turn(self):
        for code in ('local a, b = ("x"):rep(4e6), ("x"):rep(4e6) while a == b do end',
                     'local function f(...) return f(...) end f(("x"):rep(200000):byte(1, -1))'):
            with self.subTest(code):
                self.check_runaway(code, "steps", "[limits]\nsteps = 1000000", LAYOUTS[:1])

    def test_nor_can_a_ring_of_call_metamethods(self):
        """It is stopped as its stack grows, when a later Lua than 5.4.4 cannot say the line."""
        self.check_runaway("local t = {} t.__call = t setmetatable(t, t) t()", "steps", "[limits]\nsteps = 1000000",
                           LAYOUTS[:1], place="thing.lua:")

    def test_a_stack_that_outgrows_the_memory_limit_is_a_crash_at_its_line(self):
        self.check_runaway("local function f() return 1 + f() end f()", "memory_bytes",
                           "[limits]\nmemory_bytes = 200000", LAYOUTS[:1])

    def test_no_chain_of_coroutines_overflows_the_real_stack(self):
        for code in ("local function f() coroutine.wrap(f)() end f()",
                     "local last for _ = 1, 40000 do local earlier = last last = coroutine.create(function() "
                     "local _ <close> = setmetatable({}, { __close = function() if earlier then assert(coroutine.close(earlier)) "
                     "end end }) coroutine.yield() end) coroutine.resume(last) end assert(coroutine.close(last))"):
            with self.subTest(code):
                self.check_runaway(code, "overflow", "[limits]\nmemory_bytes = 1_000_000_000", LAYOUTS[:1])

    def test_counted_limits_hold_on_both_sides(self):
        for limit, code in COUNTED.items():
            for count, status in ((10, 0), (11, 1)):
                with self.subTest(limit=limit, count=count):
                    self.stage(code.replace("N", str(count)), f"[limits]\n{limit} = 10")
                    done = self.troupe("run", ".", "--ticks", 1, status=status)
                    self.assertEqual(f"the limit ({limit}) is 10" in done.stderr, status == 1)

    def test_steps_and_memory_hold_on_both_sides(self):
        for code, status in (("for _ = 1, 290000 do end", 0), ("for _ = 1, 310000 do end", 1),
                             ('kept[self.age % 9] = ("x"):rep(100000)', 0), ('kept[self.age % 11] = ("x"):rep(100000)', 1)):
            with self.subTest(code):
                self.stage(code, SMALL)
                self.troupe("run", ".", "--ticks", 60, status=status)

    def test_a_long_body_or_test_costs_more_but_only_when_it_runs(self):
        terms = " + n" * 50
        for code, fitting, too_many in ((f"for n = 1, N do n = n{terms} end", 5000, 6500),
                                        (f"local n = 0 while n{terms} < 51 * N do n = n + 1 end", 5000, 6500),
                                        (f"local n = 0 repeat n = n + 1 until n{terms} > 51 * N", 5000, 6500),
                                        (f"local n = 0 ::up:: n = n + 1 if n{terms} < 51 * N then goto up end", 5000, 6500),
                                        (f"local n = 0 repeat n = n + 1 until n == function() end or n{terms} > 51 * N", 4500, 6500),
                                        (f"local n = 0 repeat n = n + 1 until n > N rawlen {{ n{terms} }}", 55000, 65000),
                                        (f"for n = 1, N do if n == 1 then n = n{terms} end end", 90000, 110000),
                                        (f"for n = 1, N do if n == 1 then else n = n{terms} end end", 5000, 6500),
                                        (f"local function f(n) return n{terms} end for n = 1, N do f(n) end", 5000, 6500),
                                        (f"do ::on:: end local n = 0{terms.replace('n', '1')} for _ = 1, N do goto on ::on:: end", 90000, 110000)):
            for rounds, status in ((fitting, 0), (too_many, 1)):
                with self.subTest(code, rounds=rounds):
                    self.stage(code.replace("N", str(rounds)), SMALL)
                    self.troupe("run", ".", "--ticks", 3, status=status)

    def test_counting_leaves_strings_comments_and_lines_alone(self):
        self.stage('print("while do end", [[\nfunction() goto x]], \'repeat\\\'\') -- for do\n--[[ end\n]] error("here")')
        done = self.troupe("run", ".", "--ticks", 1, status=1)
        self.assertIn("while do end\tfunction() goto x\trepeat'\n", done.stdout)
        self.assertIn("thing.lua:6: here", done.stderr)


if __name__ == "__main__":
    unittest.main()
