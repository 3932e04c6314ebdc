-- Scripts get a part of Lua's library, and Troupe's calls. A test keeps this list equal to the real one.
stds.troupe = {
  read_globals = {
    "after", "ask", "broadcast", "cancel", "component", "die", "draw", "every", "fork", "join", "kill", "kind", "list",
    "message", "pause", "quit", "receive", "ref", "reply", "resume", "send", "sound", "spawn", "switch", "vec", "wait",
    "wait_until", "watch", "world",
  },
  globals = { "on", "run", "self", "start", "stop", "tick" },
}
stds.troupe_test = { read_globals = { "expect", "expect_mail", "hold", "mail", "press", "release", "test" } }

std = "lua54+troupe"
not_globals = { "collectgarbage", "debug", "dofile", "io", "loadfile", "os", "package", "warn" }
files["**/*_test.lua"] = { std = "+troupe_test" }
-- Definitions for editors: they define every global, and use no argument.
files["assets/editor"] = { allow_defined = true, unused = false, ignore = { "12.", "13." } }
files["tests/bench"] = { std = "lua54", globals = { "os" } }
