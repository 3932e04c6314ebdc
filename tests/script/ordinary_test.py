"""Code as libraries write it gives what stock Lua gives."""

import subprocess
import unittest

from program import ProgramTest

SNIPPETS = {
    "length": """
        print(#{ 1, 2, nil, 4 }, #{ n = 1 }, #"abc", rawlen({ 1, 2 }), #setmetatable({}, { __len = function() return 7 end }))
        local list = {}
        for index = 1, 100 do list[#list + 1] = index end
        for _ = 1, 40 do list[#list] = nil end
        print(#list, select("#", table.unpack({ 1, nil, 3 })), #table.pack(1, 2, 3))
        print(pcall(function() local thing return #thing end))""",
    "powers": """
        print(2 ^ 10, -2 ^ 2, 2 ^ -1, 2 ^ 3 ^ 2, 10 ^ 15, "2" ^ 2, 0 ^ 0, 9 ^ 0.5, math.log(8, 2), math.log(1000, 10))
        print(setmetatable({}, { __pow = function(_, power) return power end }) ^ 3)
        print(pcall(function() local box = {} return box.side ^ 2 end))""",
    "keys": """
        local key, other = {}, function() end
        local set = { [key] = 1, [other] = 2, [print] = 3, [true] = 4, [1.5] = 5 }
        local sum = 0
        for member, value in pairs(set) do sum, set[member] = sum + value, nil end
        print(sum, next(set))""",
    "weak tables": """
        local meta = { __mode = "k" }
        local cache = setmetatable({}, meta)
        cache[meta] = 1
        print(cache[meta], getmetatable(cache).__mode, getmetatable(cache) == meta)
        print(next(meta), "__mode" == "__" .. "mode", getmetatable(setmetatable({}, { __gc = type })).__gc == type)""",
    "load under its old name": """
        load = load or loadstring
        print(load("return 1")())""",
    "bad arguments": """
        print(pcall(string.rep))
        print(pcall(string.format, "%d%% %q", 1, {}))
        print(pcall(string.rep, "", 1 << 62, "aa"))
        print(pcall(table.move, {}, 0, math.maxinteger, 1))
        print(pcall(table.move, {}, 1, math.maxinteger, 2))""",
    "load": """
        local pieces = { "return ", "1 + ", "..." }
        print(load(function() return table.remove(pieces, 1) end)(2))
        print(load("x = ", "=name"))
        print(pcall(load("error('here')", "=name")))
        local env = {}
        load("made = 2 ^ 2", "chunk", "t", env)()
        print(env.made, made)""",
    "errors": """
        print(pcall(error))
        print(select(2, pcall(error, { code = 7 })).code)
        print(pcall(coroutine.wrap(function() error("inside") end)))
        print(coroutine.resume(coroutine.create(function() local thing = nil return thing.field end)))
        print(xpcall(function() error("level", 2) end, function(message) return message end))""",
    "200 locals": "local " + ", ".join(f"name{number}" for number in range(200)) + " = 1, 2\nprint(name0 + name1)",
}


class Ordinary(ProgramTest):
    def test_each_snippet_prints_what_it_does_in_stock_lua(self):
        for name, code in SNIPPETS.items():
            with self.subTest(name):
                top, _, body = code.partition("\n")
                self.write({"scene.toml": 'object = [{ kind = "probe" }]',
                            "probe.lua": f'kind {{ name = "probe" }} {top} function start()\n{body}\nend'})
                stock = subprocess.run(["lua5.4", "-e", "kind = type", "-e", "dofile('probe.lua') start()"], cwd=self.folder,
                                       check=True, capture_output=True, text=True)
                self.assertEqual(self.troupe("run", ".", "--ticks", 1).stdout.split(), stock.stdout.split())

    def test_no_script_sees_the_collector_at_work(self):
        self.write({"scene.toml": 'object = [{ kind = "probe" }]', "probe.lua": """kind { name = "probe" }
            function start()
              local meta, count = { __gc = function() print("collected") end }, 0
              local weak = setmetatable({}, meta)
              meta["__" .. "mode"] = "v"
              for index = 1, 5000 do weak[index] = { setmetatable({}, meta) } setmetatable({}, meta) end
              for _ in pairs(weak) do count = count + 1 end
              print(count)
            end"""})
        self.assertEqual(self.troupe("run", ".", "--ticks", 1).stdout, "5000\n")

    def test_a_module_is_told_its_name_and_one_that_a_function_requires_may_act(self):
        self.write({"scene.toml": 'object = [{ kind = "probe" }]', "near.lua": "return (...):upper()",
                    "lib/late.lua": "print(math.random(1))",
                    "probe.lua": 'kind { name = "probe" } function start() require "lib.late" print((require "near")) end'})
        self.assertEqual(self.troupe("run", ".", "--ticks", 1).stdout.split(), ["1", "NEAR"])

    def test_a_character_pasted_from_a_web_page_is_named(self):
        for code, name in (("local\u00a0x = 1", "no-break space"), ("local x = \u201cword\u201d", "curly quote")):
            with self.subTest(name):
                self.write({"scene.toml": "", "pasted.lua": f"-- \u201cfine\u201d here\n{code}"})
                self.assert_contains(self.troupe("check", ".", status=None).stderr, "pasted.lua:2", name)


if __name__ == "__main__":
    unittest.main()
