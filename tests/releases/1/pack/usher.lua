-- Goes through the script reference, beside the fight.
local manners = require("lib.manners")
local say = manners.say

message("bell", { round = 0 })
component("ledger", { title = "", seats = list(0), door = vec(0, 0), names = { "a", "b" }, open = true })
component("lantern", { oil = 1.5 })

kind {
  name = "usher",
  has = { position = {}, ledger = {} },
  vars = { favourite = ref(), rings = 0 },
  on_crash = "halt",
}

local peal

function start()
  say(self.kind, self.age, self.parent, self.favourite.name, self.ref == world.get("usher"))
  peal = every(2, "bell", { round = 1 })
  after(7, "bell", { round = 2 })
  cancel(after(1, "bell", { round = 3 }))
  watch("guest2")
  send("nobody", "bell")
  spawn("guest", { name = "guest1" })
end

function on.command(command)
  say(command.name, command.pressed)
  if command.name == "leave" then quit() end
end

function on.down(down) say("down", down.name, down.reason, down.ref.alive) end
function on.undelivered(notice) say("undelivered", notice.to, notice.type) end
function on.spawn_failed(notice) say("spawn failed", notice.name, notice.reason) end
function on.thanks(thanks, from) say("thanked", thanks.seat, from.name) end

function on.bell(bell)
  self.rings = self.rings + 1
  say("bell", bell.round, self.rings)
  sound("chirp")
  if bell.round == 2 then cancel(peal) end
end

function tick()
  draw.camera { offset = vec(0, 0), scale = 1 }
  draw.sprite { image = "moth", animation = "idle", time = 3, angle = 0.5, scale = 2, flip_x = true, tint = 0xffeedd }
  draw.sprite { image = "moth", frame = 4, at = vec(24, 40), scale = 2, screen = true, layer = 9000 }
  draw.text { text = "Attic", size = 2, align = "center", color = 0xffff00, outline = true }
  draw.rectangle { size = vec(4, 2), angle = 1, stroke = 1, opacity = 0.5 }
  draw.circle { radius = 3, color = 0xff0000, layer = -1 }
  draw.line { at = vec(1, 1), to = vec(5, 5), stroke = 2 }
end

local function own_data()
  local ledger = self.ledger
  table.insert(ledger.seats, 9)
  table.sort(ledger.seats)
  ledger.names[2], ledger.door = "c", (ledger.door + vec(2, 3) - vec(0, 0)) * 2 / 4
  say(ledger.title, table.concat(ledger.seats, ","), #ledger.names, ledger.door:length(), ledger.door:dot(vec(1, 1)),
      ledger.door == vec(3, 4), ledger.open)
  self.lantern = {}
  say(self.lantern.oil, self.ref.ledger.seats[1], self.ref.lantern)
  self.lantern = nil
  say(self.lantern, (pcall(function() self.rings = "many" end)), (pcall(send, "usher", "no_such_message")))
end

local function library()
  local keys = {}
  for key in pairs { "x", b = 1, a = 2, [true] = 3, [0.5] = 4 } do keys[#keys + 1] = tostring(key) end
  local words = { "bb", "a", "cc", "d" }
  table.sort(words, function(left, right) return #left < #right end)
  say(table.concat(keys, " "), table.concat(words, " "), ("%5.2f|%s"):format(math.pi, ("a-b"):gsub("%-", "+")))
  say(math.random(1000), math.sin(1), math.atan(1, 2), 7 // 2, utf8.len("héllo"), ("row 12"):match("%d+"))
  local counter = coroutine.wrap(function() for count = 1, 2 do coroutine.yield(count) end end)
  say(counter(), counter(), setmetatable({}, { __index = function(_, key) return key .. "!" end }).bravo)
end

local function close_up(word)
  say(word, manners.names(world.tagged("house")))
  kill("guest2")
  wait(3)
  say("closed")
end

function run()
  own_data()
  library()
  local critic = spawn("critic", { name = "critic", tags = { "late" }, position = { x = -900 }, linked = true })
  say(wait_until(function() return critic.alive end, 5), critic.kind)
  say(manners.names(world.with("ledger", "position")), manners.names(world.near(-500, -500, 6)))
  broadcast("house", "invite", { seat = 13, note = "all", at = vec(1, 2), host = self.ref, rows = { 1, 2 } })
  local thanks, from = receive("thanks", 10)
  say("first", thanks.seat, from.name)
  pause("early")
  send("guest1", "invite", { seat = 2 })
  send(critic, "invite", { seat = 3, price = 9, vip = true })
  wait(4)
  resume("early")
  wait(3)
  say(receive("thanks", 2), wait_until(function() return false end, 2))
  spawn("guest", { name = "guest1", tip = 5, replace = true })
  wait(1)
  switch(close_up, "closing")
end
