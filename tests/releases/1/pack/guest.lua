local manners = require("lib.manners")

message("invite", { seat = 1, price = 0.5, note = "", vip = false, at = vec(0, 0), host = ref(), rows = list(0) })
message("thanks", { seat = 0 })

kind { name = "guest", tags = { "house" }, has = { position = { x = -503, y = -504 } }, vars = { tip = 1 } }

function on.invite(invite, from)
  manners.say("invited", invite.seat, invite.price, invite.note, invite.at.y, #invite.rows, from.name, self.tip)
  send(from, "thanks", { seat = invite.seat })
  if invite.vip then die() end
end

function stop() manners.say("leaves", self.age, self.parent and self.parent.name) end
