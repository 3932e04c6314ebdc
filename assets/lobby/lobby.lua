-- Hosting and joining. The player's `wish` is carried out by the program, which sends `news` while there is a game, and
-- then its `upshot`.
local screen = require("screen_kit")
kind { name = "lobby", has = { wish = {} }, on_crash = "halt" }

local colors = screen.colors
local LONGEST_FIELD = 120
local fields = { port = "7460", relay = "", address = "", code = "" }
local page, cursor, news, upshot, erasing, is_for_one_game

local function open(next_page)
  page, cursor, news = next_page, 1, nil
end

local function wish(what, address, code)
  self.wish, upshot = { what = what, address = address, code = code }, nil
end

local function trimmed(text) return (text:match("^%s*(.-)%s*$")) end

local function host()
  local relay = trimmed(fields.relay)
  if relay ~= "" then return wish("relay", relay) end
  local port = trimmed(fields.port)
  wish("host", port:find(":") and port or "0.0.0.0:" .. port)
end

local function joining(what)
  return function() wish(what, trimmed(fields.address), trimmed(fields.code)) end
end

local HOST = {
  about = "Your friend's game calls yours on this port. If your router will not pass that on, name a relay: "
    .. "any machine that you both can reach, running 'troupe relay'.",
  { field = "port", label = "Port" },
  { field = "relay", label = "Relay", blank = "none, or ADDRESS:PORT" },
  { label = "Open the doors", act = host },
}
local JOIN = {
  about = "Type the address and the code that the host has sent you, or paste their whole message with Ctrl+V.",
  { field = "address", label = "Address", blank = "such as 192.0.2.7:7460" },
  { field = "code", label = "Code", blank = "XXXX-XXXX-XXXX-XXXX" },
  { label = "Play", act = joining("join") },
  { label = "Watch", act = joining("watch") },
}
local FRONT = {
  about = "Play a friend over the network. One of you hosts, and sends the other an address and a code.",
  { label = "Host a match", act = function() open(HOST) end },
  { label = "Join a match", act = function() open(JOIN) end },
  { label = "Back", act = function() wish("close") end },
}
open(FRONT)

local function is_waiting() return self.wish.what ~= "" end

local function go_back()
  sound("sounds/back")
  if is_waiting() then return wish(is_for_one_game and "close" or "") end
  upshot = nil
  if page == FRONT then wish("close") else open(FRONT) end
end

local function erase()
  local field = page[cursor].field
  if field then fields[field] = fields[field]:sub(1, (utf8.offset(fields[field], -1) or 1) - 1) end
end

local function keep_erasing()
  wait(20)
  while true do
    erase()
    wait(2)
  end
end

function on.command(command)
  if command.name == "erase" and erasing then cancel(erasing) end
  if not command.pressed then return end
  if command.name == "wait" then
    is_for_one_game = true
    wish("wait")
  elseif command.name == "back" then
    go_back()
  elseif is_waiting() then
    return
  elseif command.name == "erase" then
    erase()
    erasing = fork(keep_erasing)
  elseif command.name == "confirm" and page[cursor].act then
    sound("sounds/pick")
    page[cursor].act()
  else
    cursor = screen.moved(cursor, #page, command.name == "confirm" and "down" or command.name)
  end
end

function on.typed(typed)
  if is_waiting() then return end
  local address, rest = typed.text:match("([%w.%-]+:%d+)(.*)")
  local code = rest and (rest:match("%-%-code%s+'(.-)'") or rest:match("%-%-code%s+(%S+)") or rest:match("(%S+)%s*$"))
  local field = page[cursor].field
  if code and page ~= HOST then
    fields.address, fields.code, page, cursor = address, code, JOIN, 3
  elseif field and #fields[field] + #typed.text <= LONGEST_FIELD then
    fields[field] = fields[field] .. typed.text:gsub("%c", "")
  elseif typed.text == " " then
    on.command { name = "confirm", pressed = true }
  end
end

function start() require("music").play("music/programme", { fade = 30 }) end
function on.news(latest) news = latest end

function on.upshot(latest)
  wish("")
  upshot, news = latest, nil
end

local function draw_field(row, y, chosen)
  local text = fields[row.field]
  text = text:sub(utf8.offset(text, -44) or 1)
  screen.text(row.label, 118, y, chosen and colors.gold or colors.dim, "right")
  screen.box(126, y - 3, 280, 14, colors.ink)
  screen.box(126, y - 3, 280, 14, chosen and colors.gold or colors.slate, 1)
  if text == "" then screen.text(row.blank or "", 134, y, colors.slate) end
  screen.text(text, 131, y)
  if chosen and self.age % 40 < 24 then screen.box(131 + 6 * utf8.len(text), y - 1, 1, 10, colors.cream) end
end

local function draw_page()
  screen.text(screen.wrap(page.about, 62), 240, 52, colors.dim, "center")
  for index, row in ipairs(page) do
    local y = 82 + 20 * index
    if row.field then draw_field(row, y, index == cursor) else screen.item(row.label, 240, y, index == cursor) end
  end
  if upshot then
    screen.text(screen.wrap(upshot.text, 66), 240, 188, upshot.trouble and colors.red or colors.green, "center")
  end
  screen.hint("↑↓ choose    Enter: confirm    Ctrl+V: paste    Escape: back")
end

local function draw_invitation()
  screen.text("Send your friend both of these. Ctrl+C copies them.", 240, 48, colors.dim, "center")
  screen.text(news.address, 240, 64, colors.cream, "center", #news.address > 32 and 1 or 2)
  screen.text(news.code, 240, 86, colors.gold, "center", #news.code > 32 and 1 or 2)
  if news.relayed then return end
  local advice = ("That address works on your own network. A friend elsewhere needs your public address, and your "
    .. "router must forward UDP port %s to this machine. If that port is closed, host through a relay.")
  screen.text(screen.wrap(advice:format(news.address:match("%d+$")), 66), 240, 194, colors.dim, "center")
end

local function draw_waiting()
  if news.code ~= "" then draw_invitation() end
  local fetching = #news.seats == 0 and news.percent_fetched > 0 and (" %d%%"):format(news.percent_fetched) or ""
  screen.text(screen.wrap(news.standing .. fetching, 66), 240, 116, colors.cream, "center")
  for index, name in ipairs(news.seats) do
    local presence, y = news.presences[index], 124 + 12 * index
    screen.text(name, 232, y, colors.dim, "right")
    local ping = presence ~= "you" and presence ~= "empty" and news.ping > 0 and (", %d ms"):format(news.ping) or ""
    screen.text(presence .. ping, 248, y, presence == "empty" and colors.faint or colors.green)
  end
  screen.hint("Escape: leave")
end

function tick()
  for x = 0, 240, 240 do screen.sprite { image = "stage/curtain", at = vec(x, 0) } end
  screen.plate("ONLINE", 30, 26, 420, 214)
  if is_waiting() and news then draw_waiting() elseif not is_for_one_game then draw_page() end
end
