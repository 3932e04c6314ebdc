-- Holds a later wave of enemies, and brings it on once the stage is empty of those before it.
kind {
  name = "battle:wings",
  tags = { "battle", "battle:waiting" },
  vars = { kinds = list(""), columns = list(0), rows = list(0), hps = list(0) },
  on_crash = "stop",
}

local CUE_TICKS = 50

function run()
  repeat
    wait(10)
  until #world.tagged("enemy") == 0
  sound("troupe/drum_roll")
  spawn("banner", { text = "AND NEXT!", ticks = CUE_TICKS, tags = { "battle" } })
  wait(CUE_TICKS)
  for index, name in ipairs(self.kinds) do
    spawn(name, { place = { column = self.columns[index], row = self.rows[index] }, health = { hp = self.hps[index] } })
  end
  wait(1)
  die()
end

function tick()
  draw.text { text = #self.kinds .. " more in the wings", at = vec(470, 30), align = "right", color = 0xa898c8,
              outline = true, layer = 60, screen = true }
end
